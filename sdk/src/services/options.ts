import type { CommandMonitor } from "./commands/monitor.js";
import type { Judge, JudgeEndpoint, JudgeLimits } from "./search/judge/types.js";

interface CommandOptions {
  /** With `false`, the tools that run commands give `not_allowed`. */
  commands?: boolean;
  /** Lets a user interface list, follow and stop the workspace's commands. */
  commandMonitor?: CommandMonitor;
  /** Asked as each command starts. What it returns joins the result's `warnings` and `text`. */
  commandWarnings?: () => string[] | Promise<string[]>;
}

export interface SearchOptions {
  /** Where the index and the archives of searches are kept. */
  cacheDir?: string | undefined;
  /** Decides the `statement` conditions of `code_search`. `false` also turns off a judge from the environment. */
  judge?: Judge | JudgeEndpoint | false | undefined;
  judgeLimits?: Partial<JudgeLimits> | undefined;
}

export interface WorkspaceOptions extends CommandOptions, SearchOptions {
  /** Refuses every tool that could change something, with `not_allowed`. */
  readOnly?: boolean;
  /** In a browser, the URL of one of the package's `.wasm` files, for a bundler that does not copy them itself. */
  locateWasm?: (file: string) => string | URL;
}
