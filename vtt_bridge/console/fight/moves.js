// Moving the turn on. Two devices, a queue or a habit must never skip a creature between them.

import { attemptAtOnce } from "../ui/guards.js";

/** @import { Table } from "../table.js" */

/** A press of Next turn so soon after the page's own was meant for the turn that has just ended. */
const HABIT_MS = 1_000;

export class Moves {
  #table;
  #onMove;
  #movedItselfAt = Number.NEGATIVE_INFINITY;

  /**
   * @param {Table} table
   * @param {() => void} onMove One has been asked for.
   * @param {() => void} onSettled All are answered or cancelled, whether or not the turn is new.
   */
  constructor(table, onMove, onSettled) {
    this.#table = table;
    this.#onMove = onMove;
    let wasUnderWay = false;
    table.on("queue", () => {
      if (wasUnderWay && !this.underWay) table.shown.then(onSettled);
      wasUnderWay = Boolean(this.underWay);
    });
  }

  /** The last one that is yet to be answered. */
  get underWay() {
    return this.#table.outbox.unsent.findLast(({ message }) => message.type === "initiative");
  }

  /**
   * @param {"next" | "back" | "delay"} step
   * @param {string} label
   */
  make(step, label) {
    if (step === "next" && performance.now() - this.#movedItselfAt < HABIT_MS) return;
    const follows = this.underWay?.message.id;
    const guard = follows ? { follows } : { during: this.#table.state?.order?.current };
    attemptAtOnce(() => this.#table.send({ type: "initiative", do: step, ...guard }, label));
    this.#onMove();
  }

  endTheTurn() {
    this.#movedItselfAt = Number.NEGATIVE_INFINITY;
    this.make("next", "Next turn");
    this.#movedItselfAt = performance.now();
  }
}
