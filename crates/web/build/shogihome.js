// The engine for ShogiHome's web app: a folder for its `public/engines`, made from the npm package's.

import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messages, strategies, Usi } from "../../../target/bindings/yomisuji.js";
import { CRATE, emptyFolder, PACKAGE, SHOGIHOME } from "./paths.js";

/** The options that a player can use in a browser. */
const OPTIONS = ["SkillLevel", "Strategy", "VariedOpenings", "MultiPV", "EnteringKingRule", "ComposedSolution"];
const LEVELS = [0, 2, 4, 6, 8, 10, 12, 16];
/** The level of the presets that have a strategy. */
const STRATEGY_LEVEL = 6;

/** An `option` line as the manifest has it. @param {string} line */
function optionOf(line) {
  const field = (/** @type {string} */ word) => line.match(` ${word} (\\S+)`)?.[1];
  const [name, type, value] = ["name", "type", "default"].map(field);
  if (type === "spin")
    return { name, type, default: Number(value), min: Number(field("min")), max: Number(field("max")) };
  const vars = Array.from(line.matchAll(/ var (\S+)/g), (match) => match[1]);
  return { name, type, default: value, ...(type === "combo" && { vars }) };
}

/** ShogiHome stores a preset's id in its users' settings, so an id never changes its meaning. */
function presets() {
  const { ja } = JSON.parse(messages());
  /** @type {(id: string, name: string, values: object) => object} */
  const preset = (id, name, values) => ({ id: `yomisuji-${id}-v1`, displayName: `Yomisuji ${name}`, values });
  const withStrategy = (/** @type {string} */ Strategy) => {
    const id = Strategy.replaceAll("_", "-");
    return preset(id, `レベル${STRATEGY_LEVEL} ${ja[`strategy-${id}`]}`, { SkillLevel: STRATEGY_LEVEL, Strategy });
  };
  return [
    preset("full", "全力", { SkillLevel: 20 }),
    ...LEVELS.map((SkillLevel) => preset(`level-${SkillLevel}`, `レベル${SkillLevel}`, { SkillLevel })),
    ...strategies().slice(1).map(withStrategy),
  ];
}

/** The module must be initialised, and the package built. */
export function buildShogiHome() {
  emptyFolder(SHOGIHOME);
  for (const name of ["supervisor.js", "worker.js", "yomisuji.wasm", "licences.txt"]) {
    cpSync(join(PACKAGE, "package", name), join(SHOGIHOME, name));
  }
  cpSync(join(CRATE, "npm/shogihome.js"), join(SHOGIHOME, "yomisuji.js"));
  /** @type {string[]} */
  const lines = [];
  new Usi(0, { hear: (line) => lines.push(line) }).send("usi");
  const id = (/** @type {string} */ field) =>
    lines.find((line) => line.startsWith(`id ${field} `))?.slice(field.length + 4);
  const options = lines.filter((line) => OPTIONS.some((name) => line.startsWith(`option name ${name} `))).map(optionOf);
  const manifest = {
    abi: "shogihome-wasm-engine/1",
    module: "yomisuji.js",
    name: id("name"),
    author: id("author"),
    options,
    presets: presets(),
  };
  writeFileSync(join(SHOGIHOME, "engine.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}
