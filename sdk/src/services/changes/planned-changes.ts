// A plan's files as changes, with what undo and review must know of each besides its bytes.
import type { FileInput, Plan } from "../../../wasm/bindings.js";
import { foldersOf } from "../../hosts/host.js";
import type { Session } from "../session.js";
import type { CommittedChange } from "./tracker.js";

/** Of a file or a folder: from, and to. */
export type Move = [string, string];

export function afterMove(path: string, [from, to]: Move): string {
  return `${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
}

function originOf(path: string, moves: readonly Move[]): string {
  return moves.reduceRight((now, [from, to]) => afterMove(now, [to, from]), path);
}

export async function changesOf(
  { host }: Session,
  plan: Plan,
  files: ReadonlyMap<string, FileInput>,
  moves: readonly Move[],
): Promise<CommittedChange[]> {
  const changes: CommittedChange[] = [];
  for (const { path, bytes, mode } of plan.files.filter((file) => file.changed)) {
    const oldMode = !bytes || mode !== undefined ? await host.modeOf?.(path) : undefined;
    changes.push({ path, before: files.get(path)?.bytes ?? null, after: bytes ?? null, mode, oldMode });
  }
  const deleted = new Set(changes.filter(({ after }) => !after).map(({ path }) => path));
  const added = changes.filter(({ before }) => !before);
  const missing = new Set<string>();
  for (const folder of new Set(added.flatMap(({ path }) => foldersOf(path))))
    if ((await host.list(folder).catch(() => [])) === null) missing.add(folder);
  for (const change of added) {
    const origin = originOf(change.path, moves);
    if (deleted.has(origin)) change.movedFrom = origin;
    change.madeFolder = foldersOf(change.path).find((folder) => missing.has(folder));
  }
  return changes;
}
