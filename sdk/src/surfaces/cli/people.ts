// The commands for people. Each turns its arguments into one tool's input.

import { ACTIONS } from "../../../wasm/tables.js";
import { lineRange } from "../../base/text.js";
import { languageOf } from "../../engine/languages.js";
import type { EditData } from "../../services/changes/commit.js";
import type { OutlineData } from "../../tools/outline.js";
import type { ReadCodeData } from "../../tools/read-code.js";
import type { Workspace } from "../workspace.js";
import { type Flag, type Flags, readText, usageError } from "./arguments.js";
import type { Command, Invocation, Outcome } from "./command.js";
import { withEmbedHint } from "./embed.js";
import { columns } from "./help.js";
import { print, printDiff } from "./terminal.js";

const text = (value: string, help: string, more?: Partial<Flag>): Flag => ({ type: "string", value, help, ...more });
const toggle = (help: string, more?: Partial<Flag>): Flag => ({ type: "boolean", help, ...more });

const TARGET = text("kind", "Narrow the address by kind: method, class, getter, ...");
const EDIT_FLAGS: Flags = {
  "dry-run": toggle("Show the diff, and write nothing", { short: "n" }),
  "check-types": toggle("Report the type errors that it causes, in any file", { short: "t" }),
};

/** The given flags as input fields: the workspace reads `max-tokens` as `max_tokens`, and "40" as 40. */
function fields({ values }: Invocation, flags: Flags): Record<string, unknown> {
  return Object.fromEntries(Object.keys(flags).flatMap((name) => (name in values ? [[name, values[name]]] : [])));
}

/** A flag's value, or standard input if that is `-`. */
async function valueOrInput(value: unknown, signal: AbortSignal): Promise<unknown> {
  if (value !== "-") return value;
  const input = await readText("-", signal);
  // An empty pipe is more often a failed command than a wish to empty a function.
  if (input.trim() === "") throw usageError('Standard input is empty. For empty code, give --code "".');
  return input;
}

