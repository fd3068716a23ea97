// Entering a move: a piece, its square, and the question of promotion.

import { destinationOf, originOf } from "#position.js";

export class MoveEntry {
  /** @type {string | null} */
  selected = null;
  /** A move that waits to be told whether it promotes. @type {string | null} */
  undecided = null;

  /**
   * @param {string[]} legal
   * @param {(move: string) => void} entered
   * @param {() => void} changed Called at each step short of a whole move.
   */
  constructor(legal, entered, changed) {
    this.legal = legal;
    this.entered = entered;
    this.changed = changed;
  }

  /** Squares, and pieces in hand as in "P*". */
  get origins() {
    return [...new Set(this.legal.map(originOf))];
  }

  /** Where the selected piece can go. */
  get targets() {
    return [...new Set(this.legal.filter((move) => originOf(move) === this.selected).map(destinationOf))];
  }

  /** @type {import("./types.js").Picker["inHand"]} */
  inHand(kind, _side, isToMove) {
    return isToMove ? `${kind}*` : "";
  }

  /** A square, or a piece in hand. @param {string} place */
  pick(place) {
    const plain = this.selected + place;
    const moves = this.legal.filter((move) => move.startsWith(plain));
    if (moves.length === 1) return this.entered(moves[0]);
    if (!moves.length) return this.select(place === this.selected ? null : place);
    this.undecided = plain;
    this.changed();
  }

  /** @param {string | null} origin */
  select(origin) {
    this.selected = origin;
    this.undecided = null;
    this.changed();
  }

  /** @param {boolean} promotes */
  decide(promotes) {
    if (this.undecided) this.entered(this.undecided + (promotes ? "+" : ""));
  }
}
