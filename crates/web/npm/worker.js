// The package's worker. Its first message is the module's address, and the rest are USI. It sends lines as strings.

import { initSync, Usi } from "../../../target/bindings/yomisuji.js";

/** How long an open-ended search runs between looks for `stop`, in milliseconds. */
const SLICE = 200;
/** The binary's default is too much for a phone. */
const FIRST_COMMAND = "setoption name USI_Hash value 32";

/** @param {unknown} error */
const fail = (error) => postMessage({ failure: error instanceof Error ? error.message : String(error) });

/** @param {string} url */
async function start(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  initSync({ module: await WebAssembly.compile(await response.arrayBuffer()) });
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const session = new Usi(seed, { hear: (line) => postMessage(line) });
  session.send(FIRST_COMMAND);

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
  addEventListener("message", ({ data }) =>
    run(() => {
      session.send(data);
      return true;
    }),
  );
  postMessage({ isReady: true });
}

addEventListener("message", ({ data }) => start(data).catch(fail), { once: true });
