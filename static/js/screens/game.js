import { geometryOf } from "../api.js";
import { h, loadStyles } from "../dom.js";
import { invitationPage } from "../play/invitation.js";
import { Link } from "../play/link.js";
import { fetchState } from "../play/polling.js";
import { Room } from "../play/room.js";
import { announceScreen, render } from "../router.js";
import { playSound } from "../sound.js";
import { t } from "../strings/play.js";

/** @import { LiveState } from "../play/link.js" */
/** @import { Screen } from "../router.js" */
/** @import { Game } from "../types.js" */

await loadStyles("play");

/**
 * A game's page: an invitation until both seats are taken, and then the board.
 * @type {Screen}
 */
export default async function gameScreen({ id, signal }) {
  let state = await fetchState(id, signal);
  const geometry = await geometryOf(state.game.board);
  signal.throwIfAborted();

  const connection = h("p", { class: "toast connection", role: "alert" });
  /** @type {Room | undefined} */
  let room;

  const build = () => {
    if (hasBegun(state.game)) room = new Room(geometry, state, (point) => link.tap(point), signal);
    return room?.el ?? invitationPage(geometry, state);
  };

  /** @param {LiveState} next */
  const onState = (next) => {
    const hasChanged = next.game.status !== state.game.status;
    state = next;
    if (room) return void room.show(state);
    if (!hasChanged) return;
    screen.firstElementChild?.replaceWith(build());
    announceScreen();
    if (room) playSound("notify");
  };

  /** @param {boolean} online */
  const onOnline = (online) => {
    const text = online ? "" : t("reconnecting");
    if (connection.textContent !== text) connection.textContent = text;
    room?.el.classList.toggle("offline", !online);
  };

  const screen = h("div", {}, build(), connection);
  const link = new Link(state, { onState, onOnline, onRefusal: (error) => room?.refuse(error), onGone: () => render() }, signal);
  return screen;
}

/** @param {Game} game */
function hasBegun({ white, black, ply, status }) {
  return status !== "waiting" && (ply > 0 || Boolean(white && black));
}
