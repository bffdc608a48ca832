// Finishes or rolls back the commits of processes that died. It never overwrites what someone changed since.
import fs from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { messageOf } from "../../base/errors.js";
import { listSome } from "../../base/text.js";
import { ensureWritable, relativePath } from "../paths.js";
import { clashing } from "../swaps.js";
import { readByOwnName, readFile, realLocation, statOf } from "./files.js";
import { flushFile, flushFolders } from "./flush.js";
import {
  copyPaths,
  type Entry,
  foldersTouched,
  hashOf,
  type Intent,
  JOURNAL_VERSION,
  journalPath,
  makeRoom,
  put,
  removeFolders,
  type Side,
  succeeds,
  type Verdict,
} from "./journal.js";
import { type Leftover, leftoversIn, newCommitId } from "./owner.js";

const NAMED_PATHS = 8;

export interface Survey {
  /** What was finished or rolled back just now. */
  settled: string[];
  /** Why files may still be half written. */
  unsettled: string[];
  /** By another process, which is alive. */
  isBeingWritten: boolean;
  isBeingRecovered: boolean;
}

interface Found {
  path: string;
  file: string;
  entry: Entry;
  /** Undefined if the copy is gone, or is not whole. */
  old: Side | undefined;
  new: Side | undefined;
  state: "old" | "new" | "torn" | "foreign";
}

function isLink(file: string): boolean {
  return statOf(file) !== undefined && fs.lstatSync(file).isSymbolicLink();
}

/** A journal may have come with a cloned repository, so its paths get the checks of a caller's. */
function isOurs(root: string, path: string): boolean {
  try {
    ensureWritable(path);
    const [file, real] = [join(root, path), realLocation(join(root, path))];
    // Half way through a rename that changes only capitals, both names lead to one file.
    const isSame = dirname(real) === dirname(file) && real.toLowerCase() === file.toLowerCase();
    return path !== "" && relativePath(path, []) === path.replaceAll("\\", "/") && isSame && !isLink(file);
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

/** Whether a folder holds a file that is none of the commit's. */
function holdsOthers(root: string, folder: string, { paths }: Intent): boolean {
  const own = new Set(paths.map((path) => join(root, path)));
  const holds = (parent: string): boolean =>
    fs.readdirSync(parent, { withFileTypes: true }).some((entry) => {
      const file = join(parent, entry.name);
      return entry.isDirectory() ? holds(file) : !own.has(file);
    });
  return statOf(folder)?.isDirectory() === true && holds(folder);
}

function inspect(root: string, intent: Intent, entry: Entry, index: number, isSwapped: boolean): Found {
  const path = intent.paths[index] ?? "";
  const found: Found = { path, file: join(root, path), entry, old: undefined, new: undefined, state: "foreign" };
  if (!isOurs(root, path)) return found;
  const side = (name: "old" | "new", hash: string | null, mode: number | undefined): Side | undefined => {
    if (hash === null) return { bytes: null };
    const copy = copyPaths(root, intent, index, name).find((it) => statOf(it)?.isFile() && !isLink(it));
    const bytes = copy ? readFile(copy, path) : null;
    return hashOf(bytes) === hash ? { bytes, copy, mode } : undefined;
  };
  succeeds(() => {
    found.old = side("old", entry.before, entry.old_mode);
    found.new = side("new", entry.after, entry.mode);
    if (isSwapped && entry.after !== null && holdsOthers(root, found.file, intent)) return;
    const now = (isSwapped ? readByOwnName : readFile)(found.file, path);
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
  const swapped = clashing(intent.paths);
  const files = entries.map((entry, index) =>
    inspect(root, intent, entry, index, swapped.has(intent.paths[index] ?? "")),
  );
  const finishes = verdict !== "abort" && files.some(({ state }) => state !== "old") && files.every(allowsFinishing);
  const left: string[] = [];
  const goal = finishes ? "new" : "old";
  // Deletions come first, since they may make room.
  for (const found of files.toSorted((a, b) => Number(Boolean(a[goal]?.bytes)) - Number(Boolean(b[goal]?.bytes)))) {
    const side = found[goal];
    if (found.state === goal) continue;
    if (found.state === "foreign" || !side) left.push(found.path);
    else {
      if (side.bytes && swapped.has(found.path)) makeRoom(found.file);
      put(found.file, side, found.entry.in_place);
      if (side.bytes) succeeds(() => flushFile(found.file));
    }
  }
  // The commit may have been one that had to survive a power cut, and its journal is about to go.
  const ours = (paths: string[]): string[] => paths.filter((path) => isOurs(root, path));
  succeeds(() =>
    flushFolders(foldersTouched(root, { ...intent, paths: ours(intent.paths), folders: ours(intent.folders) })),
  );
  const outcome = `An interrupted edit of ${listSome(intent.paths, NAMED_PATHS)} was ${finishes ? "finished" : "rolled back"}.`;
  return left.length > 0
    ? `${outcome} Changed since, and left alone: ${left.join(", ")}. Check these against the rest.`
    : outcome;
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

/** The files that a commit may be half way through: it has begun to write, and has no verdict that ends it. */
function pathsUnderWay(journal: string): string | undefined {
  const [intent, entries, verdict] = readJournal(journal);
  return intent && entries && verdict !== "done" ? listSome(intent.paths, NAMED_PATHS) : undefined;
}

function journalsIn(root: string): Leftover[] {
  try {
    return leftoversIn(root).filter(({ kind }) => kind === "journal" || kind === "recovery");
  } catch {
    // Whatever next reads or writes there says what is wrong with the root.
    return [];
  }
}

export function recover(root: string, isReadOnly: boolean): Survey {
  const survey: Survey = { settled: [], unsettled: [], isBeingWritten: false, isBeingRecovered: false };
  const follow = (journals: Leftover[], step: (file: string, journal: Leftover) => void): void => {
    for (const journal of journals) {
      try {
        step(join(root, journal.name), journal);
      } catch (error) {
        survey.unsettled.push(
          `The journal of an interrupted edit could not be followed (${messageOf(error)}), so files may be half written. See the .symgraft-* files in the root.`,
        );
      }
    }
  };
  const isOursToSettle = ({ isHeld }: Leftover): boolean => !isHeld && !isReadOnly;
  const found = journalsIn(root);
  follow(found.filter(isOursToSettle), (file) => {
    const outcome = recoverOne(root, file);
    if (outcome) survey.settled.push(outcome);
  });
  // Another process may have claimed a journal meanwhile.
  const others = found.length > 0 ? journalsIn(root).filter((journal) => !isOursToSettle(journal)) : [];
  follow(others, (file, { kind, isHeld }) => {
    survey.isBeingRecovered ||= isHeld && kind === "recovery";
    const paths = pathsUnderWay(file);
    if (paths === undefined) return;
    survey.isBeingWritten ||= isHeld;
    survey.unsettled.push(
      isHeld
        ? `The tree may be half written: another process is in the middle of an edit of ${paths}. Try again shortly.`
        : `The tree is half written: an edit of ${paths} was interrupted, and this workspace is read-only. Opening it for writing repairs that.`,
    );
  });
  return survey;
}
