//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define SUMS  DI
#define WIDTH R8
#define ROW   SI
#define STEP  Y0

// FOUR adds the four weights of a full row from AX+offset on.
#define FOUR(offset) \
	VPMOVSXBD offset(ROW)(AX*1), X1          \
	VCVTDQ2PD X1, Y1                         \
	VMULPD    STEP, Y1, Y1                   \
	VADDPD    (8*offset)(SUMS)(AX*8), Y1, Y1 \
	VMOVUPD   Y1, (8*offset)(SUMS)(AX*8)

// ONE adds the weight at value to the sum that AX numbers.
#define ONE(value) \
	MOVBQSX    value, BX            \
	VCVTSI2SDQ BX, X0, X1           \
	VMULSD     X0, X1, X1           \
	VADDSD     (SUMS)(AX*8), X1, X1 \
	VMOVSD     X1, (SUMS)(AX*8)

// func addRowsAVX2(t *Table, sums []float64, starts []uint32, factors []float64)
TEXT ·addRowsAVX2(SB), NOSPLIT, $0-80
	MOVQ t+0(FP), R9
	MOVQ sums_base+8(FP), SUMS
	MOVQ sums_len+16(FP), WIDTH
	MOVQ starts_base+32(FP), R10
	MOVQ factors_base+56(FP), R11
	LEAQ -16(WIDTH), R12
	LEAQ -4(WIDTH), R13
	MOVQ $-1, DX

row:
	INCQ    DX
	CMPQ    DX, starts_len+40(FP)
	JGE     done
	MOVL    (R10)(DX*4), ROW
	ADDQ    Table_data(R9), ROW
	MOVBLZX (ROW), CX
	CMPQ    WIDTH, $255
	JLE     counted
	MOVWLZX (ROW), CX
	INCQ    ROW

counted:
	TESTL   CX, CX
	JEQ     row
	MOVBLZX 1(ROW), AX
	ADDQ    $2, ROW
	VMOVSD  (R11)(DX*8), X0
	VMULSD  Table_steps(R9)(AX*8), X0, X0
	CMPQ    CX, WIDTH
	JEQ     full
	CMPQ    WIDTH, $255
	JGT     wideLabel

label:
	MOVBLZX (ROW), AX
	ONE(1(ROW))
	ADDQ    $2, ROW
	DECL    CX
	JNE     label
	JMP     row

wideLabel:
	MOVWLZX (ROW), AX
	ONE(2(ROW))
	ADDQ    $3, ROW
	DECL    CX
	JNE     wideLabel
	JMP     row

full:
	VBROADCASTSD X0, STEP
	XORL         AX, AX
	JMP          moreSixteens

sixteen:
	FOUR(0)
	FOUR(4)
	FOUR(8)
	FOUR(12)
	ADDQ $16, AX

moreSixteens:
	CMPQ AX, R12
	JLE  sixteen
	JMP  moreFours

four:
	FOUR(0)
	ADDQ $4, AX

moreFours:
	CMPQ AX, R13
	JLE  four
	JMP  moreOnes

one:
	ONE((ROW)(AX*1))
	INCQ AX

moreOnes:
	CMPQ AX, WIDTH
	JLT  one
	JMP  row

done:
	VZEROUPPER
	RET

// TAKE updates each lane's largest value and its next with another.
#define TAKE(value, top, second, spare) \
	VMINPD value, top, spare   \
	VMAXPD value, top, top     \
	VMAXPD spare, second, second

// func topTwoAVX2(sums []float64) (top, second float64)
TEXT ·topTwoAVX2(SB), NOSPLIT, $0-40
	MOVQ    sums_base+0(FP), SI
	MOVQ    sums_len+8(FP), CX
	VMOVUPD (SI), Y2
	VMAXPD  32(SI), Y2, Y0
	VMINPD  32(SI), Y2, Y1
	LEAQ    -4(CX), DX
	MOVL    $8, AX
	JMP     moreFours

four:
	VMOVUPD (SI)(AX*8), Y2
	TAKE(Y2, Y0, Y1, Y3)
	ADDQ    $4, AX

moreFours:
	CMPQ AX, DX
	JLE  four

	// Fold the four lanes into two, and those into one.
	VEXTRACTF128 $1, Y0, X2
	VEXTRACTF128 $1, Y1, X3
	VMAXPD       X3, X1, X1
	TAKE(X2, X0, X1, X3)
	VUNPCKHPD    X0, X0, X2
	VUNPCKHPD    X1, X1, X3
	VMAXPD       X3, X1, X1
	TAKE(X2, X0, X1, X3)
	JMP          moreOnes

one:
	VMOVSD (SI)(AX*8), X2
	TAKE(X2, X0, X1, X3)
	INCQ   AX

moreOnes:
	CMPQ   AX, CX
	JLT    one
	VMOVSD X0, top+24(FP)
	VMOVSD X1, second+32(FP)
	VZEROUPPER
	RET

// func prefetch(data []byte, starts, ends []uint32)
TEXT ·prefetch(SB), NOSPLIT, $0-72
	MOVQ data_base+0(FP), DI
	MOVQ starts_base+24(FP), SI
	MOVQ starts_len+32(FP), CX
	MOVQ ends_base+48(FP), DX
	XORQ R8, R8
	JMP  more

next:
	MOVL       (SI)(R8*4), AX
	MOVL       (DX)(R8*4), BX
	PREFETCHT0 (DI)(AX*1)
	PREFETCHT0 -1(DI)(BX*1)
	ADDQ       BX, AX
	SHRQ       $1, AX
	PREFETCHT0 (DI)(AX*1)
	INCQ       R8

more:
	CMPQ R8, CX
	JB   next
	RET
