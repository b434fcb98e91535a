// The buttons beside the board. The server says which apply, and its next state shows their effect.

import { api } from "../api.js";
import { h } from "../dom.js";
import { t as common } from "../strings/common.js";
import { t } from "../strings/play.js";
import { button, linkButton } from "../ui/controls.js";
import { confirm, openDialog } from "../ui/dialog.js";

/** @import { Ability, Game, Phrase, State } from "../types.js" */

/** @type {Phrase[]} */
const PHRASES = ["hello", "good_luck", "nice_move", "oops", "thanks", "good_game"];

/**
 * @param {State} state
 * @param {{hint: () => unknown, takeBack: () => unknown, showResults: () => unknown}} room
 */
export function actionButtons(state, room) {
  const { game, can, seats } = state;
  const path = `games/${game.id}`;
  const say = can.includes("say") && button(t("say"), () => choosePhrase(game), { icon: "speech", kind: "bare" });

  if (game.status === "finished") {
    return [button(t("results"), room.showResults), rematchButtons(state)[0] ?? reviewLink(game), say];
  }
  if (seats.length === 0) return [linkButton(common("home"), "./")];
  if (can.includes("accept_draw")) {
    return [
      button(t("accept_draw"), () => api.post(`${path}/draw`), { icon: "check", kind: "primary" }),
      button(t("decline"), () => api.delete(`${path}/draw`), { icon: "close" }),
    ];
  }
  if (can.includes("claim")) return [button(t("claim"), () => api.post(`${path}/claim`), { kind: "primary" }), leaveButton(state)];

  /** Buttons keep their places while they do not apply. @param {Ability} ability */
  const unless = (ability) => ({ disabled: !can.includes(ability) });
  if (game.opponent === "computer") {
    return [
      button(t("hint"), room.hint, { icon: "hint", ...unless("hint") }),
      button(t("takeback"), room.takeBack, { icon: "undo", ...unless("takeback") }),
      leaveButton(state, "bare"),
    ];
  }
  return [button(t("offer_draw"), () => api.post(`${path}/draw`), { icon: "equal", ...unless("offer_draw") }), leaveButton(state), say];
}

/**
 * Calls the game off while that is allowed, and resigns after that.
 * @param {State} state
 * @param {string} [kind]
 */
export function leaveButton({ game, can }, kind) {
  if (can.includes("abort") && game.opponent !== "computer") {
    return button(t("abort"), () => api.post(`games/${game.id}/abort`), { icon: "close", kind });
  }
  const resign = async () => {
    const text = t(game.opponent === "local" ? "resign_local" : "resign_warning");
    if (await confirm({ title: t("resign_question"), text, yes: t("resign") })) await api.post(`games/${game.id}/resign`);
  };
  return can.includes("resign") && button(t("resign"), resign, { icon: "flag", kind });
}

/** @param {State} state */
export function rematchButtons({ game, can }) {
  const path = `games/${game.id}/rematch`;
  if (game.rematch_id) return [linkButton(t("next_game"), `g/${game.rematch_id}`, { kind: "primary" })];
  if (can.includes("accept_rematch")) {
    return [button(t("accept_rematch"), () => api.post(path), { icon: "check", kind: "primary" }), button(t("decline"), () => api.delete(path))];
  }
  if (can.includes("offer_rematch")) {
    const label = t(game.opponent === "computer" ? "play_again" : "rematch");
    return [button(label, () => api.post(path), { icon: "again", kind: "primary" })];
  }
  return can.includes("decline_rematch") ? [button(t("withdraw_rematch"), () => api.delete(path))] : [];
}

/** @param {Game} game */
export function reviewLink(game) {
  return game.ply > 0 && linkButton(t("review"), `g/${game.id}/review`, { icon: "search" });
}

/** @param {Game} game */
function choosePhrase(game) {
  const buttons = PHRASES.map((phrase) => button(t(phrase), () => {
    dialog.close();
    return api.post(`games/${game.id}/phrases`, { phrase });
  }));
  const dialog = openDialog(t("say"), h("div", { class: "phrases" }, buttons));
}
