import { asWord, at, type Folder, type Found, type TestFile } from "./check.js";
import { checksOfTasks, type Task } from "./tasks.js";

const LOCKFILES = [
  ["pnpm-lock.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
  ["package-lock.json", "npm"],
  ["npm-shrinkwrap.json", "npm"],
  ["pnpm-workspace.yaml", "pnpm"],
] as const;

/** By the nearest lockfile. The `packageManager` field decides between several, or where there is none. */
async function packageManager(folder: Folder): Promise<string> {
  for (const [levels, names] of folder.names.entries()) {
    const locked: string[] = LOCKFILES.filter(([file]) => names.has(file)).map(([, manager]) => manager);
    const manifest = names.has("package.json") ? await folder.read("package.json", levels) : undefined;
    const declared = /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)\b/.exec(manifest ?? "")?.[1];
    const manager = declared && (locked.length === 0 || locked.includes(declared)) ? declared : locked[0];
    if (manager) return manager;
  }
  return "npm";
}

const EXECUTORS: Record<string, string> = { npm: "npx", pnpm: "pnpm exec", yarn: "yarn", bun: "bunx" };
const RUNNER_STEP =
  /^((?:\w+=\S* +)*)((?:cross-env (?:\w+=\S* +)*)?)(?:(?:npx|c8|nyc) +)?(vitest|jest|mocha|ava|playwright|(?:node|tsx)(?=.* --test\b))(?: (.*))?$/;
const IMPORTED_RUNNER = /(?:from|require\() *["'](?:(vitest|ava)|(node):test|@(playwright)\/test|@(jest)\/globals)["']/;
const TAKES_VALUE =
  /^(?:-[cr]|--(?:config|require|import|loader|env-file|project|root|rootDir|dir|file|env|environment|mode|pool|ui|extension|reporter|test-reporter|timeout|maxWorkers))$/;
const VERBS: Record<string, string[]> = { vitest: ["run"], playwright: ["test"] };

/** The script's runner with its options, but with the file in place of the script's own paths. */
function narrowed(step: string, executor: string, { path, word, text }: TestFile): string | undefined {
  const [, variables = "", crossEnv = "", runner, rest = ""] = RUNNER_STEP.exec(step.trim()) ?? [];
  if (!runner || !/\.[cm]?[jt]sx?$/.test(path) || /[|<>$`]/.test(rest)) return undefined;
  const imported = IMPORTED_RUNNER.exec(text)?.slice(1).find(Boolean);
  if (imported ? imported !== runner.replace("tsx", "node") : runner === "playwright") return undefined;
  const options = (rest.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).filter(
    (option, index, all) => option.startsWith("-") || /^\d+$/.test(option) || TAKES_VALUE.test(all[index - 1] ?? ""),
  );
  // Coverage thresholds are set for the whole suite.
  const kept = options.filter((option) => !/^--(?:coverage|run$)/.test(option));
  const launcher = runner === "node" && !crossEnv ? "" : `${executor} `;
  const file = runner === "jest" ? ["--runTestsByPath", word] : [word];
  return variables + launcher + crossEnv + [runner, ...(VERBS[runner] ?? []), ...kept, ...file].join(" ");
}

export async function readPackageJson(text: string, folder: Folder): Promise<Found[]> {
  const manifest: unknown = JSON.parse(text);
  const scripts = at(manifest, "scripts") ?? {};
  const manager = await packageManager(folder);
  const tasks = Object.entries(scripts).flatMap(([name, runs]): Task[] => {
    if (typeof runs !== "string" || runs.trim() === "" || runs.includes("no test specified")) return [];
    const isHook = /^(?:pre|post)/.test(name) && at(scripts, name.replace(/^(?:pre|post)/, "")) !== undefined;
    const isLifecycle = /^(?:prepare|prepack|prepublish|prepublishOnly|postinstall|preversion|version)$/.test(name);
    const word = isHook || isLifecycle ? undefined : asWord(name);
    // `bun test` is Bun's own runner, not the script.
    const verb = name === "test" && manager !== "bun" ? "" : "run ";
    return [{ name, runs, command: word && `${manager} ${verb}${word}`, needs: [`pre${name}`, `post${name}`] }];
  });
  const installed = ["vitest", "jest", "mocha"].filter((runner) => at(manifest, "devDependencies", runner));
  const checks = checksOfTasks(tasks, folder);
  const tests = checks.filter(({ kind }) => kind === "test");
  const steps = [...tests.flatMap(({ runs = "" }) => runs.split(/&&|;/)), ...installed, "node --test"];
  const narrow = (file: TestFile): string | undefined =>
    steps
      .slice(0, file.text.includes("node:test") ? undefined : -1)
      .map((step) => narrowed(step, EXECUTORS[manager] ?? "npx", file))
      .find(Boolean);
  return checks.map((check) => (check.kind === "test" ? { ...check, narrow } : check));
}
