import type { Recalled } from "../../../wasm/bindings.js";
import { isRefusal } from "../../engine/modules.js";
import type { Session } from "../session.js";
import { Archives } from "./archive.js";
import type { Candidate } from "./candidate.js";

function describeChange(candidate: Candidate, now: Recalled | undefined): string | undefined {
  const old = "this is the code as the search saw it";
  if (!now) return `the file has changed since the search: it is gone or unreadable; ${old}`;
  if (now.version === candidate.file_version) return undefined;
  if (now.is_same) return `the file has changed since the search; this code is the same, now at line ${now.line}`;
  const state = now.line === undefined ? "no longer has this code" : "so has this code";
  return `the file has changed since the search, and ${state}; ${old}, so read it by path and name before editing`;
}

/** A candidate from an archive, and how its file has moved on, if it has. The caller has then seen that source. */
export async function recall(session: Session, id: string): Promise<{ candidate: Candidate; change?: string }> {
  const candidate = await session.service(Archives).candidate(id);
  const path = await session.resolve(candidate.path);
  return session.inTurn(async () => {
    let now: Recalled | undefined;
    try {
      const file = await session.load(path);
      now = await session.engine.run((wasm) => wasm.recall_source({ file, seen: candidate }));
      const hasReadCurrent = now.is_same && (await session.seen.get(path))?.version === now.version;
      await session.seen.update(path, {
        symbols: now.seen,
        version: hasReadCurrent ? now.version : candidate.file_version,
      });
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
    return { candidate, change: describeChange(candidate, now) };
  });
}
