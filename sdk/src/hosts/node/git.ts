// Reads a revision with git's plumbing, which writes nothing. No shell is involved.
import { join } from "node:path";
import { ToolError, throwIfCancelled } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import { MAX_FILE_BYTES } from "../host.js";
import type { GitHost, RevisionFile } from "../review-host.js";
import { readFile } from "./files.js";

const MAX_FILES = 5000;
const MAX_BYTES = 128 * 1024 * 1024;
const TIMEOUT_MS = 60_000;
const ENVIRONMENT = {
  GIT_LITERAL_PATHSPECS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_LAZY_FETCH: "1",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

/** With `ifMissing`, exit code 1 gives that in place of a failure. */
type Run = (args: string[], options?: { input?: string; ifMissing?: string }) => Promise<Buffer>;

interface Entry extends RevisionFile {
  blob?: string | undefined;
}

function runner(root: string, settings: string[], signal: AbortSignal | undefined): Run {
  const env: NodeJS.ProcessEnv = { ...process.env, ...ENVIRONMENT, GIT_CONFIG_COUNT: String(settings.length) };
  for (const [index, key] of settings.entries()) {
    Object.assign(env, { [`GIT_CONFIG_KEY_${index}`]: key, [`GIT_CONFIG_VALUE_${index}`]: "" });
  }
  const options = { cwd: root, env, signal, timeout: TIMEOUT_MS, maxBuffer: 2 * MAX_BYTES, windowsHide: true };
  return async (args, { input = "", ifMissing } = {}) => {
    const { execFile } = await import("node:child_process");
    const { error, stdout, stderr } = await new Promise<{
      error: (Error & { code?: unknown }) | null;
      stdout: Buffer;
      stderr: Buffer;
    }>((resolve) => {
      const child = execFile("git", args, { ...options, encoding: "buffer" }, (error, stdout, stderr) =>
        resolve({ error, stdout, stderr }),
      );
      // Git may exit before it has read its input; its exit code tells why.
      child.stdin?.on("error", () => {}).end(input);
    });
    throwIfCancelled(signal);
    if (!error) return stdout;
    if (error.code === 1 && ifMissing !== undefined) return Buffer.from(ifMissing);
    const cause = error.code === "ENOENT" ? "git is not installed" : String(stderr).split("\n")[0] || error.message;
    const code = cause.includes("not a git repository") ? "not_found" : "io_error";
    throw new ToolError(code, `Git failed: ${shorten(cause, 300)}. Review with against: "start" instead.`);
  };
}

function fields(output: Buffer): string[] {
  return String(output).split("\0").slice(0, -1);
}

async function changedEntries(git: Run, commit: string, scope: string[]): Promise<Entry[]> {
  const diff = (format: string) =>
    git(["diff-index", format, "-z", "--relative", "--no-renames", "--ignore-submodules=dirty", commit, ...scope]);
  const [raw, counts, untracked, tracksModes] = await Promise.all([
    diff("--raw").then(fields),
    diff("--numstat").then(fields),
    git(["ls-files", "-z", "--others", "--exclude-standard", ...scope]).then(fields),
    git(["config", "--bool", "core.fileMode"], { ifMissing: "true" }),
  ]);
  // The raw list also has files whose timestamps alone differ.
  const differing = new Set(counts.map((line) => line.replace(/^\S+\t\S+\t/, "")));
  const entries = new Map<string, Entry>();
  for (const path of untracked) {
    entries.set(path, { path, bytes: null, skipped: path.endsWith("/") ? "it is a repository of its own" : undefined });
  }
  for (let index = 0; index < raw.length; index += 2) {
    const [oldMode = "", newMode = "", blob] = (raw[index] ?? "").slice(1).split(" ");
    const path = raw[index + 1] ?? "";
    if (!differing.has(path)) continue;
    const isSpecial = [oldMode, newMode].some((mode) => /^1[26]/.test(mode));
    const existed = oldMode.startsWith("100");
    entries.set(path, {
      path,
      bytes: null,
      blob: existed && !isSpecial ? blob : undefined,
      mode: existed && String(tracksModes).trim() === "true" ? Number.parseInt(oldMode.slice(3), 8) : undefined,
      skipped: isSpecial ? "it is a symbolic link or a submodule" : undefined,
    });
  }
  return [...entries.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

async function readBlobs(git: Run, entries: Entry[]): Promise<void> {
  const batch = (option: string, wanted: Entry[]) =>
    git(["cat-file", option], { input: wanted.map(({ blob }) => `${blob}\n`).join("") });
  const sizes = String(await batch("--batch-check=%(objectsize)", entries))
    .split("\n")
    .map(Number);
  let room = MAX_BYTES;
  const wanted = entries.filter((entry, index) => {
    const size = sizes[index] ?? Number.NaN;
    if (Number.isNaN(size)) entry.skipped = "git does not have its old content";
    else if (size > MAX_FILE_BYTES) entry.skipped = "it is past the limit of 16 MiB";
    else if (size > room) entry.skipped = "the limit of 128 MiB is reached; narrow `path`";
    else room -= size;
    return !entry.skipped;
  });
  const output = await batch("--batch=%(objectsize)", wanted);
  let offset = 0;
  for (const entry of wanted) {
    const start = output.indexOf("\n", offset) + 1;
    const end = start + Number(output.toString("latin1", offset, start));
    entry.bytes = output.subarray(start, end);
    offset = end + 1;
  }
}

export class NodeGit implements GitHost {
  constructor(readonly root: string) {}

  async changedSince(revision: string, path: string, signal?: AbortSignal): Promise<RevisionFile[]> {
    if (/^-|[\0\n]/.test(revision)) {
      throw new ToolError("invalid_input", '`against` is no revision. Give "start", or one such as HEAD or main~2.');
    }
    // A repository's configuration can name programs for git to run. A review runs none.
    const list = ["config", "-z", "--name-only", "--get-regexp", "^filter\\."];
    const filters = fields(await runner(this.root, [], signal)(list, { ifMissing: "" }));
    const git = runner(this.root, ["core.fsmonitor", ...filters], signal);
    const verify = (name: string) =>
      git(["rev-parse", "--verify", "--quiet", "--end-of-options", name], { ifMissing: "" });
    const commit = String(await verify(`${revision}^{commit}`)).trim();
    if (!/^[0-9a-f]+$/.test(commit)) {
      throw new ToolError(
        "not_found",
        `Git knows no commit \`${shorten(revision, 100)}\`. Give one such as HEAD, or "start".`,
      );
    }
    const entries = await changedEntries(git, commit, ["--", path || "."]);
    for (const entry of entries.slice(MAX_FILES)) entry.skipped = "the limit of 5,000 files is reached; narrow `path`";
    await readBlobs(
      git,
      entries.filter((entry) => entry.blob && !entry.skipped),
    );
    for (const entry of entries) {
      if (!entry.blob || !entry.bytes || entry.bytes.includes(13) || !this.#hasCarriageReturn(entry.path)) continue;
      // Git may store with LF what it checks out with CRLF.
      entry.bytes = await git(["cat-file", "--filters", `${commit}:./${entry.path}`]);
    }
    return entries.map(({ blob: _blob, ...file }) => file);
  }

  #hasCarriageReturn(path: string): boolean {
    try {
      return readFile(join(this.root, path), path)?.includes(13) ?? false;
    } catch {
      return false;
    }
  }
}
