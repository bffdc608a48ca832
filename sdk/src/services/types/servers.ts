// Which server a file has, and turns with it that end in time.
import { timeLeft } from "../../base/call.js";
import { messageOf, ToolError, throwIfCancelled } from "../../base/errors.js";
import { anySignal, TimeSlicer, unlessCancelled } from "../../base/scheduling.js";
import { shorten } from "../../base/text.js";
import { languageOf } from "../../engine/languages.js";
import type { LanguageServer, ServerQueries } from "../../hosts/language-server-host.js";
import { Walker } from "../project/walk.js";
import type { CallContext, Service, Session } from "../session.js";

const DEFAULT_TIMEOUT_MS = 45_000;
/** Where LSP's id is not the engine's. */
const LSP_IDS: Record<string, string> = { tsx: "typescriptreact", c_sharp: "csharp", bash: "shellscript" };
const SHARED_SETTINGS = [
  ["typescript", "typescriptreact", "javascript", "javascriptreact"],
  ["cpp", "c"],
];

/** By path. `null` is a file that is to count as absent. */
export type Texts = ReadonlyMap<string, string | null>;

/** The time that one call has for all its questions. It starts with the first. */
export class TimeLimit {
  readonly ms: number;
  #end: number | undefined;

  constructor(readonly context: CallContext) {
    this.ms = context.session.options.languageServerTimeoutMs ?? DEFAULT_TIMEOUT_MS;
  }

  left(): number {
    this.#end ??= Date.now() + this.ms;
    return Math.min(this.#end - Date.now(), timeLeft(this.context), 2 ** 31 - 1);
  }
}

export class LanguageServers implements Service {
  readonly #walker: Walker;
  readonly #closed = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(readonly session: Session) {
    this.#walker = new Walker(session);
  }

  /** LSP's id, if the file is code. */
  languageOf(path: string): string | undefined {
    const lowered = path.toLowerCase();
    const hasIt = (extension: string): boolean => lowered.endsWith(`.${extension.replace(/^\./, "").toLowerCase()}`);
    const settings = Object.entries(this.session.options.languageServers || {});
    const id = settings.find(([, it]) => it?.extensions?.some?.(hasIt))?.[0] ?? languageOf(path)?.id;
    return id === "javascript" && hasIt("jsx") ? "javascriptreact" : id && (LSP_IDS[id] ?? id);
  }

  /** The file's server, or why it has none. */
  find(path: string, needsDrafts = false): LanguageServer | string {
    const { options, host } = this.session;
    const language = this.languageOf(path);
    if (language === undefined) return "no language server reads this kind of file";
    if (options.languageServers === false) return "language servers are turned off; run the project's own checker";
    if (options.readOnly || options.commands === false) {
      return "a language server runs the project's code, so it is off wherever commands are; ask the user to allow them";
    }
    if (!host.languageServers) return "no language server can run here; use Symgraft on a trusted folder on disk";
    const ids = [language, ...(SHARED_SETTINGS.find((family) => family.includes(language)) ?? [])];
    const { languageServers: settings } = options;
    const setting = ids.map((id) => settings?.[id]).find(Boolean);
    const command: unknown = setting?.command;
    if (setting && !(Array.isArray(command) && command.length > 0 && command.every((it) => typeof it === "string"))) {
      return `the option languageServers has no \`command\` for ${language}; give a list such as ["gopls"]`;
    }
    return host.languageServers.find({ path, language, setting, needsDrafts });
  }

  async files(scope: string, signal: AbortSignal | undefined) {
    return (await this.#walker.walk(scope, new TimeSlicer(signal))).files;
  }

  /** Shows the server the texts and runs the queries. Gives why that failed, if it did. Only a cancellation throws. */
  async consult(
    limit: TimeLimit,
    server: LanguageServer,
    texts: Texts,
    work: (queries: ServerQueries, stamps: ReadonlyMap<string, string>) => Promise<void>,
  ): Promise<string | undefined> {
    const { signal: cancelled, onProgress } = limit.context;
    const turn = new AbortController();
    const outer = anySignal(cancelled, this.#closed.signal);
    outer.signal.addEventListener("abort", () => turn.abort());
    if (outer.signal.aborted) turn.abort();
    const timer = setTimeout(() => turn.abort(new DOMException("", "TimeoutError")), Math.max(limit.left(), 0));
    const { signal } = turn;
    const earlier = this.#queue;
    const result = unlessCancelled(earlier, signal).then(async () => {
      const stamps = new Map((await this.files("", signal)).map(({ path, stamp }) => [path, stamp]));
      const shown = new Map([...texts].map(([path, text]) => [path, { text, language: this.languageOf(path) }]));
      await work(await server.show({ shown, stamps, signal, onProgress }), stamps);
    });
    const ended = unlessCancelled(result, signal).then(
      () => undefined,
      (error: unknown) => {
        throwIfCancelled(outer.signal);
        if (signal.aborted) return `${server.name} did not finish in time, and may still be indexing; try again`;
        if (error instanceof ToolError) throw error;
        const cause = shorten(messageOf(error).replace(/^Request \S+ failed with message: /, ""), 400);
        return `${server.name} gave no answer: ${cause.replace(/\s+/g, " ").replace(/\.$/, "")}`;
      },
    );
    const released = ended.finally(() => {
      clearTimeout(timer);
      outer.release();
      turn.abort();
    });
    this.#queue = Promise.allSettled([earlier, released]);
    return released;
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await this.#queue;
  }
}
