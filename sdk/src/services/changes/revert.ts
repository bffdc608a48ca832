import type { FileInput, Plan } from "../../../wasm/bindings.js";
import { ToolError } from "../../base/errors.js";
import { listSome } from "../../base/text.js";
import type { Wasm } from "../../engine/engine.js";
import { sameBytes } from "../../hosts/host.js";
import { clashing, isNameOfAnother } from "../../hosts/swaps.js";
import type { Session } from "../session.js";
import { factsOf } from "./facts.js";
import type { CommittedChange } from "./tracker.js";

interface RevertJob {
  paths: Set<string>;
  emptiedFolders: string[];
  plan(wasm: Wasm, files: FileInput[]): Plan;
}

/** The job that takes these changes back. They are given newest first. */
export async function revertJob(session: Session, changes: CommittedChange[]): Promise<RevertJob> {
  const paths = new Set(changes.map((change) => change.path));
  const swapped = clashing([...paths]);
  for (const path of paths) {
    if ((await session.realNameOf(path)) === path) continue;
    if (swapped.has(path) && (await isNameOfAnother(session.host, path))) continue;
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
  const emptiedFolders = [...new Set(changes.flatMap(({ madeFolder }) => madeFolder ?? []))];
  return { paths, emptiedFolders, plan: (wasm, files) => wasm.plan_undo({ reverts, facts, files }) };
}

/** The paths whose content these changes, given newest first, leave other than they found it. */
function netChanges(changes: CommittedChange[]): Set<string> {
  const before = new Map(changes.map((change) => [change.path, change.before]));
  const after = new Map(changes.toReversed().map((change) => [change.path, change.after]));
  return new Set(
    [...before].filter(([path, bytes]) => !sameBytes(bytes, after.get(path) ?? null)).map(([path]) => path),
  );
}

/** As `revertJob`, but it does not pass over changes that are gone already: after `git stash` they may come back. */
export async function undoJob(session: Session, changes: CommittedChange[]): Promise<RevertJob> {
  const kept = changes.find(({ isKept }) => isKept);
  if (kept) {
    const message =
      "The user has kept this change, so nothing was undone. Ask them before you take it out with an edit.";
    throw new ToolError("conflict", message, { path: kept.path });
  }
  if (changes.length === 0) {
    throw new ToolError(
      "stale",
      "The user has undone that already, so nothing was undone. Raise `steps` to reach earlier calls.",
    );
  }
  const job = await revertJob(session, changes);
  const expected = netChanges(changes);
  return {
    ...job,
    plan(wasm, files) {
      const plan = job.plan(wasm, files);
      const gone = plan.files.filter((file) => !file.changed && expected.has(file.path)).map((file) => file.path);
      if (gone.length === 0) return plan;
      const cause = `Your change to ${listSome(gone, 8)} is gone already, as after git stash or git checkout`;
      if (plan.files.some((file) => file.changed)) {
        return { ...plan, warnings: [...plan.warnings, `${cause}. If it comes back, take it out with an edit.`] };
      }
      const advice = "Undo it once it is back, or raise `steps` to reach earlier calls.";
      throw new ToolError("stale", `${cause}, so nothing was undone and the history keeps it. ${advice}`, {
        path: gone[0],
      });
    },
  };
}
