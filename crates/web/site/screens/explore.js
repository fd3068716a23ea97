// Exploring: a record's tree, where any legal move can be tried, with the engine's best lines beside the board.

/** @import { Kifu } from "../kifu.js" */
import { replaceFragment } from "../../../review/page/src/address.js";
import { bindControls, copyPosition } from "../../../review/page/src/controls.js";
import { button, byId, fill, html, keepingFocus, scrollToCurrent } from "../../../review/page/src/dom.js";
import { MoveEntry } from "../../../review/page/src/entry.js";
import { lineFacts, moveButtons } from "../../../review/page/src/notes.js";
import { readSfen } from "../../../review/page/src/position.js";
import { listenToTable } from "../../../review/page/src/table.js";
import { MARK, sideName, t } from "../../../review/page/src/words.js";
import { Analyser } from "../analyser.js";
import { copyLink, fileNameOf, saveKif } from "../files.js";
import { present } from "../frame.js";
import { addressOf, gameIn, numberBefore, START } from "../game.js";
import { addressIn } from "../library.js";
import { drawBranchTools, mountBranchTools } from "./branches.js";
import { editPosition } from "./editor.js";
import side from "./explore.html";
import { drawGame, drawStatus, endingText, mountBoard, playersOf, plyIn, STEPS, stepActions } from "./parts.js";
import { titleOf } from "./shelf.js";

class Exploration {
  /** Whether the reader has paused the engine. It then stays so from move to move. */
  isPaused = false;
  /** @type {MoveEntry | null} */
  entry = null;

  /**
   * @param {AbortSignal} signal
   * @param {Kifu} kifu
   */
  constructor(signal, kifu) {
    this.kifu = kifu;
    this.analyser = new Analyser(signal, () => signal.aborted || keepingFocus(() => this.#drawAnalysis()));
  }

  /** How the rules have ended it. No limit of moves holds here. */
  get ending() {
    const { shown, situation } = this.kifu;
    const { reason, winner } = situation;
    return reason === "move_limit" ? null : endingText({ ...shown, reason, winner }, situation);
  }

  /** Takes up the position that the record's cursor has come to. */
  arrive() {
    const { kifu } = this;
    this.entry = new MoveEntry(
      kifu.situation.legal,
      (move) => this.play([move]),
      () => this.draw(),
    );
    this.analyser.forget();
    if (!this.isPaused && !this.ending) this.analyser.think(kifu.shown);
    this.draw();
    byId("reading").scrollTop = 0;
  }

  /** @param {string[]} moves */
  play(moves) {
    this.kifu.tryMoves([...this.kifu.path, ...moves]);
    this.arrive();
  }

  toggleThinking() {
    this.isPaused = this.analyser.isThinking;
    if (this.isPaused) this.analyser.pause();
    else this.analyser.think(this.kifu.shown);
    this.draw();
  }

  draw() {
    const { kifu } = this;
    const { kept, line, step, situation, near } = kifu;
    const { side } = readSfen(situation.sfen);
    const toMove = t("to-move", { side: MARK[side] + sideName(playersOf(line.game, situation), side) });
    keepingFocus(() => {
      this.#drawTable();
      this.#drawLines();
      this.#drawRecord();
      drawStatus(situation, this.ending ?? toMove, situation.in_check && !this.ending && t("check"));
    });
    drawBranchTools(kifu);
    byId("title").textContent = kept.title || kept.isGame ? titleOf(kept) : t("open-explore");
    byId("leave").hidden = line.fork === null;
    byId("table").classList.toggle("in-line", kifu.isInBranch);
    byId("review-this").toggleAttribute("disabled", !kept.game.moves.length);
    for (const id of ["think", "play-here", "look-for-mate"]) byId(id).toggleAttribute("disabled", !!this.ending);
    Object.assign(byId("sfen"), { value: situation.sfen });
    byId("copied").textContent = "";
    // The players did not play a branch, so its link does not bear their names.
    const game = line.fork === null ? line.game : { ...line.game, black: null, white: null };
    replaceFragment(addressIn(kept, "explore", game, step) + (near === "white" ? "&side=white" : ""));
    kifu.remember();
  }

  /** The line's moves, the branches from here, and the comment. */
  #drawRecord() {
    const { line, step, point } = this.kifu;
    const rows = line.points.map(({ notation, comment }, ply) => {
      const marks = [line.points[ply - 1]?.choices.length > 1 && t("line-branch"), comment && t("comment")];
      const goTo = () => {
        this.kifu.goTo(ply);
        this.arrive();
      };
      return button(
        { class: "row", "data-key": `ply${ply}`, "aria-current": ply === step ? "step" : null },
        goTo,
        html("span", { class: "number" }, ply ? String(numberBefore(line.game) + ply) : ""),
        html(
          "span",
          { lang: notation && "ja", class: ply > (line.fork ?? Infinity) ? "tried" : null },
          notation ?? t("start"),
        ),
        html("span", { class: "aside faint" }, marks.filter(Boolean).join(" · ")),
      );
    });
    byId("moves").replaceChildren(...rows);
    scrollToCurrent(byId("moves"));
    const choices = point.choices.map(({ move, notation }) =>
      button({ lang: "ja", "data-key": `choice-${move}` }, () => this.play([move]), notation),
    );
    const isFork = point.choices.some(({ move }) => move !== line.game.moves[step]);
    byId("choices").replaceChildren(...(isFork ? [html("h3", {}, t("branch-choices")), ...choices] : []));
    byId("comment").textContent = point.comment;
  }

  /** What is under a finger is left alone: to redraw it would lose the tap. */
  #drawAnalysis() {
    const isHeld = this.entry?.selected || byId("table").matches(":active");
    if (!isHeld && this.#advice !== byId("board").querySelector(".arrow")?.getAttribute("data-move")) this.#drawTable();
    if (!byId("analysis").matches(":active") || !this.analyser.isThinking) this.#drawLines();
  }

  get #advice() {
    return this.analyser.lines[0]?.pv[0];
  }

