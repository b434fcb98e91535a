// A game that has not begun: as its owner sees it, as a visitor does, and once it is withdrawn.

import { api, apiUrl, session } from "../api.js";
import { h } from "../dom.js";
import { navigate } from "../router.js";
import { t as common } from "../strings/common.js";
import { t } from "../strings/people.js";
import { button, linkButton } from "../ui/controls.js";
import { copyField } from "../ui/copy.js";
import { diagram } from "../ui/diagram.js";
import { sailsIcon } from "../ui/icons.js";
import { card, emptyState, page } from "../ui/page.js";
import { playerLabel, termsOf } from "../ui/players.js";
import { playComputer } from "../ui/setup.js";

/** @import { Child } from "../dom.js" */
/** @import { Game, Geometry, State } from "../types.js" */

const QR_SIZE = 188;

/**
 * @param {Geometry} geometry
 * @param {State} state
 */
export function invitationPage(geometry, { game, seats }) {
  if (game.status === "finished") {
    return page({ title: t("withdrawn_title"), kind: "narrow" },
      card(null, emptyState(t("withdrawn"), linkButton(common("home"), "./", { kind: "primary" }))));
  }
  if (seats.length === 0) return frame(t("invited"), game, forVisitor(geometry, game));
  return game.opponent === "anyone" ? frame(t("searching"), game, forSeeker(geometry, game)) : frame(t("invite"), game, forHost(game));
}

/**
 * @param {string} title
 * @param {Game} game
 * @param {Child} content
 */
function frame(title, game, content) {
  return page({ title, kind: "narrow" }, h("section", { class: "card stack invitation" }, h("p", { class: "terms" }, termsOf(game)), content));
}

/** @param {Game} game */
function forHost(game) {
  // Closing the system's share sheet rejects with an AbortError, which buttons ignore.
  const share = () => navigator.share({ title: common("mill"), text: t("share_text"), url: game.url });
  return [
    h("p", {}, t("send_link")),
    copyField(t("link"), game.url),
    "share" in navigator && button(t("share"), share, { icon: "upload" }),
    h("img", { class: "qr", src: apiUrl(`games/${game.id}/qr.svg`), alt: t("qr"), width: QR_SIZE, height: QR_SIZE }),
    isLoopback(game.url) && h("small", { class: "muted" }, t("only_this_device")),
    waiting(t("waiting_for_friend")),
    button(t("withdraw"), () => withdraw(game).then(() => navigate("./", { replace: true })), { kind: "quiet danger" }),
  ];
}

/**
 * @param {Geometry} geometry
 * @param {Game} game
 */
function forSeeker(geometry, game) {
  return [
    diagram(geometry),
    waiting(t("nobody_yet")),
    h("p", {}, t("keep_open")),
    button(common("play_computer"), () => withdraw(game).then(() => playComputer(game.board))),
    button(t("stop_searching"), () => withdraw(game).then(() => navigate("lobby", { replace: true })), { kind: "quiet danger" }),
  ];
}

/**
 * Only the button takes the seat, so a messenger's link preview takes nothing.
 * @param {Geometry} geometry
 * @param {Game} game
 */
function forVisitor(geometry, game) {
  const host = game.white ?? game.black;
  return [
    diagram(geometry),
    host && h("p", {}, h("b", {}, playerLabel(host)), " ", t("invites_you")),
    h("p", { class: "muted" }, `${common("your_color")}: ${common(game.white ? "black" : "white")}`),
    ...(!game.rated || session.player.account
      ? [button(t("join"), () => api.post(`games/${game.id}/join`), { kind: "primary large" })]
      : [h("p", {}, t("rated_needs_account")), linkButton(common("account"), `account?next=g/${game.id}`, { kind: "primary" })]),
  ];
}

/** @param {string} text */
function waiting(text) {
  return h("p", { class: "waiting" }, sailsIcon(), text);
}

/** @param {Game} game */
function withdraw(game) {
  return api.post(`games/${game.id}/abort`);
}

/** @param {string} url */
function isLoopback(url) {
  return ["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname);
}
