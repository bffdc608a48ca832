// The oracles of C, C++, Ruby, PHP and Bash. Each installs itself when it is first asked.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { condaPrefix } from "../../scripts/lib/toolchain.mjs";

const BIG = { encoding: "utf8", maxBuffer: 2 ** 29 };

export const installed = (spec) =>
  condaPrefix(`conda-${spec.replace("=", "-")}`, [spec], `Install micromamba, to get ${spec}.`);
export const RUBY = "ruby=4.0.6";
const PHP = "php=8.5.9";

async function ask(spec, program, args, script, sources) {
  const path = fileURLToPath(new URL(`oracles/${script}`, import.meta.url));
  const options = { ...BIG, input: JSON.stringify(sources) };
  return JSON.parse(execFileSync(join(await installed(spec), "bin", program), [...args, path], options));
}

export const describeRuby = (sources) => ask(RUBY, "ruby", [], "ruby.rb", sources);
export const describePhp = (sources) => ask(PHP, "php", ["-d", "memory_limit=-1"], "php.php", sources);

/** `bash -n` says what is valid, and shfmt where the functions are. */
export async function describeBash(sources, { verdictsOnly } = {}) {
  const [bash, shfmt] = [await installed("bash=5.2.37"), await installed("go-shfmt=3.13.1")];
  const functionsOf = (input) => {
    const functions = [];
    const tree = spawnSync(join(shfmt, "bin/shfmt"), ["--to-json"], { ...BIG, input }).stdout;
    JSON.parse(tree || "null", (_, node) => {
      if (node?.Type !== "FuncDecl") return node;
      // For shfmt, what follows `&&` is part of the body.
      let body = node.Body.Cmd;
      while (body.X) body = body.X.Cmd;
      functions.push({ start: body.Pos.Offset + 1, end: body.End.Offset - 1, line: node.Pos.Line });
      return node;
    });
    return functions;
  };
  return sources.map((input) => {
    const { status, stderr } = spawnSync(join(bash, "bin/bash"), ["-O", "extglob", "-n"], { ...BIG, input });
    const valid = status === 0 && stderr === "";
    return { valid, functions: valid && !verdictsOnly ? functionsOf(input) : [] };
  });
}

const INERT = /\/\/.*|\/\*[\s\S]*?\*\/|"(\\.|[^\\"\n])*"|'(\\.|[^\\'\n])*'|^[ \t]*#(.*\\\n)*.*/gm;

/** Ctags gives each function's first and last line. Its body ends at the last brace of that line. */
function functionsIn(ctags, path, source) {
  writeFileSync(path, source);
  const kinds = ["--kinds-c=f", "--kinds-c++=f", "--extras=-{anonymous}", "--fields=ne"];
  const tags = execFileSync(join(ctags, "bin/ctags"), ["-f", "-", ...kinds, path], BIG);
  const bytes = Buffer.from(source).toString("latin1");
  const code = bytes.replace(INERT, (inert) => inert.replace(/[^\n]/g, " "));
  const lineEnds = [...code.matchAll(/\n|$/g)].map(({ index }) => index);
  return [...tags.matchAll(/line:(\d+).*end:(\d+)/g)].map(([, line, last]) => {
    const end = code.lastIndexOf("}", lineEnds[last - 1]);
    let [start, depth] = [end, 1];
    while (depth > 0 && start > 0) depth += { "}": 1, "{": -1 }[code[--start]] ?? 0;
    return { start: start + 1, end, line: Number(line) };
  });
}

/**
 * The system's compiler says what is valid, and ctags where the functions are. `originals` are known to be valid.
 * It cannot tell if the compiler's only complaints are of meaning, or if the preprocessor drops the change.
 */
export function describeC(extension, compiler, flags, originals) {
  return async (sources) => {
    const [ctags, known] = [
      await installed("universal-ctags=6.2.20260329.0"),
      new Set(originals.map(({ read }) => read())),
    ];
    const folder = mkdtempSync(join(tmpdir(), "symgraft-test-"));
    const [path, seen] = [join(folder, `source.${extension}`), new Set()];
    const compile = (...args) =>
      spawnSync(compiler, [...flags, "-w", ...args, path], { ...BIG, env: { ...process.env, LC_ALL: "C" } });
    const isRepeated = () => {
      const hash = createHash("sha256").update(compile("-E", "-P").stdout).digest("hex");
      return seen.size === seen.add(hash).size;
    };
    const isMixed = sources.some((source) => !known.has(source));
    const describe = (source) => {
      writeFileSync(path, source);
      const isUnchanged = isMixed && isRepeated();
      if (known.has(source)) return { valid: true, functions: functionsIn(ctags, path, source) };
      if (isUnchanged) return { valid: null, functions: [] };
      const { status, stderr } = compile("-fsyntax-only");
      const [first = ""] = /error: .*/.exec(stderr) ?? [];
      const isOfSyntax = /^error: (expected|stray|missing terminating|unterminated|'else' without)/.test(first);
      return { valid: status === 0 || (isOfSyntax ? false : null), functions: [] };
    };
    try {
      return sources.map(describe);
    } finally {
      rmSync(folder, { recursive: true });
    }
  };
}
