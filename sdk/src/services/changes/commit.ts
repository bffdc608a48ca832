// The one path by which any tool changes files: the host reads, the engine plans, the host commits.
import type { FileInput, Plan, UncertainPlace } from "../../../wasm/bindings.js";
import type { Output } from "../../base/call.js";
import { ToolError, throwIfCancelled } from "../../base/errors.js";
import { batches, nextTask, TimeSlicer } from "../../base/scheduling.js";
import { FilesNeeded, type Wasm } from "../../engine/engine.js";
import { hostErrors } from "../../hosts/host.js";
import { ensureCreatable, ensureWritable } from "../../hosts/paths.js";
import { clashing, ensureRoom, isNameOfAnother, swappedIn } from "../../hosts/swaps.js";
import type { CallContext, Session } from "../session.js";
import type { Answered, Consultation } from "../types/consultation.js";
import { TypeCheck, type TypeCheckData } from "../types/new-errors.js";
import { TimeLimit } from "../types/servers.js";
import { describeEdit, type Wording } from "./edit-text.js";
import { History, type Undone } from "./history.js";
import { type Entry, Ledger } from "./ledger.js";
import { changesOf, type Move } from "./planned-changes.js";
import { Starts } from "./starts.js";
import { ChangeTracker, type CommittedChange } from "./tracker.js";
import { guardUnsaved } from "./unsaved.js";

/** How often a call is planned anew because someone wrote between its read and its commit. */
const MOST_ATTEMPTS = 64;
const READ_AT_ONCE = 32;

export interface EditData extends Answered, TypeCheckData {
  /** Whether any file differs, or with `dry_run` would differ. */
  changed: boolean;
  /** The files that the call addressed, as they are after it. A deleted file has no version. */
  files: { path: string; version: string | null }[];
  /** A unified diff. */
  diff: string;
  warnings: string[];
  /** For an edit that follows uses across files: false if one may have been left behind. */
  complete?: boolean;
  /** Those uses, at the lines that they have after the edit. */
  uncertain?: UncertainPlace[];
  /** For `replace_all`. */
  count?: number;
}

export interface EditJob extends Wording {
  /** Resolved paths to read first. The engine may ask for more. */
  paths: Iterable<string>;
  /** Gives no plan if the engine has put the work down, for `resume_edit`. */
  plan(wasm: Wasm, files: FileInput[]): Plan | undefined;
  checksTypes?: boolean | undefined;
  /** Has answered the questions that planning put to a language server. */
  consultation?: Consultation;
  /** Folders to remove once the commit has emptied them. */
  emptiedFolders?: string[];
  /** Gives the engine something other than files that it failed for. True plans again. */
  recover?(error: unknown, files: FileInput[]): Promise<boolean>;
  /** Lets go of what planning held. A host may use the index while it commits. */
  planned?(): void;
  /** For a job that takes earlier ones back, and so does not join the history. */
  undone?: Undone;
  /** The files from which it removes code that no operation names. */
  swept?: string[];
  /** In order. */
  moves?: Move[];
  /** The job is not the caller's, who has therefore not seen what it writes. */
  isUnseen?: boolean;
}

interface Planned {
  plan: Plan;
  changes: CommittedChange[];
}

/** A name that another of the job's paths has now is free, if the job deletes that. */
async function freedNames({ host }: Session, paths: string[]): Promise<string[]> {
  const candidates = [...clashing(paths)];
  const isTaken = await Promise.all(candidates.map((path) => isNameOfAnother(host, path)));
  return candidates.filter((_, index) => isTaken[index]);
}

async function planInSlices(
  { engine, host }: Session,
  job: EditJob,
  files: FileInput[],
  signal?: AbortSignal,
): Promise<Plan> {
  let planner: Wasm | undefined;
  for (;;) {
    const plan = await engine.run((wasm) => {
      // An engine that was replaced in between has forgotten the work.
      if (wasm === planner) return wasm.resume_edit(undefined);
      planner = wasm;
      if (host.hasher) wasm.lend_hasher(host.hasher);
      return job.plan(wasm, files);
    });
    if (plan) return plan;
    await nextTask();
    // The unfinished work holds the engine's caches, and goes with it.
    if (signal?.aborted) engine.release();
    throwIfCancelled(signal);
  }
}

