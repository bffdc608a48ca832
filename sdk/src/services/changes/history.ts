// The calls that `undo` can revert. It is held here, not in the engine, which a trap replaces.
import { ToolError } from "../../base/errors.js";
import { plural } from "../../base/text.js";
import type { Service } from "../session.js";
import type { CommittedChange } from "./tracker.js";

const MAX_CALLS = 200;
const MAX_BYTES = 64 * 1024 * 1024;

function sizeOf(call: readonly CommittedChange[]): number {
  return call.reduce((sum, { before, after }) => sum + (before?.length ?? 0) + (after?.length ?? 0), 0);
}

export class History implements Service {
  /** Those that did not fit the text of the last edit with too many. A review shows them. */
  cutWarnings: string[] = [];
  #calls: CommittedChange[][] = [];
  #bytes = 0;
  #hasForgotten = false;

  /** The newest call is kept whatever its size. */
  add(call: CommittedChange[]): void {
    this.#calls.push(call);
    this.#bytes += sizeOf(call);
    while (this.#calls.length > MAX_CALLS || (this.#bytes > MAX_BYTES && this.#calls.length > 1)) {
      this.#bytes -= sizeOf(this.#calls.shift() ?? []);
      this.#hasForgotten = true;
    }
  }

  get length(): number {
    return this.#calls.length;
  }

  /** The changes of the last calls, the newest first. */
  newest(steps: number): CommittedChange[] {
    const { length } = this.#calls;
    if (steps <= length) return this.#calls.slice(-steps).flat().reverse();
    const advice = length > 0 ? `Nothing was undone; give \`steps\` of at most ${length}.` : "Make an edit instead.";
    if (this.#hasForgotten) {
      throw new ToolError(
        "limit_exceeded",
        `The history reaches back ${plural(length, "call")}: it keeps at most ${MAX_CALLS} calls and 64 MiB, and older ones are gone. ${advice}`,
      );
    }
    const found = length > 0 ? `Only ${plural(length, "call")} can be undone` : "There is nothing to undo";
    throw new ToolError("not_found", `${found} in this workspace. ${advice}`);
  }

  drop(steps: number): void {
    this.#bytes -= sizeOf(this.#calls.splice(-steps).flat());
    this.cutWarnings = [];
  }

  /** A call that is left empty stays, so that `steps` still counts the calls that the caller made. */
  forgetFile(path: string): void {
    this.#calls = this.#calls.map((call) => call.filter((change) => change.path !== path));
    this.#bytes = sizeOf(this.#calls.flat());
  }

  close(): void {
    this.#calls = [];
  }
}
