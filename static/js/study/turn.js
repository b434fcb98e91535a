import { api, ApiError } from "../api.js";
import { explain } from "../strings/errors.js";
import { toast } from "../ui/toast.js";

/** @import { Table } from "../board/table.js" */
/** @import { View } from "../types.js" */

/**
 * The view of a position, and of each one after the moves.
 * @param {string} position
 * @param {string[]} [moves]
 * @returns {Promise<View[]>}
 */
export async function viewsOf(position, moves = []) {
  return (await api.post("line", { position, moves })).views;
}

/**
 * @param {View} view
 * @returns {View} one that invites no move
 */
export function frozen(view) {
  return { ...view, prompt: "wait", targets: [], movable: {} };
}

/** Makes moves from taps outside a game, by asking the server what each tap means. */
export class Turn {
  /** @type {View | null} */
  #view = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #table;
  #onMove;

  /**
   * @param {Table} table
   * @param {(move: string) => unknown} onMove told of a whole move, which is then on the table
   */
  constructor(table, onMove) {
    this.#table = table;
    this.#onMove = onMove;
  }

  /**
   * Takes taps on a view from now on, or none with null.
   * @param {View | null} view
   */
  begin(view) {
    this.#view = view?.prompt === "over" ? null : view;
  }

  /**
   * Taps wait their turn, since a drag sends two at once.
   * @param {string} point
   */
  tap(point) {
    this.#queue = this.#queue.then(() => this.#send(point)).catch((error) => {
      if (!(error instanceof ApiError)) console.error(error);
      this.#table.refuse(point);
      toast(explain(error));
    });
  }

  /** @param {string} point */
  async #send(point) {
    const before = this.#view;
    if (!before) return;
    /** @type {View} */
    const answer = await api.post("view", { position: before.position, taps: [...before.taps, point] });
    if (this.#view !== before) return;
    // The answer knows one position, and nothing of the moves that led to it.
    const steps = [...before.steps, ...answer.steps];
    const lost = { white: before.lost.white + answer.lost.white, black: before.lost.black + answer.lost.black };
    if (!answer.move) {
      this.#table.show((this.#view = { ...answer, steps, lost }));
      return;
    }
    this.#view = null;
    this.#table.show(frozen({ ...answer, steps, lost }));
    try {
      await this.#onMove(answer.move);
    } catch (error) {
      this.#table.draw((this.#view = before));
      throw error;
    }
  }
}
