import { boards } from "../api.js";
import { h } from "../dom.js";
import { formatDate } from "../i18n.js";
import { t } from "../strings/common.js";
import { diagram } from "./diagram.js";
import { other, outcomeOf, ownColor, sideLabel, termsOf } from "./players.js";

/** @import { Child } from "../dom.js" */
/** @import { Game } from "../types.js" */

/**
 * One line of a list: a picture, a name with a detail under it, and something at the end.
 * @param {{href?: string, picture?: Child, name: Child, detail: string, end?: Child}} parts
 */
export function entry({ href, picture, name, detail, end }) {
  return h("li", {},
    h(href ? "a" : "div", { class: "entry", href }, picture, h("div", {}, h("strong", {}, name), h("small", {}, detail)), end));
}

/** @returns {Promise<(game: Game) => Child>} draws a game's board */
export async function boardPictures() {
  const geometries = await boards();
  return (game) => geometries.filter(({ pieces }) => pieces === game.board).map((geometry) => diagram(geometry));
}

/**
 * Links to games, each with who plays and how it stands.
 * @param {Game[]} games
 */
export async function gameEntries(games) {
  const pictureOf = await boardPictures();
  return games.map((game) => {
    const standing = standingOf(game);
    const date = game.status === "finished" && formatDate(game.updated_at);
    return entry({
      href: game.opponent === "imported" ? `g/${game.id}/review` : `g/${game.id}`,
      picture: pictureOf(game),
      name: [...opponentsOf(game), standing && h("span", { class: `badge ${standing}` }, t(standing))],
      detail: [termsOf(game), game.ply > 0 && t("moves", { n: game.ply }), date].filter(Boolean).join(" · "),
    });
  });
}

/** @param {Game} game */
function opponentsOf(game) {
  if (game.opponent === "local") return [t("local")];
  if (game.opponent !== "imported" && !(game.white && game.black)) return [t(game.opponent === "friend" ? "friend" : "lobby")];
  const own = ownColor(game);
  return own ? [sideLabel(game, other(own))] : [sideLabel(game, "white"), "–", sideLabel(game, "black")];
}

/** @param {Game} game */
export function standingOf(game) {
  if (game.status === "waiting") return "waiting";
  if (game.status === "finished") return outcomeOf(game);
  const own = ownColor(game);
  return own && (own === game.turn ? "your_turn" : "their_turn");
}
