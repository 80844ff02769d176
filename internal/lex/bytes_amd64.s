//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA powers<>+0(SB)/8, $0x8040201008040201
DATA powers<>+8(SB)/8, $0
GLOBL powers<>(SB), RODATA|NOPTR, $16

// OUTSIDE sets a bit of R for each of the 32 bytes that is not in SET, a set of ASCII.
// A byte's low half picks a row of SET, and BIT has the bit that its high half picks.
#define OUTSIDE(BYTES, BIT, SET, R) \
	VPSHUFB   BYTES, SET, Y6; \
	VPAND     BIT, Y6, Y6;    \
	VPCMPEQB  Y7, Y6, Y6;     \
	VPMOVMSKB Y6, R

// HALF classifies 32 bytes.
#define HALF(OFFSET, RUNS, SPECIALS) \
	VMOVDQU OFFSET(SI), Y4;    \
	VPSRLW  $4, Y4, Y5;        \
	VPAND   Y3, Y5, Y5;        \
	VPSHUFB Y5, Y2, Y5;        \
	OUTSIDE(Y4, Y5, Y0, RUNS); \
	OUTSIDE(Y4, Y5, Y1, SPECIALS)

// func classifyAVX2(block *[64]byte, complements *[2][16]byte) (runs, specials uint64)
TEXT ·classifyAVX2(SB), NOSPLIT, $0-32
	MOVQ           block+0(FP), SI
	MOVQ           complements+8(FP), DI
	VBROADCASTI128 (DI), Y0
	VBROADCASTI128 16(DI), Y1
	VBROADCASTI128 powers<>(SB), Y2
	MOVL           $0x0F, AX
	VMOVD          AX, X3
	VPBROADCASTB   X3, Y3
	VPXOR          Y7, Y7, Y7
	HALF(0, AX, BX)
	HALF(32, CX, DX)
	SHLQ           $32, CX
	SHLQ           $32, DX
	ORQ            CX, AX
	ORQ            DX, BX
	MOVQ           AX, runs+16(FP)
	MOVQ           BX, specials+24(FP)
	VZEROUPPER
	RET

// func copyASCIIAVX2(dst []byte, text string, caseBit byte) int
TEXT ·copyASCIIAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst_base+0(FP), DI
	MOVQ         text_base+24(FP), SI
	MOVQ         text_len+32(FP), CX
	VPBROADCASTB caseBit+40(FP), Y0
	MOVL         $(0x80-'A'), AX
	VMOVD        AX, X1
	VPBROADCASTB X1, Y1
	MOVL         $(0x80+26), AX
	VMOVD        AX, X2
	VPBROADCASTB X2, Y2
	ANDQ         $-32, CX
	XORL         AX, AX

loop:
	CMPQ AX, CX
	JEQ  done

	// Adding Y1 makes the capitals the 26 lowest signed bytes.
	VMOVDQU   (SI)(AX*1), Y3
	VPADDB    Y1, Y3, Y4
	VPCMPGTB  Y4, Y2, Y4
	VPAND     Y0, Y4, Y4
	VPOR      Y3, Y4, Y4
	VMOVDQU   Y4, (DI)(AX*1)
	VPMOVMSKB Y3, DX
	ADDQ      $32, AX
	TESTL     DX, DX
	JEQ       loop
	BSFL      DX, DX
	LEAQ      -32(AX)(DX*1), AX

done:
	MOVQ AX, ret+48(FP)
	VZEROUPPER
	RET

// func listRunsBMI(batch *[BatchSize]Word, n, base int, starts, ends uint64, minBytes int) int
TEXT ·listRunsBMI(SB), NOSPLIT, $0-56
	MOVQ  batch+0(FP), DI
	MOVQ  n+8(FP), AX
	MOVQ  base+16(FP), SI
	MOVQ  starts+24(FP), R8
	MOVQ  ends+32(FP), R9
	MOVQ  minBytes+40(FP), R10
	TESTQ R9, R9
	JZ    done

run:
	TZCNTQ  R8, BX
	TZCNTQ  R9, CX
	ADDQ    SI, BX
	ADDQ    SI, CX
	MOVBLZX AX, DX
	IMUL3Q  $Word__size, DX, DX
	MOVQ    BX, Word_Start(DI)(DX*1)
	MOVQ    CX, Word_End(DI)(DX*1)
	MOVB    $0, Word_Joined(DI)(DX*1)
	SUBQ    BX, CX
	CMPQ    CX, R10
	SBBQ    $-1, AX // adds 1 unless the run is too short
	BLSRQ   R8, R8
	BLSRQ   R9, R9
	JNZ     run

done:
	MOVQ AX, ret+48(FP)
	RET
