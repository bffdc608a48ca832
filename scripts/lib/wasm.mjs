// Builds the crate into sdk/wasm: the module, its glue, its types and its tables.

import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { writeGlue, writeTables } from "./glue.mjs";
import { cacheDir, fail, root, run, step } from "./process.mjs";
import { forQuickStart } from "./startup.mjs";
import { TARGET, wasmBindgenEnv, withoutOwnPaths } from "./toolchain.mjs";

const KEPT_BUILDS = 24;
const SCRIPTS = ["toolchain", "wasm", "glue", "startup"];
const INPUTS = ["Cargo.toml", "Cargo.lock", ".cargo", "crate", ...SCRIPTS.map((name) => `scripts/lib/${name}.mjs`)];

function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

function sourceHash() {
  const hash = createHash("sha256");
  for (const file of INPUTS.flatMap((input) => filesUnder(join(root, input)))) {
    hash.update(relative(root, file)).update(readFileSync(file));
  }
  return hash.digest("hex").slice(0, 16);
}

async function compile(profile, out) {
  const env = await wasmBindgenEnv();
  const build = ["build", "--package", "symgraft-wasm", "--target", TARGET, "--profile", profile];
  const plain = { args: [...build, ...withoutOwnPaths(env)], env };
  const cargo = profile === "release" ? forQuickStart(plain) : plain;
  await step(`Compiling the engine to wasm (${profile}; the first time takes minutes)`, () =>
    run("cargo", cargo.args, { env: cargo.env }),
  );
  const scratch = `${out}.${process.pid}`;
  const generated = join(scratch, "generated");
  // Grammars are linked against the table that lld exports. The functions' names are for a profiler.
  const flags = ["--keep-lld-exports", ...(profile === "release" ? ["--remove-name-section"] : [])];
  const compiled = join(env.CARGO_TARGET_DIR, TARGET, profile, "symgraft_wasm.wasm");
  run(
    "wasm-bindgen",
    [compiled, "--target", "no-modules", "--out-name", "symgraft", "--out-dir", generated, ...flags],
    { env },
  );
  renameSync(join(generated, "symgraft_bg.wasm"), join(scratch, "symgraft.wasm"));
  writeGlue(generated, scratch);
  await writeTables(scratch);
  rmSync(generated, { recursive: true });
  rmSync(out, { recursive: true, force: true });
  renameSync(scratch, out);
}

function dropOldBuilds(builds) {
  const newestFirst = readdirSync(builds)
    .map((name) => join(builds, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of newestFirst.slice(KEPT_BUILDS)) rmSync(old, { recursive: true, force: true });
}

export async function buildWasm() {
  const profile = process.env.SYMGRAFT_PROFILE ?? "release";
  const builds = join(cacheDir, "wasm");
  const built = join(builds, `${profile}-${sourceHash()}`);
  if (!existsSync(built)) await compile(profile, built);
  cpSync(built, join(root, "sdk/wasm"), { recursive: true });
  dropOldBuilds(builds);
}

/** The name and the path of each file that ships: the engine, and the grammars that it loads on demand. */
export function wasmFiles() {
  return JSON.parse(readFileSync(join(root, "sdk/wasm/files.json"), "utf8")).map(({ name, path }) => {
    if (!existsSync(join(root, path))) fail(`${path} is missing. A grammar's package must be in devDependencies.`);
    return { name, path: join(root, path) };
  });
}

export function copyWasm(outdir) {
  for (const { name, path } of wasmFiles()) cpSync(path, join(outdir, name));
}
