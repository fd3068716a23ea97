// A game against the engine. It is the main line of an entry of the library, so it is stored at every move.

/** @import { Side } from "../../../review/page/src/types.js" */
/** @import { Tree } from "../engine.js" */
/** @import { Kifu } from "../kifu.js" */
/** @import { Game, Match } from "../types.js" */
import { replaceFragment } from "../../../review/page/src/address.js";
import { bindControls } from "../../../review/page/src/controls.js";
import { byId, fill, html, keepingFocus } from "../../../review/page/src/dom.js";
import { MoveEntry } from "../../../review/page/src/entry.js";
import { other, readSfen, SIDES } from "../../../review/page/src/position.js";
import { listenToTable } from "../../../review/page/src/table.js";
import { playerName, t } from "../../../review/page/src/words.js";
import { lineOf, retain, sleep } from "../engine.js";
import { fileNameOf, saveKif } from "../files.js";
import { present } from "../frame.js";
import { addressOf, linkOf, numberBefore } from "../game.js";
import { addressIn } from "../library.js";
import { causeOf, dismiss, notify } from "../notice.js";
import { Clock } from "./clock.js";
import { drawGame, drawStatus, endingText, mountBoard, playersOf } from "./parts.js";
import side from "./play.html";
import buttons from "./play-buttons.html";

/** In milliseconds: what full strength may spend on a move, and the least wait, so that the eye can follow. */
const MOVE_TIME = 2000;
const LEAST_WAIT = 350;
const HINT_TIME = 800;
/** How long to wait before asking a worker that has failed again. */
const RETRY_WAIT = 3000;
/** A press of 待った this soon after another is the same tap, made twice. */
const DOUBLE_TAP = 500;

class Bout {
  /** There is one while the person is to move. @type {MoveEntry | null} */
  entry = null;
  /** The move that the engine would play for the person, or `null` while it thinks about that. @type {string | null | undefined} */
  hint;
  #takenBack = -Infinity;

  /**
   * @param {AbortSignal} signal
   * @param {Kifu} kifu
   */
  constructor(signal, kifu) {
    kifu.follow([], Infinity);
    this.signal = signal;
    this.kifu = kifu;
    this.match = /** @type {Match} */ (kifu.kept.match);
    this.game = kifu.line.game;
    this.worker = retain(signal);
    // The engine takes less than any byoyomi, so only a device that stalls could make it late.
    this.clock = new Clock(kifu, signal, () => this.isOwnTurn && this.end("time_up", other(this.match.side)));
  }

  get isOwnTurn() {
    return readSfen(this.kifu.situation.sfen).side === this.match.side;
  }

