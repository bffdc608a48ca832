// The tasks of a Makefile, a justfile, a Rakefile and composer.json.
import { asWord, at, type Folder, type Found, kindOfTask, levelOf, type TestFile } from "./check.js";
import { checksOfTasks, type Task } from "./tasks.js";

/** Targets, then a colon that does not begin an assignment. A target with a dot or a slash is a file. */
const RULE = /^([A-Za-z][\w -]*):(?!:*=)([^=]*|.*[;#].*)$/;
const RECIPE = /^@?([A-Za-z_][\w-]*)((?: +(?:"[^"]*"|'[^']*'|[^\s:"'])+)*) *:(?!=)(.*)$/;

function logicalLines(text: string): string[] {
  return text.replace(/\\\r?\n\s*/g, " ").split(/\r?\n/);
}

function namesIn(text: string): string[] {
  return text.split(/[;#]/)[0]?.match(/[\w-]+/g) ?? [];
}

export function readMakefile(text: string, folder: Folder): Found[] {
  const rules = new Map<string, { recipe: string[]; needs: string[] }>();
  let current: string[] = [];
  for (const line of logicalLines(text)) {
    if (line.startsWith("\t")) current.push(line.trim().replace(/^[@+-]+/, ""));
    else if (line.trim() !== "" && !line.startsWith("#")) {
      const [, targets = "", rest = ""] = RULE.exec(line.slice(0, 1000)) ?? [];
      current = rest.includes(";") ? [rest.slice(rest.indexOf(";") + 1).trim()] : [];
      for (const target of targets.split(" ").filter(Boolean)) {
        const rule = rules.get(target) ?? { recipe: [], needs: [] };
        if (rule.recipe.length === 0) rule.recipe = current;
        rule.needs.push(...namesIn(rest));
        rules.set(target, rule);
      }
    }
  }
  const tasks = [...rules].map(([name, { recipe, needs }]) => ({
    name,
    command: `make ${name}`,
    runs: recipe.join("; "),
    needs,
  }));
  return checksOfTasks(tasks, folder, (name, runs) => (name === "all" ? "build" : kindOfTask(name, runs)));
}

export function readJustfile(text: string, folder: Folder): Found[] {
  const tasks: Task[] = [];
  let current: Task | undefined;
  for (const line of logicalLines(text).filter((it) => !/^\s*(?:#|$)/.test(it))) {
    if (/^\s/.test(line)) {
      if (current) current.runs += (current.runs && "; ") + line.trim().replace(/^[@-]+/, "");
      continue;
    }
    const [, name, parameters = "", rest = ""] = RECIPE.exec(line.slice(0, 1000)) ?? [];
    const needsArgument = / [$+]*[\w-]+(?: |$)/.test(parameters.replace(/"[^"]*"|'[^']*'/g, ""));
    const command = needsArgument || name?.startsWith("_") ? undefined : `just ${name}`;
    current = name === undefined ? undefined : { name, command, runs: "", needs: namesIn(rest) };
    if (current) tasks.push(current);
  }
  return checksOfTasks(tasks, folder);
}

const RAKE_TASK =
  /^(\s*)(?:(namespace|task)|(Rake|Minitest|RSpec|RuboCop)::[\w:]*Task\.(?:new|create))\b[ (]*[:"']?([\w-]*)(.*)/;
const RAKE_DEFAULTS: Record<string, string> = { Rake: "test", Minitest: "test", RSpec: "spec", RuboCop: "rubocop" };

function bundled(folder: Folder): string {
  return levelOf(folder, /^Gemfile$/) === undefined ? "" : "bundle exec ";
}

function rubyFileRunner(folder: Folder, isRails = false): (file: TestFile) => string | undefined {
  return ({ path, word }) => {
    if (path.endsWith("_spec.rb")) return `${bundled(folder)}rspec ${word}`;
    if (!path.endsWith(".rb")) return undefined;
    return isRails ? `bin/rails test ${word}` : `${bundled(folder)}ruby -Ilib -Itest ${word}`;
  };
}

export function readRakefile(text: string, folder: Folder): Found[] {
  const tasks: Task[] = [];
  let namespaces: { indent: number; name: string }[] = [];
  for (const line of logicalLines(text)) {
    const [, indent, keyword, library = "", given = "", rest = ""] = RAKE_TASK.exec(line.slice(0, 1000)) ?? [];
    const last = tasks.at(-1);
    if (indent === undefined) {
      const shell = /^\s+(?:sh|system)[ (]+["'](.*)["']/.exec(line.slice(0, 1000))?.[1];
      if (last && shell) last.runs += (last.runs && "; ") + shell;
      continue;
    }
    namespaces = namespaces.filter((outer) => outer.indent < indent.length);
    const own = given === "" || given === "do" ? RAKE_DEFAULTS[library] : given;
    if (!own) continue;
    const name = [...namespaces.map((outer) => outer.name), own].join(":");
    if (keyword === "namespace") namespaces.push({ indent: indent.length, name: own });
    else
      tasks.push({ name, command: asWord(name) && `${bundled(folder)}rake ${name}`, runs: "", needs: namesIn(rest) });
  }
  const isRails = text.includes("Rails.application.load_tasks");
  const rails: Found[] = isRails && folder.names[0]?.has("test") ? [{ command: "bin/rails test", kind: "test" }] : [];
  const narrow = rubyFileRunner(folder, isRails);
  return [...rails, ...checksOfTasks(tasks, folder)].map((it) => (it.kind === "test" ? { ...it, narrow } : it));
}

export function readGemfile(text: string, folder: Folder): Found[] {
  const uses = (gem: string, file: string): boolean =>
    folder.names[0]?.has(file) || new RegExp(`^[ \\t]*gem[ (]+["']${gem}`, "m").test(text);
  const found: Found[] = [];
  if (uses("rspec", ".rspec"))
    found.push({ command: "bundle exec rspec", kind: "test", narrow: rubyFileRunner(folder) });
  if (uses("rubocop", ".rubocop.yml")) found.push({ command: "bundle exec rubocop", kind: "lint" });
  return found;
}

export function readComposerJson(text: string, folder: Folder): Found[] {
  const manifest: unknown = JSON.parse(text);
  const tasks = Object.entries(at(manifest, "scripts") ?? {}).map(([name, body]): Task => {
    const word = /^(?:pre|post)-/.test(name) ? undefined : asWord(name);
    // `composer validate` and the like are Composer's own, whatever the scripts are.
    const verb = name === "test" || name === "lint" ? "" : "run ";
    return { name, command: word && `composer ${verb}${word}`, runs: [body].flat().join("; ").replaceAll("@php ", "") };
  });
  const requires = (name: string): unknown => at(manifest, "require-dev", name);
  const has = (file: RegExp): boolean => levelOf(folder, file) === 0;
  const found = checksOfTasks(tasks, folder);
  if (requires("pestphp/pest") || requires("phpunit/phpunit") || has(/^phpunit\.(?:dist\.)?xml/)) {
    const program = `vendor/bin/${requires("pestphp/pest") ? "pest" : "phpunit"}`;
    const folderOfTests = !has(/^phpunit\.(?:dist\.)?xml/) && has(/^tests$/) ? " tests" : "";
    const narrow = ({ path, word }: TestFile) => (path.endsWith(".php") ? `${program} ${word}` : undefined);
    found.push({ command: program + folderOfTests, kind: "test", narrow });
  }
  if (has(/^phpstan\.(?:dist\.)?neon/)) found.push({ command: "vendor/bin/phpstan analyse", kind: "typecheck" });
  return found;
}
