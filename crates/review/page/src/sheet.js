// The deck outside the page: as a printed sheet, and as a file for ShogiHome.

/** @import { Problem } from "./games.js" */
/** @import { Side } from "./types.js" */
import { drawBoard, drawHand } from "#board.js";
import { html, svg } from "#dom.js";
import { other, readSfen } from "#position.js";
import { MARK, sideName, t, textOf } from "#words.js";

/** Ten pages of six diagrams. */
const MOST_PRINTED = 60;
const SHOWN_MOVES = 9;

/** The answer, and what went wrong in the game. @param {Problem} problem */
export function solutionOf({ notation, actualMove, reasons, source }) {
  const game = [
    source.date,
    source.blackPlayer && source.whitePlayer && `${source.blackPlayer} – ${source.whitePlayer}`,
  ];
  const origin = t("drill-source", { game: game.filter(Boolean).join(" ") || t("game"), number: source.ply });
  return [
    html("p", {}, html("b", {}, t("drill-answer", { line: notation.slice(0, SHOWN_MOVES).join(" ") }))),
    html("p", {}, [t("drill-played", { move: actualMove.notation }), ...reasons.map(textOf)].join(" ")),
    html("p", { class: "faint" }, origin),
  ];
}

/** Who played the game that a problem comes from. @param {Problem} problem */
export const playersOf = ({ source }) => ({
  black: source.blackPlayer ?? null,
  white: source.whitePlayer ?? null,
  handicap: source.handicap ?? null,
});

/** @type {(problem: Problem, side: Side) => string} */
export const sideText = (problem, side) => MARK[side] + sideName(playersOf(problem), side);

/** @type {(problem: Problem, index: number) => HTMLElement} */
function diagram(problem, index) {
  const { sfen, previousMove } = problem;
  const position = readSfen(sfen);
  const scene = { position, near: position.side, lastMove: previousMove?.usi, entry: null };
  const board = svg("svg", { class: "diagram", viewBox: "-2 -20 474 474" });
  drawBoard(board, scene);
  const [far, near] = [other(position.side), position.side].map((side) => {
    const hand = html("div", { class: "hand", lang: "ja" });
    drawHand(hand, scene, side, sideText(problem, side));
    return hand;
  });
  const caption = `${t("sheet-problem", { index: index + 1 })} · ${t("drill-question", { side: sideText(problem, position.side) })}`;
  return html("figure", {}, html("figcaption", {}, caption), far, board, near);
}

/** Prints the first problems as diagrams, with their answers on pages of their own. @param {Problem[]} problems */
export function printSheet(problems) {
  const chosen = problems.slice(0, MOST_PRINTED);
  const answers = html("ol", {}, ...chosen.map((problem) => html("li", {}, ...solutionOf(problem))));
  const diagrams = html("div", { class: "diagrams" }, ...chosen.map(diagram));
  const sheet = html("div", { id: "sheet" }, diagrams, html("h2", {}, t("sheet-answers")), answers);
  document.getElementById("sheet")?.remove();
  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}

/** The problems are in ShogiHome's form already. @param {Problem[]} problems */
export function saveForShogiHome(problems) {
  const deck = JSON.stringify({ format: "shogihome-next-move", version: 1, problems });
  const href = URL.createObjectURL(new Blob([deck], { type: "application/json" }));
  html("a", { href, download: "deck.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
