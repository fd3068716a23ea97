// Opening a record, to review it, to explore it or to solve it.

/** @import { Contents, Game } from "../types.js" */
import { button, byId, html } from "../../../review/page/src/dom.js";
import { t } from "../../../review/page/src/words.js";
import { hire, maxSize, problemSfen, withWorkers } from "../engine.js";
import { mount, present } from "../frame.js";
import { addressIn, keep } from "../library.js";
import { causeOf, dismiss, notify } from "../notice.js";
import { load, save } from "../store.js";
import { mountNetworkChoice } from "./network.js";
import markup from "./open.html";
import { gameTitle, mountShelf } from "./shelf.js";
import { listenToSources } from "./source.js";

/** @typedef {"review" | "explore" | "solve"} Purpose */
/** @typedef {Contents & { name: string, isTyped: boolean }} Source */

const MOST_WARNINGS = 5;

const effort = () => /** @type {HTMLSelectElement} */ (byId("effort"));

/** Each throws if a game will not do for its purpose, and gives the further fields of its address.
 * @type {Record<Purpose, (game: Game) => string>} */
const CHECKS = {
  review(game) {
    if (!game.moves.length) throw t("review-no-moves");
    return `&nodes=${effort().value}&again=1`;
  },
  explore: () => "",
  solve(game) {
    problemSfen(game);
    return "";
  },
};

/** @type {(name: string, error: unknown) => void} */
function showFault(name, error) {
  byId("fault").textContent = `${name}: ${causeOf(error)}`;
  byId("fault").scrollIntoView({ block: "nearest" });
}

/** @type {(purpose: Purpose, source: Source, index: number) => Promise<void>} */
async function openGame(purpose, source, index) {
  const item = source.games[index];
  if ("fault" in item) return showFault(source.name, item.fault);
  try {
    const fields = CHECKS[purpose](item.game);
    const kept = await keep(item.kif, purpose);
    // The library has the record now, so the field is empty for the next.
    if (source.isTyped) save("draft", undefined, purpose);
    location.assign(addressIn(kept) + fields);
  } catch (error) {
    return showFault(source.name, error);
  }
  const warnings = item.warnings.slice(0, MOST_WARNINGS).map((warning) => `${source.name}: ${causeOf(warning)}`);
  if (warnings.length) notify(warnings.join("\n"));
}

/** @type {(purpose: Purpose, source: Source | null) => void} */
function drawChoice(purpose, source) {
  byId("choice").hidden = !source;
  if (!source) return;
  const rows = source.games.map((item, index) => {
    const label = `${index + 1}. ${"game" in item ? gameTitle(item.game) : causeOf(item.fault)}`;
    return html(
      "li",
      {},
      button({}, () => openGame(purpose, source, index), label),
    );
  });
  byId("games").replaceChildren(...rows);
  byId("has-more").textContent = source.has_more ? t("open-has-more", { games: rows.length }) : "";
}

/** In a worker of its own, whose memory goes with it. @type {(signal: AbortSignal, name: string, content: Blob) => Promise<Source>} */
const read = (signal, name, content) =>
  withWorkers(signal, async (shift) => {
    const bytes = new Uint8Array(await content.slice(0, maxSize() + 1).arrayBuffer());
    return { name, isTyped: !(content instanceof File), ...(await (await hire(shift)).calls.read(bytes)) };
  });

/** @type {(signal: AbortSignal, purpose: Purpose) => Promise<void>} */
export async function showOpening(signal, purpose) {
  const [draft, nodes] = await Promise.all([load("draft", purpose), load("setting", "nodes")]);
  signal.throwIfAborted();
  mount(markup);
  const [drawShelf, drawNetwork] = [mountShelf(signal), mountNetworkChoice()];
  /** One with several games, for the reader to choose among. @type {Source | null} */
  let collection = null;
  let isReading = false;
  const draw = () => {
    byId("title").textContent = t(`open-${purpose}`);
    byId("open").textContent = t(isReading ? "open-reading" : `start-${purpose}`);
    byId("about").textContent = t("site-about", { version: BUILD.version });
    drawChoice(purpose, collection);
    drawShelf();
    drawNetwork();
  };

  byId("effort-field").hidden = purpose !== "review";
  byId("edit").hidden = purpose === "review";
  byId("drill").hidden = purpose !== "review";
  for (const id of ["edit", "drill"]) byId(id).addEventListener("click", () => location.assign(`#${id}`));
  if (nodes) effort().value = nodes;
  effort().addEventListener("change", () => save("setting", effort().value, "nodes"));
  listenToSources(signal, purpose, draft ?? "", async (name, content) => {
    if (isReading) return;
    [collection, isReading, byId("fault").textContent] = [null, true, ""];
    dismiss();
    draw();
    const source = await read(signal, name, content).catch((error) => void (signal.aborted || showFault(name, error)));
    signal.throwIfAborted();
    [collection, isReading] = [source && source.games.length > 1 ? source : null, false];
    draw();
    if (collection) byId("games").querySelector("button")?.focus();
    else if (source) openGame(purpose, source, 0);
  });
  present(draw);
}
