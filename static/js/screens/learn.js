import { geometryOf } from "../api.js";
import { fill, h } from "../dom.js";
import { setQuery } from "../router.js";
import { playSound } from "../sound.js";
import { t as common } from "../strings/common.js";
import { t } from "../strings/lesson.js";
import { Desk } from "../study/desk.js";
import { EXERCISES } from "../study/lesson.js";
import { partsOf } from "../study/notation.js";
import { Turn, viewsOf } from "../study/turn.js";
import { button, linkButton } from "../ui/controls.js";
import { startGame } from "../ui/setup.js";

/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../router.js" */
/** @import { Geometry, View } from "../types.js" */

/** @param {Visit} visit */
export default async function learnScreen({ query, signal }) {
  const views = await Promise.all(EXERCISES.map(async ({ position }) => (await viewsOf(position))[0]));
  const geometry = await geometryOf(views[0].board);
  signal.throwIfAborted();
  const step = EXERCISES.findIndex(({ name }) => name === query.get("step"));
  return new Lesson(geometry, views, Math.max(step, 0)).el;
}

/** The rules, taught one move at a time. */
class Lesson {
  #step = 0;
  #words = h("div", { class: "verdict", role: "status" });
  #buttons = h("div", { class: "row" });
  #progress = h("ol", { class: "lesson-steps", "aria-label": t("steps") });
  /** @type {Desk} */
  #desk;
  /** @type {Turn} */
  #turn;
  #views;

  /**
   * @param {Geometry} geometry
   * @param {View[]} views where each exercise starts
   * @param {number} step
   */
  constructor(geometry, views, step) {
    this.#views = views;
    this.#desk = new Desk(geometry, { onTap: (point) => this.#turn.tap(point), onDraw: (view) => this.#follow(view) });
    this.#turn = new Turn(this.#desk.table, (move) => this.#judge(move));
    this.el = this.#desk.page({ title: common("learn"), label: (color) => common(color === "white" ? "you" : color) },
      this.#words, this.#buttons, this.#progress);
    this.#begin(step);
  }

  /**
   * @param {number} step
   * @param {boolean} [showsGoal] draws the move to make
   */
  #begin(step, showsGoal = false) {
    const { name, goal } = EXERCISES[step];
    const hadFocus = this.#buttons.contains(document.activeElement);
    this.#step = step;
    setQuery(step > 0 ? { step: name } : {});
    this.#desk.table.draw(this.#views[step]);
    this.#desk.board.suggest(showsGoal && goal ? [goal] : []);
    this.#turn.begin(this.#views[step]);
    this.#say("playing", t(name), showsGoal && goal ? `${t(`${name}_task`)} ${t("goal", { to: goal.to })}` : t(`${name}_task`),
      goal && !showsGoal && button(t("show_me"), () => this.#begin(step, true), { icon: "hint" }));
    fill(this.#progress, EXERCISES.map((exercise, i) => h("li", { class: i < step && "done", "aria-current": i === step && "step" }, t(exercise.name))));
    if (hadFocus) /** @type {HTMLElement} */ (this.#desk.board.el.querySelector('[tabindex="0"]')).focus({ preventScroll: true });
  }

  /** @param {View} view */
  #follow({ prompt }) {
    if (prompt !== "take") return;
    this.#desk.board.suggest([]);
    this.#say("playing", t("take"), t("take_task"));
  }

  /** @param {string} move */
  #judge(move) {
    const step = this.#step;
    const { name, goal } = EXERCISES[step];
    const { from, to } = partsOf(move);
    this.#desk.board.suggest([]);
    if (goal && (from !== goal.from || to !== goal.to)) {
      this.#say("failed", t("not_quite"), t("other_move"), button(common("retry"), () => this.#begin(step, true), { icon: "undo", kind: "primary" }));
    } else if (step + 1 < EXERCISES.length) {
      this.#say("solved", t("well_done"), t(`${name}_done`), button(t("next"), () => this.#begin(step + 1), { kind: "primary" }));
    } else {
      playSound("win");
      this.#say("solved", t("you_won"), t(`${name}_done`),
        button(t("play"), () => startGame({ opponent: "computer", board: this.#views[0].board, level: "easy" }), { kind: "primary" }),
        linkButton(common("help"), "help"));
    }
  }

  /**
   * @param {string} status
   * @param {string} heading
   * @param {string} text
   * @param {...Child} buttons
   */
  #say(status, heading, text, ...buttons) {
    this.#words.dataset.status = status;
    fill(this.#words, h("p", {}, h("strong", {}, heading)), h("p", {}, text));
    fill(this.#buttons, ...buttons);
  }
}
