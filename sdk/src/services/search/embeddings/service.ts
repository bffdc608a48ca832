// A workspace's embeddings: what a search can use now, and what is still to do.
import type { ScopeInput, Shortlist } from "../../../../wasm/bindings.js";
import { type CallOptions, timeLeft } from "../../../base/call.js";
import { messageOf, ToolError } from "../../../base/errors.js";
import { anySignal, unlessCancelled } from "../../../base/scheduling.js";
import { shorten } from "../../../base/text.js";
import type { RuntimeOptions, SearchOptions } from "../../options.js";
import { Mirror, type ProjectView } from "../../project/mirror.js";
import type { Service, Session } from "../../session.js";
import { isWholeProject } from "../scope.js";
import { Backlog } from "./backlog.js";
import { Catalog, type CatalogFile } from "./catalog.js";
import { CheckedEmbedder } from "./embedder.js";
import { type NearFile, nearness } from "./nearness.js";
import { Queries, type QueryOutcome } from "./queries.js";
import { within } from "./timers.js";
import type { EmbeddingStatus, SearchEmbeddings } from "./types.js";
import { VectorCache } from "./vector-cache.js";

/** How long closing waits for vectors that have arrived to reach the disk. */
const LAST_WRITE_MS = 10_000;

/** A search's part in the embeddings. It is given the lexical shortlist, whose files are embedded first. */
export type Comparison = (
  view: ProjectView,
  lexical: Shortlist,
) => Promise<{ status: SearchEmbeddings; near: NearFile[] }>;

function withFailure(failure: string | undefined): { failure?: string } {
  return failure === undefined ? {} : { failure: shorten(failure.replace(/\s+/g, " ").replace(/\.$/, ""), 300) };
}

/** All that belongs to one embedder. */
class Embeddings {
  readonly #closed = new AbortController();
  readonly #catalog: Catalog;
  readonly #cache: VectorCache;
  readonly #backlog: Backlog;
  readonly #queries: Queries;

  constructor(
    readonly session: Session,
    readonly embedder: CheckedEmbedder,
  ) {
    const { signal } = this.#closed;
    this.#catalog = new Catalog(session);
    this.#cache = new VectorCache(session.host.indexing, embedder.backend.identity);
    this.#backlog = new Backlog(session.engine, embedder, this.#cache, this.#catalog, signal);
    this.#queries = new Queries(embedder, session.options.embedderTimeoutMs, signal);
  }

