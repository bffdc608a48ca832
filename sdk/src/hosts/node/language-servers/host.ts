// The language servers of one folder, as processes that do not outlive it.
import type { LanguageServer, LanguageServerHost, ServerRequest } from "../../language-server-host.js";
import { discover } from "./discovery.js";
import { RestartingServer } from "./restarting-server.js";

export class NodeLanguageServers implements LanguageServerHost {
  readonly #servers = new Map<string, RestartingServer>();

  constructor(
    readonly root: string,
    readonly idleMs = 5 * 60_000,
  ) {}

  find(request: ServerRequest): LanguageServer | string {
    const spec = discover(this.root, request);
    if (typeof spec === "string") return spec;
    const key = JSON.stringify(spec);
    const server = this.#servers.get(key) ?? new RestartingServer(this.root, spec, this.idleMs);
    this.#servers.set(key, server);
    return server;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#servers.values()].map((server) => server.stop()));
  }
}
