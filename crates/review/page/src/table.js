// The board with both hands, and the question of promotion over it.

/** @import { Scene } from "./board.js" */
/** @import { MoveEntry } from "./entry.js" */
/** @import { Players } from "./types.js" */
import { drawBoard, drawHand } from "#board.js";
import { byId, fill } from "#dom.js";
import { listenToDrags } from "#drag.js";
import { other } from "#position.js";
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
  if (entry?.undecided && !wasAsking) queueMicrotask(() => byId("promote").focus());
}

/** @param {() => MoveEntry | null} entryOf The move that is being entered, if one is. */
export function listenToTable(entryOf) {
  listenToDrags(entryOf);
  byId("promote").addEventListener("click", () => entryOf()?.decide(true));
  byId("not-promote").addEventListener("click", () => entryOf()?.decide(false));
  byId("table").addEventListener("keydown", (event) => {
    const entry = entryOf();
    if (event.key !== "Escape" || !entry?.selected) return;
    event.stopPropagation();
    entry.select(null);
  });
}
