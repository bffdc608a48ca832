// Puts functions that are alike side by side, since gzip looks back only 32 KB for a repeat.
import { readFileSync, writeFileSync } from "node:fs";
import { runPackage } from "./packages.mjs";
import { number, Reader, SECTION, section, sized, withCustomSection } from "./wasm-format.mjs";

const RUN_BYTES = 6;
const WINDOW_BYTES = 24_000;

function runsOf(body) {
  const runs = new Set();
  for (let at = 0; at + RUN_BYTES <= body.length; at++) runs.add(body.readUIntLE(at, RUN_BYTES));
  return runs;
}

/** Each next body is the one that has the most in common with the window before it. Rare runs count for more. */
function likenessOrder(bodies) {
  const byRun = new Map();
  const runs = bodies.map((body, index) =>
    [...runsOf(body)].map((run) => {
      if (!byRun.has(run)) byRun.set(run, { holders: [], inWindow: 0 });
      byRun.get(run).holders.push(index);
      return byRun.get(run);
    }),
  );
  const shared = new Float64Array(bodies.length);
  const count = (index, step) => {
    for (const run of runs[index]) {
      run.inWindow += step;
      if (run.inWindow !== Math.max(step, 0)) continue;
      for (const holder of run.holders) shared[holder] += step / Math.sqrt(run.holders.length);
    }
  };
  const likeness = (index) => shared[index] / (runs[index].length + 10);
  const [order, left] = [[], [...bodies.keys()]];
  for (let oldest = 0, windowBytes = 0; left.length > 0; ) {
    const place = left.reduce((best, index, at) => (likeness(index) > likeness(left[best]) ? at : best), 0);
    const [next] = left.splice(place, 1);
    order.push(next);
    count(next, 1);
    for (windowBytes += bodies[next].length; windowBytes > WINDOW_BYTES && order[oldest] !== next; oldest++) {
      count(order[oldest], -1);
      windowBytes -= bodies[order[oldest]].length;
    }
  }
  return order;
}

/** Rewrites the file. wasm-opt renumbers the calls, and takes the order from names made up for it. */
export function orderFunctions(file) {
  const wasm = readFileSync(file);
  const code = new Reader(section(wasm, SECTION.code));
  const bodies = Array.from({ length: code.number() }, () => code.sized());
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter((it) => it.kind === "function");
  const ranks = [];
  for (const [rank, index] of likenessOrder(bodies).entries()) ranks[index] = `f${String(rank).padStart(6, "0")}`;
  const names = ranks.flatMap((name, index) => [number(imported.length + index), sized(Buffer.from(name))]);
  const FUNCTION_NAMES = 1;
  const subsection = Buffer.concat([number(FUNCTION_NAMES), sized(number(ranks.length), ...names)]);
  writeFileSync(file, withCustomSection(wasm, "name", subsection));
  const features = ["simd", "bulk-memory", "reference-types", "multivalue", "nontrapping-float-to-int"];
  const passes = ["--reorder-functions-by-name", "--generate-stack-ir", "--optimize-stack-ir"];
  runPackage("binaryen/bin/wasm-opt", [file, "-o", file, ...features.map((name) => `--enable-${name}`), ...passes]);
}
