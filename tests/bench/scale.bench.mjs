// The index at 2,000 and 20,000 files, and on one file of 0.5 and of 5 MB. Each size has a process of its own.
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openWorkspace } from "symgraft";
import { run } from "../../scripts/lib/process.mjs";
import { seeded } from "../support/corpus.mjs";
import { writeFiles } from "../support/workspace.mjs";
import { median, milliseconds, peakMegabytes } from "./measure.mjs";

const SIZES = [
  [2_000, 10_000],
  [20_000, 10_000],
  [1, 500_000],
  [1, 5_000_000],
];
const WORDS = "order user cart price stock invoice token session route event queue cache report audit".split(" ");

const pathOf = (file) => `pkg${file % 100}/module${file}.ts`;

/** Each file imports from five earlier ones, mostly the earliest. */
function generate(root, count, bytes) {
  const { below, pick } = seeded(1);
  for (let file = 0; file < count; file++) {
    const used = [...new Set(Array.from({ length: file > 0 ? 5 : 0 }, () => below(1 + below(file))))];
    let text = used.map((other) => `import { step${other}_0 } from "../${pathOf(other)}";\n`).join("");
    for (let nth = 0; text.length < bytes; nth++) {
      const [item, field] = [pick(WORDS), pick(WORDS)];
      text += `
/** Works out the ${field} of each ${item}, and gives up on one that is past its limit. */
export function step${file}_${nth}(${item}List: Item[], limit: number): number {
  let total = ${used.length > 0 ? `step${pick(used)}_0([], limit)` : 0};
  for (const entry of ${item}List) {
    if (entry.${field} > limit) throw new RangeError("The ${field} of this ${item} is past its limit.");
    total += entry.${field} * ${below(1000)};
  }
  return total;
}
`;
    }
    writeFiles(root, { [pathOf(file)]: text });
  }
}

async function measure(scratch, title) {
  const root = join(scratch, "project");
  const ws = await openWorkspace(root, { cacheDir: join(scratch, "cache"), judge: false });
  const time = (name, input) =>
    milliseconds(async () => {
      const result = await ws.call(name, input);
      if (!result.ok || result.skipped?.length > 0) throw new Error(result.text);
    });
  const times = [await time("repo_map", {})];
  const afterChange = [];
  for (let round = 0; round < 3; round++) {
    appendFileSync(join(root, pathOf(0)), `export function added${round}() {}\n`);
    afterChange.push(await time("repo_map", {}));
  }
  times.push(median(afterChange));
  /** The first time, and the middle one of five after the second, which builds what later ones use. */
  const repeated = async (name, input) => {
    const all = [];
    while (all.length < 7) all.push(await time(name, input));
    return [all[0], median(all.slice(2))];
  };
  times.push((await repeated("search_text", { pattern: "added1" }))[1]);
  const [firstQuery, laterQuery] = await repeated("code_search", { query: "invoice price limit" });
  const cells = [...times, firstQuery, laterQuery].map((ms) => `${ms.toFixed(0)} ms`);
  console.log(`| ${title} | ${cells.join(" | ")} | ${peakMegabytes().toFixed(0)} MB |`);
  await ws.close();
}

if (process.argv[2] === "--measure") {
  await measure(process.argv[3], process.argv[4]);
} else {
  console.log(
    "| Project | First map | Map after a change | Warm search_text | First query | Later query | Peak memory |",
  );
  for (const [count, bytes] of SIZES) {
    const scratch = mkdtempSync(join(tmpdir(), "symgraft-bench-"));
    generate(join(scratch, "project"), count, bytes);
    run(process.execPath, [fileURLToPath(import.meta.url), "--measure", scratch, `${count} × ${bytes / 1000} KB`]);
    rmSync(scratch, { recursive: true });
  }
}
