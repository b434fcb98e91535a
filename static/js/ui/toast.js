import { h } from "../dom.js";
import { SECOND } from "../time.js";

const TOAST_TIME = 4 * SECOND;

/**
 * Shows a short message above everything else, for a few seconds.
 * @param {string} message
 */
export function toast(message) {
  document.querySelector(".toast")?.remove();
  const note = h("p", { class: "toast", role: "alert" }, message);
  // An open dialog covers the page and hides it from screen readers.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  setTimeout(() => note.remove(), TOAST_TIME);
}
