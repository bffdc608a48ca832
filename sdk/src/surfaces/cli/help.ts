import { readFileSync } from "node:fs";
import { COMMON_FLAGS, type Flags } from "./arguments.js";
import type { Command } from "./command.js";

export function packageVersion(): string {
  // Relative to the bundle, in sdk/dist.
  const manifest = readFileSync(new URL("../../package.json", import.meta.url), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}

export function columns(rows: [string, string][], indent = "  "): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `${indent}${left.padEnd(width)}  ${right}`.trimEnd()).join("\n");
}

function optionList(flags: Flags): string {
  return columns(
    Object.entries(flags).map(([name, { short, value, help }]) => [
      `${short ? `-${short}, ` : "    "}--${name}${value ? ` <${value}>` : ""}`,
      help,
    ]),
  );
}

export function generalHelp(commands: Record<string, Command>): string {
  const rows = Object.entries(commands).map(([name, { usage, summary }]): [string, string] => [
    `${name} ${usage}`,
    summary,
  ]);
  return [
    "Symgraft: see, edit and check code by symbol.",
    "Usage: symgraft <command> [options]",
    `Commands:\n${columns(rows)}`,
    `Options:\n${optionList(COMMON_FLAGS)}`,
    "Exit code: 0 when done, 1 on failure, 2 for a partial or unresolved result.\n`symgraft <command> --help` has a command's options and examples.",
  ].join("\n\n");
}

export function commandHelp(name: string, { usage, summary, flags, examples }: Command): string {
  return [
    `${summary}.`,
    `Usage: ${["symgraft", name, usage, "[options]"].filter(Boolean).join(" ")}`,
    `Options:\n${optionList({ ...flags, ...COMMON_FLAGS })}`,
    `Examples:\n${examples.map((example) => `  ${example}`).join("\n")}`,
  ].join("\n\n");
}
