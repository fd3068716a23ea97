// A mate problem. The reader tries it first, with the solver defending, and sees the answer on asking.

/** @import { Kifu } from "../kifu.js" */
/** @import { Branch, Study } from "../types.js" */
import { proxy } from "comlink";
import { replaceFragment } from "../../../review/page/src/address.js";
import { bindControls } from "../../../review/page/src/controls.js";
import { byId, html, keepingFocus, scrollToCurrent } from "../../../review/page/src/dom.js";
import { MoveEntry } from "../../../review/page/src/entry.js";
import { moveButtons } from "../../../review/page/src/notes.js";
import { readSfen } from "../../../review/page/src/position.js";
import { listenToTable } from "../../../review/page/src/table.js";
import { t } from "../../../review/page/src/words.js";
import { Cursor } from "../cursor.js";
import { hire, kifOf, problemSfen, retain, sleep, Tree, withWorkers } from "../engine.js";
import { copyLink } from "../files.js";
import { language, present } from "../frame.js";
import { START } from "../game.js";
import { addressIn, keep } from "../library.js";
import { causeOf, notify } from "../notice.js";
import { editPosition } from "./editor.js";
import { drawGame, drawStatus, mountBoard, STEPS, stepActions } from "./parts.js";
import { answerText, otherLines, remarksOn } from "./solution.js";
import side from "./solve.html";

/** The first search's limit, as the command's. Each further one gets this many times more. */
const SECONDS = 60;
const LONGER = 5;
/** The least wait for a defence, in milliseconds, so that the eye can follow. */
const LEAST_WAIT = 350;

/** @type {(moves: string[], start: string[]) => boolean} */
const startsWith = (moves, start) => start.every((move, ply) => move === moves[ply]);

class Problem {
  seconds = SECONDS;
  /** @type {Study | null} */
  study = null;
  /** The search that is under way. @type {AbortController | null} */
  search = null;
  /** How far it has come, with the length of any mate so far. @type {{ nodes: number, mate: number | null }} */
  progress = { nodes: 0, mate: null };
  /** What has come of each of the reader's tries, by its path. @type {Map<string, "defending" | "solved" | "escaped" | "no-check" | "unsettled">} */
  outcomes = new Map();
  /** @type {MoveEntry | null} */
  entry = null;

  /**
   * @param {AbortSignal} signal
   * @param {Kifu} kifu The problem as it was given, perhaps with its solution.
   * @param {string} sfen Where it starts.
   * @param {boolean} isRevealed
   */
  constructor(signal, kifu, sfen, isRevealed) {
    this.signal = signal;
    this.kifu = kifu;
    this.sfen = sfen;
    this.isRevealed = isRevealed;
    this.worker = retain(signal);
    /** The reader's tries, and the solver's lines once they are revealed. */
    this.cursor = new Cursor(new Tree(kifOf({ ...START, sfen })));
  }

  get solution() {
    return this.study?.composed?.pv ?? [];
  }

  async solve() {
    const search = new AbortController();
    Object.assign(this, { search, study: null, progress: { nodes: 0, mate: null } });
    this.arrive();
    const report = proxy((/** @type {Problem["progress"]} */ progress) => {
      if (!search.signal.aborted) Object.assign(this, { progress }).#drawAnswer();
    });
    const solving = withWorkers(search.signal, async (shift) =>
      (await hire(shift)).calls.solve(this.kifu.kept.game, this.seconds, report),
    );
    const study = await solving.catch((error) => {
      if (!search.signal.aborted) this.stop();
      throw error;
    });
    search.signal.throwIfAborted();
    search.abort();
    Object.assign(this, { search: null, study });
    const earlier = this.kifu.place?.path ?? [];
    if (this.isRevealed || !this.solution.length) this.reveal();
    if (earlier.length) this.#show(earlier);
    else if (!this.isRevealed) this.#show(study.attacker === study.side_to_move ? [] : this.solution.slice(0, 1));
  }

  stop() {
    this.search?.abort();
    this.search = null;
    if (!this.signal.aborted) this.draw();
  }

  /** Makes the solution the main line, with the other lines as its branches. */
  reveal() {
    const { study, cursor, solution } = this;
    this.isRevealed = true;
    cursor.tree.promote(JSON.stringify(solution));
    for (const { stem, pv } of study ? otherLines(study).flatMap(({ lines }) => lines) : []) {
      cursor.tree.add(JSON.stringify([...stem, ...pv]));
    }
    this.#show(solution, 0);
  }

