// Packs the npm package from a build of its own, so that sdk/dist stays as it is for whatever is using it.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { root, run } from "./process.mjs";
import { buildPackage } from "./sdk.mjs";

/** Needs the wasm built. Returns the tarball's path. */
export async function packTarball(outdir) {
  // The scripts build the checkout, and mean nothing in the package.
  const { scripts: _, devDependencies: __, ...manifest } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const stage = mkdtempSync(join(tmpdir(), "symgraft-pack-"));
  try {
    await buildPackage(join(stage, "sdk/dist"));
    writeFileSync(join(stage, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    for (const name of ["LICENSE", "README.md", "docs"].filter((name) => existsSync(join(root, name)))) {
      cpSync(join(root, name), join(stage, name), { recursive: true });
    }
    run("npm", ["pack", "--loglevel=error"], { cwd: stage, stdio: ["ignore", "ignore", "inherit"] });
    const name = `${manifest.name}-${manifest.version}.tgz`;
    mkdirSync(outdir, { recursive: true });
    cpSync(join(stage, name), join(outdir, name));
    return resolve(outdir, name);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
