//go:build !purego

#include "textflag.h"

// BUCKET loads the next hash from R6 into R7, and sets R8 to the address of its
// bucket among the R2 at R1.
#define BUCKET \
	MOVD.P 8(R6), R7   \
	LSR    $32, R7, R8 \
	MUL    R2, R8      \
	LSR    $32, R8     \
	ADD    R8<<5, R1, R8

// func prefetchBuckets(table []byte, hashes []uint64)
TEXT ·prefetchBuckets(SB), NOSPLIT, $0-48
	MOVD table_base+0(FP), R1
	MOVD table_len+8(FP), R2
	MOVD hashes_base+24(FP), R6
	MOVD hashes_len+32(FP), R4
	CBZ  R4, done
	LSR  $5, R2

next:
	BUCKET
	PRFM (R8), PLDL1KEEP
	SUBS $1, R4
	BNE  next

done:
	RET

// func prefetchAt(table []byte, places []uint32)
TEXT ·prefetchAt(SB), NOSPLIT, $0-48
	MOVD table_base+0(FP), R1
	MOVD places_base+24(FP), R6
	MOVD places_len+32(FP), R4
	CBZ  R4, done

next:
	MOVWU.P 4(R6), R8
	ADD     R1, R8
	PRFM    (R8), PLDL1KEEP
	SUBS    $1, R4
	BNE     next

done:
	RET

// func find(values []uint16, table []byte, hashes []uint64)
TEXT ·find(SB), NOSPLIT, $0-72
	MOVD values_base+0(FP), R0
	MOVD table_base+24(FP), R1
	MOVD table_len+32(FP), R2
	MOVD hashes_base+48(FP), R3
	MOVD hashes_len+56(FP), R4
	CBZ  R4, done
	LSR  $5, R2
	ADD  R4<<3, R3, R4
	MOVD R3, R6

compare:
	BUCKET
	VLD1   (R8), [V0.H8, V1.H8]
	VDUP   R7, V2.H8
	VCMEQ  V2.H8, V0.H8, V0.H8
	VAND   V1.B16, V0.B16, V0.B16
	VMOV   V0.D[0], R7
	VMOV   V0.D[1], R8
	ORR    R8, R7
	ORR    R7>>32, R7
	ORR    R7>>16, R7
	MOVH.P R7, 2(R0)
	CMP    R4, R6
	BLO    compare

done:
	RET

// ROW loads the next id from R6, and sets R7 to its row's address. R3 is the
// last row's offset.
#define ROW \
	MOVHU.P 2(R6), R7      \
	MUL     R1, R7         \
	CMP     R3, R7         \
	CSEL    HI, ZR, R7, R7 \
	ADD     R2, R7

// func prefetchRows(rows []byte, width int, ids []uint16)
TEXT ·prefetchRows(SB), NOSPLIT, $0-56
	MOVD rows_base+0(FP), R2
	MOVD rows_len+8(FP), R3
	MOVD width+24(FP), R1
	MOVD ids_base+32(FP), R6
	MOVD ids_len+40(FP), R5
	CBZ  R5, done

next:
	ROW
	PRFM (R7), PLDL1KEEP
	ADD  R1>>1, R7
	PRFM (R7), PLDL1KEEP
	SUBS $1, R5
	BNE  next

done:
	RET

// func sumRows(sums, start []uint16, rows []byte, ids []uint16, limits []uint8)
TEXT ·sumRows(SB), NOSPLIT, $0-120
	MOVD  sums_base+0(FP), R0
	MOVD  sums_len+8(FP), R1
	MOVD  rows_base+48(FP), R2
	MOVD  rows_len+56(FP), R3
	MOVD  ids_base+72(FP), R4
	MOVD  ids_len+80(FP), R5
	MOVD  limits_base+96(FP), R10
	SUB   R1, R3
	ADD   R5<<1, R4, R5
	ADD   R1<<1, R0, R9
	MOVD  R4, R6
	MOVD  start_base+24(FP), R7
	MOVD  R0, R8

start:
	VLD1.P 32(R7), [V0.H8, V1.H8]
	VST1.P [V0.H8, V1.H8], 32(R8)
	CMP    R9, R8
	BLO    start
	CMP    R5, R6
	BEQ    done

row:
	ROW
	MOVBU.P 1(R10), R8
	VDUP    R8, V3.B16
	MOVD    R0, R8

lanes:
	VLD1.P  16(R7), [V2.B16]
	VLD1    (R8), [V0.H8, V1.H8]
	VUMIN   V3.B16, V2.B16, V2.B16
	VUADDW  V2.B8, V0.H8, V0.H8
	VUADDW2 V2.B16, V1.H8, V1.H8
	VST1.P  [V0.H8, V1.H8], 32(R8)
	CMP     R9, R8
	BLO     lanes
	CMP     R5, R6
	BLO     row

