// What the screens with a board have in common.

/** @import { Picker, Side } from "../../../review/page/src/types.js" */
/** @import { Cursor } from "../cursor.js" */
/** @import { Game, Situation } from "../types.js" */
import { listenToMenu } from "../../../review/page/src/controls.js";
import { byId, fill, html } from "../../../review/page/src/dom.js";
import { readSfen } from "../../../review/page/src/position.js";
import { drawTable } from "../../../review/page/src/table.js";
import { resultText, t } from "../../../review/page/src/words.js";
import { mount } from "../frame.js";
import { numberBefore } from "../game.js";
import board from "./board.html";

export { default as STEPS } from "./steps.html";

/**
 * Puts up a board, with `side` beside it and buttons under it. `layout` is the class that shares out a phone's screen.
 * @type {(layout: string, side: string, buttons: string) => void}
 */
export function mountBoard(layout, side, buttons) {
  mount(board.replace("<!--SIDE-->", side).replace("<!--BUTTONS-->", buttons));
  fill(/** @type {Element} */ (byId("side").parentElement), { class: layout });
  if (byId("side").querySelector("#more")) listenToMenu();
  else byId("menu").remove();
}

/** The buttons of `STEPS`, and 本譜に戻る. @type {(cursor: Cursor, moved: () => void) => Record<string, () => void>} */
export function stepActions(cursor, moved) {
  const action = (/** @type {() => void} */ move) => () => {
    move();
    moved();
  };
  return {
    first: action(() => cursor.goTo(0)),
    back: action(() => cursor.goTo(cursor.step - 1)),
    forward: action(() => cursor.goTo(cursor.step + 1)),
    last: action(() => cursor.goTo(Infinity)),
    leave: action(() => cursor.leave()),
  };
}

/** How many of a game's moves the address asks for, if it says. @param {Game} game */
export function plyIn(game) {
  const number = Number.parseInt(location.hash.slice(1), 10);
  return Number.isNaN(number) ? null : number - numberBefore(game);
}

/** @type {(game: Game, situation: Situation) => Game & { handicap: string | null }} */
export const playersOf = (game, { handicap }) => ({ ...game, handicap });

/**
 * Draws the position at a cursor.
 * @param {Cursor} cursor
 * @param {{ near: Side, entry: Picker | null, advice?: string, played?: string }} options
 */
export function drawGame({ shown: game, situation }, { near, entry, advice, played }) {
  const position = readSfen(situation.sfen);
  const arrow = advice ? { move: advice, side: position.side, kind: /** @type {const} */ ("better") } : undefined;
  const scene = { position, near, lastMove: game.moves.at(-1), arrow, played, entry };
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
