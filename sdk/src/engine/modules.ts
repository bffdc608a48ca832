// The wasm files: the engine, and a grammar for each language that it has not linked in.
import { messageOf, ToolError } from "../base/errors.js";

export const ENGINE_FILE = "symgraft.wasm";

/** Compiles a file, by name. A grammar that comes at once is linked in mid-call, and a promised one restarts the call. */
export type ModuleLoader = (file: string) => WebAssembly.Module | Promise<WebAssembly.Module>;

/** One of Symgraft's own files is missing or damaged. It says nothing about the code that was to be read. */
export class LoadError extends ToolError {
  constructor(file: string, cause: unknown) {
    super(
      "internal",
      `Symgraft could not load its file ${file} (${messageOf(cause)}). Check that it is installed, or served with the page, and try again.`,
    );
  }
}

/** Whether an error is a refusal of one file, so that work on others can go on. */
export function isRefusal(error: unknown): error is ToolError {
  return error instanceof ToolError && error.code !== "cancelled" && !(error instanceof LoadError);
}

/** Compiles each file once, and from then on gives it at once. A failure is not kept, since a download may work later. */
export function cached(load: ModuleLoader): ModuleLoader {
  const modules = new Map<string, ReturnType<ModuleLoader>>();
  return (file) => {
    const known = modules.get(file);
    if (known) return known;
    const module = load(file);
    modules.set(file, module);
    if (module instanceof Promise) {
      module.then(
        (compiled) => modules.set(file, compiled),
        () => modules.delete(file),
      );
    }
    return module;
  };
}
