import { h } from "../dom.js";
import { t as common } from "../strings/common.js";
import { t } from "../strings/play.js";
import { stone } from "../ui/players.js";

/** @import { Color, View } from "../types.js" */

/**
 * Each side's pieces and, once they move, the count towards a draw.
 * @param {View} view
 */
export function scoreLine({ totals, counter, counter_limit: limit }) {
  /** @param {Color} color */
  const total = (color) => [
    h("span", { class: "visually-hidden" }, `${common(color)} `),
    h("span", { "data-total": color }, totals[color]),
  ];
  return [
    stone("white"), ...total("white"), h("span", { class: "muted" }, " : "), ...total("black"), stone("black"),
    counter !== null && h("span", { class: "counter", vars: { share: counter / limit } },
      h("span", {}, t("counter")), " ", h("span", {}, `${counter}/${limit}`)),
  ];
}
