// A game's review: the page that `review --html` writes, with the ways on from it.

/** @import { Game, Order, Reviewed } from "../types.js" */
import { bindControls, controlViewer } from "../../../review/page/src/controls.js";
import { byId } from "../../../review/page/src/dom.js";
import { writeSfen } from "../../../review/page/src/position.js";
import markup from "../../../review/page/src/review.html";
import { shownBy } from "../../../review/page/src/stops.js";
import { Viewer } from "../../../review/page/src/viewer.js";
import { t } from "../../../review/page/src/words.js";
import { kifOf, pageOf } from "../engine.js";
import { copyLink, saveFile, saveKif } from "../files.js";
import { language, mount, present } from "../frame.js";
import { addressOf, linkOf, withMoves } from "../game.js";
import { causeOf, notify } from "../notice.js";
import { load, save } from "../store.js";
import { showProgress } from "./progress.js";
import tools from "./review-tools.html";

/** As the command's. */
const DEFAULT_NODES = 200_000;

/** The game as far as the board shows it. A threat starts with a pass, so there it is just the position.
 * @type {(game: Game, viewer: Viewer) => Game} */
function gameShown(game, { stops, view }) {
  const { ply, line, step } = view;
  if (line?.kind === "threat") return { ...withMoves(game, []), sfen: writeSfen(shownBy(stops, view).position) };
  return withMoves(game, [...game.moves.slice(0, line?.from ?? ply), ...(line?.pv.slice(0, step) ?? [])]);
}

/** @type {(signal: AbortSignal, game: Game, reviewed: Reviewed) => void} */
function showViewer(signal, game, reviewed) {
  mount(markup);
  // The tabs have the choice of language.
  byId("screen").querySelector("#language")?.remove();
  byId("totals").insertAdjacentHTML("beforebegin", tools);
  const viewer = new Viewer(reviewed.review, reviewed.puzzles);
  controlViewer(viewer, signal);
  const explore = () => {
    const shown = gameShown(game, viewer);
    location.hash = addressOf("explore", viewer.view.line ? shown : game, shown.moves.length);
  };
  const actions = {
    "explore-here": explore,
    "play-here": () => location.assign(addressOf("play", gameShown(game, viewer))),
    "save-page": () => saveFile(game, ".review.html", pageOf(reviewed, language), "text/html"),
    "save-kif": () => saveKif(game, ".review.kif", reviewed.kif[language] ?? reviewed.kif.en),
    "copy-link": copyLink,
  };
  bindControls(actions, signal);
  present(() => viewer.drawAll());
}

/** The review of a game that came with no record, as by a link. @type {(game: Game) => Promise<Order>} */
async function orderFor(game) {
  const nodes = Number(await load("setting", "nodes")) || DEFAULT_NODES;
  return { link: linkOf(game), bytes: new TextEncoder().encode(kifOf(game)), index: 0, nodes };
}

/** @type {(signal: AbortSignal, game: Game) => Promise<void>} */
export async function showReview(signal, game) {
  const link = linkOf(game);
  const [asked, earlier, plain] = await Promise.all([load("order"), load("review", link), orderFor(game)]);
  signal.throwIfAborted();
  const isAsked = asked?.link === link;
  if (earlier && !isAsked) return showViewer(signal, game, earlier);

  const reviewed = await showProgress(signal, game, isAsked ? asked : plain).catch((error) => {
    signal.throwIfAborted();
    notify(t("failed", { cause: causeOf(error) }));
    location.replace("#review");
  });
  if (!reviewed) return;
  const listing = { link, game, date: reviewed.review.date, time: Date.now() };
  await Promise.all([
    save("review", reviewed, link),
    save("listing", listing, link),
    isAsked && save("order", undefined),
  ]);
  signal.throwIfAborted();
  showViewer(signal, game, reviewed);
}
