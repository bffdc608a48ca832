// The environment that a command runs in: the host's, without what would mislead it, and with nothing interactive.
import { isWindows } from "./process-tree.js";

/**
 * Set for the host program by whatever started it. A runner that inherited them would take itself for
 * a worker of another, and print nothing or something else.
 */
const NOT_INHERITED =
  /^(?:NODE_TEST_CONTEXT|NODE_TEST_WORKER_ID|NODE_CHANNEL_.*|NODE_UNIQUE_ID|NODE_V8_COVERAGE|JEST_WORKER_ID|VITEST|VITEST_(?:WORKER_ID|POOL_ID|MODE)|MOCHA_WORKER_ID|PYTEST_CURRENT_TEST|PYTEST_XDIST_WORKER.*|ELECTRON_RUN_AS_NODE|FORCE_COLOR|CLICOLOR_FORCE|INIT_CWD|npm_(?:package_.*|lifecycle_.*|command|config_(?:local_prefix|loglevel)))$/;

const UNATTENDED = {
  CI: "true",
  TERM: "dumb",
  NO_COLOR: "1",
  PAGER: isWindows ? "" : "cat",
  GIT_PAGER: "cat",
  GIT_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0",
  GCM_INTERACTIVE: "never",
  PIP_NO_INPUT: "1",
  DEBIAN_FRONTEND: "noninteractive",
  // Python would hold its output back from a pipe, and on Windows write a legacy code page.
  PYTHONUNBUFFERED: "1",
  PYTHONIOENCODING: "utf-8",
};

export function commandEnvironment(given: Record<string, string>): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name));
  const entries = [...inherited, ...Object.entries({ ...UNATTENDED, ...given })];
  // On Windows, `PATH` must replace `Path`.
  const byName = new Map(entries.map((entry) => [isWindows ? entry[0].toUpperCase() : entry[0], entry]));
  return Object.fromEntries(byName.values());
}
