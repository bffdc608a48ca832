import { plural } from "../base/text.js";
import { commitEdit, type EditData } from "../services/changes/commit.js";
import { History } from "../services/changes/history.js";
import { undoJob } from "../services/changes/revert.js";
import type { Tool } from "./tool.js";

export interface UndoInput {
  /** How many calls to revert. Default: 1. */
  steps?: number;
  dry_run?: boolean;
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
      ...(await undoJob(context.session, history.newest(steps))),
      dryRun: dry_run,
      title: dry_run ? undefined : `Undid ${plural(steps, "call")}; ${history.length - steps} more can be undone.`,
      reverts: () => history.drop(steps),
    }));
  },
};
