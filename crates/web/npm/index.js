// The package's one export. Bundlers find the worker and the module by these two `new URL`s.

/** @type {typeof import("./index.d.ts").createEngine} */
export function createEngine({ onLine, onError = reportError, wasmUrl = new URL("./yomisuji.wasm", import.meta.url) }) {
  return new Promise((resolve, reject) => {
    const url = new URL(wasmUrl, location.href).href;
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    const engine = {
      send: (/** @type {string} */ commands) => worker.postMessage(String(commands)),
      terminate: () => worker.terminate(),
    };
    let isReady = false;
    const fail = (/** @type {string} */ cause) => {
      worker.terminate();
      (isReady ? onError : reject)(new Error(`Yomisuji: ${cause}`));
    };
    worker.addEventListener("error", (event) => fail(event.message ?? "cannot load worker.js"));
    worker.addEventListener("message", ({ data }) => {
      if (typeof data === "string") return onLine(data);
      if (data.failure) return fail(data.failure);
      isReady = true;
      resolve(engine);
    });
    worker.postMessage(url);
  });
}
