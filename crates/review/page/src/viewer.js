// A review on the page: which position is shown, and everything that changes it.

/** @import { Scene } from "./board.js" */
/** @import { Line, Picker, Puzzle, Review, Side, Trial } from "./types.js" */
import { clamp, readAddress, writeAddress } from "#address.js";
import { button, byId, fill, html, keepingFocus, scrollToCurrent } from "#dom.js";
import { drawGraph } from "#graph.js";
import { engineText, factsText, faultRows, lineBlock, sheetRows, sideCard, trialVerdict, verdict } from "#notes.js";
import { other, SIDES, writeSfen } from "#position.js";
import { Quiz } from "#quiz.js";
import { adviceOf, shownBy, stopsOf, trialLines } from "#stops.js";
import { drawTable } from "#table.js";
import { MARK, playerName, sideName, t } from "#words.js";

/** How long each move of a line that plays by itself is shown, in milliseconds. */
const BEAT = 900;

/** @typedef {Pick<Line, "from" | "pv" | "notation">} Stem Moves that leave the game, or none. */

export class Viewer {
  /** @type {Quiz | null} */
  quiz = null;
  /** The move that was last tried, once it is judged. @type {{ judged?: Trial, side: Side, lines: Line[] } | null} */
  #trial = null;
  /** The next move of a line that plays by itself. @type {ReturnType<typeof setTimeout> | undefined} */
  #beat;
  /** The ply that the notes were last drawn for. */
  #noted = -1;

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

  // The site has an engine and the record's tree, so it overrides the next four.

  /** @returns {Picker | null} */
  get entry() {
    return this.view.line ? null : (this.quiz?.entry ?? null);
  }

  /** The lines that are offered. */
  get lines() {
    return this.stops[this.view.ply].lines;
  }

  get comment() {
    return this.stops[this.view.ply].comment;
  }

  /** With no engine, only the game's own move can be judged. @type {(stem: Stem, move: string) => Promise<Trial | undefined>} */
  async judge({ from }, move) {
    const turn = this.review.moves.at(from);
    return turn && move === turn.move ? { reasons: [], ...turn } : undefined;
  }

