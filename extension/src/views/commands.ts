// The Commands view: what agents are running or lately ran, with its log and a stop button.
import * as vscode from "vscode";
import { shorten } from "../../../sdk/src/base/text.js";
import type { CommandMonitor, CommandView } from "../../../sdk/src/services/commands/monitor.js";
import { visible } from "../consent/markdown.js";
import { clickedRow, userCommand } from "./user-command.js";

const KEPT_ENDED = 20;

function outcomeOf({ status, result }: CommandView): string {
  if (!result || status !== "exited") return status.replaceAll("_", " ");
  const { tests } = result.observation;
  const counts = tests && `${tests.passed} passed${tests.failed > 0 ? `, ${tests.failed} failed` : ""}`;
  return `${counts ?? `exit ${result.exit_code}`} · ${(result.duration_ms / 1000).toFixed(1)} s`;
}

function iconOf({ status, result }: CommandView): vscode.ThemeIcon {
  if (status === "running") return new vscode.ThemeIcon("loading~spin");
  if (status === "cancelled") return new vscode.ThemeIcon("circle-slash");
  if (result?.observation.kind === "no_tests") return new vscode.ThemeIcon("warning");
  return result?.exit_code === 0
    ? new vscode.ThemeIcon("pass", new vscode.ThemeColor("testing.iconPassed"))
    : new vscode.ThemeIcon("error", new vscode.ThemeColor("testing.iconFailed"));
}

function itemOf(command: CommandView): vscode.TreeItem {
  return {
    id: `${command.startedAt} ${command.handle}`,
    label: shorten(visible(command.command).replaceAll("\n", " ⏎ "), 100),
    description: outcomeOf(command),
    tooltip: visible(`${command.command}\nIn ${command.cwd}`),
    iconPath: iconOf(command),
    contextValue: command.status === "running" ? "running" : "ended",
    command: { command: "symgraft.showCommandLog", title: "Show Log", arguments: [command] },
  };
}

export function registerCommandsView(monitor: CommandMonitor): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<undefined>();
  let ended: CommandView[] = [];
  const all = (): CommandView[] => [...monitor.running().reverse(), ...ended];
  const view = vscode.window.createTreeView<CommandView>("symgraft.commands", {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: (parent) => (parent ? [] : all()),
      getTreeItem: itemOf,
    },
  });
  const unsubscribe = monitor.subscribe(({ type, command }) => {
    if (type === "ended") ended = [command, ...ended].slice(0, KEPT_ENDED);
    const running = monitor.running().length;
    view.badge = running > 0 ? { value: running, tooltip: `${running} running` } : undefined;
    changed.fire(undefined);
  });

  let channel: vscode.OutputChannel | undefined;
  let unfollow: (() => void) | undefined;
  const showLog = (command = all()[0]): void => {
    if (!command) throw new Error("No command has run yet.");
    unfollow?.();
    channel ??= vscode.window.createOutputChannel("Symgraft Command");
    channel.replace(`$ ${visible(command.command)}\n`);
    unfollow = command.follow((text) => channel?.append(text));
    channel.show(true);
  };
  const release = (): void => {
    unsubscribe();
    unfollow?.();
    channel?.dispose();
  };
  return [
    changed,
    view,
    new vscode.Disposable(release),
    userCommand("showCommandLog", showLog),
    userCommand("stopCommand", (command?: CommandView) => clickedRow(command).stop()),
    userCommand("stopAllCommands", () => Promise.all(monitor.running().map((command) => command.stop()))),
  ];
}
