// The names of a commit's temporary files say whose they are, so that others can tell whether to wait.
import fs from "node:fs";
import { hostname } from "node:os";
import { threadId } from "node:worker_threads";
import { errorCode } from "./files.js";

/** How long a file counts as held if its process is on another machine, or in another container. */
export const REMOTE_HOLD_MS = 10_000;
/** The same where a process id may have been given to another process, and nothing tells. */
const LONGEST_COMMIT_MS = 600_000;
const NAME = /^\.symgraft-(([0-9a-z]+)-(\d+)-(\d+)-(\d+)-[0-9a-z]+)\.(journal|recovery|\d+\.(?:new|old))$/;

function attempt(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** On Linux, when the process began, or "dead" if only its exit code is left. */
function birthOf(pid: number): string | undefined {
  const fields = attempt(() => fs.readFileSync(`/proc/${pid}/stat`, "latin1"))
    ?.split(") ")
    .at(-1)
    ?.split(" ");
  return fields && (fields[0] === "Z" || fields[0] === "X" ? "dead" : fields[19]);
}

let identity: { machine: string; prefix: string } | undefined;

function self(): { machine: string; prefix: string } {
  if (identity) return identity;
  const place = `${hostname()} ${attempt(() => fs.readlinkSync("/proc/self/ns/pid"))}`;
  const machine = [...place]
    .reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0, 0)
    .toString(36);
  identity = { machine, prefix: `${machine}-${process.pid}-${birthOf(process.pid) ?? 0}-${threadId}-` };
  return identity;
}

export function newCommitId(): string {
  return self().prefix + Math.floor(Math.random() * 2 ** 32).toString(36);
}

export interface Leftover {
  name: string;
  id: string;
  kind: string;
  isHeld: boolean;
}

function isHeld(file: string, [, id = "", machine, pid, birth]: RegExpExecArray): boolean {
  // A commit never yields, so this thread's other commits are over.
  if (id.startsWith(self().prefix)) return false;
  const age = (): number => Math.abs(Date.now() - (fs.lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0));
  if (machine !== self().machine) return age() < REMOTE_HOLD_MS;
  const born = birthOf(Number(pid));
  if (born !== undefined && born !== birth) return false;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (errorCode(error) !== "EPERM") return false;
  }
  return (born !== undefined && Number(pid) !== process.pid) || age() < LONGEST_COMMIT_MS;
}

/** The temporary files in a folder, but for those of the commit `ownId`. */
export function leftoversIn(folder: string, ownId = ""): Leftover[] {
  return fs.readdirSync(folder).flatMap((name) => {
    const parts = name.startsWith(".symgraft-") ? NAME.exec(name) : null;
    if (!parts || parts[1] === ownId) return [];
    return [{ name, id: parts[1] ?? "", kind: parts[6] ?? "", isHeld: isHeld(`${folder}/${name}`, parts) }];
  });
}