  /** Shows what comes of a move by the side to move at the end of `stem`. @type {(stem: Stem, move: string) => Promise<void>} */
  async tryMove(stem, move) {
    const first = this.review.moves[0].side;
    const trial = { side: (stem.from + stem.pv.length) % 2 ? other(first) : first, lines: [] };
    this.#trial = trial;
    /** @type {Trial | undefined} */
    let judged;
    try {
      judged = await this.judge(stem, move);
    } finally {
      if (this.#trial === trial) {
        this.#trial = judged ? { ...trial, judged, lines: trialLines(judged, stem, this.isAsking) } : null;
        keepingFocus(() => this.#drawTrial());
      }
    }
  }

  /** Ends whatever is under way, before the page is taken down. */
  close() {
    clearTimeout(this.#beat);
    this.#trial = null;
  }

  followAddress() {
    this.close();
    this.quiz = null;
    this.view = readAddress(this.stops, location.hash);
    this.draw();
  }

  /** A fault is shown from the position before it, unless it `isMade`. @type {(ply: number, isMade?: boolean) => void} */
  goTo(ply, isMade = false) {
    Object.assign(this.view, { line: null, step: 0 });
    if (!this.isAsking) {
      this.#trial = null;
      this.view.ply = clamp(ply, this.stops.length - 1);
      this.view.isBefore = !isMade && !!this.stops[this.view.ply].fault;
    }
    this.draw();
  }

  /** Stepping back out of a line lands where it left the game. @type {(line: Line, step: number) => void} */
  enter(line, step) {
    const { ply } = this.view;
    if (step <= 0) return line.from < ply && this.stops[ply].fault ? this.goTo(ply) : this.goTo(line.from, true);
    Object.assign(this.view, { line, step: clamp(step, line.pv.length) });
    this.draw();
  }

  /** Plays a line through, until the reader does something else. @type {(line: Line, step?: number) => void} */
  play(line, step = 1) {
    this.enter(line, step);
    if (step < line.pv.length) this.#beat = setTimeout(() => this.play(line, step + 1), BEAT);
  }

  /** @param {number} by */
  advance(by) {
    const { ply, line, step, isBefore } = this.view;
    if (line) this.enter(line, step + by);
    else if (this.stops[ply].fault && by === (isBefore ? 1 : -1)) this.goTo(ply, isBefore);
    else this.goTo(ply + by, by !== 1 || ply + 1 === this.stops.length);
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
    if (this.view.line) this.goTo(this.view.ply, !this.view.isBefore);
    else this.endQuiz();
  }

  endQuiz() {
    const ply = this.quiz?.question.ply;
    this.quiz = null;
    if (ply) this.goTo(ply);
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
    byId("quiz").focus({ preventScroll: true });
  }

  /** @param {Quiz} quiz */
  #followQuiz({ question: { ply }, found, missed, entry }) {
    const advice = adviceOf(this.stops[ply]);
    if (found && advice) {
      const line = found === advice.pv[0] ? advice : { ...advice, kind: "answer", pv: [found], notation: [] };
      Object.assign(this.view, { ply, line, step: 1, isBefore: true });
    } else {
      Object.assign(this.view, { ply: ply - 1, line: null, step: 0, isBefore: false });
    }
    if (!missed) this.#trial = null;
    else if (!entry?.selected && missed !== this.#trial?.judged?.move) {
      this.tryMove({ from: ply - 1, pv: [], notation: [] }, missed);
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
    byId("engine").textContent = engineText(review);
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
    clearTimeout(this.#beat);
    keepingFocus(() => {
      document.body.classList.toggle("asking", this.isAsking);
      this.#drawTable();
      this.#drawControls();
      this.#drawQuiz();
      this.#drawTrial();
      this.#drawNotes();
    });
    writeAddress(this.stops, this.view);
  }

  #drawTable() {
    const { review, stops, view, quiz, entry } = this;
    const { position, lastMove, notation } = shownBy(stops, view);
    const advice = adviceOf(stops[view.ply])?.pv[0];
    /** @type {Scene} */
    const scene = { position, lastMove, near: view.near, entry };
    if (!view.line && quiz?.isOpen) {
      scene.played = quiz.question.played;
    } else if (!view.line && view.isBefore) {
      scene.played = stops[view.ply].turn?.move;
      if (advice) scene.arrow = { move: advice, side: position.side, kind: "better" };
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
    const isHeld = isAsking && !view.line;
    const status = isHeld
      ? [t("quiz-question", { move: `${turn.number}. ${turn.notation}` })]
      : view.line
        ? [html("span", { class: "faint" }, t(`line-${view.line.kind}`)), html("span", { lang: "ja" }, notation)]
        : verdict(review, stops[view.ply]);
    byId("status").replaceChildren(...status);
    byId("leave").hidden = !view.line;
    byId("leave").textContent = t(isAsking ? "quiz-back" : "leave");
    for (const id of ["first", "back", "forward", "last"]) byId(id).toggleAttribute("disabled", isHeld);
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
    // Each button keeps its place, so that a second tap on one cannot press another.
    byId("quiz-show").toggleAttribute("disabled", !quiz.isOpen);
    byId("quiz-next").toggleAttribute("disabled", quiz.isOpen || isOver);
  }

  #drawTrial() {
    const { judged, side = "black", lines = [] } = this.#trial ?? {};
    const heading = judged ? trialVerdict(judged, side) : html("p", { class: "faint" }, t("trial-thinking"));
    byId("trial").hidden = !this.#trial;
    byId("trial").replaceChildren(heading, ...lines.map((line, index) => lineBlock(line, `trial${index}`, this)));
  }

  #drawNotes() {
    const { review, view } = this;
    const side = MARK[view.near] + sideName(review, view.near);
    drawGraph(fill(byId("graph"), { "aria-label": t("graph", { side }) }), this.plot);
    const isTimed = review.moves.some((turn) => turn.time_ms);
    byId("graph-title").textContent = t(isTimed ? "graph-with-time" : "graph", { side });
    byId("lines").replaceChildren(...this.lines.map((line, index) => lineBlock(line, `line${index}`, this)));
    byId("comment").textContent = this.comment;
    if (this.#noted !== view.ply) byId("reading").scrollTop = 0;
    this.#noted = view.ply;
    for (const row of document.querySelectorAll(".row[aria-current]")) row.removeAttribute("aria-current");
    for (const row of document.querySelectorAll(`.row[data-ply="${view.ply}"]`)) fill(row, { "aria-current": "step" });
    for (const id of ["moves", "faults", "reading"]) scrollToCurrent(byId(id));
  }
}
