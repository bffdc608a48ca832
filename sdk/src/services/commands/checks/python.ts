// The checks that a Python project's configuration implies.
import { parse } from "smol-toml";
import { asWord, at, type CheckKind, type Folder, type Found, isUnfit, type TestFile } from "./check.js";
import { checksOfTasks, type Task } from "./tasks.js";

/** Each tool, with the files of its own that show it to be in use. */
const TOOLS: readonly [tool: string, kind: CheckKind, command: string, files: string[]][] = [
  ["pytest", "test", "pytest", ["pytest.ini", "conftest.py"]],
  ["mypy", "typecheck", "mypy", ["mypy.ini", ".mypy.ini"]],
  ["pyright", "typecheck", "pyright", ["pyrightconfig.json"]],
  ["ruff", "lint", "ruff check", ["ruff.toml", ".ruff.toml"]],
  ["flake8", "lint", "flake8", [".flake8"]],
  ["pylint", "lint", "pylint --recursive=y .", [".pylintrc"]],
  ["black", "lint", "black --check .", []],
];

const MANAGERS = [
  ["uv.lock", "uv"],
  ["poetry.lock", "poetry"],
  ["pdm.lock", "pdm"],
] as const;

/** The package names that lead the strings and keys of a table of dependencies, at any depth. */
function namesIn(value: unknown): string[] {
  if (typeof value === "string") return [/^[\w.-]*/.exec(value)?.[0].toLowerCase() ?? ""];
  if (Array.isArray(value)) return value.flatMap(namesIn);
  return typeof value === "object" && value !== null
    ? [...Object.keys(value), ...Object.values(value).flatMap(namesIn)]
    : [];
}

type Ini = Map<string, Map<string, string>>;

