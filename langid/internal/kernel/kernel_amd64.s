//go:build !purego

#include "textflag.h"

#define NEED_AVX2(portable) \
	CMPB ·hasAVX2(SB), $0 \
	JNE  2(PC)            \
	JMP  portable(SB)

// BUCKET sets AX to the offset of the bucket of hash CX, among R8 buckets.
#define BUCKET \
	MOVL  4(DX)(CX*8), AX \
	IMULQ R8, AX          \
	SHRQ  $32, AX         \
	SHLQ  $5, AX

// func prefetchBuckets(table []byte, hashes []uint64)
TEXT ·prefetchBuckets(SB), NOSPLIT, $0-48
	MOVQ table_base+0(FP), SI
	MOVQ table_len+8(FP), R8
	MOVQ hashes_base+24(FP), DX
	MOVQ hashes_len+32(FP), R9
	SHRQ $5, R8
	XORL CX, CX
	JMP  test

next:
	BUCKET
	PREFETCHT0 (SI)(AX*1)
	INCQ       CX

test:
	CMPQ CX, R9
	JB   next
	RET

// func prefetchAt(table []byte, places []uint32)
TEXT ·prefetchAt(SB), NOSPLIT, $0-48
	MOVQ table_base+0(FP), SI
	MOVQ places_base+24(FP), DX
	MOVQ places_len+32(FP), R9
	XORL CX, CX
	JMP  test

next:
	MOVL       (DX)(CX*4), AX
	PREFETCHT0 (SI)(AX*1)
	PREFETCHT0 15(SI)(AX*1)
	INCQ       CX

test:
	CMPQ CX, R9
	JB   next
	RET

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
	VPCMPEQW X1, X1, X1

	// The value that is left is the least once all are inverted.
compare:
	BUCKET
	VPBROADCASTW (DX)(CX*8), X0
	VPCMPEQW     (SI)(AX*1), X0, X0
	VPAND        16(SI)(AX*1), X0, X0
	VPXOR        X1, X0, X0
	VPHMINPOSUW  X0, X0
	VPXOR        X1, X0, X0
	VPEXTRW      $0, X0, (DI)(CX*2)
	INCQ         CX
	CMPQ         CX, R9
	JB           compare

done:
	RET

// func prefetchRows(rows []byte, width int, ids []uint16)
TEXT ·prefetchRows(SB), NOSPLIT, $0-56
	MOVQ rows_base+0(FP), SI
	MOVQ width+24(FP), R8
	MOVQ ids_base+32(FP), DX
	MOVQ ids_len+40(FP), R9
	LEAQ -1(SI)(R8*1), R10 // Four even steps from a row's start to its end touch every line of most.
	IMUL3Q $21, R8, R11
	SHRQ $6, R11
	LEAQ (SI)(R11*2), R12
	ADDQ SI, R11
	XORL CX, CX
	JMP  test

next:
	MOVWQZX    (DX)(CX*2), AX
	IMULQ      R8, AX
	PREFETCHT0 (SI)(AX*1)
	PREFETCHT0 (R11)(AX*1)
	PREFETCHT0 (R12)(AX*1)
	PREFETCHT0 (R10)(AX*1)
	INCQ       CX

test:
	CMPQ CX, R9
	JB   next
	RET

#define CLEAR(offset, pairs, odds) \
	VPXOR pairs, pairs, pairs \
	VPXOR odds, odds, odds

// ADD takes the 32 bytes at offset in the row at AX, each at most Y13. Widening
// them would be slow, so it sums them as 16-bit pairs, and the odd ones alone.
#define ADD(offset, pairs, odds) \
	VPMINUB offset(AX), Y13, Y14 \
	VPADDW  Y14, pairs, pairs    \
	VPSRLW  $8, Y14, Y14         \
	VPADDW  Y14, odds, odds

// STORE recovers the sums of the even bytes, and stores both kinds in order, with their start.
#define STORE(offset, pairs, odds) \
	VPSLLW     $8, odds, Y14                \
	VPSUBW     Y14, pairs, pairs            \
	VPUNPCKLWD odds, pairs, Y13             \
	VPUNPCKHWD odds, pairs, Y14             \
	VPERM2I128 $0x20, Y14, Y13, Y11         \
	VPERM2I128 $0x31, Y14, Y13, Y12         \
	VPADDW     (2*offset)(R12), Y11, Y11    \
	VPADDW     (2*offset+32)(R12), Y12, Y12 \
	VMOVDQU    Y11, (2*offset)(DI)          \
	VMOVDQU    Y12, (2*offset+32)(DI)

#define STEP(op, offset, pairs, odds, end) \
	CMPQ BX, $(offset+32) \
	JLT  end              \
	op(offset, pairs, odds)

// EACH is op on every whole 32 of the first BX lanes, up to 160.
#define EACH(op, end) \
	STEP(op, 0, Y0, Y1, end)   \
	STEP(op, 32, Y2, Y3, end)  \
	STEP(op, 64, Y4, Y5, end)  \
	STEP(op, 96, Y6, Y7, end)  \
	STEP(op, 128, Y8, Y9, end) \
end:

// ALL is EACH where there are 160 lanes.
#define ALL(op) \
	op(0, Y0, Y1)  \
	op(32, Y2, Y3) \
	op(64, Y4, Y5) \
	op(96, Y6, Y7) \
	op(128, Y8, Y9)

