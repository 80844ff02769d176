//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This has the steps and labels of plain_amd64.s. A block of eight letters stays in
// a general register, which has the hash's multiplication and the search for a bit.

#define SCANNER R0
#define PLACE   R1
#define TEXTP   R2
#define LAST8   R3  // the last place with eight bytes
#define START   R4  // of the word
#define HASH    R5
#define COUNT   R6
#define KIND    R7  // the word's Script and Capital
#define CLASS   R8  // of the letters that go on with the word, or -1
#define BYTES   R9  // the eight at PLACE
#define CHAR    R10
#define SIZE    R11 // of CHAR, in bytes
#define BEFORE  R12 // the letter before CHAR
#define X       R13
#define Y       R14
#define Z       R15
#define TABLES  R16
#define CHARS   R19
#define MULT    R20
#define SEED    R21
#define WORDS   R22
#define HASHES  R23
#define FROM_A  R24 // sets the high bit of each byte from 'a' up
#define PAST_Z  R25 // and this of each above 'z'
#define MASK3   R26 // the bits that mark a character of three bytes

#define ONES        0x0101010101010101
#define LATIN_CLASS (const_Latin<<(const_scriptShift-const_classShift))

// LOAD is Scanner.load. TAIL is its rare half, kept out of the way.
#define LOAD(tail, loaded) \
	CMP  LAST8, PLACE          \
	BGT  tail                  \
	MOVD (TEXTP)(PLACE), BYTES \
loaded:

// It shifts twice, as a shift by 64 would be none.
#define TAIL(tail, loaded) \
tail:                                 \
	SUB  LAST8, PLACE, X              \
	LSL  $2, X                        \
	MOVD Scanner_tail(SCANNER), BYTES \
	LSR  X, BYTES                     \
	LSR  X, BYTES                     \
	B    loaded

// ABSORB sets sum to Absorb(hash, X). It changes X and Y.
#define ABSORB(hash, sum) \
	EOR   hash, X    \
	UMULH MULT, X, Y \
	MUL   MULT, X    \
	EOR   X, Y, sum

// ABSORB_LETTER is absorbLetter.
#define ABSORB_LETTER(char, hash, sum) \
	AND $const_letterMask, char, X \
	LSL $8, X                      \
	ORR $0x80, X                   \
	ABSORB(hash, sum)

// LOOK_UP ends the two macros below, which are twoByteChar and threeByteChar.
// They set CHAR, put its class in Z, and compare that with CLASS.
#define LOOK_UP \
	MOVWU (CHARS)(X<<2), CHAR        \
	LSR   $const_classShift, CHAR, Z \
	CMP   Z, CLASS

#define TWO_BYTE_CHAR(otherSize) \
	UBFX $5, BYTES, $3, X  \
	UBFX $14, BYTES, $2, Y \
	CMP  $6, X             \
	CCMP EQ, Y, $2, $0     \
	BNE  otherSize         \
	TST  $0x1E, BYTES      \
	BEQ  stop              \
	UBFX $8, BYTES, $6, X  \
	BFI  $6, BYTES, $5, X  \
	LOOK_UP

#define THREE_BYTE_CHAR(otherSize) \
	AND  MASK3, BYTES, X   \
	SUB  $0x808000, X      \
	CMP  $0xE0, X          \
	BNE  otherSize         \
	UBFX $16, BYTES, $6, X \
	LSR  $8, BYTES, Y      \
	BFI  $6, Y, $6, X      \
	BFI  $12, BYTES, $4, X \
	CMP  $0x800, X         \
	BLO  stop              \
	LOOK_UP

// LAST_WORD sets X to the address of the last word that was added.
#define LAST_WORD \
	ADD COUNT<<1, COUNT, X \
	ADD X<<3, WORDS, X

// ADD_WORD is Scanner.add, for a word that ends at PLACE, with the prefetch. It changes X and Y.
#define ADD_WORD(hash, start, kind) \
	LAST_WORD                                        \
	STP   (start, PLACE), (Word__size+Word_Start)(X) \
	MOVW  kind, (Word__size+Word_Script)(X)          \
	MOVD  hash, (HASHES)(COUNT<<3)                   \
	ADD   $1, COUNT                                  \
	AND   $0xFF, KIND, X                             \
	ADD   X<<1, X                                    \
	ADD   X<<3, TABLES, X                            \
	LDP   (X), (X, Y)                                \
	UMULH hash, Y                                    \
	ADD   Y, X                                       \
	PRFM  (X), PLDL1KEEP

// func plainKernel(s *Scanner, i int, tables *Tables) int
TEXT ·plainKernel(SB), NOSPLIT, $0-32
	MOVD s+0(FP), SCANNER
	MOVD i+8(FP), PLACE
	MOVD tables+16(FP), TABLES
	LDP  Scanner_text(SCANNER), (TEXTP, LAST8)
	SUB  $8, LAST8
	MOVD Scanner_count(SCANNER), COUNT
	ADD  $(Scanner_words-Word__size), SCANNER, WORDS
	ADD  $Scanner_hashes, SCANNER, HASHES
	MOVD $·chars(SB), CHARS
	MOVD $const_multiplier, MULT
	MOVD $const_Seed, SEED
	MOVD $((0x80-'a')*ONES), FROM_A
	MOVD $((0x7F-'z')*ONES), PAST_Z
	MOVD $0xC0C0F0, MASK3

