// Real processes, on Linux, macOS and Windows. Nothing here confines what a command does.
import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf, ToolError } from "../../base/errors.js";
import type { CommandHost, HostProcess, LogFile, ProcessExit, ProcessRequest } from "../command-host.js";
import { commandEnvironment } from "./command-environment.js";
import { asOneCmdLine } from "./command-line.js";
import { DiskLog } from "./command-log.js";
import { type OutputPipes, openPipes } from "./command-pipes.js";
import { Watchdog } from "./command-watchdog.js";
import { isWindows, ProcessTree } from "./process-tree.js";

/** Past this many commands with processes, those whose background children have since ended are let go. */
const SWEEP_ABOVE = 64;

/** The hosts with something to clean up if the program exits without closing them. */
const openHosts = new Set<NodeCommands>();

function abandonAll(): void {
  for (const host of openHosts) host.abandon();
}

/** Models write for bash. On Windows, `true` is cmd.exe. */
function shell(): string | true {
  return isWindows || (["/bin/bash", "/usr/bin/bash"].find(existsSync) ?? "/bin/sh");
}

function exitOf(child: ChildProcess): Promise<ProcessExit> {
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("exit", (code, signal) =>
      resolve(signal ? { code: 128 + constants.signals[signal], signal } : { code: code ?? 1 }),
    );
  });
}

function notStarted(error: unknown): Error {
  const hint = messageOf(error).includes("E2BIG")
    ? " The command or its environment is too long: put it in a file."
    : "";
  return new Error(`The shell did not start (${messageOf(error)}).${hint}`);
}

export class NodeCommands implements CommandHost {
  /** Begins the name of the variable by which each command's processes are known. */
  readonly #mark = `SYMGRAFT_COMMAND_${Math.floor(Math.random() * 2 ** 48).toString(16)}_`;
  /** The commands that may still have a process. */
  readonly #live = new Map<ProcessTree, OutputPipes>();
  readonly #logs = new Set<DiskLog>();
  #folder: string | undefined;
  #watchdog: Watchdog | undefined;
  #names = 0;
  #isClosed = false;

  constructor(readonly root: string) {}

  start({ command, cwd, env, onOutput }: ProcessRequest): HostProcess {
    if (this.#isClosed) throw new ToolError("not_allowed", "The workspace is closed. Open it again.");
    this.#guardExit();
    const mark = `${this.#mark}${++this.#names}`;
    const pipes = openPipes(() => this.#newPath(), onOutput);
    let child: ChildProcess;
    try {
      child = spawn(isWindows ? asOneCmdLine(command) : command, {
        shell: shell(),
        cwd: join(this.root, cwd),
        env: commandEnvironment({ ...env, [mark]: "1" }),
        stdio: ["ignore", ...pipes.stdio],
        // A session of its own has no terminal to prompt on, and can be signalled as one.
        detached: !isWindows,
        windowsHide: true,
      });
    } catch (error) {
      pipes.close();
      return { exited: Promise.reject(notStarted(error)), stop: async () => true };
    }
    pipes.attach(child);
    child.unref();
    const tree = new ProcessTree(child, mark, pipes.paths);
    this.#live.set(tree, pipes);
    this.#tellWatchdog();
    return { exited: this.#follow(child, tree, pipes), stop: () => this.#stop(tree) };
  }

  createLog(): LogFile {
    const log: DiskLog = new DiskLog(
      () => this.#newPath(),
      () => this.#logs.delete(log),
    );
    this.#logs.add(log);
    return log;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#live.keys()].map((tree) => this.#stop(tree)));
    this.#removeFiles();
    await this.#watchdog?.dismiss();
    openHosts.delete(this);
    if (openHosts.size === 0) process.off("exit", abandonAll);
  }

  /** Kills and removes everything at once, for a program that is exiting. */
  abandon(): void {
    for (const tree of this.#live.keys()) tree.kill();
    this.#removeFiles();
  }

  async #follow(child: ChildProcess, tree: ProcessTree, pipes: OutputPipes): Promise<ProcessExit> {
    try {
      return await exitOf(child);
    } catch (error) {
      throw notStarted(error);
    } finally {
      await pipes.drain();
      const doubtful = this.#live.size > SWEEP_ABOVE ? [...this.#live] : [[tree, pipes] as const];
      for (const [each, its] of doubtful) if (its.hasClosed() && !each.isAlive()) this.#release(each);
      this.#tellWatchdog();
    }
  }

  async #stop(tree: ProcessTree): Promise<boolean> {
    const pipes = this.#live.get(tree);
    if (!pipes) return true;
    const hasStopped = await tree.stop();
    await pipes.drain();
    if (hasStopped) this.#release(tree);
    return hasStopped;
  }

  #release(tree: ProcessTree): void {
    this.#live.get(tree)?.close();
    this.#live.delete(tree);
  }

  #guardExit(): void {
    if (openHosts.size === 0) process.on("exit", abandonAll);
    openHosts.add(this);
    if (!isWindows) this.#watchdog ??= new Watchdog(this.#mark);
  }

  #tellWatchdog(): void {
    this.#watchdog?.watch(
      [...this.#live.keys()].flatMap((tree) => tree.runningGroup ?? []),
      this.#folder,
    );
  }

  /** In a folder that only this user can read. */
  #newPath(): string {
    if (!this.#folder || !existsSync(this.#folder)) {
      this.#folder = mkdtempSync(join(tmpdir(), "symgraft-commands-"));
      this.#tellWatchdog();
    }
    return join(this.#folder, String(++this.#names));
  }

  #removeFiles(): void {
    for (const log of this.#logs) log.remove();
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }
}
