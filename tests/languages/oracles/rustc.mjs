// rustc's parser, as the oracle, and crates as the real code.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "../../../scripts/lib/process.mjs";
import { cargoEnv, condaPrefix } from "../../../scripts/lib/toolchain.mjs";
import { filesUnder } from "../../support/real-code.mjs";

/** A function's body in the printed tree. The block's own span is the next one that is two levels further in. */
const BODY = /^( +)body: Some\(\n\1 {4}Block \{$/gm;

function functionsIn(tree, source) {
  const lineStarts = [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  // Columns count code points.
  const offset = (line, column) => {
    const start = lineStarts[line - 1];
    return start + [...source.slice(start, start + 2 * column)].slice(0, column - 1).join("").length;
  };
  return [...tree.matchAll(BODY)].map(({ 1: indent, index }) => {
    const span = tree.indexOf(`\n${indent}        span: `, index);
    const [line, column, endLine, endColumn] = tree
      .slice(span, span + indent.length + 80)
      .match(/\d+/g)
      .map(Number);
    return { start: offset(line, column) + 1, end: offset(endLine, endColumn) - 1, line };
  });
}

/** The flags are unstable, so the compiler is a pinned one, whichever builds the project. */
export async function describeRust(sources, { verdictsOnly } = {}) {
  const prefix = await condaPrefix("conda-rustc-1.96.0", ["rust=1.96.0"], "Install micromamba, to get rustc.");
  const flags = ["-", "--edition=2024", verdictsOnly ? "-Zparse-crate-root-only" : "-Zunpretty=ast-tree"];
  const options = { encoding: "utf8", maxBuffer: 2 ** 29, env: { ...process.env, RUSTC_BOOTSTRAP: "1" } };
  return sources.map((input) => {
    const { status, stdout, error } = spawnSync(join(prefix, "bin/rustc"), flags, { ...options, input });
    if (error) throw error;
    return { valid: status === 0, functions: functionsIn(stdout, input) };
  });
}

/** The sources of `name@version`, which cargo unpacks when it is asked about the crate. */
export async function crateFiles(spec) {
  const name = spec.replace("@", "-");
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry/src");
  const find = () =>
    (existsSync(sources) ? readdirSync(sources) : []).map((it) => join(sources, it, name)).find(existsSync);
  if (!find()) run("cargo", ["info", "--quiet", spec], { env: await cargoEnv(), cwd: tmpdir(), stdio: "ignore" });
  return filesUnder(find(), /^src\/.*\.rs$/, name);
}
