// The one Symgraft workspace of a window, made when it is first needed.

import * as vscode from "vscode";
import { ToolError } from "../../sdk/src/base/errors.js";
import type { ModuleLoader } from "../../sdk/src/engine/modules.js";
import { RecoveryNotes } from "../../sdk/src/services/changes/recovery-notes.js";
import type { WorkspaceOptions } from "../../sdk/src/services/options.js";
import { Workspace } from "../../sdk/src/surfaces/workspace.js";
import type { EditorHost } from "./host/editor-host.js";
import type { FolderList } from "./host/layout.js";
import { Queue } from "./wait.js";

/** What differs between the Node extension host and the web one. */
export interface Platform {
  openHost(folders: FolderList): EditorHost;
  loadModule: ModuleLoader;
}

export interface Project {
  host: EditorHost;
  workspace: Workspace<EditorHost>;
  /** Whatever commits waits here, since `host.beforeCommit` belongs to one edit at a time. */
  edits: Queue;
  /** VS Code makes a call once it is prepared, so calls keep their order only if they are prepared in it. */
  cards: Queue;
  /** For the agent. The workspace may give its own to a view or a preview, which drop them. */
  recovery: RecoveryNotes;
}

export class Projects implements vscode.Disposable {
  #current: Project | undefined;
  readonly #changed = new vscode.EventEmitter<Project | undefined>();
  /** Fires as a project is made, and with undefined as it is closed. */
  readonly onDidChange = this.#changed.event;
  // Paths mean something else with another set of folders.
  readonly #watching = vscode.workspace.onDidChangeWorkspaceFolders(() => this.close());

  constructor(
    readonly platform: Platform,
    readonly options: (host: EditorHost) => WorkspaceOptions,
  ) {}

  get current(): Project | undefined {
    return this.#current;
  }

  open(): Project {
    if (this.#current) return this.#current;
    const [first, ...others] = vscode.workspace.workspaceFolders ?? [];
    if (!first) throw new ToolError("not_found", "No folder is open in this window. Ask the user to open one.");
    const host = this.platform.openHost([first, ...others]);
    const workspace = new Workspace(host, this.platform.loadModule, this.options(host));
    this.#current = { host, workspace, edits: new Queue(), cards: new Queue(), recovery: new RecoveryNotes(host) };
    this.#changed.fire(this.#current);
    return this.#current;
  }

  async close(): Promise<void> {
    const project = this.#current;
    this.#current = undefined;
    this.#changed.fire(undefined);
    await project?.workspace.close();
  }

  dispose(): void {
    this.#watching.dispose();
    this.#changed.dispose();
  }
}
