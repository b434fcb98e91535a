import { ApiError } from "../api.js";
import { backOff } from "../time.js";
import { fetchState, startPolling } from "./polling.js";
import { openSocket } from "./socket.js";

/** @import { State } from "../types.js" */

/** @typedef {State & {received: number}} LiveState `received` is the time of its arrival, by `performance.now()`. */
/** @typedef {{point: string, ply: number, version: number}} Tap */
/** @typedef {{tap: (tap: Tap) => void, ended: Promise<void>}} Transport One connection, until it breaks. */
/** @typedef {{onState: (state: LiveState) => void, onRefusal: (error: ApiError) => void}} Listener */
/** @typedef {Listener & {onOnline: (online: boolean) => void, onGone: () => void}} LinkListener */

/** A socket may fail once because the server is just starting. Twice in a row, something blocks it. */
const FAILED_SOCKETS_BEFORE_POLLING = 2;

/**
 * Stays connected to a game for as long as its screen is open.
 *
 * A half-made turn dies with its connection, and a tap may be lost on the way. So the link keeps
 * the taps of the current turn and repeats them on each new connection. That cannot double a
 * move: each tap names its ply, and once the ply has passed it is forgotten here and refused there.
 */
export class Link {
  /** @type {Transport | null} */
  #transport = null;
  /** @type {Tap[]} */
  #taps = [];
  #state;
  #listener;
  #signal;

  /**
   * @param {LiveState} state
   * @param {LinkListener} listener
   * @param {AbortSignal} signal
   */
  constructor(state, listener, signal) {
    this.#state = state;
    this.#listener = listener;
    this.#signal = signal;
    this.#run();
  }

  /**
   * @param {string} point
   * @returns {boolean} false if the tap has to wait for a connection
   */
  tap(point) {
    const { ply, version } = this.#state.game;
    this.#taps.push({ point, ply, version });
    this.#transport?.tap({ point, ply, version });
    return this.#transport !== null;
  }

  async #run() {
    let failures = 0;
    let failedSockets = 0;
    while (!this.#signal.aborted) {
      const polls = failedSockets >= FAILED_SOCKETS_BEFORE_POLLING;
      const worked = await this.#use(polls ? startPolling : openSocket);
      if (this.#signal.aborted) return;
      if (worked) failures = 0;
      failedSockets = !worked && !polls && (await this.#serverAnswers()) ? failedSockets + 1 : 0;
      if (failedSockets > 0) continue;
      this.#listener.onOnline(false);
      await backOff(failures++);
    }
  }

  /**
   * Uses one connection until it breaks.
   * @param {typeof openSocket} connect
   * @returns {Promise<boolean>} whether anything came through it
   */
  async #use(connect) {
    /** @param {LiveState} state */
    const onState = (state) => {
      this.#accept(state);
      if (this.#transport) return;
      this.#transport = transport;
      this.#listener.onOnline(true);
      for (const tap of this.#taps) transport.tap(tap);
    };
    const transport = connect(this.#state.game.id, { onState, onRefusal: this.#listener.onRefusal }, this.#signal);
    await transport.ended;
    const worked = this.#transport !== null;
    this.#transport = null;
    return worked;
  }

  async #serverAnswers() {
    try {
      this.#accept(await fetchState(this.#state.game.id, this.#signal));
      return true;
    } catch (error) {
      if (error instanceof ApiError && error.code === "not_found") this.#listener.onGone();
      return false;
    }
  }

  /** @param {LiveState} state */
  #accept(state) {
    const { ply, position, status } = this.#state.game;
    if (state.game.ply !== ply || state.game.position !== position || state.game.status !== status) this.#taps = [];
    this.#state = state;
    this.#listener.onState(state);
  }
}
