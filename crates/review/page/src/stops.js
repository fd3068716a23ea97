// A review as the positions that the reader can stop at, and the lines that leave each.

/** @import { Line, Review, Stop, Turn, View } from "./types.js" */
import { pass, play, readSfen } from "#position.js";

/** @type {(review: Review) => Stop[]} */
export function stopsOf({ start, moves }) {
  /** @type {Stop} */
  const first = {
    ply: 0,
    number: moves[0].number - 1,
    sfen: start.sfen,
    comment: start.comment,
    value: start.best,
    turn: null,
    fault: null,
    lines: [{ ...start.best, kind: "best", from: 0 }],
  };
  return [first, ...moves.map(stopAfter)];
}

/** @type {(turn: Turn) => Stop} */
function stopAfter(turn) {
  const { ply, number, sfen, comment, grade, best, after, missed_mate, threat } = turn;
  /** @type {Line[]} */
  const lines = [];
  if (missed_mate) lines.push({ ...missed_mate, kind: "mate", from: ply - 1 });
  else if (best.pv[0] !== turn.move) lines.push({ ...best, kind: grade ? "better" : "choice", from: ply - 1 });
  lines.push({ ...after, kind: grade ? "refutation" : "best", from: ply });
  if (threat) lines.push({ ...threat, kind: "threat", from: ply });
  return { ply, number, sfen, comment, value: after, turn, fault: missed_mate ? "missed-mate" : grade, lines };
}

/** What should have been played in place of a fault. @param {Stop} stop */
export const adviceOf = (stop) => (stop.fault ? stop.lines[0] : null);

/** The position that a view shows, and the move that led to it. @type {(stops: Stop[], view: View) => { position: import("./types.js").Position, lastMove?: string, notation?: string }} */
export function shownBy(stops, { ply, line, step }) {
  const { sfen, turn } = stops[line?.from ?? ply];
  const position = readSfen(sfen);
  if (!line) return { position, lastMove: turn?.move, notation: turn?.notation };
  if (line.kind === "threat") pass(position);
  for (const move of line.pv.slice(0, step)) play(position, move);
  return { position, lastMove: line.pv[step - 1], notation: line.notation[step - 1] };
}
