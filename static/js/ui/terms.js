// The further terms of a game between people: the clock, and whether it is rated.

import { session } from "../api.js";
import { h, loadStyles } from "../dom.js";
import { remember, settings } from "../settings.js";
import { t as common } from "../strings/common.js";
import { t } from "../strings/people.js";
import { choice, toggle } from "./controls.js";

/** @import { ClockTerms } from "../types.js" */

await loadStyles("pages");

/** Minutes, plus seconds for each move. The lobby has fewer, so that people meet. */
const CLOCKS = {
  clock: ["none", "1+0", "2+1", "3+2", "5+3", "10+0", "10+5", "15+10"],
  lobbyClock: ["none", "3+2", "5+3", "10+5"],
};

/** @param {keyof typeof CLOCKS} setting */
export function clockChoice(setting) {
  const options = CLOCKS[setting].map((value) => ({ value, label: value === "none" ? common("no_clock") : value }));
  return h("div", { class: "clocks" },
    choice(common("clock"), options, settings[setting], (clock) => remember({ [setting]: clock })),
    h("small", { class: "muted" }, t("clock_explained")));
}

/**
 * @param {keyof typeof CLOCKS} setting
 * @returns {ClockTerms | undefined}
 */
export function chosenClock(setting) {
  const [minutes, seconds] = settings[setting].split("+").map(Number);
  return minutes ? { initial_seconds: minutes * 60, increment_seconds: seconds } : undefined;
}

export function ratedSwitch() {
  return session.player.account && toggle(common("rated"), settings.rated, (rated) => remember({ rated }));
}

export function choseRated() {
  return session.player.account && settings.rated;
}
