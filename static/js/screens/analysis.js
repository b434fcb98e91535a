import { api, geometryOf } from "../api.js";
import { MoveList } from "../board/move-list.js";
import { fill, h, update } from "../dom.js";
import { setQuery } from "../router.js";
import { settings } from "../settings.js";
import { t } from "../strings/analysis.js";
import { t as prompts } from "../strings/board.js";
import { t as common } from "../strings/common.js";
import { explain } from "../strings/errors.js";
import { t as study } from "../strings/study.js";
import { analysisOf, playFrom, share } from "../study/actions.js";
import { Desk } from "../study/desk.js";
import { editor } from "../study/editor.js";
import { Stepper, turnTo } from "../study/stepper.js";
import { Turn, viewsOf } from "../study/turn.js";
import { continuations, labelsFor, valueList } from "../study/values.js";
import { standing } from "../study/verdicts.js";
import { sleep } from "../time.js";
import { button, linkButton, oneAtATime } from "../ui/controls.js";
import { toast } from "../ui/toast.js";

/** @import { Visit } from "../router.js" */
/** @import { Analysis } from "../study/types.js" */
/** @import { Geometry, View } from "../types.js" */

const THINKING_MS = 700;
/** A position that is only stepped over is not analysed. */
const SETTLING_MS = 150;

/** @param {Visit} visit */
export default async function analysisScreen({ query, signal }) {
  const position = query.get("position") ?? (await geometryOf(Number(query.get("board") ?? settings.board))).start;
  const moves = query.get("moves")?.split(" ") ?? [];
  const views = await viewsOf(position, moves);
  const geometry = await geometryOf(views[0].board);
  signal.throwIfAborted();
  if (query.has("edit")) return editor(geometry, views[0]);
  const ply = Math.trunc(Number(query.get("ply") ?? moves.length));
  return new AnalysisBoard(geometry, { moves, views }, views[ply] ? ply : 0, signal).el;
}

/** @typedef {{moves: string[], views: View[]}} Line */

/** A line of moves to try out, with the value of every move at each ply. */
class AnalysisBoard {
  /** @type {Map<string, Analysis>} by position */
  #known = new Map();
  #thinking = new AbortController();
  #verdict = h("div", { class: "verdict", role: "status" });
  #values = h("ul", { class: "values", "aria-label": t("values") });
  #edit = linkButton(t("edit"), "analysis?edit", { icon: "settings" });
  #play = button(study("play_from_here"), () => playFrom(this.#view), { kind: "primary" });
  #moves = new MoveList((ply) => this.#goTo(ply));
  /** @type {Desk} */
  #desk;
  /** @type {Turn} */
  #turn;
  /** @type {View} on the table, a half-made turn included */
  #shown;
  #line;
  #ply;
  #stepper;
  #signal;

  /**
   * @param {Geometry} geometry
   * @param {Line} line
   * @param {number} ply
   * @param {AbortSignal} signal
   */
  constructor(geometry, line, ply, signal) {
    this.#line = line;
    this.#ply = ply;
    this.#signal = signal;
    this.#shown = this.#view;
    this.#desk = new Desk(geometry, { onTap: (point) => this.#turn.tap(point), onDraw: (view) => this.#drawValues(view) });
    this.#turn = new Turn(this.#desk.table, (move) => this.#extend(move));
    this.#stepper = new Stepper((to) => this.#goTo(to), signal);
    this.el = this.#desk.page({ title: common("analysis") },
      this.#stepper.el, this.#verdict, this.#values, h("small", { class: "muted" }, t("key")), this.#moves.el, this.#play,
      h("div", { class: "row" }, this.#edit, button(study("share"), () => share(this.#view.position), { icon: "link" })));
    this.#goTo(ply);
  }

  get #view() {
    return this.#line.views[this.#ply];
  }

  /** @param {string} move replaces the rest of the line, unless it is that line's next move */
  async #extend(move) {
    const ply = this.#ply;
    if (move !== this.#line.moves[ply]) {
      const moves = [...this.#line.moves.slice(0, ply), move];
      this.#line = { moves, views: await viewsOf(this.#line.views[0].position, moves) };
    }
    if (!this.#signal.aborted) this.#goTo(ply + 1);
  }

  /** @param {number} ply */
  #goTo(ply) {
    const { moves, views } = this.#line;
    const by = ply - this.#ply;
    this.#ply = ply;
    turnTo(this.#desk.table, this.#view, by);
    this.#turn.begin(this.#view);
    this.#stepper.draw(ply, moves.length);
    this.#moves.draw(moves, { current: ply, first: views[0].turn });
    update(this.#edit, { href: `${analysisOf(this.#view.position)}&edit` });
    update(this.#play, { disabled: this.#view.prompt === "over" });
    setQuery({ position: views[0].position, ...(moves.length > 0 && { moves: moves.join(" "), ply: String(ply) }) });
    this.#think(this.#view);
  }

  /** @param {View} view */
  async #think({ position, prompt }) {
    this.#thinking.abort();
    this.#thinking = new AbortController();
    const signal = AbortSignal.any([this.#thinking.signal, this.#signal]);
    if (prompt === "over" || this.#known.has(position)) return;
    try {
      await sleep(SETTLING_MS);
      this.#known.set(position, await api.post("analysis", { position, time_ms: THINKING_MS }, { signal }));
      this.#drawValues(this.#shown);
    } catch (error) {
      if (!signal.aborted) fill(this.#verdict, h("p", { class: "problem" }, explain(error)), button(common("retry"), () => this.#goTo(this.#ply)));
    }
  }

  /** @param {View} view */
  #drawValues(view) {
    this.#shown = view;
    const analysis = view.prompt === "wait" ? undefined : this.#known.get(view.position);
    const values = analysis?.moves ?? [];
    this.#desk.board.label(labelsFor(view, values));

    const hadFocus = this.#values.contains(document.activeElement);
    fill(this.#values, valueList(continuations(view, values).map(({ value }) => value), (move) => oneAtATime(() => this.#extend(move), toast)()));
    if (hadFocus) update(this.#verdict, { tabindex: -1 }).focus({ preventScroll: true });
    if (view.prompt !== "wait") fill(this.#verdict, describe(view, analysis));
  }
}

/**
 * @param {View} view
 * @param {Analysis} [analysis]
 */
function describe({ result, turn, prompt }, analysis) {
  if (result) return h("p", {}, h("strong", {}, common(result.winner ? `${result.winner}_wins` : "draw")));
  const forWhite = turn === "white" ? 1 : -1;
  return [
    analysis ? standing({ score: forWhite * analysis.moves[0].score, exact: analysis.exact }) : h("p", { class: "standing muted" }, t("thinking")),
    h("p", { class: "muted" }, prompt === "take" ? prompts("take") : study(`${turn}_to_move`)),
  ];
}
