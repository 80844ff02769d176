//go:build !purego

#include "textflag.h"

// func addFullAVX2(sums []float64, values []byte, step float64)
TEXT ·addFullAVX2(SB), NOSPLIT, $0-56
	MOVQ         sums_base+0(FP), DI
	MOVQ         sums_len+8(FP), CX
	MOVQ         values_base+24(FP), SI
	VBROADCASTSD step+48(FP), Y0
	MOVQ         CX, DX
	ANDQ         $-4, DX
	XORQ         AX, AX
	JMP          moreFours

four:
	VPMOVSXBD (SI)(AX*1), X1
	VCVTDQ2PD X1, Y1
	VMULPD    Y0, Y1, Y1
	VADDPD    (DI)(AX*8), Y1, Y1
	VMOVUPD   Y1, (DI)(AX*8)
	ADDQ      $4, AX

moreFours:
	CMPQ AX, DX
	JB   four
	JMP  moreOnes

one:
	MOVBQSX    (SI)(AX*1), BX
	VCVTSI2SDQ BX, X0, X1
	VMULSD     X0, X1, X1
	VADDSD     (DI)(AX*8), X1, X1
	VMOVSD     X1, (DI)(AX*8)
	INCQ       AX

moreOnes:
	CMPQ AX, CX
	JB   one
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
