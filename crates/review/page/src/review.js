// The page of one game.

import { setFields } from "#address.js";
import { controlViewer } from "#controls.js";
import { dataOf } from "#dom.js";
import { Viewer } from "#viewer.js";
import { localise } from "#words.js";

const viewer = new Viewer(dataOf("game"), dataOf("puzzles"));
controlViewer(viewer);
addEventListener("hashchange", () => viewer.followAddress());
const catalog = dataOf("words");
const asked = new URLSearchParams(location.hash.slice(1)).get("lang") ?? "";
localise({ ...catalog, language: Object.hasOwn(catalog.messages, asked) ? asked : catalog.language }, () => {
  const { lang } = document.documentElement;
  setFields({ lang: lang === catalog.language ? null : lang });
  viewer.drawAll();
});
