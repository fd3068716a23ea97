// A review with its record's tree and an engine behind it: a move that is tried starts a branch, and is judged.

/** @import { Line } from "../../../review/page/src/types.js" */
/** @import { Stem } from "../../../review/page/src/viewer.js" */
/** @import { Kifu } from "../kifu.js" */
/** @import { Reviewed, TreeLine } from "../types.js" */
/** @import { Sent } from "./sent.js" */
import { setFields } from "../../../review/page/src/address.js";
import { byId } from "../../../review/page/src/dom.js";
import { MoveEntry } from "../../../review/page/src/entry.js";
import { stemOf } from "../../../review/page/src/stops.js";
import { Viewer } from "../../../review/page/src/viewer.js";
import { lineOf, retain, situationOf } from "../engine.js";
import { withMoves } from "../game.js";
import { drawBranchTools } from "./branches.js";
import { sentNotes, verdictField } from "./sent.js";

/** The most nodes that a tried move gets, so that its answer comes while the reader still looks. */
export const TRIAL_NODES = 200_000;

/** @type {(branch: TreeLine) => Line} */
function asLine({ game, fork, points }) {
  const from = fork ?? 0;
  const notation = points.slice(from + 1).map((point) => point.notation ?? "");
  return { kind: "branch", from, pv: game.moves.slice(from), notation };
}

export class TreeViewer extends Viewer {
  /** The entry of a move, and the path that it follows. @type {{ after: string, entry: MoveEntry } | undefined} */
  #entering;

  /**
   * @param {Kifu} kifu
   * @param {Reviewed} reviewed
   * @param {Sent | null} sent
   * @param {AbortSignal} signal
   */
  constructor(kifu, { review, puzzles, nodes }, sent, signal) {
    super(review, puzzles);
    this.kifu = kifu;
    this.game = kifu.kept.game;
    this.nodes = nodes;
    this.sent = sent;
    this.worker = retain(signal);
    signal.addEventListener("abort", () => this.close());
  }

  /** The moves that lead to the board. A threat starts with a pass, so it has none. */
  get path() {
    const { line, step } = this.view;
    if (line?.kind === "threat") return null;
    return [...this.game.moves.slice(0, stemOf(this.view)), ...(line?.pv.slice(0, step) ?? [])];
  }

  /** @override */
  get entry() {
    const { path } = this;
    if (this.isAsking || !path) return super.entry;
    if (this.#entering?.after !== String(path)) {
      const { legal } = situationOf(withMoves(this.game, path));
      const entry = new MoveEntry(
        legal,
        (move) => this.#play(path, move),
        () => this.draw(),
      );
      this.#entering = { after: String(path), entry };
    }
    return this.#entering.entry;
  }

  /** In a branch, that branch and those that leave it here. Otherwise the review's lines, and the branches. @override */
  get lines() {
    const { line } = this.view;
    const path =
      line?.kind === "branch" ? (this.path ?? []) : this.game.moves.slice(0, stemOf({ ...this.view, line: null }));
    const others = lineOf(this.kifu.tree, path).points[path.length]?.choices ?? [];
    const branches = others
      .map(({ move }) => lineOf(this.kifu.tree, [...path, move]))
      .filter(({ fork }) => fork !== null);
    if (line?.kind !== "branch") return [...super.lines, ...branches.map(asLine)];
    return [line, ...branches.map(asLine).filter(({ pv }) => pv[this.view.step] !== line.pv[this.view.step])];
  }

  /** @override */
  get comment() {
    return this.kifu.point.comment;
  }

  /** @override @type {Viewer["judge"]} */
  async judge(stem, move) {
    const known = !stem.pv.length && (await super.judge(stem, move));
    const game = withMoves(this.game, [...this.game.moves.slice(0, stem.from), ...stem.pv]);
    return known || (await this.worker()).calls.tryMove(game, move, Math.min(this.nodes ?? Infinity, TRIAL_NODES));
  }

  /** @type {(path: string[], move: string) => void} */
  #play(path, move) {
    this.#entering = undefined;
    this.quiz = null;
    this.kifu.tryMoves([...path, move], true);
    const line = this.followKifu();
    const before = this.view.step - 1;
    if (line)
      this.tryMove({ from: line.from, pv: line.pv.slice(0, before), notation: line.notation.slice(0, before) }, move);
  }

  /** Shows where the record's cursor is, and gives the branch if that is in one. */
  followKifu() {
    const { line: branch, step, isInBranch } = this.kifu;
    if (!isInBranch) return void this.goTo(step, true);
    const line = asLine(branch);
    if (stemOf({ ...this.view, line: null }) !== line.from)
      Object.assign(this.view, { ply: line.from, isBefore: false });
    this.enter(line, step - line.from);
    return line;
  }

  /** @override */
  draw() {
    const { kifu, view, sent } = this;
    const stop = this.stops[view.ply];
    if (view.line?.kind === "branch")
      kifu.follow([...this.game.moves.slice(0, view.line.from), ...view.line.pv], view.line.from + view.step);
    else kifu.follow([], view.ply);
    kifu.near = view.near;
    kifu.remember();
    super.draw();
    drawBranchTools(kifu, true);
    byId("sent").replaceChildren(
      ...(sent?.ply === view.ply && sent.fault !== stop.fault && !this.quiz ? sentNotes(sent) : []),
    );
    setFields({ nodes: this.nodes ?? null, verdict: verdictField(stop) });
  }
}
