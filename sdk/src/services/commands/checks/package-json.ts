import { asWord, at, type Folder, type Found, kindOfTask } from "./check.js";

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

export async function readPackageJson(text: string, folder: Folder): Promise<Found[]> {
  const scripts = at(JSON.parse(text), "scripts") ?? {};
  const manager = await packageManager(folder);
  return Object.entries(scripts).flatMap(([name, runs]): Found[] => {
    const isHook = /^(?:pre|post)/.test(name) && at(scripts, name.replace(/^(?:pre|post)/, "")) !== undefined;
    const isLifecycle = /^(?:prepare|prepack|prepublish|prepublishOnly|postinstall|preversion|version)$/.test(name);
    if (typeof runs !== "string" || runs.trim() === "" || runs.includes("no test specified") || isHook || isLifecycle)
      return [];
    const kind = kindOfTask(name, runs);
    const word = asWord(name);
    // `bun test` is Bun's own runner, not the script.
    const verb = name === "test" && manager !== "bun" ? "" : "run ";
    return kind && word ? [{ command: `${manager} ${verb}${word}`, kind, runs }] : [];
  });
}
