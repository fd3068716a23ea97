// The engine as ShogiHome's web app loads one: its interface `shogihome-wasm-engine/1`. The search runs in a worker of
// its own, so there is no `poll`.

import { spawnInBrowser, supervise } from "./supervisor.js";

/** ShogiHome's conformance test runs in Node.js, which has workers of another kind, and fetches no files. */
const node = typeof Worker === "undefined" ? process : null;

/** @type {(url: string) => typeof spawnInBrowser} */
const spawnInNode = (url) => (hear) =>
  new (process.getBuiltinModule("node:worker_threads").Worker)(new URL(url))
    .on("error", ({ message }) => hear({ failure: message }))
    .on("message", hear);

/** @param {{ printErr(line: string): void, locateFile(path: string): string }} host */
export default async function createEngine({ printErr, locateFile }) {
  /** @type {Set<(line: string) => void>} */
  const listeners = new Set();
  const tell = (/** @type {string} */ line) => {
    for (const listener of listeners) listener(line);
  };
  const url = locateFile("yomisuji.wasm");
  const module = node ? await WebAssembly.compile(node.getBuiltinModule("node:fs").readFileSync(new URL(url))) : url;
  const spawn = node ? spawnInNode(locateFile("worker.js")) : spawnInBrowser;
  const { send, terminate } = await supervise(spawn, { module }, tell, ({ message }) => printErr(message));
  return {
    postMessage: (/** @type {string} */ command) => (command.trim() === "quit" ? terminate() : send(command)),
    addMessageListener: (/** @type {(line: string) => void} */ listener) => void listeners.add(listener),
    removeMessageListener: (/** @type {(line: string) => void} */ listener) => void listeners.delete(listener),
    terminate,
  };
}
