// A mate problem: the solver's answer, with its lines to play through on the board.

/** @import { Branch, Game, Study } from "../types.js" */
import { proxy } from "comlink";
import { clamp } from "../../../review/page/src/address.js";
import { bindControls } from "../../../review/page/src/controls.js";
import { byId, html, keepingFocus } from "../../../review/page/src/dom.js";
import { moveButtons } from "../../../review/page/src/notes.js";
import { t } from "../../../review/page/src/words.js";
import { hire, problemSfen, situationOf, withWorkers } from "../engine.js";
import { copyLink } from "../files.js";
import { language, present } from "../frame.js";
import { addressOf, START, withMoves } from "../game.js";
import { causeOf, notify } from "../notice.js";
import { drawGame, drawStatus, mountBoard, stepActions } from "./parts.js";
import notes from "./solve.html";

/** The first search's limit, as the command's. Each further one gets this many times more. */
const SECONDS = 60;
const LONGER = 5;

/** @type {Branch} */
const NO_LINE = { pv: [], notation: [] };

class Problem {
  seconds = SECONDS;
  /** @type {Study | null} */
  study = null;
  /** The search that is under way. @type {AbortController | null} */
  search = null;
  /** @type {{ nodes: number, mate: number | null }} */
  progress = { nodes: 0, mate: null };
  /** The line on the board, and how many of its own moves are made. */
  line = NO_LINE;
  step = 0;

  /**
   * @param {Game} game As it was given, perhaps with moves.
   * @param {string} sfen Where the problem starts.
   */
  constructor(game, sfen) {
    this.game = game;
    this.start = { ...START, sfen };
  }

  get solution() {
    return this.study?.composed ?? NO_LINE;
  }

  get shown() {
    const stem = this.solution.pv.slice(0, this.line.ply ?? 0);
    return withMoves(this.start, [...stem, ...this.line.pv.slice(0, this.step)]);
  }

  async solve() {
    const search = new AbortController();
    Object.assign(this, { search, study: null, progress: { nodes: 0, mate: null } });
    this.draw();
    const report = proxy((/** @type {Problem["progress"]} */ progress) => {
      if (search.signal.aborted) return;
      this.progress = progress;
      this.#drawAnswer();
    });
    const study = await withWorkers(search.signal, async (shift) =>
      (await hire(shift)).calls.solve(this.game, this.seconds, report),
    );
    search.signal.throwIfAborted();
    search.abort();
    Object.assign(this, { search: null, study, line: study.composed ?? NO_LINE });
    this.draw();
  }

  stop() {
    this.search?.abort();
    this.search = null;
  }

  /** Stepping back out of a branch lands where it left the solution. @type {(step: number, line?: Branch) => void} */
  goTo(step, line = this.line) {
    const isLeft = step <= 0 && line !== this.solution;
    Object.assign(
      this,
      isLeft ? { line: this.solution, step: line.ply ?? 0 } : { line, step: clamp(step, line.pv.length) },
    );
    this.draw();
  }

  draw() {
    const { study, search, solution, shown } = this;
    const situation = situationOf(shown);
    const buttons = (/** @type {Branch} */ line, /** @type {string} */ key) =>
      moveButtons(line.notation, key, line === this.line ? this.step : 0, (step) => this.goTo(step, line));
    const others = study ? [...study.variations, ...study.refutations, ...(study.escape ? [study.escape] : [])] : [];
    const branches = others.map((line, index) =>
      html(
        "div",
        { class: "line" },
        html("span", { class: "faint" }, `${(line.ply ?? 0) + 1}.`),
        ...buttons(line, `branch${index}`),
      ),
    );
    const title = html("h3", {}, t(study?.answer === "mate" ? "solve-defences" : "solve-failures"));
    keepingFocus(() => {
      byId("solution").replaceChildren(...buttons(solution, "solution"));
      byId("branches").replaceChildren(...(branches.length ? [title, ...branches] : []));
    });
    drawGame(shown, situation, { near: "black", entry: null });
    byId("table").classList.toggle("in-line", this.line !== solution);
    drawStatus(situation, this.#answer, situation.reason === "checkmate" && t("reason-checkmate"));
    this.#drawAnswer();
    byId("title").textContent = t("open-solve");
    byId("cancel").hidden = !search;
    byId("longer").hidden = !!search || (!!study && study.reason !== "time");
  }

  get #answer() {
    const { study, search, seconds, solution } = this;
    if (!study) return t(search ? "solve-searching" : "solve-cancelled");
    if (study.answer === "unknown") return t(study.reason === "time" ? "solve-time" : "solve-unknown", { seconds });
    if (study.answer === "no_mate") return t("solve-no-mate");
    if (!solution.pv.length) return t("solve-already");
    return t(study.attacker === study.side_to_move ? "solve-mate" : "solve-mated", { plies: solution.pv.length });
  }

  #drawAnswer() {
    const { study, progress } = this;
    const remarks = study
      ? [
          study.composed?.shortest === false && t("solve-not-shortest"),
          study.composed?.leftover.length && t("solve-leftover"),
        ]
      : [
          t("solve-nodes", { nodes: progress.nodes.toLocaleString(language) }),
          progress.mate && t("solve-found", { plies: progress.mate }),
        ];
    byId("answer").textContent = this.#answer;
    byId("aside").textContent = remarks.filter(Boolean).join(" · ");
  }
}

/** @type {(signal: AbortSignal, game: Game) => Promise<void>} */
export async function showProblem(signal, game) {
  /** @type {Problem} */
  let problem;
  try {
    problem = new Problem(game, problemSfen(game));
  } catch (error) {
    notify(causeOf(error));
    return location.replace("#solve");
  }
  mountBoard(notes);
  signal.addEventListener("abort", () => problem.stop());
  const actions = {
    ...stepActions(problem),
    first: () => problem.goTo(0, problem.solution),
    cancel() {
      problem.stop();
      problem.draw();
    },
    longer() {
      if (problem.study) problem.seconds *= LONGER;
      return problem.solve();
    },
    another: () => location.assign("#solve"),
    "explore-here": () => location.assign(addressOf("explore", problem.shown)),
    "copy-link": copyLink,
  };
  bindControls(actions, signal);
  present(() => problem.draw());
  await problem.solve();
}
