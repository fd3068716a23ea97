// The terms of a game against the engine: a side, a level, a strategy, a clock, and a handicap or a position to go on from.

/** @import { Game } from "../types.js" */
import { byId, html } from "../../../review/page/src/dom.js";
import { other, readSfen, SIDES } from "../../../review/page/src/position.js";
import { MARK, t } from "../../../review/page/src/words.js";
import { kifOf, newGame, situationOf, strategies, Tree } from "../engine.js";
import { kifDate } from "../files.js";
import { mount, present } from "../frame.js";
import { withMoves } from "../game.js";
import { entryFor } from "../library.js";
import { load, save } from "../store.js";
import markup from "./setup.html";
import { mountShelf } from "./shelf.js";

const FIRST_LEVEL = 3;
const FULL_STRENGTH = 20;
/** The main time and the byoyomi, in seconds. */
const CLOCKS = ["0+10", "0+30", "0+60", "300+10", "600+30", "900+60", "1800+60"];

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

/** @param {string} value */
function clockOf(value) {
  const [main, byoyomi] = value.split("+").map(Number);
  return value === "none" ? null : { main, byoyomi };
}

/** @param {string} value */
function clockName(value) {
  const clock = clockOf(value);
  if (!clock) return t("play-clock-none");
  return t(clock.main ? "play-clock-main" : "play-clock-byoyomi", { minutes: clock.main / 60, seconds: clock.byoyomi });
}

/** In a handicap game the sides are named for what they give, and nobody tosses for them. @param {boolean} isHandicap */
const sideOptions = (isHandicap) =>
  isHandicap
    ? SIDES.map((side) => [side, MARK[side] + t(`play-side-${side}-handicap`)])
    : [...SIDES.map((side) => [side, MARK[side] + t(`side-${side}`)]), ["either", t("play-random")]];

/** @param {Game | null} from */
function begin(from) {
  const [seed, toss] = crypto.getRandomValues(new Uint32Array(2));
  const side = SIDES.find((side) => side === selector("own-side").value) ?? SIDES[toss % 2];
  const level = Number(selector("level").value);
  const start = from ? withMoves(from, from.moves) : newGame(selector("handicap").value);
  const tree = new Tree(kifOf({ ...start, [side]: t("play-you"), [other(side)]: t("play-engine", { level }) }));
  tree.setDate(kifDate(new Date()));
  const [strategy, clock] = [selector("strategy").value, clockOf(selector("clock").value)];
  const match = { from: start.moves.length, side, level, strategy, seed, clock };
  const entry = { ...entryFor(tree, "play"), isGame: true, match };
  save("kifu", entry, entry.id);
  location.replace(`#play&id=${entry.id}`);
}

/** @type {(signal: AbortSignal, from: Game | null) => Promise<void>} */
export async function showSetup(signal, from) {
  const last = await load("kifu", (await load("setting", "play")) ?? "");
  signal.throwIfAborted();
  const position = from && readSfen(situationOf(from).sfen);
  const { side = "black", level = FIRST_LEVEL, strategy = "any", clock } = last?.match ?? {};
  mount(markup);
  const drawShelf = mountShelf(signal);
  const offerSides = () =>
    offer("own-side", sideOptions(selector("handicap").selectedIndex > 0), position?.side ?? side);
  byId("from").hidden = !from;
  for (const id of ["handicap-field", "strategy-field"]) byId(id).hidden = !!from;
  byId("continue").hidden = !last || !!last.game.reason;
  byId("continue").addEventListener("click", () => location.replace(`#play&id=${last?.id}`));
  byId("handicap").addEventListener("change", () => {
    // Whoever asks for a handicap means to receive it.
    if (selector("handicap").selectedIndex) selector("own-side").value = "black";
    offerSides();
  });
  byId("setup").addEventListener("submit", (event) => {
    event.preventDefault();
    begin(from);
  });
  present(() => {
    offerSides();
    const levels = Array.from({ length: FULL_STRENGTH + 1 }, (_, level) => [String(level), levelName(level)]);
    offer("level", levels, String(level));
    offer(
      "strategy",
      strategies().map((name) => [name, t(`strategy-${name.replaceAll("_", "-")}`)]),
      strategy,
    );
    offer(
      "clock",
      ["none", ...CLOCKS].map((value) => [value, clockName(value)]),
      clock ? `${clock.main}+${clock.byoyomi}` : "none",
    );
    if (position) byId("from").textContent = t("play-from", { number: position.number });
    drawShelf();
  });
}
