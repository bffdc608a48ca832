// For an interface in which a person looks over the caller's changes, and keeps or reverts them.

import { ToolError } from "../../base/errors.js";
import { TimeSlicer } from "../../base/scheduling.js";
import { readByOwnName } from "../../hosts/swaps.js";
import type { Session } from "../session.js";
import { sinceFirstChange } from "./baseline.js";
import { commitEdit, type EditData, type EditJob } from "./commit.js";
import { revertJob } from "./revert.js";
import { type ReviewData, review } from "./review.js";
import { Starts } from "./starts.js";
import { type ChangeTracker, type CommittedChange, isAgent, isChanged } from "./tracker.js";

/** Unlike a tool, each method rejects with a `ToolError`. */
export class Changes {
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  get #tracker(): ChangeTracker {
    return this.#session.tracker;
  }

  /** Calls `listener` after each commit, `keep` and `revert`, until the function that it returns is called. */
  onCommit(listener: (paths: string[]) => void): () => void {
    const tell = (paths: string[]): void => listener(paths);
    this.#tracker.listeners.add(tell);
    return () => void this.#tracker.listeners.delete(tell);
  }

  /** A review of only the files that the caller or its commands changed. It lists no folder, so it is quick. */
  list(): Promise<ReviewData> {
    const session = this.#session;
    return session.inTurn(
      async () => (await review(session, await sinceFirstChange(session), new TimeSlicer(undefined))).data,
    );
  }

  /** Begins the review anew, from all files as they are now. The undo history stays. */
  restart(): Promise<void> {
    const session = this.#session;
    return session.turns.run(async () => {
      await session.service(Starts).restart();
      this.#tracker.notify(await this.#tracker.forgetAll());
    });
  }

  /** What `review_changes` compares the file with, decoded. `null` if there was no such file. */
  async textAtStart(given: string): Promise<string | null> {
    const path = await this.#session.resolve(given);
    const start = await this.#session.service(Starts).current();
    const timeline = (await this.#tracker.sinceStart(start, [path])).get(path);
    if (!timeline || timeline.isForgotten)
      throw new ToolError("not_found", "The file's content at the start is not known.", { path });
    const { bytes } = timeline.states[0];
    return bytes && this.#session.engine.run((wasm) => wasm.decode_text({ path, bytes }));
  }

  /** Accepts a file as it is now, or every file that the caller changed: that becomes its start. */
  keep(given?: string): Promise<void> {
    const [session, tracker] = [this.#session, this.#tracker];
    return session.turns.run(async () => {
      const paths = given === undefined ? [] : [given];
      for (const path of given === undefined ? await tracker.paths() : []) {
        const timeline = await tracker.timeline(path);
        if (timeline && isChanged(timeline)) paths.push(path);
      }
      for (const path of paths) {
        const real = await session.resolve(path);
        await tracker.restart(real, await readByOwnName(session.host, real));
      }
      tracker.notify(paths);
    });
  }

  /** Takes back all of the caller's changes to one file, and keeps those of others. To the caller it is someone else's change. */
  async revert(given: string): Promise<EditData> {
    const session = this.#session;
    if (session.options.readOnly) throw new ToolError("not_allowed", "The workspace is read-only.");
    const prepare = async (): Promise<EditJob> => {
      await session.recovery.settle();
      const path = await session.resolveForWriting(given);
      const { states = [], startMode, isForgotten } = (await this.#tracker.timeline(path)) ?? {};
      if (isForgotten || states.slice(1).some((state) => state.by === "unknown")) {
        throw new ToolError("limit_exceeded", "The record of who changed this file no longer reaches the start.", {
          path,
        });
      }
      const changes = states.flatMap(({ bytes, by }, index): CommittedChange[] =>
        isAgent(by) ? [{ path, before: states[index - 1]?.bytes ?? null, after: bytes }] : [],
      );
      const now = states.at(-1)?.bytes ?? null;
      const mode = await session.host.modeOf?.(path);
      if (startMode !== undefined) {
        const [first = { path, before: now, after: now }] = changes;
        changes[0] = { ...first, oldMode: startMode, mode };
      }
      return {
        ...(await revertJob(session, changes.reverse())),
        dryRun: false,
        isUnseen: true,
        undone: { file: path },
      };
    };
    const { text: _text, ...data } = await session.turns.run(() => commitEdit({ session }, prepare));
    return data;
  }
}
