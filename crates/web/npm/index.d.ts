/** The engine, in a worker of its own. */
export interface Engine {
  /**
   * Sends USI commands, one a line. They are followed in order, so what comes after a `go` with a clock or a limit
   * waits for its answer. `stop` ends any `go` at once.
   */
  send(commands: string): void;
  /** Ends the worker and frees its memory, even during a search. */
  terminate(): void;
}

export interface Options {
  /** Hears each line that the engine writes. */
  onLine(line: string): void;
  /** Hears why the engine has failed, after which it answers no more. By default that goes to `reportError`. */
  onError?(error: Error): void;
  /** Where `yomisuji.wasm` is, if it is not beside this package's scripts. */
  wasmUrl?: string | URL;
  /**
   * A network in place of the built-in one: its archive (7z or zip), its file, or the files of its folder, each of at
   * most 256 MB. What is at an address is downloaded once, and kept in the cache `yomisuji-networks`.
   */
  network?: string | URL | File | File[];
}

/** Starts an engine. It is refused if the worker, the module or the network cannot be loaded. */
export function createEngine(options: Options): Promise<Engine>;
