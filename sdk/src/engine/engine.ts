import type * as Bindings from "../../wasm/bindings.js";
import { instantiate } from "../../wasm/glue.js";
import { messageOf, ToolError } from "../base/errors.js";

export type Wasm = typeof Bindings;
export type ModuleLoader = () => Promise<WebAssembly.Module>;

/** The engine needs files that it was not given. */
export class FilesNeeded extends Error {
  constructor(readonly paths: string[]) {
    super(`The engine needs ${paths.join(", ")}.`);
  }
}

function isEngineError(error: unknown): error is Bindings.EngineError {
  return typeof error === "object" && error !== null && "needs" in error;
}

function trapError(error: unknown): ToolError {
  const cause = messageOf(error);
  if (/call stack|too much recursion/i.test(cause)) {
    return new ToolError(
      "limit_exceeded",
      "The code is nested deeper than the limit of the engine's stack. Split it into smaller parts.",
    );
  }
  return new ToolError(
    "internal",
    `The engine stopped (${cause}) and was restarted. Try a smaller call, and report this.`,
  );
}

async function start(loadModule: ModuleLoader): Promise<Wasm> {
  // If Node's event loop runs empty here, it does not turn again until the optimising compiler is idle.
  const keepsLoopBusy = setInterval(() => {}, 1000);
  try {
    return await instantiate(await loadModule());
  } finally {
    clearInterval(keepsLoopBusy);
  }
}

/** One wasm instance, made on first use and replaced after a trap. */
export class Engine {
  #wasm: Wasm | undefined;

  constructor(readonly loadModule: ModuleLoader) {}

  /** The `wasm` given to `work` is a new object after a restart, and has then forgotten everything. */
  async run<T>(work: (wasm: Wasm) => T): Promise<T> {
    if (!this.#wasm) {
      const fresh = await start(this.loadModule);
      this.#wasm ??= fresh;
    }
    try {
      return work(this.#wasm);
    } catch (error) {
      if (error instanceof ToolError) throw error;
      if (!isEngineError(error)) {
        // A trap leaves the instance's stack and borrows in an unknown state.
        this.release();
        throw trapError(error);
      }
      if (error.needs.length > 0) throw new FilesNeeded(error.needs);
      throw new ToolError(error.code, error.message, error.details);
    }
  }

  release(): void {
    this.#wasm = undefined;
  }
}
