// The compilers' own parsers, for Java, Kotlin and C#. Each oracle reads sources with a NUL between them, and prints a line
// for each: `invalid`, or `valid` and the start and end of each function's block, in UTF-16 units.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { condaPrefix } from "../../../scripts/lib/toolchain.mjs";

const DOTNET = "10.0.401";
const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const jvm = () =>
  condaPrefix("conda-kotlin-2.3.20", ["kotlin=2.3.20", "openjdk=25.0.2"], "Install micromamba, to get Java.");

function ask(program, args, sources, env = process.env) {
  const options = { input: sources.join("\0"), encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe", env };
  return execFileSync(program, args, options)
    .trim()
    .split(/\r?\n/)
    .map((answer, index) => {
      const functions = [...answer.matchAll(/(\d+) (\d+)/g)].map(([, start, end]) => ({
        start: Number(start) + 1,
        end: Number(end) - 1,
        line: sources[index].slice(0, start).split("\n").length,
      }));
      return { valid: answer.startsWith("valid"), functions };
    });
}

export async function describeJava(sources) {
  return ask(join(await jvm(), "bin/java"), [here("JavaOracle.java")], sources);
}

export async function describeKotlin(sources) {
  const prefix = await jvm();
  const compiler = join(prefix, "libexec/kotlin/lib/kotlin-compiler.jar");
  return ask(join(prefix, "bin/java"), ["-cp", compiler, here("KotlinOracle.java")], sources);
}

/** Compiled by `csc` itself, since `dotnet build` would want a package feed. */
export async function describeCSharp(sources) {
  const prefix = await condaPrefix(
    `conda-dotnet-${DOTNET}`,
    [`dotnet-sdk=${DOTNET}`],
    "Install micromamba, to get .NET.",
  );
  const [dotnet, roslyn, runtimes] = ["dotnet", `sdk/${DOTNET}/Roslyn/bincore`, "shared/Microsoft.NETCore.App"].map(
    (path) => join(prefix, "lib/dotnet", path),
  );
  const [version] = readdirSync(runtimes);
  const env = { ...process.env, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" };
  const folder = mkdtempSync(join(tmpdir(), "symgraft-oracle-"));
  try {
    const own = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];
    for (const name of own) cpSync(join(roslyn, name), join(folder, name));
    const system = readdirSync(join(runtimes, version)).filter((name) => /^System.*\.dll$/.test(name));
    const libraries = [
      ...own.map((name) => join(folder, name)),
      ...system.map((name) => join(runtimes, version, name)),
    ];
    const program = join(folder, "oracle.dll");
    const compile = [join(roslyn, "csc.dll"), `-out:${program}`, ...libraries.map((path) => `-r:${path}`)];
    execFileSync(dotnet, [...compile, here("CSharpOracle.cs")], { env, encoding: "utf8" });
    const runtimeOptions = { framework: { name: "Microsoft.NETCore.App", version } };
    writeFileSync(join(folder, "oracle.runtimeconfig.json"), JSON.stringify({ runtimeOptions }));
    return ask(dotnet, [program], sources, env);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
