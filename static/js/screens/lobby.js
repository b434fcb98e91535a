import { api } from "../api.js";
import { h, refill } from "../dom.js";
import { navigate } from "../router.js";
import { settings } from "../settings.js";
import { t as common } from "../strings/common.js";
import { explain } from "../strings/errors.js";
import { t } from "../strings/people.js";
import { backOff } from "../time.js";
import { button, linkButton } from "../ui/controls.js";
import { boardPictures, entry, gameEntries } from "../ui/game-list.js";
import { card, emptyState, page } from "../ui/page.js";
import { ownColor, sideLabel, termsOf } from "../ui/players.js";
import { boardChoice, playComputer } from "../ui/setup.js";
import { choseRated, chosenClock, clockChoice, ratedSwitch } from "../ui/terms.js";

/** @import { Game } from "../types.js" */

/** @typedef {{tag: string, open: Game[], live: Game[]}} Lobby */

const WAIT_SECONDS = 25;

/** @type {import("../router.js").Screen} */
export default async function lobbyScreen({ signal }) {
  const [first, boardTiles, pictureOf] = await Promise.all([api.get("lobby", { signal }), boardChoice(), boardPictures()]);
  const [open, live] = [h("ul", { class: "entries open-games" }), h("ul", { class: "entries live-games" })];
  const nobody = emptyState(t("lobby_empty"), button(common("play_computer"), () => playComputer()));
  const watching = card(t("watch"), live);
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {Lobby} lobby */
  const draw = async (lobby) => {
    refill(open, lobby.open.map((game) => entry({
      picture: pictureOf(game),
      name: sideLabel(game, game.white ? "white" : "black"),
      detail: termsOf(game),
      end: joinButton(game),
    })));
    refill(live, await gameEntries(lobby.live));
    open.hidden = lobby.open.length === 0;
    nobody.hidden = !open.hidden;
    watching.hidden = lobby.live.length === 0;
  };

  await draw(first);
  follow(first, draw, problem, signal);
  return page({ title: common("lobby"), kind: "narrow" },
    card(null, boardTiles, clockChoice("lobbyClock"), ratedSwitch(), button(t("pair"), pair, { kind: "primary large" })),
    card(t("open_games"), problem, open, nobody),
    watching);
}

async function pair() {
  /** @type {Game} */
  const game = await api.post("lobby/pair", { board: settings.board, clock: chosenClock("lobbyClock"), rated: choseRated() });
  await navigate(`g/${game.id}`);
}

/** @param {Game} game */
function joinButton(game) {
  if (ownColor(game)) return linkButton(common("waiting"), `g/${game.id}`);
  const join = async () => {
    await api.post(`games/${game.id}/join`);
    await navigate(`g/${game.id}`);
  };
  return button(t("sit"), join, { kind: "primary", "data-game": game.id });
}

/**
 * @param {Lobby} lobby
 * @param {(lobby: Lobby) => Promise<void>} draw
 * @param {HTMLElement} problem
 * @param {AbortSignal} signal
 */
async function follow(lobby, draw, problem, signal) {
  for (let failures = 0; !signal.aborted; ) {
    try {
      const query = failures > 0 ? "" : `?after=${encodeURIComponent(lobby.tag)}&wait=${WAIT_SECONDS}`;
      lobby = await api.get(`lobby${query}`, { signal });
      failures = 0;
      problem.textContent = "";
      await draw(lobby);
    } catch (error) {
      if (failures === 0) problem.textContent = explain(error);
      await backOff(failures++);
    }
  }
}
