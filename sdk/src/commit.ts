// The one path by which any tool changes files: the host reads, the engine plans, the host commits.
import type { FileInput, Plan } from "../wasm/bindings.js";
import { FilesNeeded, type Wasm } from "./engine.js";
import { ToolError, throwIfCancelled } from "./errors.js";
import type { FileChange } from "./host.js";
import { demandWritable } from "./paths.js";
import type { Session } from "./session.js";
import { clip, plural, shortVersion, TEXT_LIMIT } from "./text.js";
import type { CallContext, Output } from "./tools/tool.js";

/** How often a call is planned anew because someone wrote between its read and its commit. */
const MOST_ATTEMPTS = 64;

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
}

interface Planned {
  plan: Plan;
  changes: FileChange[];
}

async function planOnce(session: Session, job: EditJob): Promise<Planned> {
  const files = new Map<string, FileInput>();
  for (let wanted = [...job.paths]; ; ) {
    for (const path of wanted) if (!files.has(path)) files.set(path, await session.load(path));
    try {
      const plan = await session.engine.run((wasm) => job.plan(wasm, [...files.values()]));
      const changes = plan.files
        .filter((file) => file.changed)
        .map(({ path, bytes }) => ({ path, before: files.get(path)?.bytes ?? null, after: bytes ?? null }));
      return { plan, changes };
    } catch (error) {
      if (!(error instanceof FilesNeeded) || error.paths.every((path) => files.has(path))) throw error;
      wanted = error.paths;
      for (const path of wanted) await demandOwnName(session, path);
    }
  }
}

/** A path that the engine made up must pass the same checks as one from the caller. */
async function demandOwnName(session: Session, path: string): Promise<void> {
  const real = await session.resolve(path);
  if (real === path) return;
  throw new ToolError("invalid_input", `The path leads through a link to ${real}. Use that path.`, { path });
}

function remember(session: Session, plan: Plan): void {
  for (const { path, seen, version, old_version } of plan.files) {
    const known = session.sightings.get(path)?.version;
    const isUpToDate = known === old_version || old_version === undefined;
    if (version === undefined) session.sightings.delete(path);
    else session.sightings.set(path, { symbols: seen, version: isUpToDate ? version : known });
  }
}

function describe(plan: Plan, warnings: string[], dryRun: boolean): string {
  const changed = plan.files.filter((file) => file.changed);
  const files = changed.map(({ path, version, added_lines, removed_lines }) => {
    const state = version === undefined ? "deleted" : `version ${shortVersion(version)}`;
    return `${path} +${added_lines} -${removed_lines}${dryRun ? "" : `, ${state}`}`;
  });
  const verb = dryRun ? "Dry run, nothing written. Would change" : "Changed";
  const title = files.length > 1 ? `${verb} ${plural(files.length, "file")}:\n` : `${verb} `;
  const share = TEXT_LIMIT / (dryRun ? 6 : 3) - 10;
  const summary = [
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
      for (const change of changes) demandWritable(change.path);
      throwIfCancelled(signal);
      const warnings = [...plan.warnings];
      try {
        if (!job.dryRun && changes.length > 0) warnings.push(...(await session.host.commit(changes)).warnings);
      } catch (error) {
        if (error instanceof ToolError && error.code === "stale" && attempt < MOST_ATTEMPTS) continue;
        throw error;
      }
      if (!job.dryRun) remember(session, plan);
      return {
        text: describe(plan, warnings, job.dryRun),
        changed: changes.length > 0,
        files: plan.files.map(({ path, version }) => ({ path, version: version ?? null })),
        diff: plan.diff,
        warnings,
      };
    }
  });
}
