// A review that is under way. The game can be stepped through at once, while its graph fills in.

/** @import { Kifu } from "../kifu.js" */
/** @import { Progress } from "../team.js" */
/** @import { Reviewed } from "../types.js" */
/** @import { Sent } from "./sent.js" */
import { setFields } from "../../../review/page/src/address.js";
import { bindControls } from "../../../review/page/src/controls.js";
import { byId, fill } from "../../../review/page/src/dom.js";
import { drawGraph, listenToGraph } from "../../../review/page/src/graph.js";
import { MARK, t } from "../../../review/page/src/words.js";
import { Cursor } from "../cursor.js";
import { present } from "../frame.js";
import { numberBefore } from "../game.js";
import { runReview } from "../team.js";
import { drawGame, drawStatus, mountBoard, STEPS, stepActions } from "./parts.js";
import side from "./progress.html";
import { sentNotes } from "./sent.js";
import { titleOf } from "./shelf.js";

/** @type {(kifu: Kifu, progress: Progress) => import("../../../review/page/src/graph.js").Plot} */
function plotOf({ line, near, step }, { estimates }) {
  const stops = line.points.map((_, ply) => ({
    ply,
    number: numberBefore(line.game) + ply,
    value: { black_chance: estimates[ply]?.black_chance ?? Number.NaN },
    turn: null,
    fault: estimates[ply]?.fault ?? null,
  }));
  const gap = stops.findIndex((stop) => Number.isNaN(stop.value.black_chance));
  return { stops, known: gap < 0 ? stops.length : gap, near, current: step, turningPoint: null };
}

/** @type {(kifu: Kifu, progress: Progress) => void} */
function drawProgress(kifu, progress) {
  const [plot, { pass, done, total }] = [plotOf(kifu, progress), progress];
  drawGraph(fill(byId("graph"), { "data-known": plot.known ?? null }), plot);
  byId("graph-title").textContent = t("graph", { side: MARK[kifu.near] + t(`side-${kifu.near}`) });
  byId("stage").textContent = total ? t("review-progress", { pass: t(`review-${pass}`), done, total }) : t("loading");
  if (total) fill(byId("progress"), { value: done, max: total });
}

/** A fault that a link tells of is shown as a review shows it: from the position before. @type {(kifu: Kifu, sent: Sent | null) => void} */
function drawPosition(kifu, sent) {
  const { kept, line, step, near, point, situation } = kifu;
  if (sent?.ply === step) {
    const before = new Cursor(kifu.tree);
    before.goTo(step - 1);
    drawGame(before, { near, entry: null, advice: sent.pv[0], played: line.game.moves[step - 1] });
  } else {
    drawGame(kifu, { near, entry: null });
  }
  drawStatus(situation);
  byId("title").textContent = titleOf(kept);
  byId("sent").replaceChildren(...(sent?.ply === step ? sentNotes(sent) : []));
  byId("comment").textContent = point.comment;
  setFields({}, numberBefore(line.game) + step);
}

/** @type {(signal: AbortSignal, kifu: Kifu, nodes: number, sent: Sent | null) => Promise<Reviewed>} */
export async function showProgress(signal, kifu, nodes, sent) {
  /** @type {Progress} */
  let progress = { pass: "survey", done: 0, total: 0, estimates: [] };
  const draw = () => {
    drawPosition(kifu, sent);
    drawProgress(kifu, progress);
  };
  // The finished review has the same keys.
  const keys = new AbortController();
  signal.addEventListener("abort", () => keys.abort());
  mountBoard("dense", side, `${STEPS}<button type="button" id="cancel" data-text="cancel"></button>`);
  bindControls({ ...stepActions(kifu, draw), cancel: () => location.replace("#review") }, keys.signal);
  listenToGraph(byId("graph"), {
    get plot() {
      return plotOf(kifu, progress);
    },
    goTo(ply) {
      kifu.goTo(ply);
      draw();
    },
  });
  present(draw);
  const report = (/** @type {Progress} */ latest) => {
    progress = latest;
    if (!signal.aborted) drawProgress(kifu, progress);
  };
  return runReview(kifu.kept.kif, nodes, signal, report).finally(() => keys.abort());
}
