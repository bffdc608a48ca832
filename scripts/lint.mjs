// Checks formatting, lints and types. With --write it formats instead.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { runPackage } from "./lib/packages.mjs";
import { root, run, step } from "./lib/process.mjs";
import { cargoEnv } from "./lib/toolchain.mjs";

const env = await cargoEnv();
const CRATES = ["crate", "crate/wasm", "fuzz"];
const cargo = (verb, crate, ...args) =>
  run("cargo", [verb, "--manifest-path", `${crate}/Cargo.toml`, ...args], { env });
const biome = (...args) => runPackage("@biomejs/biome/bin/biome", args);

if (process.argv.includes("--write")) {
  for (const crate of CRATES) cargo("fmt", crate);
  biome("check", "--write");
} else {
  // The fuzzers are a workspace of their own, on the libraries that the engine ships with.
  copyFileSync(join(root, "Cargo.lock"), join(root, "fuzz/Cargo.lock"));
  for (const crate of CRATES) {
    await step(`rustfmt ${crate}`, () => cargo("fmt", crate, "--check"));
    await step(`clippy ${crate}`, () => cargo("clippy", crate, "--all-targets", "--", "-D", "warnings"));
  }
  await step("Biome", () => biome("ci", "--error-on-warnings"));
  await import("./build.mjs");
  for (const project of ["sdk", "extension", "web-demo"]) {
    await step(`tsc ${project}`, () => runPackage("typescript/bin/tsc", ["--noEmit", "-p", project]));
  }
}
