import type { Output } from "../base/call.js";
import { ToolError } from "../base/errors.js";
import { listSome, plural } from "../base/text.js";
import { CommandChanges } from "../services/changes/command-changes.js";
import { commitEdit, type EditData } from "../services/changes/commit.js";
import { History } from "../services/changes/history.js";
import { undoJob } from "../services/changes/revert.js";
import type { CallContext } from "../services/session.js";
import type { Tool } from "./tool.js";

export interface UndoInput {
  /** How many calls to revert. Default: 1. */
  steps?: number;
  /** In place of `steps`: the command whose changes are taken back. */
  handle?: string;
  dry_run?: boolean;
}

async function undoCommand(context: CallContext, handle: string, dryRun: boolean): Promise<Output<EditData>> {
  const { session } = context;
  let left: string[] = [];
  const result = await commitEdit(context, async () => {
    if (session.service(CommandChanges).isRunning(handle)) {
      const message = `${handle} is still running, so nothing was undone. Wait for it or cancel it with command_status.`;
      throw new ToolError("conflict", message);
    }
    const { changes, unrecorded } = await session.service(History).command(handle);
    left = [...new Set(unrecorded)];
    const lost = `${listSome(left, 8)} cannot be undone: the content was too large to keep, or could not be read.`;
    const kept = changes.filter(({ path }) => !left.includes(path));
    if (kept.length === 0 && left.length > 0) throw new ToolError("limit_exceeded", `${lost} Restore it another way.`);
    return {
      ...(await undoJob(session, kept.toReversed())),
      dryRun,
      title: left.length > 0 ? `INCOMPLETE: ${lost}` : dryRun ? undefined : `Undid what ${handle} changed.`,
      undone: { command: handle },
    };
  });
  if (left.length === 0) return result;
  return {
    ...result,
    complete: false,
    warnings: [...result.warnings, ...left.map((path) => `${path} was not undone.`)],
  };
}

export const undo: Tool<UndoInput, EditData> = {
  description:
    "Revert your last edit calls, whole and newest first, with created and deleted files; or with `handle`, the files that one command changed. Others' later changes elsewhere in a file are kept.",
  readOnly: false,
  inputSchema: {
    type: "object",
    properties: {
      steps: { type: "integer", minimum: 1, description: "Default 1" },
      handle: { type: "string" },
      dry_run: { type: "boolean" },
    },
  },

  async run({ steps = 1, handle = "", dry_run = false }, context) {
    if (handle.trim() && steps > 1) {
      const message = `\`steps\` counts edits, and \`handle\` names one command. Send {"handle": ${JSON.stringify(handle)}} or {"steps": ${steps}}.`;
      throw new ToolError("invalid_input", message);
    }
    if (handle.trim()) return undoCommand(context, handle.trim(), dry_run);
    return commitEdit(context, async () => {
      const { keys, changes, left } = await context.session.service(History).newest(steps);
      return {
        ...(await undoJob(context.session, changes)),
        dryRun: dry_run,
        title: dry_run ? undefined : `Undid ${plural(steps, "call")}; ${left} more can be undone.`,
        undone: { calls: keys },
      };
    });
  },
};
