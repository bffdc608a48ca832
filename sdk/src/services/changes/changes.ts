// For an interface in which a person looks over the caller's changes, and keeps or reverts them.

import { ToolError } from "../../base/errors.js";
import { readByOwnName } from "../../hosts/swaps.js";
import type { Session } from "../session.js";
import { commitEdit, type EditData, type EditJob } from "./commit.js";
import { History } from "./history.js";
import { type Run, withRuns } from "./parts.js";
import { agentsChanges, Pending, type PendingChanges } from "./pending.js";
import { afterMove } from "./planned-changes.js";
import { revertJob } from "./revert.js";
import { Starts } from "./starts.js";
import { ChangeTracker, type CommittedChange, isChanged } from "./tracker.js";

/** Unlike a tool, each method rejects with a `ToolError`. */
export class Changes {
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  get #tracker(): ChangeTracker {
    return this.#session.service(ChangeTracker);
  }

  get #pending(): Pending {
    return this.#session.service(Pending);
  }

  /** Calls `listener` after each commit, `keep` and `revert`, until the function that it returns is called. */
  onCommit(listener: (paths: string[]) => void): () => void {
    const tell = (paths: string[]): void => listener(paths);
    this.#tracker.listeners.add(tell);
    return () => void this.#tracker.listeners.delete(tell);
  }

  /** What is left of the changes of the caller and its commands, without other people's. It lists no folder, so it is quick. */
  list(): Promise<PendingChanges> {
    return this.#session.inTurn(() => this.#pending.list());
  }

  /** Begins the review anew, from all files as they are now. With `ifSettled`, only an earlier workspace's with nothing left to keep. */
  restart({ ifSettled = false } = {}): Promise<void> {
    const starts = this.#session.service(Starts);
    return this.#session.turns.run(async () => {
      if (ifSettled) {
        const [{ time }, { files, unreviewed }] = [await starts.current(), await this.list()];
        if (time === undefined || files.length + unreviewed.length > 0) return;
      }
      await starts.restart();
      this.#tracker.notify(await this.#tracker.forgetAll());
    });
  }

  /** What `list` compares the file with, decoded. `null` if without the caller there would be no such file. */
  async textWithout(given: string): Promise<string | null> {
    const path = await this.#session.resolve(given);
    const [sides] = await this.#session.inTurn(() => this.#pending.withPartner(path));
    return this.#decode(path, sides ? sides.before : await readByOwnName(this.#session.host, path));
  }

  /** What `review_changes` compares the file with, decoded. `null` if there was no such file. */
  async textAtStart(given: string): Promise<string | null> {
    const path = await this.#session.resolve(given);
    const start = await this.#session.service(Starts).current();
    const timeline = (await this.#tracker.sinceStart(start, [path])).get(path);
    if (!timeline || timeline.isForgotten)
      throw new ToolError("not_found", "The file's content at the start is not known.", { path });
    return this.#decode(path, timeline.states[0].bytes);
  }

  /** Accepts a part, a file or every file that the caller changed: that becomes its start, and `undo` leaves it. */
  keep(given?: string, part?: string): Promise<void> {
    const [session, tracker] = [this.#session, this.#tracker];
    return session.turns.run(async () => {
      const paths =
        given === undefined ? await this.#changedPaths() : await this.#withPartner(await session.resolve(given));
      for (const path of paths) {
        if (part === undefined) await tracker.restart(path, await readByOwnName(session.host, path));
        else {
          const { sides, runs, by } = await this.#part(path, part);
          await tracker.restartFrom(path, await withRuns(sides, "old", runs), sides.new, by);
        }
      }
      await session.service(History).rewrite(paths, (change) => [{ ...change, isKept: true }]);
      tracker.notify(paths);
    });
  }

  /** Takes back a part, or all of the caller's changes to a file or a move, and keeps those of others. To the caller it is someone else's change. */
  async revert(given: string, part?: string): Promise<EditData> {
    const session = this.#session;
    if (session.options.readOnly) throw new ToolError("not_allowed", "The workspace is read-only.");
    const prepare = async (): Promise<EditJob> => {
      await session.recovery.settle();
      const path = await session.resolveForWriting(given);
      const [files, changes] = [part === undefined ? await this.#withPartner(path) : [], [] as CommittedChange[]];
      for (const file of files)
        changes.push(...(await agentsChanges(session, file, await this.#tracker.timeline(file))));
      if (part !== undefined) {
        const { sides, runs } = await this.#part(path, part);
        changes.push({ path, before: await withRuns(sides, "new", runs), after: sides.new });
      }
      return { ...(await revertJob(session, changes)), dryRun: false, isUnseen: true, undone: { files } };
    };
    const { text: _text, ...data } = await session.turns.run(() => commitEdit({ session }, prepare));
    return data;
  }

  /** Someone has moved a file or a folder, and with it whatever the caller changed there. Both paths are resolved. */
  noteMove(from: string, to: string): Promise<void> {
    const session = this.#session;
    const rename = (path: string): string => afterMove(path, [from, to]);
    return session.turns.run(async () => {
      const moved = await this.#tracker.followMove(rename);
      const old = moved.map((path) => afterMove(path, [to, from]));
      await session.service(History).rewrite(old, (change) => [{ ...change, path: rename(change.path) }]);
      this.#tracker.notify([...old, ...moved]);
    });
  }

  async #changedPaths(): Promise<string[]> {
    const paths: string[] = [];
    for (const path of await this.#tracker.paths()) {
      const timeline = await this.#tracker.timeline(path);
      if (timeline && isChanged(timeline)) paths.push(path);
    }
    return paths;
  }

  async #withPartner(path: string): Promise<string[]> {
    const both = await this.#pending.withPartner(path).catch(() => []);
    return both.length > 1 ? both.map((sides) => sides.path) : [path];
  }

  async #part(
    path: string,
    id: string,
  ): Promise<{ sides: Record<keyof Run, Uint8Array>; runs: Run[]; by: "caller" | "command" }> {
    const sides = await this.#pending.sidesOf(path);
    const file = sides && (await this.#pending.describe(sides));
    const part = file?.parts.find((it) => it.id === id);
    if (!part || !sides?.before || !sides.now)
      throw new ToolError("stale", "That change is no longer as it was shown.", { path });
    return {
      sides: { old: sides.before, new: sides.now },
      runs: part.runs,
      by: file?.by === "command" ? "command" : "caller",
    };
  }

  async #decode(path: string, bytes: Uint8Array | null): Promise<string | null> {
    return bytes && this.#session.engine.run((wasm) => wasm.decode_text({ path, bytes }));
  }
}
