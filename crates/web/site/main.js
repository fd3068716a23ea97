// The site: which screen an address stands for.

/** @import { Game } from "./types.js" */
import { byId } from "../../review/page/src/dom.js";
import { t } from "../../review/page/src/words.js";
import { kifOf, loaded } from "./engine.js";
import { chooseLanguage, markTab, mount, present } from "./frame.js";
import { gameIn } from "./game.js";
import { causeOf, dismiss, notify } from "./notice.js";
import { showBench } from "./screens/bench.js";
import { showExploration } from "./screens/explore.js";
import message from "./screens/message.html";
import { showOpening } from "./screens/open.js";
import { showMatch } from "./screens/play.js";
import { showReview } from "./screens/review.js";
import { showSetup } from "./screens/setup.js";
import { showProblem } from "./screens/solve.js";

/**
 * By the word in the fragment. The signal tells a screen that it has been left.
 * @type {Record<string, (signal: AbortSignal, game: Game | null, fields: URLSearchParams) => Promise<void> | void>}
 */
const SCREENS = {
  review: (signal, game) => (game ? showReview(signal, game) : showOpening(signal, "review")),
  explore: (signal, game, fields) =>
    fields.has("open") ? showOpening(signal, "explore") : showExploration(signal, game),
  play: (signal, game, fields) => (game || fields.has("new") ? showSetup(signal, game) : showMatch(signal)),
  solve: (signal, game) => (game ? showProblem(signal, game) : showOpening(signal, "solve")),
  bench: (signal, _, fields) => showBench(signal, fields.get("kernel")),
};

/** @param {() => string} text */
function showMessage(text) {
  mount(message);
  present(() => byId("message").replaceChildren(text()));
}

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const fields = new URLSearchParams(location.hash.slice(1));
  const [name, game] = [Object.keys(SCREENS).find((name) => fields.has(name)) ?? "review", gameIn(fields)];
  markTab(name);
  try {
    // A game that can be written out is legal.
    if (game) kifOf(game);
  } catch (error) {
    return showMessage(() => t("bad-link", { cause: causeOf(error) }));
  }
  await SCREENS[name](visit.signal, game, fields);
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
  addEventListener("hashchange", route);
  route();
  // Only now, so that the service worker finds the module in the browser's cache. Where there can be none, as on
  // plain HTTP, the site works all the same while it is online.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}
