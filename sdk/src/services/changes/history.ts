// What `undo` can revert. It is held here, not in the engine, which a trap replaces.
import { ToolError } from "../../base/errors.js";
import { plural, shorten } from "../../base/text.js";
import type { Session } from "../session.js";
import { excess, keysOf, type Shelf } from "../work/shelf.js";
import { type CommittedChange, renamedChanges } from "./tracker.js";

const CALLS = { count: 200, bytes: 64 * 1024 * 1024 };
const COMMANDS = { count: 100, bytes: 64 * 1024 * 1024 };

export interface CommandRecord {
  /** The oldest first. */
  changes: CommittedChange[];
  /** Files that it changed, whose content before or after is not known. */
  unrecorded: string[];
}

/** What a commit takes back. */
export type Undone = { calls: string[] } | { files: string[] } | { command: string };

interface Notes {
  hasForgotten?: boolean;
  commandCount?: number;
  /** Those that did not fit the text of the last edit with too many. A review shows them. */
  cutWarnings?: string[];
}

export class History {
  /** Their keys sort by age. */
  readonly #calls: Shelf<CommittedChange[]>;
  readonly #commands: Shelf<CommandRecord>;
  readonly #notes: Shelf<Notes>;

  constructor({ shelves }: Session) {
    this.#calls = shelves.shelf<CommittedChange[]>("calls", { inValue: renamedChanges });
    this.#commands = shelves.shelf<CommandRecord>("commands", {
      inValue: ({ changes, unrecorded }, rename) => ({
        changes: renamedChanges(changes, rename),
        unrecorded: unrecorded.map(rename),
      }),
    });
    this.#notes = shelves.shelf("notes");
  }

  async notes(): Promise<Notes> {
    return (await this.#notes.get("all-notes")) ?? {};
  }

  async note(fields: Notes): Promise<void> {
    await this.#notes.set("all-notes", { ...(await this.notes()), ...fields });
  }

  async nextKey(): Promise<string> {
    const last = Number.parseInt((await this.#keys()).at(-1) ?? "0", 10);
    return `${String(last + 1).padStart(10, "0")}-${Math.floor(Math.random() * 2 ** 32).toString(36)}`;
  }

  /** The newest call is kept whatever its size. */
  async add(key: string, call: CommittedChange[]): Promise<void> {
    await this.#calls.set(key, call);
    if (!(await this.#calls.exceeds(CALLS))) return;
    const byAge = (await this.#calls.list()).sort((a, b) => (a.key < b.key ? -1 : 1));
    for (const old of excess(byAge, CALLS)) await this.#calls.delete(old);
    if (byAge.length > 1) await this.note({ hasForgotten: true });
  }

  /** The changes of the last calls, the newest first, and how many calls are before those. */
  async newest(steps: number): Promise<{ keys: string[]; changes: CommittedChange[]; left: number }> {
    const all = await this.#keys();
    const { length } = all;
    if (steps <= length) {
      const keys = all.slice(-steps);
      const calls = await Promise.all(keys.map((key) => this.#calls.get(key)));
      if (calls.every((call) => call !== undefined))
        return { keys, changes: calls.flat().reverse(), left: length - steps };
      throw new ToolError("not_found", "The record of the call is gone, so nothing was undone. Make an edit instead.");
    }
    const advice = length > 0 ? `Nothing was undone; give \`steps\` of at most ${length}.` : "Make an edit instead.";
    if ((await this.notes()).hasForgotten) {
      throw new ToolError(
        "limit_exceeded",
        `The history reaches back ${plural(length, "call")}: it keeps at most ${CALLS.count} calls and 64 MiB, and older ones are gone. ${advice}`,
      );
    }
    const found = length > 0 ? `Only ${plural(length, "call")} can be undone` : "There is nothing to undo";
    const handle = (await keysOf(this.#commands)).at(-1);
    const command = handle ? ` What a command changed is undone by its \`handle\`, such as ${handle}.` : "";
    throw new ToolError("not_found", `${found} in this workspace. ${advice}${command}`);
  }

  /** No handle is used twice, since an earlier workspace's command can still be undone. */
  async nextHandle(): Promise<string> {
    const numbers = (await keysOf(this.#commands)).map((handle) => Number(handle.slice("cmd-".length)));
    const commandCount = Math.max((await this.notes()).commandCount ?? 0, ...numbers) + 1;
    await this.note({ commandCount });
    return `cmd-${commandCount}`;
  }

  async addCommand(handle: string, record: CommandRecord): Promise<void> {
    await this.#commands.set(handle, record);
    for (const old of excess(await this.#commands.list(), COMMANDS)) await this.#commands.delete(old);
  }

  async command(handle: string): Promise<CommandRecord> {
    const record = await this.#commands.get(handle);
    if (record) return record;
    const known = (await keysOf(this.#commands)).slice(-5).join(", ");
    throw new ToolError(
      "not_found",
      `\`${shorten(handle, 60)}\` has nothing to undo: it changed no file, is undone already, or is not among the last ${COMMANDS.count} commands that changed any. ${known ? `These did: ${known}.` : "Make an edit instead."}`,
    );
  }

  async drop(undone: Undone): Promise<void> {
    if ("command" in undone) return this.#commands.delete(undone.command);
    // A call that is left empty stays, so that `steps` still counts the calls that the caller made.
    if ("files" in undone) return this.rewrite(undone.files, () => []);
    for (const key of undone.calls) await this.#calls.delete(key);
    if ((await this.notes()).cutWarnings?.length) await this.note({ cutWarnings: [] });
  }

  /** Replaces each change to one of these files. */
  async rewrite(paths: readonly string[], replace: (change: CommittedChange) => CommittedChange[]): Promise<void> {
    const wanted = new Set(paths);
    const rewritten = (changes: CommittedChange[] = []): CommittedChange[] | false =>
      changes.some(({ path }) => wanted.has(path)) &&
      changes.flatMap((it) => (wanted.has(it.path) ? replace(it) : [it]));
    for (const key of await this.#keys()) {
      const call = rewritten(await this.#calls.get(key));
      if (call) await this.#calls.set(key, call);
    }
    for (const handle of await keysOf(this.#commands)) {
      const record = await this.#commands.get(handle);
      const changes = rewritten(record?.changes);
      if (record && changes) await this.#commands.set(handle, { ...record, changes });
    }
  }

  async #keys(): Promise<string[]> {
    return (await keysOf(this.#calls)).sort();
  }
}
