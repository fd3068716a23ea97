// The clocks of a game against the engine. They count whole seconds, and stand still while the game is out of sight.

/** @import { Side } from "../../../review/page/src/types.js" */
/** @import { Kifu } from "../kifu.js" */
import { byId, html } from "../../../review/page/src/dom.js";
import { other, readSfen } from "../../../review/page/src/position.js";
import { clockText, t } from "../../../review/page/src/words.js";

/** In milliseconds. */
const TICK = 200;
const HURRY = 10_000;

export class Clock {
  #last = performance.now();

  /**
   * @param {Kifu} kifu A game, with its cursor at the end.
   * @param {AbortSignal} signal
   * @param {() => void} ranOut Called when the side to move has no time left.
   */
  constructor(kifu, signal, ranOut) {
    this.kifu = kifu;
    /** The milliseconds that the next move has taken so far. */
    this.spent = kifu.place?.path.length === kifu.step ? (kifu.place.spent ?? 0) : 0;
    const timer = setInterval(() => this.#tick(ranOut), TICK);
    signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("visibilitychange", () => (this.#last = performance.now()), { signal });
  }

  /** What the record gives the move, if it is made now. */
  get charged() {
    return this.spent - (this.spent % 1000);
  }

  get #toMove() {
    return readSfen(this.kifu.situation.sfen).side;
  }

  /** @param {() => void} ranOut */
  #tick(ranOut) {
    const [before, now] = [this.charged, performance.now()];
    const isRunning = !document.hidden && !this.kifu.line.game.reason;
    if (isRunning) this.spent += Math.round(now - this.#last);
    this.#last = now;
    if (!isRunning || before === this.charged || !this.kifu.kept.match?.clock) return;
    this.kifu.remember({ spent: this.spent });
    if (this.#left(this.#toMove).all <= 0) ranOut();
    else this.draw();
  }

  /** What is left to a side of its main time, and with the byoyomi too. @param {Side} side */
  #left(side) {
    const { kept, line, step } = this.kifu;
    const { main = 0, byoyomi = 0 } = kept.match?.clock ?? {};
    const isToMove = side === this.#toMove;
    const own = line.points.filter((_, ply) => (step - ply) % 2 === Number(isToMove));
    const before = Math.max(main * 1000 - own.reduce((sum, { time_ms }) => sum + (time_ms ?? 0), 0), 0);
    const left = before - (isToMove ? this.charged : 0);
    return { main: left, all: Math.max(left + byoyomi * 1000, 0) };
  }

  /** Shows each clock in its side's hand. */
  draw() {
    const { kept, near } = this.kifu;
    if (!kept.match?.clock) return;
    for (const [id, side] of Object.entries({ "near-hand": near, "far-hand": other(near) })) {
      const { main, all } = this.#left(side);
      const text = main > 0 ? clockText(main) : t("play-byoyomi", { seconds: all / 1000 });
      byId(id).querySelector(".clock")?.remove();
      byId(id).append(html("span", { class: all <= HURRY ? "clock hurry" : "clock", role: "timer" }, text));
    }
  }
}
