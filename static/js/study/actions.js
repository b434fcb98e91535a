// What can be done with a position on any of the screens for learning.

import { h } from "../dom.js";
import { settings } from "../settings.js";
import { t as common } from "../strings/common.js";
import { t } from "../strings/study.js";
import { button, choice } from "../ui/controls.js";
import { copyField } from "../ui/copy.js";
import { openDialog } from "../ui/dialog.js";
import { COLORS, stone } from "../ui/players.js";
import { levelChoice, startGame } from "../ui/setup.js";

/** @import { Color, View } from "../types.js" */

/**
 * Asks for a level and a colour, and starts a game against the computer at a position.
 * @param {View} view
 * @param {Color} [color]
 */
export function playFrom({ board, position, turn }, color = turn) {
  const colors = COLORS.map((value) => ({ value, label: common(value), picture: stone(value) }));
  const start = () => startGame({ opponent: "computer", board, position, color, level: settings.level });
  openDialog(t("play_from_here"),
    levelChoice(),
    choice(common("your_color"), colors, color, (chosen) => (color = chosen)),
    h("p", { class: "muted" }, t("not_counted")),
    button(common("play"), start, { kind: "primary large" }));
}

/**
 * Offers a position and its address for copying.
 * @param {string} position
 * @param {string} [address]
 */
export function share(position, address = location.href) {
  openDialog(t("share"),
    h("h3", { class: "eyebrow" }, t("link")), copyField(t("link"), new URL(address, document.baseURI).href),
    h("h3", { class: "eyebrow" }, t("position")), copyField(t("position"), position));
}

/**
 * The address of the analysis board.
 * @param {string} position
 */
export function analysisOf(position) {
  return `analysis?${new URLSearchParams({ position })}`;
}
