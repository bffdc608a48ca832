// Git already holds most of a repository, so a snapshot need only point to that.
import { batches } from "../../base/scheduling.js";
import type { StoredFile } from "../review-host.js";
import { fields, type RunGit } from "./git-process.js";

const BATCH_BYTES = 64 * 1024 * 1024;
/** With these attributes git stores something other than the file. */
const STORED_AS_IT_IS = ":(attr:!filter !ident !working-tree-encoding)";

export async function unchangedBlobs(git: RunGit): Promise<Map<string, string>> {
  const [staged, changed] = await Promise.all([
    git(["--no-literal-pathspecs", "ls-files", "-z", "--stage", "-v", "--", STORED_AS_IT_IS]),
    git(["diff-files", "-z", "--name-only", "--relative", "--ignore-submodules"]),
  ]);
  const blobs = new Map<string, string>();
  for (const line of fields(staged)) {
    // Any other tag is that of a file which git was told not to look at.
    const [, blob, path] = /^H 100\d+ (\w+) 0\t(.+)$/s.exec(line) ?? [];
    if (blob && path) blobs.set(path, blob);
  }
  for (const path of fields(changed)) blobs.delete(path);
  return blobs;
}

/** The size tells whether git had converted the line endings. */
function withSize(stored: Buffer, size: number): Buffer | undefined {
  if (stored.length === size) return stored;
  const converted = Buffer.from(stored.toString("latin1").replaceAll("\n", "\r\n"), "latin1");
  return converted.length === size ? converted : undefined;
}

export async function readCheckedOut(git: RunGit, files: readonly StoredFile[]): Promise<Map<string, Uint8Array>> {
  const contents = new Map<string, Uint8Array>();
  for (const batch of batches(files, files.length, BATCH_BYTES, ({ size }) => size)) {
    const input = batch.map(({ blob }) => `${blob}\n`).join("");
    const output = await git(["cat-file", "--batch=%(objectsize)"], { input });
    let offset = 0;
    for (const { path, size } of batch) {
      const start = output.indexOf("\n", offset) + 1;
      const length = Number(output.toString("latin1", offset, start));
      const bytes = Number.isNaN(length) ? undefined : withSize(output.subarray(start, start + length), size);
      if (bytes) contents.set(path, bytes);
      offset = Number.isNaN(length) ? start : start + length + 1;
    }
  }
  return contents;
}
