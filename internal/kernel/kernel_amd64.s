//go:build !purego

#include "textflag.h"

#define NEED_AVX2(twin) \
	CMPB ·hasAVX2(SB), $0 \
	JNE  2(PC)            \
	JMP  twin(SB)

// BUCKET sets AX to the offset of the bucket of hash CX, among R8 buckets.
#define BUCKET \
	MOVL  4(DX)(CX*8), AX \
	IMULQ R8, AX          \
	SHRQ  $32, AX         \
	SHLQ  $5, AX

// func find(values []uint16, table []byte, hashes []uint64)
TEXT ·find(SB), NOSPLIT, $0-72
	NEED_AVX2(·findPortable)
	MOVQ  values_base+0(FP), DI
	MOVQ  table_base+24(FP), SI
	MOVQ  table_len+32(FP), R8
	MOVQ  hashes_base+48(FP), DX
	MOVQ  hashes_len+56(FP), R9
	SHRQ  $5, R8
	TESTQ R9, R9
	JZ    done
	XORL  CX, CX

prefetch:
	BUCKET
	PREFETCHT0 (SI)(AX*1)
	INCQ       CX
	CMPQ       CX, R9
	JB         prefetch
	XORL       CX, CX

compare:
	BUCKET
	VPBROADCASTW (DX)(CX*8), X0
	VPCMPEQW     (SI)(AX*1), X0, X0
	VPAND        16(SI)(AX*1), X0, X0
	VPSRLDQ      $8, X0, X1
	VPOR         X1, X0, X0
	VPSRLQ       $32, X0, X1
	VPOR         X1, X0, X0
	VPSRLD       $16, X0, X1
	VPOR         X1, X0, X0
	VPEXTRW      $0, X0, (DI)(CX*2)
	INCQ         CX
	CMPQ         CX, R9
	JB           compare

done:
	RET

// ROW sets AX to the address of the row of id CX. R10 is the last row's offset.
#define ROW \
	MOVWQZX (DX)(CX*2), AX \
	IMULQ   R8, AX         \
	CMPQ    AX, R10        \
	CMOVQHI R11, AX        \
	ADDQ    SI, AX

// func addRows(sums []uint16, rows []byte, ids []uint16, limits []uint8)
TEXT ·addRows(SB), NOSPLIT, $0-96
	NEED_AVX2(·addRowsPortable)
	MOVQ         sums_base+0(FP), DI
	MOVQ         sums_len+8(FP), R8
	MOVQ         rows_base+24(FP), SI
	MOVQ         rows_len+32(FP), R10
	MOVQ         ids_base+48(FP), DX
	MOVQ         ids_len+56(FP), R9
	TESTQ        R9, R9
	JZ           done
	MOVQ         limits_base+72(FP), R13
	SUBQ         R8, R10
	XORL         R11, R11
	MOVQ         R8, R12
	SHRQ         $1, R12
	XORL         CX, CX

prefetch:
	ROW
	PREFETCHT0 (AX)
	PREFETCHT0 (AX)(R12*1)
	PREFETCHT0 -1(AX)(R8*1)
	INCQ       CX
	CMPQ       CX, R9
	JB         prefetch
	XORL       CX, CX

row:
	ROW
	VPBROADCASTB (R13)(CX*1), Y1
	VPSRLW       $8, Y1, Y1
	XORL         BX, BX

lanes:
	VPMOVZXBW (AX)(BX*1), Y0
	VPMINUW   Y1, Y0, Y0
	VPADDW    (DI)(BX*2), Y0, Y0
	VMOVDQU   Y0, (DI)(BX*2)
	ADDQ      $16, BX
	CMPQ      BX, R8
	JB        lanes
	INCQ      CX
	CMPQ      CX, R9
	JB        row
	VZEROUPPER

done:
	RET

// func addExcess(sums, costs []uint16, floor, limit uint16)
TEXT ·addExcess(SB), NOSPLIT, $0-52
	NEED_AVX2(·addExcessPortable)
	MOVQ         sums_base+0(FP), DI
	MOVQ         sums_len+8(FP), R8
	MOVQ         costs_base+24(FP), SI
	MOVWLZX      floor+48(FP), AX
	VMOVD        AX, X1
	VPBROADCASTW X1, Y1
	MOVWLZX      limit+50(FP), AX
	VMOVD        AX, X2
	VPBROADCASTW X2, Y2
	XORL         BX, BX

lanes:
	VMOVDQU (SI)(BX*2), Y0
	VPSUBW  Y1, Y0, Y0
	VPMINUW Y2, Y0, Y0
	VPADDW  (DI)(BX*2), Y0, Y0
	VMOVDQU Y0, (DI)(BX*2)
	ADDQ    $16, BX
	CMPQ    BX, R8
	JB      lanes
	VZEROUPPER
	RET

// func least(values []uint16) uint16
TEXT ·least(SB), NOSPLIT, $0-26
	NEED_AVX2(·leastPortable)
	MOVQ     values_base+0(FP), SI
	MOVQ     values_len+8(FP), R8
	VPCMPEQW Y0, Y0, Y0
	XORL     BX, BX

lanes:
	VPMINUW      (SI)(BX*2), Y0, Y0
	ADDQ         $16, BX
	CMPQ         BX, R8
	JB           lanes
	VEXTRACTI128 $1, Y0, X1
	VPMINUW      X1, X0, X0
	VPHMINPOSUW  X0, X0
	VMOVD        X0, AX
	MOVW         AX, ret+24(FP)
	VZEROUPPER
	RET

// func atMost(dst *[MaxWidth]uint8, values []uint16, limit uint16) int
TEXT ·atMost(SB), NOSPLIT, $0-48
	NEED_AVX2(·atMostPortable)
	MOVQ         dst+0(FP), DI
	MOVQ         values_base+8(FP), SI
	MOVQ         values_len+16(FP), R8
	MOVWLZX      limit+32(FP), AX
	VMOVD        AX, X1
	VPBROADCASTW X1, Y1
	XORL         BX, BX
	XORL         CX, CX

lanes:
	VPMAXUW   (SI)(BX*2), Y1, Y0
	VPCMPEQW  Y1, Y0, Y0
	VPMOVMSKB Y0, AX
	ANDL      $0x55555555, AX // one bit a lane
	JZ        next

match:
	BSFL AX, DX
	SHRL $1, DX
	ADDL BX, DX
	MOVB DX, (DI)(CX*1)
	INCQ CX
	LEAL -1(AX), DX
	ANDL DX, AX
	JNZ  match

next:
	ADDQ $16, BX
	CMPQ BX, R8
	JB   lanes
	MOVQ CX, ret+40(FP)
	VZEROUPPER
	RET
