// What the package exports in every runtime.
export type { OutlineSymbol, SymbolKind } from "../wasm/bindings.js";
export * from "./adapters/providers.js";
export { toolsFor } from "./adapters/selection.js";
export * from "./changes/public.js";
export * from "./commands/public.js";
export type { EditData } from "./commit.js";
export { type ErrorCode, type ErrorDetails, ToolError } from "./errors.js";
export * from "./graph/public.js";
export type { CommitOutcome, DirectoryEntry, FileChange, Host } from "./host.js";
export { type MemoryFiles, MemoryHost } from "./hosts/memory.js";
export type { ObjectSchema, Schema } from "./schema.js";
export * from "./search/public.js";
export type { WorkspaceOptions } from "./session.js";
export type { Operation } from "./tools/ast-edit.js";
export { type ToolData, type ToolDefinition, type ToolInput, type ToolName, tools } from "./tools/index.js";
export type { CallOptions, Progress } from "./tools/tool.js";
export type { ActionName } from "./tools/vocabulary.js";
export type { Failure, Success, ToolResult, Workspace } from "./workspace.js";
