// Reads a revision with git's plumbing, which writes nothing.
import { join } from "node:path";
import { messageOf, ToolError, throwIfCancelled } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import { isTemporary, MAX_FILE_BYTES } from "../host.js";
import type { GitHost, RevisionFile, StoredFile } from "../review-host.js";
import { isMisread, ODD_NAME, readFile, realLocation, statOf } from "./files.js";
import { readCheckedOut, unchangedBlobs } from "./git-blobs.js";
import { asCheckedOut, type Stored } from "./git-checkout.js";
import { fields, gitWithoutFilters, type RunGit } from "./git-process.js";
import { isInRepository, isLinkedWorktree } from "./repositories.js";

const MAX_FILES = 5000;
const MAX_BYTES = 128 * 1024 * 1024;

interface Entry extends RevisionFile {
  bytes: Buffer | null;
  blob?: string | undefined;
}

async function changedEntries(git: RunGit, commit: string, scope: string[]): Promise<Entry[]> {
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

async function readBlobs(git: RunGit, entries: Entry[]): Promise<void> {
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

/** The file as it is now, if git may have taken its CRLF for the revision's LF. */
function withOtherEndings(root: string, { path, blob, bytes }: Entry): Stored | undefined {
  try {
    const now = blob && bytes && !bytes.includes(13) ? readFile(join(root, path), path) : null;
    return bytes && now?.includes(13) ? { path, bytes, now } : undefined;
  } catch {
    return undefined;
  }
}

/** Each is compared with the commit that the revision records for it. */
async function inSubmodules(root: string, git: RunGit, commit: string, scope: string, signal?: AbortSignal) {
  const files: RevisionFile[] = [];
  for (const line of fields(await git(["ls-tree", "-r", "-d", "-z", commit]))) {
    const [, recorded, folder] = /^160000 commit (\w+)\t(.+)$/s.exec(line) ?? [];
    if (!recorded || !folder || !statOf(join(root, folder, ".git"))) continue;
    const isInside = scope.startsWith(`${folder}/`);
    if (!isInside && scope !== "" && !`${folder}/`.startsWith(`${scope}/`)) continue;
    try {
      // A link in its place could lead out of the workspace.
      if (realLocation(join(root, folder)) !== join(root, folder)) continue;
      const inner = isInside ? scope.slice(folder.length + 1) : "";
      const changed = await new NodeGit(join(root, folder)).changedSince(recorded, inner, signal);
      for (const file of changed) files.push({ ...file, path: `${folder}/${file.path}` });
    } catch (error) {
      throwIfCancelled(signal);
      files.push({
        path: folder,
        bytes: null,
        skipped: `it is a submodule that git could not compare: ${messageOf(error)}`,
      });
    }
  }
  return files;
}

export class NodeGit implements GitHost {
  constructor(readonly root: string) {}

  async unchanged(signal?: AbortSignal): Promise<Map<string, string>> {
    // Starting git only to be told so would slow the opening of every such project.
    if (!isInRepository(this.root)) return new Map();
    return unchangedBlobs(await gitWithoutFilters(this.root, signal));
  }

  async readBlobs(files: readonly StoredFile[]): Promise<Map<string, Uint8Array>> {
    return readCheckedOut(await gitWithoutFilters(this.root), files);
  }

  async changedSince(revision: string, path: string, signal?: AbortSignal): Promise<RevisionFile[]> {
    if (/^-|[\0\n]/.test(revision)) {
      throw new ToolError("invalid_input", '`against` is no revision. Give "start", or one such as HEAD or main~2.');
    }
    const { root } = this;
    const git = await gitWithoutFilters(root, signal);
    const verify = (name: string) =>
      git(["rev-parse", "--verify", "--quiet", "--end-of-options", name], { ifMissing: "" });
    const commit = String(await verify(`${revision}^{commit}`)).trim();
    if (!/^[0-9a-f]+$/.test(commit)) {
      throw new ToolError(
        "not_found",
        `Git knows no commit \`${shorten(revision, 100)}\`. Give one such as HEAD, or "start".`,
      );
    }
    const entries = (await changedEntries(git, commit, ["--", path || "."])).filter(
      (entry) => !isTemporary(entry.path) && !(entry.path.endsWith("/") && isLinkedWorktree(join(root, entry.path))),
    );
    for (const entry of entries) if (isMisread(join(root, entry.path))) entry.skipped = ODD_NAME;
    for (const entry of entries.slice(MAX_FILES)) entry.skipped = "the limit of 5,000 files is reached; narrow `path`";
    await readBlobs(
      git,
      entries.filter((entry) => entry.blob && !entry.skipped),
    );
    const stored = entries.flatMap((entry) => withOtherEndings(root, entry) ?? []);
    const checkedOut = await asCheckedOut(git, commit, stored);
    const converted = new Map(stored.map((file, index) => [file.path, checkedOut[index]]));
    const own = entries.map(({ blob: _blob, ...file }) => ({ ...file, bytes: converted.get(file.path) ?? file.bytes }));
    return [...own, ...(await inSubmodules(root, git, commit, path, signal))];
  }
}