/** Python's dialect, in which indented lines go on with a value. npm's parsers of INI do not know it. */
function parseIni(text: string): Ini {
  const sections: Ini = new Map();
  let section = new Map<string, string>();
  let key = "";
  for (const line of text.split(/\r?\n/).filter((it) => !/^\s*(?:[#;]|$)/.test(it))) {
    const [, header, name, value = ""] = /^\[(.+)\]|^([\w.-]+)\s*[=:](.*)/.exec(line) ?? [];
    if (header) section = sections.set(header, new Map()).get(header) ?? section;
    else if (name) {
      key = name;
      section.set(key, value.trim());
    } else section.set(key, `${section.get(key) ?? ""}\n${line.trim()}`.trimStart());
  }
  return sections;
}

/** By the nearest configuration, as Ruff finds it. One that cannot be read, or extends another, may fix. */
export async function ruffFixes({ names, read }: Pick<Folder, "names" | "read">): Promise<boolean> {
  for (const levels of names.keys()) {
    for (const name of [".ruff.toml", "ruff.toml", "pyproject.toml"]) {
      const text = await read(name, levels);
      if (text === undefined) continue;
      try {
        const settings = name === "pyproject.toml" ? at(parse(text), "tool", "ruff") : parse(text);
        if (settings) return Boolean(at(settings, "fix-only") || (at(settings, "fix") ?? at(settings, "extend")));
      } catch {
        return true;
      }
    }
  }
  return false;
}

async function prefixOf({ names, read }: Folder): Promise<string> {
  const locked = names.flatMap((present) => MANAGERS.filter(([file]) => present.has(file)))[0]?.[1];
  const manager = locked ?? ((await read("pyproject.toml", 0))?.includes("[tool.poetry") ? "poetry" : undefined);
  return manager ? `${manager} run ` : "";
}

/** Nothing if mypy's configuration names the files, since a path on the command line overrides them. */
async function mypyTarget({ names, read }: Folder, project: unknown): Promise<string> {
  const texts = await Promise.all(["mypy.ini", ".mypy.ini", "setup.cfg"].map((name) => read(name, 0)));
  const sections = texts.map((text) => parseIni(text ?? "").get("mypy"));
  const isSet = (key: string): unknown => at(project, "tool", "mypy", key) ?? sections.some((it) => it?.has(key));
  if (["files", "packages", "modules"].some(isSet)) return "";
  return names[0]?.has("src") ? " src" : " .";
}

function runningFile(command: string): Pick<Found, "narrow"> {
  return { narrow: ({ path, word }: TestFile) => (path.endsWith(".py") ? `${command} ${word}` : undefined) };
}

async function toolChecks(folder: Folder, isUsed: (tool: string, files: string[]) => unknown): Promise<Found[]> {
  const prefix = await prefixOf(folder);
  const used = TOOLS.filter(([tool, , , files]) => isUsed(tool, files));
  const manifest = (await folder.read("pyproject.toml", 0)) ?? "";
  const more: Record<string, string> = {
    mypy: used.some(([tool]) => tool === "mypy") ? await mypyTarget(folder, parse(manifest)) : "",
    ruff: folder.ruffFixes ? " --no-fix --no-fix-only ." : " .",
  };
  return used.map(([tool, kind, program]) => {
    const command = prefix + program + (more[tool] ?? "");
    return { command, kind, ...(kind === "test" && runningFile(command)) };
  });
}

export async function readPyproject(text: string, folder: Folder): Promise<Found[]> {
  const project = parse(text);
  const dependencies = namesIn([
    at(project, "project", "dependencies"),
    at(project, "project", "optional-dependencies"),
    at(project, "dependency-groups"),
    ...["uv", "poetry", "pdm"].map((manager) => at(project, "tool", manager, "dev-dependencies")),
    at(project, "tool", "poetry", "dependencies"),
    at(project, "tool", "poetry", "group"),
  ]);
  const has = (file: string): boolean => folder.names[0]?.has(file) ?? false;
  const isUsed = (tool: string, files: string[]): unknown =>
    at(project, "tool", tool) || files.some(has) || dependencies.some((name) => name.split("-")[0] === tool);
  const found = await toolChecks(folder, isUsed);
  const prefix = await prefixOf(folder);
  if (isUsed("tox", []) && !has("tox.ini")) found.push({ command: `${prefix}tox`, kind: "test" });
  const tests = ["tests", "test"].find(has);
  const others = await Promise.all(["setup.cfg", "tox.ini"].map((name) => folder.read(name, 0)));
  if (tests && !found.some(({ kind }) => kind === "test") && !others.join().includes("pytest")) {
    const unittest = `${prefix}python -m unittest`;
    found.push({ command: `${unittest} discover -s ${tests}`, kind: "test", ...runningFile(unittest) });
  }
  const build = prefix ? prefix.replace("run ", "build") : "python -m build";
  if (project["build-system"]) found.push({ command: build, kind: "build" });
  return found;
}

/** pytest.ini, mypy.ini or ruff.toml, which needs no manifest beside it. */
export function readToolFile(_: string, folder: Folder, name: string): Promise<Found[]> {
  return toolChecks(folder, (_tool, files) => files.includes(name));
}

export function readSetupCfg(text: string, folder: Folder): Promise<Found[]> {
  const sections = parseIni(text);
  const extras = [...(sections.get("options.extras_require")?.values() ?? [])].join("\n").split("\n");
  return toolChecks(
    folder,
    (tool) => sections.has(tool) || sections.has(`tool:${tool}`) || namesIn(extras).includes(tool),
  );
}

export async function readToxIni(text: string, folder: Folder): Promise<Found[]> {
  const sections = parseIni(text);
  const tox = `${await prefixOf(folder)}tox`;
  const tasks = [...sections].flatMap(([header, keys]): Task[] => {
    const name = /^testenv:([\w.-]+)$/.exec(header)?.[1];
    return name && asWord(name) ? [{ name, command: `${tox} -e ${name}`, runs: keys.get("commands") ?? "" }] : [];
  });
  const runs = sections.get("testenv")?.get("commands") ?? "";
  const tools = await toolChecks(folder, (tool) => sections.has(tool) || (tool === "pytest" && runs.includes(tool)));
  if (!sections.has("tox") && !sections.has("testenv") && tasks.length === 0) return tools;
  // A plain `tox` runs every listed environment, and some of them may format.
  const isAllFit = tasks.every((task) => !isUnfit(task.runs, folder));
  const tests: Found[] = isUnfit(runs, folder)
    ? []
    : [{ command: isAllFit ? tox : `${tox} -e py`, kind: "test", runs }];
  return [...tools, ...tests, ...checksOfTasks(tasks, folder)];
}

export function readNoxfile(text: string, folder: Folder): Found[] {
  const tasks = text
    .split(/^@(?:nox\.)?session\b/m)
    .slice(1)
    .flatMap((session): Task[] => {
      const [, decorators = "", defined = "", rest = ""] = /^(.*?)^def (\w+)(.*)/ms.exec(session) ?? [];
      const name = /\bname *= *["']([^"']+)/.exec(decorators)?.[1] ?? defined;
      const calls = [...(rest.split(/\n(?=[\w@])/)[0] ?? "").matchAll(/\.run\(([^)]*)/g)];
      const lines = calls.map(([, given = ""]) => [...given.matchAll(/["']([^"']*)["']/g)].map(([, word]) => word));
      const word = asWord(name);
      return word ? [{ name, command: `nox -s ${word}`, runs: lines.map((words) => words.join(" ")).join("; ") }] : [];
    });
  return checksOfTasks(tasks, folder);
}
