// Gives each operation of `ast_edit` its file, and finds the files that the call must read first.
import type { EngineOperation } from "../../../wasm/bindings.js";
import { ADDRESSED_ACTIONS } from "../../../wasm/tables.js";
import { ToolError } from "../../base/errors.js";
import { ensureWritable } from "../../hosts/paths.js";
import type { CallContext } from "../session.js";
import { isFolder, locate, splitName } from "../symbols/locate.js";
import { asSpelled, ensureNoLink, filesUnder } from "./whole-files.js";

type Given = Omit<EngineOperation, "path">;

export class OperationPaths {
  readonly operations: EngineOperation[] = [];
  readonly paths = new Set<string>();
  /** The files that are moved or deleted whole. */
  readonly wholeFiles: string[] = [];
  readonly movedFolders: string[] = [];
  /** By the path as it was written. Undefined for a folder. */
  readonly #files = new Map<string, string | undefined>();

  constructor(readonly context: CallContext) {}

  async add(given: Given, written: string | undefined): Promise<void> {
    const operation = await (/^(move|delete)_file$/.test(given.action)
      ? this.#ofWholeFile(given, written)
      : this.#ofCode(given, written));
    this.operations.push(operation);
  }

  async #file(written: string | undefined): Promise<string | undefined> {
    if (!written) return undefined;
    if (!this.#files.has(written)) {
      const { session } = this.context;
      const path = await session.resolveForWriting(written);
      // An edit of one file lists no folder.
      const isFile = (await session.seen.get(path)) || (await session.host.read(path).catch(() => null));
      this.#files.set(written, !isFile && (await isFolder(session, path)) ? undefined : path);
    }
    return this.#files.get(written);
  }

  async #ofCode(given: Given, written: string | undefined): Promise<EngineOperation> {
    const { session } = this.context;
    const hasAddress = given.name?.trim() && (ADDRESSED_ACTIONS as readonly string[]).includes(given.action);
    const named = hasAddress ? await splitName(session, { path: written, name: given.name ?? "" }) : undefined;
    const path =
      (await this.#file(named?.path ?? written)) ??
      (named ? await this.#declaring(named.path, named.name, given) : await session.resolveForWriting(demand(written)));
    this.paths.add(path);
    const value =
      given.action === "move" && given.value?.trim()
        ? await session.resolveForWriting(given.value.trim())
        : given.value;
    return { ...given, path, value, name: named?.name ?? given.name };
  }

  /** The index knows the files as they were, so a name that an earlier operation wrote or moved is looked for in those. */
  async #declaring(folder: string | undefined, name: string, { target }: Given): Promise<string> {
    const [first = "", ...members] = name.split(/\W+/).filter(Boolean);
    const writes = ({ newCode, value }: EngineOperation) =>
      `${newCode ?? ""} ${value ?? ""}`.split(/\W+/).some((word) => word === first || word === members.at(-1));
    let path = await locate(this.context, { path: folder, name }, target, this.operations.findLast(writes)?.path);
    for (const { action, path: from, name: moved, value = "" } of this.operations) {
      if (action === "move" && from === path && moved === first) path = value;
      if (action === "move_file" && `${path}/`.startsWith(`${from}/`)) path = value + path.slice(from.length);
    }
    ensureWritable(path);
    return path;
  }

  async #ofWholeFile(given: Given, written: string | undefined): Promise<EngineOperation> {
    const { session } = this.context;
    const path = await session.resolveForWriting(demand(written));
    await ensureNoLink(session, demand(written), path);
    const movesFolder = await isFolder(session, path);
    if (movesFolder && (given.action === "delete_file" || path === "")) {
      throw new ToolError(
        "invalid_input",
        `The path is ${path ? "a folder" : "the root"}. Give each of its files in an operation of its own.`,
        { path },
      );
    }
    const files = movesFolder ? await filesUnder(session, path) : [path];
    // A folder that an earlier operation makes is not there yet.
    const isMade = this.operations.some((it) =>
      [it.path, it.value].some((own) => own === path || own?.startsWith(`${path}/`)),
    );
    for (const file of isMade && !movesFolder ? [] : files) {
      this.paths.add(file);
      this.wholeFiles.push(file);
    }
    if (movesFolder) this.movedFolders.push(path);
    const destination = given.action === "move_file" ? given.value?.trim() : undefined;
    return { ...given, path, value: destination ? await this.#destination(path, destination, files) : given.value };
  }

  async #destination(from: string, written: string, files: string[]): Promise<string> {
    const { session } = this.context;
    const isInto = /[\\/]$/.test(written) && files[0] === from;
    const given = isInto ? written + from.slice(from.lastIndexOf("/") + 1) : written;
    const resolved = await session.resolveForWriting(given);
    const to = resolved === from ? asSpelled(session, given, from) : resolved;
    const isTaken =
      resolved !== from &&
      !this.movedFolders.includes(to) &&
      (await isFolder(session, to)) &&
      (await filesUnder(session, to)).length > 0;
    if (isTaken) {
      throw new ToolError(
        "already_exists",
        `${to} is a folder already. Give the whole new path, as in ${to}/${from.replace(/^.*\//, "")}.`,
        { path: to },
      );
    }
    // The engine asks for the other new paths. This one the host must see beside the old.
    if (resolved === from && files[0] === from) this.paths.add(to);
    return to;
  }
}

function demand(path: string | undefined): string {
  if (path) return path;
  throw new ToolError("invalid_input", "`path` is missing. Give it for the call, or for each operation.");
}
