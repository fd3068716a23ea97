// The page of one game: its buttons and keys.

import { byId, dataOf } from "./dom.js";
import { listenToGraph } from "./graph.js";
import { Viewer } from "./viewer.js";
import { localise, t } from "./words.js";

const viewer = new Viewer(dataOf("game"), dataOf("puzzles"));

/** @param {1 | -1} direction */
function goToFault(direction) {
  const fault = viewer.nearestFault(direction);
  if (fault) viewer.goTo(fault.ply);
}

/** Where the browser allows no copying, the text is left selected. */
async function copyPosition() {
  const field = /** @type {HTMLInputElement} */ (byId("sfen"));
  try {
    await navigator.clipboard.writeText(field.value);
    byId("copied").textContent = t("copied");
  } catch {
    field.focus();
    field.select();
  }
}

/** By the id of its button. @type {Record<string, () => void>} */
const actions = {
  first: () => viewer.goTo(0),
  back: () => viewer.advance(-1),
  forward: () => viewer.advance(1),
  last: () => viewer.advance(Infinity),
  "previous-fault": () => goToFault(-1),
  "next-fault": () => goToFault(1),
  flip: () => viewer.flip(),
  leave: () => viewer.leave(),
  copy: copyPosition,
  promote: () => viewer.quiz?.answer(`${viewer.quiz.undecided}+`),
  "not-promote": () => viewer.quiz?.answer(`${viewer.quiz.undecided}`),
  "quiz-show": () => viewer.quiz?.show(),
  "quiz-next": () => viewer.quiz?.next(),
  "quiz-end": () => {
    viewer.quiz = null;
    viewer.leave();
  },
};

/** @type {Record<string, string>} */
const KEYS = {
  Home: "first",
  ArrowLeft: "back",
  ArrowRight: "forward",
  End: "last",
  ArrowUp: "previous-fault",
  ArrowDown: "next-fault",
  Escape: "leave",
  f: "flip",
};

/** A field keeps its keys, and a comment those that scroll it. @param {KeyboardEvent} event */
function isTaken({ target, key, altKey, ctrlKey, metaKey }) {
  const scrollsComment = target === byId("comment") && (key === "ArrowUp" || key === "ArrowDown");
  return altKey || ctrlKey || metaKey || target === byId("sfen") || scrollsComment;
}

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || isTaken(event)) return;
  event.preventDefault();
  actions[KEYS[event.key]]();
});
byId("board").addEventListener("click", (event) => {
  const { left, width } = byId("board").getBoundingClientRect();
  viewer.advance(event.clientX < left + width / 2 ? -1 : 1);
});
listenToGraph(
  byId("graph"),
  () => viewer.plot,
  (ply) => viewer.goTo(ply),
);
addEventListener("resize", () => viewer.draw());
addEventListener("hashchange", () => viewer.followAddress());
localise(dataOf("words"), () => viewer.drawAll());
