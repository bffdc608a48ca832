// The commands that CONTRIBUTING.md or AGENTS.md gives, in code blocks or inline.
import { type CheckKind, type Folder, type Found, isUnfit, kindOfCommand, kindOfTask } from "./check.js";

const SHELL_FENCE = /^(?:|sh|bash|zsh|shell|console|shell-session|terminal|text|powershell|pwsh|cmd|bat)$/i;
const TASK_RUNNER =
  /^(?:\w+=\S* +)*(?:npm|pnpm|yarn|bun|make|just|task|turbo|nx|deno task|composer|(?:bundle exec )?rake) +(.+)$/;
const SCRIPT = /^(?:(?:bash|sh|node|python3?) +|\.\/)(?:\S*\/)?([\w-]+)(?:\.\w+)?(?: |$)/;
const OPTION_WITH_VALUE = /(?:^| )(?:--filter|-F|--workspace|workspace|-w|--prefix|-C|--dir|--cwd) +\S+/g;
/** Something for the reader to fill in. */
const PLACEHOLDER = /<[\w ./-]+>|\.\.\.(?<!\/\.\.\.)|…|path\/to| \[[\w -]+\]/;

/** Each is a run of lines that share a working folder. */
function snippets(text: string): string[][] {
  const found: string[][] = [];
  let fence: { mark: string; lines: string[] } | undefined;
  for (const line of text.replace(/\s?\\\r?\n\s*/g, " ").split(/\r?\n/)) {
    const [, mark, language = ""] = /^\s*(```+|~~~+)\s*([\w-]*)/.exec(line) ?? [];
    if (fence && mark?.startsWith(fence.mark)) fence = undefined;
    else if (fence) fence.lines.push(line);
    else if (mark) {
      fence = { mark, lines: [] };
      if (SHELL_FENCE.test(language)) found.push(fence.lines);
    } else if (/^(?: {4}|\t|\$ )/.test(line) && !line.includes("`")) found.push([line]);
    else {
      for (const sentence of line.split(/[.;] /)) {
        // "Never run `x`" is no advice to run it.
        const advice = sentence.split(/\b(?:never|not|don['’]t|avoid|instead of|rather than)\b/i)[0] ?? "";
        for (const [, code = ""] of advice.matchAll(/`([^`]+)`/g)) found.push([code]);
      }
    }
  }
  return found;
}

export function kindOfStep(step: string): CheckKind | undefined {
  const task = TASK_RUNNER.exec(step)?.[1]?.replace(OPTION_WITH_VALUE, "").split(" ");
  const name = task?.find((word) => word !== "" && word !== "run" && !word.startsWith("-")) ?? SCRIPT.exec(step)?.[1];
  // `npm ci` installs.
  if (name === "ci" && !step.includes(" run ")) return undefined;
  return kindOfCommand(step) ?? (name === undefined ? undefined : kindOfTask(name));
}

export function readGuide(text: string, where: Folder): Found[] {
  const found: Found[] = [];
  for (const lines of snippets(text)) {
    let cwd = ".";
    for (const line of lines.filter(({ length }) => length < 500)) {
      const written = line
        .trim()
        .replace(/^[$>] +/, "")
        .replace(/(?:^|\s+)#.*/, "");
      const [, folder, rest] = /^cd +("[^"]+"|\S+)(?: *&& *(.+))?$/.exec(written) ?? [];
      if (folder) cwd = `${cwd}/${folder.replaceAll('"', "")}`;
      const command = folder ? (rest ?? "") : written;
      const kind = command
        .split("&&")
        .map((step) => kindOfStep(step.trim()))
        .findLast(Boolean);
      if (kind && !isUnfit(command, where) && !PLACEHOLDER.test(command)) found.push({ command, kind, cwd });
    }
  }
  return found;
}
