// What is written beside the board: the verdict on a move, the lines, the faults and the totals.

/** @import { Line, Review, Side, Stop, Trial, Variation } from "./types.js" */
import { button, html } from "#dom.js";
import { SIDES } from "#position.js";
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
  textOf,
} from "#words.js";

const WORST_SHOWN = 5;
/** A loss of this many points shows on the graph, so it is mentioned even if the move is no fault. */
const NOTABLE_LOSS = 5;
const NAMED_ENDINGS = ["mate", "repetition", "perpetual_check", "declaration"];

/** @type {(name: string, text: string) => HTMLElement} */
const span = (name, text) => html("span", { class: name }, text);

/** @param {Stop} stop */
const moveLabel = ({ turn, fault }) => [
  turn ? html("span", { class: fault, lang: "ja" }, turn.notation) : span("", t("start")),
  ...(fault ? [span(`grade ${fault}`, t(fault))] : []),
];

/** The opening's name, and each side's strategy and castle. @param {Review} review */
function openingTexts({ openings }) {
  if (!openings) return [];
  const ofSide = (/** @type {Side} */ side) => {
    const names = [openings[side].strategy, openings[side].castle].flatMap((name) => (name ? textOf(name) : []));
    return names.length ? MARK[side] + [...new Set(names)].join(t("summary-separator")) : null;
  };
  return [openings.game && textOf(openings.game), ...SIDES.map(ofSide)];
}

/** What made the review, and with what effort. @param {Review} review */
export function engineText({ engine }) {
  if (!engine) return "";
  const { version, network, effort } = engine;
  const spent = "nodes" in effort ? t("engine-nodes", effort) : t("engine-time", { seconds: effort.time_ms / 1000 });
  return `${t("engine", { version, network: network === "built-in" ? t(network) : network })} · ${spent}`;
}

/** @param {Review} review */
export function factsText(review) {
  const handicap = review.handicap && t("handicap", { name: review.handicap });
  const number = review.moves[0].number + review.moves.length;
  const foul = review.illegal_move && t("illegal-move", { number, text: review.illegal_move.text });
  const variations = review.skipped_variations && t("skipped-variations", { count: review.skipped_variations });
  const facts = [resultText(review), handicap, foul, ...openingTexts(review), variations, review.event, review.date];
  return facts.filter(Boolean).join(" · ");
}

/** A side's winning chance before and after its move. @type {(move: Pick<Trial, "best" | "after">, side: Side) => number[]} */
export const chancesOf = ({ best, after }, side) =>
  [best, after].map(({ black_chance }) => Math.round(side === "black" ? black_chance : 100 - black_chance));

/** The verdict on a move that was tried, with the kind of its mistake. @type {(trial: Trial, side: Side) => HTMLElement} */
export function trialVerdict(trial, side) {
  const [before, after] = chancesOf(trial, side);
  const grade = trial.grade ? [span(trial.grade, t(trial.grade))] : [];
  const move = html("span", { lang: "ja" }, trial.notation);
  const themes = trial.reasons.map(({ theme }) => t(`theme-${theme.replaceAll("_", "-")}`));
  const facts = [scoreText(trial.after), t("chance-fell", { before, after }), ...themes];
  return html("h3", { class: "verdict" }, move, ...grade, span("faint", facts.join(" · ")));
}

/** @type {(review: Review, stop: Stop) => HTMLElement[]} */
export function verdict(review, { turn, fault, value }) {
  if (!turn) return [span("", t("start")), span("faint", standingText(review, value))];
  const parts = [html("span", { lang: "ja" }, `${turn.number}. ${turn.notation}`)];
  if (turn.missed_mate) parts.push(span("missed-mate", t("missed-mate-in", { plies: turn.missed_mate.pv.length })));
  else if (fault) parts.push(span(fault, t(fault)));
  else if (turn.reasons?.some(({ kind }) => kind === "only_move")) parts.push(span("good", t("only-move")));
  if (turn.book?.leaves) parts.push(span("faint", t("left-book", { moves: turn.book.notation.slice(0, 3).join(" ") })));
  if (turn.threat) parts.push(span("threat", t("threat")));
  if (turn.grade || turn.loss >= NOTABLE_LOSS) {
    const [before, after] = chancesOf(turn, turn.side);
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
 * @param {number} first The number of its first move.
 * @param {string} key Tells the line from others on the page.
 * @param {number} shown The step that is on the board, from 1.
 * @param {(step: number) => void} enter
 */
export const moveButtons = (notation, first, key, shown, enter) =>
  notation.map((text, index) => {
    const attributes = {
      lang: "ja",
      "data-number": first + index,
      "data-key": `${key}-${index}`,
      "aria-current": shown === index + 1 ? "step" : null,
    };
    return button(attributes, () => enter(index + 1), text);
  });

/** The score, a side's chance and the depth. @type {(line: Pick<Variation, "score" | "black_chance" | "depth">, side: Side) => string} */
export function lineFacts(line, side) {
  const chance = side === "black" ? line.black_chance : 100 - line.black_chance;
  const depth = line.depth ? [t("depth", { depth: line.depth })] : [];
  return [scoreText(line), MARK[side] + percentText(chance), ...depth].join(" · ");
}

/** @type {(line: Line, near: Side) => HTMLElement} */
function lineTitle({ kind, score, black_chance = 0 }, near) {
  const facts =
    score && (kind === "threat" ? scoreText({ score }) : lineFacts({ score, black_chance, depth: 0 }, near));
  return html("h3", {}, t(`line-${kind}`), span("faint", facts ?? ""));
}

/**
 * A line's title and moves. A reason is a sentence, which plays its moves when it is pressed.
 * @type {(line: Line, key: string, viewer: import("./viewer.js").Viewer) => HTMLElement}
 */
export function lineBlock(line, key, viewer) {
  const { view, stops } = viewer;
  const [isShown, first] = [view.line === line, stops[line.from].number + (line.kind === "threat" ? 2 : 1)];
  const moves = moveButtons(line.notation, first, key, isShown ? view.step : 0, (step) => viewer.enter(line, step));
  const ending = NAMED_ENDINGS.find((ending) => ending === line.ending);
  const parts = line.reason
    ? [
        button({ class: "reason", "data-key": key }, () => viewer.play(line), textOf(line.reason)),
        ...(isShown ? moves : []),
      ]
    : [lineTitle(line, view.near), ...moves, span("faint", ending ? t(`reason-${ending.replace("_", "-")}`) : "")];
  return html("div", { class: "line", "data-line": line.kind }, ...parts);
}

/** @type {(stop: Stop, goTo: (ply: number) => void, ...asides: string[]) => HTMLElement} */
export function moveRow(stop, goTo, ...asides) {
  return button(
    { class: "row", "data-ply": stop.ply },
    () => goTo(stop.ply),
    span("number", stop.turn ? String(stop.number) : ""),
    ...moveLabel(stop),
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
      moveRow(stops[ply], goTo, missed_mate ? "" : t("points-lost", { points: Math.round(loss) })),
    ),
  );
}