/** A model gets a summary, with a cut diff after a dry run. A person gets the whole diff. */
export function showEdit(outcome: Outcome): void {
  const { text, diff } = outcome as Outcome & EditData;
  if (diff) printDiff(diff);
  const summary = text.replace(
    /\n(--- |For example \(|Binary files |(new|deleted) file mode |rename from |similarity index ).*$/s,
    "",
  );
  for (const line of summary.split("\n"))
    print(line, /^(Warning|INCOMPLETE|Types NOT)/.test(line) ? "yellow" : undefined);
}

const map: Command = {
  usage: "[path]",
  summary: "Show the most important files and symbols",
  examples: ["symgraft map", 'symgraft map src --query "retry payment" --max-tokens 4000'],
  flags: {
    focus: text("path", "Lean to this file and its imports; may be repeated", { multiple: true }),
    query: text("words", "Lean to code about these words", { short: "q" }),
    "max-tokens": text("n", "The map's budget (default: 1500)"),
  },
  run: (cli) => cli.call("repo_map", { ...fields(cli, map.flags), path: cli.words[0] }),
};

const outline: Command = {
  usage: "<path>",
  summary: "List a file's symbols and their addresses, or a folder's files",
  examples: ["symgraft outline src/cart.ts --all"],
  flags: { all: toggle("Add nested and anonymous functions", { short: "a" }) },
  run: (cli) => cli.call("outline", { ...fields(cli, outline.flags), path: cli.words[0] }),
  show(outcome) {
    const { text, symbols, entries } = outcome as Outcome & OutlineData;
    if (entries) return print(text);
    print((text.split("\n")[0] ?? "").replace("all: true", "--all"), "bold");
    const rows = symbols.map(({ start_line, end_line, address, signature }): [string, string] => [
      lineRange(start_line, end_line),
      `${address}: ${signature}`,
    ]);
    if (rows.length > 0) print(columns(rows, ""));
  },
};

/** A word that names no file is an address, unless it looks like a path. */
async function isPath(workspace: Workspace, word: string): Promise<boolean> {
  if (word.includes(":")) return /^[A-Za-z]:[\\/][^:]*$/.test(word);
  if (/[\\/]/.test(word) || languageOf(word) || /\.(json|ya?ml|toml|md|css|txt)$/i.test(word)) return true;
  return ((await workspace.host.list("")) ?? []).some(({ name }) => name === word) || word === ".";
}

const read: Command = {
  usage: "[path] [address...]",
  summary: "Print symbols, some lines or a file",
  examples: [
    "symgraft read src/cart.ts Cart.total",
    "symgraft read Cart.total addTax",
    "symgraft read README.md --lines 10-20",
  ],
  flags: { target: TARGET, lines: text("from-to", "A range such as 10-20, 10- or 10") },
  async run({ words, values: { target, lines }, call, open }) {
    const [path, name] = words;
    if (path === undefined) throw usageError("Give a path or an address.");
    if (lines === undefined) {
      const names = (await isPath(await open(), path)) ? words.slice(1) : words;
      return call("read_code", {
        path: names === words ? undefined : path,
        target,
        ...(names.length > 1 ? { names } : { name: names[0] }),
      });
    }
    const [, start_line, dash, end_line] = /^(\d+)(?:([-:,])(\d*))?$/.exec(String(lines)) ?? [];
    if (!start_line) throw usageError("--lines takes a range such as 10-20, 10- or 10.");
    return call("read_code", { path, name, target, start_line, end_line: dash ? end_line : start_line });
  },
  show(outcome) {
    const { text, content, symbols } = outcome as Outcome & ReadCodeData;
    if (symbols) return print(text);
    // The header stays out of a pipe, which gets the code alone.
    print(text.split("\n")[0] ?? "", "dim", process.stderr);
    if (content) print(content.replace(/\n$/, ""));
  },
};

const PATTERN_FLAGS: Flags = {
  literal: toggle("Take the pattern as plain text", { short: "F" }),
  structural: toggle("Take the pattern as code, with $X for a node and $$$X for several", { short: "s" }),
  "ignore-case": toggle("Ignore case", { short: "i" }),
};
const LINE_FLAGS: Flags = {
  ...PATTERN_FLAGS,
  "context-lines": text("n", "Show lines around each match", { short: "C" }),
};
const FUNCTION_FLAGS: Flags = {
  query: text("words", "Rank whole functions by these words", { short: "q" }),
  conditions: text("json", "Keep the functions that meet these conditions; - reads standard input"),
  context: text("json", "The goal, for conditions that a judge decides"),
  "expand-callers": toggle("Add the functions that call those found"),
  "max-files": text("n", "Look at no more files than this"),
};
const SCOPE_FLAGS: Flags = {
  glob: text("glob", "Only files that match", { short: "g" }),
  limit: text("n", "The most results to show"),
};

const search: Command = {
  usage: "[pattern] [path]",
  summary: "Find lines by a regular expression, or whole functions by words and conditions",
  examples: [
    "symgraft search 'TODO|FIXME' src",
    'symgraft search --query "apply a discount"',
    `symgraft search retry --conditions '[{"id":"loops","test":"bounded_loop"}]'`,
  ],
  flags: {
    ...SCOPE_FLAGS,
    path: text("path", "Only this file or folder"),
    ...LINE_FLAGS,
    functions: toggle("Find whole functions; the options below imply it", { short: "f" }),
    ...FUNCTION_FLAGS,
  },
  async run(cli) {
    const [pattern, path = cli.values.path] = cli.words;
    const scope = { ...fields(cli, SCOPE_FLAGS), pattern, path };
    const [forLines, forFunctions] = [fields(cli, LINE_FLAGS), fields(cli, FUNCTION_FLAGS)];
    if (!cli.values.functions && Object.keys(forFunctions).length === 0) {
      if (pattern === undefined) throw usageError("Give a pattern, or --query with some words.");
      return cli.call("search_text", { ...scope, ...forLines });
    }
    const [misplaced] = Object.keys(forLines);
    if (misplaced) throw usageError(`--${misplaced} is for a search of lines, not of functions. Leave it out.`);
    const conditions = await valueOrInput(forFunctions.conditions, cli.signal);
    return withEmbedHint(await cli.call("code_search", { ...scope, ...forFunctions, conditions }));
  },
};

const refs: Command = {
  usage: "[path] <address>",
  summary: "Find the uses of a symbol",
  examples: ["symgraft refs src/money.ts formatMoney", "symgraft refs Cart.total --only calls"],
  flags: { only: text("kind", "Only calls, or only implementations") },
  run: (cli) =>
    cli.call("find_references", { ...fields(cli, refs.flags), path: cli.words.at(-2), name: cli.words.at(-1) }),
};

const replace: Command = {
  usage: "<pattern> <replacement> [path]",
  summary: "Replace every match in all files, or none",
  examples: [
    "symgraft replace 'get(\\w+)Sync' 'read$1' src",
    "symgraft replace -s 'percentOf($A, $P)' 'percentOf($P, $A)' --dry-run",
  ],
  flags: {
    ...PATTERN_FLAGS,
    glob: text("glob", "Only files that match", { short: "g" }),
    "expected-count": text("n", "Refuse unless there are just this many matches"),
    "allow-syntax-errors": toggle("Replace even if it breaks a file's syntax"),
    ...EDIT_FLAGS,
  },
  run(cli) {
    const [pattern, replacement, path] = cli.words;
    return cli.call("replace_all", { ...fields(cli, replace.flags), pattern, replacement, path });
  },
  show: showEdit,
};

const edit: Command = {
  usage: "[path] [action] [address]",
  summary: "Edit a symbol, or apply a batch of operations",
  examples: [
    'symgraft edit src/cart.ts set_body Cart.total --code "return 0;" --dry-run',
    "symgraft edit rename_global formatMoney --value formatPrice",
    "symgraft edit src/cart.ts --operations - < batch.json",
  ],
  flags: {
    code: text("code", "The new code; - reads standard input", { short: "c" }),
    value: text("text", "The action's name, type, expression or flag"),
    "value-end": text("text", "Where the range of replace_in_body ends"),
    index: text("n", "A position among statements or parameters"),
    target: TARGET,
    operations: text("json", "A batch, in place of an action; - reads standard input"),
    "include-uncertain": toggle("Change the uses that are only uncertain too"),
    "expected-version": text("hash", "Refuse unless the file has this version"),
    ...EDIT_FLAGS,
  },
  async run(cli) {
    const isAction = (word = ""): boolean => (ACTIONS as readonly string[]).includes(word);
    const [path, action, name] =
      isAction(cli.words[0]) && cli.words.length < 3 && !isAction(cli.words[1]) ? [undefined, ...cli.words] : cli.words;
    const { code, operations, ...rest } = fields(cli, edit.flags);
    if (action === undefined && operations === undefined) throw usageError("Give an action, or --operations.");
    const input = { ...rest, path, action, name, newCode: await valueOrInput(code, cli.signal) };
    return cli.call("ast_edit", { ...input, operations: await valueOrInput(operations, cli.signal) });
  },
  show: showEdit,
};

const patch: Command = {
  usage: "[file]",
  summary: "Apply a patch from a file or standard input, whole or not at all",
  examples: ["symgraft patch fix.patch", "git diff | symgraft patch --root ../copy --dry-run"],
  flags: { ...EDIT_FLAGS, "allow-syntax-errors": toggle("Apply it even if it breaks a file's syntax") },
  run: async (cli) =>
    cli.call("apply_patch", { ...fields(cli, patch.flags), patch: await readText(cli.words[0] ?? "-", cli.signal) }),
  show: showEdit,
};

const diagnostics: Command = {
  usage: "[path]",
  summary: "List the type errors that the project's language servers find",
  examples: ["symgraft diagnostics src/cart.ts", "symgraft diagnostics --language-server-timeout 120"],
  flags: {},
  // A new process has changed nothing, so the default is the whole project.
  run: (cli) => cli.call("get_diagnostics", { path: cli.words[0] ?? "." }),
};

export const commandsForPeople = { map, outline, read, search, refs, edit, replace, patch, diagnostics };
