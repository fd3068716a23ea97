// The verdict that a link to a mistake carries, so that whoever opens it sees what its sender saw:
// `verdict=57.blunder.53.4.2b5e.7i8h` is the ply, the grade, the chance before and after, and the better line.

/** @import { Stop } from "../../../review/page/src/types.js" */
/** @import { Game } from "../types.js" */
import { html } from "../../../review/page/src/dom.js";
import { chancesOf } from "../../../review/page/src/notes.js";
import { adviceOf } from "../../../review/page/src/stops.js";
import { t } from "../../../review/page/src/words.js";
import { situationOf } from "../engine.js";
import { withMoves } from "../game.js";

const MOST_MOVES = 7;
const VERDICT = /^([1-9]\d*)\.(inaccuracy|mistake|blunder|missed-mate)\.(\d{1,3})\.(\d{1,3})((?:\.[^.]+)*)$/;

/** @typedef {{ ply: number, fault: string, before: string, after: string, pv: string[], notation: string[] }} Sent */

/** The field for a stop, if it is a fault. @param {Stop} stop */
export function verdictField(stop) {
  const { ply, fault, turn } = stop;
  if (!fault || !turn) return null;
  const better = adviceOf(stop)?.pv.slice(0, MOST_MOVES) ?? [];
  return encodeURIComponent([ply, fault, ...chancesOf(turn, turn.side), ...better].join("."));
}

/** A verdict that is damaged is left out, since the review will give one. @type {(fields: URLSearchParams, game: Game) => Sent | null} */
export function sentIn(fields, game) {
  const [, number, fault, before, after, moves] = fields.get("verdict")?.replaceAll(" ", "+").match(VERDICT) ?? [];
  if (!(Number(number) <= game.moves.length)) return null;
  const [ply, pv] = [Number(number), moves.split(".").slice(1)];
  try {
    const { notation } = situationOf(withMoves(game, [...game.moves.slice(0, ply - 1), ...pv]));
    return { ply, fault, before, after, pv, notation: notation.slice(ply - 1) };
  } catch {
    return null;
  }
}

/** @param {Sent} sent */
export const sentNotes = ({ fault, before, after, notation }) => [
  html(
    "h3",
    { class: "verdict" },
    html("span", { class: "faint" }, t("sent-verdict")),
    html("span", { class: fault }, t(fault)),
    html("span", { class: "faint" }, t("chance-fell", { before, after })),
  ),
  html("p", {}, notation.length ? t("summary-better", { line: notation.join(" ") }) : ""),
];
