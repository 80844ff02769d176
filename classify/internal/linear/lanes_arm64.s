//go:build !purego

#include "textflag.h"

// Go's assembler has only the fused multiply-add, which would round otherwise than
// the portable versions. These take register numbers, and set d from four floats in each of n and m.
#define FADD(m, n, d) WORD $(0x4E20D400 | m<<16 | n<<5 | d)
#define FMUL(m, n, d) WORD $(0x6E20DC00 | m<<16 | n<<5 | d)

// FMUL_FIRST multiplies all of n by the first float of m.
#define FMUL_FIRST(m, n, d) WORD $(0x4F809000 | m<<16 | n<<5 | d)

// Lanes take four registers in a row, which these name by the first.
#define ADD_LANES(m, n, d) \
	FADD(m, n, d)             \
	FADD((m+1), (n+1), (d+1)) \
	FADD((m+2), (n+2), (d+2)) \
	FADD((m+3), (n+3), (d+3))

#define MULTIPLY_LANES(m, n, d) \
	FMUL(m, n, d)             \
	FMUL((m+1), (n+1), (d+1)) \
	FMUL((m+2), (n+2), (d+2)) \
	FMUL((m+3), (n+3), (d+3))

#define TIMES_VALUE(n, d) \
	FMUL_FIRST(31, n, d)         \
	FMUL_FIRST(31, (n+1), (d+1)) \
	FMUL_FIRST(31, (n+2), (d+2)) \
	FMUL_FIRST(31, (n+3), (d+3))

#define TABLE  R0
#define ROW    R1
#define LEFT   R2
#define COLUMN R3
#define AT     R4

// ENTRY takes the next entry: its value to F31, and its Lanes to V16 on, from AT.
#define ENTRY \
	FMOVS   4(ROW), F31          \
	MOVWU.P 8(ROW), COLUMN       \
	ADD     COLUMN<<6, TABLE, AT \
	VLD1    (AT), [V16.S4, V17.S4, V18.S4, V19.S4]

#define ACCUMULATE(sum) \
	ENTRY               \
	TIMES_VALUE(16, 16) \
	ADD_LANES(16, sum, sum)

// ADD_TO_TABLE adds V20 on to the entry's Lanes.
#define ADD_TO_TABLE \
	ADD_LANES(20, 16, 16) \
	VST1 [V16.S4, V17.S4, V18.S4, V19.S4], (AT)

#define AHEAD 64

#define FETCH(at) \
	MOVWU (at+8*AHEAD)(ROW), R5 \
	ADD   R5<<6, TABLE, R5      \
	PRFM  (R5), PLDL1KEEP

// func dot(sum *Lanes, row []Entry, table []Lanes)
TEXT ·dot(SB), NOSPLIT, $0-56
	MOVD  row_base+8(FP), ROW
	MOVD  row_len+16(FP), LEFT
	MOVD  table_base+32(FP), TABLE
	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	VMOVI $0, V2.B16
	VMOVI $0, V3.B16
	VMOVI $0, V4.B16
	VMOVI $0, V5.B16
	VMOVI $0, V6.B16
	VMOVI $0, V7.B16
	B     morePairs

	// While the row has entries far enough ahead, fetch their Lanes.
farPair:
	FETCH(0)
	FETCH(8)

pair:
	ACCUMULATE(0)
	ACCUMULATE(4)
	SUB $2, LEFT

morePairs:
	CMP $(AHEAD+2), LEFT
	BHS farPair
	CMP $2, LEFT
	BHS pair
	CBZ LEFT, done
	ACCUMULATE(0)

done:
	ADD_LANES(4, 0, 0)
	MOVD sum+0(FP), AT
	VST1 [V0.S4, V1.S4, V2.S4, V3.S4], (AT)
	RET

// func add(table []Lanes, row []Entry, step *Lanes)
TEXT ·add(SB), NOSPLIT, $0-56
	MOVD table_base+0(FP), TABLE
	MOVD row_base+24(FP), ROW
	MOVD row_len+32(FP), LEFT
	MOVD step+48(FP), AT
	VLD1 (AT), [V0.S4, V1.S4, V2.S4, V3.S4]
	CBZ  LEFT, done

next:
	ENTRY
	TIMES_VALUE(0, 20)
	ADD_TO_TABLE
	SUB  $1, LEFT
	CBNZ LEFT, next

done:
	RET

// func addScaled(table []Lanes, row []Entry, step *Lanes, scale []Lanes)
TEXT ·addScaled(SB), NOSPLIT, $0-80
	MOVD table_base+0(FP), TABLE
	MOVD row_base+24(FP), ROW
	MOVD row_len+32(FP), LEFT
	MOVD step+48(FP), AT
	MOVD scale_base+56(FP), R6
	VLD1 (AT), [V0.S4, V1.S4, V2.S4, V3.S4]
	CBZ  LEFT, done

next:
	ENTRY
	ADD  COLUMN<<6, R6, R5
	VLD1 (R5), [V24.S4, V25.S4, V26.S4, V27.S4]
	TIMES_VALUE(0, 20)
	MULTIPLY_LANES(24, 20, 20)
	ADD_TO_TABLE
	SUB  $1, LEFT
	CBNZ LEFT, next

done:
	RET
