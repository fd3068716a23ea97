// The module: fetched and compiled once. The page asks it only for the rules and for files, and workers for the rest.

/** @import { Remote } from "comlink" */
/** @import { Game, Reviewed, Situation } from "./types.js" */
/** @import { Calls } from "./workers/worker.js" */
import { wrap } from "comlink";
import instantiate, * as engine from "../../../target/bindings/yomisuji.js";

const WASM = { "content-type": "application/wasm" };

/** @param {string} file */
const unreachable = (file) => new DOMException(`cannot load ${file}`, "NetworkError");

async function load() {
  const response = await fetch(BUILD.module).catch(() => Promise.reject(unreachable(BUILD.module)));
  if (!response.ok) throw new DOMException(`${BUILD.module}: ${response.status}`, `HTTP ${response.status}`);
  const unpacked = response.body?.pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compileStreaming(new Response(unpacked, { headers: WASM }));
  await instantiate({ module_or_path: module });
  return module;
}

/** The functions below that are not asynchronous work only after this. */
export const loaded = load();

/**
 * Starts a worker, which lives until the signal. A call that is under way then never returns.
 * @type {(signal: AbortSignal) => Promise<{ calls: Remote<Calls> }>}
 */
export async function hire(signal) {
  const module = await loaded;
  signal.throwIfAborted();
  const worker = new Worker(BUILD.worker);
  signal.addEventListener("abort", () => worker.terminate());
  /** @type {Remote<Calls>} */
  const calls = wrap(worker);
  await new Promise((resolve, reject) => {
    worker.addEventListener("error", (event) =>
      reject(event.message ? new Error(event.message) : unreachable(BUILD.worker)),
    );
    calls.start(module).then(resolve, reject);
  });
  return { calls };
}

/** Does some work with workers that end with it. @template T @param {AbortSignal} signal @param {(signal: AbortSignal) => Promise<T>} work */
export async function withWorkers(signal, work) {
  const shift = new AbortController();
  signal.addEventListener("abort", () => shift.abort());
  try {
    return await work(shift.signal);
  } finally {
    shift.abort();
  }
}

/** @type {(game: Game) => Situation} */
export const situationOf = (game) => JSON.parse(engine.situation(JSON.stringify(game)));

/** From the start that KIF calls by this name. @type {(handicap: string) => Game} */
export const newGame = (handicap) => JSON.parse(engine.newGame(handicap));

/** @param {Game} game */
export const problemSfen = (game) => engine.problemSfen(JSON.stringify(game));

/** @param {Game} game */
export const kifOf = (game) => engine.kif(JSON.stringify(game));

/** @type {(reviewed: Reviewed, language: string) => string} */
export const pageOf = ({ review, puzzles }, language) =>
  engine.page(JSON.stringify(review), JSON.stringify(puzzles), language);

export const { kifFile, maxSize } = engine;
