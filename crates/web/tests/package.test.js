// The packed npm package, in a project of its own.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CRATE, PACKAGE, SHOGIHOME } from "../build/paths.js";
import { serve } from "./host.js";
import { expect, test } from "./support.js";

const SCRIPT = `
import { createEngine } from "yomisuji";

const say = (/** @type {string} */ text) => document.body.append(text, document.createElement("br"));
await createEngine({ onLine: say, wasmUrl: "absent.wasm" }).catch((error) => say(error.message));
const engine = await createEngine({
  onLine(line) {
    say(line);
    if (line.startsWith("checkmate")) engine.send("position startpos\\ngo infinite");
    if (/^info depth .* pv /.test(line) && document.body.innerText.includes("checkmate")) engine.send("stop");
  },
});
engine.send("usi\\nisready\\nposition startpos moves 7g7f 3c3d 8h5e\\ngo nodes 20000");
engine.send("position sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1\\ngo mate 1000");
`;

const PAGE = `<!doctype html>
<script type="importmap">{ "imports": { "yomisuji": "./node_modules/yomisuji/index.js" } }</script>
<script type="module" src="main.js"></script>`;

/** Runs the engine for ShogiHome as that app does, in a worker. It has the package's supervisor and worker. */
const HOST = `
import createEngine from "./yomisuji.js";

const engine = await createEngine({ printErr: console.error, locateFile: (path) => new URL(path, import.meta.url).href });
const answer = (commands, isReady) =>
  new Promise((resolve) => {
    const lines = [];
    const hear = (line) => {
      lines.push(line);
      if (isReady?.(line)) engine.postMessage("stop");
      if (!/^(bestmove|checkmate|info string perft)/.test(line)) return;
      engine.removeMessageListener(hear);
      resolve(lines);
    };
    engine.addMessageListener(hear);
    commands.forEach((command) => engine.postMessage(command));
  });
const hard = "position sfen g1+P1k1+P+P+L/1p3P3/+R+p2pp1pl/1NNsg+p2+R/+b+nL+P1+p3/1P3ssP1/2P1+Ps2N/4+P1P1L/+B5G1g b - 1";
postMessage([
  await answer(["setoption name MultiPV value 2", "position startpos moves 7g7f 3c3d 8h5e", "go byoyomi 600000"], (line) => / depth 6 .*multipv 1 /.test(line)),
  await answer(["go depth 3"]),
  await answer(["go depth 99", "stop"]),
  await answer(["go perft 9", "stop"]),
  await answer([hard, "go mate infinite", "stop"]),
]);
`;

test("stop ends every kind of go, and the options and the position outlast it", async ({ page }, info) => {
  const folder = info.outputPath("engine");
  cpSync(SHOGIHOME, folder, { recursive: true });
  writeFileSync(join(folder, "host.js"), HOST);
  writeFileSync(join(folder, "index.html"), "<!doctype html>");
  const host = await serve(folder);
  await page.goto(host.url);
  /** @type {string[][]} */
  const answers = await page.evaluate(
    () =>
      new Promise((resolve) =>
        new Worker("host.js", { type: "module" }).addEventListener("message", ({ data }) => resolve(data)),
      ),
  );
  host.close();
  const capture = expect.stringMatching(/^bestmove 2b5e/);
  expect(answers.map((lines) => lines.at(-1))).toEqual([
    capture,
    capture,
    capture,
    "info string perft gives no count",
    "checkmate timeout",
  ]);
  expect(answers[1].join()).toContain("multipv 2");
  const { options, presets } = JSON.parse(readFileSync(join(folder, "engine.json"), "utf8"));
  const offered = options.map((/** @type {{ name: string }} */ { name }) => name);
  for (const { values } of presets) expect(offered).toEqual(expect.arrayContaining(Object.keys(values)));
});

test("the packed package installs, has types, and speaks USI", async ({ page }, info) => {
  const cwd = info.outputPath("project");
  mkdirSync(cwd);
  const files = { "package.json": '{ "type": "module" }', "main.js": SCRIPT, "index.html": PAGE };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const packed = readdirSync(PACKAGE).filter((name) => name.endsWith(".tgz"));
  execFileSync("npm", ["install", "--offline", "--no-audit", join(PACKAGE, packed[0])], { cwd });
  const strictly = ["--ignoreConfig", "--noEmit", "--strict", "--checkJs", "--module", "nodenext"];
  execFileSync(join(CRATE, "node_modules/.bin/tsc"), [...strictly, "main.js"], { cwd, stdio: "inherit" });

  const host = await serve(cwd);
  await page.goto(host.url);
  const replies =
    /absent\.wasm: 404.*id name Yomisuji.*usiok.*readyok.*bestmove 2b5e.*checkmate G\*5b.* pv .*bestmove \d/s;
  await expect(page.locator("body")).toHaveText(replies);
  host.close();
});
