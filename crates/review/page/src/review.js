// The page of one game.

import { controlViewer } from "#controls.js";
import { dataOf } from "#dom.js";
import { Viewer } from "#viewer.js";
import { localise } from "#words.js";

const viewer = new Viewer(dataOf("game"), dataOf("puzzles"));
controlViewer(viewer);
addEventListener("hashchange", () => viewer.followAddress());
localise(dataOf("words"), () => viewer.drawAll());
