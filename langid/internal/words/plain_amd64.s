//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define BYTES AX  // the eight at PLACE
#define PLACE BX
#define TEXTP SI
#define LAST8 R8  // the last place with eight bytes
#define START R9  // of the word
#define HASH  R10
#define COUNT R11
#define KIND  R12 // the word's Script and Capital
#define CHARS R13
#define MULT  R14
#define CLASS R15 // of the letters that go on with the word, or -1

#define LATIN_CLASS (const_Latin<<(const_scriptShift-const_classShift))

// LOAD is Scanner.load. TAIL is its rare half, kept out of the way.
#define LOAD(tail, loaded) \
	CMPQ PLACE, LAST8            \
	JGT  tail                    \
	MOVQ (TEXTP)(PLACE*1), BYTES \
loaded:

// It shifts twice, as a shift by 64 would be none.
#define TAIL(tail, loaded) \
tail:                                 \
	MOVQ  PLACE, DX                   \
	SUBQ  LAST8, DX                   \
	SHLL  $2, DX                      \
	SHRXQ DX, Scanner_tail(DI), BYTES \
	SHRXQ DX, BYTES, BYTES            \
	JMP   loaded

// ABSORB sets sum to Absorb(hash, DX). It changes AX.
#define ABSORB(hash, sum) \
	XORQ  hash, DX      \
	MULXQ MULT, AX, sum \
	XORQ  AX, sum

// ABSORB_LETTER is absorbLetter, for the char in CX.
#define ABSORB_LETTER(hash, sum) \
	ANDL $const_letterMask, CX \
	SHLL $8, CX                \
	LEAL 0x80(CX), DX          \
	ABSORB(hash, sum)

// LOOK_UP ends the two macros below, which are twoByteChar and threeByteChar.
// They put the char in CX and its class in AX, and compare that with CLASS.
#define LOOK_UP \
	ANDL $0x3F, AX             \
	ORL  AX, CX                \
	MOVL (CHARS)(CX*4), CX     \
	MOVL CX, AX                \
	SHRL $const_classShift, AX \
	CMPL AX, CLASS

#define TWO_BYTE_CHAR(otherSize) \
	MOVL  AX, CX      \
	ANDL  $0xC0E0, CX \
	CMPL  CX, $0x80C0 \
	JNE   otherSize   \
	TESTB $0x1E, AL   \
	JEQ   stop        \
	RORXL $26, AX, CX \
	SHRL  $8, AX      \
	ANDL  $0x7C0, CX  \
	LOOK_UP

#define THREE_BYTE_CHAR(otherSize) \
	MOVL  AX, CX        \
	ANDL  $0xC0C0F0, CX \
	CMPL  CX, $0x8080E0 \
	JNE   otherSize     \
	TESTL $0x200F, AX   \
	JEQ   stop          \
	RORXL $20, AX, CX   \
	RORXL $2, AX, DX    \
	SHRL  $16, AX       \
	ANDL  $0xF000, CX   \
	ANDL  $0xFC0, DX    \
	ORL   DX, CX        \
	LOOK_UP

// ADD is Scanner.add, for a word that ends at PLACE, with the prefetch from the
// table of its script, whose slice takes 24 bytes. It changes CX and DX.
#define ADD(hash, start, kind) \
	LEAQ       (COUNT)(COUNT*2), CX                        \
	MOVQ       hash, Scanner_hashes(DI)(COUNT*8)           \
	MOVQ       start, (Scanner_words+Word_Start)(DI)(CX*8) \
	MOVQ       PLACE, (Scanner_words+Word_End)(DI)(CX*8)   \
	MOVL       kind, (Scanner_words+Word_Script)(DI)(CX*8) \
	INCQ       COUNT                                       \
	MOVBLZX    KIND, CX                                    \
	IMUL3Q     $24, CX, CX                                 \
	ADDQ       tables+16(FP), CX                           \
	MOVQ       hash, DX                                    \
	MULXQ      8(CX), DX, DX                               \
	ADDQ       (CX), DX                                    \
	PREFETCHT0 (DX)

#define SPLAT(value, vector) \
	MOVQ  $(value*0x0101010101010101), AX \
	VMOVQ AX, vector

// func plainKernel(s *Scanner, i int, tables *Tables) int
TEXT ·plainKernel(SB), NOSPLIT, $0-32
	MOVQ s+0(FP), DI
	MOVQ i+8(FP), PLACE
	MOVQ Scanner_text(DI), TEXTP
	MOVQ (Scanner_text+8)(DI), LAST8
	SUBQ $8, LAST8
	MOVQ Scanner_count(DI), COUNT
	LEAQ ·chars(SB), CHARS
	MOVQ $const_multiplier, MULT
	SPLAT(0x20, X1)
	SPLAT(0x1F, X2) // moves a-z to the 26 least signed bytes
	SPLAT(0x9A, X3) // the byte after those

