// A worker: its own instance of the module, for whatever would stall the page.

/** @import { NamedBytes } from "../../npm/files.js" */
/** @import { Trial } from "../../../review/page/src/types.js" */
/** @import { Analysis, Contents, Estimate, Game, Match, Reviewed, Study } from "../types.js" */
import { expose } from "comlink";
import * as engine from "../../../../target/bindings/yomisuji.js";
import { networkFiles } from "../../npm/files.js";

/** @type {engine.Reviewer} */
let reviewer;
/** @type {engine.Analyst} */
let analyst;
/** @type {engine.Player} */
let player;

/** The files of the network, until it is loaded. @type {NamedBytes[]} */
let network;

/** A worker has one analyst or one player, so it loads the network once, and then lets its files go. */
const takeNetwork = () => networkFiles(network.splice(0));

const calls = {
  /** @type {(module: WebAssembly.Module, files: NamedBytes[]) => void} */
  start(module, files) {
    engine.initSync({ module });
    network = files;
  },

  /** @type {(files: NamedBytes[]) => { name: string, warnings: string[] }} */
  checkNetwork: (files) => JSON.parse(networkFiles(files).check()),

  /** @type {(bytes: Uint8Array) => Contents} */
  read: (bytes) => JSON.parse(engine.read(bytes)),

  /** @param {string} kif */
  startReview(kif) {
    reviewer = new engine.Reviewer(kif);
  },
  /** @type {() => { pass: string, jobs: string[] }} */
  round: () => JSON.parse(reviewer.round()),
  /** @type {(finding: string) => Estimate[]} */
  accept: (finding) => JSON.parse(reviewer.accept(finding)),
  /** @type {() => Omit<Reviewed, "source">} */
  result: () => JSON.parse(reviewer.result()),

  /** @type {(job: string, nodes: number) => string} */
  work(job, nodes) {
    analyst ??= new engine.Analyst(nodes, takeNetwork());
    return analyst.work(job);
  },

  /** @type {(game: Game, move: string, nodes: number) => Trial} */
  tryMove(game, move, nodes) {
    analyst ??= new engine.Analyst(nodes, takeNetwork());
    return JSON.parse(analyst.tryMove(JSON.stringify(game), move));
  },

  /** @type {(game: Game, match: Match, milliseconds: number) => string} */
  choose(game, { level, strategy, seed }, milliseconds) {
    player ??= new engine.Player(seed, takeNetwork());
    return player.choose(JSON.stringify(game), level, strategy, milliseconds);
  },
  /** @type {(game: Game, lines: number, milliseconds: number, seed?: number) => Analysis} */
  analyse(game, lines, milliseconds, seed = 0) {
    player ??= new engine.Player(seed, takeNetwork());
    return JSON.parse(player.analyse(JSON.stringify(game), lines, milliseconds));
  },

  /** @type {(game: Game, seconds: number, report: (progress: { nodes: number, mate: number | null }) => void) => Study} */
  solve: (game, seconds, report) =>
    JSON.parse(engine.solve(JSON.stringify(game), seconds, { hear: (progress) => report(JSON.parse(progress)) })),

  /** @type {(game: Game, moves: string[], seconds: number) => Study} */
  attempt: (game, moves, seconds) => JSON.parse(engine.attempt(JSON.stringify(game), JSON.stringify(moves), seconds)),

  /** @type {(kernel: string | null) => { kernel: string, nodes: number, nps: number }} */
  bench: (kernel) => JSON.parse(engine.bench(kernel, takeNetwork())),
};

/** @typedef {typeof calls} Calls */
expose(calls);
