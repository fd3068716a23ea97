// A game against the engine. It is stored at every move.

/** @import { Side } from "../../../review/page/src/types.js" */
/** @import { Game, Match } from "../types.js" */
import { replaceFragment } from "../../../review/page/src/address.js";
import { bindControls } from "../../../review/page/src/controls.js";
import { byId, html, keepingFocus } from "../../../review/page/src/dom.js";
import { MoveEntry } from "../../../review/page/src/entry.js";
import { other, readSfen, SIDES } from "../../../review/page/src/position.js";
import { listenToTable } from "../../../review/page/src/table.js";
import { playerName, t } from "../../../review/page/src/words.js";
import { hire, kifOf, situationOf } from "../engine.js";
import { saveKif } from "../files.js";
import { present } from "../frame.js";
import { addressOf, withMoves } from "../game.js";
import { load, save } from "../store.js";
import { drawGame, drawStatus, endingText, mountBoard, playersOf } from "./parts.js";
import notes from "./play.html";
import buttons from "./play-buttons.html";
import { showSetup } from "./setup.js";

/** In milliseconds: what full strength may spend on a move, and the least wait, so that the eye can follow. */
const MOVE_TIME = 2000;
const LEAST_WAIT = 350;

class Bout {
  /** There is one while the person is to move. @type {MoveEntry | null} */
  entry = null;

  /**
   * @param {AbortSignal} signal
   * @param {Match} match
   */
  constructor(signal, match) {
    this.signal = signal;
    this.match = match;
    this.near = match.side;
    this.situation = situationOf(match.game);
    this.worker = hire(signal);
  }

  get isOwnTurn() {
    return readSfen(this.situation.sfen).side === this.match.side;
  }

  /** How many moves are left once the person's last is taken back. */
  get #beforeOwnMove() {
    return this.match.game.moves.length - (this.isOwnTurn ? 2 : 1);
  }

  get #hasResigned() {
    const { game, side } = this.match;
    return game.reason === "resignation" && game.winner !== side;
  }

  get #canTakeBack() {
    return this.#hasResigned || this.#beforeOwnMove >= this.match.from;
  }

  /** Goes on from this state of the game, unless the rules end it. @param {Game} next */
  proceed(next) {
    this.situation = situationOf(next);
    const { reason, winner, legal } = this.situation;
    const game = reason ? { ...next, reason, winner } : next;
    this.match = { ...this.match, game };
    save("match", this.match);
    const isAsked = !game.reason && this.isOwnTurn;
    this.entry = isAsked
      ? new MoveEntry(
          legal,
          (move) => this.#play(move),
          () => this.draw(),
        )
      : null;
    if (!game.reason && !isAsked) this.#answer(game);
    this.draw();
  }

  /** @param {string} move */
  #play(move) {
    const { game } = this.match;
    this.proceed(withMoves(game, [...game.moves, move]));
  }

  /** @param {Game} game */
  async #answer(game) {
    const { level, seed, side } = this.match;
    const wait = new Promise((resolve) => setTimeout(resolve, LEAST_WAIT));
    const [move] = await Promise.all([(await this.worker).calls.choose(game, level, seed, MOVE_TIME), wait]);
    // The person may have taken back, resigned or left meanwhile.
    if (this.signal.aborted || game !== this.match.game) return;
    if (move === "resign") this.end("resignation", side);
    else if (move === "win") this.end("declaration", other(side));
    else this.#play(move);
  }

  /** @type {(reason: string, winner: Side) => void} */
  end(reason, winner) {
    this.proceed({ ...this.match.game, reason, winner });
  }

  /** Takes back a resignation, or else the person's last move with its answer. */
  takeBack() {
    const { game } = this.match;
    this.proceed(withMoves(game, this.#hasResigned ? game.moves : game.moves.slice(0, this.#beforeOwnMove)));
  }

  flip() {
    this.near = other(this.near);
    this.draw();
  }

  draw() {
    const { match, situation, near, entry } = this;
    const { game } = match;
    keepingFocus(() => drawGame(game, situation, { near, entry }));
    const turn = t(entry ? "play-your-move" : "play-thinking");
    drawStatus(situation, endingText(game, situation) ?? turn, situation.in_check && !game.reason && t("check"));
    byId("title").textContent = SIDES.map((side) => playerName(playersOf(game, situation), side)).join(" – ");
    byId("record-line").replaceChildren(...situation.notation.map((move) => html("span", {}, move)));
    byId("record-line").hidden = !game.moves.length;
    byId("record-line").scrollTop = byId("record-line").scrollHeight;
    byId("take-back").toggleAttribute("disabled", !this.#canTakeBack);
    byId("resign").hidden = !!game.reason;
    byId("declare").hidden = !(entry && situation.can_declare);
    byId("review-this").hidden = !game.reason || !game.moves.length;
  }
}

/** @param {AbortSignal} signal */
export async function showMatch(signal) {
  const match = await load("match");
  signal.throwIfAborted();
  if (!match) {
    replaceFragment("#play&new");
    return showSetup(signal, null);
  }
  mountBoard(notes, buttons);
  const bout = new Bout(signal, match);
  const review = () => {
    const { game, side } = bout.match;
    location.hash = addressOf("review", game) + (side === "white" ? "&side=white" : "");
  };
  const actions = {
    "take-back": () => bout.takeBack(),
    resign: () => confirm(t("play-resign-ask")) && bout.end("resignation", other(match.side)),
    declare: () => bout.end("declaration", match.side),
    "review-this": review,
    "new-game": () => location.assign("#play&new"),
    flip: () => bout.flip(),
    "save-kif": () => saveKif(bout.match.game, ".kif", kifOf(bout.match.game)),
  };
  bindControls(actions, signal);
  listenToTable(() => bout.entry);
  present(() => bout.draw());
  bout.proceed(match.game);
}
