// "Find the better move": one side's faults, each as a question.

/** @import { Puzzle } from "./types.js" */
import { MoveEntry } from "#entry.js";

/** `isWin` tells that the answer wins by force. @typedef {Puzzle & { played: string, isWin: boolean }} Question */

export class Quiz {
  index = 0;
  /** How many questions were answered at the first try. */
  score = 0;
  /** @type {"asked" | "played" | "wrong" | "near" | "slower" | "right" | "shown"} */
  state = "asked";
  /** The move that answered the question. @type {string | null} */
  found = null;
  /** The last answer, if it was not right. @type {string | null} */
  missed = null;

  /**
   * @param {Question[]} questions At least one.
   * @param {() => void} changed
   */
  constructor(questions, changed) {
    this.questions = questions;
    this.changed = changed;
    this.entry = this.#newEntry();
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

  /** The move that is being entered, while the question is open. */
  #newEntry() {
    return this.isOpen ? new MoveEntry(this.question.legal, (move) => this.answer(move), this.changed) : null;
  }

  /** @param {string} move */
  answer(move) {
    const { answers, near, played, isWin } = this.question;
    if (near?.includes(move)) return this.#become(isWin ? "slower" : "near", null, move);
    if (!answers.includes(move)) return this.#become(move === played ? "played" : "wrong", null, move);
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

  /** @type {(state: Quiz["state"], found: string | null, missed?: string | null) => void} */
  #become(state, found, missed = null) {
    Object.assign(this, { state, found, missed });
    this.entry = this.#newEntry();
    this.changed();
  }
}
