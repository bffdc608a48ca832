// Chooses the checks among a file's scripts, targets or recipes.
import { type Folder, type Found, isUnfit, kindOfTask } from "./check.js";

export interface Task {
  name: string;
  /** Absent if the task is only ever run by another. */
  command: string | undefined;
  runs: string;
  /** The tasks that run with it, besides those that `runs` calls. */
  needs?: string[];
}

const CALL =
  /(?:\b(?:npm|pnpm|yarn|bun|make|just|rake|composer|run-[sp]|npm-run-all)|\$\(MAKE\)) ([^;&|\n]+)|(?:^|\s)@([\w:-]+)/g;

function callsOf({ runs, needs = [] }: Task): string[] {
  return [...needs, ...[...runs.matchAll(CALL)].flatMap(([, words, name]) => (words ?? name ?? "").split(/["' ]+/))];
}

/** Those that rewrite files or never end, and those that run one of them. */
function unfitNames(tasks: Task[], folder: Folder): Set<string> {
  const callers = new Map<string, string[]>();
  for (const task of tasks) {
    for (const called of callsOf(task)) callers.get(called)?.push(task.name) ?? callers.set(called, [task.name]);
  }
  const unfit = new Set(tasks.filter(({ runs }) => isUnfit(runs, folder)).map(({ name }) => name));
  for (const name of unfit) {
    // npm-run-all takes `lint:*` for all of a family.
    for (const called of [name, name.replace(/:[^:]*$/, ":*")])
      callers.get(called)?.forEach((it) => void unfit.add(it));
  }
  return unfit;
}

/** A plain `test` or `lint` comes before its variants. */
export function checksOfTasks(tasks: Task[], folder: Folder, kindOf = kindOfTask): Found[] {
  const unfit = unfitNames(tasks, folder);
  const found: Found[] = [];
  for (const { name, command, runs } of tasks) {
    if (!command) continue;
    const kind = kindOf(name, runs);
    if (unfit.has(name)) folder.reject(command);
    else if (kind) found[name === kind ? "unshift" : "push"]({ command, kind, ...(runs && { runs }) });
  }
  return found;
}
