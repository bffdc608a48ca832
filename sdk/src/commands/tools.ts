import { commandStatus } from "./command-status.js";
import { listChecks } from "./list-checks.js";
import { runCommand } from "./run-command.js";

export const commandTools = { list_checks: listChecks, run_command: runCommand, command_status: commandStatus };
