// Finds or installs what compiles the crate to wasm, and gives the environment to run it in.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { installPackages } from "./packages.mjs";
import { cacheDir, fail, output, root, run, step } from "./process.mjs";

export const TARGET = "wasm32-unknown-unknown";
const RUST = "1.96.0";
const CONDA_PACKAGES = [`rust=${RUST}`, `rust-std-${TARGET}=${RUST}`, "clang=22"];

const HOW_TO_INSTALL = `No toolchain here can build the wasm. Install one of these, then run the command again:
  - micromamba (https://mamba.readthedocs.io), and this script sets up the rest; or
  - Rust ${RUST} or later through rustup, and clang with llvm-ar on PATH
    (Debian: apt install clang llvm; macOS: brew install llvm, since Apple's clang has no wasm target).`;

function withPath(env, folder) {
  const key = Object.keys(env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";
  return { ...env, [key]: `${folder}${delimiter}${env[key]}` };
}

function hasWasmRust(env) {
  const version = output("rustc", ["--version"], { env })?.split(" ")[1];
  if (!version || version.localeCompare(RUST, "en", { numeric: true }) < 0) return false;
  const libraries = output("rustc", ["--print", "target-libdir", "--target", TARGET], { env });
  if (libraries && existsSync(libraries)) return true;
  return output("rustup", ["target", "add", TARGET], { env }) !== undefined;
}

/** Tree-sitter is C, so the build needs a compiler and an archiver that know wasm. */
function withWasmClang(env) {
  const versioned = (name) => [name, ...[22, 21, 20, 19].map((major) => `${name}-${major}`)];
  const clang = versioned("clang").find((name) => output(name, ["--print-targets"], { env })?.includes("wasm32"));
  const libraries = output("rustc", ["--print", "target-libdir"], { env }) ?? "";
  const archiver = [join(libraries, "../bin/llvm-ar"), ...versioned("llvm-ar")].find((name) =>
    output(name, ["--version"], { env }),
  );
  if (!clang || !archiver) return undefined;
  return { ...env, CC_wasm32_unknown_unknown: clang, AR_wasm32_unknown_unknown: archiver };
}

/** Installs conda-forge packages into the cache, once, and returns their prefix. */
export async function condaPrefix(name, packages, howToInstall) {
  const prefix = join(cacheDir, name);
  const finished = join(prefix, ".complete");
  if (existsSync(finished)) return prefix;
  if (!output("micromamba", ["--version"])) fail(howToInstall);
  await step(`Installing ${packages.join(", ")} from conda-forge`, () => {
    rmSync(prefix, { recursive: true, force: true });
    const channel = ["--override-channels", "-c", "conda-forge"];
    run("micromamba", ["create", "-y", "-q", "-p", prefix, ...channel, ...packages]);
    writeFileSync(finished, "");
  });
  return prefix;
}

async function compilers() {
  const own = hasWasmRust(process.env) && withWasmClang(process.env);
  if (own) return own;
  const prefix = await condaPrefix(`conda-rust-${RUST}`, CONDA_PACKAGES, HOW_TO_INSTALL);
  return withWasmClang(withPath(process.env, join(prefix, "bin"))) ?? fail(HOW_TO_INSTALL);
}

/** Cargo trusts timestamps, so it would take another checkout's output for this one's. */
function claimTargetDir(targetDir) {
  const owner = join(targetDir, ".checkout");
  if (existsSync(owner) && readFileSync(owner, "utf8") === root) return;
  mkdirSync(targetDir, { recursive: true });
  for (const file of readdirSync(join(root, "crate"), { recursive: true })) {
    utimesSync(join(root, "crate", file), new Date(), new Date());
  }
  writeFileSync(owner, root);
}

/** The environment in which cargo builds the crate, natively or for wasm. */
export async function cargoEnv() {
  await installPackages();
  const env = await compilers();
  env.CARGO_TARGET_DIR ??= join(cacheDir, "target");
  claimTargetDir(env.CARGO_TARGET_DIR);
  run("cargo", ["fetch", "--locked"], { env });
  // The grammars include libc headers that only this crate supplies for wasm.
  const headers = join(dirname(lockedCrate("tree-sitter-language", env).manifest_path), "wasm/include");
  // The engine's `memcmp` is tree-sitter's, which goes byte by byte unless it is told of SIMD.
  const flags = `-I"${headers}" -msimd128 -D__wasilibc_simd_string`;
  return { ...env, CFLAGS_wasm32_unknown_unknown: flags, CC_SHELL_ESCAPED_FLAGS: "1" };
}

function lockedCrate(name, env) {
  const metadata = output("cargo", ["metadata", "--locked", "--format-version", "1"], { env });
  if (!metadata) fail("`cargo metadata` failed. Run `npm run cargo -- metadata` to see why.");
  return JSON.parse(metadata).packages.find((crate) => crate.name === name);
}

/** Arguments for cargo that keep the builder's folders out of the wasm, whose panic messages name source files. */
export function withoutOwnPaths(env) {
  const crates = dirname(dirname(lockedCrate("wasm-bindgen", env).manifest_path));
  return ["--config", `target.${TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${crates}=`])}`];
}

/** `cargoEnv`, with the wasm-bindgen of Cargo.lock on PATH. */
export async function wasmBindgenEnv() {
  const base = await cargoEnv();
  const { version } = lockedCrate("wasm-bindgen", base);
  const tools = join(cacheDir, `cargo-tools-${version}`);
  const env = withPath(base, join(tools, "bin"));
  if (output("wasm-bindgen", ["--version"], { env })?.endsWith(` ${version}`)) return env;
  await step(`Building wasm-bindgen ${version} (once, a few minutes)`, () => {
    const scratch = join(tools, "target");
    const what = ["wasm-bindgen-cli", "--version", version, "--bin", "wasm-bindgen"];
    run("cargo", ["install", ...what, "--debug", "--root", tools, "--target-dir", scratch], {
      env: { ...env, CARGO_PROFILE_DEV_DEBUG: "false" },
    });
    rmSync(scratch, { recursive: true, force: true });
  });
  return env;
}
