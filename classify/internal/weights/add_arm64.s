//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these. They take register numbers, and set d from the two
// doubles in each of n and m. A fused multiply-add would round otherwise than the portable version.
#define FADD(m, n, d) WORD $(0x4E60D400 | m<<16 | n<<5 | d)
#define FMUL(m, n, d) WORD $(0x6E60DC00 | m<<16 | n<<5 | d)
#define FMAX(m, n, d) WORD $(0x4E60F400 | m<<16 | n<<5 | d)
#define FMIN(m, n, d) WORD $(0x4EE0F400 | m<<16 | n<<5 | d)
#define SCVTF(n, d)   WORD $(0x4E61D800 | n<<5 | d)

// These widen the signed numbers of the given bits, in the low or the high half of n.
#define SXTL(bits, n, d)  WORD $(0x0F00A400 | bits<<16 | n<<5 | d)
#define SXTL2(bits, n, d) WORD $(0x4F00A400 | bits<<16 | n<<5 | d)

#define SUMS    R0
#define WIDTH   R1
#define STARTS  R2
#define ROWS    R3
#define FACTORS R4
#define DATA    R5
#define STEPS   R6
#define ROW     R7
#define LEFT    R8
#define AT      R9

// TWO adds the two integers in one register, times the step in V0, to the sums in another.
#define TWO(weights, sums) \
	SCVTF(weights, weights)   \
	FMUL(0, weights, weights) \
	FADD(weights, sums, sums)

// ONE adds the weight in R10, times the step in F0, to the sum at place.
#define ONE(place) \
	SCVTFD R10, F1   \
	FMOVD  place, F2 \
	FMULD  F0, F1    \
	FADDD  F1, F2    \
	FMOVD  F2, place

// func addRowsNEON(t *Table, sums []float64, starts []uint32, factors []float64)
TEXT ·addRowsNEON(SB), NOSPLIT, $0-80
	MOVD t+0(FP), STEPS
	MOVD Table_data(STEPS), DATA
	ADD  $Table_steps, STEPS
	MOVD sums_base+8(FP), SUMS
	MOVD sums_len+16(FP), WIDTH
	MOVD starts_base+32(FP), STARTS
	MOVD starts_len+40(FP), ROWS
	MOVD factors_base+56(FP), FACTORS

row:
	CBZ     ROWS, done
	SUB     $1, ROWS
	MOVWU.P 4(STARTS), ROW
	FMOVD.P 8(FACTORS), F0
	ADD     DATA, ROW
	MOVBU.P 1(ROW), LEFT
	CMP     $255, WIDTH
	BLE     counted
	MOVBU.P 1(ROW), R10
	ORR     R10<<8, LEFT

counted:
	CBZ     LEFT, row
	MOVBU.P 1(ROW), R10
	FMOVD   (STEPS)(R10<<3), F1
	FMULD   F1, F0
	CMP     WIDTH, LEFT
	BEQ     full
	CMP     $255, WIDTH
	BGT     wideLabel

label:
	MOVB    1(ROW), R10
	MOVBU.P 2(ROW), AT
	ONE((SUMS)(AT<<3))
	SUB     $1, LEFT
	CBNZ    LEFT, label
	B       row

wideLabel:
	MOVB    2(ROW), R10
	MOVHU.P 3(ROW), AT
	ONE((SUMS)(AT<<3))
	SUB     $1, LEFT
	CBNZ    LEFT, wideLabel
	B       row

full:
	VDUP V0.D[0], V0.D2
	MOVD SUMS, AT
	B    moreEights

eight:
	FMOVD.P 8(ROW), F1
	VLD1    (AT), [V16.D2, V17.D2, V18.D2, V19.D2]
	SXTL(8, 1, 1)
	SXTL(16, 1, 2)
	SXTL2(16, 1, 3)
	SXTL(32, 2, 4)
	SXTL2(32, 2, 5)
	SXTL(32, 3, 6)
	SXTL2(32, 3, 7)
	TWO(4, 16)
	TWO(5, 17)
	TWO(6, 18)
	TWO(7, 19)
	VST1.P  [V16.D2, V17.D2, V18.D2, V19.D2], 64(AT)
	SUB     $8, LEFT

moreEights:
	CMP $8, LEFT
	BHS eight
	CBZ LEFT, row

one:
	MOVB.P 1(ROW), R10
	ONE((AT))
	ADD    $8, AT
	SUB    $1, LEFT
	CBNZ   LEFT, one
	B      row

done:
	RET

// TAKE updates each lane's largest value and its next with another.
#define TAKE(value, top, second) \
	FMIN(value, top, 7)   \
	FMAX(value, top, top) \
	FMAX(7, second, second)

// func topTwoNEON(sums []float64) (top, second float64)
TEXT ·topTwoNEON(SB), NOSPLIT, $0-40
	MOVD   sums_base+0(FP), SUMS
	MOVD   sums_len+8(FP), LEFT
	VLD1.P 64(SUMS), [V16.D2, V17.D2, V18.D2, V19.D2]
	FMAX(16, 17, 0)
	FMIN(16, 17, 1)
	FMAX(18, 19, 2)
	FMIN(18, 19, 3)
	SUB    $8, LEFT
	B      moreFours

four:
	VLD1.P 32(SUMS), [V4.D2, V5.D2]
	TAKE(4, 0, 1)
	TAKE(5, 2, 3)
	SUB    $4, LEFT

moreFours:
	CMP $4, LEFT
	BHS four

	// Fold the four lanes into two, and those into one.
	FMAX(3, 1, 1)
	TAKE(2, 0, 1)
	VDUP V0.D[1], V2.D2
	VDUP V1.D[1], V3.D2
	FMAX(3, 1, 1)
	TAKE(2, 0, 1)
	CBZ  LEFT, done

one:
	FMOVD.P 8(SUMS), F2
	TAKE(2, 0, 1)
	SUB     $1, LEFT
	CBNZ    LEFT, one

done:
	FMOVD F0, top+24(FP)
	FMOVD F1, second+32(FP)
	RET

// func prefetch(data []byte, starts, ends []uint32)
TEXT ·prefetch(SB), NOSPLIT, $0-72
	MOVD data_base+0(FP), DATA
	MOVD starts_base+24(FP), STARTS
	MOVD starts_len+32(FP), LEFT
	MOVD ends_base+48(FP), R4
	CBZ  LEFT, done

next:
	MOVWU.P 4(STARTS), R10
	MOVWU.P 4(R4), R11
	ADD     R10, R11, R12
	ADD     DATA, R10
	ADD     DATA, R11
	SUB     $1, R11
	ADD     R12>>1, DATA, R12
	PRFM    (R10), PLDL1KEEP
	PRFM    (R11), PLDL1KEEP
	PRFM    (R12), PLDL1KEEP
	SUB     $1, LEFT
	CBNZ    LEFT, next

done:
	RET
