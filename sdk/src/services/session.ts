import type { FileInput } from "../../wasm/bindings.js";
import type { CallOptions } from "../base/call.js";
import { ToolError } from "../base/errors.js";
import { Engine } from "../engine/engine.js";
import type { ModuleLoader } from "../engine/modules.js";
import type { Host } from "../hosts/host.js";
import { ensureWritable, relativePath } from "../hosts/paths.js";
import { RecoveryNotes } from "./changes/recovery-notes.js";
import type { WorkspaceOptions } from "./options.js";
import { Turns } from "./turns.js";
import { SeenFiles } from "./work/seen.js";
import { Shelves } from "./work/shelves.js";

/** State that one group of tools keeps for the life of a workspace. */
export interface Service {
  close?(): void | Promise<void>;
}

export interface CallContext extends CallOptions {
  session: Session;
  /** Lets later calls go ahead, for a call that has seen all it needs of the files. */
  endTurn?: (() => void) | undefined;
}

/** What the tools of one workspace share. */
export class Session {
  readonly engine: Engine;
  readonly recovery: RecoveryNotes;
  readonly turns = new Turns();
  readonly shelves: Shelves;
  readonly seen: SeenFiles;
  /** Told of each file that a tool loads. */
  onLoad: ((path: string, bytes: Uint8Array | null) => Promise<void>) | undefined;
  readonly #services = new Map<unknown, Service>();
  #isClosed = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly host: Host,
    loadModule: ModuleLoader,
    readonly options: WorkspaceOptions,
  ) {
    this.engine = new Engine(loadModule);
    this.shelves = new Shelves(host, options.resume || undefined);
    this.seen = new SeenFiles(this.shelves);
    this.recovery = new RecoveryNotes(host, options.readOnly);
  }

  ensureOpen(): void {
    if (this.#isClosed) throw new ToolError("not_allowed", "The workspace is closed. Open it again.");
  }

  /** The workspace's one instance of a service, made on first use. */
  service<T extends object>(kind: new (session: Session) => T): T {
    const service = (this.#services.get(kind) as T | undefined) ?? new kind(this);
    this.#services.set(kind, service);
    return service;
  }

  /** Runs work that reads or changes what the caller has seen, after all earlier such work, within a call's turn. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** The one name of a path from a tool's input. */
  resolve(given: string): Promise<string> {
    return this.host.resolve(relativePath(given, this.host.roots));
  }

  /** The same for a path from a listing or the engine, in which a backslash may be part of a name. */
  async realNameOf(path: string): Promise<string> {
    const plain = relativePath(path, this.host.roots);
    return this.host.resolve(plain === path.replaceAll("\\", "/") ? path : plain);
  }

  async resolveForWriting(given: string): Promise<string> {
    ensureWritable(relativePath(given, this.host.roots));
    const path = await this.resolve(given);
    ensureWritable(path);
    return path;
  }

  /** A file as it is now, ready for the engine. `path` is resolved. */
  async load(path: string): Promise<FileInput> {
    const bytes = await this.host.read(path);
    await this.onLoad?.(path, bytes);
    return { path, bytes: bytes ?? undefined, seen: (await this.seen.get(path))?.symbols };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#services.values()].map((service) => service.close?.()));
    await this.turns.ended();
    await this.#queue;
    this.shelves.close();
    await this.host.close?.();
    this.engine.release();
  }
}
