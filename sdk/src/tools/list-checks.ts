import { clip, plural, shorten, TEXT_LIMIT } from "../base/text.js";
import { type Check, KINDS, MEANINGS } from "../services/commands/checks/check.js";
import { Discovery } from "../services/commands/checks/discover.js";
import { bestOf } from "../services/commands/checks/ranking.js";
import type { Tool } from "./tool.js";

export interface ListChecksInput {
  /** A folder or file whose checks are wanted. Default: the root. */
  path?: string;
}

export interface ListChecksData {
  /** The best ten, nearest first. */
  checks: Check[];
  /** How many others were found, if any. */
  more_checks?: number;
  /** The files and folders that could not be read. */
  warnings: string[];
}

function checkLine({ kind, command, cwd, source, runs }: Check): string {
  const script = runs ? `: ${shorten(runs.replace(/\s+/g, " "), 80)}` : "";
  return `${kind}: \`${command}\`${cwd === "." ? "" : ` with cwd ${cwd}`} (${source}${script})`;
}

function describe({ checks, more_checks, warnings }: ListChecksData): string {
  const meanings = KINDS.filter((kind) => checks.some((check) => check.kind === kind)).map(
    (kind) =>
      `A passing ${kind} establishes that ${MEANINGS[kind].establishes}, not ${MEANINGS[kind].does_not_establish}.`,
  );
  const header =
    checks.length > 0
      ? `${plural(checks.length, "check")}, none run yet.`
      : "No checks are declared in a manifest, a task file, a CI workflow, CONTRIBUTING.md or AGENTS.md. Look in the README.";
  const problems = clip(
    warnings.map((warning) => `Warning: ${warning}`).join("\n"),
    1000,
    "give `path` for one folder",
  );
  const cut = more_checks && `[cut: ${plural(more_checks, "more check")}; give \`path\` for one folder or file]`;
  const end = [cut, ...meanings, problems].filter(Boolean).join("\n");
  const list = clip(
    [header, ...checks.map(checkLine)].join("\n"),
    TEXT_LIMIT - end.length - 1,
    "give `path` for one folder",
  );
  return `${list}\n${end}`.trimEnd();
}

export const listChecks: Tool<ListChecksInput, ListChecksData> = {
  description:
    "List the project's own test, type-check, lint and build commands, with where each is declared and what passing it shows. Runs nothing.",
  readOnly: true,
  inputSchema: {
    type: "object",
    properties: { path: { type: "string", description: "A folder, or a file to test alone" } },
  },

  async run({ path = "" }, { session, signal }) {
    const discovery = new Discovery(session, signal);
    const all = await discovery.checksFor(await session.resolve(path));
    const checks = bestOf(all);
    const more = all.length - checks.length;
    const data = { checks, ...(more > 0 && { more_checks: more }), warnings: discovery.warnings };
    return { text: describe(data), ...data };
  },
};