  #drawTable() {
    drawGame(this.kifu, { near: this.kifu.near, entry: this.entry, advice: this.#advice });
  }

  /** Each line has a room of its own, which keeps its size and its scroll as the search deepens. */
  #drawLines() {
    const { lines, isThinking } = this.analyser;
    const { near, situation } = this.kifu;
    const waiting = html("p", { class: "faint" }, this.ending ?? t(isThinking ? "play-thinking" : "explore-paused"));
    for (const [index, room] of [...byId("analysis").children].entries()) {
      const line = lines.at(index);
      fill(room, { "data-depth": line?.depth ?? null }).replaceChildren(...(line || index ? [] : [waiting]));
      if (!line) continue;
      const play = (/** @type {number} */ step) => this.play(line.pv.slice(0, step));
      const moves = moveButtons(line.notation, readSfen(situation.sfen).number, `line${index}`, 0, play);
      const title = html(
        "h3",
        {},
        t("line-rank", { rank: index + 1 }),
        html("span", { class: "faint" }, lineFacts(line, near)),
      );
      room.append(title, html("div", {}, ...(moves.length ? moves : [t("declare")])));
    }
    byId("think").textContent = t(isThinking ? "explore-pause" : "explore-resume");
  }
}

/** @type {(signal: AbortSignal, kifu: Kifu, fields: URLSearchParams) => void} */
export function showExploration(signal, kifu, fields) {
  const [linked, ply] = [gameIn(fields), plyIn(kifu.kept.game)];
  if (linked && (ply !== null || !fields.has("id") || !kifu.place)) kifu.follow(linked.moves, ply ?? Infinity);
  mountBoard("dense", side, `${STEPS}<button type="button" id="think" data-text="explore-pause"></button>`);
  const exploration = new Exploration(signal, kifu);
  const arrive = () => exploration.arrive();
  kifu.caughtUp = arrive;
  const actions = {
    ...stepActions(kifu, arrive),
    ...mountBranchTools(kifu, arrive),
    think: () => exploration.toggleThinking(),
    flip() {
      kifu.flip();
      exploration.draw();
    },
    "open-position": () => location.assign("#explore&open"),
    "edit-position": () => editPosition(kifu.situation.sfen),
    reset: () => location.assign(addressOf("explore", START, 0)),
    "review-this": () => location.assign(addressIn(kifu.kept, "review")),
    "play-here": () => location.assign(addressOf("play", kifu.shown)),
    "look-for-mate": () => location.assign(`${addressOf("solve", { ...START, sfen: kifu.situation.sfen })}&answer`),
    "save-kif": () => saveKif(fileNameOf(kifu.kept), kifu.kept.kif),
    "copy-link": copyLink,
    copy: copyPosition,
  };
  bindControls(actions, signal);
  listenToTable(() => exploration.entry);
  present(() => exploration.draw());
  arrive();
}
