// Finds the files that declare checks, in and around a folder, and reads them.
import { messageOf, ToolError, throwIfCancelled } from "../../../base/errors.js";
import { TimeSlicer } from "../../../base/scheduling.js";
import { shorten } from "../../../base/text.js";
import { childOf, type DirectoryEntry, foldersOf } from "../../../hosts/host.js";
import { isUnder, Walker } from "../../project/walk.js";
import type { Session } from "../../session.js";
import { type Check, type Folder, type Found, KINDS, MEANINGS, pathAsWord, type Reader, stepsOf } from "./check.js";
import { readGuide } from "./guide.js";
import { ruffFixes } from "./python.js";
import { READERS } from "./readers.js";
import { isTestFile, testFileAmong } from "./test-files.js";
import { readWorkflow } from "./workflow.js";

const MAX_DEPTH = 3;
const MAX_FOLDERS = 2000;
const NOT_PROJECTS =
  /^(?:\..*|node_modules|bower_components|vendor|third[_-]party|target|dist|build|out|coverage|venv|site-packages|_*(?:pycache|fixtures?|testdata)_*)$/;
/** Where a guide to the folder above may be kept. */
const GUIDE_FOLDERS = [".github", "docs"];
const WORKFLOWS = ".github/workflows";

/** A check, with what only discovery needs of it. */
interface Candidate extends Pick<Found, "isPart" | "narrow"> {
  check: Check;
}

/** The same for each way to spell one command. */
function keyOf(cwd: string, command: string): string {
  return `${cwd}\0${command.replace(/^(npm|pnpm|yarn|composer) (?:run |run-script )?/, "$1 ")}`;
}

/** The folder, then each one above it. */
function lineage(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...lineage(folder.slice(0, Math.max(folder.lastIndexOf("/"), 0)))];
}

export class Discovery {
  readonly warnings: string[] = [];
  readonly #listings = new Map<string, DirectoryEntry[]>();
  readonly #candidates = new Map<string, Candidate[]>();
  readonly #rejected = new Set<string>();

  constructor(
    readonly session: Session,
    readonly signal: AbortSignal | undefined,
  ) {}

