// The checks that the manifest of a compiled language's build implies.
import { parse } from "smol-toml";
import { asWord, at, type Folder, type Found, levelOf, pathAsWord, pathFromAbove, type TestFile } from "./check.js";

const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_]*$/u;

/** The target that holds the file, and a filter for its module. */
function cargoTarget(manifest: unknown, { path }: TestFile, hasLibrary: boolean): string | undefined {
  const declared = [at(manifest, "test") ?? []].flat().map((test) => [at(test, "name"), at(test, "path")]);
  const named = declared.find(([, file]) => file === path)?.[0];
  if (typeof named === "string") return asWord(named) && `--test ${asWord(named)}`;
  const [, top, rest = ""] = /^(src\/bin|src|tests)\/(\w[\w/-]*)\.rs$/.exec(path) ?? [];
  if (!top) return undefined;
  const modules = rest
    .replace(/(?:^|\/)(?:mod|main|lib)$/, "")
    .split("/")
    .filter(Boolean);
  const filter = (names: string[]): string => (names.length > 0 ? ` ${names.join("::")}::` : "");
  if (top === "src") return (rest === "main" || !hasLibrary ? "--bins" : "--lib") + filter(modules);
  if (modules.length === 0) return undefined;
  if (top === "tests" && at(manifest, "package", "autotests") === false) return `--tests${filter(modules)}`;
  return `--${top === "tests" ? "test" : "bin"} ${modules[0]}${filter(modules.slice(1))}`;
}

