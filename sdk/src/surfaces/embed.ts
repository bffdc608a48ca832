import type { CallOptions } from "../base/call.js";
import { EmbeddingService } from "../services/search/embeddings/service.js";
import type { EmbeddingStatus } from "../services/search/embeddings/types.js";
import { readScope } from "../services/search/scope.js";
import { sessionOf, type Workspace } from "./workspace.js";

export interface EmbedOptions extends CallOptions {
  /** As in `code_search`. Default: the whole workspace. */
  path?: string | undefined;
  glob?: string | undefined;
}

/**
 * Embeds the symbols that have no vector yet, and waits for that. An embedder's failure is in the result. It rejects
 * with a `ToolError` if no embedder is set, the path is wrong, or it is cancelled.
 */
export async function embedWorkspace(workspace: Workspace, options: EmbedOptions = {}): Promise<EmbeddingStatus> {
  const { path, glob, ...call } = options;
  const session = sessionOf(workspace);
  return session.service(EmbeddingService).fill(await readScope(session, path, glob), call);
}
