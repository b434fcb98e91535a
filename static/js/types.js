// The shapes that the server sends. This file holds types only, and no browser loads it.

/** @typedef {"white" | "black"} Color */
/** @typedef {"easy" | "medium" | "hard" | "insane"} Level */
/** @typedef {Record<Color, number>} Counts */
/** @typedef {Record<string, Color>} Pieces The colour on each occupied point, by the point's name. */
/** @typedef {{id: string, name: string, kind: "person" | "bot", account: boolean, anonymous: boolean}} Me */

/**
 * @typedef {object} Geometry
 * @property {number} pieces 6, 9 or 12, which is also the board's name
 * @property {number} size points along a side of the grid
 * @property {boolean} flying
 * @property {boolean} perfect whether Insane plays perfectly here
 * @property {string} start the starting position
 * @property {Point[]} points
 * @property {string[][]} lines
 */

/** @typedef {{name: string, x: number, y: number}} Point */
/** @typedef {{from: string | null, to: string, take?: string | null}} Move `from` is null for a piece from the hand. */
/** @typedef {Move & {color: Color, mills: string[][]}} Step */
/** @typedef {"two_pieces" | "full_board" | "blocked" | "fifty_moves" | "resignation" | "agreement" | "timeout" | "abandonment"} Reason */
/** @typedef {{winner: Color | null, reason: Reason}} Result */

/**
 * Everything needed to draw a position without knowing a rule.
 * @typedef {object} View
 * @property {number} board
 * @property {string} position
 * @property {Color} turn
 * @property {"place" | "move" | "fly" | "take" | "wait" | "over"} prompt
 * @property {string | null} selected
 * @property {string[]} targets
 * @property {string[]} takeable
 * @property {Record<string, string[]>} movable each piece that can move, with its targets
 * @property {Move | null} pending a move that awaits its capture; `pieces` and `hands` include it
 * @property {Pieces} pieces
 * @property {Counts} hands
 * @property {Counts} totals
 * @property {Counts} lost
 * @property {number | null} counter
 * @property {number} counter_limit
 * @property {string[][]} mills the lines that `pending` closed
 * @property {Step[]} steps the last few moves, oldest first
 * @property {string[]} taps the half-made turn
 * @property {string | null} move set once the taps make a whole move
 * @property {Result | null} result
 */

/**
 * @typedef {object} Seat
 * @property {"person" | "bot" | "computer"} kind
 * @property {string | null} id
 * @property {string} name
 * @property {Level | null} [level]
 * @property {boolean} [anonymous]
 * @property {boolean} [deleted]
 * @property {number | null} [rating]
 * @property {number | null} [rating_change]
 */

/** @typedef {{initial_seconds: number, increment_seconds: number}} ClockTerms */
/** @typedef {ClockTerms & {white_ms: number, black_ms: number, running: boolean}} Clock */
/** @typedef {"hello" | "good_luck" | "nice_move" | "oops" | "thanks" | "good_game"} Phrase */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} version
 * @property {number} board
 * @property {"waiting" | "playing" | "finished"} status
 * @property {"computer" | "friend" | "anyone" | "local" | "imported"} opponent
 * @property {Level | null} level
 * @property {string} position
 * @property {string} start_position
 * @property {Color} turn
 * @property {number} ply
 * @property {string[]} moves
 * @property {string[]} legal_moves
 * @property {Result | null} result
 * @property {Seat | null} white
 * @property {Seat | null} black
 * @property {Clock | null} clock
 * @property {boolean} rated
 * @property {boolean} counted
 * @property {boolean} assisted
 * @property {boolean} aborted
 * @property {string} url
 * @property {string} created_at
 * @property {string} updated_at
 * @property {Color | null} draw_offer
 * @property {Color | null} rematch_offer
 * @property {string | null} rematch_id
 * @property {Counts | null} series
 * @property {{number: number, color: Color, phrase: Phrase}[]} phrases
 */

/**
 * @typedef {"join" | "withdraw" | "abort" | "resign" | "offer_draw" | "accept_draw" | "decline_draw" | "claim"
 *   | "offer_rematch" | "accept_rematch" | "decline_rematch" | "say" | "hint" | "takeback"} Ability
 */

/**
 * A game as one connection sees it.
 * @typedef {object} State
 * @property {Game} game
 * @property {View} view
 * @property {Color[]} seats those that this player holds
 * @property {Ability[]} can
 * @property {{color: Color, claim_in_ms: number | null} | null} away
 */

/** @typedef {{wins: number, losses: number, draws: number, win_percent: number, streak: number, best_streak: number}} Tally */
/** @typedef {{total: Tally, records: (Tally & {board: number, level: Level})[], people: (Tally & {board: number})[]}} Stats */

export {};
