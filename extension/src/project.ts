// The one Symgraft workspace of a window, made when it is first needed.

import * as vscode from "vscode";
import { ToolError } from "../../sdk/src/base/errors.js";
import type { ModuleLoader } from "../../sdk/src/engine/modules.js";
import type { EmbedderRuntime } from "../../sdk/src/hosts/embedder-process.js";
import { RecoveryNotes } from "../../sdk/src/services/changes/recovery-notes.js";
import { Runs } from "../../sdk/src/services/commands/runs.js";
import type { RuntimeOptions, WorkspaceOptions } from "../../sdk/src/services/options.js";
import { sessionOf, Workspace } from "../../sdk/src/surfaces/workspace.js";
import type { EditorHost } from "./host/editor-host.js";
import type { FolderList } from "./host/layout.js";
import { Queue } from "./wait.js";

/** What differs between the Node extension host and the web one. */
export interface Platform {
  openHost(folders: FolderList): EditorHost;
  loadModule: ModuleLoader;
  embedderRuntime?: EmbedderRuntime;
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

function runsOf({ workspace }: Project): Runs {
  return sessionOf(workspace).service(Runs);
}

export class Projects implements vscode.Disposable {
  #current: Project | undefined;
  readonly #changed = new vscode.EventEmitter<Project | undefined>();
  /** Fires as a project is made, and with undefined as the folders change. */
  readonly onDidChange = this.#changed.event;
  /** Those of an earlier set of folders, for the commands that were running in them. */
  readonly #retired = new Set<Project>();
  readonly #watching = vscode.workspace.onDidChangeWorkspaceFolders(() => this.#reopen());

  constructor(
    readonly platform: Platform,
    readonly options: (host: EditorHost) => WorkspaceOptions & RuntimeOptions,
  ) {}

  get current(): Project | undefined {
    return this.#current;
  }

  /** With those that are kept for their commands. */
  get all(): Project[] {
    return [...(this.#current ? [this.#current] : []), ...this.#retired];
  }

  open(): Project {
    if (this.#current) return this.#current;
    const [first, ...others] = vscode.workspace.workspaceFolders ?? [];
    if (!first) throw new ToolError("not_found", "No folder is open in this window. Ask the user to open one.");
    const host = this.platform.openHost([first, ...others]);
    const workspace = new Workspace(host, this.platform.loadModule, this.options(host));
    this.#current = { host, workspace, edits: new Queue(), cards: new Queue(), recovery: new RecoveryNotes(host) };
    // A review that the user has finished does not go on for weeks. A failure shows in the first call.
    workspace.changes.restart({ ifSettled: true }).catch(() => {});
    this.#changed.fire(this.#current);
    return this.#current;
  }

  /** The project in which a command was started. */
  owning(handle: string): Project {
    return [...this.#retired].find((project) => runsOf(project).has(handle)) ?? this.open();
  }

  async close(): Promise<void> {
    const { all } = this;
    this.#current = undefined;
    await Promise.all(all.map((project) => project.workspace.close()));
  }

  /** Paths mean something else with another set of folders. The work itself is stored under names that last. */
  async #reopen(): Promise<void> {
    const old = this.#current;
    if (!old) return;
    const idle = [...this.#retired, old].filter((project) => !runsOf(project).isBusy);
    this.#retired.add(old);
    for (const project of idle) this.#retired.delete(project);
    this.#current = undefined;
    this.#changed.fire(undefined);
    if (vscode.workspace.workspaceFolders?.length) this.open();
    await Promise.all(idle.map((project) => project.workspace.close()));
  }

  dispose(): void {
    this.#watching.dispose();
    this.#changed.dispose();
  }
}
