// LSP with one running server. A cold server gives partial answers without saying so, so each query waits out its work.
import { setMaxListeners } from "node:events";
import { basename } from "node:path";
import type * as Rpc from "vscode-jsonrpc/node";
import type { ServerPlace } from "../../../../wasm/bindings.js";
import type { ServerDiagnostic, ServerQueries, ServerView } from "../../language-server-host.js";
import { Connection } from "./connection.js";
import type { ServerSpec } from "./discovery.js";
import { Documents } from "./documents.js";
import { fieldOf, pathOf, readDiagnostics, readEdits, readPlaces } from "./replies.js";

/** A server may publish a file's syntax errors first, and the rest a little later. */
const QUIET_MS = 400;
/** So many calls in a row that ran out of time without a word from the server mean that it hangs. */
const MOST_SILENT_CALLS = 2;

const CAPABILITIES = {
  general: { positionEncodings: ["utf-16"] },
  window: { workDoneProgress: true },
  workspace: { configuration: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  textDocument: { publishDiagnostics: { versionSupport: true }, diagnostic: { dynamicRegistration: true } },
  experimental: { serverStatusNotification: true },
};

export class LspClient {
  readonly #connection: Connection;
  readonly #documents: Documents;
  readonly #initialized: Promise<void>;
  /** The titles of the server's work under way, by token. */
  readonly #tasks = new Map<unknown, string>();
  readonly #published = new Map<string, { items: unknown; at: number }>();
  #isPulled = false;
  #problem: string | undefined;
  #silentCalls = 0;
  #hasSpoken = false;

  constructor(
    readonly root: string,
    readonly spec: ServerSpec,
    library: typeof Rpc,
  ) {
    this.#connection = new Connection(root, spec.command, library);
    this.#documents = new Documents(root, spec, this.#connection);
    if (spec.reportsStatus) this.#tasks.set("status", "Loading the project");
    const { rpc } = this.#connection;
    rpc.onRequest((method, params) => this.#reply(method, params));
    rpc.onNotification((method, params) => this.#note(method, params));
    rpc.onUnhandledProgress((params) => this.#note("$/progress", params));
    rpc.listen();
    this.#initialized = this.#initialize();
    this.#initialized.catch(() => void this.stop());
  }

  get isUsable(): boolean {
    return !this.#connection.failure && this.#silentCalls < MOST_SILENT_CALLS;
  }

  async show(view: ServerView): Promise<ServerQueries> {
    const { signal } = view;
    // Each request under way listens to it.
    setMaxListeners(0, signal);
    this.#hasSpoken = false;
    const noteSilence = (): void => {
      const isSilent = signal.reason?.name === "TimeoutError" && !this.#hasSpoken;
      this.#silentCalls = isSilent ? this.#silentCalls + 1 : 0;
    };
    signal.addEventListener("abort", noteSilence, { once: true });
    await this.#connection.during(this.#initialized, signal);
    // A server that cannot be asked publishes only for a file that it takes for new.
    this.#documents.close(this.#isPulled ? view.shown : undefined);
    this.#documents.reportChanges(view.stamps);
    await this.#catchUp(signal);
    this.#published.clear();
    this.#documents.open(view);
    await this.#catchUp(signal);
    const at = ({ path, line, character }: ServerPlace) => ({
      textDocument: { uri: this.#documents.uriOf(path) },
      position: { line, character },
    });
    const [ask, { root }, context] = [this.#ask.bind(this, view), this, { includeDeclaration: true }];
    return {
      diagnostics: (path) => this.#diagnostics(view, path),
      references: async (place) => readPlaces(root, await ask("references", { ...at(place), context })),
      definitions: async (place) => readPlaces(root, await ask("definition", at(place))),
      rename: async (place, newName) => readEdits(root, await ask("rename", { ...at(place), newName })),
    };
  }

  stop(): Promise<void> {
    return this.#connection.stop();
  }

  async #initialize(): Promise<void> {
    const { initializationOptions, settings = {} } = this.spec;
    const rootUri = this.#documents.uriOf("");
    const workspaceFolders = [{ uri: rootUri, name: basename(this.root) }];
    const params = { processId: process.pid, rootUri, workspaceFolders, capabilities: CAPABILITIES };
    const never = new AbortController().signal;
    const reply = await this.#connection.request("initialize", { ...params, initializationOptions }, never);
    const capabilities = fieldOf(reply, "capabilities");
    if (!capabilities) throw new Error("it does not speak LSP");
    if ((fieldOf(capabilities, "positionEncoding") ?? "utf-16") !== "utf-16") {
      throw new Error("it does not count columns in UTF-16");
    }
    this.#isPulled = Boolean(fieldOf(capabilities, "diagnosticProvider"));
    this.#connection.notify("initialized", {});
    this.#connection.notify("workspace/didChangeConfiguration", { settings });
  }

  /** Any reply to a request, even a refusal, shows that the server has read all that came before it. */
  async #catchUp(signal: AbortSignal): Promise<void> {
    if (this.#isPulled) return;
    const answered = this.#connection.request("$/symgraft/catchUp", {}, signal).catch(() => {});
    // Not every server refuses a request that it does not know.
    const waited = new Promise((resolve) => setTimeout(resolve, 2000).unref());
    await this.#connection.during(Promise.race([answered, waited]), signal);
  }

  async #awaitRest({ signal, onProgress }: ServerView): Promise<void> {
    for (let told: string | undefined; this.#tasks.size > 0; await this.#connection.pause(signal)) {
      const [task] = this.#tasks.values();
      if (task !== told) onProgress?.({ message: `${this.spec.name}: ${task}` });
      told = task;
    }
    if (this.#problem) throw new Error(this.#problem);
  }

  async #ask(view: ServerView, method: string, params: unknown): Promise<unknown> {
    for (;;) {
      await this.#awaitRest(view);
      const reply = await this.#connection.request(`textDocument/${method}`, params, view.signal);
      this.#hasSpoken = true;
      if (this.#tasks.size === 0) return reply;
      // Work that began meanwhile may be the request's own, which ends with it.
      await this.#connection.pause(view.signal);
      if (this.#tasks.size === 0) return reply;
    }
  }

  async #diagnostics(view: ServerView, path: string): Promise<ServerDiagnostic[]> {
    // A server may only now say that it can be asked.
    for (; !this.#isPulled; await this.#connection.pause(view.signal)) {
      await this.#awaitRest(view);
      const latest = this.#published.get(path);
      if (latest && performance.now() - latest.at > QUIET_MS) return readDiagnostics(latest.items);
    }
    const report = await this.#ask(view, "diagnostic", { textDocument: { uri: this.#documents.uriOf(path) } });
    return readDiagnostics(fieldOf(report, "items"));
  }

  #reply(method: string, params: unknown): unknown {
    const listed = (name: string): unknown[] => [fieldOf(params, name) ?? []].flat();
    if (method === "workspace/applyEdit") return { applied: false };
    if (method === "client/registerCapability") {
      this.#isPulled ||= listed("registrations").some((it) => fieldOf(it, "method") === "textDocument/diagnostic");
    }
    if (method !== "workspace/configuration") return null;
    const { settings, initializationOptions, name } = this.spec;
    const sections = listed("items").map((item) => String(fieldOf(item, "section") ?? ""));
    const all = { [name]: initializationOptions, ...settings };
    return sections.map((section) => section.split(".").filter(Boolean).reduce(fieldOf, all) ?? null);
  }

  #note(method: string, params: unknown): void {
    const field = (name: string): unknown => fieldOf(params, name);
    this.#hasSpoken = true;
    if (method === "textDocument/publishDiagnostics") {
      const path = pathOf(this.root, field("uri"));
      const version = this.#documents.versionOf(path);
      if ((field("version") ?? version) !== version) return;
      this.#published.set(path, { items: field("diagnostics"), at: performance.now() });
    } else if (method === "$/progress") {
      const [kind, title] = ["kind", "title"].map((name) => fieldOf(field("value"), name));
      if (kind === "begin") this.#tasks.set(field("token"), String(title || "Working"));
      if (kind === "end") this.#tasks.delete(field("token"));
    } else if (method === "experimental/serverStatus") {
      if (field("quiescent")) this.#tasks.delete("status");
      else this.#tasks.set("status", "Loading the project");
      this.#problem = field("health") === "error" ? `it could not load the project (${field("message")})` : undefined;
    }
  }
}
