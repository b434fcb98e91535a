export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

const FIRST_RETRY = 200;
const LONGEST_RETRY = 3 * SECOND;

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Waits before another attempt: longer after each failure, and with some chance, so that a
 * restarted server does not meet all its players in one instant. The network's return ends it.
 * @param {number} failures in a row, so far
 * @returns {Promise<void>}
 */
export function backOff(failures) {
  const ms = Math.min(FIRST_RETRY * 1.5 ** failures, LONGEST_RETRY) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const wake = () => {
      removeEventListener("online", wake);
      resolve();
    };
    addEventListener("online", wake);
    setTimeout(wake, ms);
  });
}

/**
 * Calls `task` every `ms` until `signal` aborts.
 * @param {number} ms
 * @param {AbortSignal} signal
 * @param {() => void} task
 */
export function every(ms, signal, task) {
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : task()), ms);
}
