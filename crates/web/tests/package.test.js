// The packed npm package, in a project of its own.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CRATE, PACKAGE } from "../build/paths.js";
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
