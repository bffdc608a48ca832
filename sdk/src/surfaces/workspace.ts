import type { ErrorCode, ErrorDetails } from "../../wasm/bindings.js";
import type { CallOptions } from "../base/call.js";
import { messageOf, ToolError, throwIfCancelled } from "../base/errors.js";
import { readInput, unknownName } from "../base/input.js";
import { clip, shorten, TEXT_LIMIT } from "../base/text.js";
import type { ModuleLoader } from "../engine/modules.js";
import type { Host } from "../hosts/host.js";
import { Changes } from "../services/changes/changes.js";
import { Starts } from "../services/changes/starts.js";
import { ChangeTracker } from "../services/changes/tracker.js";
import type { WorkspaceOptions } from "../services/options.js";
import { Session } from "../services/session.js";
import { COMMAND_LINE } from "../services/work/shelves.js";
import { type ToolData, type ToolInput, type ToolName, toolsByName } from "../tools/index.js";
import type { Tool } from "../tools/tool.js";
import { runInOrder, withWarnings } from "./in-order.js";

export interface Failure {
  ok: false;
  text: string;
  error: { code: ErrorCode; message: string } & ErrorDetails;
}

export type Success<Name extends ToolName> = { ok: true; text: string } & ToolData<Name>;
export type ToolResult<Name extends ToolName = ToolName> = Success<Name> | Failure;

/** `steps` is what the tool calls the parts of its input. */
export function failure(thrown: unknown, steps: string): Failure {
  const { code, message, details } =
    thrown instanceof ToolError
      ? thrown
      : new ToolError("internal", `Unexpected failure: ${messageOf(thrown)}. Try again, and report this.`);
  const operation = details.operation_index === undefined ? "" : ` in ${steps}[${details.operation_index}]`;
  const place = details.path === undefined ? "" : ` (${shorten(details.path, 300)})`;
  const current = details.current_code && `It is now:\n${details.current_code}`;
  const text = [`${code}${operation}${place}: ${message}`, details.excerpt, current].filter(Boolean).join("\n");
  return { ok: false, text: clip(text, TEXT_LIMIT, "read_code has the rest"), error: { code, message, ...details } };
}

const sessions = new WeakMap<Workspace, Session>();

/** For the surfaces in this repository. It is not part of the package's API. */
export function sessionOf(workspace: Workspace): Session {
  const session = sessions.get(workspace);
  if (!session) throw new ToolError("internal", "This is not a workspace.");
  return session;
}

/** Waits for the start of the review, so that whatever is written from now on shows in it. */
export async function whenOpen<H extends Host>(workspace: Workspace<H>): Promise<Workspace<H>> {
  await sessionOf(workspace).service(Starts).latest;
  return workspace;
}

/** The tools, on one set of files, for one caller. */
export class Workspace<H extends Host = Host> {
  /** For an interface in which a person keeps or reverts what the caller changed. */
  readonly changes: Changes;
  readonly #session: Session;
  #closing: Promise<void> | undefined;

  constructor(
    readonly host: H,
    loadModule: ModuleLoader,
    options: WorkspaceOptions = {},
  ) {
    this.#session = new Session(host, loadModule, options);
    this.changes = new Changes(this.#session);
    sessions.set(this, this.#session);
    const tracker = this.#session.service(ChangeTracker);
    this.#session.onLoad = (path, bytes) => tracker.noteRead(path, bytes);
    // Most runs of the command line only read, and need no start.
    if (options.resume !== COMMAND_LINE) void this.#session.service(Starts).current();
  }

  /** Runs a tool. It never throws: a failure is a result. */
  call<Name extends ToolName>(name: Name, input: ToolInput<Name>, options?: CallOptions): Promise<ToolResult<Name>>;
  /** For a name and an input that come from a model. */
  call<Name extends string>(
    name: string extends Name ? Name : never,
    input: unknown,
    options?: CallOptions,
  ): Promise<ToolResult>;
  async call(name: string, input: unknown, options?: CallOptions): Promise<{ ok: boolean; text: string }> {
    const session = this.#session;
    const notes = (): string[] => [...session.recovery.take(), ...session.shelves.takeWarnings()];
    let steps = "operations";
    try {
      session.ensureOpen();
      if (!Object.hasOwn(toolsByName, name)) throw unknownName("tool", String(name), Object.keys(toolsByName));
      const tool = toolsByName[name as ToolName] as Tool<unknown, object>;
      const read = readInput(input, tool.inputSchema);
      if (name === "apply_patch") steps = read.patch ? "the patch's files" : "edits";
      if (session.options.readOnly && !tool.readOnly && read.dry_run !== true) {
        throw new ToolError(
          "not_allowed",
          `The workspace is read-only, so ${name} is off. Ask the user to allow changes.`,
        );
      }
      throwIfCancelled(options?.signal);
      const result = await runInOrder(tool, read, { ...options, session });
      return { ok: true, ...withWarnings(result, notes()) };
    } catch (error) {
      return withWarnings(failure(error, steps), notes());
    }
  }

  /** Waits for edits under way, then stops the workspace's commands and workers. */
  close(): Promise<void> {
    this.#closing ??= this.#session.close();
    return this.#closing;
  }
}
