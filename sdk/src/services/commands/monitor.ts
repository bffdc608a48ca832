import type { CommandStatus } from "../../../wasm/bindings.js";
import type { StreamName } from "../../hosts/command-host.js";
import type { CommandData } from "./result.js";

export type OutputListener = (text: string, stream: StreamName) => void;

/** One command, as a user interface sees it. */
export interface CommandView {
  readonly handle: string;
  readonly command: string;
  /** Relative to the root, which is `.`. */
  readonly cwd: string;
  /** In milliseconds since 1970. */
  readonly startedAt: number;
  readonly status: CommandStatus;
  /** Present once the command has ended. */
  readonly result: (CommandData & { text: string }) | undefined;
  /** Gives the end of the output so far, then each new piece, cleaned. Returns how to stop following. */
  follow(listener: OutputListener): () => void;
  /** Stops the whole process tree. */
  stop(): Promise<void>;
}

export interface CommandEvent {
  type: "started" | "ended";
  command: CommandView;
}

/** A listener's fault must not break the command that it listens to. */
export function notify<Arguments extends unknown[]>(
  listeners: Iterable<(...values: Arguments) => void>,
  ...values: Arguments
): void {
  for (const listener of [...listeners]) {
    try {
      listener(...values);
    } catch (error) {
      console.error(error);
    }
  }
}

/** Give one to a workspace, or to several, as the option `commandMonitor`. */
export class CommandMonitor {
  readonly #running = new Set<CommandView>();
  readonly #listeners = new Set<(event: CommandEvent) => void>();

  /** Oldest first. */
  running(): CommandView[] {
    return [...this.#running];
  }

  /** Returns how to unsubscribe. */
  subscribe(listener: (event: CommandEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Called by the workspace. */
  publish(event: CommandEvent): void {
    if (event.type === "started") this.#running.add(event.command);
    else this.#running.delete(event.command);
    notify(this.#listeners, event);
  }
}
