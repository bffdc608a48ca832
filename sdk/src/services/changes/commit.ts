// The one path by which any tool changes files: the host reads, the engine plans, the host commits.
import type { FileInput, Plan } from "../../../wasm/bindings.js";
import type { Output } from "../../base/call.js";
import { ToolError, throwIfCancelled } from "../../base/errors.js";
import { batches } from "../../base/scheduling.js";
import { clip, plural, shortVersion, TEXT_LIMIT } from "../../base/text.js";
import { FilesNeeded, type Wasm } from "../../engine/engine.js";
import { ensureCreatable, ensureWritable } from "../../hosts/paths.js";
import type { CallContext, Session } from "../session.js";
import { History } from "./history.js";
import type { CommittedChange } from "./tracker.js";

/** How often a call is planned anew because someone wrote between its read and its commit. */
const MOST_ATTEMPTS = 64;
const READ_AT_ONCE = 32;

export interface EditData {
  /** Whether any file differs, or with `dry_run` would differ. */
  changed: boolean;
  /** The files that the call addressed, as they are after it. A deleted file has no version. */
  files: { path: string; version: string | null }[];
  /** A unified diff. */
  diff: string;
  warnings: string[];
}

export interface EditJob {
  /** Resolved paths to read first. The engine may ask for more. */
  paths: Iterable<string>;
  plan(wasm: Wasm, files: FileInput[]): Plan;
  dryRun: boolean;
  /** Gives the engine something other than files that it failed for. True plans again. */
  recover?(error: unknown): Promise<boolean>;
  /** Lets go of what planning held. A host may use the index while it commits. */
  planned?(): void;
  /** A first line for the result's text. */
  title?: string | undefined;
  /** For a job that takes earlier ones back: called once it is done, in place of adding it to the history. */
  reverts?(): void;
  /** The job is not the caller's, who has therefore not seen what it writes. */
  isUnseen?: boolean;
}

interface Planned {
  plan: Plan;
  changes: CommittedChange[];
}

async function planOnce(session: Session, job: EditJob): Promise<Planned> {
  const files = new Map<string, FileInput>();
  for (let wanted = [...job.paths]; ; ) {
    const unread = [...new Set(wanted)].filter((path) => !files.has(path));
    for (const batch of batches(unread, READ_AT_ONCE)) {
      for (const file of await Promise.all(batch.map((path) => session.load(path)))) files.set(file.path, file);
    }
    try {
      const plan = await session.engine.run((wasm) => job.plan(wasm, [...files.values()]));
      const changes: CommittedChange[] = [];
      for (const { path, bytes, mode } of plan.files.filter((file) => file.changed)) {
        const oldMode = !bytes || mode !== undefined ? await session.host.modeOf?.(path) : undefined;
        changes.push({ path, before: files.get(path)?.bytes ?? null, after: bytes ?? null, mode, oldMode });
      }
      return { plan, changes };
    } catch (error) {
      if (await job.recover?.(error)) continue;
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
  const real = await session.resolve(path);
  if (real === path) return;
  throw new ToolError("invalid_input", `The path leads through a link to ${real}. Use that path.`, { path });
}

function remember(session: Session, plan: Plan): void {
  for (const { path, seen, version, old_version } of plan.files) {
    const known = session.seenFiles.get(path)?.version;
    const isUpToDate = known === old_version || old_version === undefined;
    if (version === undefined) session.seenFiles.delete(path);
    else session.seenFiles.set(path, { symbols: seen, version: isUpToDate ? version : known });
  }
}

function record(session: Session, job: EditJob, { plan, changes }: Planned): void {
  if (!job.isUnseen) remember(session, plan);
  if (job.reverts) job.reverts();
  else if (changes.length > 0) session.service(History).add(changes);
  if (changes.length > 0) session.tracker.record(changes);
}

function describe(plan: Plan, warnings: string[], { dryRun, title: heading }: EditJob): string {
  const changed = plan.files.filter((file) => file.changed);
  const files = changed.map(({ path, version, added_lines, removed_lines }) => {
    const state = version === undefined ? "deleted" : `version ${shortVersion(version)}`;
    return `${path} +${added_lines} -${removed_lines}${dryRun ? "" : `, ${state}`}`;
  });
  const verb = dryRun ? "Dry run, nothing written. Would change" : "Changed";
  const title = files.length > 1 ? `${verb} ${plural(files.length, "file")}:\n` : `${verb} `;
  const share = TEXT_LIMIT / (dryRun ? 6 : 3) - 30;
  const summary = [
    heading,
    files.length === 0 ? "Nothing changed." : clip(title + files.join("\n"), share, "see `files`"),
    clip(plan.notes.join("\n"), share, "all steps succeeded"),
    clip(warnings.map((warning) => `Warning: ${warning}`).join("\n"), share, "see `warnings`"),
  ]
    .filter(Boolean)
    .join("\n");
  if (!dryRun || !plan.diff) return summary;
  const diff = plan.diff.replace(/^diff --git .*\n/gm, "").trimEnd();
  return `${summary}\n${clip(diff, TEXT_LIMIT - summary.length - 1, "see `diff`, or dry-run fewer steps")}`;
}

/**
 * Plans a job on the files as they are now and, unless it is a dry run, commits it. The job is
 * prepared in the call's turn, so that calls take effect in the order in which they were made.
 */
export function commitEdit(
  { session, signal }: CallContext,
  prepare: () => Promise<EditJob>,
): Promise<Output<EditData>> {
  return session.inTurn(async () => {
    const job = await prepare();
    for (let attempt = 1; ; attempt++) {
      throwIfCancelled(signal);
      const { plan, changes } = await planOnce(session, job);
      job.planned?.();
      for (const change of changes) ensureWritable(change.path);
      for (const { path, before } of changes) if (!before) ensureCreatable(path, session.host.roots);
      throwIfCancelled(signal);
      const warnings = [...plan.warnings];
      try {
        if (!job.dryRun && changes.length > 0) warnings.push(...(await session.host.commit(changes)).warnings);
      } catch (error) {
        if (error instanceof ToolError && error.code === "stale" && attempt < MOST_ATTEMPTS) continue;
        throw error;
      }
      if (!job.dryRun) record(session, job, { plan, changes });
      return {
        text: describe(plan, warnings, job),
        changed: changes.length > 0,
        files: plan.files.map(({ path, version }) => ({ path, version: version ?? null })),
        diff: plan.diff,
        warnings,
      };
    }
  });
}
