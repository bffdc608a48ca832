// Finishes or rolls back the commits of processes that died. It never overwrites what someone changed since.
import fs from "node:fs";
import { join, relative, sep } from "node:path";
import { messageOf } from "../../base/errors.js";
import { ensureWritable, relativePath } from "../paths.js";
import { readFile, realLocation } from "./files.js";
import {
  copyPaths,
  type Entry,
  hashOf,
  type Intent,
  JOURNAL_VERSION,
  journalPath,
  put,
  removeFolders,
  type Side,
  succeeds,
  type Verdict,
} from "./journal.js";
import { leftoversIn, newCommitId } from "./owner.js";

interface Found {
  path: string;
  file: string;
  entry: Entry;
  /** Undefined if the copy is gone, or is not whole. */
  old: Side | undefined;
  new: Side | undefined;
  state: "old" | "new" | "torn" | "foreign";
}

/** A journal may have come with a cloned repository, so its paths get the checks of a caller's. */
function isOurs(root: string, path: string): boolean {
  try {
    ensureWritable(path);
    return path !== "" && relativePath(path, []) === path && realLocation(join(root, path)) === join(root, path);
  } catch {
    return false;
  }
}

/** Whether `now` is what writing `next` over `previous` leaves if it is stopped part of the way. */
function isTorn(now: Uint8Array, previous: Uint8Array, next: Uint8Array): boolean {
  let written = 0;
  while (written < now.length && now[written] === next[written]) written++;
  return Buffer.compare(now.subarray(written), previous.subarray(written)) === 0;
}

function inspect(root: string, intent: Intent, entry: Entry, index: number): Found {
  const path = intent.paths[index] ?? "";
  const found: Found = { path, file: join(root, path), entry, old: undefined, new: undefined, state: "foreign" };
  if (!isOurs(root, path)) return found;
  const side = (name: "old" | "new", hash: string | null, mode: number | undefined): Side | undefined => {
    if (hash === null) return { bytes: null };
    const copy = copyPaths(root, intent, index, name).find((it) =>
      fs.lstatSync(it, { throwIfNoEntry: false })?.isFile(),
    );
    const bytes = copy ? readFile(copy, path) : null;
    return hashOf(bytes) === hash ? { bytes, copy, mode } : undefined;
  };
  succeeds(() => {
    found.old = side("old", entry.before, entry.old_mode);
    found.new = side("new", entry.after, entry.mode);
    const now = readFile(found.file, path);
    const [hash, old, next] = [hashOf(now), found.old?.bytes, found.new?.bytes];
    const hasNewMode = (): boolean => (fs.statSync(found.file).mode & 0o7777) === entry.mode;
    if (hash === entry.after && (hash !== entry.before || hasNewMode())) found.state = "new";
    else if (hash === entry.before) found.state = "old";
    else if (entry.in_place && now && old && next && (isTorn(now, old, next) || isTorn(now, next, old)))
      found.state = "torn";
  });
  return found;
}

/** A file that was renamed into place and changed afterwards has the edit, with someone's work on top. */
function allowsFinishing({ state, entry, new: next }: Found): boolean {
  if (state === "foreign") return !entry.in_place && next === undefined;
  return state === "new" || next !== undefined;
}

function settle(root: string, intent: Intent, entries: Entry[], verdict: Verdict | undefined): string {
  const files = entries.map((entry, index) => inspect(root, intent, entry, index));
  const finishes = verdict !== "abort" && files.some(({ state }) => state !== "old") && files.every(allowsFinishing);
  const left: string[] = [];
  for (const found of files) {
    const goal = finishes ? "new" : "old";
    const side = found[goal];
    if (found.state === goal) continue;
    if (found.state === "foreign" || !side) left.push(found.path);
    else put(found.file, side, found.entry.in_place);
  }
  const outcome = `An interrupted edit of ${intent.paths.join(", ")} was ${finishes ? "finished" : "rolled back"}.`;
  return left.length > 0 ? `${outcome} Changed since, and left alone: ${left.join(", ")}.` : outcome;
}

/** A line with no ending was cut short, and does not count. */
function readJournal(file: string): [Intent?, Entry[]?, Verdict?] {
  const lines = String(readFile(file, file) ?? "")
    .split("\n")
    .slice(0, -1);
  const [intent, entries] = lines.slice(0, 2).map((line) => JSON.parse(line)) as [Intent?, Entry[]?];
  // A verdict may follow what is left of one that was cut short.
  const verdict = (["done", "abort"] as const).find((word) =>
    lines.slice(2).some((line) => line.endsWith(`"${word}"`)),
  );
  return [intent, entries, verdict];
}

function recoverOne(root: string, journal: string): string | undefined {
  const [known] = readJournal(journal);
  if (known && known.version !== JOURNAL_VERSION) throw new Error(`its format is version ${known.version}`);
  if (known && !/^[0-9a-z-]+$/.test(known.id)) throw new Error("it is damaged");
  // Of several processes that find the journal, one gets to rename it.
  const claimed = journalPath(root, newCommitId(), "recovery");
  if (!succeeds(() => fs.renameSync(journal, claimed))) return undefined;
  succeeds(() => fs.lutimesSync(claimed, new Date(), new Date()));
  const [intent, entries, verdict] = readJournal(claimed);
  let outcome: string | undefined;
  if (intent) {
    if (entries && verdict !== "done") {
      outcome = settle(root, intent, entries, verdict);
      succeeds(() => fs.appendFileSync(claimed, '"done"\n'));
    }
    for (const index of intent.paths.keys()) {
      const copies = (["old", "new"] as const).flatMap((side) => copyPaths(root, intent, index, side));
      const isInside = (copy: string): boolean => isOurs(root, relative(root, copy).replaceAll(sep, "/"));
      for (const copy of copies.filter(isInside)) succeeds(() => fs.unlinkSync(copy));
    }
    removeFolders(
      root,
      intent.folders.filter((folder) => isOurs(root, folder)),
    );
  }
  fs.unlinkSync(claimed);
  return outcome;
}

/** `isBusy`: another process is recovering a commit right now. */
export function recover(root: string): { notes: string[]; isBusy: boolean } {
  const notes: string[] = [];
  const journals = () => leftoversIn(root).filter(({ kind }) => kind === "journal" || kind === "recovery");
  const found = journals();
  for (const { name } of found.filter((journal) => !journal.isHeld)) {
    try {
      const outcome = recoverOne(root, join(root, name));
      if (outcome) notes.push(outcome);
    } catch (error) {
      notes.push(
        `The journal of an interrupted edit could not be followed (${messageOf(error)}). See the .symgraft-* files in the root.`,
      );
    }
  }
  return { notes, isBusy: found.length > 0 && journals().some(({ kind, isHeld }) => kind === "recovery" && isHeld) };
}
