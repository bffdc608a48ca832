// The embedder of `code_search`, as the settings have it now.
import * as vscode from "vscode";
import type { RuntimeOptions, SearchOptions } from "../../sdk/src/services/options.js";
import { EmbeddingService } from "../../sdk/src/services/search/embeddings/service.js";
import { sessionOf } from "../../sdk/src/surfaces/workspace.js";
import type { Platform, Projects } from "./project.js";
import { settings } from "./settings.js";

const SETTINGS = ["symgraft.embedderUrl", "symgraft.embedderModel", "symgraft.embedderAllowed"];

/** The web extension host has no disk for the vectors, so each window would send all the code again. */
export function embedderOptions({ embedderRuntime }: Platform): SearchOptions & RuntimeOptions {
  return { embedder: embedderRuntime ? settings.embedder() : false, embedderRuntime };
}

/** Once the user has taken an endpoint away, no more code may go to it. */
export function followEmbedderSettings(projects: Projects): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    if (!SETTINGS.some((name) => event.affectsConfiguration(name))) return;
    const { embedder } = embedderOptions(projects.platform);
    for (const { workspace } of projects.all) void sessionOf(workspace).service(EmbeddingService).configure(embedder);
  });
}
