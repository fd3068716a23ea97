// The package's one export. Bundlers find the module by this `new URL`.

import { bytesOf, download, nameAt } from "./network.js";
import { spawnInBrowser, supervise } from "./supervisor.js";

const CACHE = "yomisuji-networks";

/** The downloads that are under way, which the page's engines share. @type {Map<string, Promise<Blob>>} */
const downloads = new Map();

/** There is no cache on plain HTTP, or where the browser stores nothing. */
const openCache = async () => globalThis.caches?.open(CACHE).catch(() => undefined);

/** A network at an address, and the function that keeps it for offline use once it has loaded. @param {URL} url */
async function obtain(url) {
  const cache = await openCache();
  const cached = await cache?.match(url);
  if (!cached && !downloads.has(url.href)) downloads.set(url.href, download(url));
  const content = cached?.blob() ?? /** @type {Promise<Blob>} */ (downloads.get(url.href));
  return {
    files: content.then((blob) => [new File([blob], nameAt(url))]),
    async settle(/** @type {boolean} */ isGood) {
      if (isGood && !cached) await cache?.put(url, new Response(await content)).catch(console.warn);
      downloads.delete(url.href);
    },
  };
}

/** @type {typeof import("./index.d.ts").createEngine} */
export async function createEngine(options) {
  const {
    onLine,
    onError = reportError,
    wasmUrl = new URL("./yomisuji.wasm", import.meta.url),
    network = [],
  } = options;
  const remote =
    typeof network === "string" || network instanceof URL ? await obtain(new URL(network, location.href)) : null;
  let engine;
  try {
    const files = (await remote?.files) ?? /** @type {File[]} */ ([network].flat());
    const boot = {
      module: new URL(wasmUrl, location.href).href,
      network: await Promise.all(files.map((file) => bytesOf(file.name, file))),
    };
    engine = await supervise(spawnInBrowser, boot, onLine, onError);
    return engine;
  } finally {
    await remote?.settle(!!engine);
  }
}
