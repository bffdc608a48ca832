// How much memory and time a gigabyte of a command's output costs. Each shape runs in a new process.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { openWorkspace } from "symgraft";
import { median, milliseconds, peakMegabytes } from "./measure.mjs";

const GIGABYTE = 2 ** 30;
const LIMIT_MB = 50;
const NEEDLE = "not ok 1 - the needle";

const SHAPES = {
  "lines of 80 characters": `yes ${"0123456789".repeat(8)}`,
  "lines of one character": "yes",
  "coloured errors with accents": `yes "$(printf '\\033[31mError:\\033[0m café ✖ not ok, expected 1 to equal 2')"`,
  "one line": "tr '\\0' x < /dev/zero",
};

async function measure(source) {
  const ws = await openWorkspace(tmpdir());
  const run = (command) => ws.call("run_command", { command, wait_ms: 3_600_000, timeout_ms: 3_600_000 });
  await run("echo the engine is loaded");
  const before = process.memoryUsage.rss();
  const half = `${source} | head -c ${GIGABYTE / 2}`;
  const result = await run(`${half}; echo; echo '${NEEDLE}'; ${half}; exit 1`);
  const growth = peakMegabytes() - before / 2 ** 20;
  await ws.close();
  assert.ok(result.stdout.includes(NEEDLE), result.text);
  console.log(JSON.stringify({ growth, seconds: result.duration_ms / 1000 }));
}

async function overhead() {
  const ws = await openWorkspace(tmpdir());
  const times = [];
  for (let round = 0; round < 50; round++)
    times.push(await milliseconds(() => ws.call("run_command", { command: "true" })));
  await ws.close();
  return median(times);
}

if (process.argv[2] in SHAPES) await measure(SHAPES[process.argv[2]]);
else {
  console.log("| 1 GiB of output | Peak memory grows by | Time |\n|---|---|---|");
  for (const shape of Object.keys(SHAPES)) {
    const { growth, seconds } = JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), shape]));
    console.log(`| ${shape} | ${growth.toFixed(0)} MB | ${seconds.toFixed(1)} s |`);
    if (growth > LIMIT_MB) process.exitCode = 1;
  }
  console.log(`\nA run_command of \`true\` takes ${(await overhead()).toFixed(1)} ms.`);
}
