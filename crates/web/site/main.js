// The site: which screen an address stands for.

/** @import { Kept, Screen } from "./types.js" */
import { byId } from "../../review/page/src/dom.js";
import { t } from "../../review/page/src/words.js";
import { kifOf, loaded } from "./engine.js";
import { chooseLanguage, markTab, mount, present } from "./frame.js";
import { gameIn, START } from "./game.js";
import { Kifu } from "./kifu.js";
import { entryAt, keep } from "./library.js";
import { migrateAll } from "./migration.js";
import { adoptBundled } from "./network.js";
import { causeOf, dismiss, notify } from "./notice.js";
import { showBench } from "./screens/bench.js";
import { showDrill } from "./screens/drill.js";
import { showEditor } from "./screens/editor.js";
import { showExploration } from "./screens/explore.js";
import message from "./screens/message.html";
import { showOpening } from "./screens/open.js";
import { showMatch } from "./screens/play.js";
import { showReview } from "./screens/review.js";
import { showSetup } from "./screens/setup.js";
import { showProblem } from "./screens/solve.js";
import { load, save } from "./store.js";

/** The screens that show an entry of the library. @type {Record<Screen, (signal: AbortSignal, kifu: Kifu, fields: URLSearchParams) => unknown>} */
const BOARDS = { review: showReview, explore: showExploration, play: showMatch, solve: showProblem };
/** The words of the fragment that name a screen. */
const NAMES = /** @type {const} */ (["review", "explore", "play", "solve", "edit", "drill", "bench"]);

/**
 * The entry that an address asks a screen to show, if any. Exploring and playing go on from where they were left.
 * @type {(screen: Screen, fields: URLSearchParams) => Promise<Kept | undefined>}
 */
async function entryShown(screen, fields) {
  if (fields.has("open") || fields.has("new")) return undefined;
  // A link to play gives only the position to start from.
  const named = await (screen === "play" ? load("kifu", fields.get("id") ?? "") : entryAt(fields, screen));
  if (named || gameIn(fields) || screen === "review" || screen === "solve") return named;
  const last = await load("kifu", (await load("setting", screen)) ?? "");
  return last ?? (screen === "explore" ? keep(kifOf(START), screen) : undefined);
}

/** @type {(signal: AbortSignal, screen: Screen, fields: URLSearchParams) => Promise<unknown>} */
async function show(signal, screen, fields) {
  const kept = await entryShown(screen, fields);
  signal.throwIfAborted();
  if (screen === "play" && !kept?.match) return showSetup(signal, gameIn(fields));
  if (!kept) return screen !== "play" && showOpening(signal, screen);
  markTab(screen, kept.id);
  save("setting", kept.id, screen);
  return BOARDS[screen](signal, await Kifu.open(kept, fields, signal), fields);
}

/** @param {() => string} text */
function showMessage(text) {
  mount(message);
  present(() => byId("message").replaceChildren(text()));
}

/** Tells a screen that it has been left. */
let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const fields = new URLSearchParams(location.hash.slice(1));
  const [name, game] = [NAMES.find((name) => fields.has(name)) ?? "review", gameIn(fields)];
  markTab(name === "edit" ? "explore" : name === "drill" ? "review" : name);
  try {
    // A game that can be written out is legal.
    if (game) kifOf(game);
  } catch (error) {
    return showMessage(() => t("bad-link", { cause: causeOf(error) }));
  }
  if (name === "bench") await showBench(visit.signal, fields.get("kernel"));
  else if (name === "edit") await showEditor(visit.signal);
  else if (name === "drill") await showDrill(visit.signal);
  else await show(visit.signal, name, fields);
}

byId("dismiss").addEventListener("click", dismiss);
byId("tabs").addEventListener("click", dismiss);
addEventListener("unhandledrejection", (event) => {
  // A screen that is left gives up by throwing.
  if (event.reason?.name === "AbortError") event.preventDefault();
  else notify(t("failed", { cause: causeOf(event.reason) }));
});

const failure = loaded.then(
  () => null,
  (error) => error,
);
await chooseLanguage();
showMessage(() => t("loading"));
const error = await failure;
if (error) {
  showMessage(() => t("load-failed", { cause: causeOf(error) }));
} else {
  await migrateAll();
  addEventListener("hashchange", route);
  route();
  // Only now, so that the service worker finds the module in the browser's cache. Where there can be none, as on
  // plain HTTP, the site works all the same while it is online.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
  // The built-in network serves meanwhile, and a download that fails is tried again on the next visit.
  adoptBundled().catch(console.warn);
}