token:
	MOVD PLACE, START
	CMP  $(const_fullBatch-2), COUNT
	BGE  stop
	LOAD(tokenTail, tokenLoaded)
	MOVD SEED, HASH
	AND  $0xFF, BYTES, X
	ORR  $0x20, X
	SUB  $'a', X
	CMP  $26, X
	BHS  noASCIILetter

	MVN  BYTES<<3, KIND
	AND  $0x100, KIND
	ORR  $const_Latin, KIND
	MOVD $LATIN_CLASS, CLASS

	// This is the loop of Scanner.scanLatin.
block:
	ORR  $(0x20*ONES), BYTES, X
	AND  $(0x7F*ONES), X, Y
	ADD  FROM_A, Y, Z
	ADD  PAST_Z, Y
	ORN  Z, X, Z
	ORR  Y, Z
	AND  $(0x80*ONES), Z // marks what is no letter
	RBIT Z, SIZE
	CLZ  SIZE, SIZE      // eight for each letter in the block, and fewer than eight more
	ADD  SIZE>>3, PLACE
	LSR  $7, Z
	SUB  $1, Z, Y
	BIC  Z, Y
	AND  Y, X
	ABSORB(HASH, X)
	TST  $1, Z
	CSEL EQ, X, HASH, HASH
	LOAD(blockTail, blockLoaded)
	CBZ  Z, block
	TBNZ $7, BYTES, decode

add:
	ADD_WORD(HASH, START, KIND)
	AND $0xFF, BYTES, X
	CMP $' ', X
	BNE token
	ADD $1, PLACE
	B   token

noASCIILetter:
	MOVD  $-1, CLASS
	TBNZ  $7, BYTES, decode
	ADD   $8, LAST8, X
	CMP   X, PLACE
	BEQ   stop
	ADD   $1, PLACE
	UBFX  $8, BYTES, $8, X
	CMP   $' ', X
	BLS   token
	AND   $0xFF, BYTES, X
	MOVD  $·mayBeNoise(SB), Y
	MOVBU (Y)(X), X
	CBZ   X, token

stop:
	MOVD COUNT, Scanner_count(SCANNER)
	MOVD START, ret+24(FP)
	RET

decode:
	TWO_BYTE_CHAR(threeBytes)
	MOVD $2, SIZE
	BNE  otherClass
	B    letter

threeBytes:
	THREE_BYTE_CHAR(stop)
	MOVD $3, SIZE
	BNE  otherClass

letter:
	ADD  SIZE, PLACE
	CMP  $LATIN_CLASS, CLASS
	BEQ  latinLetter
	TBNZ $0, SIZE, threeByteRun

	// A word's letters are nearly always of one size.
twoByteRun:
	ABSORB_LETTER(CHAR, HASH, HASH)
	LOAD(twoTail, twoLoaded)
	TWO_BYTE_CHAR(runEnd)
	BNE otherClass
	ADD $2, PLACE
	B   twoByteRun

threeByteRun:
	MOVD CHAR, BEFORE
	ABSORB_LETTER(CHAR, HASH, HASH)
	LOAD(threeTail, threeLoaded)
	THREE_BYTE_CHAR(runEnd)
	BNE  mark
	ADD  $3, PLACE
	B    threeByteRun

	// This is char.isPlainAfter.
mark:
	TST $const_needsBase, CHAR
	BEQ otherClass
	EOR $(const_irregular>>const_classShift), Z
	CMP Z, CLASS
	BNE stop
	TST $const_base, BEFORE
	BNE stop
	ADD $3, PLACE
	B   threeByteRun

latinLetter:
	ABSORB_LETTER(CHAR, HASH, HASH)
	LOAD(latinTail, latinLoaded)
	B block

runEnd:
	TBNZ $7, BYTES, decode

end:
	AND $0xFF, KIND, X
	CMP $const_Han, X
	BNE add

	// This is Scanner.addPair.
	CBZ   COUNT, add
	LAST_WORD
	MOVBU Word_Script(X), Y
	LDP   Word_Start(X), (CLASS, Z)
	CMP   $const_Han, Y
	CCMP  EQ, Z, START, $0
	BNE   add
	SUB   $1, COUNT, Z
	MOVD  (HASHES)(Z<<3), Z
	ABSORB_LETTER(BEFORE, Z, Z)
	MOVD  $(const_Han|1<<16), Y
	ADD_WORD(Z, CLASS, Y)
	B     add

otherClass:
	CBZ CHAR, stop // It is not described yet.
	TST $const_irregular, CHAR
	BNE stop
	CMP START, PLACE
	BNE end

	// CHAR is the first of its word.
	MOVD Z, CLASS
	LSR  $const_scriptShift, CHAR, X
	CBZ  X, separator
	AND  $const_capital, CHAR, KIND
	ORR  KIND>>13, X, KIND
	CMP  $const_Han, X
	BNE  letter
	MOVD $-1, CLASS
	MOVD CHAR, BEFORE
	B    letter

separator:
	ADD SIZE, PLACE
	B   token

	TAIL(tokenTail, tokenLoaded)
	TAIL(blockTail, blockLoaded)
	TAIL(twoTail, twoLoaded)
	TAIL(threeTail, threeLoaded)
	TAIL(latinTail, latinLoaded)
