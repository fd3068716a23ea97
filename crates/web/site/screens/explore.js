// Exploring: any legal move from any position, with the engine's best lines beside the board.

/** @import { Side, Variation } from "../../../review/page/src/types.js" */
/** @import { Game, Situation } from "../types.js" */
import { clamp, replaceFragment } from "../../../review/page/src/address.js";
import { bindControls, copyPosition } from "../../../review/page/src/controls.js";
import { byId, html, keepingFocus, scrollToCurrent } from "../../../review/page/src/dom.js";
import { MoveEntry } from "../../../review/page/src/entry.js";
import { lineFacts, moveButtons } from "../../../review/page/src/notes.js";
import { other, readSfen } from "../../../review/page/src/position.js";
import { listenToTable } from "../../../review/page/src/table.js";
import { MARK, sideName, t } from "../../../review/page/src/words.js";
import { Analyser } from "../analyser.js";
import { kifOf, situationOf } from "../engine.js";
import { copyLink, saveKif } from "../files.js";
import { present } from "../frame.js";
import { addressOf, numberBefore, START, withMoves } from "../game.js";
import { load, save } from "../store.js";
import notes from "./explore.html";
import { drawGame, drawStatus, endingText, mountBoard, playersOf, stepActions } from "./parts.js";

class Exploration {
  /** @type {Side} */
  near = "black";
  /** Whether the reader has paused the engine. It then stays so from move to move. */
  isPaused = false;
  game = START;
  /** How many of the game's moves are made on the board. */
  step = 0;
  /** @type {string[]} */
  notation = [];
  situation = situationOf(START);
  /** @type {MoveEntry | null} */
  entry = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.analyser = new Analyser(signal, () => signal.aborted || keepingFocus(() => this.#drawAnalysis()));
  }

  /** The game as far as the board shows it. */
  get shown() {
    return withMoves(this.game, this.game.moves.slice(0, this.step));
  }

  /** How the rules have ended it. No limit of moves holds here. */
  get ending() {
    const { reason, winner } = this.situation;
    return reason === "move_limit" ? null : endingText({ ...this.game, reason, winner }, this.situation);
  }

  /** @type {(game: Game, ply: number) => void} */
  set(game, ply) {
    if (game !== this.game) this.notation = situationOf(game).notation;
    Object.assign(this, { game, step: clamp(ply, game.moves.length) });
    this.situation = situationOf(this.shown);
    this.entry = new MoveEntry(
      this.situation.legal,
      (move) => this.play([move]),
      () => this.draw(),
    );
    this.analyser.forget();
    if (!this.isPaused && !this.ending) this.analyser.think(this.shown);
    replaceFragment(addressOf("explore", game, this.step));
    save("exploration", { game, ply: this.step });
  }

  /** @type {(ply: number, game?: Game) => void} */
  goTo(ply, game = this.game) {
    this.set(game, ply);
    this.draw();
  }

  /** Moves that the game goes on with keep the rest of it, and others take its place. @param {string[]} moves */
  play(moves) {
    const { game, step } = this;
    const isKnown = moves.every((move, index) => game.moves[step + index] === move);
    this.goTo(step + moves.length, isKnown ? game : withMoves(game, [...this.shown.moves, ...moves]));
  }

  toggleThinking() {
    this.isPaused = this.analyser.isThinking;
    if (this.isPaused) this.analyser.pause();
    else this.analyser.think(this.shown);
    this.draw();
  }

  flip() {
    this.near = other(this.near);
    this.draw();
  }

  draw() {
    const { game, step, situation, notation } = this;
    const { side } = readSfen(situation.sfen);
    const toMove = t("to-move", { side: MARK[side] + sideName(playersOf(game, situation), side) });
    keepingFocus(() => {
      this.#drawTable();
      this.#drawLines();
      drawStatus(situation, this.ending ?? toMove, situation.in_check && !this.ending && t("check"));
      byId("record-line").replaceChildren(...moveButtons(notation, "game", step, (ply) => this.goTo(ply)));
    });
    byId("title").textContent = t("open-explore");
    byId("record-line").hidden = !notation.length;
    scrollToCurrent(byId("record-line"));
    byId("review-this").toggleAttribute("disabled", !notation.length);
    for (const id of ["think", "play-here", "look-for-mate"]) byId(id).toggleAttribute("disabled", !!this.ending);
    Object.assign(byId("sfen"), { value: situation.sfen });
    byId("copied").textContent = "";
  }

  /** The board is left alone under a finger: to redraw it would lose the tap. */
  #drawAnalysis() {
    const isHeld = this.entry?.selected || byId("table").matches(":active");
    if (!isHeld && this.#advice !== byId("board").querySelector(".arrow")?.getAttribute("data-move")) this.#drawTable();
    this.#drawLines();
  }

  get #advice() {
    return this.analyser.lines[0]?.pv[0];
  }

  #drawTable() {
    drawGame(this.shown, this.situation, { near: this.near, entry: this.entry, advice: this.#advice });
  }

  #drawLines() {
    const { lines, isThinking } = this.analyser;
    const block = (/** @type {Variation} */ line, /** @type {number} */ index) => {
      const facts = html("span", { class: "faint" }, lineFacts(line, this.near));
      const moves = moveButtons(line.notation, `line${index}`, 0, (step) => this.play(line.pv.slice(0, step)));
      const title = html("h3", {}, t("line-rank", { rank: index + 1 }), facts);
      return html(
        "div",
        { class: "line", "data-depth": line.depth },
        title,
        html("div", {}, ...(moves.length ? moves : [t("declare")])),
      );
    };
    const waiting = html("p", { class: "faint" }, this.ending ?? t(isThinking ? "play-thinking" : "explore-paused"));
    byId("analysis").replaceChildren(...(lines.length ? lines.map(block) : [waiting]));
    byId("think").textContent = t(isThinking ? "explore-pause" : "explore-resume");
  }
}

/** @type {(signal: AbortSignal, linked: Game | null) => Promise<void>} */
export async function showExploration(signal, linked) {
  const number = Number.parseInt(location.hash.slice(1), 10);
  const start = linked
    ? { game: linked, ply: Number.isNaN(number) ? Infinity : number - numberBefore(linked) }
    : await load("exploration");
  signal.throwIfAborted();
  mountBoard(notes);
  const exploration = new Exploration(signal);
  exploration.set(start?.game ?? START, start?.ply ?? 0);
  const actions = {
    ...stepActions(exploration),
    think: () => exploration.toggleThinking(),
    flip: () => exploration.flip(),
    "open-position": () => location.assign("#explore&open"),
    reset: () => location.assign(addressOf("explore", START, 0)),
    "review-this": () => location.assign(addressOf("review", exploration.game)),
    "play-here": () => location.assign(addressOf("play", exploration.shown)),
    "look-for-mate": () => location.assign(addressOf("solve", { ...START, sfen: exploration.situation.sfen })),
    "save-kif": () => saveKif(exploration.game, ".kif", kifOf(exploration.game)),
    "copy-link": copyLink,
    copy: copyPosition,
  };
  bindControls(actions, signal);
  listenToTable(() => exploration.entry);
  present(() => exploration.draw());
}
