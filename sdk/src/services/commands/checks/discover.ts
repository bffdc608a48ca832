// Finds the files that declare checks, in and around a folder, and reads them.
import { messageOf, ToolError, throwIfCancelled } from "../../../base/errors.js";
import { shorten } from "../../../base/text.js";
import type { DirectoryEntry } from "../../../hosts/host.js";
import type { Session } from "../../session.js";
import { type Check, type Folder, KINDS, MEANINGS, type Reader } from "./check.js";
import { readGuide } from "./guide.js";
import { readMakefile } from "./makefile.js";
import { readPackageJson } from "./package-json.js";
import { readCargoToml, readPyproject } from "./toml.js";

const MAX_DEPTH = 3;
const MAX_FOLDERS = 2000;
const NOT_PROJECTS =
  /^(?:\..*|node_modules|bower_components|vendor|third[_-]party|target|dist|build|out|coverage|venv|site-packages|_*(?:pycache|fixtures?|testdata)_*)$/;
/** Where a guide to the folder above may be kept. */
const GUIDE_FOLDERS = [".github", "docs"];
const GUIDE = /^(?:CONTRIBUTING|AGENTS)\.md$/i;

const READERS: readonly [RegExp, Reader][] = [
  [/^package\.json$/, readPackageJson],
  [/^Cargo\.toml$/, readCargoToml],
  [/^pyproject\.toml$/, readPyproject],
  [/^(?:GNUm|M|m)akefile$/, readMakefile],
  [GUIDE, readGuide],
];

function inside(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

/** The folder, then each one above it. */
function lineage(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...lineage(folder.slice(0, Math.max(folder.lastIndexOf("/"), 0)))];
}

export class Discovery {
  readonly warnings: string[] = [];
  readonly #listings = new Map<string, DirectoryEntry[]>();

  constructor(
    readonly session: Session,
    readonly signal: AbortSignal | undefined,
  ) {}

  /** Those of the folder, then those above it of each kind that it lacks, then those of the projects below it. */
  async checksFor(path: string): Promise<Check[]> {
    const isFolder = (await this.session.host.list(path)) !== null;
    const [start = "", ...above] = lineage(path).slice(isFolder ? 0 : 1);
    if (!isFolder && !(await this.#list(start)).some(({ name }) => inside(start, name) === path)) {
      throw new ToolError("not_found", "There is no such folder or file. Check the path, or leave it out.", { path });
    }
    const checks = await this.#checksIn(start);
    for (const folder of above) {
      const lacking = KINDS.filter((kind) => !checks.some((check) => check.kind === kind));
      checks.push(...(await this.#checksIn(folder)).filter(({ kind }) => lacking.includes(kind)));
    }
    for (const folder of isFolder ? await this.#foldersBelow(start) : [])
      checks.push(...(await this.#checksIn(folder)));
    const seen = new Set<string>();
    return checks.filter(({ cwd, command }) => {
      const key = `${cwd}\0${command.replace(/^(npm|pnpm|yarn) (?:run )?/, "$1 ")}`;
      return !seen.has(key) && seen.add(key);
    });
  }

  async #foldersBelow(start: string): Promise<string[]> {
    const found: string[] = [];
    let level = [start];
    for (let depth = 0; depth < MAX_DEPTH; depth++) {
      const next: string[] = [];
      for (const folder of level) {
        for (const { name, kind } of await this.#list(folder)) {
          if (kind !== "directory" || NOT_PROJECTS.test(name)) continue;
          if (!(await this.#isWorktree(inside(folder, name)))) next.push(inside(folder, name));
        }
      }
      level = next.slice(0, MAX_FOLDERS - found.length);
      found.push(...level);
      if (level.length < next.length) {
        this.warnings.push(`Only the first ${MAX_FOLDERS} folders were looked at. Give \`path\` for another.`);
        break;
      }
    }
    return found;
  }

  /** The checks of another worktree run on other code. */
  async #isWorktree(folder: string): Promise<boolean> {
    const { host } = this.session;
    if (host.repositories?.tops.includes(folder) || !(await host.read(inside(folder, ".git")).catch(() => null)))
      return false;
    return (await host.repositories?.at(folder))?.isLinkedWorktree === true;
  }

  async #checksIn(path: string): Promise<Check[]> {
    throwIfCancelled(this.signal);
    const folders = lineage(path);
    const names: Set<string>[] = [];
    for (const each of folders) names.push(new Set((await this.#list(each)).map(({ name }) => name)));
    const folder: Folder = {
      names,
      read: (name, levels) => this.#text(inside(folders[levels] ?? "", name)).catch(() => undefined),
    };
    const checks: Check[] = [];
    for (const [source, read] of await this.#sourcesIn(path)) {
      try {
        for (const { command, kind, runs, cwd } of await read(await this.#text(source), folder)) {
          const place = (cwd === undefined ? path : await this.#folderOr(path, cwd)) || ".";
          checks.push({ command, cwd: place, kind, source, ...(runs && { runs }), ...MEANINGS[kind] });
        }
      } catch (error) {
        this.warnings.push(`${source} could not be read: ${shorten(messageOf(error).split("\n")[0] ?? "", 200)}`);
      }
    }
    return checks.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  }

  async #sourcesIn(folder: string): Promise<[string, Reader][]> {
    const entries = await this.#list(folder);
    const files = entries.filter(({ kind }) => kind !== "directory");
    const isGuideFolder = GUIDE_FOLDERS.includes(folder.split("/").at(-1) ?? "");
    const isKeptForAbove = (name: string): boolean => /^CONTRIBUTING\.md$/i.test(name);
    const sources = READERS.flatMap(([pattern, read]) =>
      files
        .filter(({ name }) => pattern.test(name) && !(isGuideFolder && isKeptForAbove(name)))
        .map(({ name }): [string, Reader] => [inside(folder, name), read]),
    );
    for (const entry of entries.filter(({ name, kind }) => kind === "directory" && GUIDE_FOLDERS.includes(name))) {
      const below = inside(folder, entry.name);
      for (const { name } of await this.#list(below))
        if (isKeptForAbove(name)) sources.push([inside(below, name), readGuide]);
    }
    return sources;
  }

  /** A guide's `cd` may name the fresh clone itself, which is no folder here. */
  async #folderOr(base: string, relative: string): Promise<string> {
    const path = await this.session.resolve(inside(base, relative)).catch(() => base);
    return (await this.session.host.list(path)) ? path : base;
  }

  async #list(folder: string): Promise<DirectoryEntry[]> {
    let entries = this.#listings.get(folder);
    if (entries) return entries;
    try {
      entries = ((await this.session.host.list(folder)) ?? []).toSorted((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      this.warnings.push(`${folder} could not be listed: ${messageOf(error)}`);
      entries = [];
    }
    this.#listings.set(folder, entries);
    return entries;
  }

  async #text(path: string): Promise<string> {
    const file = await this.session.load(await this.session.resolve(path));
    return this.session.engine.run((wasm) => wasm.decode_text(file));
  }
}
