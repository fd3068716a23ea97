// A record of the library, open on a screen. Every change is stored at once, and other tabs follow it.

/** @import { Side } from "../../review/page/src/types.js" */
/** @import { Kept, Place } from "./types.js" */
import { other } from "../../review/page/src/position.js";
import { Cursor } from "./cursor.js";
import { lineOf, Tree } from "./engine.js";
import { contentOf } from "./library.js";
import { load, save, watch } from "./store.js";

export class Kifu extends Cursor {
  /** Called when another tab has changed the record. */
  caughtUp = () => {};

  /** @type {(kept: Kept, fields: URLSearchParams, signal: AbortSignal) => Promise<Kifu>} */
  static async open(kept, fields, signal) {
    const place = await load("place", kept.id);
    signal.throwIfAborted();
    const near = fields.get("side") === "white" ? "white" : (place?.near ?? kept.match?.side ?? "black");
    return new Kifu(kept, place, near, signal);
  }

  /**
   * @param {Kept} kept
   * @param {Place | undefined} place Where the reader last was.
   * @param {Side} near
   * @param {AbortSignal} signal
   */
  constructor(kept, place, near, signal) {
    super(new Tree(kept.kif));
    this.kept = kept;
    this.place = place;
    this.near = near;
    this.signal = signal;
    if (place) this.follow(place.path);
    watch("kifu", kept.id, signal, () => this.#catchUp());
  }

  /** Keeps the reader's place, for a reload and for the other screens. @param {Partial<Place>} [fields] */
  remember(fields) {
    this.place = { path: this.path, near: this.near, ...fields };
    save("place", this.place, this.kept.id);
  }

  flip() {
    this.near = other(this.near);
  }

  /**
   * Changes the tree. If another tab has changed it first, `change` is made again on that tab's tree.
   * @param {(tree: Tree) => unknown} change
   */
  edit(change) {
    const { kept, tree } = this;
    change(tree);
    const content = contentOf(tree);
    this.#store(content, (old) => {
      if (old.kif === kept.kif) return content;
      const theirs = new Tree(old.kif);
      change(theirs);
      return contentOf(theirs);
    });
    this.follow(this.line.game.moves, this.step);
  }

  /** Changes what the library says of the record. @param {Partial<Kept>} fields */
  amend(fields) {
    this.#store(fields, () => fields);
  }

  /**
   * Goes to the end of a path, whose new moves are added. If the main line `isFixed`, they never lengthen it.
   * @type {(path: string[], isFixed?: boolean) => void}
   */
  tryMoves(path, isFixed = this.kept.isGame) {
    this.follow(path);
    if (this.step === path.length) return;
    this.edit((tree) => {
      const { moves } = lineOf(tree, []).game;
      if (isFixed && moves.every((move, ply) => move === path[ply])) tree.end('["interruption",null]');
      tree.add(JSON.stringify(path));
    });
    this.follow(path);
  }

  /** @type {(fields: Partial<Kept>, merge: (old: Kept) => Partial<Kept>) => void} */
  #store(fields, merge) {
    this.kept = { ...this.kept, ...fields };
    save("kifu", this.kept, this.kept.id, (old) => ({ ...old, ...merge(old) })).then(() => this.#catchUp());
  }

  async #catchUp() {
    const { kif, id } = this.kept;
    const stored = await load("kifu", id);
    // If this tab has made a change meanwhile, that change ends in a look of its own.
    if (!stored || this.signal.aborted || this.kept.kif !== kif) return;
    this.kept = stored;
    if (stored.kif === kif) return;
    this.tree = new Tree(stored.kif);
    this.follow(this.line.game.moves, this.step);
    this.caughtUp();
  }
}