token:
	MOVQ PLACE, START
	CMPQ COUNT, $(const_fullBatch-2)
	JGE  stop
	LOAD(tokenTail, tokenLoaded)
	MOVQ $const_Seed, HASH
	MOVL $-1, CLASS
	MOVL AX, CX
	ORL  $0x20, CX
	SUBL $'a', CX
	CMPB CL, $26
	JCC  noASCIILetter

	MOVL  $0x20, KIND
	ANDNL KIND, AX, KIND
	SHLL  $3, KIND
	ORL   $const_Latin, KIND
	MOVL  $LATIN_CLASS, CLASS

block:
	VMOVQ     BYTES, X0
	VPOR      X1, X0, X0
	VMOVQ     X0, DX
	VPADDB    X2, X0, X0
	VPCMPGTB  X0, X3, X0
	VPMOVMSKB X0, CX
	NOTL      CX
	TZCNTL    CX, CX // letters in the block
	ADDQ      CX, PLACE
	SHLL      $3, CX
	BZHIQ     CX, DX, DX
	ABSORB(HASH, DX)
	TESTL     CX, CX
	CMOVQNE   DX, HASH
	LOAD(blockTail, blockLoaded)
	CMPL      CX, $64
	JEQ       block
	TESTB     AL, AL
	JMI       decode

add:
	ADD(HASH, START, KIND)
	CMPB AL, $' '
	JNE  token
	INCQ PLACE
	JMP  token

noASCIILetter:
	TESTB   AL, AL
	JMI     decode
	LEAQ    8(LAST8), CX
	CMPQ    PLACE, CX
	JEQ     stop
	INCQ    PLACE
	CMPB    AH, $' '
	JLS     token
	MOVBLZX AL, CX
	LEAQ    ·mayBeNoise(SB), DX
	CMPB    (DX)(CX*1), $0
	JEQ     token

stop:
	MOVQ COUNT, Scanner_count(DI)
	MOVQ START, ret+24(FP)
	RET

decode:
	TWO_BYTE_CHAR(threeBytes)
	MOVL $2, DX
	JNE  otherClass
	JMP  letter

threeBytes:
	THREE_BYTE_CHAR(stop)
	MOVL $3, DX
	JNE  otherClass

letter:
	ADDQ DX, PLACE
	CMPL CLASS, $LATIN_CLASS
	JEQ  latinLetter
	CMPL DX, $3
	JEQ  threeByteRun

	// A word's letters are nearly always of one size.
twoByteRun:
	ABSORB_LETTER(HASH, HASH)
	LOAD(twoTail, twoLoaded)
	TWO_BYTE_CHAR(runEnd)
	JNE  otherClass
	ADDQ $2, PLACE
	JMP  twoByteRun

threeByteRun:
	VMOVD CX, X4
	ABSORB_LETTER(HASH, HASH)
	LOAD(threeTail, threeLoaded)
	THREE_BYTE_CHAR(runEnd)
	JNE   mark
	ADDQ  $3, PLACE
	JMP   threeByteRun

	// This is char.isPlainAfter, for the letter in X4.
mark:
	TESTL $const_needsBase, CX
	JEQ   otherClass
	XORL  $(const_irregular>>const_classShift), AX
	CMPL  AX, CLASS
	JNE   stop
	VMOVD X4, AX
	TESTL $const_base, AX
	JNE   stop
	ADDQ  $3, PLACE
	JMP   threeByteRun

latinLetter:
	ABSORB_LETTER(HASH, HASH)
	LOAD(latinTail, latinLoaded)
	JMP block

runEnd:
	TESTB AL, AL
	JMI   decode

end:
	CMPB KIND, $const_Han
	JNE  add

	// This is Scanner.addPair.
	TESTQ COUNT, COUNT
	JEQ   add
	LEAQ  (COUNT)(COUNT*2), CX
	CMPB  (Scanner_words-Word__size+Word_Script)(DI)(CX*8), $const_Han
	JNE   add
	CMPQ  (Scanner_words-Word__size+Word_End)(DI)(CX*8), START
	JNE   add
	MOVQ  (Scanner_words-Word__size+Word_Start)(DI)(CX*8), CLASS
	VMOVD X4, CX
	ABSORB_LETTER((Scanner_hashes-8)(DI)(COUNT*8), DX)
	ADD(DX, CLASS, $(const_Han|1<<16))
	XORL  BYTES, BYTES
	JMP   add

otherClass:
	TESTL CX, CX // It is not described yet.
	JEQ   stop
	TESTL $const_irregular, CX
	JNE   stop
	CMPQ  PLACE, START
	JEQ   first
	XORL  BYTES, BYTES
	JMP   end

first:
	MOVL  AX, CLASS
	SHRL  $(const_scriptShift-const_classShift), AX
	JEQ   separator
	MOVL  CX, KIND
	ANDL  $const_capital, KIND
	SHRL  $13, KIND
	ORL   AX, KIND
	CMPL  AX, $const_Han
	JNE   letter
	MOVL  $-1, CLASS
	VMOVD CX, X4
	JMP   letter

separator:
	ADDQ DX, PLACE
	JMP  token

	TAIL(tokenTail, tokenLoaded)
	TAIL(blockTail, blockLoaded)
	TAIL(twoTail, twoLoaded)
	TAIL(threeTail, threeLoaded)
	TAIL(latinTail, latinLoaded)