// ROW sets AX to row number CX, and Y13 to its limit.
#define ROW \
	MOVWQZX      (DX)(CX*2), AX \
	IMULQ        R8, AX         \
	CMPQ         AX, R10        \
	CMOVQHI      R11, AX        \
	ADDQ         SI, AX         \
	VPBROADCASTB (R13)(CX*1), Y13

// NEXT_ROW adds the last 16 lanes, and goes on.
#define NEXT_ROW(row) \
	VPMINUB   -16(AX)(BX*1), X13, X14 \
	VPMOVZXBW X14, Y14                \
	VPADDW    Y14, Y10, Y10           \
	INCQ      CX                      \
	CMPQ      CX, R9                  \
	JB        row

// func sumRows(sums, start []uint16, rows []byte, ids []uint16, limits []uint8)
//
// Sums stay in registers while the rows go by, 160 lanes at a time.
TEXT ·sumRows(SB), NOSPLIT, $0-120
	NEED_AVX2(·sumRowsPortable)
	MOVQ  sums_base+0(FP), DI
	MOVQ  sums_len+8(FP), R8
	MOVQ  rows_base+48(FP), SI
	MOVQ  rows_len+56(FP), R10
	MOVQ  ids_base+72(FP), DX
	MOVQ  ids_len+80(FP), R9
	MOVQ  start_base+24(FP), R12
	MOVQ  limits_base+96(FP), R13
	SUBQ  R8, R10 // the last row's offset
	XORL  R11, R11
	MOVQ  R8, BX  // lanes to go

lanes:
	ALL(CLEAR)
	VPXOR Y10, Y10, Y10 // the last 16 lanes, in case they are left over
	XORL  CX, CX
	TESTQ R9, R9
	JZ    store
	CMPQ  BX, $160
	JLT   row

wideRow:
	ROW
	ALL(ADD)
	NEXT_ROW(wideRow)
	JMP store

row:
	ROW
	EACH(ADD, added)
	NEXT_ROW(row)

store:
	EACH(STORE, stored)
	CMPQ         BX, $160
	JLE          leftOver
	ADDQ         $320, DI
	ADDQ         $320, R12
	ADDQ         $160, SI
	SUBQ         $160, BX
	JMP          lanes

leftOver:
	TESTQ   $16, BX
	JZ      summed
	VPADDW  -32(R12)(BX*2), Y10, Y10
	VMOVDQU Y10, -32(DI)(BX*2)

summed:
	VZEROUPPER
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

#define SPLAT(field, low, vector) \
	MOVWLZX      field, AX \
	VMOVD        AX, low   \
	VPBROADCASTW low, vector

// func extend(paths, origins, priors, costs []uint16, step Step)
TEXT ·extend(SB), NOSPLIT, $0-102
	NEED_AVX2(·extendPortable)
	MOVQ paths_base+0(FP), DI
	MOVQ paths_len+8(FP), R8
	MOVQ origins_base+24(FP), R9
	MOVQ priors_base+48(FP), SI
	MOVQ costs_base+72(FP), DX
	SPLAT(step_Shift+96(FP), X3, Y3)
	SPLAT(step_Entry+98(FP), X4, Y4)
	SPLAT(step_Origin+100(FP), X5, Y5)
	XORL BX, BX

lanes:
	VPADDW    (DI)(BX*2), Y3, Y0
	VPADDW    (SI)(BX*2), Y4, Y1
	VPMINUW   Y0, Y1, Y1
	VPCMPEQW  Y0, Y1, Y0 // those that go on
	VPBLENDVB Y0, (R9)(BX*2), Y5, Y0
	VPADDW    (DX)(BX*2), Y1, Y1
	VMOVDQU   Y0, (R9)(BX*2)
	VMOVDQU   Y1, (DI)(BX*2)
	ADDQ      $16, BX
	CMPQ      BX, R8
	JB        lanes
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

// LIST appends the places of the eight lanes that mask has bits for. Writing eight
// whatever matched leaves no branch to mispredict.
#define LIST(mask) \
	MOVQ    (R9)(mask*8), R12 \
	ADDQ    R11, R12          \
	MOVQ    R12, (DI)(CX*1)   \
	POPCNTL mask, mask        \
	ADDQ    mask, CX          \
	ADDQ    R10, R11

// func atMost(dst *[MaxWidth]uint8, values []uint16, limit uint16) int
TEXT ·atMost(SB), NOSPLIT, $0-48
	NEED_AVX2(·atMostPortable)
	MOVQ         dst+0(FP), DI
	MOVQ         values_base+8(FP), SI
	MOVQ         values_len+16(FP), R8
	MOVWLZX      limit+32(FP), AX
	VMOVD        AX, X1
	VPBROADCASTW X1, Y1
	LEAQ         ·placesOfBits(SB), R9
	MOVQ         $0x0808080808080808, R10
	XORL         R11, R11 // the first lane's place, in every byte
	XORL         BX, BX
	XORL         CX, CX

lanes:
	VPMAXUW   (SI)(BX*2), Y1, Y0
	VPCMPEQW  Y1, Y0, Y0
	VPACKSSWB Y0, Y0, Y0
	VPMOVMSKB Y0, DX
	MOVBLZX   DX, AX
	SHRL      $24, DX
	LIST(AX)
	LIST(DX)
	ADDQ      $16, BX
	CMPQ      BX, R8
	JB        lanes
	MOVQ      CX, ret+40(FP)
	VZEROUPPER
	RET
