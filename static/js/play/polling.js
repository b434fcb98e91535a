import { ApiError, api } from "../api.js";

/** @import { View } from "../types.js" */
/** @import { Listener, LiveState, Tap, Transport } from "./link.js" */

/** Under the 30 seconds after which many proxies give up. */
const WAIT_SECONDS = 25;

/**
 * @param {string} gameId
 * @param {AbortSignal} signal
 * @param {string} [query]
 * @returns {Promise<LiveState>}
 */
export async function fetchState(gameId, signal, query = "") {
  const state = await api.get(`games/${gameId}/state${query}`, { signal });
  return { ...state, received: performance.now() };
}

/**
 * Follows a game by long poll, where sockets do not get through. POST /view turns the taps into
 * moves, so the half-made turn is kept here.
 * @param {string} gameId
 * @param {Listener} listener
 * @param {AbortSignal} leaving
 * @returns {Transport}
 */
export function startPolling(gameId, listener, leaving) {
  const hangUp = new AbortController();
  const signal = AbortSignal.any([leaving, hangUp.signal]);
  /** @type {LiveState} */
  let state;
  /** @type {View | null} */
  let halfMade = null;
  let tapsInOrder = Promise.resolve();

  const publish = () => {
    const { steps, lost } = state.view;
    listener.onState(halfMade ? { ...state, view: { ...halfMade, steps, lost } } : state);
  };

  async function poll() {
    for (let query = "?fallback=true"; ; query = `?fallback=true&after=${state.game.version}&wait=${WAIT_SECONDS}`) {
      const next = await fetchState(gameId, signal, query);
      if (next.game.status !== "playing" || next.game.position !== state?.game.position) halfMade = null;
      state = next;
      publish();
    }
  }

  /** @param {Tap} tap */
  async function play({ point, ply, version }) {
    if (ply !== state.game.ply) return;
    const taps = [...(halfMade?.taps ?? []), point];
    /** @type {View} */
    const view = await api.post("view", { position: state.game.position, taps }, { signal });
    if (view.move) {
      await api.post(`games/${gameId}/moves`, { move: view.move, ply, version }, { signal });
    } else if (ply === state.game.ply && state.game.status === "playing") {
      halfMade = view;
      publish();
    }
  }

  /** @param {unknown} error */
  const fail = (error) => (error instanceof ApiError && error.code !== "offline" ? listener.onRefusal(error) : hangUp.abort());

  addEventListener("offline", () => hangUp.abort(), { signal });
  return {
    tap: (tap) => void (tapsInOrder = tapsInOrder.then(() => play(tap)).catch(fail)),
    ended: poll().catch(() => hangUp.abort()),
  };
}
