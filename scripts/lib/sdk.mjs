// Bundles sdk/src, and the wasm of sdk/wasm, into what the npm package holds.
import { appendFileSync, copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeNotices } from "./notices.mjs";
import { runPackage } from "./packages.mjs";
import { root } from "./process.mjs";
import { copyWasm } from "./wasm.mjs";

const DIST = join(root, "sdk/dist");

/** Few calls need these packages, so each is a file of its own, which they load. */
const APART = { openai: "openai/client", "js-yaml": "js-yaml" };
const apart = {
  name: "apart",
  setup: (build) =>
    build.onResolve({ filter: new RegExp(`^(${Object.keys(APART).join("|")})$`) }, ({ path }) => ({
      path: `./${path}.js`,
      external: true,
    })),
};

/** Each entry is one file, since Node starts faster on one than on several. Returns the bundled sources' paths. */
export async function buildSdk(outdir = DIST) {
  const { build } = await import("esbuild");
  const { dependencies = {} } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const common = { absWorkingDir: root, outdir, bundle: true, format: "esm", metafile: true, logLevel: "warning" };
  const node = {
    ...common,
    platform: "node",
    target: "node20",
    external: Object.keys(dependencies),
    plugins: [apart],
  };
  const results = await Promise.all([
    build({
      ...node,
      entryPoints: {
        node: "sdk/src/node.ts",
        cli: "sdk/src/surfaces/cli/main.ts",
        "index-worker": "sdk/src/hosts/node/index-worker.ts",
        embedder: "sdk/src/surfaces/embedder-main.ts",
        "typescript-server": "sdk/src/hosts/node/language-servers/typescript/main.ts",
      },
    }),
    build({
      ...node,
      entryPoints: ["sdk/src/node.ts"],
      format: "cjs",
      outExtension: { ".js": ".cjs" },
      define: { "import.meta.url": "moduleUrl" },
      banner: { js: '"use strict";\nconst moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
    }),
    build({ ...common, entryPoints: ["sdk/src/browser.ts"], target: "es2022", plugins: [apart] }),
    build({ ...common, entryPoints: APART, target: "es2022", minify: true }),
  ]);
  copyWasm(outdir);
  return results.flatMap((result) => Object.keys(result.metafile.inputs));
}

/** The same declarations twice: TypeScript takes their module system from the nearest package.json. */
function writeTypes(outdir) {
  const [esm, cjs] = ["esm", "cjs"].map((name) => join(outdir, "types", name));
  rmSync(join(outdir, "types"), { recursive: true, force: true });
  const emit = ["--declaration", "--emitDeclarationOnly", "--noCheck"];
  runPackage("typescript/bin/tsc", ["-p", "sdk", ...emit, "--rootDir", "sdk", "--outDir", esm]);
  for (const program of ["cli", "mcp"]) rmSync(join(esm, "src/surfaces", program), { recursive: true });
  mkdirSync(join(esm, "wasm"));
  for (const name of ["bindings.d.ts", "tables.d.ts"])
    copyFileSync(join(root, "sdk/wasm", name), join(esm, "wasm", name));
  // Only the DOM library declares WebAssembly, and a project for Node may leave that out.
  appendFileSync(
    join(esm, "src/engine/modules.d.ts"),
    "declare global { namespace WebAssembly { interface Module {} } }\n",
  );
  cpSync(esm, cjs, { recursive: true });
  writeFileSync(join(cjs, "package.json"), '{ "type": "commonjs" }\n');
}

/** `buildSdk`, and what only a release needs: the types, and the licences of bundled code. */
export async function buildPackage(outdir = DIST) {
  await writeNotices(outdir, await buildSdk(outdir));
  writeTypes(outdir);
}
