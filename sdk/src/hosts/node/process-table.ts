// The machine's live processes: from /proc on Linux, and from `ps` on macOS.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  /** Where the system does not tell, the group. */
  session: number;
  /** Tells a process from a later one with the same id. Later is larger. */
  started: number;
  /** Whether its environment holds the text. */
  hasVariable(text: string): boolean;
  /** Whether its stdout or stderr is the file, which has been unlinked. */
  writesTo(path: string): boolean;
}

/** A process may end, or be another user's, at any point. */
function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

function procFields(pid: number): string[] {
  const stat = orEmpty(() => readFileSync(`/proc/${pid}/stat`, "latin1"));
  // The name, in brackets, may hold anything.
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

const STARTED_FIELD = 19;

function fromProc(pid: number): ProcessEntry[] {
  const fields = procFields(pid);
  const [state, parent, group, session] = fields;
  if (!state || state === "Z" || state === "X") return [];
  const isOpenAs = (descriptor: number, path: string): boolean =>
    orEmpty(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`)) === `${path} (deleted)`;
  const entry: ProcessEntry = {
    pid,
    parent: Number(parent),
    group: Number(group),
    session: Number(session),
    started: Number(fields[STARTED_FIELD]),
    hasVariable: (text) => orEmpty(() => readFileSync(`/proc/${pid}/environ`, "latin1")).includes(text),
    writesTo: (path) => isOpenAs(1, path) || isOpenAs(2, path),
  };
  return [entry];
}

function fromPs(line: string): ProcessEntry[] {
  const [, pid, parent, group, state, started = "", rest = ""] =
    /^ *(\d+) +(\d+) +(\d+) +(\S+) +(.{24}) (.*)$/.exec(line) ?? [];
  if (!state || state.startsWith("Z")) return [];
  const entry: ProcessEntry = {
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    session: Number(group),
    started: Date.parse(started) || 0,
    hasVariable: (text) => rest.includes(text),
    writesTo: () => false,
  };
  return [entry];
}

/** A time that no descendant of the process started before, in the unit of `started`. */
export function startOf(pid: number): number {
  return process.platform === "linux" ? Number(procFields(pid)[STARTED_FIELD] ?? 0) : 0;
}

/** Empty if the system cannot be asked. */
export function processTable(): ProcessEntry[] {
  if (process.platform === "linux") {
    const names = orEmpty(() => readdirSync("/proc").join(" ")).split(" ");
    return names.filter((name) => /^\d+$/.test(name)).flatMap((name) => fromProc(Number(name)));
  }
  const withEnvironment = process.platform === "darwin" ? "-E" : "-e";
  const listing = spawnSync("/bin/ps", ["-axww", withEnvironment, "-o", "pid=,ppid=,pgid=,stat=,lstart=,command="], {
    encoding: "latin1",
    env: { LC_ALL: "C" },
    maxBuffer: 256 * 1024 * 1024,
  });
  return (listing.stdout ?? "").split("\n").flatMap(fromPs);
}
