// A pinned Go: its parser is the oracle, and its standard library the real code.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { condaPrefix } from "../../scripts/lib/toolchain.mjs";

const prefix = await condaPrefix("conda-go-1.26.3", ["go-nocgo=1.26.3"], "Install micromamba, to get Go.");
export const goFolder = join(prefix, "bin");
export const goEnv = { CGO_ENABLED: "0", GOTOOLCHAIN: "local", GOCACHE: join(prefix, "cache") };
const env = { ...process.env, ...goEnv };

export function go(args, options) {
  return execFileSync(join(goFolder, "go"), args, { env, encoding: "utf8", maxBuffer: 2 ** 29, ...options });
}

/** For each source: whether it is `valid` and `formatted`, and its `functions`. */
export function describe(sources) {
  const oracle = fileURLToPath(new URL("oracle.go", import.meta.url));
  return JSON.parse(go(["run", oracle], { input: JSON.stringify(sources) }));
}

/** The files of these folders of the standard library, each with its `path` there and a `read`. */
export function standardLibrary(folders) {
  const root = join(go(["env", "GOROOT"]).trim(), "src");
  return folders
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((path) => `${folder}/${path}`))
    .filter((path) => path.endsWith(".go") && !path.includes("testdata"))
    .sort()
    .map((path) => ({ path: path.replaceAll("\\", "/"), read: () => readFileSync(join(root, path), "utf8") }));
}
