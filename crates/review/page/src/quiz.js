// "Find the better move": one side's faults, each as a question.

/** @import { Picker } from "./board.js" */
/** @import { Puzzle } from "./types.js" */
import { destinationOf, originOf } from "./position.js";

/** @typedef {Puzzle & { played: string }} Question */

export class Quiz {
  index = 0;
  /** How many were answered at the first try. */
  score = 0;
  /** @type {"asked" | "played" | "wrong" | "right" | "shown"} */
  state = "asked";
  /** @type {string | null} */
  selected = null;
  /** A move that waits to be told whether it promotes. @type {string | null} */
  undecided = null;
  /** The move that answered the question. @type {string | null} */
  found = null;

  /**
   * @param {Question[]} questions At least one.
   * @param {() => void} changed
   */
  constructor(questions, changed) {
    this.questions = questions;
    this.changed = changed;
  }

  get question() {
    return this.questions[this.index];
  }

  get isOpen() {
    return this.state !== "right" && this.state !== "shown";
  }

  get isLast() {
    return this.index + 1 === this.questions.length;
  }

  /** @returns {Picker} */
  get picker() {
    const { legal } = this.question;
    const moves = legal.filter((move) => originOf(move) === this.selected);
    return {
      origins: [...new Set(legal.map(originOf))],
      selected: this.selected,
      targets: [...new Set(moves.map(destinationOf))],
      pick: (place) => this.#pick(place),
    };
  }

  /** @param {string} place */
  #pick(place) {
    const plain = this.selected + place;
    const moves = this.question.legal.filter((move) => move.startsWith(plain));
    if (moves.length === 1) return this.answer(moves[0]);
    this.undecided = moves.length ? plain : null;
    if (!moves.length) this.selected = place === this.selected ? null : place;
    this.changed();
  }

  /** @param {string} move */
  answer(move) {
    const { answers, played } = this.question;
    if (!answers.includes(move)) return this.#become(move === played ? "played" : "wrong", null);
    if (this.state === "asked") this.score += 1;
    this.#become("right", move);
  }

  show() {
    this.#become("shown", this.question.answers[0]);
  }

  next() {
    this.index += 1;
    this.#become("asked", null);
  }

  /** @type {(state: Quiz["state"], found: string | null) => void} */
  #become(state, found) {
    Object.assign(this, { state, found, selected: null, undecided: null });
    this.changed();
  }
}
