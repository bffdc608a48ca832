import { type Found, kindOfTask } from "./check.js";

/** Targets, then a colon that does not begin an assignment. A target with a dot or a slash is a file. */
const RULE = /^([A-Za-z][\w -]*):(?!:*=)([^=]*|.*[;#].*)$/;

export function readMakefile(text: string): Found[] {
  const recipes = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of text.replace(/\\\r?\n\s*/g, " ").split(/\r?\n/)) {
    if (line.startsWith("\t")) current.push(line.trim().replace(/^[@+-]+/, ""));
    else if (line.trim() !== "" && !line.startsWith("#")) {
      const [, targets = "", rest = ""] = RULE.exec(line.slice(0, 1000)) ?? [];
      current = rest.includes(";") ? [rest.slice(rest.indexOf(";") + 1).trim()] : [];
      for (const target of targets.split(" ")) if (!recipes.get(target)?.length) recipes.set(target, current);
    }
  }
  return [...recipes].flatMap(([target, recipe]): Found[] => {
    const runs = recipe.join("; ");
    const kind = target === "all" ? "build" : target && kindOfTask(target, runs);
    return kind ? [{ command: `make ${target}`, kind, ...(runs && { runs }) }] : [];
  });
}
