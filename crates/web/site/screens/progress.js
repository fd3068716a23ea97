// A review that is under way: its graph fills in, and it can be cancelled.

/** @import { Progress } from "../team.js" */
/** @import { Game, Order, Reviewed } from "../types.js" */
import { byId, fill } from "../../../review/page/src/dom.js";
import { drawGraph } from "../../../review/page/src/graph.js";
import { MARK, t } from "../../../review/page/src/words.js";
import { mount, present } from "../frame.js";
import { numberBefore } from "../game.js";
import { save } from "../store.js";
import { runReview } from "../team.js";
import { gameTitle } from "./earlier.js";
import markup from "./progress.html";

/** @type {(game: Game, progress: Progress) => void} */
function drawProgress(game, { pass, done, total, estimates }) {
  const stops = Array.from({ length: game.moves.length + 1 }, (_, ply) => ({
    ply,
    number: numberBefore(game) + ply,
    value: { black_chance: estimates[ply]?.black_chance ?? Number.NaN },
    turn: null,
    fault: estimates[ply]?.fault ?? null,
  }));
  const gap = stops.findIndex((stop) => Number.isNaN(stop.value.black_chance));
  const known = gap < 0 ? stops.length : gap;
  drawGraph(fill(byId("graph"), { "data-known": known }), {
    stops,
    known,
    near: "black",
    current: 0,
    turningPoint: null,
  });
  byId("title").textContent = gameTitle(game);
  byId("graph-title").textContent = t("graph", { side: MARK.black + t("side-black") });
  byId("stage").textContent = total ? t("review-progress", { pass: t(`review-${pass}`), done, total }) : t("loading");
  if (total) fill(byId("progress"), { value: done, max: total });
}

/** @type {(signal: AbortSignal, game: Game, order: Order) => Promise<Reviewed>} */
export function showProgress(signal, game, order) {
  /** @type {Progress} */
  let progress = { pass: "survey", done: 0, total: 0, estimates: [] };
  mount(markup);
  byId("cancel").addEventListener("click", () => {
    save("order", undefined);
    location.replace("#review");
  });
  present(() => drawProgress(game, progress));
  return runReview(order, signal, (latest) => {
    progress = latest;
    if (!signal.aborted) drawProgress(game, progress);
  });
}
