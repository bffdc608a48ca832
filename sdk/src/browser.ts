// The package's entry in browsers and workers.

import { ToolError } from "./base/errors.js";
import type { Host } from "./hosts/host.js";
import { type MemoryFiles, MemoryHost } from "./hosts/memory.js";
import type { WorkspaceOptions } from "./services/options.js";
import { downloader } from "./surfaces/download.js";
import { Workspace, whenOpen } from "./surfaces/workspace.js";

export type {
  Author,
  ChangedSymbol,
  CommandStatus,
  ErrorCode,
  ErrorDetails,
  ObservationKind,
  OutlineSymbol,
  SkippedFile,
  SymbolChange,
  SymbolKind,
  TestCounts,
} from "../wasm/bindings.js";
export type { ActionName } from "../wasm/tables.js";
export type { CallOptions, Progress } from "./base/call.js";
export { ToolError } from "./base/errors.js";
export type { ObjectSchema, Schema } from "./base/schema.js";
export type {
  CommandHost,
  HostProcess,
  LogFile,
  ProcessExit,
  ProcessRequest,
  StreamName,
} from "./hosts/command-host.js";
export type {
  CommitOutcome,
  DirectoryEntry,
  DiskHost,
  FileChange,
  Host,
  Recovery,
  RecoveryNote,
} from "./hosts/host.js";
export type { IndexHost, IndexThread } from "./hosts/index-host.js";
export type {
  LanguageServer,
  LanguageServerHost,
  LanguageServerSetting,
  ServerDiagnostic,
  ServerQueries,
  ServerRequest,
  ServerView,
} from "./hosts/language-server-host.js";
export { type MemoryFiles, MemoryHost } from "./hosts/memory.js";
export type { Repository, RepositoryHost } from "./hosts/repository-host.js";
export type { GitHost, RevisionFile, StartHost, StoredFile } from "./hosts/review-host.js";
export type { PathNames, StoredRecord, WorkStore } from "./hosts/work-store.js";
export type { Changes } from "./services/changes/changes.js";
export type { EditData } from "./services/changes/commit.js";
export type { Part } from "./services/changes/parts.js";
export type { PendingChanges, PendingFile } from "./services/changes/pending.js";
export type { ReviewData, ReviewedFile } from "./services/changes/review.js";
export type { Check, CheckKind } from "./services/commands/checks/check.js";
export { type CommandEvent, CommandMonitor, type CommandView } from "./services/commands/monitor.js";
export type { ChangedFile, CommandData, Observation, ObservedFailure } from "./services/commands/result.js";
export type { WorkspaceOptions } from "./services/options.js";
export {
  type Archive,
  type ArchivedCandidate,
  type ArchiveSummary,
  listArchives,
  readArchive,
} from "./services/search/archive.js";
export type { CodeSearchInput, CodeSearchResult, Condition, Decision, Evidence } from "./services/search/candidate.js";
export type { Embedder, EmbedderModel, EmbeddingStatus, SearchEmbeddings } from "./services/search/embeddings/types.js";
export { buildJudgePrompt, type JudgePrompt, parseJudgeReply, promptJudge } from "./services/search/judge/prompt.js";
export type {
  Judge,
  JudgeAnswer,
  JudgeEndpoint,
  JudgeLimits,
  JudgeReply,
  JudgeRequest,
  JudgeUsage,
  Verdict,
} from "./services/search/judge/types.js";
export type { Diagnostic, Unchecked } from "./services/types/diagnostics.js";
export * from "./surfaces/adapters/providers.js";
export { toolsFor } from "./surfaces/adapters/selection.js";
export { type EmbedOptions, embedWorkspace } from "./surfaces/embed.js";
export type { Failure, Success, ToolResult, Workspace } from "./surfaces/workspace.js";
export type { Operation } from "./tools/ast-edit.js";
export type { FindReferencesData, FindReferencesInput, Reference } from "./tools/find-references.js";
export type { GetDiagnosticsData, GetDiagnosticsInput } from "./tools/get-diagnostics.js";
export { type ToolData, type ToolDefinition, type ToolInput, type ToolName, tools } from "./tools/index.js";
export type { ReplaceAllData, ReplaceAllInput } from "./tools/replace-all.js";
export type { TextMatch } from "./tools/search-text.js";

/** A workspace on a host of your own. */
export async function createWorkspace<H extends Host>(host: H, options?: WorkspaceOptions): Promise<Workspace<H>> {
  return whenOpen(new Workspace(host, downloader(options), options));
}

/** Always rejects, since only Node has real files. It is here so that code for both runtimes bundles. */
export async function openWorkspace(_root: string, _options?: WorkspaceOptions): Promise<never> {
  throw new ToolError("not_allowed", "openWorkspace needs Node. In a browser, use memoryWorkspace or createWorkspace.");
}

/** A workspace on files in memory, given by path. */
export async function memoryWorkspace(files?: MemoryFiles, options?: WorkspaceOptions): Promise<Workspace<MemoryHost>> {
  return createWorkspace(new MemoryHost(files), options);
}
