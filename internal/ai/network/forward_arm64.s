//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these instructions. The arguments are register numbers, the result last.
#define ENCODE(code, m, n, d) WORD $(code | m<<16 | n<<5 | d)
#define SMAX_H8(m, n, d) ENCODE(0x4e606400, m, n, d)
#define SMAX_S4(m, n, d) ENCODE(0x4ea06400, m, n, d)
#define MLA_S4(m, n, d) ENCODE(0x4ea09400, m, n, d)
#define SMLAL_H4(m, n, d) ENCODE(0x0e608000, m, n, d)
#define SMLAL2_H8(m, n, d) ENCODE(0x4e608000, m, n, d)

// SIXTEEN applies a step to V0 to V15, which hold first the first layer and then the hidden one.
#define SIXTEEN(step) \
	step(0, V0); step(1, V1); step(2, V2); step(3, V3); \
	step(4, V4); step(5, V5); step(6, V6); step(7, V7); \
	step(8, V8); step(9, V9); step(10, V10); step(11, V11); \
	step(12, V12); step(13, V13); step(14, V14); step(15, V15)

// V31 is always 0.
#define CLEAR(n, V) VEOR V.B16, V.B16, V.B16
#define RECTIFY(n, V) SMAX_H8(31, n, n); VST1.P [V.H8], 16(R5)

#define ADD_QUARTER_ROW(A, B, C, D) \
	VLD1.P 64(R4), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	VADD V16.H8, A.H8, A.H8; VADD V17.H8, B.H8, B.H8; \
	VADD V18.H8, C.H8, C.H8; VADD V19.H8, D.H8, D.H8

// The even and the odd unit of each pair are summed in lanes of their own, until ADD_OUTPUT.
#define ADD_PAIR(weights, low, high) SMLAL_H4(24, weights, low); SMLAL2_H8(24, weights, high)

#define ADD_OUTPUT(Low, High) \
	VLD1.P 16(R4), [V17.S4]; VLD1.P 16(R5), [V18.S4]; \
	VADDP High.S4, Low.S4, V16.S4; VADD V17.S4, V16.S4, V16.S4; \
	SMAX_S4(31, 16, 16); VUSHR $const_hiddenShift, V16.S4, V16.S4; \
	MLA_S4(18, 16, 30)

// func forward(rows []Row, chosen []uint16, head *Head) int32
TEXT ·forward(SB), NOSPLIT, $256-60
	MOVD rows_base+0(FP), R0
	MOVD chosen_base+24(FP), R1
	MOVD chosen_len+32(FP), R2
	MOVD head+48(FP), R3
	SIXTEEN(CLEAR)
	CLEAR(30, V30)
	CLEAR(31, V31)

nextRow:
	MOVHU.P 2(R1), R4
	ADD     R4<<8, R0, R4 // a row has 256 bytes
	ADD_QUARTER_ROW(V0, V1, V2, V3)
	ADD_QUARTER_ROW(V4, V5, V6, V7)
	ADD_QUARTER_ROW(V8, V9, V10, V11)
	ADD_QUARTER_ROW(V12, V13, V14, V15)
	SUB     $1, R2
	CBNZ    R2, nextRow

	MOVD $first-256(SP), R5
	SIXTEEN(RECTIFY)
	SIXTEEN(CLEAR)
	MOVD $first-256(SP), R5
	ADD  $Head_Hidden, R3, R4
	MOVD $(const_Width/2), R2

nextPair:
	VLD1R.P 4(R5), [V24.S4]
	VLD1.P  64(R4), [V16.H8, V17.H8, V18.H8, V19.H8]
	VLD1.P  64(R4), [V20.H8, V21.H8, V22.H8, V23.H8]
	ADD_PAIR(16, 0, 1)
	ADD_PAIR(17, 2, 3)
	ADD_PAIR(18, 4, 5)
	ADD_PAIR(19, 6, 7)
	ADD_PAIR(20, 8, 9)
	ADD_PAIR(21, 10, 11)
	ADD_PAIR(22, 12, 13)
	ADD_PAIR(23, 14, 15)
	SUB     $1, R2
	CBNZ    R2, nextPair

	ADD $Head_HiddenBias, R3, R4
	ADD $Head_Output, R3, R5
	ADD_OUTPUT(V0, V1)
	ADD_OUTPUT(V2, V3)
	ADD_OUTPUT(V4, V5)
	ADD_OUTPUT(V6, V7)
	ADD_OUTPUT(V8, V9)
	ADD_OUTPUT(V10, V11)
	ADD_OUTPUT(V12, V13)
	ADD_OUTPUT(V14, V15)
	VADDV V30.S4, V30
	VMOV  V30.S[0], R0
	MOVW  R0, ret+56(FP)
	RET
