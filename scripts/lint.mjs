// Checks formatting, lints and types. With --write it formats instead.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { installPackages, runPackage } from "./lib/packages.mjs";
import { root, run, step } from "./lib/process.mjs";
import { cargoEnv } from "./lib/toolchain.mjs";

await installPackages();
const env = await cargoEnv();
const biome = (...args) => runPackage("@biomejs/biome/bin/biome", args);

if (process.argv.includes("--write")) {
  run("cargo", ["fmt", "--all"], { env });
  biome("check", "--write");
} else {
  await step("rustfmt", () => run("cargo", ["fmt", "--all", "--check"], { env }));
  await step("Biome", () => biome("ci", "--error-on-warnings"));
  await step("clippy", () => run("cargo", ["clippy", "--locked", "--all-targets", "--", "-D", "warnings"], { env }));
  await import("./build.mjs");
  for (const project of ["sdk", "extension", "web-demo"].filter((folder) =>
    existsSync(join(root, folder, "tsconfig.json")),
  )) {
    await step(`tsc ${project}`, () => runPackage("typescript/bin/tsc", ["--noEmit", "-p", project]));
  }
}
