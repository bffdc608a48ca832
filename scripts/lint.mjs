// Checks formatting, lints and types. With --write it formats instead.
import { runPackage } from "./lib/packages.mjs";
import { run, step } from "./lib/process.mjs";
import { cargoEnv } from "./lib/toolchain.mjs";

const env = await cargoEnv();
const cargo = (...args) => run("cargo", args, { env });
const biome = (...args) => runPackage("@biomejs/biome/bin/biome", args);

if (process.argv.includes("--write")) {
  cargo("fmt", "--all");
  biome("check", "--write");
} else {
  await step("rustfmt", () => cargo("fmt", "--all", "--check"));
  await step("clippy", () => cargo("clippy", "--workspace", "--locked", "--all-targets", "--", "-D", "warnings"));
  await step("Biome", () => biome("ci", "--error-on-warnings"));
  await import("./build.mjs");
  for (const project of ["sdk", "extension", "web-demo"]) {
    await step(`tsc ${project}`, () => runPackage("typescript/bin/tsc", ["--noEmit", "-p", project]));
  }
}
