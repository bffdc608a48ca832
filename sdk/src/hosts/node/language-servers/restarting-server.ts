// One server over time: started on first need, replaced once it has died or hung, and stopped when idle.
import type { LanguageServer, ServerQueries, ServerView } from "../../language-server-host.js";
import type { LspClient } from "./client.js";
import type { ServerSpec } from "./discovery.js";

export class RestartingServer implements LanguageServer {
  readonly name: string;
  readonly drafts: LanguageServer["drafts"];
  readonly caveat: string | undefined;
  #client: LspClient | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(
    readonly root: string,
    readonly spec: ServerSpec,
    readonly idleMs: number,
  ) {
    ({ name: this.name, drafts: this.drafts, caveat: this.caveat } = spec);
  }

  async show(view: ServerView): Promise<ServerQueries> {
    if (this.#client?.isUsable === false) await this.stop();
    const wasRunning = this.#client !== undefined;
    // Most calls need no server, and so never load the protocol.
    const [{ LspClient }, rpc] = await Promise.all([import("./client.js"), import("vscode-jsonrpc/node")]);
    view.signal.throwIfAborted();
    if (!wasRunning) view.onProgress?.({ message: `Starting ${this.name}` });
    this.#client ??= new LspClient(this.root, this.spec, rpc);
    const client = this.#client;
    clearTimeout(this.#idleTimer);
    const rest = (): void => {
      this.#idleTimer = setTimeout(() => void this.stop(), this.idleMs).unref();
    };
    view.signal.addEventListener("abort", rest, { once: true });
    try {
      return await client.show(view);
    } catch (error) {
      // It may have died just before this call, which says nothing of what a new one would do.
      if (!wasRunning || client.isUsable || view.signal.aborted) throw error;
      view.signal.removeEventListener("abort", rest);
      return this.show(view);
    }
  }

  async stop(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    clearTimeout(this.#idleTimer);
    await client?.stop();
  }
}
