// The module: fetched and compiled once. The page asks it only for the rules and for files, and workers for the rest.

/** @import { Problem } from "../../review/page/src/games.js" */
/** @import { Remote } from "comlink" */
/** @import { Change, Contents, Edited, Game, Reviewed, Situation, TreeLine } from "./types.js" */
/** @import { Calls } from "./workers/worker.js" */
import { wrap } from "comlink";
import instantiate, * as engine from "../../../target/bindings/yomisuji.js";
import { load } from "./store.js";

/** How long to wait before each further try to load a worker, in milliseconds. */
const RETRIES = [200, 1000];
const WASM = { "content-type": "application/wasm" };

/** @param {string} file */
const unreachable = (file) => new DOMException(`cannot load ${file}`, "NetworkError");

async function compile() {
  const response = await fetch(BUILD.module).catch(() => Promise.reject(unreachable(BUILD.module)));
  if (!response.ok) throw new DOMException(`${BUILD.module}: ${response.status}`, `HTTP ${response.status}`);
  const unpacked = response.body?.pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compileStreaming(new Response(unpacked, { headers: WASM }));
  await instantiate({ module_or_path: module });
  return module;
}

/** The functions below that are not asynchronous work only after this. */
export const loaded = compile();

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {(signal: AbortSignal) => Promise<{ calls: Remote<Calls> }>} */
async function startWorker(signal) {
  const [module, network] = await Promise.all([loaded, load("network")]);
  signal.throwIfAborted();
  const worker = new Worker(BUILD.worker);
  signal.addEventListener("abort", () => worker.terminate());
  /** @type {Remote<Calls>} */
  const calls = wrap(worker);
  await new Promise((resolve, reject) => {
    worker.addEventListener("error", (event) =>
      reject(event.message ? new Error(event.message) : unreachable(BUILD.worker)),
    );
    calls.start(module, network?.files ?? []).then(resolve, reject);
  });
  return { calls };
}

/**
 * Starts a worker, which lives until the signal. A call that is under way then never returns.
 * @type {(signal: AbortSignal, retries?: number[]) => ReturnType<typeof startWorker>}
 */
export const hire = (signal, [wait, ...retries] = RETRIES) =>
  startWorker(signal).catch(async (error) => {
    if (error?.name !== "NetworkError" || !wait) throw error;
    await sleep(wait);
    return hire(signal, retries);
  });

/** One worker for a whole screen. It starts when it is first asked for, and again if it could not. @param {AbortSignal} signal */
export function retain(signal) {
  /** @type {ReturnType<typeof hire> | undefined} */
  let hired;
  return () =>
    (hired ??= hire(signal).catch((error) => {
      hired = undefined;
      throw error;
    }));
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

/** @type {(tree: engine.Tree, path: string[]) => TreeLine} */
export const lineOf = (tree, path) => JSON.parse(tree.line(JSON.stringify(path)));

/** @type {(sfen: string, change: Change | null) => Edited} */
export const edit = (sfen, change) => JSON.parse(engine.edit(sfen, JSON.stringify(change)));

/** @type {(bytes: Uint8Array) => Contents} */
export const read = (bytes) => JSON.parse(engine.read(bytes));

/** @param {Game} game */
export const kifOf = (game) => engine.kif(JSON.stringify(game));

/** @type {(reviewed: Reviewed, language: string) => string} */
export const pageOf = ({ review, puzzles }, language) =>
  engine.page(JSON.stringify(review), JSON.stringify(puzzles), language);

/** @type {(reviewed: Reviewed) => Problem[]} */
export const problemsOf = ({ review, puzzles }) =>
  JSON.parse(engine.deck(JSON.stringify(review), JSON.stringify(puzzles)))?.problems ?? [];

export { kifFile, maxSize, strategies, Tree } from "../../../target/bindings/yomisuji.js";
