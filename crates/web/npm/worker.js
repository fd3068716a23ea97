// The package's worker. Its first message starts it, and each later one is a command. It sends the engine's lines as
// strings, and an object when it has followed a message.

import { initSync, Usi } from "../../../target/bindings/yomisuji.js";
import { networkFiles } from "./files.js";

/** How long an open-ended search runs between looks for `stop`, in milliseconds. */
const SLICE = 200;
/** The binary's default is too much for a phone. */
const FIRST_COMMAND = "setoption name USI_Hash value 32";

/** @type {Pick<Worker, "postMessage" | "addEventListener">} */
const port = /** @type {any} */ (globalThis.process?.getBuiltinModule("node:worker_threads").parentPort ?? globalThis);

/** @param {unknown} error */
function fail(error) {
  const text = error instanceof Error ? error.message : String(error);
  // The module's own errors have a text for each language.
  port.postMessage({ failure: text.startsWith('{"en":') ? JSON.parse(text).en : text });
}

/** @param {string} url */
async function compile(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @param {{ module: string | WebAssembly.Module, network?: import("./files.js").NamedBytes[], commands: string[] }} boot */
async function start(boot) {
  const module = typeof boot.module === "string" ? await compile(boot.module) : boot.module;
  initSync({ module });
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const session = new Usi(seed, { hear: (line) => port.postMessage(line) });
  session.useNetwork(networkFiles(boot.network ?? []));
  session.send([FIRST_COMMAND, ...boot.commands].join("\n"));

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** Does some work, and if there may be more to search, comes back once waiting messages have had their turn.
   * @param {() => boolean} work */
  const run = (work) => {
    clearTimeout(timer);
    try {
      if (work()) timer = setTimeout(run, 0, () => session.think(SLICE));
    } catch (error) {
      fail(error);
    }
  };
  port.addEventListener("message", ({ data }) =>
    run(() => {
      session.send(data);
      port.postMessage({});
      return true;
    }),
  );
  port.postMessage({ module });
}

port.addEventListener("message", ({ data }) => start(data).catch(fail), { once: true });
