// Which files a review looks at, and what it compares each with.
import { ToolError } from "../../base/errors.js";
import type { TimeSlicer } from "../../base/scheduling.js";
import { isUnder, Walker } from "../project/walk.js";
import type { Session } from "../session.js";
import { Starts } from "./starts.js";
import { ChangeTracker, type State, type Timeline } from "./tracker.js";

export interface Baseline {
  files: { path: string; states: State[]; mode: number | undefined; timeline: Timeline | undefined }[];
  unreviewed: { path: string; reason: string }[];
  /** Whether no file outside `files` and `unreviewed` can have changed, ignored ones aside. */
  isWhole: boolean;
  /** Says to a reader which files were looked at. */
  covers: string;
  /** When the review began, if that was before this workspace. */
  time?: number | undefined;
}

const USE_GIT = 'For all files, review with against: "HEAD".';

const FORGOTTEN = "you changed it, but its start no longer fits the record's 128 MiB";

export async function sinceStart(session: Session, scope: string, slicer: TimeSlicer): Promise<Baseline> {
  const [{ host }, tracker] = [session, session.service(ChangeTracker)];
  const starts = session.service(Starts);
  const start = await starts.current();
  const paths = new Set((await tracker.paths()).filter((path) => isUnder(path, scope)));
  const cause = starts.failure ? `, since ${starts.failure}` : "";
  const baseline: Baseline = {
    files: [],
    unreviewed: [],
    isWhole: start.isWhole,
    time: start.time,
    covers: start.isWhole
      ? "Covers every file, except links and ignored files that you did not touch."
      : `Covers only the files that you read or changed${cause}${host.start ? ", and names others written since the start; a deleted one would not show" : ": others may have changed too"}.${host.git ? ` ${USE_GIT}` : ""}`,
  };
  if (start.isWorthListing) {
    let absence: unknown;
    const walk = await session
      .service(Walker)
      .walk(scope, slicer)
      .catch((error: unknown) => {
        if (!(error instanceof ToolError && error.code === "not_found" && scope !== "")) throw error;
        absence = error;
      });
    const listed = walk?.files ?? [];
    for (const { path, failure } of listed) if (failure) baseline.unreviewed.push({ path, reason: failure });
    const readable = listed.filter(({ failure }) => !failure);
    for (const path of await start.suspects(readable, scope, slicer)) paths.add(path);
    if (absence && paths.size === 0) throw absence;
  }
  const timelines = await tracker.sinceStart(start, [...paths]);
  for (const path of [...paths].sort()) {
    const timeline = timelines.get(path);
    const skip = (reason: string): void => void baseline.unreviewed.push({ path, reason });
    if (timeline?.isForgotten) skip(FORGOTTEN);
    else if (timeline) {
      const isKept = timeline.states[0].by === "unknown";
      const mode = timeline.startMode ?? (isKept ? undefined : start.modeOf?.(path));
      baseline.files.push({ path, states: timeline.states, mode, timeline });
      if (timeline.isLate) skip("it may have changed before you first read it, and is compared with that read");
    } else if ((await start.mayHaveChanged(path)) !== false)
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
  const tracker = session.service(ChangeTracker);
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
    const timeline = await tracker.timeline(path);
    const since = timeline?.isForgotten ? [] : (timeline?.states ?? []);
    if (skipped) baseline.unreviewed.push({ path, reason: skipped });
    else baseline.files.push({ path, mode, states: [{ bytes, by: "others" }, ...since], timeline });
  }
  return baseline;
}
