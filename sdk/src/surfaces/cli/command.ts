import type { Progress } from "../../base/call.js";
import type { Workspace } from "../workspace.js";
import type { Arguments, Flags } from "./arguments.js";

/** A tool's result, or one in the same form. */
export interface Outcome {
  ok: boolean;
  text: string;
}

export interface Invocation extends Arguments {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  /** Opens the workspace that the flags describe. It is closed when the command ends. */
  open(): Promise<Workspace>;
  /** Calls a tool in that workspace, with progress and cancellation. */
  call(tool: string, input: unknown): Promise<Outcome>;
  /** From now on, what commands print is passed on as it comes. */
  follow(): void;
}

export interface Command {
  /** Its arguments, as the help shows them: `<required>` and `[optional]`. */
  usage: string;
  summary: string;
  examples: string[];
  flags: Flags;
  /** Gives nothing if standard output is not the place for a result. */
  run(invocation: Invocation): Promise<Outcome | undefined>;
  /** Prints a result for a person, where that differs from a model's text. */
  show?(outcome: Outcome): void;
  /** For a result that is no failure, in place of the usual codes. */
  exitCode?(outcome: Outcome): number;
  /** Without `--resume` it has no part in the command line's history. */
  startsAfresh?: boolean;
  /** Its flags for the workspace are those of a server that it sets up, and not its own. */
  describesServer?: boolean;
}