  /** @type {(moves: string[], step?: number) => void} */
  #show(moves, step) {
    this.cursor.tree.add(JSON.stringify(moves));
    this.cursor.follow(moves, step);
    this.arrive();
  }

  /** Whether the moves on the board are a try that has ended, or that waits for its defence. */
  get #isOver() {
    const { path } = this.cursor;
    return path.some((_, ply) => this.outcomes.has(String(path.slice(0, ply + 1))));
  }

  /** The attacker may move, unless this try is over. */
  arrive() {
    const { situation, path } = this.cursor;
    const isAsked = this.solution.length && readSfen(situation.sfen).side === this.study?.attacker && !this.#isOver;
    const attack = (/** @type {string} */ move) => this.#attack([...path, move]);
    this.entry = isAsked ? new MoveEntry(situation.legal, attack, () => this.draw()) : null;
    this.draw();
  }

  /** @param {string[]} path */
  async #attack(path) {
    this.outcomes.set(String(path), "defending");
    this.#show(path);
    const [{ result, defence }] = await Promise.all([this.#defend(path), sleep(LEAST_WAIT)]).finally(() =>
      this.outcomes.delete(String(path)),
    );
    this.signal.throwIfAborted();
    const end = defence ? [...path, defence] : path;
    const outcome = /** @type {const} */ ({
      mate: "solved",
      no_mate: "escaped",
      no_check: "no-check",
      illegal: "unsettled",
      unknown: "unsettled",
    })[result];
    if (result !== "mate" || !defence) this.outcomes.set(String(end), outcome);
    if (String(this.cursor.path) === String(path)) this.#show(end);
  }

  /** The longest defence to these moves, or one that escapes. @param {string[]} path */
  async #defend(path) {
    if (startsWith(this.solution, path))
      return { result: /** @type {const} */ ("mate"), defence: this.solution.at(path.length) };
    const attempt = (await (await this.worker()).calls.attempt(this.kifu.kept.game, path, this.seconds)).try;
    return { result: attempt?.result ?? "unknown", defence: (attempt?.rest ?? attempt?.defence)?.pv.at(0) };
  }

  get #remark() {
    const { path, situation } = this.cursor;
    const outcome = this.outcomes.get(String(path));
    const [plies, shortest] = [path.length, this.solution.length];
    if (outcome)
      return t(`solve-${outcome === "solved" && plies > shortest ? "solved-slowly" : outcome}`, { plies, shortest });
    if (situation.reason === "checkmate") return t("reason-checkmate");
    return this.entry && !this.isRevealed && t("solve-your-move");
  }

  draw() {
    const { study, search, cursor, entry, isRevealed, kifu } = this;
    keepingFocus(() => {
      drawGame(cursor, { near: kifu.near, entry });
      this.#drawLines();
    });
    drawStatus(cursor.situation, this.#remark);
    this.#drawAnswer();
    byId("title").textContent = kifu.kept.title ?? t("open-solve");
    byId("table").classList.toggle("in-line", isRevealed && cursor.isInBranch);
    byId("leave").hidden = !isRevealed || !cursor.isInBranch;
    // One button, whose place never changes, does what there is to do.
    const task = search ? "cancel" : !study || study.reason === "time" ? "solve-longer" : "quiz-show";
    byId("proceed").textContent = t(task);
    byId("proceed").toggleAttribute("disabled", task === "quiz-show" && isRevealed);
    replaceFragment(
      addressIn(kifu.kept, "solve") + (kifu.near === "white" ? "&side=white" : "") + (isRevealed ? "&answer" : ""),
    );
    if (study && !this.#isOver) kifu.remember({ path: cursor.path });
  }

  #drawLines() {
    const { study, cursor, isRevealed } = this;
    /** @type {(line: Branch & { stem: string[] }, key: string) => HTMLElement[]} */
    const buttons = ({ stem, pv, notation }, key) => {
      const moves = [...stem, ...pv];
      const shown = startsWith(moves, cursor.path) ? cursor.step - stem.length : 0;
      return moveButtons(notation, stem.length + 1, key, shown, (step) => this.#show(moves, stem.length + step));
    };
    const own = { pv: cursor.path, notation: cursor.situation.notation };
    byId("solution").replaceChildren(...buttons({ ...((isRevealed && study?.composed) || own), stem: [] }, "solution"));
    const groups = (study && isRevealed ? otherLines(study) : []).flatMap(({ title, lines }, group) => [
      html("h3", {}, title),
      ...lines.map((line, index) => html("div", { class: "line" }, ...buttons(line, `branch${group}-${index}`))),
    ]);
    byId("branches").replaceChildren(...groups);
    scrollToCurrent(byId("reading"));
  }

  #drawAnswer() {
    const { study, search, seconds, progress, isRevealed } = this;
    const soFar = [
      t("solve-nodes", { nodes: progress.nodes.toLocaleString(language) }),
      progress.mate && t("solve-found", { plies: progress.mate }),
    ];
    const remarks = study ? (isRevealed ? remarksOn(study) : []) : soFar.filter(Boolean);
    byId("answer").textContent = study ? answerText(study, seconds) : t(search ? "solve-searching" : "solve-cancelled");
    byId("aside").textContent = remarks.join(" · ");
  }
}

/** @type {(signal: AbortSignal, kifu: Kifu, fields: URLSearchParams) => Promise<void>} */
export async function showProblem(signal, kifu, fields) {
  /** @type {Problem} */
  let problem;
  try {
    problem = new Problem(signal, kifu, problemSfen(kifu.kept.game), fields.has("answer"));
  } catch (error) {
    notify(causeOf(error));
    return location.replace("#solve");
  }
  mountBoard("roomy solving", side, `${STEPS}<button type="button" id="proceed" data-text="cancel"></button>`);
  signal.addEventListener("abort", () => problem.stop());
  const { cursor } = problem;
  const actions = {
    ...stepActions(cursor, () => problem.arrive()),
    proceed() {
      if (problem.search) return problem.stop();
      if (problem.study && problem.study.reason !== "time") return problem.reveal();
      if (problem.study) problem.seconds *= LONGER;
      return problem.solve();
    },
    flip() {
      kifu.flip();
      problem.draw();
    },
    another: () => location.assign("#solve"),
    "edit-position": () => editPosition(problem.sfen),
    async "explore-here"() {
      location.assign(addressIn(await keep(cursor.tree.kif(), "explore"), "explore", cursor.line.game, cursor.step));
    },
    "copy-link": copyLink,
  };
  bindControls(actions, signal);
  listenToTable(() => problem.entry);
  present(() => problem.draw());
  await problem.solve();
}
