import { h } from "../dom.js";
import { t as common } from "../strings/common.js";
import { t } from "../strings/play.js";
import { button, linkButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { languageButton, preferences } from "../ui/preferences.js";

/** @import { State } from "../types.js" */

/** @param {State} state */
export function openPauseMenu({ game }) {
  const isPlaying = game.status === "playing";
  const dialog = openDialog(t(isPlaying ? "paused" : "menu"),
    isPlaying && h("p", { class: game.clock ? "problem" : "muted" }, t(game.clock ? "clock_runs" : "saved")),
    h("div", { class: "stack" },
      button(t("resume"), () => dialog.close(), { kind: "primary large" }),
      linkButton(t("new_game"), "./"),
      h("div", { class: "row" }, linkButton(common("help"), "help", { kind: "quiet", icon: "book" }), languageButton())),
    h("div", {}, preferences()));
  dialog.classList.add("pause");
}
