// Spaced repetition: which problem comes next. A failed one is back in a minute, and a solved one after ever longer.

/** @import { Problem, Progress } from "./games.js" */
import { createEmptyCard, fsrs, Rating } from "#fsrs.js";

export class Schedule {
  /** @param {Problem[]} problems @param {Progress | undefined} progress */
  constructor(problems, progress) {
    /** One for each position, in the order given. */
    this.problems = [...new Map(problems.map((problem) => [problem.sfen, problem])).values()];
    /** It keeps the cards of other decks too. @type {Progress} */
    this.progress = { version: 1, cards: { ...progress?.cards } };
  }

  /** When a problem that has been tried comes back. @param {Problem} problem */
  dueOf = ({ sfen }) => Date.parse(this.progress.cards[sfen].due);

  /** The problems that are due, those never tried, and the rest. The tried ones come in the order of their dates. */
  get piles() {
    const isTried = (/** @type {Problem} */ { sfen }) => sfen in this.progress.cards;
    const tried = this.problems.filter(isTried).sort((a, b) => this.dueOf(a) - this.dueOf(b));
    const due = tried.filter((problem) => this.dueOf(problem) <= Date.now());
    return { due, fresh: this.problems.filter((problem) => !isTried(problem)), later: tried.slice(due.length) };
  }

  /** @param {Problem} problem @param {boolean} isSolved Whether the first answer was right. @returns {Progress} The card that changed. */
  record({ sfen }, isSolved) {
    const [known, now] = [this.progress.cards[sfen], new Date()];
    const rating = isSolved ? (known ? Rating.Good : Rating.Easy) : Rating.Again;
    const { card } = fsrs().next(known ?? createEmptyCard(now), now, rating);
    // Its dates become text, as they would in any store.
    this.progress.cards[sfen] = JSON.parse(JSON.stringify(card));
    return { version: 1, cards: { [sfen]: this.progress.cards[sfen] } };
  }
}
