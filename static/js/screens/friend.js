import { settings } from "../settings.js";
import { t as common } from "../strings/common.js";
import { t } from "../strings/people.js";
import { button } from "../ui/controls.js";
import { card, page } from "../ui/page.js";
import { boardChoice, colorChoice, startGame } from "../ui/setup.js";
import { choseRated, chosenClock, clockChoice, ratedSwitch } from "../ui/terms.js";

/** @type {import("../router.js").Screen} */
export default async function friendScreen() {
  const invite = () => startGame({
    opponent: "friend", board: settings.board, color: settings.friendColor, clock: chosenClock("clock"), rated: choseRated(),
  });
  return page({ title: common("friend"), kind: "narrow" },
    card(null,
      await boardChoice(), clockChoice("clock"), colorChoice("friendColor"), ratedSwitch(),
      button(t("get_link"), invite, { kind: "primary large" })));
}
