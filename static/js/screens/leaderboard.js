import { api } from "../api.js";
import { fill, h, loadStyles } from "../dom.js";
import { setQuery } from "../router.js";
import { t as common } from "../strings/common.js";
import { explain } from "../strings/errors.js";
import { t } from "../strings/records.js";
import { linkButton } from "../ui/controls.js";
import { entry } from "../ui/game-list.js";
import { card, emptyState, page } from "../ui/page.js";
import { playerLabel } from "../ui/players.js";
import { ratingFigure } from "../ui/rating.js";
import { boardChoice } from "../ui/setup.js";
import { toast } from "../ui/toast.js";

/** @typedef {{rank: number, id: string, name: string, kind: "person" | "bot", rating: number, provisional: boolean, games: number}} Leader */

await loadStyles("pages");

/** @type {import("../router.js").Screen} */
export default async function leaderboardScreen({ query, signal }) {
  const ranking = h("div");
  let chosen = Number(query.get("board")) || 9;

  /** @param {number} board */
  const load = async (board) => {
    /** @type {{players: Leader[]}} */
    const { players } = await api.get(`leaderboard?board=${board}`, { signal });
    if (board !== chosen) return;
    fill(ranking, players.length > 0
      ? h("ol", { class: "entries" }, players.map(leaderEntry))
      : emptyState(t("no_leaders"), linkButton(common("lobby"), "lobby")));
  };

  /** @param {number} board */
  const choose = (board) => {
    chosen = board;
    setQuery({ board: String(board) });
    load(board).catch((error) => signal.aborted || toast(explain(error)));
  };

  await load(chosen);
  return page({ title: common("leaderboard"), kind: "narrow" },
    card(null, await boardChoice(chosen, choose), ranking, h("small", { class: "muted" }, t("ratings_explained"))));
}

/** @param {Leader} leader */
function leaderEntry({ rank, id, name, kind, games, ...rating }) {
  return entry({
    href: `players/${id}`,
    picture: h("span", { class: "rank" }, rank),
    name: playerLabel({ id, name, kind }),
    detail: t("games", { n: games }),
    end: ratingFigure(rating),
  });
}
