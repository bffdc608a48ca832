// Runs a tool after the calls that were made before it, on a tree that no killed process has left half written.
import { unlessCancelled } from "../base/scheduling.js";
import { listSome } from "../base/text.js";
import { Ledger } from "../services/changes/ledger.js";
import { type Agent, ChangeTracker } from "../services/changes/tracker.js";
import type { CallContext } from "../services/session.js";
import type { Tool } from "../tools/tool.js";

/** A command that takes longer counts as running in the background. */
const COMMAND_TURN_MS = 1500;

type AnyTool = Tool<unknown, object>;
type Result = { text: string; warnings?: string[]; complete?: boolean };

/** Adds those that the result lacks, to its data and to its text. */
export function withWarnings<T extends Result>(result: T, warnings: string[]): T {
  const added = warnings.filter((warning) => !result.warnings?.includes(warning));
  if (added.length === 0) return result;
  const text = [result.text, ...added.map((warning) => `Warning: ${warning}`)].join("\n");
  return { ...result, text, warnings: [...(result.warnings ?? []), ...added] };
}

async function runCommand(tool: AnyTool, input: unknown, context: CallContext): Promise<Result> {
  const { session, endTurn } = context;
  session.ensureOpen();
  const edited = new Set<string>();
  const note = (paths: string[], by: Agent): void => {
    if (by === "caller") for (const path of paths) edited.add(path);
  };
  const timer = setTimeout(() => endTurn?.(), COMMAND_TURN_MS);
  session.service(ChangeTracker).listeners.add(note);
  try {
    const result = await tool.run(input, context);
    const warning = `A later call changed ${listSome([...edited], 5)} while the command ran, so it may have seen either state.`;
    return withWarnings(result, edited.size > 0 ? [warning] : []);
  } finally {
    clearTimeout(timer);
    session.service(ChangeTracker).listeners.delete(note);
  }
}

export async function runInOrder(tool: AnyTool, input: Record<string, unknown>, call: CallContext): Promise<Result> {
  if (tool.turn === "none") return tool.run(input, call);
  const { session, signal } = call;
  const turn = session.turns.take(!tool.readOnly && input.dry_run !== true);
  try {
    await unlessCancelled(turn.begun, signal);
    const { isHalfWritten } = await session.recovery.settle();
    await session.service(Ledger).settle();
    const context = { ...call, endTurn: turn.end };
    const result: Result = await (tool.turn === "command"
      ? runCommand(tool, input, context)
      : tool.run(input, context));
    return isHalfWritten && result.complete ? { ...result, complete: false } : result;
  } finally {
    turn.end();
  }
}
