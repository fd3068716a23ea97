// How a position is drawn, and how its pieces are picked.

/** @import { Picker, Position, Side } from "./types.js" */
import { button, fill, html, svg } from "#dom.js";
import { destinationOf, HELD, isDrop, isSquare, originOf, RANKS } from "#position.js";

/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Side} near The side at the bottom.
 * @property {string} [lastMove]
 * @property {{ move: string, side: Side, kind: "better" | "played" }} [arrow]
 * @property {string} [played] The move of the side to move that `arrow` improves on.
 * @property {Picker | null} entry What picks up pieces, if any may be moved.
 */

/** @type {Record<string, string>} */
// biome-ignore format: a row for the plain pieces, and one for the promoted
export const KANJI = {
  P: "歩", L: "香", N: "桂", S: "銀", G: "金", B: "角", R: "飛", K: "玉",
  "+P": "と", "+L": "杏", "+N": "圭", "+S": "全", "+B": "馬", "+R": "龍",
};
const RANK_NAMES = "一二三四五六七八九";
const CELL = 50;
const EDGE = 9 * CELL;

/** ７六 for 7f. @param {string} square */
export const squareName = (square) =>
  "１２３４５６７８９"[Number(square[0]) - 1] + RANK_NAMES[RANKS.indexOf(square[1])];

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

/** A drop comes from no square, so it is its piece in a ring. @type {(arrow: NonNullable<Scene["arrow"]>, near: Side) => SVGElement} */
function drawArrow({ move, side, kind }, near) {
  const [mark, to] = [{ class: `arrow ${kind}`, "data-move": move }, centreOf(destinationOf(move), near)];
  if (isDrop(move))
    return svg("g", mark, drawPiece(move[0], to, side !== near), svg("circle", { cx: to[0], cy: to[1], r: 27 }));
  const [x, y] = centreOf(originOf(move), near);
  const neck = Math.hypot(to[0] - x, to[1] - y) - 24;
  const angle = (Math.atan2(to[1] - y, to[0] - x) * 180) / Math.PI;
  return svg(
    "g",
    { ...mark, transform: `translate(${x} ${y}) rotate(${angle})` },
    svg("path", { class: "shaft", d: `M${neck} 0H0` }),
    svg("path", { class: "head", d: `M${neck} -14l20 14-20 14Z` }),
  );
}

/** @type {(square: string, scene: Scene, entry: Picker) => SVGElement} */
function drawChoice(square, { position, near }, entry) {
  const isSelected = square === entry.selected;
  const name = isSelected ? "choice selected" : entry.targets.includes(square) ? "choice target" : "choice";
  const piece = position.board.get(square);
  const node = fill(drawSquare(name, square, near), {
    role: "button",
    tabindex: 0,
    "data-key": square,
    "aria-pressed": String(isSelected),
    "aria-label": squareName(square) + (piece ? KANJI[piece.kind] : ""),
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
  const { position, near, lastMove, arrow, played, entry } = scene;
  fill(node, { role: entry ? "group" : "img" }).replaceChildren(drawGrid(near));
  if (lastMove) node.append(drawSquare("destination", destinationOf(lastMove), near));
  if (lastMove && !isDrop(lastMove)) node.append(drawSquare("origin", originOf(lastMove), near));
  for (const [square, { kind, side }] of position.board) {
    node.append(fill(drawPiece(kind, centreOf(square, near), side !== near), { "data-square": square }));
  }
  if (played) node.append(drawArrow({ move: played, side: position.side, kind: "played" }, near));
  if (arrow) node.append(drawArrow(arrow, near));
  if (!entry) return;
  const squares = [...new Set([...entry.origins, ...entry.targets])].filter(isSquare);
  node.append(...squares.map((square) => drawChoice(square, scene, entry)));
}

/**
 * Pieces of one kind off the board. They are a button if they can be picked at `place`.
 * @type {(kind: string, count: number, isUpsideDown: boolean, entry: Picker | null, place: string) => HTMLElement}
 */
export function drawHeld(kind, count, isUpsideDown, entry, place) {
  const piece = svg("svg", { viewBox: "-22 -25 44 50" }, drawPiece(kind, [0, 0], isUpsideDown));
  const figure = count > 1 ? String(count) : "";
  const [label, parts] = [{ class: "held", "aria-label": KANJI[kind] + figure }, [piece, html("b", {}, figure)]];
  if (!entry?.origins.includes(place)) return html("span", { ...label, role: "img" }, ...parts);
  const state = { "data-key": place, "aria-pressed": String(entry.selected === place) };
  return button({ ...label, ...state }, () => entry.pick(place), ...parts);
}

/** `name` starts with the side's mark. @type {(node: Element, scene: Scene, side: Side, name: string) => void} */
export function drawHand(node, { position, near, entry }, side, name) {
  const hand = position.hands[side];
  const isToMove = side === position.side;
  const held = HELD.filter((kind) => hand[kind] > 0).map((kind) =>
    drawHeld(kind, hand[kind], side !== near, entry, entry?.inHand(kind, side, isToMove) ?? ""),
  );
  const [look, label] = [isToMove ? "name to-move" : "name", [name.slice(0, 1), html("span", {}, name.slice(1))]];
  const owner = entry?.targets.includes(side)
    ? button({ class: `${look} target`, "data-key": side }, () => entry.pick(side), ...label)
    : html("span", { class: look }, ...label);
  node.replaceChildren(owner, ...held);
}
