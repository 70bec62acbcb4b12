//go:build !purego

#include "textflag.h"

// AVX twins of the kernels in vector.go. They multiply and add separately, in the same order.

// EACH applies a macro to each eight units of a vector: their byte offset, and a register for them.
#define EACH(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3)
// ROW is the shift that turns a row's number into its byte offset.
#define ROW $7

#define ZERO(at, reg) VXORPS reg, reg, reg
#define LOAD(at, reg) VMOVUPS at(DI), reg
#define STORE(at, reg) VMOVUPS reg, at(DI)

// TOTAL adds up the lanes of Y8 into X8.
#define TOTAL VEXTRACTF128 $1, Y8, X9; VADDPS X9, X8, X8; VHADDPS X8, X8, X8; VHADDPS X8, X8, X8

#define GATHER(at, reg) VMULPS at(SI)(AX*1), Y8, Y9; VADDPS Y9, reg, reg

// func gather(sum *vector, rows []vector, features []feature)
TEXT ·gather(SB), NOSPLIT, $0-56
	CMPB ·useAVX(SB), $0
	JEQ  plain
	MOVQ sum+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ features_base+32(FP), BX
	MOVQ features_len+40(FP), CX
	EACH(ZERO)
	TESTQ CX, CX
	JEQ   done

next:
	MOVWQZX      (BX), AX
	SHLQ         ROW, AX
	VBROADCASTSS 4(BX), Y8
	EACH(GATHER)
	ADDQ         $8, BX
	DECQ         CX
	JNE          next

done:
	EACH(STORE)
	VZEROUPPER
	RET

plain:
	JMP ·gatherPlain(SB)

#define SCATTER(at, reg) VMULPS reg, Y8, Y9; VADDPS at(AX), Y9, Y9; VMOVUPS Y9, at(AX)

// func scatter(v *vector, rows []vector, used []usage, features []feature)
TEXT ·scatter(SB), NOSPLIT, $0-80
	CMPB ·useAVX(SB), $0
	JEQ  plain
	MOVQ v+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ used_base+32(FP), DX
	MOVQ features_base+56(FP), BX
	MOVQ features_len+64(FP), CX
	EACH(LOAD)
	TESTQ CX, CX
	JEQ   done

next:
	MOVWQZX      (BX), AX
	VBROADCASTSS 4(BX), Y8
	VADDSS       (DX)(AX*8), X8, X9
	VMOVSS       X9, (DX)(AX*8)
	MOVL         $1, 4(DX)(AX*8)
	SHLQ         ROW, AX
	ADDQ         SI, AX
	EACH(SCATTER)
	ADDQ         $8, BX
	DECQ         CX
	JNE          next

done:
	VZEROUPPER
	RET

plain:
	JMP ·scatterPlain(SB)

// func addScaled(sum, v *vector, factor float32)
TEXT ·addScaled(SB), NOSPLIT, $0-20
	CMPB         ·useAVX(SB), $0
	JEQ          plain
	MOVQ         sum+0(FP), AX
	MOVQ         v+8(FP), DI
	VBROADCASTSS factor+16(FP), Y8
	EACH(LOAD)
	EACH(SCATTER)
	VZEROUPPER
	RET

plain:
	JMP ·addScaledPlain(SB)

#define DOT(at, reg) VMULPS at(SI), reg, reg; VADDPS reg, Y8, Y8

// func dot(a, b *vector) float32
TEXT ·dot(SB), NOSPLIT, $0-20
	CMPB   ·useAVX(SB), $0
	JEQ    plain
	MOVQ   a+0(FP), DI
	MOVQ   b+8(FP), SI
	VXORPS Y8, Y8, Y8
	EACH(LOAD)
	EACH(DOT)
	TOTAL
	VMOVSS X8, ret+16(FP)
	VZEROUPPER
	RET

plain:
	JMP ·dotPlain(SB)

// RECTIFY needs zeros in Y10.
#define RECTIFY(at, reg) VMOVUPS at(DI), reg; VMAXPS Y10, reg, reg

// func rectifiedDot(units, weights *vector) float32
TEXT ·rectifiedDot(SB), NOSPLIT, $0-20
	CMPB   ·useAVX(SB), $0
	JEQ    plain
	MOVQ   units+0(FP), DI
	MOVQ   weights+8(FP), SI
	VXORPS Y8, Y8, Y8
	VXORPS Y10, Y10, Y10
	EACH(RECTIFY)
	EACH(DOT)
	TOTAL
	VMOVSS X8, ret+16(FP)
	VZEROUPPER
	RET

plain:
	JMP ·rectifiedDotPlain(SB)

// PASS adds the weights times the gradient to the units' gradient, where a unit is above zero.
#define PASS(at, reg) \
	VCMPPS  $1, reg, Y10, Y11; \
	VMULPS  at(SI), Y8, Y9;    \
	VANDPS  Y11, Y9, Y9;       \
	VADDPS  at(DX), Y9, Y9;    \
	VMOVUPS Y9, at(DX)

// func rectifiedDotBack(units, weights, toUnits, toWeights *vector, gradient float32)
TEXT ·rectifiedDotBack(SB), NOSPLIT, $0-36
	CMPB         ·useAVX(SB), $0
	JEQ          plain
	MOVQ         units+0(FP), DI
	MOVQ         weights+8(FP), SI
	MOVQ         toUnits+16(FP), DX
	MOVQ         toWeights+24(FP), AX
	VBROADCASTSS gradient+32(FP), Y8
	VXORPS       Y10, Y10, Y10
	EACH(RECTIFY)
	EACH(PASS)
	EACH(SCATTER)
	VZEROUPPER
	RET

plain:
	JMP ·rectifiedDotBackPlain(SB)
