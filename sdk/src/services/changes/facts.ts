import type { FileFacts } from "../../../wasm/bindings.js";
import type { Session } from "../session.js";

/** What the engine needs to know of these files besides their bytes. */
export function factsOf(session: Session, paths: Iterable<string>): Promise<FileFacts[]> {
  return Promise.all(
    [...new Set(paths)].map(async (path) => ({
      path,
      mode: await session.host.modeOf?.(path),
      read_version: (await session.seen.get(path))?.version,
    })),
  );
}
