// A review on the page: which position is shown, and everything that changes it.

/** @import { Scene } from "./board.js" */
/** @import { Line, Puzzle, Review, Side } from "./types.js" */
import { clamp, readAddress, writeAddress } from "#address.js";
import { button, byId, fill, html, keepingFocus, scrollToCurrent } from "#dom.js";
import { drawGraph } from "#graph.js";
import { factsText, faultRows, lineBlock, sheetRows, sideCard, verdict } from "#notes.js";
import { other, SIDES, writeSfen } from "#position.js";
import { Quiz } from "#quiz.js";
import { adviceOf, shownBy, stopsOf } from "#stops.js";
import { drawTable } from "#table.js";
import { MARK, playerName, sideName, t } from "#words.js";

export class Viewer {
  /** @type {Quiz | null} */
  quiz = null;
  /** The ply whose comment is shown. */
  #commented = -1;

  /**
   * @param {Review} review
   * @param {Puzzle[]} puzzles
   */
  constructor(review, puzzles) {
    this.review = review;
    this.puzzles = puzzles;
    this.stops = stopsOf(review);
    this.view = readAddress(this.stops, location.hash);
  }

  /** While a question is open the board stays where it is, and nothing gives the answer away. */
  get isAsking() {
    return this.quiz?.isOpen ?? false;
  }

  get plot() {
    const { stops, view, review } = this;
    return { stops, near: view.near, current: view.ply, turningPoint: review.turning_point };
  }

  followAddress() {
    this.quiz = null;
    this.view = readAddress(this.stops, location.hash);
    this.draw();
  }

  /** @param {number} ply */
  goTo(ply) {
    if (this.isAsking) return;
    Object.assign(this.view, { ply: clamp(ply, this.stops.length - 1), line: null, step: 0 });
    this.draw();
  }

  /** Stepping back out of a line lands where it left the game. @type {(line: Line, step: number) => void} */
  enter(line, step) {
    if (step <= 0) return this.goTo(line.from);
    Object.assign(this.view, { line, step: clamp(step, line.pv.length) });
    this.draw();
  }

  /** @param {number} by */
  advance(by) {
    const { ply, line, step } = this.view;
    if (line) this.enter(line, step + by);
    else this.goTo(ply + by);
  }

  /** @param {1 | -1} direction */
  nearestFault(direction) {
    const faults = this.stops.filter((stop) => stop.fault && (stop.ply - this.view.ply) * direction > 0);
    return faults.at(direction > 0 ? 0 : -1);
  }

  flip() {
    this.view.near = other(this.view.near);
    this.draw();
  }

  /** Leaves the line, or else the quiz. */
  leave() {
    if (!this.view.line) this.quiz = null;
    this.goTo(this.view.ply);
  }

