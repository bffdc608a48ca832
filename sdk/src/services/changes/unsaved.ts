// Unsaved text that the caller has not seen is never overwritten.
import type { FileInput } from "../../../wasm/bindings.js";
import { ToolError } from "../../base/errors.js";
import { isRefusal } from "../../engine/modules.js";
import type { Session } from "../session.js";

/** `isSwept` is for an action that removes whatever it finds unused, as what was just typed often is. */
export async function guardUnsaved(session: Session, file: FileInput, isSwept: boolean): Promise<FileInput> {
  const { path } = file;
  const saved = await session.host.readSaved?.(path);
  if (saved === undefined) return file;
  const guarded = await session.engine
    .run((wasm) => wasm.guard_unsaved({ file, saved: saved ?? undefined }))
    .catch((error: unknown) => {
      // The edit says what is wrong with the file.
      if (!isRefusal(error)) throw error;
    });
  if (isSwept && (await session.seen.get(path))?.version !== guarded?.version) {
    throw new ToolError("stale", "The user has unsaved typing here. Read the file, then redo the edit.", { path });
  }
  return { ...file, seen: guarded?.seen ?? file.seen };
}
