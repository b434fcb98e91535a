import { h } from "../dom.js";
import { settings } from "../settings.js";
import { t as common } from "../strings/common.js";
import { t } from "../strings/people.js";
import { button } from "../ui/controls.js";
import { card, page } from "../ui/page.js";
import { boardChoice, startGame } from "../ui/setup.js";
import { chosenClock, clockChoice } from "../ui/terms.js";

/** @type {import("../router.js").Screen} */
export default async function localScreen() {
  const play = () => startGame({ opponent: "local", board: settings.board, clock: chosenClock("clock") });
  return page({ title: common("local"), kind: "narrow" },
    card(null,
      h("p", {}, t("take_turns")), await boardChoice(), clockChoice("clock"),
      button(common("play"), play, { kind: "primary large" })));
}
