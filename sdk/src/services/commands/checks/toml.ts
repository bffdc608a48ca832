// The checks that Cargo.toml and pyproject.toml imply.
import { parse } from "smol-toml";
import { at, type CheckKind, type Folder, type Found } from "./check.js";

export function readCargoToml(text: string): Found[] {
  const manifest = parse(text);
  if (!manifest.package && !manifest.workspace) return [];
  const scope = manifest.workspace ? " --workspace" : "";
  return [
    { command: `cargo test${scope}`, kind: "test" },
    { command: `cargo check${scope}`, kind: "typecheck" },
    { command: `cargo clippy${scope}`, kind: "lint" },
    { command: `cargo build${scope}`, kind: "build" },
  ];
}

/** Each tool, with the files beside pyproject.toml that also show it to be in use. */
const PYTHON_TOOLS: readonly [tool: string, kind: CheckKind, command: string, files: string[]][] = [
  ["pytest", "test", "pytest", ["pytest.ini", "conftest.py"]],
  ["tox", "test", "tox", ["tox.ini"]],
  ["mypy", "typecheck", "mypy .", ["mypy.ini", ".mypy.ini"]],
  ["pyright", "typecheck", "pyright", ["pyrightconfig.json"]],
  ["ruff", "lint", "ruff check .", ["ruff.toml", ".ruff.toml"]],
  ["flake8", "lint", "flake8", [".flake8"]],
  ["pylint", "lint", "pylint --recursive=y .", [".pylintrc"]],
  ["black", "lint", "black --check .", []],
];

const PYTHON_MANAGERS = [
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

export function readPyproject(text: string, { names }: Folder): Found[] {
  const project = parse(text);
  const dependencies = namesIn([
    at(project, "project", "dependencies"),
    at(project, "project", "optional-dependencies"),
    at(project, "dependency-groups"),
    ...["uv", "poetry", "pdm"].map((manager) => at(project, "tool", manager, "dev-dependencies")),
    at(project, "tool", "poetry", "dependencies"),
    at(project, "tool", "poetry", "group"),
  ]);
  const locked = names.flatMap((present) => PYTHON_MANAGERS.filter(([file]) => present.has(file)))[0]?.[1];
  const manager = locked ?? (at(project, "tool", "poetry") ? "poetry" : undefined);
  const has = (file: string): boolean => names[0]?.has(file) ?? false;
  const prefix = manager ? `${manager} run ` : "";
  const found = PYTHON_TOOLS.filter(
    ([tool, , , files]) =>
      at(project, "tool", tool) || files.some(has) || dependencies.some((name) => name.split("-")[0] === tool),
  ).map(([, kind, command]): Found => ({ command: prefix + command, kind }));
  const tests = ["tests", "test"].find(has);
  if (tests && !found.some(({ kind }) => kind === "test")) {
    found.push({ command: `${prefix}python -m unittest discover -s ${tests}`, kind: "test" });
  }
  if (project["build-system"]) found.push({ command: manager ? `${manager} build` : "python -m build", kind: "build" });
  return found;
}
