//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// EIGHT applies a step to each eighth of the first layer, which lives in Y0 to Y7.
#define EIGHT(step) \
	step(0, Y0); step(32, Y1); step(64, Y2); step(96, Y3); \
	step(128, Y4); step(160, Y5); step(192, Y6); step(224, Y7)

// FOUR applies a step to each quarter of the hidden layer, which lives in Y0 to Y3.
#define FOUR(step) step(0, Y0); step(32, Y1); step(64, Y2); step(96, Y3)

#define CLEAR(at, Y) VPXOR Y, Y, Y
#define ADD_ROW(at, Y) VPADDW at(AX), Y, Y
#define RECTIFY(at, Y) VPMAXSW Y8, Y, Y; VMOVDQU Y, at(SP)
#define LOAD_BIAS(at, Y) VMOVDQU (Head_HiddenBias+at)(DX), Y
#define ADD_PAIR(at, Y) VPMADDWD at(AX), Y4, Y5; VPADDD Y5, Y, Y
#define ADD_OUTPUT(at, Y) \
	VPMAXSD Y8, Y, Y; VPSRAD $const_hiddenShift, Y, Y; \
	VPMULLD (Head_Output+at)(DX), Y, Y; VPADDD Y, Y9, Y9

// func forwardAVX2(rows []Row, chosen []uint16, head *Head) int32
TEXT ·forwardAVX2(SB), NOSPLIT, $256-60
	MOVQ rows_base+0(FP), DI
	MOVQ chosen_base+24(FP), SI
	MOVQ chosen_len+32(FP), CX
	MOVQ head+48(FP), DX
	EIGHT(CLEAR)
	CLEAR(0, Y8)
	CLEAR(0, Y9)

nextRow:
	MOVWQZX (SI), AX
	SHLQ    $8, AX // a row has 256 bytes
	ADDQ    DI, AX
	EIGHT(ADD_ROW)
	ADDQ    $2, SI
	DECQ    CX
	JNZ     nextRow

	EIGHT(RECTIFY)
	FOUR(LOAD_BIAS)
	LEAQ Head_Hidden(DX), AX

nextPair:
	VPBROADCASTD (SP)(CX*4), Y4
	FOUR(ADD_PAIR)
	ADDQ         $128, AX
	INCQ         CX
	CMPQ         CX, $(const_Width/2)
	JNE          nextPair

	FOUR(ADD_OUTPUT)
	VEXTRACTI128 $1, Y9, X0
	VPADDD       X0, X9, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	VZEROUPPER
	MOVL         AX, ret+56(FP)
	RET
