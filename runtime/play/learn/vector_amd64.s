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

// FEATURE reads the feature at index BX of R8. It leaves its row, by the index at R11, in AX, and its value in Y8.
#define FEATURE \
	MOVWQZX      4(R8)(BX*8), AX; \
	MOVWQZX      (R11)(AX*2), AX; \
	VBROADCASTSS (R8)(BX*8), Y8

// A policy's weights do not all fit in the processor's cache. So FETCH asks for the row of the feature that is
// NEAR places on, and for the index entry of the one that is FAR on. BX must be below the features' count less FAR.
#define NEAR 12
#define FAR 24
#define FETCH \
	MOVWQZX    (8*FAR+4)(R8)(BX*8), AX;  \
	PREFETCHT0 (R11)(AX*2);              \
	MOVWQZX    (8*NEAR+4)(R8)(BX*8), AX; \
	MOVWQZX    (R11)(AX*2), AX;          \
	SHLQ       ROW, AX;                  \
	PREFETCHT0 (SI)(AX*1);               \
	PREFETCHT0 64(SI)(AX*1)

#define GATHER(at, reg) VMULPS at(SI)(AX*1), Y8, Y9; VADDPS Y9, reg, reg

// func gather(sum *vector, rows []vector, rowOf *index, features []feature)
TEXT ·gather(SB), NOSPLIT, $0-64
	CMPB ·useAVX(SB), $0
	JEQ  plain
	MOVQ sum+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ rowOf+32(FP), R11
	MOVQ features_base+40(FP), R8
	MOVQ features_len+48(FP), CX
	LEAQ -FAR(CX), DX
	XORQ BX, BX
	EACH(ZERO)
	JMP  test

next:
	CMPQ BX, DX
	JGE  add
	FETCH

add:
	FEATURE
	SHLQ ROW, AX
	EACH(GATHER)
	INCQ BX

test:
	CMPQ BX, CX
	JNE  next
	EACH(STORE)
	VZEROUPPER
	RET

plain:
	JMP ·gatherPlain(SB)

// func gatherEach(sums, rows []vector, rowOf *index, features []feature, spans []span)
TEXT ·gatherEach(SB), NOSPLIT, $0-104
	CMPB  ·useAVX(SB), $0
	JEQ   plain
	MOVQ  sums_base+0(FP), DI
	MOVQ  rows_base+24(FP), SI
	MOVQ  rowOf+48(FP), R11
	MOVQ  features_base+56(FP), R8
	MOVQ  features_len+64(FP), DX
	SUBQ  $FAR, DX
	MOVQ  spans_base+80(FP), R9
	MOVQ  spans_len+88(FP), R10
	TESTQ R10, R10
	JEQ   done

span:
	MOVL (R9), BX
	MOVL 4(R9), CX
	EACH(ZERO)
	JMP  test

next:
	CMPQ BX, DX
	JGE  add
	FETCH

add:
	FEATURE
	SHLQ ROW, AX
	EACH(GATHER)
	INCQ BX

test:
	CMPQ BX, CX
	JNE  next
	EACH(STORE)
	ADDQ $128, DI
	ADDQ $8, R9
	DECQ R10
	JNE  span

done:
	VZEROUPPER
	RET

plain:
	JMP ·gatherEachPlain(SB)

#define SCATTER(at, reg) VMULPS reg, Y8, Y9; VADDPS at(AX), Y9, Y9; VMOVUPS Y9, at(AX)

// func scatter(v *vector, rows []vector, used []usage, rowOf *index, features []feature)
TEXT ·scatter(SB), NOSPLIT, $0-88
	CMPB ·useAVX(SB), $0
	JEQ  plain
	MOVQ v+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ used_base+32(FP), DX
	MOVQ rowOf+56(FP), R11
	MOVQ features_base+64(FP), R8
	MOVQ features_len+72(FP), CX
	XORQ BX, BX
	EACH(LOAD)
	JMP  test

next:
	FEATURE
	VADDSS (DX)(AX*8), X8, X9
	VMOVSS X9, (DX)(AX*8)
	MOVL   $1, 4(DX)(AX*8)
	SHLQ   ROW, AX
	ADDQ   SI, AX
	EACH(SCATTER)
	INCQ   BX

test:
	CMPQ BX, CX
	JNE  next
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

#define ADD(at, reg) VADDPS at(R11)(AX*1), reg, reg
#define RECTIFIED(at, reg) VMAXPS Y10, reg, reg

// func rate(logits []float32, options, blocks []vector, lists []feature, spans []span, weights *vector)
TEXT ·rate(SB), NOSPLIT, $0-128
	CMPB   ·useAVX(SB), $0
	JEQ    plain
	MOVQ   logits_base+0(FP), DX
	MOVQ   options_base+24(FP), DI
	MOVQ   blocks_base+48(FP), R11
	MOVQ   lists_base+72(FP), R8
	MOVQ   spans_base+96(FP), R9
	MOVQ   spans_len+104(FP), R10
	MOVQ   weights+120(FP), SI
	VXORPS Y10, Y10, Y10
	TESTQ  R10, R10
	JEQ    done

span:
	MOVL (R9), BX
	MOVL 4(R9), CX
	EACH(ZERO)
	JMP  test

next:
	MOVWQZX 4(R8)(BX*8), AX
	SHLQ    ROW, AX
	EACH(ADD)
	INCQ    BX

test:
	CMPQ   BX, CX
	JNE    next
	EACH(STORE)
	EACH(RECTIFIED)
	VXORPS Y8, Y8, Y8
	EACH(DOT)
	TOTAL
	VADDSS (DI), X8, X8
	VMOVSS X8, (DX)
	ADDQ   $4, DX
	ADDQ   $128, DI
	ADDQ   $8, R9
	DECQ   R10
	JNE    span

done:
	VZEROUPPER
	RET

plain:
	JMP ·ratePlain(SB)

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
