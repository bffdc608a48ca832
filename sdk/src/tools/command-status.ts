import { throwIfCancelled } from "../base/errors.js";
import { STREAMS } from "../hosts/command-host.js";
import { waitWithProgress } from "../services/commands/progress.js";
import { type LogData, type LogQuery, readLog } from "../services/commands/read-log.js";
import type { CommandData } from "../services/commands/result.js";
import { headline } from "../services/commands/result-text.js";
import { Runs } from "../services/commands/runs.js";
import type { Tool } from "./tool.js";

const POLL_WAIT_MS = 5000;

export interface CommandStatusInput extends LogQuery {
  handle: string;
  /** Default: `read` if lines or a pattern are given, else `poll`. */
  action?: "poll" | "cancel" | "read";
  /** How long to wait for the end first. Default 5,000 for `poll`, and 0 for `read`. */
  wait_ms?: number;
}

export const commandStatus: Tool<CommandStatusInput, CommandData & Partial<LogData>> = {
  description:
    "For a handle from run_command: poll waits for the result, cancel stops its whole process tree, read gives the full log by lines or pattern.",
  readOnly: false,
  turn: "none",
  inputSchema: {
    type: "object",
    properties: {
      handle: { type: "string" },
      action: { type: "string", enum: ["poll", "cancel", "read"] },
      wait_ms: { type: "integer", minimum: 0, description: "Default 5000" },
      stream: { type: "string", enum: STREAMS },
      start_line: { type: "integer", description: "Negative: from the end" },
      end_line: { type: "integer" },
      pattern: { type: "string", description: "Regular expression" },
      max_chars: { type: "integer", minimum: 1000 },
    },
    required: ["handle"],
  },

  async run({ handle, action: given, wait_ms, ...query }, context) {
    const run = context.session.service(Runs).get(handle);
    const action = given ?? (query.pattern || query.start_line || query.end_line ? "read" : "poll");
    if (action === "cancel") {
      await run.cancel();
      return run.report();
    }
    await waitWithProgress(run, wait_ms ?? (action === "poll" ? POLL_WAIT_MS : 0), context);
    throwIfCancelled(context.signal);
    const result = await run.report();
    return action === "poll" ? result : { ...result, ...(await readLog(run, query, headline(result), context)) };
  },
};
