// Dragging a piece. A press that does not travel is left to become a tap.

/** @import { Picker } from "./types.js" */
import { byId, fill, svg } from "#dom.js";

/** A pointer that has gone this many pixels is dragging. */
const DRAG_START = 6;

/** @param {EventTarget | null} node */
const placeOf = (node) =>
  (node instanceof Element && node.closest("#table [data-key]")?.getAttribute("data-key")) || "";

/** A copy of the piece at an origin, to follow the pointer. @param {string} origin */
function lift(origin) {
  const piece = byId("table").querySelector(`.piece[data-square="${origin}"], [data-key="${origin}"] .piece`);
  const size = byId("board").getBoundingClientRect().width / 8;
  const ghost = svg("svg", { id: "ghost", viewBox: "-25 -25 50 50", width: size, height: size });
  if (!piece) return ghost;
  const turn = piece.getAttribute("transform")?.match(/rotate.*/)?.[0] ?? null;
  ghost.append(fill(/** @type {Element} */ (piece.cloneNode(true)), { transform: turn, "data-square": null }));
  piece.classList.add("lifted");
  return ghost;
}

/** @param {() => Picker | null} entryOf */
export function listenToDrags(entryOf) {
  const table = byId("table");
  /** @type {{ entry: Picker, origin: string, x: number, y: number, ghost?: SVGElement } | null} */
  let press = null;
  const end = () => {
    press?.ghost?.remove();
    table.querySelector(".lifted")?.classList.remove("lifted");
    press = null;
  };
  table.addEventListener("pointerdown", (event) => {
    end();
    const [entry, origin] = [entryOf(), placeOf(event.target)];
    if (event.button !== 0 || !entry?.origins.includes(origin)) return;
    press = { entry, origin, x: event.clientX, y: event.clientY };
  });
  table.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary || !event.buttons) return;
    if (!press.ghost) {
      if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_START) return;
      // Selecting redraws the square that was pressed, so the table takes the pointer first.
      table.setPointerCapture(event.pointerId);
      press.entry.select(press.origin);
      press.ghost = table.appendChild(lift(press.origin));
    }
    Object.assign(press.ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  });
  table.addEventListener("pointerup", (event) => {
    const entry = press?.ghost && press.entry === entryOf() ? press.entry : null;
    end();
    const place = placeOf(document.elementFromPoint(event.clientX, event.clientY));
    if (entry?.targets.includes(place) && place !== entry.selected) entry.pick(place);
  });
  table.addEventListener("pointercancel", end);
}
