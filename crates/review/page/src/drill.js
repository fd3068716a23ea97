// The drill: a deck's problems on the page's table, in the order that spaced repetition gives.

/** @import { Problem, Progress } from "./games.js" */
/** @import { Reason } from "./types.js" */
import { button, html, keepingFocus } from "#dom.js";
import { MoveEntry } from "#entry.js";
import { readSfen } from "#position.js";
import { Schedule } from "#schedule.js";
import { playersOf, printSheet, saveForShogiHome, sideText, solutionOf } from "#sheet.js";
import { drawTable } from "#table.js";
import { t, textOf } from "#words.js";

/**
 * @typedef {object} Options
 * @property {Problem[]} problems
 * @property {Progress} [progress] What was saved last.
 * @property {(change: Progress) => void} save Gets the one card that an answer has changed, to add to those that are saved.
 * @property {(sfen: string, move: string) => Promise<{ reasons: Reason[] }>} [explain] Tells why an answer is wrong.
 */

class Drill {
  /** @type {"asked" | "played" | "wrong" | "near" | "right" | "shown"} */
  state = "asked";
  /** There is none when nothing is due. @type {Problem | undefined} */
  problem;
  /** The move that is being entered, while a problem is open. @type {MoveEntry | null} */
  entry = null;
  /** Whether the answer to this problem has been counted. */
  #isCounted = false;
  /** Why the last answer is wrong. @type {Reason[]} */
  #reasons = [];

  /** @param {Element} panel @param {Options} options */
  constructor(panel, options) {
    this.panel = panel;
    this.options = options;
    this.schedule = new Schedule(options.problems, options.progress);
    this.#ask(this.#next());
  }

  get #isOpen() {
    return this.state !== "right" && this.state !== "shown";
  }

  #next() {
    const { due, fresh } = this.schedule.piles;
    return due[0] ?? fresh[0];
  }

  /** @param {Problem | undefined} problem */
  #ask(problem) {
    this.problem = problem;
    this.#isCounted = false;
    this.#become("asked");
  }

  /** @param {Drill["state"]} state */
  #become(state) {
    const { problem } = this;
    this.state = state;
    this.#reasons = [];
    const answer = (/** @type {string} */ move) => problem && this.#answer(problem, move);
    this.entry = problem && this.#isOpen ? new MoveEntry(problem.legal, answer, () => this.draw()) : null;
    // A near miss is neither a failure nor a solution.
    if (!problem || this.#isCounted || state === "asked" || state === "near") return;
    this.#isCounted = true;
    this.options.save(this.schedule.record(problem, state === "right"));
  }

  /** @param {Problem} problem @param {string} move */
  async #answer({ sfen, candidates, near, actualMove, reasons }, move) {
    if (candidates.some(({ usi, accepted }) => accepted && usi === move)) this.#become("right");
    else this.#become(near.includes(move) ? "near" : move === actualMove.usi ? "played" : "wrong");
    this.draw();
    if (this.state !== "wrong" && this.state !== "played") return;
    const { entry } = this;
    const trial = this.state === "played" ? { reasons } : await this.options.explain?.(sfen, move);
    if (!trial || entry !== this.entry) return;
    // A reason about the better move would give the answer away.
    this.#reasons = trial.reasons.filter((reason) => reason.pv[0] === move);
    this.draw();
  }

  /** @type {(id: string, action: () => void, isDisabled?: boolean) => HTMLElement} */
  #button(id, action, isDisabled) {
    const act = () => {
      action();
      this.draw();
    };
    return button({ "data-key": id, disabled: isDisabled ? "" : null }, act, t(id));
  }

  /** @param {Problem} problem */
  #drawProblem(problem) {
    const { sfen, previousMove, candidates } = problem;
    const [position, isOpen] = [readSfen(sfen), this.#isOpen];
    const { side } = position;
    const arrow = isOpen ? undefined : { move: candidates[0].usi, side, kind: /** @type {const} */ ("better") };
    drawTable({ position, near: side, lastMove: previousMove?.usi, arrow, entry: this.entry }, playersOf(problem));
    const verdict =
      this.state === "asked" ? t("drill-question", { side: sideText(problem, side) }) : t(`quiz-${this.state}`);
    const message = [verdict, ...this.#reasons.map(textOf)].join(" ");
    // Each button keeps its place, so that a double tap skips nothing.
    const steps = [
      this.#button("quiz-show", () => this.#become("shown"), !isOpen),
      this.#button("quiz-next", () => this.#ask(this.#next()), isOpen),
    ];
    return [
      html("div", { class: "buttons" }, ...steps),
      html("p", { class: "drill-message", role: "status", "data-state": this.state }, message),
      ...(isOpen ? [] : solutionOf(problem)),
    ];
  }

  /** @param {Problem | undefined} next */
  #drawRest(next) {
    if (!next) return [html("p", {}, t("drill-empty"))];
    const date = new Date(this.schedule.dueOf(next)).toLocaleString(document.documentElement.lang);
    const ahead = this.#button("drill-ahead", () => this.#ask(next));
    return [html("p", { role: "status" }, t("drill-done", { date })), html("div", { class: "buttons" }, ahead)];
  }

  draw() {
    const { due, fresh, later } = this.schedule.piles;
    const all = [...due, ...fresh, ...later];
    const count = html(
      "p",
      { class: "faint" },
      t("drill-count", { all: all.length, due: due.length, fresh: fresh.length }),
    );
    const files = [
      this.#button("drill-export", () => saveForShogiHome(all)),
      this.#button("drill-print", () => printSheet(all)),
    ];
    keepingFocus(() => {
      const main = this.problem ? this.#drawProblem(this.problem) : this.#drawRest(later[0]);
      this.panel.replaceChildren(...main, ...(all.length ? [count, html("div", { class: "buttons" }, ...files)] : []));
    });
    this.panel.classList.add("drill");
    this.panel.classList.toggle("idle", !this.problem);
  }
}

/**
 * A drill that fills `panel` and draws on the page's table. The page passes its `entry` to `listenToTable`, and calls
 * its `draw` at first and after a change of language. While no problem is on the table, the panel has the class `idle`.
 * @type {(panel: Element, options: Options) => Drill}
 */
export const mountDrill = (panel, options) => new Drill(panel, options);
