// A place in a record's tree: one of its lines, and how many of that line's moves are made.

/** @import { Game, TreeLine } from "./types.js" */
/** @import { Tree } from "./engine.js" */
import { clamp } from "../../review/page/src/address.js";
import { lineOf, situationOf } from "./engine.js";
import { withMoves } from "./game.js";

export class Cursor {
  /** @type {TreeLine} */
  line;
  step = 0;
  /** That of the position on the board. */
  situation;

  /** @param {Tree} tree */
  constructor(tree) {
    this.tree = tree;
    this.line = lineOf(tree, []);
    this.situation = situationOf(this.shown);
  }

  /** The moves that are made. */
  get path() {
    return this.line.game.moves.slice(0, this.step);
  }

  /** The game as far as the board shows it. @returns {Game} */
  get shown() {
    return withMoves(this.line.game, this.path);
  }

  /** What the record says at the position on the board. */
  get point() {
    return this.line.points[this.step];
  }

  /** Whether the position on the board is off the main line. */
  get isInBranch() {
    return this.step > (this.line.fork ?? Infinity);
  }

  /** @param {number} step */
  goTo(step) {
    this.step = clamp(step, this.line.game.moves.length);
    this.situation = situationOf(this.shown);
  }

  /** Takes the line that these moves are on, as far as the tree has them. @type {(moves: string[], step?: number) => void} */
  follow(moves, step = moves.length) {
    this.line = lineOf(this.tree, moves);
    const known = moves.findIndex((move, ply) => move !== this.line.game.moves[ply]);
    this.goTo(known < 0 ? step : Math.min(step, known));
  }

  /** 本譜に戻る: goes to where the line left the main line. */
  leave() {
    this.follow([], Math.min(this.step, this.line.fork ?? Infinity));
  }
}