async function planOnce(session: Session, job: EditJob, slicer: TimeSlicer): Promise<Planned> {
  let wanted = [...job.paths];
  const freed = await freedNames(session, wanted);
  const files = new Map<string, FileInput>(freed.map((path) => [path, { path }]));
  for (const path of freed) await session.service(ChangeTracker).noteRead(path, null);
  const load = async (path: string): Promise<FileInput> =>
    guardUnsaved(session, await session.load(path), job.swept?.includes(path) ?? false);
  for (;;) {
    const unread = [...new Set(wanted)].filter((path) => !files.has(path));
    for (const batch of batches(unread, READ_AT_ONCE)) {
      for (const file of await Promise.all(batch.map(load))) files.set(file.path, file);
      await slicer.yieldIfDue();
    }
    await slicer.yieldIfDue();
    try {
      const plan = await planInSlices(session, job, [...files.values()], slicer.signal);
      const changes = await changesOf(session, plan, files, job.moves ?? []);
      const swapped = swappedIn(changes);
      const taken = freed.find((path) => !swapped.has(path) && changes.some((change) => change.path === path));
      if (taken !== undefined) throw hostErrors.folder(taken);
      await ensureRoom(session.host, changes);
      return { plan, changes };
    } catch (error) {
      if (await job.recover?.(error, [...files.values()])) continue;
      if (!(error instanceof FilesNeeded) || error.paths.every((path) => files.has(path))) throw error;
      wanted = error.paths;
      for (const batch of batches(wanted, READ_AT_ONCE)) {
        await Promise.all(batch.map((path) => ensureOwnName(session, path)));
      }
    }
  }
}

/** A path that the engine made up must pass the same checks as one from the caller. */
async function ensureOwnName(session: Session, path: string): Promise<void> {
  const real = await session.realNameOf(path);
  if (real === path) return;
  throw new ToolError("invalid_input", `The path leads through a link to ${real}. Use that path.`, { path });
}

async function entryOf(session: Session, job: EditJob, { plan, changes }: Planned): Promise<Entry> {
  const entry: Entry = { changes, seen: [], undone: job.undone };
  for (const { path, seen, version, old_version } of job.isUnseen ? [] : plan.files) {
    const known = (await session.seen.get(path))?.version;
    const isUpToDate = known === old_version || old_version === undefined;
    entry.seen.push([path, version === undefined ? null : { symbols: seen, version: isUpToDate ? version : known }]);
  }
  return entry;
}

/**
 * Plans a job on the files as they are now and, unless it is a dry run, commits it. The job is
 * prepared in the call's turn, so that calls take effect in the order in which they were made.
 */
export function commitEdit(context: CallContext, prepare: () => Promise<EditJob>): Promise<Output<EditData>> {
  const { session, signal } = context;
  return session.inTurn(async () => {
    const slicer = new TimeSlicer(signal);
    const job = await prepare();
    const check = job.checksTypes && new TypeCheck(job.consultation?.limit ?? new TimeLimit(context), job.dryRun);
    for (let attempt = 1; ; attempt++) {
      throwIfCancelled(signal);
      const { plan, changes } = await planOnce(session, job, slicer);
      job.planned?.();
      for (const change of changes) ensureWritable(change.path);
      for (const { path, before } of changes) if (!before) ensureCreatable(path, session.host.roots);
      if (check) await check.prepare(changes);
      if (!job.dryRun) await session.service(Starts).current();
      const entry = await entryOf(session, job, { plan, changes });
      await slicer.awaitCancellation();
      const warnings = [...plan.warnings];
      try {
        if (!job.dryRun) warnings.unshift(...(await session.service(Ledger).commit(entry)));
      } catch (error) {
        if (!(error instanceof ToolError && error.code === "stale" && attempt < MOST_ATTEMPTS)) throw error;
        await session.recovery.settle();
        continue;
      }
      if (!job.dryRun) for (const folder of job.emptiedFolders ?? []) await session.host.prune?.(folder);
      const { text: checked, ...types } = check ? await check.finish() : { text: "" };
      const consultation = plan.uncertain && job.consultation;
      const isLeftOpen = plan.uncertain?.some(({ reason }) => reason.includes("type is not known")) ?? false;
      const ofTypes = [consultation?.describe(isLeftOpen), checked].filter(Boolean).join("\n");
      const { text, cutWarnings } = describeEdit(plan, warnings, job, ofTypes);
      if (!job.dryRun && cutWarnings.length > 0) await session.service(History).note({ cutWarnings });
      return {
        text,
        changed: changes.length > 0,
        files: plan.files.map(({ path, version }) => ({ path, version: version ?? null })),
        diff: plan.diff,
        warnings,
        ...(plan.uncertain && { complete: plan.uncertain.length === 0, uncertain: plan.uncertain }),
        ...(plan.count !== undefined && { count: plan.count }),
        ...consultation?.data,
        ...types,
      };
    }
  });
}
