// Lists the files that git would show. It follows no link, so it stays in the root and meets each file once.
import type { EntryClass, IgnoreRules } from "../../../wasm/bindings.js";
import { messageOf, ToolError } from "../../base/errors.js";
import { batches, type TimeSlicer } from "../../base/scheduling.js";
import { childOf, type DirectoryEntry, foldersOf, type Host, isTemporary, sameBytes } from "../../hosts/host.js";
import { InnerRepositories } from "../../hosts/inner-repositories.js";
import type { Repository, RepositoryHost } from "../../hosts/repository-host.js";
import type { Session } from "../session.js";
import { WorkTree } from "./work-tree.js";

const LISTED_AT_ONCE = 32;

export interface ListedFile {
  path: string;
  size: number;
  stamp: string;
  class: EntryClass;
  mode?: number | undefined;
  /** Why it cannot be read. The path of a folder that was not listed ends in `/`. */
  failure?: string | undefined;
}

/** A folder, with what holds in it. */
interface Place {
  path: string;
  tree: WorkTree;
  /** Outermost first. */
  rules: IgnoreRules[];
  /** It is ignored, so that only what git tracks in it counts. */
  isIgnored?: boolean;
}

/** What the engine has said of a folder's entries, by name, with `/` after a folder's. */
interface Verdicts {
  classes: Map<string, EntryClass>;
  /** For the tracked entries that the rules ignore. */
  withoutRules: Map<string, EntryClass>;
}

type Visit = Place & Verdicts & { entries: DirectoryEntry[] };

interface Listing {
  scope: string;
  files: ListedFile[];
  /** The files and folders that were met and left out. */
  passed: string[];
  folders: Set<string>;
  /** The scope is no part of the project. */
  isIgnored: boolean;
}

export function isUnder(path: string, folder: string): boolean {
  return folder === "" || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/"));
}

/** A failure's cause, without its advice. */
export function causeOf(error: unknown): string {
  return messageOf(error).split(". ")[0] ?? "";
}

function keyOf({ name, kind }: DirectoryEntry): string {
  return kind === "directory" ? `${name}/` : name;
}

export function unlisted(folder: string, failure: string): ListedFile {
  return { path: `${folder}/`, size: 0, stamp: "", class: "source", failure };
}

function sameItems<T>(a: readonly T[], b: readonly T[], same: (a: T, b: T) => boolean): boolean {
  return a.length === b.length && a.every((item, index) => same(item, b[index] as T));
}

function sameRules(a: IgnoreRules, b: IgnoreRules): boolean {
  return a === b || (a.folder === b.folder && sameItems(a.files, b.files, sameBytes));
}

function isIgnoredIn({ isIgnored, classes }: Visit, entry: DirectoryEntry): boolean {
  return isIgnored || classes.get(keyOf(entry)) === "ignored";
}

function classIn(visit: Visit, entry: DirectoryEntry): EntryClass {
  if (!isIgnoredIn(visit, entry)) return visit.classes.get(keyOf(entry)) ?? "other";
  return (visit.tree.tracks(childOf(visit.path, entry.name)) && visit.withoutRules.get(keyOf(entry))) || "ignored";
}

export class Walker {
  /** What the last walks found, so that the engine is asked only about new names. */
  readonly #folders = new Map<string, Place & Verdicts>();
  readonly #repositories: RepositoryHost;

  /** `source` stands in for the host's own files. */
  constructor(
    readonly session: Session,
    readonly source: Pick<Host, "list" | "read"> = session.host,
  ) {
    this.#repositories = session.host.repositories ?? new InnerRepositories(session.host);
  }

