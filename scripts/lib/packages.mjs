// Installs the npm packages of the lockfile.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, step } from "./process.mjs";

export async function installPackages() {
  const stamp = join(root, "node_modules/.symgraft-lockfile");
  const lockfile = createHash("sha256")
    .update(readFileSync(join(root, "package-lock.json")))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lockfile) return;
  rmSync(stamp, { force: true });
  await step("Installing npm packages", () =>
    run("npm", ["install", "--no-save", "--include=dev", "--ignore-scripts"]),
  );
  writeFileSync(stamp, lockfile);
}

/** Runs a JavaScript program from node_modules. */
export function runPackage(script, args, options) {
  run(process.execPath, [join(root, "node_modules", script), ...args], options);
}
