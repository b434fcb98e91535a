import { api } from "../api.js";
import { h, loadStyles } from "../dom.js";
import { formatDate } from "../i18n.js";
import { t as common } from "../strings/common.js";
import { t } from "../strings/records.js";
import { card, emptyState, page } from "../ui/page.js";
import { playerName } from "../ui/players.js";
import { ratingFigure, ratingGraph } from "../ui/rating.js";
import { gamesIn, tallyFigures } from "../ui/tally.js";

/** @import { Me, Stats } from "../types.js" */

/** @typedef {{board: number, rating: number, provisional: boolean, games: number, history: {at: string, rating: number}[]}} Rating */
/** @typedef {Me & {created_at: string, ratings: Rating[], people: Stats["people"]}} Profile */

await loadStyles("pages");

/** @type {import("../router.js").Screen} */
export default async function profileScreen({ id, signal }) {
  /** @type {Profile} */
  const profile = await api.get(`players/${id}`, { signal });
  const played = profile.people.filter(gamesIn).map((tally) => boardCard(tally, profile.ratings.find(({ board }) => board === tally.board)));
  return page({ title: playerName(profile), kind: "roomy" },
    h("p", { class: "muted" },
      profile.kind === "bot" && [h("span", { class: "badge" }, common("bot")), " "],
      t("member_since", { date: formatDate(profile.created_at) })),
    played.length > 0 ? played : card(null, emptyState(t("no_people_yet"))));
}

/**
 * @param {Stats["people"][number]} tally
 * @param {Rating} [rating]
 */
function boardCard(tally, rating) {
  const isRated = rating && rating.history.length > 0;
  return card(null,
    h("div", { class: "card-head" }, h("h2", {}, common("pieces", { n: tally.board })), isRated && ratingFigure(rating)),
    isRated && ratingGraph(rating.history),
    tallyFigures(tally));
}
