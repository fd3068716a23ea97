// Analysis that deepens. No message reaches a worker while it searches, so it searches a slice of time at a go.

/** @import { Variation } from "../../review/page/src/types.js" */
/** @import { Game } from "./types.js" */
import { retain } from "./engine.js";

const LINES = 3;
/** In milliseconds. A new position waits for the end of the slice that is under way. */
const FIRST_SLICE = 60;
const LONGEST_SLICE = 600;
/** After this long on one position it pauses, to spare a battery. */
const PATIENCE = 30_000;

export class Analyser {
  /** The deepest lines so far. @type {Variation[]} */
  lines = [];
  /** @type {{ game: Game, slice: number, spent: number } | null} */
  #task = null;
  #isSearching = false;
  #worker;

  /**
   * @param {AbortSignal} signal Ends it for good.
   * @param {() => void} changed
   */
  constructor(signal, changed) {
    this.#worker = retain(signal);
    this.changed = changed;
  }

  get isThinking() {
    return this.#task !== null;
  }

  pause() {
    this.#task = null;
  }

  forget() {
    this.pause();
    this.lines = [];
  }

  /** Thinks about a game's last position. If that is a new one, forget the old first. @param {Game} game */
  async think(game) {
    this.#task = { game, slice: FIRST_SLICE, spent: 0 };
    if (this.#isSearching) return;
    this.#isSearching = true;
    try {
      while (this.#task) await this.#deepen(this.#task);
    } catch (error) {
      this.pause();
      this.changed();
      throw error;
    } finally {
      this.#isSearching = false;
    }
  }

  /** @param {{ game: Game, slice: number, spent: number }} task */
  async #deepen(task) {
    const { lines, is_settled } = await (await this.#worker()).calls.analyse(task.game, LINES, task.slice);
    if (task !== this.#task) return;
    const [depth, shown] = [lines[0]?.depth ?? -1, this.lines[0]?.depth ?? -1];
    if (depth > shown || is_settled) this.lines = lines;
    task.spent += task.slice;
    task.slice = Math.min(2 * task.slice, LONGEST_SLICE);
    if (is_settled || task.spent >= PATIENCE) this.pause();
    if (this.lines === lines || !this.isThinking) this.changed();
  }
}
