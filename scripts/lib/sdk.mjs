// Bundles sdk/src into sdk/dist, beside the wasm.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./process.mjs";

export async function buildSdk() {
  const { build } = await import("esbuild");
  await build({
    absWorkingDir: root,
    entryPoints: { node: "sdk/src/node.ts", "index-worker": "sdk/src/hosts/node/index-worker.ts" },
    outdir: "sdk/dist",
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    logLevel: "warning",
  });
  copyFileSync(join(root, "sdk/wasm/symgraft.wasm"), join(root, "sdk/dist/symgraft.wasm"));
}
