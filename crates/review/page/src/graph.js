// The graph of a side's winning chance. It is drawn in pixels, so its text keeps its size on a phone.

/** @import { Point, Side } from "./types.js" */
import { svg } from "#dom.js";
import { other } from "#position.js";

const MARGIN = 7;
const LABEL_HEIGHT = 14;
const LABEL_WIDTH = 44;
/** The share of the graph's height that the time of the moves takes, if it is known. */
const TIME_SHARE = 0.18;
/** How near to a fault's dot a finger or a mouse must come to select that fault. */
const REACH = { touch: 22, mouse: 8 };
/** A finger that has gone this far sideways is not starting a scroll. */
const SLOP = 10;

/**
 * @typedef {object} Plot
 * @property {Point[]} stops
 * @property {Side} near
 * @property {number} current
 * @property {number | null} turningPoint
 * @property {number} [known] While the game is being surveyed, how many of the first stops have a value.
 */

/** @type {(node: Element, plot: Plot) => { width: number, height: number, timeHeight: number, x: (ply: number) => number, y: (stop: Point) => number }} */
function scaleOf(node, { stops, near }) {
  const box = node.getBoundingClientRect();
  const timeHeight = stops.some((stop) => stop.turn?.time_ms) ? box.height * TIME_SHARE : 0;
  const width = Math.max(box.width - 2 * MARGIN, 1);
  const height = Math.max(box.height - MARGIN - LABEL_HEIGHT - timeHeight, 1);
  return {
    width,
    height,
    timeHeight,
    x: (ply) => MARGIN + (width * ply) / Math.max(stops.length - 1, 1),
    y: ({ value }) => MARGIN + (height * (near === "black" ? 100 - value.black_chance : value.black_chance)) / 100,
  };
}

/** The side at the bottom of the board is at the bottom here too. @type {(node: Element, plot: Plot) => void} */
export function drawGraph(node, plot) {
  const { stops, near, current, turningPoint, known = stops.length } = plot;
  const { width, height, timeHeight, x, y } = scaleOf(node, plot);
  const [bottom, floor] = [MARGIN + height, MARGIN + height + timeHeight];
  const curve = stops
    .slice(0, known)
    .map((stop) => `L${x(stop.ply)} ${y(stop)}`)
    .join("");
  node.replaceChildren(
    svg("rect", { class: "area unknown", x: MARGIN, y: MARGIN, width, height }),
    svg("rect", {
      class: `area ${other(near)}`,
      x: MARGIN,
      y: MARGIN,
      width: x(Math.max(known - 1, 0)) - MARGIN,
      height,
    }),
    svg("path", { class: `area ${near}`, d: `M${MARGIN} ${bottom}${curve}V${bottom}Z` }),
    svg("path", { class: "even", d: `M${MARGIN} ${MARGIN + height / 2}h${width}` }),
  );
  const longest = Math.max(...stops.map((stop) => stop.turn?.time_ms ?? 0));
  const plyWidth = x(1) - x(0);
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => step * plyWidth >= LABEL_WIDTH) ?? 2000;
  for (const { ply, number, turn } of stops) {
    if (number % step === 0)
      node.append(svg("text", { x: Math.min(x(ply), width + MARGIN / 2), y: floor + 12 }, String(number)));
    if (!turn?.time_ms) continue;
    const bar = `M${x(ply)} ${floor}v${(-(timeHeight - 2) * turn.time_ms) / longest}`;
    node.append(svg("path", { class: `time ${turn.side}`, d: bar, "stroke-width": Math.min(plyWidth * 0.8, 6) }));
  }
  node.append(svg("path", { class: "cursor", d: `M${x(current)} ${MARGIN}V${floor}` }));
  for (const stop of stops.filter((stop) => stop.fault)) {
    const centre = { cx: x(stop.ply), cy: y(stop) };
    const r = stop.fault === "inaccuracy" ? 4 : 5.5;
    if (stop.ply === turningPoint) node.append(svg("circle", { class: "turning-point", ...centre, r: r + 4 }));
    node.append(svg("circle", { class: `dot ${stop.fault}`, "data-ply": stop.ply, ...centre, r }));
  }
}

/** The ply under a pointer, or that of a dot within reach. @type {(node: Element, plot: Plot, event: PointerEvent, reach: number) => number} */
function plyAt(node, plot, event, reach) {
  const { left, top } = node.getBoundingClientRect();
  const { width, x, y } = scaleOf(node, plot);
  const [px, py] = [event.clientX - left, event.clientY - top];
  const distance = (/** @type {Point} */ stop) => Math.hypot(x(stop.ply) - px, y(stop) - py);
  const dots = plot.stops.filter((stop) => stop.fault && distance(stop) < reach);
  const nearest = dots.sort((a, b) => distance(a) - distance(b)).at(0);
  return nearest?.ply ?? Math.round(((plot.stops.length - 1) * (px - MARGIN)) / width);
}

/**
 * A tap or a sideways drag seeks. A touch alone does not, for it may become a scroll.
 * @type {(node: HTMLElement, viewer: { plot: Plot, goTo(ply: number): void }) => void}
 */
export function listenToGraph(node, viewer) {
  /** @type {{ x: number, y: number, isDrag: boolean } | null} */
  let press = null;
  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    press = { x: event.clientX, y: event.clientY, isDrag: false };
    node.setPointerCapture(event.pointerId);
  });
  node.addEventListener("pointermove", (event) => {
    if (!press) return;
    press.isDrag ||= Math.abs(event.clientX - press.x) > Math.max(SLOP, Math.abs(event.clientY - press.y));
    if (press.isDrag) viewer.goTo(plyAt(node, viewer.plot, event, 0));
  });
  node.addEventListener("pointerup", (event) => {
    const isTap = press && !press.isDrag && Math.abs(event.clientY - press.y) <= SLOP;
    const reach = event.pointerType === "mouse" ? REACH.mouse : REACH.touch;
    if (isTap) viewer.goTo(plyAt(node, viewer.plot, event, reach));
    press = null;
  });
  node.addEventListener("pointercancel", () => {
    press = null;
  });
}
