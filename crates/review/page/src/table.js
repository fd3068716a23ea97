// The board with both hands, and the question of promotion over it.

/** @import { Scene } from "./board.js" */
/** @import { Picker, Players } from "./types.js" */
import { drawBoard, drawHand } from "#board.js";
import { byId, fill } from "#dom.js";
import { listenToDrags } from "#drag.js";
import { destinationOf, other } from "#position.js";
import { playerName, t } from "#words.js";

/** `notation` is the last move's. @type {(scene: Scene, players: Players, notation?: string) => void} */
export function drawTable(scene, players, notation) {
  const { entry } = scene;
  drawBoard(byId("board"), scene);
  fill(byId("board"), { "aria-label": notation ? t("board-after", { move: notation }) : t("board") });
  drawHand(byId("near-hand"), scene, scene.near, playerName(players, scene.near));
  drawHand(byId("far-hand"), scene, other(scene.near), playerName(players, other(scene.near)));
  const wasAsking = !byId("promotion").hidden;
  byId("promotion").hidden = !entry?.undecided;
  if (!entry?.undecided) return;
  placeQuestion(destinationOf(entry.undecided));
  if (!wasAsking) queueMicrotask(() => byId("promote").focus());
}

/** The question stays clear of the square that was tapped, so that a second tap there answers nothing.
 * @param {string} square */
function placeQuestion(square) {
  const [table, question] = [byId("table").getBoundingClientRect(), byId("promotion")];
  const target = byId("board").querySelector(`[data-key="${square}"]`)?.getBoundingClientRect() ?? table;
  const [top, gap] = [target.top - table.top, target.height / 2];
  question.style.top = `${top < table.height / 2 ? top + target.height + gap : top - gap - question.offsetHeight}px`;
}

/** @param {() => Picker | null} entryOf What picks up pieces at the moment, if anything does. */
export function listenToTable(entryOf) {
  listenToDrags(entryOf);
  byId("promote").addEventListener("click", () => entryOf()?.decide?.(true));
  byId("not-promote").addEventListener("click", () => entryOf()?.decide?.(false));
  byId("table").addEventListener("keydown", (event) => {
    const entry = entryOf();
    if (event.key !== "Escape" || !entry?.selected) return;
    event.stopPropagation();
    entry.select(null);
  });
}
