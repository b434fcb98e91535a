// Addresses inside the page are relative to its base ("g/abc", "./"), so it works under any subpath.

import { ApiError, isPassing, session, signIn } from "./api.js";
import { update } from "./dom.js";
import { routes } from "./routes.js";
import { t } from "./strings/common.js";
import { backOff } from "./time.js";
import { closeDialogs } from "./ui/dialog.js";
import { failurePage } from "./ui/failure.js";

/**
 * @typedef {object} Visit
 * @property {string} id the `:id` of the route, if it has one
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the player leaves the screen
 */

/** @typedef {(visit: Visit) => HTMLElement | Promise<HTMLElement>} Screen */

const outlet = /** @type {HTMLElement} */ (document.getElementById("screen"));
const base = new URL(document.baseURI).pathname;
let currentVisit = new AbortController();

export function startRouter() {
  addEventListener("popstate", () => render());
  addEventListener("click", followLink);
  return render();
}

/**
 * @param {string} address
 * @param {{replace?: boolean}} [options] with `replace`, Back skips the screen that is left
 */
export function navigate(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  return render();
}

/**
 * Changes the address's query and keeps the screen.
 * @param {Record<string, string>} query
 */
export function setQuery(query) {
  const url = new URL(location.href);
  url.search = String(new URLSearchParams(query));
  history.replaceState(null, "", url);
}

/** @param {string} [title] */
export function setTitle(title) {
  document.title = title ? `${title} · ${t("mill")}` : t("mill");
}

/**
 * Builds the screen for the current address, anew.
 * @param {number} [failures] attempts that could not reach the server
 */
export async function render(failures = 0) {
  currentVisit.abort();
  currentVisit = new AbortController();
  const { signal } = currentVisit;
  closeDialogs();
  // The old screen stays in sight until the new one is ready, but takes no more taps.
  outlet.inert = failures === 0;
  try {
    show(await build(signal), signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) console.error(error);
    if (failures === 0 || !isPassing(error)) show(failurePage(error), signal);
    if (isPassing(error)) backOff(failures).then(() => void (signal.aborted || render(failures + 1)));
  }
}

/** @param {AbortSignal} signal */
async function build(signal) {
  const path = location.pathname.slice(base.length).replace(/\/$/, "");
  for (const [pattern, load] of Object.entries(routes)) {
    const match = path.match(`^${pattern.replace(":id", "([\\w-]+)")}$`);
    if (!match) continue;
    const [screen] = await Promise.all([load(), session.player.id || signIn()]);
    signal.throwIfAborted();
    return screen.default({ id: match[1] ?? "", query: new URLSearchParams(location.search), signal });
  }
  throw new ApiError("not_found");
}

/**
 * @param {HTMLElement} screen
 * @param {AbortSignal} signal
 */
function show(screen, signal) {
  if (signal.aborted) return;
  const isFirst = outlet.querySelector("noscript");
  outlet.inert = false;
  outlet.replaceChildren(screen);
  scrollTo(0, 0);
  if (!isFirst) announceScreen();
}

/** A screen reader learns of a new screen as it would of a new page: from its heading. */
export function announceScreen() {
  const heading = outlet.querySelector("h1");
  if (heading) update(heading, { tabindex: -1 }).focus({ preventScroll: true });
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const wantsOtherTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || wantsOtherTab || event.defaultPrevented || link.target || link.hasAttribute("download")) return;
  if (!link.href.startsWith(document.baseURI)) return;
  event.preventDefault();
  navigate(link.href, { replace: link.href === location.href });
}