  /** @param {Side} side */
  #questionsOf(side) {
    const turnOf = (/** @type {Puzzle} */ puzzle) => this.review.moves[puzzle.ply - 1];
    const own = this.puzzles.filter((puzzle) => turnOf(puzzle).side === side);
    return own.map((puzzle) => {
      const { move, missed_mate, best } = turnOf(puzzle);
      return { ...puzzle, played: move, isWin: "mate" in (missed_mate ?? best).score };
    });
  }

  /** @param {Side} side */
  #startQuiz(side) {
    const quiz = new Quiz(this.#questionsOf(side), () => this.#followQuiz(quiz));
    this.quiz = quiz;
    this.view.near = side;
    this.#followQuiz(quiz);
    byId("side").scrollTop = 0;
    byId("notes").scrollTop = 0;
    byId("quiz").focus({ preventScroll: true });
  }

  /** @param {Quiz} quiz */
  #followQuiz({ question: { ply }, found }) {
    const advice = adviceOf(this.stops[ply]);
    if (found && advice) {
      const line = found === advice.pv[0] ? advice : { ...advice, kind: "answer", pv: [found], notation: [] };
      Object.assign(this.view, { ply, line, step: 1 });
    } else {
      Object.assign(this.view, { ply: ply - 1, line: null, step: 0 });
    }
    this.draw();
  }

  /** Draws everything, as a change of language needs. */
  drawAll() {
    const { review, stops } = this;
    const goTo = (/** @type {number} */ ply) => this.goTo(ply);
    document.title = SIDES.map((side) => playerName(review, side)).join(" – ");
    byId("title").textContent = document.title;
    byId("facts").textContent = factsText(review);
    byId("moves").replaceChildren(...sheetRows(review, stops, goTo));
    byId("faults").replaceChildren(...faultRows(review, stops, goTo));
    byId("totals").replaceChildren(...SIDES.map((side) => sideCard(review, stops, side, goTo)));
    const quizzes = SIDES.filter((side) => this.#questionsOf(side).length).map((side) => {
      const label = t("quiz-start", {
        side: MARK[side] + sideName(review, side),
        count: this.#questionsOf(side).length,
      });
      return button({ "data-quiz": side }, () => this.#startQuiz(side), label);
    });
    byId("quizzes").replaceChildren(...quizzes);
    this.draw();
  }

  draw() {
    keepingFocus(() => {
      document.body.classList.toggle("asking", this.isAsking);
      this.#drawTable();
      this.#drawControls();
      this.#drawQuiz();
      this.#drawNotes();
    });
    writeAddress(this.stops, this.view);
  }

  #drawTable() {
    const { review, stops, view, quiz } = this;
    const { position, lastMove, notation } = shownBy(stops, view);
    const advice = adviceOf(stops[view.ply])?.pv[0];
    /** @type {Scene} */
    const scene = { position, lastMove, near: view.near, entry: quiz?.entry ?? null };
    if (quiz?.isOpen) {
      scene.arrow = { move: quiz.question.played, side: position.side, kind: "played" };
    } else if (advice && !view.line) {
      scene.arrow = { move: advice, side: other(position.side), kind: "better" };
    }
    drawTable(scene, review, notation);
    byId("table").classList.toggle("in-line", view.line !== null);
    Object.assign(byId("sfen"), { value: writeSfen(position) });
    byId("copied").textContent = "";
  }

  #drawControls() {
    const { review, stops, view, isAsking } = this;
    const turn = review.moves[view.ply];
    const notation = view.line?.notation[view.step - 1] ?? "";
    const status = isAsking
      ? [t("quiz-question", { move: `${turn.number}. ${turn.notation}` })]
      : view.line
        ? [html("span", { class: "faint" }, t(`line-${view.line.kind}`)), html("span", { lang: "ja" }, notation)]
        : verdict(review, stops[view.ply]);
    byId("status").replaceChildren(...status);
    byId("leave").hidden = !view.line;
    for (const id of ["first", "back", "forward", "last"]) byId(id).toggleAttribute("disabled", isAsking);
    byId("previous-fault").toggleAttribute("disabled", isAsking || !this.nearestFault(-1));
    byId("next-fault").toggleAttribute("disabled", isAsking || !this.nearestFault(1));
  }

  #drawQuiz() {
    const { quiz } = this;
    byId("quiz").hidden = !quiz;
    if (!quiz) return;
    const count = quiz.questions.length;
    const isOver = quiz.isLast && !quiz.isOpen;
    const score = isOver ? [t("quiz-score", { score: quiz.score, count })] : [];
    byId("quiz-title").textContent = t("quiz-title", { index: quiz.index + 1, count });
    fill(byId("quiz-message"), { "data-state": quiz.state }).textContent = [t(`quiz-${quiz.state}`), ...score].join(
      " ",
    );
    byId("quiz-show").hidden = !quiz.isOpen;
    byId("quiz-next").hidden = quiz.isOpen || isOver;
  }

  #drawNotes() {
    const { review, view } = this;
    const stop = this.stops[view.ply];
    const side = MARK[view.near] + sideName(review, view.near);
    drawGraph(fill(byId("graph"), { "aria-label": t("graph", { side }) }), this.plot);
    const isTimed = review.moves.some((turn) => turn.time_ms);
    byId("graph-title").textContent = t(isTimed ? "graph-with-time" : "graph", { side });
    const enter = (/** @type {Line} */ line, /** @type {number} */ step) => this.enter(line, step);
    byId("lines").replaceChildren(...stop.lines.map((line) => lineBlock(line, view, enter)));
    if (this.#commented !== view.ply) {
      this.#commented = view.ply;
      byId("comment").textContent = stop.comment;
      byId("comment").scrollTop = 0;
    }
    for (const row of document.querySelectorAll(".row[aria-current]")) row.removeAttribute("aria-current");
    for (const row of document.querySelectorAll(`.row[data-ply="${view.ply}"]`)) fill(row, { "aria-current": "step" });
    for (const id of ["moves", "faults"]) scrollToCurrent(byId(id));
  }
}
