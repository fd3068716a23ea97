// A game's review: the page that `review --html` writes, with the ways on from it.

/** @import { Kifu } from "../kifu.js" */
/** @import { Game, Reviewed } from "../types.js" */
/** @import { Sent } from "./sent.js" */
import { replaceFragment, setFields } from "../../../review/page/src/address.js";
import { bindControls, controlViewer } from "../../../review/page/src/controls.js";
import { byId, html } from "../../../review/page/src/dom.js";
import { writeSfen } from "../../../review/page/src/position.js";
import markup from "../../../review/page/src/review.html";
import { shownBy } from "../../../review/page/src/stops.js";
import { t } from "../../../review/page/src/words.js";
import { lineOf, pageOf, Tree } from "../engine.js";
import { copyLink, fileNameOf, saveFile, saveKif } from "../files.js";
import { language, mount, present } from "../frame.js";
import { addressOf, numberBefore, withMoves } from "../game.js";
import { addressIn } from "../library.js";
import { causeOf, notify } from "../notice.js";
import { load, save } from "../store.js";
import { mountBranchTools } from "./branches.js";
import { plyIn } from "./parts.js";
import { showProgress } from "./progress.js";
import tools from "./review-tools.html";
import { sentIn } from "./sent.js";
import { TreeViewer } from "./tree-viewer.js";

/** As the command's. */
const DEFAULT_NODES = 200_000;
/** The efforts that a link may ask for. */
const NODES = { least: 1000, most: 1_000_000 };

/** The game as far as the board shows it. A threat starts with a pass, so there it is just the position.
 * @type {(viewer: TreeViewer) => Game} */
function gameShown({ game, path, stops, view }) {
  return path ? withMoves(game, path) : { ...withMoves(game, []), sfen: writeSfen(shownBy(stops, view).position) };
}

/** One plays on from before one's own mistake, even if the board has made it. @param {TreeViewer} viewer */
function gameToPlay(viewer) {
  const { game, stops, view } = viewer;
  const { fault, turn } = stops[view.ply];
  const isOwnFault = fault && !view.line && turn?.side === view.near;
  return isOwnFault ? withMoves(game, game.moves.slice(0, view.ply - 1)) : gameShown(viewer);
}

/** @type {(reviewed: Reviewed, game: Game) => boolean} */
const isReviewOf = ({ review }, game) => String(review.moves.map(({ move }) => move)) === String(game.moves);

/** The review with the comments that its record has now. @type {(reviewed: Reviewed, kifu: Kifu) => Reviewed} */
function withComments(reviewed, { tree }) {
  const { review } = reviewed;
  const [first, ...rest] = lineOf(tree, []).points.map(({ comment }) => comment || null);
  const moves = review.moves.map((turn, index) => ({ ...turn, comment: rest[index] }));
  return { ...reviewed, review: { ...review, start: { ...review.start, comment: first }, moves } };
}

/** The annotated record, with whatever has been changed since the review. @type {(reviewed: Reviewed, kifu: Kifu) => string} */
function annotatedKif({ source, kif }, { kept, tree }) {
  const annotated = kif[language] ?? kif.en;
  return kept.kif === source ? annotated : tree.annotated(new Tree(source), new Tree(annotated));
}

/** @type {(signal: AbortSignal, kifu: Kifu, reviewed: Reviewed, sent: Sent | null, isInBranch: boolean) => void} */
function showViewer(signal, kifu, reviewed, sent, isInBranch) {
  mount(markup);
  // The tabs have the choice of language.
  byId("screen").querySelector("#language")?.remove();
  byId("totals").insertAdjacentHTML("beforebegin", tools);
  byId("reading").prepend(html("div", { id: "sent" }));
  const viewer = new TreeViewer(kifu, reviewed, sent, signal);
  const changed = () => {
    // A branch that has become the main line is another game.
    if (!isReviewOf(reviewed, kifu.kept.game)) location.replace(addressIn(kifu.kept, "explore"));
    else if (viewer.view.line?.kind === "branch") viewer.followKifu();
    else viewer.draw();
  };
  kifu.caughtUp = changed;
  const explore = () => {
    const { path } = viewer;
    if (path) kifu.tryMoves(path);
    location.assign(
      path ? addressIn(kifu.kept, "explore", kifu.line.game, path.length) : addressOf("explore", gameShown(viewer)),
    );
  };
  const actions = {
    ...mountBranchTools(kifu, changed),
    "explore-here": explore,
    "play-here": () => location.assign(addressOf("play", gameToPlay(viewer))),
    another: () => location.assign("#review"),
    "save-page": () =>
      saveFile(`${fileNameOf(kifu.kept)}.review.html`, pageOf(withComments(reviewed, kifu), language), "text/html"),
    "save-kif": () => saveKif(`${fileNameOf(kifu.kept)}.review`, annotatedKif(reviewed, kifu)),
    "copy-link": copyLink,
  };
  controlViewer(viewer, signal);
  bindControls(actions, signal);
  if (isInBranch) viewer.followKifu();
  present(() => viewer.drawAll());
}

/** The effort that a link asks for, or else the reader's own. @param {URLSearchParams} fields */
async function nodesFor(fields) {
  const nodes = Number.parseInt(fields.get("nodes") ?? (await load("setting", "nodes")) ?? "", 10);
  return nodes >= NODES.least && nodes <= NODES.most ? nodes : DEFAULT_NODES;
}

/** @type {(signal: AbortSignal, kifu: Kifu, fields: URLSearchParams) => Promise<void>} */
export async function showReview(signal, kifu, fields) {
  const { id, game } = kifu.kept;
  const [earlier, nodes] = await Promise.all([load("review", id), nodesFor(fields)]);
  signal.throwIfAborted();
  const [sent, ply] = [sentIn(fields, game), plyIn(game)];
  const isInBranch = kifu.isInBranch && (ply === null || fields.get("line") === "branch");
  const start = ply ?? Math.min(kifu.step, kifu.line.fork ?? Infinity);
  if (!fields.has("moves")) replaceFragment(addressIn(kifu.kept, "review"));
  setFields({ id, side: kifu.near === "white" ? "white" : null }, numberBefore(game) + start);
  if (earlier && isReviewOf(earlier, game) && !fields.has("again"))
    return showViewer(signal, kifu, earlier, sent, isInBranch);

  kifu.follow([], start);
  if (game.moves.length) kifu.amend({ screen: "review" });
  const reviewed = await showProgress(signal, kifu, nodes, sent).catch((error) => {
    signal.throwIfAborted();
    notify(t("failed", { cause: causeOf(error) }));
    location.replace("#review");
  });
  if (!reviewed) return;
  await save("review", reviewed, id);
  signal.throwIfAborted();
  setFields({ again: null });
  showViewer(signal, kifu, reviewed, sent, false);
}