  /** The files at or under `scope`. A scope that is itself ignored is listed, since the caller named it. */
  async walk(scope: string, slicer: TimeSlicer): Promise<Listing> {
    const listing: Listing = { scope, files: [], passed: [], folders: new Set(), isIgnored: false };
    const visited = listing.folders;
    let isFound = scope === "";
    let level: Place[] = [{ path: "", tree: new WorkTree(""), rules: [] }];
    while (level.length > 0) {
      const visits: Visit[] = [];
      for (const batch of batches(level, LISTED_AT_ONCE)) {
        visits.push(...(await Promise.all(batch.map((place) => this.#visit(place, listing)))));
        await slicer.yieldIfDue();
      }
      await this.#classify(visits);
      level = [];
      for (const visit of visits) {
        const { path: folder, tree, rules } = visit;
        visited.add(folder);
        const leadsToScope = !isUnder(folder, scope);
        for (const entry of visit.entries) {
          const { name, kind, size, stamp, mode, failure } = entry;
          const path = childOf(folder, name);
          const found = classIn(visit, entry);
          // Imports in the scope are resolved by the manifests above it.
          const isManifest = found === "source" && kind === "file" && name.endsWith(".json");
          if (kind === "link" || found === "ignored") listing.passed.push(path);
          if (kind === "link" || (leadsToScope && !isUnder(scope, path) && !isManifest)) continue;
          if (found === "ignored" && !leadsToScope) continue;
          const isIgnored = isIgnoredIn(visit, entry);
          const overrides = found === "ignored" || (isIgnored && path === scope);
          isFound ||= path === scope;
          listing.isIgnored ||= overrides;
          if (kind === "file")
            listing.files.push({ path, size, stamp, mode, failure, class: overrides ? "source" : found });
          else if (failure) listing.files.push(unlisted(path, failure));
          else level.push(overrides ? { path, tree: new WorkTree(path), rules: [] } : { path, tree, rules, isIgnored });
        }
      }
    }
    for (const path of this.#folders.keys()) if (!visited.has(path) && isUnder(path, scope)) this.#folders.delete(path);
    if (!isFound) {
      throw new ToolError("not_found", "There is no such file or folder. Check the path with find_files.", {
        path: scope,
      });
    }
    return listing;
  }

  async #visit(outer: Place, listing: Listing): Promise<Visit> {
    const { path } = outer;
    let entries = await this.#list(path, listing);
    const isTop = this.#repositories.tops.includes(path);
    // To git, a folder in which it tracks files is an ordinary one, whatever else is there.
    const mayBegin = isTop || (entries.some(({ name }) => name === ".git") && !outer.tree.tracksUnder(path));
    const repository = mayBegin ? await this.#repositories.at(path) : undefined;
    if (repository && outer.tree.excludesRepositoryAt(path)) {
      if (isUnder(listing.scope, path)) listing.isIgnored = true;
      else {
        entries = [];
        listing.passed.push(path);
        const reason = "it is a git repository of its own, and no submodule; a search looks there if `path` names it";
        if (!repository.isLinkedWorktree) listing.files.push(unlisted(path, reason));
      }
    }
    const place = repository ? await this.#begin(path, repository, listing) : outer;
    const rules = await this.#withOwnRules(place, entries);
    const known = this.#folders.get(path);
    // Names that are gone would otherwise pile up.
    const isValid =
      known?.tree.isLike(place.tree) &&
      sameItems(known.rules, rules, sameRules) &&
      known.classes.size <= 2 * entries.length;
    const kept = known && isValid ? known : { ...place, rules, classes: new Map(), withoutRules: new Map() };
    this.#folders.set(path, kept);
    return { ...place, entries, rules: kept.rules, classes: kept.classes, withoutRules: kept.withoutRules };
  }

  async #list(path: string, { files }: Listing): Promise<DirectoryEntry[]> {
    try {
      const entries = await this.source.list(path);
      if (entries || (path !== "" && !this.#repositories.tops.includes(path))) {
        return entries?.filter(({ name }) => !isTemporary(name)) ?? [];
      }
      throw new ToolError("not_found", "The workspace's folder is gone. Open it again where it is now.");
    } catch (error) {
      if (path === "") throw error;
      files.push(unlisted(path, causeOf(error)));
      return [];
    }
  }

  /** The rules of the folders around a repository do not hold inside it. */
  async #begin(path: string, repository: Repository, { files }: Listing): Promise<Place> {
    const { prefix, rules, tracked, ignoresCase } = repository;
    if (typeof tracked === "string") {
      const reason = `git's index could not be read (${causeOf(tracked)}), so ignored files that it tracks are left out`;
      files.push(unlisted(childOf(path, ".git"), reason));
    }
    const paths = foldersOf(prefix).map((folder) => `${folder}/`);
    const request = { rules, paths, ignores_case: ignoresCase };
    const classes = prefix ? await this.session.engine.run((wasm) => wasm.classify_entries(request)) : [];
    // Whoever opens an ignored folder means to see its files.
    return { path, tree: new WorkTree(path, repository), rules: classes.includes("ignored") ? [] : rules };
  }

  async #withOwnRules({ path, tree, rules }: Place, entries: DirectoryEntry[]): Promise<IgnoreRules[]> {
    if (!entries.some(({ name, kind }) => name === ".gitignore" && kind === "file")) return rules;
    // Git too goes on without an ignore file that it cannot read.
    const bytes = await this.source.read(childOf(path, ".gitignore")).catch(() => null);
    if (!bytes) return rules;
    const folder = tree.pathOf(path);
    const weaker = rules.find((it) => it.folder === folder);
    return [...rules.filter((it) => it !== weaker), { folder, files: [...(weaker?.files ?? []), bytes] }];
  }

  async #classify(visits: Visit[]): Promise<void> {
    await this.#ask(visits, "classes", () => true);
    const isTracked = (visit: Visit, entry: DirectoryEntry): boolean =>
      isIgnoredIn(visit, entry) && visit.tree.tracks(childOf(visit.path, entry.name));
    await this.#ask(visits, "withoutRules", isTracked);
  }

  /** Fills in the verdicts of one kind that are wanted and not yet known. */
  async #ask(visits: Visit[], kind: keyof Verdicts, isWanted: (visit: Visit, entry: DirectoryEntry) => boolean) {
    const byTree = new Map<WorkTree, { visit: Visit; key: string }[]>();
    for (const visit of visits) {
      for (const entry of visit.entries) {
        if (!isWanted(visit, entry) || visit[kind].has(keyOf(entry))) continue;
        const item = { visit, key: keyOf(entry) };
        byTree.get(visit.tree)?.push(item) ?? byTree.set(visit.tree, [item]);
      }
    }
    for (const [tree, unknown] of byTree) {
      const rules = kind === "classes" ? [...new Set(unknown.flatMap(({ visit }) => visit.rules))] : [];
      const paths = unknown.map(({ visit, key }) => childOf(tree.pathOf(visit.path), key));
      const request = { rules, paths, ignores_case: tree.ignoresCase };
      const classes = await this.session.engine.run((wasm) => wasm.classify_entries(request));
      for (const [index, { visit, key }] of unknown.entries()) visit[kind].set(key, classes[index] ?? "other");
    }
  }
}