  /** The query is embedded, and the cache read, while the files are. */
  begin(query: string, scope: ScopeInput, call: CallOptions): Comparison {
    const asked = this.#queries.ask(query);
    void this.#cache.load();
    return async (view, lexical) => {
      const files = await this.#survey(view, scope, query);
      const before = this.#count(files);
      if (before.ready < before.total && !this.#backlog.isResting) void this.#queue(files, lexical);
      const waiting = { signal: view.signal, waitUntil: call.waitUntil };
      const { vector, failure } = await this.#fitted(await this.#queries.wait(asked, before.ready > 0, waiting));
      const { ready, total } = this.#count(files);
      if (ready < total) view.onProgress?.({ message: "Embedding", done: ready, total });
      const used = vector !== undefined && ready > 0;
      const cause = failure ?? (ready < total ? this.#backlog.failure : undefined);
      const near = used ? await nearness(files, this.#cache, vector, view.signal) : [];
      return { status: { ready, total, used, ...withFailure(cause) }, near };
    };
  }

  async fill(scope: ScopeInput, call: CallOptions): Promise<EmbeddingStatus> {
    const { signal, release } = anySignal(call.signal, this.#closed.signal);
    const mirror = this.session.service(Mirror);
    try {
      // It looks again after each run, since files may have changed, or have been dropped by the engine.
      for (let lacked = Number.POSITIVE_INFINITY, failure: string | undefined; ; failure = this.#backlog.failure) {
        const files = await mirror.with({ ...call, signal, scope, sourcesOnly: true }, (it) => this.#survey(it, scope));
        const { ready, total } = this.#count(files);
        if (ready === total) return { ready, total };
        if (failure !== undefined || total - ready >= lacked || timeLeft(call) === 0) {
          return { ready, total, ...withFailure(failure) };
        }
        lacked = total - ready;
        await this.#follow(this.#queue(files), { ready, total }, { ...call, signal });
      }
    } finally {
      release();
    }
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await Promise.all([this.embedder.backend.stop?.(), within(LAST_WRITE_MS, this.#backlog.ended())]);
  }

  async #survey(view: ProjectView, scope: ScopeInput, query?: string): Promise<CatalogFile[]> {
    const files = await this.#catalog.survey(view, scope, query);
    await unlessCancelled(this.#cache.load(), view.signal);
    const symbols = files.reduce((sum, { keys }) => sum + keys.length, 0);
    if (isWholeProject(scope)) await this.#cache.trim(symbols, () => this.#catalog.keysInUse());
    return files;
  }

  #count(files: CatalogFile[]): EmbeddingStatus {
    let [ready, total] = [0, 0];
    for (const { keys } of files) {
      total += keys.length;
      for (const key of keys) if (this.#cache.get(key)) ready++;
    }
    return { ready, total };
  }

  /** The files that the search found come first, and tests and the like last. */
  #queue(files: CatalogFile[], lexical?: Shortlist): Promise<void> {
    const lacking = files.filter(({ keys }) => keys.some((key) => !this.#cache.get(key)));
    const paths = new Set(lacking.sort((a, b) => b.prior - a.prior).map(({ path }) => path));
    const found = lexical?.units.map(({ path }) => path).filter((path) => paths.has(path)) ?? [];
    return this.#backlog.add([...found, ...paths]);
  }

  async #follow(run: Promise<void>, { ready, total }: EmbeddingStatus, call: CallOptions): Promise<void> {
    let done = ready;
    const report = (added: number): void => {
      done = Math.min(done + added, total);
      call.onProgress?.({ message: "Embedding", done, total });
    };
    report(0);
    this.#backlog.listeners.add(report);
    await within(timeLeft(call), unlessCancelled(run, call.signal)).finally(() =>
      this.#backlog.listeners.delete(report),
    );
  }

  async #fitted(outcome: QueryOutcome): Promise<QueryOutcome> {
    try {
      if (outcome.vector) await this.#cache.fit(outcome.vector);
      return outcome;
    } catch (error) {
      return { failure: messageOf(error) };
    }
  }
}

export class EmbeddingService implements Service {
  #current: Embeddings | undefined;

  constructor(readonly session: Session) {
    void this.configure(session.options.embedder);
  }

  /** For an editor, whose settings change while the workspace is open. The old embedder stops at once. */
  async configure(option: SearchOptions["embedder"]): Promise<void> {
    const { embedderRuntime }: SearchOptions & RuntimeOptions = this.session.options;
    const old = this.#current;
    const embedder = CheckedEmbedder.configured(option, embedderRuntime);
    this.#current = embedder && new Embeddings(this.session, embedder);
    await old?.close();
  }

  /** Gives nothing if there is no embedder. */
  begin(query: string, scope: ScopeInput, call: CallOptions): Comparison | undefined {
    if (this.#current) this.session.ensureOpen();
    return this.#current?.begin(query, scope, call);
  }

  /** Waits until each symbol in scope has a vector, or the embedder fails. */
  fill(scope: ScopeInput, call: CallOptions): Promise<EmbeddingStatus> {
    this.session.ensureOpen();
    if (this.#current) return this.#current.fill(scope, call);
    throw new ToolError(
      "invalid_input",
      "No embedder is set. Set SYMGRAFT_EMBEDDER_MODEL or `embedder`, with a URL if it is an endpoint.",
    );
  }

  async close(): Promise<void> {
    await this.#current?.close();
  }
}
