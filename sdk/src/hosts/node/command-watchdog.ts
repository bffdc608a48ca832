// A small shell that outlives the host program, and cleans up after it if it is killed.
import { type ChildProcess, spawn } from "node:child_process";
import { Socket } from "node:net";

/** It keeps the last two lines that it was sent, and acts when its input ends, which no signal can prevent. */
const SCRIPT = `
trap '' HUP INT TERM
while read -r next && IFS= read -r folder; do groups=$next logs=$folder; done
for group in $groups; do kill -s KILL -- "-$group"; done
marked=$(grep -ls "$1" /proc/[0-9]*/environ)
[ -n "$logs" ] && writers=$(find /proc/[0-9]*/fd/[12] -maxdepth 0 -lname "*/\${logs##*/}/* (deleted)")
for file in $marked $writers; do file=\${file#/proc/}; kill -s KILL "\${file%%/*}"; done
[ -n "$logs" ] && rm -rf -- "$logs"
`;

export class Watchdog {
  readonly #child: ChildProcess;
  readonly #ended: Promise<unknown>;

  /** It kills the groups that it is told of, and on Linux whatever has `mark` in its environment or writes to our pipes. */
  constructor(mark: string) {
    const child = spawn("/bin/sh", ["-c", SCRIPT, "symgraft-watchdog", mark], {
      cwd: "/",
      // No inherited variable may pass for one of the script's.
      env: { PATH: process.env.PATH },
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    // Commands run without a watchdog too.
    this.#ended = new Promise((resolve) => child.on("error", resolve).on("exit", resolve));
    child.stdin?.on("error", () => {});
    if (child.stdin instanceof Socket) child.stdin.unref();
    child.unref();
    this.#child = child;
  }

  watch(groups: number[], folder = ""): void {
    this.#child.stdin?.write(`${groups.join(" ")}\n${folder.includes("\n") ? "" : folder}\n`);
  }

  async dismiss(): Promise<void> {
    this.#child.ref();
    this.#child.kill("SIGKILL");
    await this.#ended;
  }
}
