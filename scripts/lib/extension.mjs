// Builds the VS Code extension into extension/dist, and packs that folder as a .vsix.

import { cpSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { writeNotices } from "./notices.mjs";
import { root } from "./process.mjs";
import { copyWasm } from "./wasm.mjs";

/** The core's 4 MB and the grammars' 2 MB, with room for the scripts. */
const MOST_BYTES = 6_500_000;

/** The extension judges with the editor's models, so only the embedder's process loads `openai`. */
const EXTERNAL = ["vscode", "openai"];

function readJson(path) {
  return JSON.parse(readFileSync(join(root, path), "utf8"));
}

/** VS Code loads CommonJS, where the SDK must still find its worker and its wasm beside the bundle. */
export async function bundleForNode(options) {
  const { build } = await import("esbuild");
  return build({
    absWorkingDir: root,
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    external: EXTERNAL,
    define: { "import.meta.url": "bundleUrl" },
    banner: { js: '"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
    logLevel: "warning",
    ...options,
  });
}

/** The manifest's tools and languages come from the SDK, and its version from the package. */
async function manifest(out) {
  const generator = join(out, "manifest.cjs");
  await bundleForNode({ entryPoints: ["extension/src/tools/manifest.ts"], outfile: generator });
  const { toolContributions, editorMenu } = createRequire(import.meta.url)(generator);
  const languageModelTools = toolContributions();
  rmSync(generator);
  const written = readJson("extension/package.json");
  return {
    ...written,
    version: readJson("package.json").version,
    activationEvents: languageModelTools.map(({ name }) => `onLanguageModelTool:${name}`),
    contributes: {
      languageModelTools,
      ...written.contributes,
      menus: {
        ...written.contributes.menus,
        "editor/context": [...written.contributes.menus["editor/context"], ...editorMenu()],
      },
    },
  };
}

/** Needs the wasm built. The folder that it returns works as an `--extensionDevelopmentPath`. */
export async function buildExtension(out = join(root, "extension/dist")) {
  const { build } = await import("esbuild");
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  const { metafile } = await bundleForNode({
    metafile: true,
    minify: true,
    entryPoints: {
      node: "extension/src/node.ts",
      "index-worker": "sdk/src/hosts/node/index-worker.ts",
      "typescript-server": "sdk/src/hosts/node/language-servers/typescript/main.ts",
    },
    outdir: out,
  });
  const embedder = await bundleForNode({
    metafile: true,
    minify: true,
    entryPoints: { embedder: "sdk/src/surfaces/embedder-main.ts" },
    external: [],
    alias: { openai: "openai/client" },
    outdir: out,
  });
  // A worker is a plain script, with no `module`.
  for (const [entry, format] of Object.entries({ "web.ts": "cjs", "host/web-worker.ts": "iife" })) {
    await build({
      absWorkingDir: root,
      entryPoints: [`extension/src/${entry}`],
      outdir: out,
      bundle: true,
      minify: true,
      format,
      platform: "browser",
      target: "es2022",
      external: EXTERNAL,
      logLevel: "warning",
    });
  }
  writeFileSync(join(out, "package.json"), `${JSON.stringify(await manifest(out), null, 2)}\n`);
  copyWasm(out);
  await writeNotices(out, Object.keys({ ...metafile.inputs, ...embedder.metafile.inputs }));
  cpSync(join(root, "LICENSE"), join(out, "LICENSE"));
  for (const name of ["README.md", "media"]) {
    cpSync(join(root, "extension", name), join(out, name), { recursive: true });
  }
  return out;
}

/** Packs a folder that holds a built extension and nothing else. */
export async function packVsix(folder, packagePath) {
  const { createVSIX } = await import("@vscode/vsce");
  writeFileSync(join(folder, ".vscodeignore"), "");
  await createVSIX({
    cwd: folder,
    packagePath,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
  return packagePath;
}

/** Writes dist/symgraft-<version>.vsix, and returns its path. Needs the wasm built. */
export async function packageExtension(outDir = join(root, "dist")) {
  mkdirSync(outDir, { recursive: true });
  const vsix = await packVsix(
    await buildExtension(),
    join(outDir, `symgraft-${readJson("package.json").version}.vsix`),
  );
  const { size } = statSync(vsix);
  if (size > MOST_BYTES) throw new Error(`${vsix} has ${size} bytes, and must stay under ${MOST_BYTES / 1e6} MB.`);
  return vsix;
}
