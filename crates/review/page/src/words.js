// The page's words. They come from the crate's Fluent files, with a `{$name}` left for each argument.

/** @import { Catalog, Name, Overview, Players, Side, Variation } from "./types.js" */
import { byId, fill } from "#dom.js";

export const MARK = { black: "▲", white: "△" };

/** @type {Record<string, string>} */
let messages = {};

/** @type {(id: string, args?: Record<string, string | number>) => string} */
export const t = (id, args = {}) => (messages[id] ?? id).replace(/\{\$(\w+)\}/g, (_, name) => String(args[name]));

/**
 * Puts the page's fixed text into the catalog's language, draws the rest, and lets the reader switch.
 * @type {(catalog: Catalog, draw: () => void) => void}
 */
export function localise(catalog, draw) {
  const languages = Object.keys(catalog.messages);
  const use = (/** @type {string} */ language) => {
    const next = languages[(languages.indexOf(language) + 1) % languages.length];
    messages = catalog.messages[language];
    document.documentElement.lang = language;
    for (const node of document.querySelectorAll("[data-text]")) {
      node.textContent = t(node.getAttribute("data-text") ?? "");
    }
    for (const node of document.querySelectorAll("[data-label]")) {
      const label = t(node.getAttribute("data-label") ?? "");
      fill(node, { "aria-label": label, title: node.tagName === "BUTTON" ? label : null });
    }
    fill(byId("language"), { lang: next }).textContent = catalog.messages[next]["language-name"];
    byId("language").onclick = () => use(next);
    draw();
  };
  use(catalog.language);
}

/** The text of a reason or a name, in the page's language. @param {Name} worded */
export const textOf = ({ text, text_ja }) => (document.documentElement.lang === "ja" ? text_ja : text);

/** 先手 or 後手, and in a handicap game 下手 or 上手. @type {(game: Players, side: Side) => string} */
export const sideName = (game, side) => t(game.handicap ? `side-${side}-handicap` : `side-${side}`);

/** @type {(game: Players, side: Side) => string} */
export const playerName = (game, side) => MARK[side] + (game[side] ?? sideName(game, side));

/** Who won, and how. @param {Players & Pick<Overview, "ending" | "reason" | "winner">} game */
export function resultText(game) {
  const reason = game.reason && t(`reason-${game.reason.replaceAll("_", "-")}`);
  if (!game.winner) return reason ?? game.ending;
  const winner = MARK[game.winner] + sideName(game, game.winner);
  return reason ? t("result-win-by", { winner, reason }) : t("result-win", { winner });
}

/** @param {Pick<Variation, "score">} variation */
export function scoreText({ score }) {
  if ("cp" in score) return score.cp > 0 ? `+${score.cp}` : String(score.cp);
  return MARK[score.winner] + (score.mate ? t("score-mate", { plies: score.mate }) : t("score-won"));
}

/** The state of the game as a commentator gives it. @type {(game: Players, variation: Variation) => string} */
export function standingText(game, { score, black_chance }) {
  const lead = "cp" in score ? Math.abs(score.cp) : Infinity;
  const id = lead < 300 ? "even" : lead < 800 ? "better" : lead < 1500 ? "much-better" : "winning";
  return t(`standing-${id}`, { side: sideName(game, black_chance > 50 ? "black" : "white") });
}

/** `0:07`, or `1:02:03`. @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/** @param {number | null} value */
export const percentText = (value) => (value === null ? "–" : `${Math.round(value)}%`);

/** @param {number | null} value */
export const pointsText = (value) => value?.toFixed(1) ?? "–";
