// Builds the crate into sdk/wasm: the module, its glue and its types.
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, relative } from "node:path";
import { cacheDir, root, run, step } from "./process.mjs";
import { wasmPackEnv, withoutOwnPaths } from "./toolchain.mjs";
import { orderFunctions } from "./wasm-order.mjs";
import { packTables, UNPACK_TABLES } from "./wasm-tables.mjs";

const KEPT_BUILDS = 24;
const SCRIPTS = ["toolchain", "wasm", "wasm-format", "wasm-order", "wasm-tables"];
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

/**
 * wasm-bindgen's glue holds one instance for good. Wrapped in a function it gives a new one per
 * call, which is how a workspace gets an engine of its own and replaces it after a trap.
 */
function writeGlue(packed, out) {
  const glue = readFileSync(join(packed, "symgraft.js"), "utf8");
  writeFileSync(
    join(out, "glue.js"),
    `${UNPACK_TABLES}
export async function instantiate(module) {
// Merely naming Request or Response makes Node load its whole HTTP client.
const [document, Request, Response] = [];
${glue}
unpackTables(module, (await wasm_bindgen({ module_or_path: module })).memory);
return wasm_bindgen;
}\n`,
  );
  const types = readFileSync(join(packed, "symgraft.d.ts"), "utf8");
  const exported = /declare namespace wasm_bindgen \{\n(.*?)\n\}\n/s.exec(types)[1];
  writeFileSync(join(out, "bindings.d.ts"), `${exported.replace(/^ {4}/gm, "")}\n`);
  writeFileSync(
    join(out, "glue.d.ts"),
    'export function instantiate(module: WebAssembly.Module): Promise<typeof import("./bindings.js")>;\n',
  );
}

async function compile(profile, out) {
  const env = await wasmPackEnv();
  const scratch = `${out}.${process.pid}`;
  const packed = join(scratch, "packed");
  mkdirSync(packed, { recursive: true });
  const how = profile === "release" ? ["--release"] : ["--profile", profile];
  const fixed = ["--mode", "no-install", "--target", "no-modules", "--no-pack", "--no-opt"];
  const names = ["--out-name", "symgraft", "--out-dir", packed];
  await step(`Compiling the engine to wasm (${profile}; the first time takes minutes)`, () =>
    run("wasm-pack", ["build", "crate/wasm", ...how, ...fixed, ...names, "--", ...withoutOwnPaths(env)], { env }),
  );
  writeGlue(packed, scratch);
  const wasm = join(scratch, "symgraft.wasm");
  renameSync(join(packed, "symgraft_bg.wasm"), wasm);
  if (profile === "release") {
    await step("Arranging the wasm to compress well", () => {
      orderFunctions(wasm);
      writeFileSync(wasm, packTables(readFileSync(wasm)));
    });
  }
  rmSync(packed, { recursive: true });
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
