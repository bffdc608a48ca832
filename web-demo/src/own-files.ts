// Reads the visitor's files, from a picker or a drop.

import { plural } from "../../sdk/src/base/text.js";
import { MAX_FILE_BYTES } from "../../sdk/src/hosts/host.js";
import type { Files } from "./protocol.js";

const MAX_FILES = 5000;
const MAX_TOTAL_BYTES = 100 * 1024 * 1024;
const PASSED_OVER = new Set([".git", "node_modules"]);

interface Found {
  path: string;
  file(): Promise<File>;
}

export interface Upload {
  name: string;
  files: Files;
  /** Says what was left out, if anything. */
  note: string;
}

async function read(name: string, found: Found[]): Promise<Upload> {
  const files: Files = new Map();
  const leftOut = new Map<string, number>();
  let total = 0;
  const take = async ({ path, file: open }: Found): Promise<string | undefined> => {
    if (files.size === MAX_FILES) return "past the limit of 5,000 files";
    if (files.has(path)) return "with a name already taken";
    const file = await open();
    if (file.size > MAX_FILE_BYTES) return "over 16 MiB";
    if (total + file.size > MAX_TOTAL_BYTES) return "past the limit of 100 MiB in all";
    files.set(path, new Uint8Array(await file.arrayBuffer()));
    total += file.size;
    return undefined;
  };
  for (const entry of found) {
    const reason = await take(entry).catch(() => "that could not be read");
    if (reason) leftOut.set(reason, (leftOut.get(reason) ?? 0) + 1);
  }
  const reasons = [...leftOut].map(([reason, count]) => `${plural(count, "file")} ${reason}`);
  return { name, files, note: reasons.length > 0 ? `Left out: ${reasons.join(", ")}.` : "" };
}

/** A picked folder becomes the root, so that the patch applies inside it. */
export function readPicked(picked: File[]): Promise<Upload> {
  const found = picked.flatMap((file) => {
    const segments = file.webkitRelativePath ? file.webkitRelativePath.split("/").slice(1) : [file.name];
    return segments.some((name) => PASSED_OVER.has(name)) ? [] : { path: segments.join("/"), file: async () => file };
  });
  return read(picked[0]?.webkitRelativePath.split("/")[0] || "Your files", found);
}

async function childrenOf(folder: FileSystemEntry): Promise<FileSystemEntry[]> {
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}

async function walk(entries: FileSystemEntry[], prefix: string, found: Found[]): Promise<Found[]> {
  for (const entry of entries.filter(({ name }) => !PASSED_OVER.has(name))) {
    const path = prefix + entry.name;
    const file = () => new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    if (entry.isDirectory) await walk(await childrenOf(entry), `${path}/`, found);
    else found.push({ path, file });
  }
  return found;
}

/** Must be called during the drop event, after which the browser empties `transfer`. */
export async function readDropped(transfer: DataTransfer): Promise<Upload> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const [first] = entries;
  if (!first) return readPicked([...transfer.files]);
  if (entries.length === 1 && first.isDirectory) return read(first.name, await walk(await childrenOf(first), "", []));
  return read("Your files", await walk(entries, "", []));
}
