// A review as the positions that the reader can stop at, and the lines that leave each.

/** @import { Line, Reason, Review, Stop, Trial, Turn, View } from "./types.js" */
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
  const { ply, number, sfen, comment, grade, best, after, missed_mate, threat, reasons = [] } = turn;
  const lines = reasonLines(reasons, ply - 1);
  if (missed_mate) lines.push({ ...missed_mate, kind: "mate", from: ply - 1 });
  else if (best.pv[0] !== turn.move) lines.push({ ...best, kind: grade ? "better" : "choice", from: ply - 1 });
  lines.push({ ...after, kind: grade ? "refutation" : "best", from: ply });
  if (threat) lines.push({ ...threat, kind: "threat", from: ply });
  return { ply, number, sfen, comment, value: after, turn, fault: missed_mate ? "missed-mate" : grade, lines };
}

/** @type {(reasons: Reason[], from: number) => Line[]} */
const reasonLines = (reasons, from) =>
  reasons.map((reason, index) => {
    const { pv, notation } = reason;
    return { kind: index ? "other-reason" : "reason", from, pv, notation, reason };
  });

/**
 * What comes of a move that was tried at the end of `stem`. While a question is open, a reason that starts with the
 * better move is left out, since it would give the answer.
 * @type {(trial: Trial, stem: Pick<Line, "from" | "pv" | "notation">, isAsking: boolean) => Line[]}
 */
export function trialLines({ move, notation, after, reasons }, stem, isAsking) {
  const own = reasons.filter(({ pv }) => !isAsking || pv[0] === move);
  /** @type {Line} */
  const sequel = { ...after, kind: "trial", from: 0, pv: [move, ...after.pv], notation: [notation, ...after.notation] };
  return [...reasonLines(own, 0), sequel].map((line) => ({
    ...line,
    from: stem.from,
    pv: [...stem.pv, ...line.pv],
    notation: [...stem.notation, ...line.notation],
  }));
}

/** What should have been played in place of a fault. @param {Stop} stop */
export const adviceOf = (stop) => stop.lines.find(({ kind }) => kind === "better" || kind === "mate");

/** How many moves of the game lead to what a view shows. @param {View} view */
export const stemOf = ({ ply, line, isBefore }) => line?.from ?? ply - Number(isBefore);

/** The position that a view shows, and the move that led to it. @type {(stops: Stop[], view: View) => { position: import("./types.js").Position, lastMove?: string, notation?: string }} */
export function shownBy(stops, view) {
  const { line, step } = view;
  const { sfen, turn } = stops[stemOf(view)];
  const position = readSfen(sfen);
  if (!line) return { position, lastMove: turn?.move, notation: turn?.notation };
  if (line.kind === "threat") pass(position);
  for (const move of line.pv.slice(0, step)) play(position, move);
  return { position, lastMove: line.pv[step - 1], notation: line.notation[step - 1] };
}
