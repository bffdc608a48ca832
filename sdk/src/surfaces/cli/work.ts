// The commands that go on from earlier ones: undo, review and run.
import { STREAMS } from "../../hosts/command-host.js";
import type { ReviewData } from "../../services/changes/review.js";
import type { CommandData } from "../../services/commands/result.js";
import { needsNoOutput, summary } from "../../services/commands/result-text.js";
import { usageError } from "./arguments.js";
import type { Command, Outcome } from "./command.js";
import { showEdit } from "./people.js";
import { LONGEST_WAIT_MS } from "./programs.js";
import { print, printDiff } from "./terminal.js";

/** As `timeout` and the shells have them. */
const EXIT_CODES: Record<string, number> = { timed_out: 124, failed_to_start: 127, cancelled: 130 };

const undo: Command = {
  usage: "[steps|handle]",
  summary: "Take back the last edits, or what a command changed",
  examples: ["symgraft undo", "symgraft undo 3 --dry-run", "symgraft undo cmd-2"],
  flags: {
    steps: { type: "string", value: "n", help: "How many edits (default: 1)" },
    handle: { type: "string", value: "handle", help: "The command, as `run` printed it" },
    "dry-run": { type: "boolean", short: "n", help: "Show the diff, and write nothing" },
  },
  run({ words: [word], values: { steps, handle, "dry-run": dry_run }, call }) {
    if (word !== undefined && (steps ?? handle) !== undefined) throw usageError("Give steps or a handle once.");
    const given = word === undefined ? { steps, handle } : /^-?\d+$/.test(word) ? { steps: word } : { handle: word };
    return call("undo", { ...given, dry_run });
  },
  show: showEdit,
};

const review: Command = {
  usage: "[path]",
  summary: "Show what has changed since the first edit or command, and by whom",
  examples: ["symgraft review", "symgraft review src --against HEAD", "symgraft review --diff > work.patch"],
  flags: {
    against: { type: "string", value: "revision", help: "Compare with a git revision" },
    diff: { type: "boolean", help: "Print only the whole diff, as git apply takes it" },
    restart: { type: "boolean", help: "Begin the review anew, from all files as they are now" },
  },
  async run({ words: [path], values: { against, diff, restart }, call, open }) {
    if (!restart) return { ...(await call("review_changes", { path, against })), ...(diff && { only_diff: true }) };
    if (path ?? against ?? diff) throw usageError("--restart is for all files, and shows nothing. Give it alone.");
    await (await open()).changes.restart();
    return { ok: true, text: "The review begins now. Earlier edits can still be undone." };
  },
  show(outcome) {
    const { text, diff, unreviewed, only_diff } = outcome as Outcome & ReviewData & { only_diff?: boolean };
    if (!only_diff) return printDiff(text);
    if (diff) printDiff(diff);
    for (const { path, reason } of unreviewed)
      print(`Not fully reviewed: ${path}: ${reason}`, "yellow", process.stderr);
  },
};

/** One word is a line for the shell. Of several, each reaches the program as it was given. */
function commandLine(words: string[]): string {
  const quoted = (word: string): string => {
    if (/^[\w@+=:,./-]+$/.test(word)) return word;
    if (process.platform !== "win32") return `'${word.replaceAll("'", "'\\''")}'`;
    if (/["%\n]|\\$/.test(word)) throw usageError("cmd.exe would misread an argument. Give the command as one word.");
    return `"${word}"`;
  };
  return words.length === 1 ? (words[0] ?? "") : words.map(quoted).join(" ");
}

/** The log ends with this process, so unlike a model's text this offers no reading of it. */
function describeRun(data: CommandData, isOutputShown: boolean): string {
  const lead = summary(data, `\`symgraft undo ${data.handle}\``);
  if (isOutputShown || needsNoOutput(data)) return lead;
  const parts = STREAMS.filter((stream) => data[stream]).map((stream) => `${stream}:\n${data[stream].trimEnd()}`);
  const cut = data.output_truncated ? ["[For what was cut: run it with --full]"] : [];
  return [lead, ...(parts.length > 0 ? parts : ["No output."]), ...cut].join("\n");
}

const run: Command = {
  usage: "<command> [arguments...]",
  summary: "Run a command, report its failures and changes, and exit with its code",
  examples: ['symgraft run "npm test"', "symgraft run -- npx prettier --write src"],
  flags: {
    cwd: { type: "string", value: "dir", help: "Where it runs (default: the root)" },
    env: { type: "string", value: "NAME=value", multiple: true, help: "Add a variable; may be repeated" },
    timeout: { type: "string", value: "seconds", help: "When it is stopped (default: 120)" },
    full: { type: "boolean", help: "Print all of its output, and then the report" },
  },
  async run({ words, values: { cwd, env, timeout = 120, full }, call, follow }) {
    if (!(Number(timeout) > 0)) throw usageError("--timeout takes a number of seconds.");
    if (full) follow();
    const timeout_ms = Math.ceil(Number(timeout) * 1000);
    const input = { command: commandLine(words), cwd, env, timeout_ms, wait_ms: LONGEST_WAIT_MS };
    const outcome = await call("run_command", input);
    return outcome.ok ? { ...outcome, text: describeRun(outcome as Outcome & CommandData, full === true) } : outcome;
  },
  exitCode(outcome) {
    const { status, exit_code } = outcome as Outcome & CommandData;
    return exit_code ?? EXIT_CODES[status] ?? 1;
  },
};

export const commandsForWork = { undo, review, run };
