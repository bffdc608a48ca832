// `repo_map` beside aider and ast-grep, each in a new process, and warm `search_text` beside ripgrep.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openWorkspace } from "symgraft";
import { root, run, step, cacheDir as toolCache } from "../../scripts/lib/process.mjs";
import { ripgrep } from "../search/support.mjs";
import { packagePath } from "../support/corpus.mjs";
import { race, report } from "./measure.mjs";

const PEERS = ["aider-chat==0.86.2", "ast-grep-cli==0.51.3"];
const MAP = `import { openWorkspace } from "symgraft";
const ws = await openWorkspace(process.argv[1], { cacheDir: process.argv[2] });
console.log((await ws.call("repo_map", {})).text);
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

async function maps(scratch) {
  const bin = await installPeers();
  // Aider keeps its cache in the project, so it works on a copy.
  const three = join(scratch, "three");
  cpSync(packagePath("three/src"), three, { recursive: true });
  const cache = join(scratch, "map-cache");
  const ours = () => printed(process.execPath, ["--input-type=module", "-e", MAP, three, cache], "class ");
  const aider = () => printed(join(bin, "python"), ["tests/bench/aider-map.py", three], "class ");
  const astGrep = () => printed(join(bin, "ast-grep"), ["outline", three], "Vector3");
  const forget = (...paths) => paths.map((path) => rmSync(path, { recursive: true, force: true }));
  const aiderCaches = () => readdirSync(three).flatMap((name) => (name.startsWith(".aider") ? join(three, name) : []));
  const cold = [() => forget(cache, ...aiderCaches()), ours, astGrep, aider];
  const [, oursCold, native, aiderCold] = await race(cold, { rounds: 3 });
  report("repo_map of three, new process, no cache", oursCold, "aider", aiderCold);
  report("The same", oursCold, "ast-grep outline", native);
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
  await maps(scratch);
} finally {
  rmSync(scratch, { recursive: true });
}
