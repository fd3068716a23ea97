// A worker: its own instance of the module, for whatever would stall the page.

/** @import { Analysis, Contents, Estimate, Game, Reviewed, Study } from "../types.js" */
import { expose } from "comlink";
import * as engine from "../../../../target/bindings/yomisuji.js";

/** @type {engine.Reviewer} */
let reviewer;
/** @type {engine.Analyst} */
let analyst;
/** @type {engine.Player} */
let player;

const calls = {
  /** @param {WebAssembly.Module} module */
  start(module) {
    engine.initSync({ module });
  },

  /** @type {(bytes: Uint8Array) => Contents} */
  read: (bytes) => JSON.parse(engine.read(bytes)),

  /** @type {(bytes: Uint8Array, index: number) => void} */
  startReview(bytes, index) {
    reviewer = new engine.Reviewer(bytes, index);
  },
  /** @type {() => { pass: string, jobs: string[] }} */
  round: () => JSON.parse(reviewer.round()),
  /** @type {(finding: string) => Estimate[]} */
  accept: (finding) => JSON.parse(reviewer.accept(finding)),
  /** @type {() => Reviewed} */
  result: () => JSON.parse(reviewer.result()),

  /** @type {(job: string, nodes: number) => string} */
  work(job, nodes) {
    analyst ??= new engine.Analyst(nodes);
    return analyst.work(job);
  },

  /** @type {(game: Game, level: number, seed: number, milliseconds: number) => string} */
  choose(game, level, seed, milliseconds) {
    player ??= new engine.Player(seed);
    return player.choose(JSON.stringify(game), level, milliseconds);
  },
  /** @type {(game: Game, lines: number, milliseconds: number) => Analysis} */
  analyse(game, lines, milliseconds) {
    player ??= new engine.Player(0);
    return JSON.parse(player.analyse(JSON.stringify(game), lines, milliseconds));
  },

  /** @type {(game: Game, seconds: number, report: (progress: { nodes: number, mate: number | null }) => void) => Study} */
  solve: (game, seconds, report) =>
    JSON.parse(engine.solve(JSON.stringify(game), seconds, { hear: (progress) => report(JSON.parse(progress)) })),

  /** @type {(kernel: string | null) => { kernel: string, nodes: number, nps: number }} */
  bench: (kernel) => JSON.parse(engine.bench(kernel)),
};

/** @typedef {typeof calls} Calls */
expose(calls);
