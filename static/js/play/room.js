import { MoveList } from "../board/move-list.js";
import { Table } from "../board/table.js";
import { h, refill } from "../dom.js";
import { navigate } from "../router.js";
import { explain } from "../strings/errors.js";
import { t } from "../strings/play.js";
import { every, sleep } from "../time.js";
import { button } from "../ui/controls.js";
import { other, termsOf } from "../ui/players.js";
import { actionButtons } from "./actions.js";
import { askForHint, takeBack } from "./assistance.js";
import { isOwnTurn, soundEnding, soundNews, titleGame } from "./attention.js";
import { openPauseMenu } from "./pause.js";
import { Results } from "./results.js";
import { scoreLine } from "./score.js";
import { SeatPanel } from "./seat.js";
import { Status } from "./status.js";

/** @import { ApiError } from "../api.js" */
/** @import { Geometry, View } from "../types.js" */
/** @import { LiveState } from "./link.js" */

/** In milliseconds. */
const CLOCK_TICK = 100;
const LOOK_AT_LAST_MOVE = 800;

/** Refusals of a tap that was overtaken by the game, which the board already shows. */
const OVERTAKEN = ["stale_ply", "not_your_turn", "game_over"];

/** The play screen, for every kind of opponent and for watchers. */
export class Room {
  #score = h("div", { class: "score" });
  #actions = h("div", { class: "actions" });
  #status = new Status();
  #moves = new MoveList();
  #results = new Results();
  #lastTap = "";
  #state;
  #table;
  #seats;
  #send;
  #signal;

  /**
   * @param {Geometry} geometry
   * @param {LiveState} state
   * @param {(point: string) => boolean} send false if the tap has to wait for a connection
   * @param {AbortSignal} signal
   */
  constructor(geometry, state, send, signal) {
    this.#state = state;
    this.#send = send;
    this.#signal = signal;
    this.#table = new Table(geometry, { onTap: (point) => this.#tap(point), onDraw: (view) => this.#drawView(view) });
    const near = state.seats.length === 1 ? state.seats[0] : "white";
    this.#seats = [
      new SeatPanel(other(near), "far", this.#table.hands[other(near)].el),
      new SeatPanel(near, "near", this.#table.hands[near].el),
    ];
    const menu = button(t("menu"), () => openPauseMenu(this.#state), { icon: "menu", kind: "bare quiet" });
    this.el = h("main", { class: "play" },
      h("div", { class: "play-bar" }, menu, this.#score, h("h1", {}, termsOf(state.game))),
      this.#seats[0].el, this.#table.board.el, this.#seats[1].el, this.#status.el, this.#actions, this.#moves.el);

    this.#table.draw(state.view);
    this.#drawState();
    if (state.game.clock) every(CLOCK_TICK, signal, () => this.#tick());
    // The router gives a new screen the focus, which the results then take.
    if (state.game.status === "finished") this.#showResultsIn(0);
  }

  /** @param {LiveState} state */
  async show(state) {
    const before = this.#state;
    this.#state = state;
    if (state.game.rematch_id && !before.game.rematch_id) return navigate(`g/${state.game.rematch_id}`);
    if (!this.#isSameTurn(before)) this.#clearAdvice();
    soundNews(before, state);
    this.#drawState();
    await this.#table.show(state.view);
    if (state.game.status !== "finished" || before.game.status === "finished" || this.#signal.aborted) return;
    soundEnding(state.game);
    await this.#showResultsIn(state.game.ply === before.game.ply ? 0 : LOOK_AT_LAST_MOVE);
  }

  /** @param {ApiError} error */
  refuse(error) {
    if (OVERTAKEN.includes(error.code)) return;
    this.#table.refuse(this.#lastTap);
    this.#status.remark(explain(error), this.#state);
  }

  /** @param {string} point */
  #tap(point) {
    if (!isOwnTurn(this.#state)) return;
    this.#lastTap = point;
    this.#status.remark("", this.#state);
    if (!this.#send(point)) this.#table.board.markQueued(point);
  }

  #drawState() {
    const state = this.#state;
    const { game } = state;
    titleGame(state);
    for (const seat of this.#seats) seat.draw(state);
    this.#status.drawNote(state);
    this.#results.update(state);
    this.#moves.draw(game.moves, { first: game.ply % 2 === 0 ? game.turn : other(game.turn) });
    this.#table.board.el.classList.toggle("thinking", game.status === "playing" && game[game.turn]?.kind === "computer");
    this.el.dataset.ply = String(game.ply);
    refill(this.#actions, actionButtons(state, {
      hint: () => this.#hint(),
      takeBack: () => takeBack(this.#state.game),
      showResults: () => this.#showResultsIn(0),
    }));
  }

  /** @param {View} view */
  #drawView(view) {
    refill(this.#score, scoreLine(view));
    this.#status.drawPrompt(view, this.#state);
  }

  #tick() {
    for (const seat of this.#seats) seat.tick(this.#state);
    this.#status.drawNote(this.#state);
  }

  async #hint() {
    const { position } = this.#state.game;
    const hint = await askForHint(this.#state.game);
    if (!hint || position !== this.#state.game.position) return;
    this.#table.board.suggest([hint.move]);
    this.#status.remark(hint.text, this.#state);
  }

  /**
   * Whether a hint or a remark from an earlier state is still the thing to show.
   * @param {LiveState} before
   */
  #isSameTurn({ game }) {
    const now = this.#state.game;
    return now.position === game.position && now.status === game.status && now.draw_offer === game.draw_offer;
  }

  #clearAdvice() {
    this.#table.board.suggest([]);
    this.#status.remark("", this.#state);
  }

  /** @param {number} ms */
  async #showResultsIn(ms) {
    await sleep(ms);
    await this.#results.open(this.#state, this.#signal);
  }
}
