// What must be known of a file or folder before it is moved or deleted.
import { ToolError } from "../../base/errors.js";
import { childOf } from "../../hosts/host.js";
import { ensureWritable, relativePath } from "../../hosts/paths.js";
import type { Session } from "../session.js";

const MAX_FILES = 5000;
const MAX_BYTES = 256 * 1024 * 1024;

function linkError(path: string, advice: string): ToolError {
  return new ToolError(
    "unsupported_action",
    `${path} is a symbolic link, and links are neither deleted nor moved. ${advice}`,
    { path },
  );
}

/** `Session.resolve` follows links, so deleting what it gives for one would delete the target. */
export async function ensureNoLink(session: Session, given: string, real: string): Promise<void> {
  const path = relativePath(given, session.host.roots);
  if (path === real) return;
  const nameStart = path.lastIndexOf("/") + 1;
  const entries = await session.host.list(await session.resolve(path.slice(0, nameStart)));
  const name = path.slice(nameStart).toLowerCase();
  if (!entries?.some((entry) => entry.kind === "link" && entry.name.toLowerCase() === name)) return;
  throw linkError(path, `Use run_command for the link, or name its target, ${real}.`);
}

/** Where the file system ignores case, a new name resolves to the old one. This gives it back its capitals. */
export function asSpelled(session: Session, given: string, real: string): string {
  const name = relativePath(given, session.host.roots).replace(/^.*\//s, "");
  const folder = real.slice(0, real.lastIndexOf("/") + 1);
  return real.slice(folder.length).toLowerCase() === name.toLowerCase() ? folder + name : real;
}

/** Every file in the folder, ignored ones too, since they must not be left behind. */
export async function filesUnder({ host }: Session, folder: string): Promise<string[]> {
  const [files, pending] = [[] as string[], [folder]];
  let bytes = 0;
  for (const next of pending) {
    for (const { name, kind, size, failure } of (await host.list(next)) ?? []) {
      const path = childOf(next, name);
      ensureWritable(path);
      if (kind === "link") throw linkError(path, "Move the folder with run_command, or its files one by one.");
      if (failure) throw new ToolError("io_error", `${path} cannot be moved: ${failure}.`, { path });
      (kind === "directory" ? pending : files).push(path);
      bytes += size;
    }
    if (files.length > MAX_FILES || bytes > MAX_BYTES) {
      throw new ToolError(
        "limit_exceeded",
        "The folder has over 5,000 files or 256 MiB, ignored ones included. Remove what is generated, or move its parts.",
        { path: folder },
      );
    }
  }
  return files;
}
