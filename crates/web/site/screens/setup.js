// The terms of a game against the engine: a side, a level, and a handicap or a position to go on from.

/** @import { Game } from "../types.js" */
import { byId, html } from "../../../review/page/src/dom.js";
import { other, readSfen, SIDES } from "../../../review/page/src/position.js";
import { MARK, t } from "../../../review/page/src/words.js";
import { newGame, situationOf } from "../engine.js";
import { mount, present } from "../frame.js";
import { withMoves } from "../game.js";
import { load, save } from "../store.js";
import markup from "./setup.html";

const FIRST_LEVEL = 3;
const FULL_STRENGTH = 20;

/** @param {string} id */
const selector = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** Words the options anew, and keeps the choice. @type {(id: string, options: string[][], initial: string) => void} */
function offer(id, options, initial) {
  const chosen = selector(id).value || initial;
  selector(id).replaceChildren(...options.map(([value, label]) => html("option", { value }, label)));
  selector(id).value = chosen;
}

/** @param {number} level */
const levelName = (level) =>
  t(`play-level-${level === 0 ? "weakest" : level === FULL_STRENGTH ? "strongest" : "number"}`, { level });

/** @param {Game | null} from */
function begin(from) {
  const [seed, toss] = crypto.getRandomValues(new Uint32Array(2));
  const side = SIDES.find((side) => side === selector("own-side").value) ?? SIDES[toss % 2];
  const level = Number(selector("level").value);
  const start = from ? withMoves(from, from.moves) : newGame(selector("handicap").value);
  const game = { ...start, [side]: t("play-you"), [other(side)]: t("play-engine", { level }) };
  save("match", { game, from: game.moves.length, side, level, seed });
  location.replace("#play");
}

/** @type {(signal: AbortSignal, from: Game | null) => Promise<void>} */
export async function showSetup(signal, from) {
  const last = await load("match");
  signal.throwIfAborted();
  const position = from && readSfen(situationOf(from).sfen);
  mount(markup);
  byId("from").hidden = !from;
  byId("handicap-field").hidden = !!from;
  for (const id of ["replaces", "continue"]) byId(id).hidden = !last || !!last.game.reason;
  byId("continue").addEventListener("click", () => location.replace("#play"));
  byId("setup").addEventListener("submit", (event) => {
    event.preventDefault();
    begin(from);
  });
  present(() => {
    const sides = SIDES.map((side) => [side, MARK[side] + t(`side-${side}`)]);
    offer("own-side", [...sides, ["either", t("play-random")]], position?.side ?? last?.side ?? "black");
    const levels = Array.from({ length: FULL_STRENGTH + 1 }, (_, level) => [String(level), levelName(level)]);
    offer("level", levels, String(last?.level ?? FIRST_LEVEL));
    if (position) byId("from").textContent = t("play-from", { number: position.number });
  });
}
