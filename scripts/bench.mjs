// Runs every benchmark in tests/bench, or those whose file names hold the first argument.
// Further arguments go to the benchmark.
import "./build.mjs";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fail, root, run, step } from "./lib/process.mjs";

const args = process.argv.slice(2);
const filter = args[0]?.startsWith("--") ? "" : (args.shift() ?? "");
const names = readdirSync(join(root, "tests/bench")).filter(
  (name) => name.endsWith(".bench.mjs") && name.includes(filter),
);
if (names.length === 0) fail(`No benchmark's name holds ${filter}.`);
for (const name of names)
  await step(name, () => run(process.execPath, ["--expose-gc", join("tests/bench", name), ...args]));
