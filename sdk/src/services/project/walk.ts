// Lists the project's files. It follows no link, so it stays in the root and meets each file once.
import type { EntryClass, IgnoreRules } from "../../../wasm/bindings.js";
import { messageOf, ToolError } from "../../base/errors.js";
import { batches, type TimeSlicer } from "../../base/scheduling.js";
import { type DirectoryEntry, sameBytes } from "../../hosts/host.js";
import type { Session } from "../session.js";

const LISTED_AT_ONCE = 32;

export interface ListedFile {
  path: string;
  size: number;
  stamp: string;
  class: EntryClass;
  /** Set for a folder that could not be listed. Its path ends in `/`. */
  failure?: string;
}

interface Folder {
  /** The rules in force in it, outermost first. An unchanged file keeps its object. */
  rules: IgnoreRules[];
  /** By name, with `/` after a folder's. */
  classes: Map<string, EntryClass>;
}

interface Visit extends Folder {
  path: string;
  entries: DirectoryEntry[];
}

export function isUnder(path: string, folder: string): boolean {
  return folder === "" || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/"));
}

/** A failure's cause, without its advice. */
export function causeOf(error: unknown): string {
  return messageOf(error).split(". ")[0] ?? "";
}

function childOf(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

function keyOf({ name, kind }: DirectoryEntry): string {
  return kind === "directory" ? `${name}/` : name;
}

function sameItems<T>(a: readonly T[], b: readonly T[], same: (a: T, b: T) => boolean = Object.is): boolean {
  return a.length === b.length && a.every((item, index) => same(item, b[index] as T));
}

export class Walker {
  /** What the last walks found, so that the engine is asked only about new names. */
  readonly #folders = new Map<string, Folder>();

  constructor(readonly session: Session) {}

  /** The files at or under `scope`. A scope that is itself ignored is listed, since the caller named it. */
  async walk(scope: string, slicer: TimeSlicer): Promise<{ files: ListedFile[]; isIgnored: boolean }> {
    const files: ListedFile[] = [];
    const visited = new Set<string>();
    let [isFound, isIgnored] = [scope === "", false];
    let level = [{ path: "", rules: [] as IgnoreRules[] }];
    while (level.length > 0) {
      const visits: Visit[] = [];
      for (const batch of batches(level, LISTED_AT_ONCE)) {
        visits.push(...(await Promise.all(batch.map(({ path, rules }) => this.#visit(path, rules, files)))));
        await slicer.yieldIfDue();
      }
      await this.#classify(visits);
      level = [];
      for (const { path: folder, entries, classes, rules } of visits) {
        visited.add(folder);
        const leadsToScope = !isUnder(folder, scope);
        for (const entry of entries) {
          const path = childOf(folder, entry.name);
          const found = classes.get(keyOf(entry)) ?? "other";
          // Imports in the scope are resolved by the manifests above it.
          const isManifest = found === "source" && entry.kind === "file" && entry.name.endsWith(".json");
          if (entry.kind === "link" || (leadsToScope && !isUnder(scope, path) && !isManifest)) continue;
          const overrides = found === "ignored";
          if (overrides && !leadsToScope) continue;
          isFound ||= path === scope;
          isIgnored ||= overrides;
          if (entry.kind === "directory") level.push({ path, rules: overrides ? [] : rules });
          else files.push({ path, size: entry.size, stamp: entry.stamp, class: overrides ? "source" : found });
        }
      }
    }
    for (const path of this.#folders.keys()) if (!visited.has(path) && isUnder(path, scope)) this.#folders.delete(path);
    if (!isFound) {
      throw new ToolError("not_found", "There is no such file or folder. Check the path with find_files.", {
        path: scope,
      });
    }
    return { files, isIgnored };
  }

  async #visit(path: string, inherited: IgnoreRules[], failures: ListedFile[]): Promise<Visit> {
    let entries: DirectoryEntry[] = [];
    try {
      entries = (await this.session.host.list(path)) ?? [];
    } catch (error) {
      if (path === "") throw error;
      failures.push({ path: `${path}/`, size: 0, stamp: "", class: "source", failure: causeOf(error) });
    }
    const known = this.#folders.get(path);
    const files = await this.#ignoreFiles(path, entries);
    const before = known?.rules.at(-1);
    const own = before?.folder === path && sameItems(before.files, files, sameBytes) ? before : { folder: path, files };
    const rules = files.length > 0 ? [...inherited, own] : inherited;
    // Names that are gone would otherwise pile up.
    const isValid = known && sameItems(known.rules, rules) && known.classes.size <= 2 * entries.length;
    const folder = isValid ? known : { rules, classes: new Map() };
    this.#folders.set(path, folder);
    return { path, entries, ...folder };
  }

  async #ignoreFiles(folder: string, entries: DirectoryEntry[]): Promise<Uint8Array[]> {
    const files: Uint8Array[] = [];
    const has = (name: string, kind: string): boolean => entries.some((it) => it.name === name && it.kind === kind);
    const names = [has(".git", "directory") && ".git/info/exclude", has(".gitignore", "file") && ".gitignore"];
    for (const name of names) {
      if (!name) continue;
      // Git too goes on without an ignore file that it cannot read.
      const bytes = await this.session.host
        .resolve(childOf(folder, name))
        .then((path) => this.session.host.read(path))
        .catch(() => null);
      if (bytes) files.push(bytes);
    }
    return files;
  }

  async #classify(visits: Visit[]): Promise<void> {
    const unknown = visits.flatMap((visit) =>
      visit.entries.filter((entry) => !visit.classes.has(keyOf(entry))).map((entry) => ({ visit, key: keyOf(entry) })),
    );
    if (unknown.length === 0) return;
    // Under an ignored scope some folders inherit no rules, but those are alone on their level.
    const rules = [...new Set(unknown.flatMap(({ visit }) => visit.rules))];
    const paths = unknown.map(({ visit, key }) => childOf(visit.path, key));
    const classes = await this.session.engine.run((wasm) => wasm.classify_entries({ rules, paths }));
    for (const [index, { visit, key }] of unknown.entries()) visit.classes.set(key, classes[index] ?? "other");
  }
}
