// The one list of tools that every surface serves.

import type { ObjectSchema } from "../base/schema.js";
import { applyPatch } from "./apply-patch.js";
import { astEdit } from "./ast-edit.js";
import { codeSearch } from "./code-search.js";
import { commandStatus } from "./command-status.js";
import { findFiles } from "./find-files.js";
import { findReferences } from "./find-references.js";
import { getDiagnostics } from "./get-diagnostics.js";
import { listChecks } from "./list-checks.js";
import { outline } from "./outline.js";
import { readCode } from "./read-code.js";
import { replaceAll } from "./replace-all.js";
import { repoMap } from "./repo-map.js";
import { reviewChanges } from "./review-changes.js";
import { runCommand } from "./run-command.js";
import { searchText } from "./search-text.js";
import { undo } from "./undo.js";

export const toolsByName = {
  outline,
  read_code: readCode,
  ast_edit: astEdit,
  apply_patch: applyPatch,
  review_changes: reviewChanges,
  undo,
  list_checks: listChecks,
  run_command: runCommand,
  command_status: commandStatus,
  repo_map: repoMap,
  find_files: findFiles,
  search_text: searchText,
  code_search: codeSearch,
  find_references: findReferences,
  replace_all: replaceAll,
  get_diagnostics: getDiagnostics,
};

type Tools = typeof toolsByName;
export type ToolName = keyof Tools;
export type ToolInput<Name extends ToolName> = Parameters<Tools[Name]["run"]>[0];
export type ToolData<Name extends ToolName> = Awaited<ReturnType<Tools[Name]["run"]>>;

export interface ToolDefinition {
  name: ToolName;
  description: string;
  inputSchema: ObjectSchema;
  readOnly: boolean;
}

export const tools: readonly ToolDefinition[] = Object.entries(toolsByName).map(
  ([name, { description, inputSchema, readOnly }]) => ({
    name: name as ToolName,
    description,
    inputSchema,
    readOnly,
  }),
);
