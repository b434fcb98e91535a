import { fill, h, loadStyles } from "../dom.js";
import { Table } from "../board/table.js";
import { t as common } from "../strings/common.js";
import { t as play } from "../strings/play.js";
import { page } from "../ui/page.js";
import { other } from "../ui/players.js";

/** @import { Child } from "../dom.js" */
/** @import { Color, Geometry, View } from "../types.js" */

await loadStyles("study");

/** A table with a panel beside it: the frame of every screen for learning. */
export class Desk {
  #counter = h("span", { class: "desk-counter" });

  /**
   * @param {Geometry} geometry
   * @param {{onTap?: (point: string) => void, onDraw?: (view: View) => void}} [listeners]
   */
  constructor(geometry, { onTap, onDraw } = {}) {
    this.table = new Table(geometry, {
      onTap,
      onDraw: (view) => {
        fill(this.#counter, Boolean(view.counter) && `${play("counter")} ${view.counter}/${view.counter_limit}`);
        onDraw?.(view);
      },
    });
    this.board = this.table.board;
    this.board.el.classList.add("with-coordinates");
  }

  /**
   * @param {object} options
   * @param {string} options.title
   * @param {Color} [options.near] the side whose hand is below the board
   * @param {(color: Color) => Child} [options.label] what stands beside a hand
   * @param {...Child} panel
   */
  page({ title, near = "white", label = common }, ...panel) {
    /** @type {(color: Color, extra?: Child) => HTMLElement} */
    const side = (color, extra) => h("div", { class: "desk-side" }, this.table.hands[color].el, h("div", {}, label(color), extra));
    return page({ title, kind: "wide study" },
      h("div", { class: "desk" }, side(other(near), this.#counter), this.board.el, side(near)),
      h("div", { class: "desk-panel stack" }, ...panel));
  }
}
