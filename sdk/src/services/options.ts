import type { EmbedderRuntime } from "../hosts/embedder-process.js";
import type { LanguageServerSetting } from "../hosts/language-server-host.js";
import type { CommandMonitor } from "./commands/monitor.js";
import type { Embedder, EmbedderModel } from "./search/embeddings/types.js";
import type { Judge, JudgeEndpoint, JudgeLimits } from "./search/judge/types.js";

interface CommandOptions {
  /** With `false`, the tools that run commands give `not_allowed`. */
  commands?: boolean;
  /** Lets a user interface list, follow and stop the workspace's commands. */
  commandMonitor?: CommandMonitor;
  /** Asked as each command starts. What it returns joins the result's `warnings` and `text`. */
  commandWarnings?: () => string[] | Promise<string[]>;
}

interface TypeOptions {
  /** `false` turns them off. An entry sets or adds the server of a language, by LSP's id. */
  languageServers?: false | Record<string, LanguageServerSetting> | undefined;
  /** How long one call waits for them in all. Default: 45 seconds. */
  languageServerTimeoutMs?: number | undefined;
  /** A server is stopped after so long without a question. Default: 5 minutes. */
  languageServerIdleMs?: number | undefined;
}

export interface SearchOptions {
  /** Where the index, the archives of searches and resumed work are kept. */
  cacheDir?: string | undefined;
  /** Decides the `statement` conditions of `code_search`. `false` also turns off a judge from the environment. */
  judge?: Judge | JudgeEndpoint | false | undefined;
  judgeLimits?: Partial<JudgeLimits> | undefined;
  /** Lets `code_search` rank by meaning as well as by words. `false` also turns off one from the environment. */
  embedder?: Embedder | EmbedderModel | false | undefined;
  /** How long a search waits for its query's vector. Default: 2 seconds, and 5 while a local model starts. */
  embedderTimeoutMs?: number | undefined;
}

/** What an entry point adds to the caller's options. */
export interface RuntimeOptions {
  embedderRuntime?: EmbedderRuntime | undefined;
}

export interface WorkspaceOptions extends CommandOptions, SearchOptions, TypeOptions {
  /** Refuses every tool that could change something, with `not_allowed`. */
  readOnly?: boolean;
  /** A workspace with the same root and name goes on where the last one stopped. Default: `SYMGRAFT_RESUME`. */
  resume?: string | false | undefined;
  /** A commit reaches the disk before it returns. */
  flush?: boolean | undefined;
  /** In a browser, the URL of one of the package's `.wasm` files, for a bundler that does not copy them itself. */
  locateWasm?: (file: string) => string | URL;
}
