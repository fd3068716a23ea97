// Has the binary write the pages that `pages.test.js` opens. Their faults are plain to any evaluation.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { BINARY } from "./host.js";

export const FOLDER = new URL("../test-results/pages/", import.meta.url);
export const MARKUP = "<img src=x onerror=alert(1)></script>";

const essay = (/** @type {string} */ word) => `*${word}\n`.repeat(40);

const RECORDS = {
  // A bishop is left to be taken by move 3, spared by move 4, and left again by move 5.
  "game.kif": `開始日時：2024/01/10
先手：甲
後手：乙
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:01/00:00:01)
*${MARKUP}
   2 ３四歩(33)   ( 0:02/00:00:02)
   3 ５五角(88)   ( 1:03/00:01:04)
${essay("ただ")}   4 ８四歩(83)   ( 0:04/00:00:06)
${essay("見落とし")}   5 ２六歩(27)   ( 0:05/00:01:09)
   6 ５五角(22)   ( 0:06/00:00:12)
   7 投了

変化：3手
   3 ２六歩(27)
`,
  "problem.usi": "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 41 moves 5i5h 5a4a\n",
  "mates.usi":
    "position sfen l1+R6/PS6l/nsgk1p2b/Npp3pP1/3P1P2p/L1P1p1P1P/1PSGB1N2/1KG2S3/1N1+r5 b GLP3p 91 moves L*5e 6i7h\n",
  "駒落ち #1.csa": `N+${MARKUP}\nN-甲\nPI82HI22KA\n-\n-7162GI\n+7776FU\n%TORYO\n`,
};

export default function setup() {
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, text] of Object.entries(RECORDS)) writeFileSync(new URL(encodeURIComponent(name), FOLDER), text);
  const options = ["--nodes=5000", "--lang=en", "--html", "--output=."];
  execFileSync(BINARY, ["review", ...Object.keys(RECORDS), ...options], { cwd: FOLDER, stdio: "pipe" });
}
