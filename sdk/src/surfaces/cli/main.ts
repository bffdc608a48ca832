#!/usr/bin/env node
// The `symgraft` command.
import { resolve } from "node:path";
import { messageOf, ToolError } from "../../base/errors.js";
import { unknownName } from "../../base/input.js";
import { openWorkspace } from "../../node.js";
import { RecoveryNotes } from "../../services/changes/recovery-notes.js";
import { CommandMonitor } from "../../services/commands/monitor.js";
import type { WorkspaceOptions } from "../../services/options.js";
import { COMMAND_LINE } from "../../services/work/shelves.js";
import type { Workspace } from "../workspace.js";
import { archive } from "./archive.js";
import { type Arguments, embedderOption, languageServerOptions, parse, skim, usageError } from "./arguments.js";
import type { Command, Outcome } from "./command.js";
import { embed } from "./embed.js";
import { commandHelp, generalHelp, packageVersion } from "./help.js";
import { init } from "./init.js";
import { commandsForPeople } from "./people.js";
import { commandsForPrograms, permissions } from "./programs.js";
import { ProgressLine, print } from "./terminal.js";
import { commandsForWork } from "./work.js";

const COMMANDS: Record<string, Command> = {
  ...commandsForPeople,
  ...commandsForWork,
  archive,
  embed,
  init,
  ...commandsForPrograms,
};
const EXIT = { done: 0, failed: 1, partial: 2 };

function exitCode(outcome: Outcome): number {
  const { ok, complete, uncertain, unchecked, status } = outcome as Outcome & Record<string, unknown>;
  if (!ok || status === "failed_to_start") return EXIT.failed;
  const isUnresolved = [uncertain, unchecked].some((list) => Array.isArray(list) && list.length > 0);
  const isUnfinished = status !== undefined && status !== "exited";
  return complete === false || isUnresolved || isUnfinished ? EXIT.partial : EXIT.done;
}

function commandNamed(name: string): Command {
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command) throw unknownName("command", name, Object.keys(COMMANDS));
  return command;
}

function checkWords(name: string, { usage }: Command, words: string[]): void {
  const slots = usage.split(" ").filter(Boolean);
  const missing = slots.filter((slot) => slot.startsWith("<"))[words.length];
  const problem = missing
    ? `${missing} is missing`
    : words.length > slots.length && !usage.endsWith("...]") && `Unexpected argument \`${words[slots.length]}\``;
  if (problem) throw usageError(`${problem}. Usage: symgraft ${name} ${usage}`.trimEnd());
}

/** The first signal cancels the call, so that commands are stopped and no write is cut short. A second ends at once. */
function cancelOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(name, () => controller.abort());
  return controller.signal;
}

function optionsOf(command: Command, given: Arguments): WorkspaceOptions {
  const { "cache-dir": cache, resume, flush } = given.values;
  const cacheDir = cache ? resolve(String(cache)) : undefined;
  if (command.describesServer) return { cacheDir, resume: COMMAND_LINE };
  const name = String(resume ?? process.env.SYMGRAFT_RESUME ?? "") || (!command.startsAfresh && COMMAND_LINE);
  const chosen = { ...permissions(given), ...languageServerOptions(given), embedder: embedderOption(given) };
  return { ...chosen, cacheDir, resume: name, flush: flush === true };
}

async function execute(command: Command, given: Arguments): Promise<Outcome | undefined> {
  const { root = "." } = given.values;
  const commandMonitor = new CommandMonitor();
  const options = { ...optionsOf(command, given), commandMonitor };
  const signal = cancelOnSignals();
  const progress = new ProgressLine();
  let workspace: Workspace | undefined;
  const open = async (): Promise<Workspace> => {
    if (workspace) return workspace;
    workspace = await openWorkspace(String(root), options);
    // Not every command prints a tool's text, and a pipe would hide it.
    const notes = await new RecoveryNotes(workspace.host).settle();
    for (const note of notes.take()) print(`Warning: ${note}`, "yellow", process.stderr);
    return workspace;
  };
  const call = async (tool: string, input: unknown): Promise<Outcome> =>
    (await open()).call(tool, input, { signal, onProgress: progress.update });
  const follow = (): void =>
    void commandMonitor.subscribe(({ type, command: started }) => {
      if (type !== "started") return;
      started.follow((text, stream) => {
        progress.clear();
        (given.values.json ? process.stderr : process[stream]).write(text);
      });
    });
  try {
    return await command.run({ ...given, signal, onProgress: progress.update, open, call, follow });
  } finally {
    progress.clear();
    await workspace?.close();
  }
}

function report(outcome: Outcome, asJson: boolean, command?: Command): number {
  if (asJson) print(JSON.stringify(outcome, null, process.stdout.isTTY ? 2 : undefined));
  else if (!outcome.ok) print(outcome.text, "red", process.stderr);
  else if (command?.show) command.show(outcome);
  else print(outcome.text);
  return (outcome.ok ? command?.exitCode?.(outcome) : undefined) ?? exitCode(outcome);
}

async function main(args: string[]): Promise<number> {
  const skimmed = skim(args);
  const [name, topic] = skimmed.words;
  try {
    if (name === undefined || name === "help") {
      const { version } = parse(args, {}).values;
      print(version ? packageVersion() : topic ? commandHelp(topic, commandNamed(topic)) : generalHelp(COMMANDS));
      return EXIT.done;
    }
    const command = commandNamed(name);
    const { words, values } = parse(
      args,
      command.flags,
      name === "run" ? " Put -- before a command that has options." : "",
    );
    if (values.help || values.version) {
      print(values.help ? commandHelp(name, command) : packageVersion());
      return EXIT.done;
    }
    checkWords(name, command, words.slice(1));
    const outcome = await execute(command, { words: words.slice(1), values });
    return outcome ? report(outcome, values.json === true, command) : EXIT.done;
  } catch (error) {
    const code = error instanceof ToolError ? error.code : "internal";
    const message = messageOf(error);
    const failure = { ok: false, text: `${code}: ${message}`, error: { code, message } };
    return report(failure, skimmed.values.json === true);
  }
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
process.exitCode = await main(process.argv.slice(2));
