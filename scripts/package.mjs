// Writes what users install into dist: the npm tarball, the VS Code extension and the playground.
import "./build.mjs";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { packageExtension } from "./lib/extension.mjs";
import { buildPlayground } from "./lib/playground.mjs";
import { root, step } from "./lib/process.mjs";
import { packTarball } from "./lib/tarball.mjs";

const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });
await step("Packing the npm package", () => packTarball(dist));
await step("Packing the VS Code extension", () => packageExtension());
await step("Building the playground", () => buildPlayground());
for (const name of readdirSync(dist)) console.log(`dist/${name}`);
