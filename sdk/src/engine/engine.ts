import type * as Bindings from "../../wasm/bindings.js";
import { instantiate } from "../../wasm/glue.js";
import { messageOf, ToolError } from "../base/errors.js";
import { ENGINE_FILE, LoadError, type ModuleLoader } from "./modules.js";
import { type EngineExports, linkGrammar } from "./side-module.js";

export type Wasm = typeof Bindings;

/** The engine needs files that it was not given. */
export class FilesNeeded extends Error {
  constructor(readonly paths: string[]) {
    super(`The engine needs ${paths.join(", ")}.`);
  }
}

/** The engine needs a language server's word. */
export class QuestionAsked extends Error {
  constructor(readonly question: Bindings.Question) {
    super("The engine has a question for a language server.");
  }
}

/** Unwinds a call that needs a grammar which is still on its way. */
class GrammarPending extends Error {
  constructor(readonly arrival: Promise<void>) {
    super("A grammar is loading.");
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

/** One wasm instance, made on first use and replaced after a trap. */
export class Engine {
  #wasm: Wasm | undefined;
  /** The grammars that had to be waited for, by file. */
  readonly #arrived = new Map<string, WebAssembly.Module>();

  constructor(readonly loadModule: ModuleLoader) {}

  /** The `wasm` given to `work` is a new object after a restart, and has then forgotten everything. */
  async run<T>(work: (wasm: Wasm) => T): Promise<T> {
    if (!this.#wasm) {
      const fresh = await this.#start();
      this.#wasm ??= fresh;
    }
    try {
      return work(this.#wasm);
    } catch (error) {
      if (isEngineError(error)) {
        if (error.question) throw new QuestionAsked(error.question);
        throw error.needs.length > 0
          ? new FilesNeeded(error.needs)
          : new ToolError(error.code, error.message, error.details);
      }
      if (error instanceof ToolError && !(error instanceof LoadError)) throw error;
      // The call did not return, which leaves the instance's stack and borrows in an unknown state.
      this.release();
      if (!(error instanceof GrammarPending)) throw error instanceof LoadError ? error : trapError(error);
      await error.arrival;
      return this.run(work);
    }
  }

  release(): void {
    this.#wasm = undefined;
  }

  async #load(file: string): Promise<WebAssembly.Module> {
    try {
      return await this.loadModule(file);
    } catch (error) {
      throw new LoadError(file, error);
    }
  }

  async #start(): Promise<Wasm> {
    // If Node's event loop runs empty here, it does not turn again until the optimising compiler is idle.
    const keepsLoopBusy = setInterval(() => {}, 1000);
    try {
      return await instantiate(await this.#load(ENGINE_FILE), (exports, name) =>
        this.#link(exports as EngineExports, name),
      );
    } finally {
      clearInterval(keepsLoopBusy);
    }
  }

  /**
   * The engine calls this when it first parses a language. It gives the grammar, or throws through
   * the engine's frames, so no code there can take a missing grammar for a file without symbols.
   */
  #link(exports: EngineExports, name: string): number {
    const file = `tree-sitter-${name}.wasm`;
    let module: ReturnType<ModuleLoader>;
    try {
      module = this.#arrived.get(file) ?? this.loadModule(file);
      if (!(module instanceof Promise)) return linkGrammar(exports, module, name);
    } catch (error) {
      throw new LoadError(file, error);
    }
    throw new GrammarPending(
      module.then(
        (compiled) => void this.#arrived.set(file, compiled),
        (error) => Promise.reject(new LoadError(file, error)),
      ),
    );
  }
}