export async function readCargoToml(text: string, folder: Folder): Promise<Found[]> {
  const manifest = parse(text);
  if (!manifest.package && !manifest.workspace) return [];
  const scope = manifest.workspace ? " --workspace" : "";
  const levels = levelOf(folder, /^Cargo\.toml$/, 1) ?? 0;
  const above = levels > 0 && !manifest.workspace ? ((await folder.read("Cargo.toml", levels)) ?? "") : "";
  const excluded = /^exclude *= *\[[^\]]*/m.exec(above)?.[0] ?? "";
  const isPart = /^\[workspace\b/m.test(above) && !excluded.includes(`"${pathFromAbove(folder, levels)}"`);
  const hasLibrary = Boolean(manifest.lib) || (await folder.read("src/lib.rs", 0)) !== undefined;
  const narrow = (file: TestFile): string | undefined => {
    const target = manifest.package && cargoTarget(manifest, file, hasLibrary);
    return target ? `cargo test ${target}` : undefined;
  };
  return [
    { command: `cargo test${scope}`, kind: "test", isPart, narrow },
    { command: `cargo check${scope}`, kind: "typecheck", isPart },
    { command: `cargo clippy${scope}`, kind: "lint", isPart },
    { command: `cargo build${scope}`, kind: "build", isPart },
  ];
}

/** Go tests a package, so the file's tests are picked by name. */
function goFileTests({ path, text }: TestFile): string | undefined {
  const folder = pathAsWord(`./${path}`.replace(/\/[^/]*$/, ""));
  if (!path.endsWith("_test.go") || !folder) return undefined;
  const names = [...text.matchAll(/^func ((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\(/gmu)].map(([, name]) => name);
  const filter = names.filter((name) => name !== "TestMain").join("|");
  // The closing `$` stands before a quote, where no shell expands it.
  return `go test ${folder}${filter && filter.length < 2000 ? ` -run "^(${filter})$"` : ""}`;
}

export function readGoMod(_: string, folder: Folder): Found[] {
  const hasLinter = levelOf(folder, /^\.golangci\.(?:ya?ml|toml|json)$/) !== undefined;
  return [
    { command: "go test ./...", kind: "test", narrow: goFileTests },
    { command: "go vet ./...", kind: "lint" },
    ...(hasLinter ? [{ command: "golangci-lint run --fix=false", kind: "lint" } as const] : []),
    { command: "go build ./...", kind: "build" },
  ];
}

function jvmClass({ path, stem, text }: TestFile): string | undefined {
  if (!/\.(?:java|kt|groovy|scala)$/.test(path) || !IDENTIFIER.test(stem)) return undefined;
  const within = /^package +([\w.]+)/m.exec(text)?.[1];
  return within ? `${within}.${stem}` : stem;
}

/** The project's wrapper if it has one, as it is called from `levels` above the folder. */
function wrapped(folder: Folder, program: string, levels: number): string {
  const found = levelOf(folder, new RegExp(`^${program}w$`), levels);
  return found === undefined ? program : `${"../".repeat(found - levels) || "./"}${program}w`;
}

/** A module is built from the top, with the modules that it needs. */
export async function readPom(_: string, folder: Folder): Promise<Found[]> {
  let top = 0;
  for (let level = 1; level < folder.names.length; level++) {
    const modules = [...((await folder.read("pom.xml", level)) ?? "").matchAll(/<module>\s*([^<\s]+)/g)];
    const path = pathFromAbove(folder, level)
      .split("/")
      .slice(0, level - top)
      .join("/");
    if (modules.some(([, name]) => name === path)) top = level;
  }
  const module = top > 0 ? pathAsWord(pathFromAbove(folder, top)) : "";
  if (module === undefined) return [];
  const maven = (goal: string): string => `${wrapped(folder, "mvn", top)} ${goal}${module && ` -pl ${module} -am`}`;
  const narrow = (file: TestFile): string | undefined =>
    jvmClass(file) && maven(`test -Dtest=${file.stem}${module && " -Dsurefire.failIfNoSpecifiedTests=false"}`);
  const place = { cwd: "../".repeat(top) || ".", isPart: top > 0 };
  return [
    { command: maven("test"), kind: "test", narrow, ...place },
    { command: maven("compile"), kind: "build", ...place },
  ];
}

export function readGradle(_: string, folder: Folder): Found[] {
  const top = levelOf(folder, /^settings\.gradle(?:\.kts)?$/) ?? 0;
  const project = top > 0 ? `:${pathFromAbove(folder, top).replaceAll("/", ":")}:` : "";
  if (!/^[\w:.-]*$/.test(project)) return [];
  const gradle = (task: string): string => `${wrapped(folder, "gradle", top)} ${project}${task}`;
  const narrow = (file: TestFile): string | undefined => {
    // A subproject needs no build file of its own.
    const [, below] = /^((?:\w[\w.-]*\/)*?)src\/test\//.exec(file.path) ?? [];
    const name = jvmClass(file);
    if (below === undefined || !name) return undefined;
    return gradle(`${below && !project ? ":" : ""}${below.replaceAll("/", ":")}test --tests ${name}`);
  };
  const place = { cwd: "../".repeat(top) || ".", isPart: top > 0 };
  return [
    { command: gradle("test"), kind: "test", narrow, ...place },
    { command: gradle("check"), kind: "test", ...place },
    { command: gradle("assemble"), kind: "build", ...place },
  ];
}

const SOLUTION = /\.slnx?$/;

export function readDotnet(text: string, folder: Folder, name: string): Found[] {
  const isAlone = [...(folder.names[0] ?? [])].filter((it) => /\.(?:slnx?|\w*proj)$/.test(it)).length === 1;
  const word = pathAsWord(name);
  if (!word) return [];
  const target = isAlone ? "" : ` ${word}`;
  const isPart = !SOLUTION.test(name) && levelOf(folder, SOLUTION) !== undefined;
  const narrow = ({ path, stem }: TestFile): string | undefined =>
    /\.(?:cs|fs|vb)$/.test(path) && IDENTIFIER.test(stem)
      ? `dotnet test${target} --filter FullyQualifiedName~${stem}`
      : undefined;
  const hasTests = SOLUTION.test(name) || /Test\.Sdk|IsTestProject>true|xunit|[NT]Unit|MSTest/i.test(text);
  return [
    ...(hasTests ? [{ command: `dotnet test${target}`, kind: "test", isPart, narrow } as const] : []),
    { command: `dotnet build${target}`, kind: "build", isPart },
  ];
}

export function readCMakeLists(text: string, folder: Folder): Found[] {
  if (levelOf(folder, /^CMakeLists\.txt$/, 1) !== undefined) return [];
  const build = "cmake -S . -B build && cmake --build build";
  const hasTests = /^[ \t]*(?:enable_testing *\(|include *\( *CTest\b)/im.test(text);
  const test = `${build} && ctest --test-dir build --output-on-failure`;
  return [...(hasTests ? [{ command: test, kind: "test" } as const] : []), { command: build, kind: "build" }];
}
