// Package digest names a term without spelling it. A model keeps the terms that only
// one training text had in this form, as they may be what one person typed.
package digest

import (
	"encoding/binary"

	"github.com/twmb/murmur3"
)

// Size is the length of a Key.
const Size = 5

// mark starts every Key. No UTF-8 has it, so keys can share a table with words.
const mark = 0xFF

// Key stands for a term. It has only 32 bits of hash, so that countless longer strings
// share it, and a search for a password or a number cannot tell which was meant.
type Key [Size]byte

// Of returns the Key of a term.
func Of(term []byte) Key {
	key := Key{mark}
	binary.BigEndian.PutUint32(key[1:], murmur3.Sum32(term))
	return key
}

// IsKey reports whether bytes are a Key, and not a term.
func IsKey(bytes []byte) bool { return len(bytes) == Size && bytes[0] == mark }
