// Fuzzes the engine: `npm run fuzz -- <target or all> [seconds for each] [options for libFuzzer]`.
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join, parse } from "node:path";
import { cacheDir, fail, root, run, step } from "./lib/process.mjs";
import { cargoEnv } from "./lib/toolchain.mjs";

const CARGO_FUZZ = "0.13.2";
const folder = join(root, "fuzz");
const targets = readdirSync(join(folder, "fuzz_targets")).map((file) => parse(file).name);

const [wanted, seconds = "600", ...libFuzzerOptions] = process.argv.slice(2);
const isReplay = !/^\d+$/.test(seconds);
if (!["all", ...targets].includes(wanted) || (isReplay && !existsSync(seconds))) {
  fail(`Usage: npm run fuzz -- <target> [seconds, 0 to only build, or a file to replay]
Targets: all, ${targets.join(", ")}`);
}

const base = await cargoEnv();
const env = {
  ...base,
  CARGO_TARGET_DIR: join(base.CARGO_TARGET_DIR, "fuzz"),
  // The release profile takes too long to build here.
  CARGO_PROFILE_RELEASE_OPT_LEVEL: "1",
  CARGO_PROFILE_RELEASE_LTO: "false",
};

const tools = join(cacheDir, `cargo-fuzz-${CARGO_FUZZ}`);
const program = join(tools, "bin", process.platform === "win32" ? "cargo-fuzz.exe" : "cargo-fuzz");
if (!existsSync(program)) {
  await step(`Building cargo-fuzz ${CARGO_FUZZ} (once)`, () => {
    const scratch = join(tools, "target");
    run(
      "cargo",
      ["install", `cargo-fuzz@${CARGO_FUZZ}`, "--locked", "--debug", "--root", tools, "--target-dir", scratch],
      {
        env: { ...env, CARGO_PROFILE_DEV_DEBUG: "false" },
      },
    );
    rmSync(scratch, { recursive: true, force: true });
  });
}

/** Sanitizers need nightly Rust. Overflow checks and debug assertions stay on. */
function cargoFuzz(verb, ...args) {
  run(program, [verb, "--sanitizer", "none", "--codegen-units", "16", "--fuzz-dir", folder, ...args], { env });
}

await step("Building the targets (the first time takes minutes)", () =>
  cargoFuzz("build", ...(wanted === "all" ? [] : [wanted])),
);

for (const target of wanted === "all" ? targets : [wanted]) {
  if (isReplay) cargoFuzz("run", target, seconds);
  else if (Number(seconds) > 0) {
    const corpus = join(cacheDir, "fuzz-corpus", target);
    mkdirSync(corpus, { recursive: true });
    const limits = [`-max_total_time=${seconds}`, "-max_len=4096", "-timeout=10", "-print_final_stats=1"];
    await step(`Fuzzing ${target} for ${seconds} s`, () =>
      cargoFuzz("run", target, corpus, join(folder, "seeds", target), "--", ...limits, ...libFuzzerOptions),
    );
  }
}
