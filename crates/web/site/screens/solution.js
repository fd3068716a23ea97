// The solver's report, in words and as the lines of a tree.

/** @import { Branch, Study } from "../types.js" */
import { KANJI, squareName } from "../../../review/page/src/board.js";
import { destinationOf } from "../../../review/page/src/position.js";
import { MARK, t } from "../../../review/page/src/words.js";

/** Who attacks, and whether there is a mate. @type {(study: Study, seconds: number) => string} */
export function answerText({ answer, reason, attacker, side_to_move, composed }, seconds) {
  const side = MARK[attacker] + t(`side-${attacker}`);
  if (answer === "unknown") return t(reason === "time" ? "solve-time" : "solve-unknown", { seconds });
  if (!composed) return t("solve-no-mate", { side });
  if (!composed.pv.length) return t("solve-already");
  return t(attacker === side_to_move ? "solve-mate" : "solve-mated", { side, plies: composed.pv.length });
}

/** What a composer would want to know of the solution, and of the record's own. @param {Study} study */
export function remarksOn({ composed, given }) {
  const list = (/** @type {string[]} */ items) => [...new Set(items)].join(t("summary-separator"));
  const futile = (composed?.futile ?? []).map(({ ply, moves }) =>
    t("solve-futile", { number: ply + 1, squares: list(moves.map((move) => squareName(destinationOf(move)))) }),
  );
  return [
    composed?.shortest === false && t("solve-not-shortest"),
    composed?.leftover.length && t("solve-leftover", { pieces: list(composed.leftover.map((kind) => KANJI[kind])) }),
    ...futile,
    given && t(`solve-given-${given.comparison.replace("_", "-")}`),
  ].filter(Boolean);
}

/** The lines besides the solution, under their titles. Each has the moves that come before it. @param {Study} study */
export function otherLines({ composed, variations, refutations, escape: flight, given }) {
  /** @type {[string, Branch[]][]} */
  const groups = [
    ["solve-given", given && given.comparison !== "same" ? [{ pv: given.pv, notation: given.notation }] : []],
    ["solve-defences", variations],
    ["solve-failures", [...refutations, ...(flight ? [flight] : [])]],
  ];
  const withStem = (/** @type {Branch} */ line) => ({ ...line, stem: composed?.pv.slice(0, line.ply ?? 0) ?? [] });
  return groups.flatMap(([title, lines]) => (lines.length ? { title: t(title), lines: lines.map(withStem) } : []));
}
