// How a command's output reaches the host.
import { type ChildProcess, execFileSync } from "node:child_process";
import { closeSync, constants, openSync, readSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { ProcessRequest } from "../command-host.js";
import { STREAMS } from "../command-host.js";

const CHUNK_BYTES = 64 * 1024;
/** The most that a pipe can hold. Reading no more than this keeps a noisy background child from holding up the call. */
const PIPE_BYTES = 1024 * 1024;
const DRAIN_MS = 100;

type OnOutput = ProcessRequest["onOutput"];

export interface OutputPipes {
  /** For the child's stdout and stderr. */
  readonly stdio: readonly (number | "pipe")[];
  /** The names under which a process's open files show the pipes. */
  readonly paths: readonly string[];
  attach(child: ChildProcess): void;
  /** Delivers what has been written so far, whether or not a process still holds the pipes. */
  drain(): Promise<void>;
  /** Whether every writer has gone. */
  hasClosed(): boolean;
  close(): void;
}

/** Each chunk is handled before the next is read, so one buffer serves every command. */
const chunk = Buffer.allocUnsafe(CHUNK_BYTES);

class Fifo {
  readonly #reader: number;
  readonly #socket: Socket;
  #writer: number | undefined;

  constructor(
    path: string,
    readonly deliver: (bytes: Uint8Array) => void,
  ) {
    this.#reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const callback = (length: number): void => deliver(chunk.subarray(0, length));
    const options = { fd: this.#reader, writable: false, onread: { buffer: chunk, callback } };
    this.#socket = new Socket(options).on("error", () => this.close()).unref();
    this.#writer = openSync(path, constants.O_WRONLY);
    rmSync(path);
  }

  get writer(): number | "pipe" {
    return this.#writer ?? "pipe";
  }

  get hasClosed(): boolean {
    return this.#socket.destroyed;
  }

  closeWriter(): void {
    if (this.#writer !== undefined) closeSync(this.#writer);
    this.#writer = undefined;
  }

  drain(): void {
    for (let total = 0; total < PIPE_BYTES && !this.hasClosed; ) {
      const length = this.#readNow();
      if (length === undefined) return;
      if (length === 0) this.close();
      else this.deliver(chunk.subarray(0, length));
      total += length;
    }
  }

  close(): void {
    this.closeWriter();
    this.#socket.destroy();
  }

  #readNow(): number | undefined {
    try {
      return readSync(this.#reader, chunk);
    } catch {
      // EAGAIN: the pipe is empty, and a background child holds it open.
      return undefined;
    }
  }
}

/**
 * Node's own pipes are sockets, on which `> /dev/stderr` fails on Linux, and they allocate for each chunk.
 * Real pipes have neither fault.
 */
function namedPipes(newPath: () => string, onOutput: OnOutput): OutputPipes | undefined {
  const fifos: Fifo[] = [];
  const close = (): void => {
    for (const fifo of fifos) fifo.close();
  };
  try {
    const named = STREAMS.map((name) => ({ name, path: newPath() }));
    const paths = named.map(({ path }) => path);
    execFileSync("mkfifo", paths, { stdio: "ignore" });
    for (const { name, path } of named) fifos.push(new Fifo(path, (bytes) => onOutput(name, bytes)));
    return {
      stdio: fifos.map((fifo) => fifo.writer),
      paths,
      attach() {
        for (const fifo of fifos) fifo.closeWriter();
      },
      async drain() {
        for (const fifo of fifos) fifo.drain();
      },
      hasClosed: () => fifos.every((fifo) => fifo.hasClosed),
      close,
    };
  } catch {
    close();
    return undefined;
  }
}

function nodePipes(onOutput: OnOutput): OutputPipes {
  const sockets: Socket[] = [];
  const hasClosed = (): boolean => sockets.every((socket) => socket.destroyed);
  return {
    stdio: ["pipe", "pipe"],
    paths: [],
    attach(child) {
      for (const name of STREAMS) {
        const socket = child[name];
        if (!(socket instanceof Socket)) continue;
        socket.on("data", (bytes: Buffer) => onOutput(name, bytes)).on("error", () => socket.destroy());
        sockets.push(socket.unref());
      }
    },
    async drain() {
      // Each turn of the event loop reads what is waiting, so count turns as well as time.
      const deadline = performance.now() + DRAIN_MS;
      for (let turn = 0; !hasClosed() && (turn < 3 || performance.now() < deadline); turn++) await nextTurn();
    },
    hasClosed,
    close() {
      for (const socket of sockets) socket.destroy();
    },
  };
}

export function openPipes(newPath: () => string, onOutput: OnOutput): OutputPipes {
  return (process.platform === "linux" ? namedPipes(newPath, onOutput) : undefined) ?? nodePipes(onOutput);
}
