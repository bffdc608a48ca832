// A commit may give a name to a new owner: a folder for a file, a file for a folder, or the same name in other letters.
import { ToolError } from "../base/errors.js";
import { type FileChange, foldersOf, type Host } from "./host.js";

/** Those of the paths whose place, on some file system, is that of another or lies in another. */
export function clashing(paths: readonly string[]): Set<string> {
  if (paths.length < 2) return new Set();
  const byPlace = new Map<string, string[]>();
  for (const path of new Set(paths))
    byPlace.set(path.toLowerCase(), [...(byPlace.get(path.toLowerCase()) ?? []), path]);
  const found = new Set<string>();
  for (const [place, spellings] of byPlace) {
    const above = foldersOf(place).flatMap((folder) => byPlace.get(folder) ?? []);
    if (above.length > 0 || spellings.length > 1) for (const path of [...above, ...spellings]) found.add(path);
  }
  return found;
}

/** The paths that a commit frees or takes over. Files that it only rewrites are none of them. */
export function swappedIn(changes: readonly FileChange[]): Set<string> {
  return clashing(changes.filter(({ before, after }) => !before !== !after).map(({ path }) => path));
}

/** The changes, with the deletions that make room for others first. */
export function roomFirst(changes: readonly FileChange[], swapped: ReadonlySet<string>): FileChange[] {
  const makesRoom = ({ path, after }: FileChange): number => Number(!after && swapped.has(path));
  return changes.toSorted((a, b) => makesRoom(b) - makesRoom(a));
}

/** Whether no file has this very name, because a folder has it or the file system reads it as another spelling. */
export async function isNameOfAnother(host: Host, path: string): Promise<boolean> {
  const real = await host.resolve(path);
  return real === path ? (await host.list(path)) !== null : real.toLowerCase() === path.toLowerCase();
}

/** As `host.read`, but `null` where the name has passed to another. */
export async function readByOwnName(host: Host, path: string): Promise<Uint8Array | null> {
  return (await isNameOfAnother(host, path)) ? null : host.read(path);
}

/** Refuses to put a file where a folder is, unless the changes delete all that is in it. */
export async function ensureRoom(host: Host, changes: readonly FileChange[]): Promise<void> {
  const swapped = swappedIn(changes);
  const deleted = new Set(changes.filter(({ after }) => !after).map(({ path }) => path));
  for (const { path } of changes.filter(({ path, after }) => after && swapped.has(path))) {
    const folders = [path];
    for (const folder of folders) {
      for (const { name, kind } of (await host.list(folder)) ?? []) {
        const inside = `${folder}/${name}`;
        if (kind === "directory") folders.push(inside);
        else if (!deleted.has(inside)) {
          const message = `The path is a folder that would still hold ${inside}. Delete or move that too, or choose another path.`;
          throw new ToolError("invalid_input", message, { path });
        }
      }
    }
  }
}
