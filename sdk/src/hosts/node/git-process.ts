// Runs git with no shell, and without the programs that a repository's configuration can name.
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { ToolError, throwIfCancelled } from "../../base/errors.js";
import { shorten } from "../../base/text.js";

const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
const NO_PROGRAMS = ["-c", "core.fsmonitor=", "-c", `core.hooksPath=${devNull}`];
const ENVIRONMENT = {
  GIT_LITERAL_PATHSPECS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_LAZY_FETCH: "1",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

/** With `ifMissing`, exit code 1 gives that in place of a failure. */
export type RunGit = (args: string[], options?: { input?: string; ifMissing?: string }) => Promise<Buffer>;

/** A bare name would be sought in the workspace: by Windows always, and elsewhere through a relative entry or npm's. */
function gitProgram(): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => folder.replaceAll('"', ""))
    .filter((folder) => isAbsolute(folder) && !folder.includes("node_modules"))
    .map((folder) => join(folder, process.platform === "win32" ? "git.exe" : "git"))
    .find((file) => existsSync(file));
}

function gitFailure(cause: string): ToolError {
  const code = cause.includes("not a git repository") ? "not_found" : "io_error";
  return new ToolError(code, `Git failed: ${shorten(cause, 300)}. Review with against: "start" instead.`);
}

/** The settings in `emptied` are overridden with nothing. */
export function gitIn(folder: string, emptied: string[] = [], signal?: AbortSignal): RunGit {
  const env: NodeJS.ProcessEnv = { ...process.env, ...ENVIRONMENT, GIT_CONFIG_COUNT: String(emptied.length) };
  for (const [index, key] of emptied.entries()) {
    Object.assign(env, { [`GIT_CONFIG_KEY_${index}`]: key, [`GIT_CONFIG_VALUE_${index}`]: "" });
  }
  const options = { cwd: folder, env, signal, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
  const program = gitProgram();
  return async (args, { input = "", ifMissing } = {}) => {
    if (!program) throw gitFailure("git is not installed");
    const { execFile } = await import("node:child_process");
    const { error, stdout, stderr } = await new Promise<{
      error: (Error & { code?: unknown }) | null;
      stdout: Buffer;
      stderr: Buffer;
    }>((resolve) => {
      const line = [...NO_PROGRAMS, ...args];
      const child = execFile(program, line, { ...options, encoding: "buffer" }, (error, stdout, stderr) =>
        resolve({ error, stdout, stderr }),
      );
      // Git may exit before it has read its input; its exit code tells why.
      child.stdin?.on("error", () => {}).end(input);
    });
    throwIfCancelled(signal);
    if (!error) return stdout;
    if (error.code === 1 && ifMissing !== undefined) return Buffer.from(ifMissing);
    throw gitFailure(String(stderr).split("\n")[0] || error.message);
  };
}

/** A repository's configuration can name programs for git to run. This runs none. */
export async function gitWithoutFilters(folder: string, signal?: AbortSignal): Promise<RunGit> {
  const list = ["config", "-z", "--name-only", "--get-regexp", "^filter\\."];
  return gitIn(folder, fields(await gitIn(folder, [], signal)(list, { ifMissing: "" })), signal);
}

/** The items of output that was asked for with `-z`. */
export function fields(output: Buffer): string[] {
  return String(output).split("\0").slice(0, -1);
}