  /**
   * A file's own, then those of the folder, then those above it of each kind that it lacks, then those of the projects
   * below it.
   */
  async checksFor(path: string): Promise<Check[]> {
    const isFolder = (await this.session.host.list(path)) !== null;
    const [start = "", ...above] = lineage(path).slice(isFolder ? 0 : 1);
    if (!isFolder && !(await this.#list(start)).some(({ name }) => childOf(start, name) === path)) {
      throw new ToolError("not_found", "There is no such folder or file. Check the path, or leave it out.", { path });
    }
    const found = [...(await this.#checksIn(start))];
    for (const folder of above) {
      const lacking = KINDS.filter((kind) => !found.some(({ check }) => check.kind === kind));
      found.push(...(await this.#checksIn(folder)).filter(({ check }) => lacking.includes(check.kind)));
    }
    const programOf = ({ check }: Candidate): string | undefined => check.command.split(" ")[0];
    const wholes = new Set(found.map(programOf));
    for (const folder of isFolder ? await this.#foldersBelow(start) : []) {
      const below = await this.#checksIn(folder);
      found.push(...below.filter((it) => !it.isPart || !wholes.has(programOf(it))));
      for (const it of below) if (!it.isPart) wholes.add(programOf(it));
    }
    const own = isFolder ? undefined : await this.#checkOfFile(path);
    const seen = new Set<string>();
    return [...(own ? [own] : []), ...found.map(({ check }) => check)].filter(({ cwd, command }) => {
      const key = keyOf(cwd, command);
      return !seen.has(key) && seen.add(key) && !this.#callsRejected(cwd, command);
    });
  }

  #callsRejected(cwd: string, command: string): boolean {
    return stepsOf(command).some((step) => {
      const words = step.split(" ");
      return words.some((_, index) => this.#rejected.has(keyOf(cwd, words.slice(0, index + 1).join(" "))));
    });
  }

  /** Runs the file's tests, or those of the test file that is named after it. */
  async #checkOfFile(file: string): Promise<Check | undefined> {
    const textOf = (path: string): Promise<string> => this.#text(path).catch(() => "");
    const path = isTestFile(file, await textOf(file)) ? file : await this.#testFileOf(file);
    if (path === undefined) return undefined;
    const text = await textOf(path);
    const stem = path.slice(path.lastIndexOf("/") + 1).replace(/\.\w+$/, "");
    for (const folder of lineage(path).slice(1)) {
      const relative = folder ? path.slice(folder.length + 1) : path;
      const word = pathAsWord(relative);
      if (word === undefined) return undefined;
      for (const { check, narrow } of await this.#checksIn(folder)) {
        const command = narrow?.({ path: relative, word, stem, text });
        const { cwd, kind, source } = check;
        if (command) return { command, cwd, kind, source, ...MEANINGS[kind] };
      }
    }
    return undefined;
  }

  async #testFileOf(file: string): Promise<string | undefined> {
    for (const folder of lineage(file).slice(1)) {
      if (!(await this.#checksIn(folder)).some(({ narrow }) => narrow)) continue;
      const found = testFileAmong(await this.#unignored(folder, () => true), file);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** The files under `scope` that git does not ignore, in the folders that `enters` allows. */
  async #unignored(scope: string, enters: (folder: string) => boolean): Promise<string[]> {
    const list = async (folder: string): Promise<DirectoryEntry[]> => {
      const isWanted = isUnder(scope, folder) || (!NOT_PROJECTS.test(folder.split("/").at(-1) ?? "") && enters(folder));
      return isWanted ? this.#list(folder) : [];
    };
    const walker = new Walker(this.session, { list, read: (path) => this.session.host.read(path) });
    const { files } = await walker.walk(scope, new TimeSlicer(this.signal));
    return files.map(({ path }) => path).filter((path) => isUnder(path, scope));
  }

  async #foldersBelow(start: string): Promise<string[]> {
    const depthOf = (folder: string): number => (folder === "" ? 0 : folder.split("/").length);
    const entered: string[] = [];
    const enters = (folder: string): boolean =>
      depthOf(folder) - depthOf(start) <= MAX_DEPTH && entered.push(folder) <= MAX_FOLDERS;
    const withFiles = new Set((await this.#unignored(start, enters)).flatMap(foldersOf));
    if (entered.length > MAX_FOLDERS) {
      this.warnings.push(`Only the first ${MAX_FOLDERS} folders were looked at. Give \`path\` for another.`);
    }
    const found: string[] = [];
    const worktrees: string[] = [];
    for (const folder of entered.filter((it) => withFiles.has(it))) {
      if (await this.#isWorktree(folder)) worktrees.push(folder);
      if (!worktrees.some((worktree) => isUnder(folder, worktree))) found.push(folder);
    }
    return found;
  }

  /** The checks of another worktree run on other code. */
  async #isWorktree(folder: string): Promise<boolean> {
    const { host } = this.session;
    if (host.repositories?.tops.includes(folder) || !(await host.read(childOf(folder, ".git")).catch(() => null)))
      return false;
    return (await host.repositories?.at(folder))?.isLinkedWorktree === true;
  }

  async #checksIn(path: string): Promise<Candidate[]> {
    throwIfCancelled(this.signal);
    const known = this.#candidates.get(path);
    if (known) return known;
    const sources = await this.#sourcesIn(path);
    if (sources.length === 0) return [];
    const folder = await this.#folder(path);
    const found: Candidate[] = [];
    for (const [source, read] of sources) {
      try {
        const name = source.slice(source.lastIndexOf("/") + 1);
        for (const { command, kind, runs, cwd, ...more } of await read(await this.#text(source), folder, name)) {
          const place = (cwd === undefined ? path : await this.#folderOr(path, cwd)) || ".";
          found.push({
            check: { command, cwd: place, kind, source, ...(runs && { runs }), ...MEANINGS[kind] },
            ...more,
          });
        }
      } catch (error) {
        this.warnings.push(`${source} could not be read: ${shorten(messageOf(error).split("\n")[0] ?? "", 200)}`);
      }
    }
    found.sort((a, b) => KINDS.indexOf(a.check.kind) - KINDS.indexOf(b.check.kind));
    this.#candidates.set(path, found);
    return found;
  }

  async #folder(path: string): Promise<Folder> {
    const folders = lineage(path);
    const names: Set<string>[] = [];
    for (const each of folders) names.push(new Set((await this.#list(each)).map(({ name }) => name)));
    const read: Folder["read"] = async (name, levels) =>
      names[levels]?.has(name.split("/")[0] ?? "")
        ? this.#text(childOf(folders[levels] ?? "", name)).catch(() => undefined)
        : undefined;
    const reject = (command: string): void => void this.#rejected.add(keyOf(path || ".", stepsOf(command)[0] ?? ""));
    return { path, names, read, reject, ruffFixes: await ruffFixes({ names, read }) };
  }

  async #sourcesIn(folder: string): Promise<[string, Reader][]> {
    const entries = await this.#list(folder);
    const files = entries.filter(({ kind }) => kind !== "directory");
    const isGuideFolder = GUIDE_FOLDERS.includes(folder.split("/").at(-1) ?? "");
    const isKeptForAbove = (name: string): boolean => /^CONTRIBUTING\.md$/i.test(name);
    const sources = READERS.flatMap(([pattern, read]) =>
      files
        .filter(({ name }) => pattern.test(name) && !(isGuideFolder && isKeptForAbove(name)))
        .map(({ name }): [string, Reader] => [childOf(folder, name), read]),
    );
    for (const entry of entries.filter(({ name, kind }) => kind === "directory" && GUIDE_FOLDERS.includes(name))) {
      const below = childOf(folder, entry.name);
      for (const { name } of await this.#list(below))
        if (isKeptForAbove(name)) sources.push([childOf(below, name), readGuide]);
      if (entry.name !== ".github") continue;
      for (const { name } of await this.#list(childOf(folder, WORKFLOWS)))
        if (/\.ya?ml$/.test(name)) sources.push([childOf(folder, `${WORKFLOWS}/${name}`), readWorkflow]);
    }
    return sources;
  }

  /** A guide's `cd` may name the fresh clone itself, which is no folder here. */
  async #folderOr(base: string, relative: string): Promise<string> {
    const path = await this.session.resolve(childOf(base, relative)).catch(() => base);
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
