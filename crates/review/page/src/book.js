// The page of an opening book: walk its tree on a board.

/** @import { Catalog, Side } from "./types.js" */
import { bindControls, copyPosition, listenToMenu } from "#controls.js";
import { button, byId, dataOf, fill, html, keepingFocus, scrollToCurrent } from "#dom.js";
import { MoveEntry } from "#entry.js";
import { other, play, readSfen, writeSfen } from "#position.js";
import { drawTable, listenToTable } from "#table.js";
import { localise, t } from "#words.js";

/**
 * @typedef {object} Candidate
 * @property {string} move
 * @property {number | null} score For the side that makes the move.
 * @property {number | null} depth
 * @property {number | null} count
 * @property {{ games: number, black: number, white: number } | null} results
 * @property {string | null} mark
 * @property {string} comment
 * @property {string[]} line The move and its reply.
 *
 * @typedef {{ sfen: string, comment: string, moves: Candidate[], names: string[] }} Choices `names` has each move's notation.
 * @typedef {{ candidate: Candidate, name: string, sfen: string }} Step A move, and the position after it.
 */

/** @type {{ title: string, start: string, is_cut: boolean, positions: Choices[], messages: Catalog["messages"] }} */
const book = dataOf("book");
/** The most plies that are shown after a candidate. */
const SHOWN_PLIES = 10;

/** A position whatever its move number. @param {string} sfen */
const keyOf = (sfen) => sfen.slice(0, sfen.lastIndexOf(" "));
const positions = new Map(book.positions.map((choices) => [keyOf(choices.sfen), choices]));

/** The line that has been walked. Going back keeps it, until another move is chosen. @type {Step[]} */
let path = [];
let ply = 0;
/** @type {Side} */
let near = "black";
/** @type {MoveEntry | null} */
let entry = null;

const here = () => path[ply - 1]?.sfen ?? book.start;

/** @type {(sfen: string) => Step[]} */
function stepsFrom(sfen) {
  const { moves, names } = positions.get(keyOf(sfen)) ?? { moves: [], names: [] };
  return moves.map((candidate, index) => {
    const position = readSfen(sfen);
    play(position, candidate.move);
    return { candidate, name: names[index], sfen: writeSfen(position) };
  });
}

/** A step and the book's best play after it, until that ends or repeats. @type {(first: Step, most?: number) => Step[]} */
function lineFrom(first, most = Infinity) {
  const [line, seen] = [[first], new Set()];
  for (let step = first; line.length < most && !seen.has(keyOf(step.sfen)); line.push(step)) {
    seen.add(keyOf(step.sfen));
    const [steps, reply] = [stepsFrom(step.sfen), step.candidate.line[1]];
    step = steps[reply ? steps.findIndex(({ candidate }) => candidate.move === reply) : 0];
    if (!step) break;
  }
  return line;
}

/** @param {number} target */
function goTo(target) {
  ply = Math.max(0, Math.min(target, path.length));
  const steps = stepsFrom(here());
  const moves = steps.map(({ candidate }) => candidate.move);
  entry = new MoveEntry(moves, (move) => choose(steps[moves.indexOf(move)]), draw);
  draw();
}

/** @param {Step} step */
function choose(step) {
  if (path[ply]?.candidate.move !== step.candidate.move) path = [...path.slice(0, ply), ...lineFrom(step)];
  goTo(ply + 1);
}

/** @type {(step: Step, side: Side) => HTMLElement} */
function drawCandidate(step, side) {
  const { move, score, depth, count, results, mark, comment } = step.candidate;
  const record = results && `${results[side]}-${results[other(side)]}-${results.games - results.black - results.white}`;
  const facts = Object.entries({ depth, count, results: record }).filter(([, value]) => value !== null);
  const head = html(
    "span",
    { class: "head" },
    html("span", { class: "move" }, mark ? `${step.name} ${t(`book-mark-${mark}`)}` : step.name),
    html("b", {}, score === null ? "" : score > 0 ? `+${score}` : String(score)),
    ...facts.map(([id, value]) => html("span", { class: "faint" }, `${t(`book-column-${id}`)} ${value}`)),
  );
  const line = lineFrom(step, SHOWN_PLIES + 1).slice(1);
  return button(
    { class: "candidate", "data-move": move, "aria-current": path[ply]?.candidate.move === move ? "true" : null },
    () => choose(step),
    head,
    html("span", { class: "faint" }, line.map(({ name }) => name).join(" ")),
    html("span", { class: "remark" }, comment),
  );
}

/** @type {(name: string, target: number) => HTMLElement} */
function drawRow(name, target) {
  const attributes = { class: "row", "data-key": `ply-${target}`, "aria-current": target === ply ? "true" : null };
  const number = target ? String(readSfen(book.start).number + target - 1) : "";
  return button(attributes, () => goTo(target), html("span", { class: "number" }, number), name);
}

function draw() {
  const [sfen, last, next] = [here(), path[ply - 1], path[ply]];
  const [position, steps] = [readSfen(sfen), stepsFrom(sfen)];
  /** @type {import("./board.js").Scene} */
  const scene = { position, near, lastMove: last?.candidate.move, entry };
  if (next) scene.arrow = { move: next.candidate.move, side: position.side, kind: "better" };
  document.title = book.title;
  byId("title").textContent = book.title;
  byId("facts").textContent = t(book.is_cut ? "book-page-cut" : "book-page-size", { positions: positions.size });
  byId("status").textContent = last?.name ?? t("start");
  byId("comment").textContent = [last?.candidate.comment, positions.get(keyOf(sfen))?.comment].join("\n").trim();
  fill(byId("sfen"), { value: sfen });
  byId("copied").textContent = "";
  keepingFocus(() => {
    drawTable(scene, { black: null, white: null, handicap: null }, last?.name);
    const candidates = steps.map((step) => drawCandidate(step, position.side));
    byId("candidates").replaceChildren(...(steps.length ? candidates : [t("book-show-none")]));
    byId("moves").replaceChildren(...[t("start"), ...path.map(({ name }) => name)].map(drawRow));
  });
  scrollToCurrent(byId("moves"));
}

function flip() {
  near = other(near);
  draw();
}

/** @type {Catalog} */
const catalog = dataOf("words");
for (const [language, messages] of Object.entries(book.messages)) Object.assign(catalog.messages[language], messages);
path = stepsFrom(book.start)
  .slice(0, 1)
  .flatMap((step) => lineFrom(step));
localise(catalog, () => goTo(ply));
listenToMenu();
listenToTable(() => entry);
bindControls({
  first: () => goTo(0),
  back: () => goTo(ply - 1),
  forward: () => goTo(ply + 1),
  last: () => goTo(path.length),
  flip,
  copy: copyPosition,
});
