//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define TILE(field) (Scratch_tile+field)(DI)

// func sendTileAVX2(s *Scratch, pickSet *[256][16]byte)
//
// This is sendTilePortably without a branch that depends on the bits: it first
// lists the cells that are set, and then turns them in one flat loop.
TEXT ·sendTileAVX2(SB), NOSPLIT, $0-16
	MOVQ s+0(FP), DI
	MOVQ pickSet+8(FP), R8

	MOVQ         TILE(tile_words), SI
	MOVQ         TILE(tile_words+8), R9
	LEAQ         (SI)(R9*8), R9           // the end of the words
	MOVQ         TILE(tile_lanes), R10    // the lanes that are left
	MOVQ         TILE(tile_middle), R11
	VPBROADCASTW TILE(tile_height), X3
	LEAQ         Scratch_picked(DI), DX   // the end of the list

eightLanes:
	TZCNTQ R10, CX
	VMOVQ  (R11)(CX*1), X1 // their rows in the tile
	VPXOR  X2, X2, X2      // the first cell of the column
	MOVL   $0xff, R12
	SHLXQ  CX, R12, R12
	ANDQ   R10, R12
	MOVQ   SI, R13

pick:
	MOVQ    (R13), AX
	ANDQ    R12, AX
	SHRXQ   CX, AX, AX
	POPCNTL AX, BX
	SHLL    $4, AX
	VPSHUFB (R8)(AX*1), X1, X0
	VPADDW  X2, X0, X0
	VMOVDQU X0, (DX)
	LEAQ    (DX)(BX*2), DX
	VPADDW  X3, X2, X2
	ADDQ    $8, R13
	CMPQ    R13, R9
	JB      pick
	XORQ    R12, R10
	JNZ     eightLanes

	LEAQ Scratch_picked(DI), SI
	CMPQ SI, DX
	JE   done
	MOVQ TILE(tile_cells), R8
	MOVQ TILE(tile_place), R9
	MOVQ TILE(tile_firstLane), R10
	MOVL $1, R11

turn:
	MOVWLZX (SI), AX
	MOVBLZX cell_middle(R8)(AX*2), BX
	MOVBLZX cell_column(R8)(AX*2), AX
	MOVBLZX (R9)(BX*1), BX
	ADDL    R10, BX                       // the lane, counted from the first bundle
	SHLXQ   BX, R11, CX
	ANDL    $-const_Lanes, BX
	LEAL    (AX)(BX*2), AX                // tileSide is twice Lanes
	ORQ     CX, Scratch_turned(DI)(AX*8)
	ADDQ    $2, SI
	CMPQ    SI, DX
	JB      turn

	MOVQ Scratch_queued(DI), DX
	ADDQ DX, DX                   // in words, of which a write has two
	MOVQ Scratch_target(DI), R8
	MOVQ TILE(tile_firstWord), R9
	MOVQ TILE(tile_bundles), R10
	MOVQ TILE(tile_width), R11
	LEAQ Scratch_turned(DI), SI

bundle:
	XORL CX, CX

enqueue:
	MOVQ    (SI)(CX*8), AX
	MOVQ    $0, (SI)(CX*8)
	LEAQ    (R9)(CX*1), BX
	MOVQ    BX, (Scratch_queue+write_word)(DI)(DX*8)
	MOVQ    AX, (Scratch_queue+write_lanes)(DI)(DX*8)
	LEAQ    2(DX), R12
	TESTQ   AX, AX
	CMOVQNE R12, DX
	CMOVQEQ AX, BX                                    // an empty word fetches nothing new
	PREFETCHT1 (R8)(BX*8)
	INCQ    CX
	CMPQ    CX, R11
	JB      enqueue
	ADDQ    $(const_tileSide*8), SI
	ADDQ    Scratch_targetColumns(DI), R9
	DECQ    R10
	JNZ     bundle

	SHRQ $1, DX
	MOVQ DX, Scratch_queued(DI)

done:
	RET