  /** How many moves 待った leaves: all if the person has resigned or run out of time, and else those before their last. */
  get #kept() {
    const { reason, winner, moves } = this.game;
    const hasGivenUp = (reason === "resignation" || reason === "time_up") && winner !== this.match.side;
    return moves.length - (hasGivenUp ? 0 : this.isOwnTurn ? 2 : 1);
  }

  /** Goes on from the end of the record, unless the rules end the game there. */
  proceed() {
    const { kifu } = this;
    kifu.follow([], Infinity);
    if (!kifu.line.game.reason && linkOf(kifu.line.game) !== linkOf(this.game)) this.clock.spent = 0;
    const { reason, winner, legal } = kifu.situation;
    Object.assign(this, { game: kifu.line.game, hint: undefined, entry: null });
    if (reason && !this.game.reason) return this.end(reason, winner);
    if (!this.game.reason && this.isOwnTurn) {
      this.entry = new MoveEntry(
        legal,
        (move) => this.#play(move),
        () => this.draw(),
      );
    } else if (!this.game.reason) {
      this.#answer(this.game);
    }
    this.draw();
  }

  /** Changes the record, unless the game has gone on in another tab. @param {(tree: Tree) => void} change */
  #edit(change) {
    const seen = linkOf(this.game);
    this.kifu.edit((tree) => linkOf(lineOf(tree, []).game) === seen && change(tree));
    this.proceed();
  }

  /** @param {string} move */
  #play(move) {
    const [path, spent] = [JSON.stringify([...this.game.moves, move]), this.clock.charged];
    this.#edit((tree) => tree.add(path, spent));
  }

  /** Whether the person has not moved, taken back, resigned or left since. @param {Game} game */
  #isAt(game) {
    return !this.signal.aborted && game === this.game;
  }

  /** @type {(game: Game, hasFailed?: boolean) => Promise<void>} */
  async #answer(game, hasFailed = false) {
    const choosing = this.worker().then(({ calls }) => calls.choose(game, this.match, MOVE_TIME));
    const [outcome] = await Promise.allSettled([choosing, sleep(LEAST_WAIT)]);
    if (!this.#isAt(game)) return;
    if (outcome.status === "rejected") {
      notify(t("play-retrying", { cause: causeOf(outcome.reason) }));
      await sleep(RETRY_WAIT);
      return this.#isAt(game) ? this.#answer(game, true) : undefined;
    }
    if (hasFailed) dismiss();
    if (outcome.value === "resign") this.end("resignation", this.match.side);
    else if (outcome.value === "win") this.end("declaration", other(this.match.side));
    else this.#play(outcome.value);
  }

  async askForHint() {
    const { game } = this;
    this.hint = null;
    this.draw();
    /** @type {string | undefined} */
    let hint;
    try {
      hint = (await (await this.worker()).calls.analyse(game, 1, HINT_TIME, this.match.seed)).lines[0]?.pv[0];
    } finally {
      if (this.#isAt(game)) Object.assign(this, { hint }).draw();
    }
  }

  /** @type {(reason: string, winner: Side | null) => void} */
  end(reason, winner) {
    this.#edit((tree) => tree.end(JSON.stringify([reason, winner])));
  }

  takeBack() {
    const [ply, since] = [this.#kept, performance.now() - this.#takenBack];
    if (since < DOUBLE_TAP) return;
    this.#takenBack = performance.now();
    this.#edit((tree) => tree.truncate(ply));
  }

  draw() {
    const { kifu, game, entry, hint, match } = this;
    const { situation, near, kept } = kifu;
    keepingFocus(() => drawGame(kifu, { near, entry, advice: hint ?? undefined }));
    this.clock.draw();
    const turn = t(entry && hint !== null ? "play-your-move" : "play-thinking");
    drawStatus(situation, endingText(game, situation) ?? turn, situation.in_check && !game.reason && t("check"));
    byId("title").textContent = SIDES.map((side) => playerName(playersOf(game, situation), side)).join(" – ");
    const moves = situation.notation.map((move, ply) =>
      html("span", { "data-number": numberBefore(game) + ply + 1 }, move),
    );
    byId("record-line").replaceChildren(...moves);
    const outcome = game.winner ? (game.winner === match.side ? "won" : "lost") : "drawn";
    fill(byId("outcome"), { class: outcome }).textContent = game.reason ? t(`play-outcome-${outcome}`) : "";
    byId("result").hidden = !game.reason;
    byId("reading").scrollTop = byId("reading").scrollHeight;
    // Once it is reviewed, a game is a record, with the reader's branches and comments on it.
    byId("take-back").toggleAttribute("disabled", this.#kept < match.from || kept.screen !== "play");
    byId("hint").toggleAttribute("disabled", !entry || hint !== undefined);
    byId("resign").toggleAttribute("disabled", !!game.reason);
    byId("declare").hidden = !(entry && situation.can_declare);
    byId("review-this").toggleAttribute("disabled", !game.moves.length);
    kifu.remember({ spent: this.clock.spent });
  }
}

/** @type {(signal: AbortSignal, kifu: Kifu) => void} */
export function showMatch(signal, kifu) {
  replaceFragment(`#play&id=${kifu.kept.id}`);
  mountBoard("roomy", side, buttons);
  const bout = new Bout(signal, kifu);
  kifu.caughtUp = () => bout.proceed();
  const actions = {
    "take-back": () => bout.takeBack(),
    hint: () => bout.askForHint(),
    resign: () => confirm(t("play-resign-ask")) && bout.end("resignation", other(bout.match.side)),
    declare: () => bout.end("declaration", bout.match.side),
    "review-this": () => location.assign(addressIn(kifu.kept, "review", bout.game, 0)),
    rematch: () => location.assign("#play&new"),
    "new-game": () => location.assign("#play&new"),
    "explore-here": () =>
      location.assign(addressOf("explore", bout.game) + (kifu.near === "white" ? "&side=white" : "")),
    flip() {
      kifu.flip();
      bout.draw();
    },
    "save-kif": () => saveKif(fileNameOf(kifu.kept), kifu.kept.kif),
  };
  bindControls(actions, signal);
  listenToTable(() => bout.entry);
  present(() => bout.draw());
  bout.proceed();
}
