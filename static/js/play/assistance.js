// Hints and takebacks, which take a game out of the records.

import { api } from "../api.js";
import { t } from "../strings/hints.js";
import { confirm } from "../ui/dialog.js";

/** @import { Game, Move } from "../types.js" */

/**
 * @param {Game} game
 * @returns {Promise<{move: Move, text: string} | null>} null if the player thinks better of it
 */
export async function askForHint(game) {
  if (!(await acceptsCost(game, t("show_hint")))) return null;
  const hint = await api.post(`games/${game.id}/hint`);
  return { move: hint, text: `${hint.move}: ${t(t.has(hint.reason) ? hint.reason : "best_found")}` };
}

/** @param {Game} game */
export async function takeBack(game) {
  if (await acceptsCost(game, t("take_back"))) await api.post(`games/${game.id}/takeback`);
}

/**
 * @param {Game} game
 * @param {string} yes
 */
function acceptsCost(game, yes) {
  return !game.counted || game.assisted || confirm({ title: t("warning_title"), text: t("warning"), yes });
}
