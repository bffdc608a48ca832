// What is left of the caller's changes in the files as they are now. Other people's changes are no part of it.

import type { OutlineSymbol } from "../../../wasm/bindings.js";
import { ToolError } from "../../base/errors.js";
import { isRefusal } from "../../engine/modules.js";
import { sameBytes } from "../../hosts/host.js";
import { readByOwnName } from "../../hosts/swaps.js";
import { causeOf } from "../project/walk.js";
import type { Session } from "../session.js";
import { findMoves } from "./moves.js";
import { type Part, partsOf } from "./parts.js";
import { revertJob } from "./revert.js";
import type { ReviewedFile } from "./review.js";
import { statusOf } from "./status.js";
import { ChangeTracker, type CommittedChange, isAgent, isChanged, type Timeline } from "./tracker.js";

export interface PendingFile extends Omit<ReviewedFile, "others_lines"> {
  /** Empty if only the whole file can be kept or undone. */
  parts: Part[];
}

export interface PendingChanges {
  /** A move is one file, which has `moved_from` and is compared with that. */
  files: PendingFile[];
  unreviewed: { path: string; reason: string }[];
}

export interface Sides {
  path: string;
  timeline: Timeline;
  /** The file without the caller's changes. */
  before: Uint8Array | null;
  now: Uint8Array | null;
  /** Someone has changed the same code since, so `before` is the file as the caller first found it. */
  isEntangled: boolean;
}

/** The newest first. */
export async function agentsChanges(session: Session, path: string, timeline?: Timeline): Promise<CommittedChange[]> {
  const { states = [], startMode, isForgotten } = timeline ?? {};
  if (isForgotten || states.slice(1).some((state) => state.by === "unknown")) {
    throw new ToolError("limit_exceeded", "The record of who changed this file no longer reaches the start.", { path });
  }
  const changes = states.flatMap(({ bytes, by }, index): CommittedChange[] =>
    isAgent(by) ? [{ path, before: states[index - 1]?.bytes ?? null, after: bytes }] : [],
  );
  if (startMode !== undefined) {
    const now = states.at(-1)?.bytes ?? null;
    const [first = { path, before: now, after: now }] = changes;
    changes[0] = { ...first, oldMode: startMode, mode: await session.host.modeOf?.(path) };
  }
  return changes.reverse();
}

export class Pending {
  /** An interface asks again at each pause in the typing. */
  readonly #known = new Map<string, { commit?: string; now: Uint8Array | null; sides: Sides | undefined }>();
  readonly #described = new WeakMap<Sides, PendingFile>();

  constructor(readonly session: Session) {}

  /** Undefined if nothing of the caller's is left in the file. */
  async sidesOf(path: string): Promise<Sides | undefined> {
    const timeline = await this.session.service(ChangeTracker).timeline(path);
    if (!timeline || !isChanged(timeline)) return void this.#known.delete(path);
    const [now, known] = [await readByOwnName(this.session.host, path), this.#known.get(path)];
    const { commit } = timeline;
    if (known && commit !== undefined && known.commit === commit && sameBytes(known.now, now)) return known.sides;
    const sides = await this.#compare(path, timeline, now);
    this.#known.set(path, { commit, now, sides });
    return sides;
  }

  /** By the added file's path, the deleted file that it was. */
  static movesAmong(all: Sides[]): Map<string, string> {
    // An edit says what it moves, so only the files of commands are matched by their content.
    const candidate = ({ path, timeline: { states, movedFrom } }: Sides) => {
      const isCommands = states.some(({ by }) => by === "command");
      return { path, states: isCommands ? states : [], movedFrom };
    };
    const [added, deleted] = [all.filter(({ before }) => !before), all.filter(({ now }) => !now)];
    return findMoves(added.map(candidate), deleted.map(candidate));
  }

  async all(unreviewed: PendingChanges["unreviewed"] = []): Promise<Sides[]> {
    const all: Sides[] = [];
    for (const path of (await this.session.service(ChangeTracker).paths()).sort()) {
      const sides = await this.sidesOf(path).catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
        unreviewed.push({ path, reason: causeOf(error) });
      });
      if (sides) all.push(sides);
    }
    return all;
  }

  /** The file's sides, and if it is one end of a move, those of the other: the old name first. */
  async withPartner(path: string): Promise<Sides[]> {
    const own = await this.sidesOf(path);
    if (!own || (own.before && own.now)) return own ? [own] : [];
    const all = await this.all();
    const [to, from] = [...Pending.movesAmong(all)].find((pair) => pair.includes(path)) ?? [path];
    return [from, to].flatMap((end) => all.find((sides) => sides.path === end) ?? []);
  }

  async list(): Promise<PendingChanges> {
    const changes: PendingChanges = { files: [], unreviewed: [] };
    const all = await this.all(changes.unreviewed);
    const [moves, byPath] = [Pending.movesAmong(all), new Map(all.map((sides) => [sides.path, sides]))];
    const sources = new Set(moves.values());
    for (const sides of all.filter(({ path }) => !sources.has(path))) {
      const from = byPath.get(moves.get(sides.path) ?? "");
      if (!from) changes.files.push(await this.describe(sides));
      else {
        const moved = await this.describe({ ...sides, before: from.before });
        changes.files.push({ ...moved, status: "added", moved_from: from.path, parts: [] });
      }
    }
    return changes;
  }

  async describe(sides: Sides): Promise<PendingFile> {
    const known = this.#described.get(sides);
    if (known) return known;
    const { path, timeline, before, now, isEntangled } = sides;
    const agent =
      timeline.states.some(({ by }) => by === "caller") || timeline.modeBy === "caller" ? "caller" : "command";
    const states = [before, now].map((bytes) => ({ bytes: bytes ?? undefined, by: agent }) as const);
    const review = await this.session.engine.run((wasm) => wasm.review_file({ path, states }));
    const { added_lines, removed_lines, symbols, diff, binary_header } = review;
    const hasParts = before && now && !binary_header && !isEntangled;
    const parts = hasParts
      ? partsOf(diff, symbols, await this.#outline(path, before), await this.#outline(path, now))
      : [];
    const file: PendingFile = {
      path,
      status: statusOf(before, now),
      by: isEntangled ? "both" : agent,
      added_lines,
      removed_lines,
      symbols,
      parts,
    };
    this.#described.set(sides, file);
    return file;
  }

  #outline(path: string, bytes: Uint8Array): Promise<OutlineSymbol[]> {
    const outline = this.session.engine.run((wasm) => wasm.outline({ file: { path, bytes }, all: true }).symbols);
    return outline.catch(() => []);
  }

  async #compare(path: string, timeline: Timeline, now: Uint8Array | null): Promise<Sides | undefined> {
    const { session } = this;
    const changes = await agentsChanges(session, path, timeline);
    // What someone else has deleted or moved away is not the caller's deletion.
    if (!now && timeline.states.at(-1)?.bytes) return undefined;
    try {
      const job = await revertJob(session, changes);
      const plan = await session.engine.run((wasm) => job.plan(wasm, [{ path, bytes: now ?? undefined }]));
      const reverted = plan.files.find((file) => file.changed);
      return reverted && { path, timeline, before: reverted.bytes ?? null, now, isEntangled: false };
    } catch (error) {
      if (!(error instanceof ToolError && error.code === "stale")) throw error;
      const before = changes.at(-1)?.before ?? null;
      return sameBytes(before, now) ? undefined : { path, timeline, before, now, isEntangled: true };
    }
  }
}
