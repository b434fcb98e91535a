import { ApiError, apiUrl } from "../api.js";
import { SECOND, every } from "../time.js";

/** @import { Listener, Transport } from "./link.js" */

/** A socket that owes an answer for this long is dead, whatever the browser believes. */
const PATIENCE = 5 * SECOND;
const PING_INTERVAL = 15 * SECOND;

/**
 * Follows a game over a WebSocket. The server turns the taps into moves.
 * @param {string} gameId
 * @param {Listener} listener
 * @param {AbortSignal} signal
 * @returns {Transport}
 */
export function openSocket(gameId, listener, signal) {
  const socket = new WebSocket(apiUrl(`games/${gameId}/ws`).href.replace(/^http/, "ws"));
  const hangUp = new AbortController();
  const open = AbortSignal.any([signal, hangUp.signal]);
  const drop = () => hangUp.abort();
  let deadline = setTimeout(drop, PATIENCE);

  /** @param {object} message */
  const send = (message) => {
    if (socket.readyState !== WebSocket.OPEN) return;
    deadline ||= setTimeout(drop, PATIENCE);
    socket.send(JSON.stringify(message));
  };
  const ping = () => send({ type: "ping" });

  socket.addEventListener("message", ({ data }) => {
    clearTimeout(deadline);
    deadline = 0;
    const message = JSON.parse(data);
    if (message.type === "state") listener.onState({ ...message, received: performance.now() });
    if (message.type === "error") listener.onRefusal(new ApiError(message.cause ?? message.code, message.detail));
  }, { signal: open });
  socket.addEventListener("close", drop);
  addEventListener("offline", drop, { signal: open });
  // A phone that wakes up often holds a socket that died in its sleep.
  document.addEventListener("visibilitychange", ping, { signal: open });
  every(PING_INTERVAL, open, ping);

  /** @type {Promise<void>} */
  const ended = new Promise((resolve) => {
    open.addEventListener("abort", () => {
      clearTimeout(deadline);
      socket.close();
      resolve();
    });
  });
  return { tap: (tap) => send({ type: "tap", ...tap }), ended };
}
