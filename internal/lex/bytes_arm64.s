//go:build !purego

#include "textflag.h"

// INSIDE sets byte i of OUT to 1<<(i%8) if that byte of the text is in SET, a set of ASCII.
// Its low half, in V4, picks a row of SET, and V5 has the bit that its high half picks.
#define INSIDE(SET, OUT) \
	VTBL   V4.B16, [SET.B16], OUT.B16 \
	VCMTST V5.B16, OUT.B16, OUT.B16   \
	VAND   V19.B16, OUT.B16, OUT.B16

// QUARTER classifies 16 bytes, and overwrites them with the first answer.
#define QUARTER(BYTES, SECOND) \
	VAND  V20.B16, BYTES.B16, V4.B16 \
	VUSHR $4, BYTES.B16, V5.B16      \
	VTBL  V5.B16, [V18.B16], V5.B16  \
	INSIDE(V16, BYTES)               \
	INSIDE(V17, SECOND)

// GATHER adds up each four neighbours among the 64 bytes of W, X, Y and Z, into W.
#define GATHER(W, X, Y, Z) \
	VADDP X.B16, W.B16, W.B16 \
	VADDP Z.B16, Y.B16, Y.B16 \
	VADDP Y.B16, W.B16, W.B16

// func classifyNEON(block *[64]byte, complements *[2][16]byte) (runs, specials uint64)
TEXT ·classifyNEON(SB), NOSPLIT, $0-32
	MOVD  block+0(FP), R0
	MOVD  complements+8(FP), R1
	VLD1  (R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1  (R1), [V16.B16, V17.B16]
	MOVD  $0x8040201008040201, R2
	FMOVD R2, F18                 // The upper half is zero, so no byte past ASCII is in a set.
	VDUP  R2, V19.D2
	VMOVI $0x0F, V20.B16
	QUARTER(V0, V24)
	QUARTER(V1, V25)
	QUARTER(V2, V26)
	QUARTER(V3, V27)
	GATHER(V0, V1, V2, V3)
	GATHER(V24, V25, V26, V27)
	VADDP V24.B16, V0.B16, V0.B16
	VMOV  V0.D[0], R0
	VMOV  V0.D[1], R1
	MVN   R0, R0
	MVN   R1, R1
	MOVD  R0, runs+16(FP)
	MOVD  R1, specials+24(FP)
	RET

// func copyASCIINEON(dst []byte, text string, caseBit byte) int
TEXT ·copyASCIINEON(SB), NOSPLIT, $0-56
	MOVD  dst_base+0(FP), R0
	MOVD  text_base+24(FP), R1
	MOVD  text_len+32(FP), R2
	MOVBU caseBit+40(FP), R3
	VDUP  R3, V0.B16
	VMOVI $'A', V1.B16
	VMOVI $('Z'-'A'), V2.B16
	AND   $-16, R2
	MOVD  ZR, R3

loop:
	CMP    R2, R3
	BEQ    done
	LDP    (R1), (R4, R5)
	ORR    R5, R4
	TST    $0x8080808080808080, R4
	BNE    done
	VLD1.P 16(R1), [V3.B16]

	// Subtracting V1 makes the capitals the 26 lowest bytes.
	VSUB   V1.B16, V3.B16, V4.B16
	VUMIN  V2.B16, V4.B16, V5.B16
	VCMEQ  V5.B16, V4.B16, V4.B16
	VAND   V0.B16, V4.B16, V4.B16
	VORR   V3.B16, V4.B16, V4.B16
	VST1.P [V4.B16], 16(R0)
	ADD    $16, R3
	B      loop

done:
	MOVD R3, ret+48(FP)
	RET
