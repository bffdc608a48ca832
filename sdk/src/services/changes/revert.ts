import { ToolError } from "../../base/errors.js";
import type { Session } from "../session.js";
import type { EditJob } from "./commit.js";
import { factsOf } from "./facts.js";
import type { CommittedChange } from "./tracker.js";

/** The job that takes these changes back. They are given newest first. */
export async function revertJob(
  session: Session,
  changes: CommittedChange[],
): Promise<Pick<EditJob, "paths" | "plan">> {
  const paths = new Set(changes.map((change) => change.path));
  for (const path of paths) {
    if ((await session.resolve(path)) === path) continue;
    throw new ToolError("stale", "Someone else put a link in the file's place, so nothing was undone. Use an edit.", {
      path,
    });
  }
  const facts = await factsOf(session, paths);
  const reverts = changes.map(({ path, before, after, oldMode, mode }) => ({
    path,
    before: before ?? undefined,
    after: after ?? undefined,
    old_mode: oldMode,
    mode,
  }));
  return { paths, plan: (wasm, files) => wasm.plan_undo({ reverts, facts, files }) };
}
