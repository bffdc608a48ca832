import { ToolError } from "../base/errors.js";
import { VARIABLES } from "../base/schema.js";
import { shorten } from "../base/text.js";
import { waitWithProgress } from "../services/commands/progress.js";
import type { CommandData } from "../services/commands/result.js";
import { Runs } from "../services/commands/runs.js";
import type { Session } from "../services/session.js";
import type { Tool } from "./tool.js";

export interface RunCommandInput {
  command: string;
  cwd?: string;
  /** Added to the host's environment: by name, or as `NAME=value`. */
  env?: Record<string, string> | string[];
  /** When the whole process tree is stopped. Default 120,000. */
  timeout_ms?: number;
  /** When the call returns `running`. Default 30,000. */
  wait_ms?: number;
}

function variable(assignment: string): [string, string] {
  const equals = assignment.indexOf("=");
  if (equals > 0) return [assignment.slice(0, equals), assignment.slice(equals + 1)];
  throw new ToolError("invalid_input", `\`${shorten(assignment, 60)}\` in \`env\` sets nothing. Write "NAME=value".`);
}

function ensureRunnable(command: string, env: Record<string, string>): void {
  if (command.trim() === "") throw new ToolError("invalid_input", "`command` is empty. Give a shell command.");
  if ([command, ...Object.values(env)].some((text) => text.includes("\0"))) {
    throw new ToolError("invalid_input", "`command` or `env` holds a NUL character. Remove it.");
  }
  const name = Object.keys(env).find((key) => key === "" || key.includes("=") || key.includes("\0"));
  if (name !== undefined) {
    throw new ToolError(
      "invalid_input",
      `\`${shorten(name, 60)}\` in \`env\` is no variable's name. Write ["NAME=value"].`,
    );
  }
}

async function workingFolder(session: Session, given: string): Promise<string> {
  const path = await session.resolve(given);
  if (await session.host.list(path)) return path;
  throw new ToolError("not_found", "`cwd` is not a folder. Give one that exists, or leave it out for the root.", {
    path,
  });
}

export const runCommand: Tool<RunCommandInput, CommandData> = {
  description:
    "Run a command in bash (cmd.exe on Windows), such as a check from list_checks, with no stdin. Gives bounded output and an observation: test counts, failures with path, line and symbol, the files it changed, and the next step. Exit code 0 alone does not show that tests ran.",
  readOnly: false,
  turn: "command",
  inputSchema: {
    type: "object",
    properties: {
      command: { type: "string" },
      cwd: { type: "string" },
      env: VARIABLES,
      timeout_ms: { type: "integer", minimum: 1, description: "Then it is stopped. Default 120000" },
      wait_ms: {
        type: "integer",
        minimum: 0,
        description: "Then returns `running`; see command_status. Default 30000",
      },
    },
    required: ["command"],
  },

  async run({ command, cwd = "", env: given = {}, timeout_ms = 120_000, wait_ms = 30_000 }, context) {
    const { session, signal } = context;
    const runs = session.service(Runs);
    runs.ensureHost();
    const env = Array.isArray(given) ? Object.fromEntries(given.map(variable)) : given;
    ensureRunnable(command, env);
    const folder = await workingFolder(session, cwd);
    const warnings = [...((await session.options.commandWarnings?.()) ?? [])];
    const run = await runs.start({ command, cwd: folder, env, timeoutMs: timeout_ms, warnings }, signal);
    await waitWithProgress(run, wait_ms, context);
    if (signal?.aborted) await run.cancel();
    return run.report();
  },
};
