// The manifest's entries that follow the SDK. The build runs this file, so it must not import `vscode`.

import { type ToolName, tools } from "../../../sdk/src/tools/index.js";
import { LANGUAGES } from "../../../sdk/wasm/tables.js";

interface Wording {
  /** The name in the tool picker. */
  title: string;
  /** Shown in the chat while the tool runs, and after it. What can be declined is named by a noun. */
  doing: string;
  /** For people. The model gets the tool's own description. */
  about: string;
  icon: string;
}

function wording(title: string, doing: string, icon: string, about: string): Wording {
  return { title, doing, icon, about };
}

export const WORDING: Record<ToolName, Wording> = {
  outline: wording("Outline", "Outlining", "symbol-structure", "List a file's symbols"),
  read_code: wording("Read Code", "Reading", "file-code", "Read a symbol, some lines or a file"),
  ast_edit: wording("Edit by Symbol", "Edit", "edit", "Edit code by symbol, with its syntax checked"),
  apply_patch: wording("Apply Patch", "Patch", "diff", "Patch any text files, all or none"),
  replace_all: wording(
    "Replace All",
    "Replacement of",
    "replace-all",
    "Replace every match of a pattern, in all files or none",
  ),
  review_changes: wording("Review Changes", "Reviewing changes", "diff-multiple", "Show what changed, by symbol"),
  undo: wording("Undo", "Undo", "discard", "Take back the agent's last edits"),
  repo_map: wording("Repo Map", "Mapping the project", "map", "Map the project's main files and symbols"),
  find_files: wording("Find Files", "Finding files", "files", "Find files by a glob"),
  search_text: wording("Search Text", "Searching for", "search", "Search the text of all files"),
  find_references: wording("Find References", "Finding references to", "references", "Find the uses of a symbol"),
  get_diagnostics: wording("Get Diagnostics", "Checking types", "error", "List the type errors of files"),
  code_search: wording("Code Search", "Searching the code", "search-fuzzy", "Find whole functions by what they do"),
  list_checks: wording("List Checks", "Listing checks", "checklist", "List the project's tests, linters and builds"),
  run_command: wording("Run Command", "Command", "terminal", "Run a command and read its outcome"),
  command_status: wording("Command Status", "Checking a command", "output", "Poll, read or stop a command"),
};

export function editorName(name: ToolName): string {
  return `symgraft_${name}`;
}

/** A description names other tools, and in the editor they have a prefix. */
function withEditorNames(description: string): string {
  const names = tools.map((tool) => tool.name).filter((name) => name.includes("_"));
  return description.replace(new RegExp(`\\b(${names.join("|")})\\b`, "g"), "symgraft_$1");
}

export function toolContributions(): object[] {
  return tools.map(({ name, description, inputSchema, readOnly }) => ({
    name: editorName(name),
    toolReferenceName: editorName(name),
    canBeReferencedInPrompt: true,
    displayName: `Symgraft: ${WORDING[name].title}`,
    userDescription: WORDING[name].about,
    modelDescription: withEditorNames(description),
    icon: `$(${WORDING[name].icon})`,
    tags: ["symgraft"],
    ...(readOnly ? {} : { when: "isWorkspaceTrusted" }),
    inputSchema,
  }));
}

/** The editor's context menu, which is for the files that have symbols. */
export function editorMenu(): object[] {
  const when = `resourceExtname =~ /^\\.(${LANGUAGES.flatMap(({ extensions }) => extensions).join("|")})$/i`;
  return [{ command: "symgraft.copyAddress", when, group: "9_cutcopypaste@9" }];
}
