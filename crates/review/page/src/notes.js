// What is written beside the board: the verdict on a move, the lines, the faults and the totals.

/** @import { Line, Review, Side, Stop, Variation, View } from "./types.js" */
import { button, html } from "#dom.js";
import {
  clockText,
  MARK,
  percentText,
  playerName,
  pointsText,
  resultText,
  scoreText,
  sideName,
  standingText,
  t,
} from "#words.js";

const SIGNS = { blunder: "??", mistake: "?", inaccuracy: "?!", "missed-mate": "??" };
const WORST_SHOWN = 5;
/** A loss of this many points shows on the graph, so it is mentioned even if the move is no fault. */
const NOTABLE_LOSS = 5;
const NAMED_ENDINGS = ["mate", "repetition", "perpetual_check", "declaration"];

/** @type {(name: string, text: string) => HTMLElement} */
const span = (name, text) => html("span", { class: name }, text);

/** @param {Stop} stop */
const moveLabel = ({ turn, fault }) =>
  turn ? html("span", { class: fault, lang: "ja" }, turn.notation + (fault ? SIGNS[fault] : "")) : span("", t("start"));

/** @param {Review} review */
export function factsText(review) {
  const handicap = review.handicap && t("handicap", { name: review.handicap });
  const number = review.moves[0].number + review.moves.length;
  const foul = review.illegal_move && t("illegal-move", { number, text: review.illegal_move.text });
  const variations = review.skipped_variations && t("skipped-variations", { count: review.skipped_variations });
  return [resultText(review), handicap, foul, variations, review.event, review.date].filter(Boolean).join(" · ");
}

/** @type {(review: Review, stop: Stop) => HTMLElement[]} */
export function verdict(review, { turn, fault, value }) {
  if (!turn) return [span("", t("start")), span("faint", standingText(review, value))];
  const parts = [html("span", { lang: "ja" }, `${turn.number}. ${turn.notation}`)];
  if (turn.missed_mate) parts.push(span("missed-mate", t("missed-mate-in", { plies: turn.missed_mate.pv.length })));
  else if (fault) parts.push(span(fault, t(fault)));
  if (turn.threat) parts.push(span("threat", t("threat")));
  if (turn.grade || turn.loss >= NOTABLE_LOSS) {
    const [before, after] = [turn.best, turn.after].map(({ black_chance }) =>
      Math.round(turn.side === "black" ? black_chance : 100 - black_chance),
    );
    const fall = t("chance-fell", { before, after });
    parts.push(span("faint", turn.grade ? fall : t("unconfirmed", { fall })));
  } else {
    const agreement = turn.agrees && !fault ? [t("agrees")] : [];
    parts.push(span("faint", [standingText(review, value), ...agreement].join(" · ")));
  }
  return parts;
}

/**
 * A button for each move of a line.
 * @param {string[]} notation
 * @param {string} key Tells the line from others on the page.
 * @param {number} shown The step that is on the board, from 1.
 * @param {(step: number) => void} enter
 */
export const moveButtons = (notation, key, shown, enter) =>
  notation.map((text, index) => {
    const attributes = {
      lang: "ja",
      "data-key": `${key}-${index}`,
      "aria-current": shown === index + 1 ? "step" : null,
    };
    return button(attributes, () => enter(index + 1), text);
  });

/** The score, a side's chance and the depth. @type {(line: Variation, side: Side) => string} */
export function lineFacts(line, side) {
  const chance = side === "black" ? line.black_chance : 100 - line.black_chance;
  const depth = line.depth ? [t("depth", { depth: line.depth })] : [];
  return [scoreText(line), MARK[side] + percentText(chance), ...depth].join(" · ");
}

/** @type {(line: Line, view: View, enter: (line: Line, step: number) => void) => HTMLElement} */
export function lineBlock(line, view, enter) {
  const moves = moveButtons(line.notation, line.kind, view.line === line ? view.step : 0, (step) => enter(line, step));
  const facts = lineFacts(line, view.near);
  const ending = NAMED_ENDINGS.find((ending) => ending === line.ending);
  return html(
    "div",
    { class: "line", "data-line": line.kind },
    html("h3", {}, t(`line-${line.kind}`), span("faint", line.kind === "threat" ? scoreText(line) : facts)),
    html("div", {}, ...moves, span("faint", ending ? t(`reason-${ending.replace("_", "-")}`) : "")),
  );
}

/** @type {(stop: Stop, goTo: (ply: number) => void, ...asides: string[]) => HTMLElement} */
export function moveRow(stop, goTo, ...asides) {
  return button(
    { class: "row", "data-ply": stop.ply },
    () => goTo(stop.ply),
    span("number", stop.turn ? String(stop.number) : ""),
    moveLabel(stop),
    ...asides.map((aside) => span("aside faint", aside)),
  );
}

/** @type {(review: Review, stops: Stop[], goTo: (ply: number) => void) => HTMLElement[]} */
export function sheetRows(review, stops, goTo) {
  const isTimed = review.moves.some((turn) => turn.time_ms);
  const time = (/** @type {Stop} */ { turn }) => (turn && turn.time_ms !== null ? clockText(turn.time_ms) : "");
  return stops.map((stop) => moveRow(stop, goTo, scoreText(stop.value), ...(isTimed ? [time(stop)] : [])));
}

/** Every fault, in the order of the game. @type {(review: Review, stops: Stop[], goTo: (ply: number) => void) => HTMLElement[]} */
export function faultRows(review, stops, goTo) {
  const tags = (/** @type {Stop} */ stop) => (stop.ply === review.turning_point ? [t("turning-point")] : []);
  const rows = stops.filter((stop) => stop.fault).map((stop) => moveRow(stop, goTo, ...tags(stop)));
  return rows.length ? rows : [span("faint", t("no-faults"))];
}

/** @type {(review: Review, stops: Stop[], side: Side, goTo: (ply: number) => void) => HTMLElement} */
export function sideCard(review, stops, side, goTo) {
  const totals = review.totals[side];
  const figures = [
    [t("agreement"), percentText(totals.agreement)],
    [t("mean-loss"), pointsText(totals.mean_loss)],
    [t("grades"), `${totals.blunders} / ${totals.mistakes} / ${totals.inaccuracies}`],
    ...(totals.time_ms ? [[t("time-used"), clockText(totals.time_ms)]] : []),
  ];
  const own = review.moves.filter((turn) => turn.side === side);
  const worst = own.filter((turn) => turn.grade).sort((a, b) => b.loss - a.loss);
  const listed = new Set([...worst.slice(0, WORST_SHOWN), ...own.filter((turn) => turn.missed_mate)]);
  return html(
    "div",
    { class: "card", "data-side": side },
    html("h3", {}, playerName(review, side), span("faint", review[side] ? sideName(review, side) : "")),
    html("dl", {}, ...figures.flatMap(([name, figure]) => [html("dt", {}, name), html("dd", {}, figure)])),
    ...[...listed].map(({ ply, loss, missed_mate }) =>
      moveRow(stops[ply], goTo, missed_mate ? t("missed-mate") : `−${percentText(loss)}`),
    ),
  );
}
