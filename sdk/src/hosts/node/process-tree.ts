// Finds and ends all the processes that one command started, and no other.
import { type ChildProcess, spawnSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type ProcessEntry, processTable, startOf } from "./process-table.js";

export const isWindows = process.platform === "win32";

const GRACE_MS = 2000;
/** How long a killed process may take to go. */
const KILL_MS = 3000;
const POLL_MS = 25;

function send(target: number, signal: NodeJS.Signals): void {
  try {
    process.kill(target, signal);
  } catch {
    // It has ended, or is not ours to end: the next look at the table tells which.
  }
}

export class ProcessTree {
  readonly #started: number;
  /** The start of each process found so far, by id. It stays a member when its parent dies. */
  #known = new Map<number, number>();
  #stopping: Promise<boolean> | undefined;

  /** `mark` names a variable that only this command's processes inherit. */
  constructor(
    readonly shell: ChildProcess,
    readonly mark: string,
    readonly pipePaths: readonly string[],
  ) {
    this.#started = shell.pid === undefined ? 0 : startOf(shell.pid);
  }

  /** Until the shell's exit is collected, its id cannot be anyone else's. */
  get runningGroup(): number | undefined {
    return this.shell.exitCode === null && this.shell.signalCode === null ? this.shell.pid : undefined;
  }

  isAlive(): boolean {
    return this.runningGroup !== undefined || this.#members().length > 0;
  }

  /** Gives false if a process survives. */
  stop(): Promise<boolean> {
    this.#stopping ??= this.#stop().finally(() => {
      this.#stopping = undefined;
    });
    return this.#stopping;
  }

  kill(): void {
    this.#signal("SIGKILL");
  }

  async #stop(): Promise<boolean> {
    const start = performance.now();
    this.#signal("SIGTERM");
    while (this.isAlive()) {
      const waited = performance.now() - start;
      if (waited >= GRACE_MS) this.kill();
      await sleep(POLL_MS);
      if (waited >= GRACE_MS + KILL_MS) return !this.isAlive();
    }
    return true;
  }

  #signal(signal: NodeJS.Signals): void {
    if (isWindows) {
      // Windows has no gentle way to end a console program from outside.
      const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
      if (this.runningGroup)
        spawnSync(taskkill, ["/pid", String(this.runningGroup), "/T", "/F"], { windowsHide: true });
      return;
    }
    const members = this.#members();
    // A signal to the group also reaches a child that is forked at this moment.
    const group = this.runningGroup ?? members.find((member) => member.group === this.shell.pid)?.group;
    if (group !== undefined) send(-group, signal);
    for (const member of members) if (member.group !== group) send(member.pid, signal);
  }

  #members(): ProcessEntry[] {
    const leader = this.shell.pid;
    if (isWindows || leader === undefined) return [];
    const table = processTable().filter(({ pid, started }) => started >= this.#started && pid !== process.pid);
    const isIdReused = this.runningGroup === undefined && table.some(({ pid }) => pid === leader);
    const members = new Set(
      table.filter(
        (entry) =>
          (entry.session === leader && !isIdReused) ||
          this.#known.get(entry.pid) === entry.started ||
          entry.hasVariable(`${this.mark}=`) ||
          this.pipePaths.some(entry.writesTo),
      ),
    );
    // The loop also visits what it adds.
    for (const member of members) for (const entry of table) if (entry.parent === member.pid) members.add(entry);
    this.#known = new Map([...members].map(({ pid, started }) => [pid, started]));
    return [...members];
  }
}
