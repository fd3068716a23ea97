// What the screens with a board have in common.

/** @import { Side } from "../../../review/page/src/types.js" */
/** @import { MoveEntry } from "../../../review/page/src/entry.js" */
/** @import { Game, Situation } from "../types.js" */
import { byId, html } from "../../../review/page/src/dom.js";
import { readSfen } from "../../../review/page/src/position.js";
import { drawTable } from "../../../review/page/src/table.js";
import { resultText, t } from "../../../review/page/src/words.js";
import { mount } from "../frame.js";
import board from "./board.html";
import steps from "./steps.html";

/** Puts up a board, with notes beside it and buttons under it. @type {(notes: string, buttons?: string) => void} */
export const mountBoard = (notes, buttons = steps) =>
  mount(board.replace("<!--NOTES-->", notes).replace("<!--BUTTONS-->", buttons));

/** The buttons of `steps.html`. @param {{ step: number, goTo(step: number): void }} screen */
export const stepActions = (screen) => ({
  first: () => screen.goTo(0),
  back: () => screen.goTo(screen.step - 1),
  forward: () => screen.goTo(screen.step + 1),
  last: () => screen.goTo(Infinity),
});

/** @type {(game: Game, situation: Situation) => Game & { handicap: string | null }} */
export const playersOf = (game, { handicap }) => ({ ...game, handicap });

/**
 * Draws a game's last position.
 * @param {Game} game
 * @param {Situation} situation
 * @param {{ near: Side, entry: MoveEntry | null, advice?: string }} options
 */
export function drawGame(game, situation, { near, entry, advice }) {
  const position = readSfen(situation.sfen);
  const arrow = advice ? { move: advice, side: position.side, kind: /** @type {const} */ ("better") } : undefined;
  const scene = { position, near, lastMove: game.moves.at(-1), arrow, entry };
  drawTable(scene, playersOf(game, situation), situation.notation.at(-1));
}

/** The last move, and what there is to say after it. @type {(situation: Situation, ...remarks: (string | false | null)[]) => void} */
export function drawStatus({ sfen, notation }, ...remarks) {
  const last = notation.length ? `${readSfen(sfen).number - 1}. ${notation.at(-1)}` : t("start");
  const remark = html("span", { class: "remark" }, remarks.filter(Boolean).join(" · "));
  // It is read aloud whenever it is replaced.
  if (byId("status").textContent === last + remark.textContent) return;
  byId("status").replaceChildren(html("span", { lang: notation.length ? "ja" : null }, last), remark);
}

/** How a game has ended, if it has. @type {(game: Game, situation: Situation) => string | null} */
export function endingText(game, situation) {
  const text = resultText({ ...playersOf(game, situation), ending: null });
  return text && !game.winner ? t("play-drawn", { reason: text }) : text;
}
