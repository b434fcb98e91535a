import { api, ApiError, geometryOf } from "../api.js";
import { fill, h } from "../dom.js";
import { navigate, render } from "../router.js";
import { playSound } from "../sound.js";
import { t as prompts } from "../strings/board.js";
import { t as common } from "../strings/common.js";
import { t } from "../strings/puzzles.js";
import { t as study } from "../strings/study.js";
import { analysisOf, share } from "../study/actions.js";
import { Desk } from "../study/desk.js";
import { frozen, Turn } from "../study/turn.js";
import { SECOND, sleep } from "../time.js";
import { button, choice, linkButton } from "../ui/controls.js";
import { card, emptyState, page } from "../ui/page.js";
import { boardChoice } from "../ui/setup.js";

/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../router.js" */
/** @import { Attempt, Puzzle, PuzzleLevel } from "../study/types.js" */
/** @import { Geometry } from "../types.js" */

/** @type {PuzzleLevel[]} */
const LEVELS = ["easy", "medium", "hard"];

/** The rest before each move of a solution that is being shown. */
const SOLUTION_PACE = 0.7 * SECOND;

/** @param {Visit} visit */
export default async function puzzlesScreen({ query, signal }) {
  try {
    /** @type {Puzzle} */
    const puzzle = await api.get(`puzzles/${encodeURIComponent(query.get("id") ?? "daily")}`, { signal });
    return await new PuzzleBoard(await geometryOf(puzzle.board), puzzle, signal).page();
  } catch (error) {
    if (!(error instanceof ApiError) || error.problem.cause !== "no_tables") throw error;
    return page({ title: common("puzzles"), kind: "narrow" },
      card(null, emptyState(t("no_tables"), button(common("retry"), () => render(), { kind: "primary" }))));
  }
}

/** One puzzle, and the player's way through it. */
class PuzzleBoard {
  /** @type {string[]} the player's right moves so far */
  #moves = [];
  #verdict = h("div", { class: "verdict", role: "status" });
  #buttons = h("div", { class: "row" });
  /** @type {Desk} */
  #desk;
  /** @type {Turn} */
  #turn;
  #puzzle;
  #view;
  #wish;
  #signal;

  /**
   * @param {Geometry} geometry
   * @param {Puzzle} puzzle
   * @param {AbortSignal} signal
   */
  constructor(geometry, puzzle, signal) {
    this.#puzzle = puzzle;
    this.#view = puzzle.view;
    this.#signal = signal;
    this.#wish = { board: String(puzzle.board), level: String(puzzle.level) };
    this.#desk = new Desk(geometry, {
      onTap: (point) => this.#turn.tap(point),
      onDraw: ({ prompt }) => prompt === "take" && fill(this.#verdict, h("p", {}, h("strong", {}, prompts("take")))),
    });
    this.#turn = new Turn(this.#desk.table, (move) => this.#try(move));
    this.#resume();
  }

  async page() {
    const { id, date, board, level, depth, view } = this.#puzzle;
    const levels = LEVELS.map((value) => ({ value, label: t(value) }));
    return this.#desk.page({ title: t(date ? "daily" : "puzzle"), near: view.turn },
      this.#verdict,
      this.#buttons,
      h("p", { class: "muted" }, h("span", { class: "badge" }, t(level)), " ", t("depth", { n: depth })),
      card(t("more"),
        await boardChoice(board, (chosen) => (this.#wish.board = String(chosen))),
        choice(t("difficulty"), levels, level, (chosen) => (this.#wish.level = chosen)),
        h("div", { class: "row" },
          button(t("new"), () => this.#next()),
          !date && linkButton(t("daily"), "puzzles"),
          button(study("link"), () => share(view.position, `puzzles?id=${id}`), { icon: "link" }))));
  }

  async #next() {
    const { id } = await api.get(`puzzles/random?${new URLSearchParams(this.#wish)}`, { signal: this.#signal });
    await navigate(`puzzles?id=${id}`);
  }

  /** Waits for a move in the last position that the player reached by right moves. */
  #resume() {
    const { goal, view } = this.#puzzle;
    this.#desk.table.draw(this.#view);
    this.#turn.begin(this.#view);
    const buttons = button(t("show_solution"), () => this.#showSolution(), { icon: "hint" });
    if (this.#moves.length > 0) this.#say("playing", t("right"), t(`go_on_${goal}`), buttons);
    else this.#say("playing", t(`${view.turn}_${goal}`), t(`only_${goal}`), buttons);
  }

  /** @param {string} move */
  async #try(move) {
    /** @type {Attempt} */
    const { status, outcome, views } = await api.post(`puzzles/${this.#puzzle.id}/moves`, { moves: [...this.#moves, move] });
    const view = views[views.length - 1];
    await this.#desk.table.show(status === "playing" ? view : frozen(view));
    if (status === "failed") {
      this.#say(status, t("wrong"), t(outcome === "draw" ? "now_draw" : "now_loss"),
        button(common("retry"), () => this.#resume(), { icon: "undo", kind: "primary" }),
        button(t("show_solution"), () => this.#showSolution(), { icon: "hint" }));
    } else if (status === "solved") {
      playSound("win");
      this.#say(status, t("solved"), t(`done_${this.#puzzle.goal}`), this.#afterwards());
    } else {
      this.#moves.push(move);
      this.#view = view;
      this.#resume();
    }
  }

  async #showSolution() {
    /** @type {Attempt} */
    const { moves, views } = await api.get(`puzzles/${this.#puzzle.id}/solution`);
    this.#turn.begin(null);
    this.#desk.table.draw(frozen(views[0]));
    this.#say("shown", t("solution"), moves.join(", "), this.#afterwards());
    for (const view of views.slice(1)) {
      await sleep(SOLUTION_PACE);
      if (this.#signal.aborted) return;
      await this.#desk.table.show(frozen(view));
    }
  }

  #afterwards() {
    return [
      button(t("next"), () => this.#next(), { kind: "primary" }),
      linkButton(study("analyse"), analysisOf(this.#puzzle.view.position), { icon: "search" }),
    ];
  }

  /**
   * @param {string} status
   * @param {string} heading
   * @param {string} text
   * @param {...Child} buttons
   */
  #say(status, heading, text, ...buttons) {
    const hadFocus = this.#buttons.contains(document.activeElement);
    this.#verdict.dataset.status = status;
    fill(this.#verdict, h("p", {}, h("strong", {}, heading)), h("p", {}, text));
    fill(this.#buttons, ...buttons);
    if (hadFocus) this.#buttons.querySelector("button")?.focus();
  }
}
