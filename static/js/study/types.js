// The shapes that the server sends to the screens for learning. No browser loads this file.

/** @import { Color, Game, Move, View } from "../types.js" */

/** @typedef {"win" | "draw" | "loss"} Outcome */
/** @typedef {Move & {move: string, reason: string}} Advice */

/** @typedef {{move: string, outcome: Outcome | null, distance: number | null, score: number}} MoveValue */
/** @typedef {{exact: boolean, outcome: Outcome | null, moves: MoveValue[]}} Analysis */

/** @typedef {{score: number, exact: boolean, best: Advice | null}} Judgement The score is White's. */
/** @typedef {{ply: number, color: Color, move: string, before: Outcome, after: Outcome, exact: boolean, better: Advice}} Mistake */
/** @typedef {{done: boolean, total: number, positions: Judgement[], mistakes: Mistake[]}} Review */

/** @typedef {{code: string, detail: string}} Notice */
/** @typedef {{comments: {ply: number, text: string}[], notices: Notice[]}} Notes */
/** @typedef {{games: Game[], notices: (Notice & {game: number})[]}} Import `game` counts from 1. */

/** @typedef {"easy" | "medium" | "hard"} PuzzleLevel */
/** @typedef {{id: string, board: number, goal: "win" | "draw", level: PuzzleLevel, depth: number, date: string | null, view: View}} Puzzle */
/** @typedef {{status: "playing" | "solved" | "failed", outcome: Outcome, moves: string[], views: View[]}} Attempt */

export {};
