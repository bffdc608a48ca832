// Which files a review looks at, and what it compares each with.
import { ToolError } from "../../base/errors.js";
import type { TimeSlicer } from "../../base/scheduling.js";
import type { DirectoryEntry } from "../../hosts/host.js";
import { MemoryHost } from "../../hosts/memory.js";
import { isUnder, Walker } from "../project/walk.js";
import type { Session } from "../session.js";
import type { State } from "./tracker.js";

export interface Baseline {
  files: { path: string; states: State[]; mode: number | undefined }[];
  unreviewed: { path: string; reason: string }[];
  /** Whether no file outside `files` and `unreviewed` can have changed, ignored ones aside. */
  isWhole: boolean;
  /** Says to a reader which files were looked at. */
  covers: string;
}

const USE_GIT = 'For all files, review with against: "HEAD".';

/** The files that a walk would have found at the start, by the .gitignore files as they were then. */
async function shownAtStart(session: Session, start: ReadonlyMap<string, Uint8Array>, slicer: TimeSlicer) {
  const copy = new MemoryHost(Object.fromEntries(start));
  const list = async (folder: string): Promise<DirectoryEntry[]> => {
    const now = (await session.host.list(folder).catch(() => null)) ?? [];
    return [...((await copy.list(folder)) ?? []), ...now.filter(({ name }) => name === ".git")];
  };
  const { files } = await new Walker(session, { list, read: (path) => copy.read(path) }).walk("", slicer);
  return new Set(files.map(({ path }) => path));
}

export async function sinceStart(session: Session, scope: string, slicer: TimeSlicer): Promise<Baseline> {
  const tracker = session.tracker;
  const { start } = session.host;
  const paths = new Set(tracker.paths().filter((path) => isUnder(path, scope)));
  const baseline: Baseline = {
    files: [],
    unreviewed: [],
    isWhole: start?.files !== undefined,
    covers: start?.files
      ? "Covers every file, except links and ignored files that you did not touch."
      : `Covers only the files that you read or changed${start ? ", and names others written since the start; a deleted one would not show" : ": others may have changed too"}.${session.host.git ? ` ${USE_GIT}` : ""}`,
  };
  if (start) {
    const recorded = [...(start.files?.keys() ?? [])].filter((path) => isUnder(path, scope));
    const walk = await new Walker(session).walk(scope, slicer).catch((error: unknown) => {
      const isDeleted =
        error instanceof ToolError && error.code === "not_found" && scope !== "" && paths.size + recorded.length > 0;
      if (!isDeleted) throw error;
    });
    for (const { path, failure } of walk?.files ?? []) {
      if (failure) baseline.unreviewed.push({ path, reason: failure });
      else paths.add(path);
    }
    const missing = recorded.filter((path) => !paths.has(path));
    const shown = start.files && missing.length > 0 ? await shownAtStart(session, start.files, slicer) : undefined;
    for (const path of missing) if (shown?.has(path)) paths.add(path);
  }
  for (const path of [...paths].sort()) {
    const timeline = tracker.timeline(path);
    const skip = (reason: string): void => void baseline.unreviewed.push({ path, reason });
    if (timeline) baseline.files.push({ path, states: timeline.states, mode: timeline.startMode });
    if (timeline?.isLate) skip("it may have changed before you first read it, and is compared with that read");
    else if (tracker.forgotten.has(path)) skip("you changed it, but its start no longer fits the record's 128 MiB");
    else if (!timeline && start?.mayHaveChanged(path))
      skip("written since the start, when its content was not recorded");
    await slicer.yieldIfDue();
  }
  return baseline;
}

export async function sinceRevision(
  session: Session,
  revision: string,
  scope: string,
  slicer: TimeSlicer,
): Promise<Baseline> {
  const { git } = session.host;
  if (!git) throw new ToolError("not_allowed", 'Git cannot be read here. Review with against: "start".');
  const tracker = session.tracker;
  const baseline: Baseline = {
    files: [],
    unreviewed: [],
    isWhole: true,
    covers: "Covers every file that git does not ignore. Changes from before this workspace count as someone else's.",
  };
  const changed = await git.changedSince(revision, scope, slicer.signal);
  if (changed.length === 0 && !(await session.host.list(scope)) && !(await session.host.read(scope))) {
    throw new ToolError("not_found", "There is no such file or folder. Check the path with find_files.", {
      path: scope,
    });
  }
  for (const { path, bytes, mode, skipped } of changed) {
    const lost: State = { bytes, by: "unknown" };
    const since = tracker.timeline(path)?.states ?? (tracker.forgotten.has(path) ? [lost] : []);
    if (skipped) baseline.unreviewed.push({ path, reason: skipped });
    else baseline.files.push({ path, mode, states: [{ bytes, by: "others" }, ...since] });
  }
  return baseline;
}
