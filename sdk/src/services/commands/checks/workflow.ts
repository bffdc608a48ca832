// The checks among the commands of a GitHub Actions workflow, or of GitLab's pipeline.
import { at, type Folder, type Found, isUnfit } from "./check.js";
import { kindOfStep } from "./guide.js";

const SHIPS = /(?:^|[^a-z])(?:deploy|publish|release)/i;
/** What needs the CI's variables, writes a file, or is not a plain command. */
const NOT_PLAIN = /[$`|;<>&]|\bsudo\b/;
/** A line of such a script may not run at all, or be no command. */
const HAS_BLOCKS = /^[ \t]*(?:if|for|while|case) |<</m;

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function checksOfScript(script: string, start: string, folder: Folder): Found[] {
  if (HAS_BLOCKS.test(script)) return [];
  const found: Found[] = [];
  let cwd = start;
  for (const step of script.replace(/\s?\\\n\s*/g, " ").split(/&&|\n/)) {
    const command = step
      .slice(0, 500)
      .replace(/(?:^|\s)#.*/, "")
      .trim();
    const entered = /^cd +(.+)/.exec(command)?.[1];
    if (entered) cwd = `${cwd}/${entered.replace(/["']/g, "")}`;
    const kind = step.length < 500 && !NOT_PLAIN.test(command + cwd) && kindOfStep(command);
    if (kind && !isUnfit(command, folder)) found.push({ command, kind, cwd });
  }
  return found;
}

export async function readWorkflow(text: string, folder: Folder, name: string): Promise<Found[]> {
  if (SHIPS.test(name) && !/test|\bci\b/i.test(name)) return [];
  const { load } = await import("js-yaml");
  // GitLab's tag for a script that is defined elsewhere is no part of YAML.
  const workflow = load(text.replaceAll("!reference ", ""), { json: true });
  const folderOf = (scope: unknown): unknown => at(scope, "defaults", "run", "working-directory");
  // Aliases can repeat one long script any number of times.
  let budget = 1_000_000;
  const found: Found[] = [];
  for (const [id, job] of Object.entries(at(workflow, "jobs") ?? workflow ?? {})) {
    if (id.startsWith(".") || SHIPS.test(id) || at(job, "stage") === "deploy") continue;
    const lines = [at(job, "script")].flat().filter((line) => typeof line === "string");
    for (const step of [...itemsOf(at(job, "steps")), { run: lines.slice(0, 200).join("\n") }]) {
      const script = at(step, "run");
      const cwd = at(step, "working-directory") ?? folderOf(job) ?? folderOf(workflow) ?? ".";
      budget -= typeof script === "string" ? script.length + 1 : 1;
      if (budget < 0) return found;
      if (typeof script === "string" && typeof cwd === "string") found.push(...checksOfScript(script, cwd, folder));
    }
  }
  return found;
}
