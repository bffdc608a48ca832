// Pinned real code that is no dependency of the project, and the answers of oracles that are heavy to install.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cacheDir, run } from "../../scripts/lib/process.mjs";
import { isFullRun } from "./corpus.mjs";

/** The files under `root` whose paths match, each with a `path` that begins with `prefix`, and a `read`. */
export function filesUnder(root, pattern, prefix) {
  return readdirSync(root, { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => pattern.test(path))
    .sort()
    .map((path) => ({ path: `${prefix}/${path}`, read: () => readFileSync(join(root, path), "utf8") }));
}

const nameOf = (spec) => spec.replace(/^@/, "").replaceAll(/[@/]/g, "-");

/** The matching files of `name@version`. */
export function npmFiles(spec, pattern) {
  return filesUnder(npmFolder(spec), pattern, nameOf(spec));
}

/** The folder of `name@version`, which is unpacked into the cache once, without its dependencies. */
export function npmFolder(spec) {
  const name = nameOf(spec);
  const folder = join(cacheDir, "real-code", name);
  const finished = join(folder, ".complete");
  if (!existsSync(finished)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    run("npm", ["pack", "--silent", spec], { cwd: folder, stdio: "ignore" });
    run("tar", ["xzf", `${name}.tgz`], { cwd: folder });
    writeFileSync(finished, "");
  }
  return join(folder, "package");
}

/** NetworkX's own folder, which `python` installs into the cache once. */
export function networkxFolder(python) {
  const folder = join(cacheDir, "networkx-3.4.2");
  if (!existsSync(join(folder, ".complete"))) {
    const flags = "--quiet --no-deps --no-compile --upgrade".split(" ");
    run(python, ["-m", "pip", "install", ...flags, "--target", folder, "networkx==3.4.2"]);
    writeFileSync(join(folder, ".complete"), "");
  }
  return join(folder, "networkx");
}

/**
 * The oracle, with its answers on the seeded sample kept in `file`, so that `npm test` need not install it.
 * A source that the file lacks goes to the oracle, and is added. A full run asks the oracle about everything.
 */
export function recorded(file, describe) {
  return async (sources, options) => {
    if (isFullRun) return describe(sources, options);
    const keyOf = (source) =>
      createHash("sha256")
        .update(`${source}${options ? "\0" : ""}`)
        .digest("hex")
        .slice(0, 12);
    const answers = new Map(existsSync(file) ? readFileSync(file, "utf8").trim().split(/\r?\n/).map(JSON.parse) : []);
    const unknown = sources.filter((source) => !answers.has(keyOf(source)));
    if (unknown.length > 0) {
      for (const [index, answer] of (await describe(unknown, options)).entries()) {
        answers.set(keyOf(unknown[index]), options?.verdictsOnly ? { valid: answer.valid } : answer);
      }
      writeFileSync(file, [...answers].map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    }
    return sources.map((source) => answers.get(keyOf(source)));
  };
}
