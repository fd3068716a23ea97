/** The engine, in a worker of its own. */
export interface Engine {
  /**
   * Sends USI commands, one a line. They are followed in order. A `go` with a clock or a limit runs to its end
   * first; `stop` ends `go infinite` and `go ponder`.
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
}

/** Starts an engine. It is refused if the worker or the module cannot be loaded. */
export function createEngine(options: Options): Promise<Engine>;
