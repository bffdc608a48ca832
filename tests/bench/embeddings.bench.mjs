// What embeddings cost beside the model itself, at 10,000 and 100,000 symbols. Each size has a process of its own.
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { embedWorkspace, openWorkspace } from "symgraft";
import { run } from "../../scripts/lib/process.mjs";
import { writeFiles } from "../support/workspace.mjs";
import { median, milliseconds, peakMegabytes } from "./measure.mjs";

const SIZES = [10_000, 100_000];
const SYMBOLS_PER_FILE = 25;
const DIMENSIONS = 384;

let state = 1;
function random() {
  state = Math.imul(state, 1_103_515_245) + 12_345;
  return state / 2 ** 31;
}
const VECTORS = Array.from({ length: 997 }, () => Float32Array.from({ length: DIMENSIONS }, random));
let given = 0;
/** It takes no time, so what is measured is Symgraft's own work. */
const instant = Object.assign((texts) => texts.map(() => VECTORS[given++ % VECTORS.length]), { model: "instant" });

const symbol = (n) => `/** Adds up the price of each order, and gives up on one that is past its limit. */
export function total${n}(orders: Order[], limit: number): number {
  if (orders.some((order) => order.price > limit)) throw new RangeError("A price is past its limit.");
  return orders.reduce((sum, order) => sum + order.price * ${n}, 0);
}
`;

async function searches(root, options) {
  const ws = await openWorkspace(root, options);
  const times = [];
  for (let round = 0; round < 7; round++) {
    const search = async () => {
      const found = await ws.call("code_search", { query: `price limit ${round}` });
      if (!found.ok || found.embeddings?.used === false) throw new Error(found.text);
    };
    times.push(await milliseconds(search));
  }
  await ws.close();
  return [times[0], median(times.slice(2))].map((ms) => ms.toFixed(0));
}

async function measure(scratch, count) {
  const [root, cacheDir] = [join(scratch, "project"), join(scratch, "cache")];
  for (let first = 0; first < count; first += SYMBOLS_PER_FILE) {
    const text = Array.from({ length: SYMBOLS_PER_FILE }, (_, n) => symbol(first + n)).join("\n");
    writeFiles(root, { [`pkg${first % 99}/module${first}.ts`]: text });
  }
  const ws = await openWorkspace(root, { cacheDir, embedder: instant });
  await ws.call("repo_map", {});
  const fill = await milliseconds(() => embedWorkspace(ws));
  await ws.close();
  const file = readdirSync(cacheDir, { recursive: true }).find((name) => name.includes("vectors-"));
  const [plain, fused] = [
    await searches(root, { cacheDir, embedder: false }),
    await searches(root, { cacheDir, embedder: instant }),
  ];
  const cells = [
    `${(fill / 1000).toFixed(1)} s`,
    `${(statSync(join(cacheDir, file)).size / 1e6).toFixed(0)} MB`,
    ...[0, 1].map((nth) => `${plain[nth]} → ${fused[nth]} ms`),
    `${peakMegabytes().toFixed(0)} MB`,
  ];
  console.log(`| ${count.toLocaleString("en")} | ${cells.join(" | ")} |`);
}

if (process.argv[2] === "--symbols") {
  const scratch = mkdtempSync(join(tmpdir(), "symgraft-bench-"));
  await measure(scratch, Number(process.argv[3])).finally(() => rmSync(scratch, { recursive: true }));
} else {
  console.log("| Symbols | Filling the cache | On disk | First search, from the cache | A later one | Peak memory |");
  for (const size of SIZES) run(process.execPath, [fileURLToPath(import.meta.url), "--symbols", String(size)]);
}
