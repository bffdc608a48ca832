import { commitEdit, type EditData, type EditJob } from "../commit.js";
import { ToolError } from "../errors.js";
import type { Session } from "../session.js";
import { plural } from "../text.js";
import type { Tool } from "../tools/tool.js";
import { factsOf } from "./facts.js";
import { type CommittedChange, History } from "./history.js";

export interface UndoInput {
  /** How many calls to revert. Default: 1. */
  steps?: number;
  dry_run?: boolean;
}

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

export const undo: Tool<UndoInput, EditData> = {
  description:
    "Revert your last ast_edit or apply_patch calls, whole and newest first, with created and deleted files. Others' later changes elsewhere in a file are kept. It does not revert commands.",
  readOnly: false,
  inputSchema: {
    type: "object",
    properties: { steps: { type: "integer", minimum: 1, description: "Default 1" }, dry_run: { type: "boolean" } },
  },

  run({ steps = 1, dry_run = false }, context) {
    const history = context.session.service(History);
    return commitEdit(context, async () => ({
      ...(await revertJob(context.session, history.newest(steps))),
      dryRun: dry_run,
      title: dry_run ? undefined : `Undid ${plural(steps, "call")}; ${history.length - steps} more can be undone.`,
      reverts: () => history.drop(steps),
    }));
  },
};
