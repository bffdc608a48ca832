// `repo_map` beside aider and ast-grep, each in a new process, and warm `search_text` beside ripgrep.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openWorkspace } from "symgraft";
import { root, run, step, cacheDir as toolCache } from "../../scripts/lib/process.mjs";
import { ripgrep } from "../search/support.mjs";
import { packagePath } from "../support/corpus.mjs";
import { mixedProject } from "../support/real-code.mjs";
import { race, report } from "./measure.mjs";

const PEERS = ["aider-chat==0.86.2", "ast-grep-cli==0.51.3"];
const MAP = `import { openWorkspace } from "symgraft";
const ws = await openWorkspace(process.argv[1], { cacheDir: process.argv[2] });
const query = process.argv[3];
console.log((await (query ? ws.call("code_search", { query }) : ws.call("repo_map", {}))).text);
await ws.close();`;
/** Each is run to its last match. */
const SEARCHES = [
  { pattern: "uninterruptibleMask" },
  { pattern: "no such text anywhere" },
  { pattern: "TODO|FIXME|HACK" },
  { pattern: "semaphore", ignore_case: true },
  { pattern: String.raw`class \w+Error\b` },
  { pattern: String.raw`\b[0-9a-f]{32}\b` },
];

async function installPeers() {
  const venv = join(toolCache, "venv-map-peers");
  const finished = join(venv, `.complete-${PEERS.join("-")}`);
  if (!existsSync(finished)) {
    await step(`Installing ${PEERS.join(", ")} from PyPI (needs Python 3.10 to 3.12)`, () => {
      run("python3", ["-m", "venv", venv]);
      run(join(venv, "bin/pip"), ["install", "-q", ...PEERS]);
      writeFileSync(finished, "");
    });
  }
  return join(venv, "bin");
}

/** Fails unless the program printed `expected`, so that a peer that gives up is never timed. */
function printed(program, args, expected) {
  const { stdout, stderr } = spawnSync(program, args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });
  if (!stdout?.includes(expected)) throw new Error(`${program} did not print ${expected}: ${stderr}`);
  return stdout;
}

function forget(...paths) {
  for (const path of paths) rmSync(path, { recursive: true, force: true });
}

async function largeProject(scratch, bin) {
  const [project, cache] = [mixedProject(), join(scratch, "large-cache")];
  const ours = (expected, ...query) =>
    printed(process.execPath, ["--input-type=module", "-e", MAP, project, cache, ...query], expected);
  const contenders = [
    () => forget(cache),
    () => ours("class "),
    () => ours("Schedule", "retry with exponential backoff"),
    () => printed(join(bin, "ast-grep"), ["outline", project], "QuerySet"),
  ];
  const [, map, query, native] = await race(contenders, { rounds: 5, warmUp: 1 });
  report("repo_map of TypeScript and Python, new process, no cache", map, "ast-grep outline", native);
  report("A query there, new process, with the disk cache", query, "ast-grep outline", native);
}

async function maps(scratch, bin) {
  // Aider keeps its cache in the project, so it works on a copy.
  const three = join(scratch, "three");
  cpSync(packagePath("three/src"), three, { recursive: true });
  const cache = join(scratch, "map-cache");
  const ours = () => printed(process.execPath, ["--input-type=module", "-e", MAP, three, cache], "class ");
  const aider = () => printed(join(bin, "python"), ["tests/bench/aider-map.py", three], "class ");
  const astGrep = () => printed(join(bin, "ast-grep"), ["outline", three], "Vector3");
  const aiderCaches = () => readdirSync(three).flatMap((name) => (name.startsWith(".aider") ? join(three, name) : []));
  const [, oursCold, native] = await race([() => forget(cache), ours, astGrep], { rounds: 9, warmUp: 1 });
  report("repo_map of three, new process, no cache", oursCold, "ast-grep outline", native);
  const [, besideAider, aiderCold] = await race([() => forget(cache, ...aiderCaches()), ours, aider], { rounds: 3 });
  report("The same", besideAider, "aider", aiderCold);
  const [oursCached, aiderCached] = await race([ours, aider], { rounds: 5, warmUp: 1 });
  report("The same with the disk cache", oursCached, "aider", aiderCached);
}

async function searches(scratch) {
  const [effect, rg] = [packagePath("effect/src"), await ripgrep()];
  const ws = await openWorkspace(effect, { cacheDir: join(scratch, "text-cache") });
  for (const input of SEARCHES) {
    const counts = [];
    const ours = async () => {
      counts[0] = (await ws.call("search_text", { ...input, limit: 100_000 })).matches.length;
    };
    const peer = () => {
      const args = ["--no-config", "--no-ignore", "-n", input.ignore_case ? "-i" : "-s", "-e", input.pattern, effect];
      counts[1] = printed(rg, args, "").split("\n").length - 1;
    };
    const [time, peerTime] = await race([ours, peer], { rounds: 15, warmUp: 3 });
    if (counts[0] !== counts[1]) throw new Error(`${input.pattern}: ${counts[0]} lines, but ripgrep has ${counts[1]}.`);
    const shown = `${input.ignore_case ? "(?i)" : ""}${input.pattern.replaceAll("|", "\\|")}`;
    report(`Warm search_text of effect, \`${shown}\`, ${counts[0]} lines`, time, "ripgrep", peerTime);
  }
  await ws.close();
}

const scratch = mkdtempSync(join(tmpdir(), "symgraft-bench-"));
try {
  await searches(scratch);
  const bin = await installPeers();
  await maps(scratch, bin);
  await largeProject(scratch, bin);
} finally {
  rmSync(scratch, { recursive: true });
}
