// How a position is drawn, and how its pieces are picked.

/** @import { MoveEntry } from "./entry.js" */
/** @import { Position, Side } from "./types.js" */
import { button, fill, html, svg } from "#dom.js";
import { destinationOf, HELD, isDrop, originOf, RANKS } from "#position.js";

/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Side} near The side at the bottom.
 * @property {string} [lastMove]
 * @property {{ move: string, side: Side, kind: "better" | "played" }} [arrow]
 * @property {MoveEntry | null} entry The move that is being entered, if one may be made.
 */

/** @type {Record<string, string>} */
// biome-ignore format: a row for the plain pieces, and one for the promoted
const KANJI = {
  P: "歩", L: "香", N: "桂", S: "銀", G: "金", B: "角", R: "飛", K: "玉",
  "+P": "と", "+L": "杏", "+N": "圭", "+S": "全", "+B": "馬", "+R": "龍",
};
const RANK_NAMES = "一二三四五六七八九";
const CELL = 50;
const EDGE = 9 * CELL;

/** @type {(square: string, near: Side) => number[]} */
const centreOf = (square, near) =>
  [9 - Number(square[0]), RANKS.indexOf(square[1])].map(
    (index) => CELL * (0.5 + (near === "black" ? index : 8 - index)),
  );

/** @type {(kind: string, centre: number[], isUpsideDown: boolean) => SVGElement} */
function drawPiece(kind, [x, y], isUpsideDown) {
  const attributes = {
    class: kind[0] === "+" ? "piece promoted" : "piece",
    transform: `translate(${x} ${y}) rotate(${isUpsideDown ? 180 : 0})`,
    "aria-hidden": "true",
  };
  const outline = svg("path", { d: "M0-22 15-16 20 22H-20L-15-16Z" });
  return svg("g", attributes, outline, svg("text", { y: 13 }, KANJI[kind]));
}

/** @param {Side} near */
function drawGrid(near) {
  const grid = svg("g", { "aria-hidden": "true" }, svg("rect", { class: "wood", width: EDGE, height: EDGE }));
  for (let index = 0; index < 9; index++) {
    const [edge, middle] = [index * CELL, (index + 0.5) * CELL];
    const seen = near === "black" ? index : 8 - index;
    grid.append(
      svg("path", { class: "grid", d: `M${edge} 0v${EDGE}M0 ${edge}h${EDGE}` }),
      svg("text", { class: "coordinate", x: middle, y: -6 }, String(9 - seen)),
      svg("text", { class: "coordinate", x: EDGE + 12, y: middle + 5 }, RANK_NAMES[seen]),
    );
  }
  for (const x of [3, 6]) {
    for (const y of [3, 6]) grid.append(svg("circle", { class: "star", cx: x * CELL, cy: y * CELL, r: 3 }));
  }
  return grid;
}

/** @type {(name: string, square: string, near: Side) => SVGElement} */
function drawSquare(name, square, near) {
  const [x, y] = centreOf(square, near);
  return svg("rect", { class: name, x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL });
}

/**
 * A drop shows its piece in a ring. Its arrow is dotted, and comes from where its side keeps its hand.
 * @type {(arrow: NonNullable<Scene["arrow"]>, near: Side) => SVGElement}
 */
function drawArrow({ move, side, kind }, near) {
  const [x, y] = isDrop(move) ? [EDGE - CELL, side === near ? EDGE : 0] : centreOf(originOf(move), near);
  const to = centreOf(destinationOf(move), near);
  const neck = Math.max(Math.hypot(to[0] - x, to[1] - y) - (isDrop(move) ? 44 : 24), 0);
  const angle = (Math.atan2(to[1] - y, to[0] - x) * 180) / Math.PI;
  const pointer = svg(
    "g",
    { transform: `translate(${x} ${y}) rotate(${angle})` },
    svg("path", { class: isDrop(move) ? "shaft dotted" : "shaft", d: `M${neck} 0H0` }),
    svg("path", { class: "head", d: `M${neck} -14l20 14-20 14Z` }),
  );
  const dropped = () => [drawPiece(move[0], to, side !== near), svg("circle", { cx: to[0], cy: to[1], r: 26 })];
  return svg("g", { class: `arrow ${kind}`, "data-move": move }, ...(isDrop(move) ? dropped() : []), pointer);
}

/** @type {(square: string, scene: Scene, entry: MoveEntry) => SVGElement} */
function drawChoice(square, { position, near }, entry) {
  const isSelected = square === entry.selected;
  const name = entry.targets.includes(square) ? "choice target" : isSelected ? "choice selected" : "choice";
  const piece = position.board.get(square);
  const node = fill(drawSquare(name, square, near), {
    role: "button",
    tabindex: 0,
    "data-key": square,
    "aria-pressed": String(isSelected),
    "aria-label": square[0] + RANK_NAMES[RANKS.indexOf(square[1])] + (piece ? KANJI[piece.kind] : ""),
  });
  node.addEventListener("click", (event) => {
    event.stopPropagation();
    entry.pick(square);
  });
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    entry.pick(square);
  });
  return node;
}

/** @type {(node: Element, scene: Scene) => void} */
export function drawBoard(node, scene) {
  const { position, near, lastMove, arrow, entry } = scene;
  fill(node, { role: entry ? "group" : "img" }).replaceChildren(drawGrid(near));
  if (lastMove) node.append(drawSquare("destination", destinationOf(lastMove), near));
  if (lastMove && !isDrop(lastMove)) node.append(drawSquare("origin", originOf(lastMove), near));
  for (const [square, { kind, side }] of position.board) {
    node.append(fill(drawPiece(kind, centreOf(square, near), side !== near), { "data-square": square }));
  }
  if (arrow) node.append(drawArrow(arrow, near));
  if (!entry) return;
  const squares = [...entry.origins.filter((origin) => !isDrop(origin)), ...entry.targets];
  node.append(...squares.map((square) => drawChoice(square, scene, entry)));
}

/** @type {(node: Element, scene: Scene, side: Side, name: string) => void} */
export function drawHand(node, { position, near, entry }, side, name) {
  const hand = position.hands[side];
  const isToMove = side === position.side;
  const held = HELD.filter((kind) => hand[kind] > 0).map((kind) => {
    const piece = svg("svg", { viewBox: "-22 -25 44 50" }, drawPiece(kind, [0, 0], side !== near));
    const [origin, count] = [`${kind}*`, hand[kind] > 1 ? String(hand[kind]) : ""];
    const label = { class: "held", "aria-label": KANJI[kind] + count };
    if (!isToMove || !entry?.origins.includes(origin)) return html("span", { ...label, role: "img" }, piece, count);
    const state = { "data-key": origin, "aria-pressed": String(entry.selected === origin) };
    return button({ ...label, ...state }, () => entry.pick(origin), piece, count);
  });
  node.replaceChildren(html("span", { class: isToMove ? "name to-move" : "name" }, name), ...held);
}
