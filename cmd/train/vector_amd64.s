//go:build !purego

#include "textflag.h"

// WHOLE applies a step to each 32 bytes of a vector, using Y0 to Y3 in turn.
#define QUARTER(step, at) step(at, Y0); step((at+32), Y1); step((at+64), Y2); step((at+96), Y3)
#define WHOLE(step) QUARTER(step, 0); QUARTER(step, 128); QUARTER(step, 256); QUARTER(step, 384)

#define CLEAR(at, Y) VXORPS Y, Y, Y
#define ADD_SCALED(at, Y) VMOVUPS at(DI), Y; VFMADD231PS at(SI), Y4, Y; VMOVUPS Y, at(DI)
#define ADD_PRODUCT(at, Y) VMOVUPS at(DI), Y4; VFMADD231PS at(SI), Y4, Y
#define LESS_THAN $1
#define GATE(at, Y) VCMPPS LESS_THAN, at(SI), Y4, Y; VANDPS at(DI), Y, Y; VMOVUPS Y, at(DI)

// func addScaledFMA(sum, v *vector, factor float32)
TEXT ·addScaledFMA(SB), NOSPLIT, $0-20
	MOVQ         sum+0(FP), DI
	MOVQ         v+8(FP), SI
	VBROADCASTSS factor+16(FP), Y4
	WHOLE(ADD_SCALED)
	VZEROUPPER
	RET

// func dotFMA(a, b *vector) float32
TEXT ·dotFMA(SB), NOSPLIT, $0-20
	MOVQ         a+0(FP), DI
	MOVQ         b+8(FP), SI
	QUARTER(CLEAR, 0)
	WHOLE(ADD_PRODUCT)
	VADDPS       Y1, Y0, Y0
	VADDPS       Y3, Y2, Y2
	VADDPS       Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VMOVHLPS     X0, X0, X1
	VADDPS       X1, X0, X0
	VMOVSHDUP    X0, X1
	VADDSS       X1, X0, X0
	VMOVSS       X0, ret+16(FP)
	VZEROUPPER
	RET

// func gateAVX(v, by *vector)
TEXT ·gateAVX(SB), NOSPLIT, $0-16
	MOVQ v+0(FP), DI
	MOVQ by+8(FP), SI
	CLEAR(0, Y4)
	WHOLE(GATE)
	VZEROUPPER
	RET
