package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
)

// guard checks the bearer token. The zero guard lets everyone in.
type guard struct {
	// Digests are compared, so that the time taken does not tell the token's length.
	digest atomic.Pointer[[sha256.Size]byte]
}

// load takes the token in file, or without a file the one given. An error changes nothing.
func (g *guard) load(token, file string) error {
	source := "GRAMSIFT_TOKEN"
	if file != "" {
		content, err := os.ReadFile(file)
		if err != nil {
			return fmt.Errorf("reading the token: %w", err)
		}
		token, source = string(content), file
	} else if token == "" {
		return nil
	}
	token = strings.TrimSpace(token)
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return errors.New(source + " must hold one token of ASCII letters, digits and punctuation, such as 'openssl rand -hex 32' prints")
	}
	g.digest.Store(new(sha256.Sum256([]byte(token))))
	return nil
}

func (g *guard) isOpen() bool { return g.digest.Load() == nil }

func (g *guard) check(x *exchange) error {
	want := g.digest.Load()
	if want == nil {
		return nil
	}
	scheme, token, _ := strings.Cut(x.r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		x.w.Header().Set("WWW-Authenticate", `Bearer realm="gramsift"`)
		return problemf(http.StatusUnauthorized, "this server needs a token, sent as the header Authorization: Bearer TOKEN")
	}
	if got := sha256.Sum256([]byte(strings.TrimSpace(token))); subtle.ConstantTimeCompare(got[:], want[:]) != 1 {
		x.w.Header().Set("WWW-Authenticate", `Bearer realm="gramsift", error="invalid_token"`)
		return problemf(http.StatusUnauthorized, "the token is wrong")
	}
	return nil
}
