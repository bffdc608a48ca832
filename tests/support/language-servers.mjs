// Real language servers, installed into the tool cache on first use.
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cacheDir, run } from "../../scripts/lib/process.mjs";
import { packagePath } from "./corpus.mjs";

export function npmInstalled(name, version, flags = []) {
  const folder = join(cacheDir, `${name}-${version}`);
  if (!existsSync(join(folder, "node_modules/.package-lock.json"))) {
    run("npm", ["install", "--silent", ...flags, "--prefix", folder, `${name}@${version}`]);
  }
  return join(folder, "node_modules");
}

/** Gives the project a TypeScript of its own, by default 5. */
export function linkTypeScript(root, home = packagePath("typescript")) {
  mkdirSync(join(root, "node_modules"), { recursive: true });
  symlinkSync(home, join(root, "node_modules/typescript"), "junction");
}

/** Servers are looked for on the PATH. Each test file has a process of its own. */
export function putOnPath(...folders) {
  process.env.PATH = [...folders, process.env.PATH].join(delimiter);
}