done:
	RET

// func addExcess(sums, costs []uint16, floor, limit uint16)
TEXT ·addExcess(SB), NOSPLIT, $0-52
	MOVD  sums_base+0(FP), R0
	MOVD  sums_len+8(FP), R1
	MOVD  costs_base+24(FP), R2
	MOVHU floor+48(FP), R3
	VDUP  R3, V2.H8
	MOVHU limit+50(FP), R3
	VDUP  R3, V3.H8

lanes:
	VLD1   (R0), [V0.H8]
	VLD1.P 16(R2), [V1.H8]
	VSUB   V2.H8, V1.H8, V1.H8
	VUMIN  V3.H8, V1.H8, V1.H8
	VADD   V1.H8, V0.H8, V0.H8
	VST1.P [V0.H8], 16(R0)
	SUBS   $8, R1
	BNE    lanes
	RET

// func extend(paths, origins, priors, costs []uint16, step Step)
TEXT ·extend(SB), NOSPLIT, $0-102
	MOVD  paths_base+0(FP), R0
	MOVD  paths_len+8(FP), R1
	MOVD  origins_base+24(FP), R2
	MOVD  priors_base+48(FP), R3
	MOVD  costs_base+72(FP), R4
	MOVHU step_Shift+96(FP), R5
	VDUP  R5, V4.H8
	MOVHU step_Entry+98(FP), R5
	VDUP  R5, V5.H8
	MOVHU step_Origin+100(FP), R5
	VDUP  R5, V6.H8

lanes:
	VLD1   (R0), [V0.H8]
	VLD1.P 16(R3), [V1.H8]
	VLD1   (R2), [V2.H8]
	VLD1.P 16(R4), [V3.H8]
	VADD   V4.H8, V0.H8, V0.H8
	VADD   V5.H8, V1.H8, V1.H8
	VUMIN  V0.H8, V1.H8, V1.H8
	VCMEQ  V0.H8, V1.H8, V0.H8 // those that go on
	VBSL   V6.B16, V2.B16, V0.B16
	VADD   V3.H8, V1.H8, V1.H8
	VST1.P [V0.H8], 16(R2)
	VST1.P [V1.H8], 16(R0)
	SUBS   $8, R1
	BNE    lanes
	RET

// FOLD leaves in V0's low lanes the lesser of each and the one that many bytes on.
#define FOLD(bytes) \
	VEXT  $bytes, V0.B16, V0.B16, V1.B16 \
	VUMIN V1.H8, V0.H8, V0.H8

// func least(values []uint16) uint16
TEXT ·least(SB), NOSPLIT, $0-26
	MOVD values_base+0(FP), R0
	MOVD values_len+8(FP), R1
	VLD1 (R0), [V0.H8]

lanes:
	VLD1.P 32(R0), [V1.H8, V2.H8]
	VUMIN  V2.H8, V1.H8, V1.H8
	VUMIN  V1.H8, V0.H8, V0.H8
	SUBS   $16, R1
	BNE    lanes
	FOLD(8)
	FOLD(4)
	FOLD(2)
	VMOV   V0.H[0], R0
	MOVH   R0, ret+24(FP)
	RET

// func atMost(dst *[MaxWidth]uint8, values []uint16, limit uint16) int
TEXT ·atMost(SB), NOSPLIT, $0-48
	MOVD  dst+0(FP), R0
	MOVD  values_base+8(FP), R1
	MOVD  values_len+16(FP), R2
	MOVHU limit+32(FP), R3
	VDUP  R3, V1.H8
	MOVD  ZR, R3
	MOVD  ZR, R4

lanes:
	VLD1.P 16(R1), [V0.H8]
	VUMAX  V1.H8, V0.H8, V0.H8
	VCMEQ  V1.H8, V0.H8, V0.H8
	VUZP1  V0.B16, V0.B16, V0.B16
	VMOV   V0.D[0], R5
	AND    $0x0101010101010101, R5 // one bit a lane
	CBZ    R5, next

match:
	RBIT R5, R6
	CLZ  R6, R6
	ADD  R6>>3, R3, R6
	MOVB R6, (R0)(R4)
	ADD  $1, R4
	SUB  $1, R5, R6
	AND  R6, R5
	CBNZ R5, match

next:
	ADD  $8, R3
	CMP  R2, R3
	BLO  lanes
	MOVD R4, ret+40(FP)
	RET
