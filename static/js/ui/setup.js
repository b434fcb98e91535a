// The choices that start a game. Each remembers itself.

import { api, boards } from "../api.js";
import { navigate } from "../router.js";
import { remember, settings } from "../settings.js";
import { t } from "../strings/common.js";
import { choice } from "./controls.js";
import { diagram } from "./diagram.js";
import { sailsIcon } from "./icons.js";
import { COLORS, LEVELS, stone } from "./players.js";

/** @import { Game } from "../types.js" */

export function levelChoice() {
  const options = LEVELS.map((value, i) => ({ value, label: t(value), picture: sailsIcon(i + 1) }));
  return choice(t("level"), options, settings.level, (level) => remember({ level }));
}

/**
 * @param {number} [chosen]
 * @param {(board: number) => void} [onChoose]
 */
export async function boardChoice(chosen = settings.board, onChoose = (board) => remember({ board })) {
  const options = (await boards()).map((geometry) =>
    ({ value: geometry.pieces, label: t("pieces", { n: geometry.pieces }), picture: diagram(geometry) }));
  return choice(t("board"), options, chosen, onChoose);
}

/** @param {"color" | "friendColor"} setting */
export function colorChoice(setting) {
  const options = [...COLORS, /** @type {const} */ ("random")].map((value) => ({ value, label: t(value), picture: stone(value) }));
  return choice(t("your_color"), options, settings[setting], (color) => remember({ [setting]: color }));
}

/**
 * Creates a game and opens it.
 * @param {object} terms the body of POST /games
 */
export async function startGame(terms) {
  /** @type {Game} */
  const game = await api.post("games", terms);
  await navigate(`g/${game.id}`);
}

/** @param {number} [board] */
export function playComputer(board = settings.board) {
  return startGame({ opponent: "computer", board, level: settings.level, color: settings.color });
}
