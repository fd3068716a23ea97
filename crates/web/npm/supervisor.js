// Runs the engine in a worker, and makes `stop` end any search.
//
// A worker hears nothing while it searches, and without special headers no memory can be shared with it. So commands
// wait here, and go to the worker one at a time. If `stop` is waiting behind a search, the worker is ended, the best
// line that it had reported gives the answer, and a new worker takes over with the same options and position.

/** @import { Engine } from "./index.d.ts" */

/** How long a search is given to end by itself once `stop` is waiting, in milliseconds. */
const GRACE = 50;
const STOP = /^(stop|gameover|quit)\b/;
const ANSWER = /^(bestmove|checkmate|Nodes searched|info string perft gives no count)/;
const BEST_LINE = /^info (?!string)(?!.* multipv (?!1 ))(?:.* )?pv (.+)/;

/**
 * @typedef {object} Port A worker of a browser's, or of Node.js.
 * @property {(message: unknown) => void} postMessage
 * @property {() => unknown} terminate
 */

/** The answer to a search that is cut off, if it has one yet. @param {{ go: string, info?: string }} search */
function answerTo({ go, info = "" }) {
  const moves = info.match(BEST_LINE)?.[1].split(" ");
  if (/\bperft\b/.test(go)) return "info string perft gives no count";
  if (/\bmate\b/.test(go)) return `checkmate ${moves && / score mate \d/.test(info) ? moves.join(" ") : "timeout"}`;
  return moves && `bestmove ${moves[0]}${moves[1] ? ` ponder ${moves[1]}` : ""}`;
}

class Supervisor {
  /** @type {string[]} */
  #waiting = [];
  /** The command that the worker is following, which is empty while it starts. @type {string | null} */
  #current = "";
  /** Each `go` that has no answer yet, with its best line so far. @type {{ go: string, info?: string }[]} */
  #searches = [];
  /** What a new worker must be told: the last command for each option, and for the position. @type {Map<string, string>} */
  #state = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Port | null} */
  #worker = null;

  /**
   * @param {(hear: (message: any) => void) => Port} spawn
   * @param {{ module: string | WebAssembly.Module, network?: unknown }} boot The worker's first message.
   * @param {{ line(line: string): void, ready(): void, failure(cause: string): void }} on
   */
  constructor(spawn, boot, on) {
    this.spawn = spawn;
    this.boot = boot;
    this.on = on;
    this.#start();
  }

  #start() {
    const worker = this.spawn((message) => this.#worker === worker && this.#hear(message));
    [this.#worker, this.#current, this.#searches] = [worker, "", []];
    worker.postMessage({ ...this.boot, commands: [...this.#state.values()] });
  }

  /** @param {string} commands */
  send(commands) {
    for (const line of commands.split("\n")) this.#waiting.push(line.trim());
    this.#proceed();
  }

  terminate() {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = null;
  }

  /** @param {string | { failure?: string, module?: WebAssembly.Module }} message */
  #hear(message) {
    if (typeof message === "string") {
      if (ANSWER.test(message)) this.#searches.shift();
      else if (this.#searches.length && BEST_LINE.test(message)) this.#searches[0].info = message;
      return this.on.line(message);
    }
    if (message.failure) {
      this.terminate();
      return this.on.failure(message.failure);
    }
    if (message.module) this.boot = { ...this.boot, module: message.module };
    this.#current = null;
    this.on.ready();
    this.#proceed();
  }

  #proceed() {
    if (!this.#worker) return;
    if (this.#current === null && this.#waiting.length) this.#follow(this.#waiting.shift() ?? "");
    const isHeldUp = /^(go|ponderhit)\b/.test(this.#current ?? "") && this.#waiting.some((line) => STOP.test(line));
    if (isHeldUp) this.#timer ??= setTimeout(() => this.#cutOff(), GRACE);
  }

  /** @param {string} line */
  #follow(line) {
    clearTimeout(this.#timer);
    [this.#current, this.#timer] = [line, undefined];
    const setting = line.match(/^(position|setoption\s+name\s+\S+)/)?.[0];
    if (setting) this.#state.set(setting, line);
    if (/^go\b/.test(line)) this.#searches.push({ go: line });
    this.#worker?.postMessage(line);
  }

  #cutOff() {
    this.#timer = undefined;
    const answer = this.#searches.length === 1 && answerTo(this.#searches[0]);
    if (!answer) return this.#proceed();
    this.terminate();
    this.#start();
    this.on.line(answer);
  }
}

/**
 * @param {Supervisor["spawn"]} spawn Starts a worker that runs `worker.js`. It reports any error as `{ failure }`.
 * @param {Supervisor["boot"]} boot
 * @param {(line: string) => void} onLine
 * @param {(error: Error) => void} onError
 * @returns {Promise<Engine>}
 */
export const supervise = (spawn, boot, onLine, onError) =>
  new Promise((resolve, reject) => {
    let fail = reject;
    const supervisor = new Supervisor(spawn, boot, {
      line: onLine,
      ready() {
        fail = onError;
        resolve({ send: (commands) => supervisor.send(String(commands)), terminate: () => supervisor.terminate() });
      },
      failure: (cause) => fail(new Error(`Yomisuji: ${cause}`)),
    });
  });

/** Starts the package's worker in a browser. Bundlers find it by this `new URL`. @type {Supervisor["spawn"]} */
export function spawnInBrowser(hear) {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("error", (event) => hear({ failure: event.message ?? "cannot load worker.js" }));
  worker.addEventListener("message", ({ data }) => hear(data));
  return worker;
}
