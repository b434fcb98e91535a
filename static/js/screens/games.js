import { api, apiUrl } from "../api.js";
import { h } from "../dom.js";
import { t as common } from "../strings/common.js";
import { t } from "../strings/records.js";
import { button, linkButton } from "../ui/controls.js";
import { gameEntries } from "../ui/game-list.js";
import { card, emptyState, page } from "../ui/page.js";

/** @type {import("../router.js").Screen} */
export default async function gamesScreen({ signal }) {
  const [playing, waiting, finished] = await Promise.all([
    section("playing", t("unfinished"), signal),
    section("waiting", t("invitations"), signal),
    section("finished", t("finished"), signal),
  ]);
  return page({ title: common("games") },
    playing ?? card(t("unfinished"), emptyState(t("none_unfinished"), linkButton(common("play_computer"), "./", { kind: "primary" }))),
    waiting,
    finished,
    h("div", { class: "row" },
      finished && linkButton(t("download_pgn"), apiUrl("me/records").href, { icon: "download", download: true }),
      linkButton(common("import"), "import", { icon: "upload" })));
}

/**
 * The player's games of one status, a page at a time; null if there are none.
 * @param {string} status
 * @param {string} title
 * @param {AbortSignal} signal
 */
async function section(status, title, signal) {
  const list = h("ul", { class: "entries", "data-status": status });
  let cursor = "";

  const loadPage = async () => {
    const answer = await api.get(`me/games?${new URLSearchParams({ status, cursor })}`, { signal });
    list.append(...(await gameEntries(answer.games)));
    cursor = answer.next_cursor ?? "";
    more.hidden = !cursor;
  };
  const more = button(t("more"), loadPage);

  await loadPage();
  return list.childElementCount > 0 ? card(title, list, more) : null;
}
