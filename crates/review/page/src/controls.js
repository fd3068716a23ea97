// The buttons and keys of a board, and those of a review.

/** @import { Viewer } from "./viewer.js" */
import { byId, fill, scrollToCurrent } from "#dom.js";
import { listenToGraph } from "#graph.js";
import { listenToTable } from "#table.js";
import { t } from "#words.js";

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

const FIELDS = "input, select, textarea";

/** Whether to leave a key alone: it has a modifier, is typed in a field, or scrolls the notes. @param {KeyboardEvent} event */
function isTaken({ target, key, altKey, ctrlKey, metaKey }) {
  const keepers = key === "ArrowUp" || key === "ArrowDown" ? `${FIELDS}, #reading` : FIELDS;
  return altKey || ctrlKey || metaKey || (target instanceof Element && target.matches(keepers));
}

/**
 * @param {Record<string, () => unknown>} actions Each action, by the id of its button. Some have a key too.
 * @param {AbortSignal} [signal] Frees the keys.
 */
export function bindControls(actions, signal) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  const press = (/** @type {KeyboardEvent} */ event) => {
    const action = actions[KEYS[event.key]];
    if (!action || isTaken(event)) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", press, { signal });
}

/** On a phone, `#menu` opens the rest of the page over the board. Whatever is chosen there closes it again. */
export function listenToMenu() {
  const open = (/** @type {boolean} */ isOpen) => {
    document.body.classList.toggle("menu-open", isOpen);
    fill(byId("menu"), { "aria-expanded": String(isOpen) });
    for (const list of byId("more").querySelectorAll("#moves, #faults")) scrollToCurrent(list);
  };
  byId("menu").addEventListener("click", () => open(!document.body.classList.contains("menu-open")));
  const choose = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest("button:not(#menu, #copy), a, #table") && open(false);
  byId("menu").closest("main")?.addEventListener("click", choose, { capture: true });
}

/** Copies the position's SFEN. If the browser allows no copying, the text is left selected. */
export async function copyPosition() {
  const field = /** @type {HTMLInputElement} */ (byId("sfen"));
  try {
    await navigator.clipboard.writeText(field.value);
    byId("copied").textContent = t("copied");
  } catch {
    field.focus();
    field.select();
  }
}

/** @type {(viewer: Viewer, signal?: AbortSignal) => void} */
export function controlViewer(viewer, signal) {
  const goToFault = (/** @type {1 | -1} */ direction) => {
    const fault = viewer.nearestFault(direction);
    if (fault) viewer.goTo(fault.ply);
  };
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
    "quiz-show": () => viewer.quiz?.show(),
    "quiz-next": () => viewer.quiz?.next(),
    "quiz-end": () => viewer.endQuiz(),
  };
  bindControls(actions, signal);
  listenToMenu();
  listenToTable(() => viewer.entry);
  byId("board").addEventListener("click", (event) => {
    if (viewer.entry) return;
    const { left, width } = byId("board").getBoundingClientRect();
    viewer.advance(event.clientX < left + width / 2 ? -1 : 1);
  });
  listenToGraph(byId("graph"), viewer);
  addEventListener("resize", () => viewer.draw(), { signal });
}
