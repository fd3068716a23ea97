// The WebAssembly module answers as the command does. tests/commands/one_answer.rs holds the library and USI to the same.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { initSync, NetworkFiles, Player, Usi } from "../../../target/bindings/yomisuji.js";
import { MODULE, ROOT } from "../build/paths.js";
import { BINARY } from "./host.js";

const CASES = JSON.parse(readFileSync(join(ROOT, "tests/support/positions.json"), "utf8"));

initSync({ module: readFileSync(MODULE) });

for (const { about, sfen, moves, nodes, plies } of CASES) {
  test(`the module agrees with the command on ${about}`, () => {
    const position = `sfen ${sfen} moves ${moves}`;
    const args = ["analyze", position, "--nodes", String(nodes), "--hash=16", "--json"];
    const [line] = JSON.parse(execFileSync(BINARY, args, { encoding: "utf8" })).lines;

    /** @type {string[]} */
    const replies = [];
    const usi = new Usi(0, { hear: (reply) => replies.push(reply) });
    usi.send(`setoption name USI_Hash value 16\nposition ${position}\ngo nodes ${nodes}`);
    const info = replies.at(-2) ?? "";
    const sign = line.side_to_move === "black" ? 1 : -1;
    expect(info).toContain(` score ${"cp" in line.score ? `cp ${sign * line.score.cp}` : `mate ${line.score.mate}`} `);
    expect(info.split(" pv ")[1] ?? "").toBe(line.pv.join(" "));

    // The site's own analysis goes by the clock, so only an immediate win is sure to be the same.
    if (plies !== 1) return;
    const game = JSON.stringify({ sfen, moves: moves.split(" ").filter(Boolean) });
    const [shown] = JSON.parse(new Player(0, new NetworkFiles()).analyse(game, 1, 1000)).lines;
    expect({ ...shown, depth: line.depth }).toEqual(line);
  });
}
