// Writes a project's changes into the folder that it came from, in a browser that allows it.
import { listSome } from "../../sdk/src/base/text.js";
import { type FileChange, sameBytes } from "../../sdk/src/hosts/host.js";
import type { Files } from "./protocol.js";

type Picker = (options: { mode: "readwrite" }) => Promise<FileSystemDirectoryHandle>;

export function folderPicker(): Picker | undefined {
  return (window as { showDirectoryPicker?: Picker }).showDirectoryPicker?.bind(window);
}

async function placeOf(root: FileSystemDirectoryHandle, path: string, create: boolean) {
  const names = path.split("/");
  let folder = root;
  for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
  return { folder, name: names.at(-1) ?? "" };
}

async function read(root: FileSystemDirectoryHandle, path: string): Promise<Uint8Array | null> {
  try {
    const { folder, name } = await placeOf(root, path, false);
    return new Uint8Array(await (await (await folder.getFileHandle(name)).getFile()).arrayBuffer());
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotFoundError") return null;
    throw error;
  }
}

async function write(root: FileSystemDirectoryHandle, { path, after }: FileChange): Promise<void> {
  const { folder, name } = await placeOf(root, path, after !== null);
  if (!after) return folder.removeEntry(name);
  const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
  await stream.write(new Uint8Array(after));
  await stream.close();
}

/** Writes nothing unless each file is as it was opened. `onSaved` hears of each, since a browser cannot write several at once. */
export async function saveInto(
  root: FileSystemDirectoryHandle,
  original: Files,
  changes: FileChange[],
  onSaved: (change: FileChange) => void,
): Promise<void> {
  const differing: string[] = [];
  for (const { path, before } of changes) if (!sameBytes(await read(root, path), before)) differing.push(path);
  // New files alone would fit any folder.
  const [witness] = changes.some(({ before }) => before) ? [] : original.keys();
  if (witness !== undefined && !(await read(root, witness))) differing.push(witness);
  if (differing.length > 0) {
    throw new Error(
      `Nothing was saved: in ${root.name}, ${listSome(differing, 5)} is not as you opened it. Pick the folder that you opened, or download the patch.`,
    );
  }
  // Deletions come last, so that a failure half way loses nothing.
  for (const change of changes.toSorted((a, b) => Number(!a.after) - Number(!b.after))) {
    await write(root, change);
    onSaved(change);
  }
}
