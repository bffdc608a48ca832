import type { FileInput } from "../../../wasm/bindings.js";
import { ToolError } from "../../base/errors.js";
import type { Wasm } from "../../engine/engine.js";
import type { CallContext } from "../session.js";
import { Mirror } from "./mirror.js";

const MAX_REFRESHES = 4;

/**
 * The workspace's files for one edit. Most edits never need them, so they are read only when the
 * engine asks, and then kept as they are until the edit is planned.
 */
export class ProjectLock {
  #wasm: Wasm | undefined;
  #refreshes = 0;
  #release = (): void => {};

  constructor(readonly context: CallContext) {}

  /** False for an engine that was replaced, and has forgotten the files. */
  isHeldBy(wasm: Wasm): boolean {
    return wasm === this.#wasm;
  }

  /** Reads the files if that may cure the failure, and says whether it did. */
  async recover(error: unknown, subjects: readonly FileInput[]): Promise<boolean> {
    const code = error instanceof ToolError ? error.code : undefined;
    const mayHelp = code === "needs_context" || (code === "stale" && this.#wasm !== undefined);
    if (!mayHelp || this.#refreshes++ >= MAX_REFRESHES) return false;
    this.#release();
    const { session, signal, onProgress } = this.context;
    const released = new Promise<void>((resolve) => {
      this.#release = resolve;
    });
    this.#wasm = await new Promise<Wasm>((resolve, reject) => {
      const options = { skipsLargeData: true, subjects, signal, onProgress };
      const held = session.service(Mirror).with(options, async (view) => {
        resolve(await view.run((wasm) => wasm));
        await released;
      });
      held.catch(reject);
    });
    return true;
  }

  release(): void {
    this.#release();
    [this.#wasm, this.#refreshes] = [undefined, 0];
  }
}
