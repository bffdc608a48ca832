// What tells whether a package still works: TypeScript's checker, and a program that uses the package.
import { spawnSync } from "node:child_process";
import { join, relative } from "node:path";
import { buildSync } from "esbuild";
import ts from "typescript";

/** Gives a function from the texts by path, and the paths to check, to the errors in those. */
export function typeChecker(root, compilerOptions) {
  const { options } = ts.convertCompilerOptionsFromJson(compilerOptions, root);
  const parsed = new Map();
  let files;
  const own = (name) => files.get(relative(root, name));
  const isOwn = (name) => name.startsWith(join(root, "src"));
  const host = {
    ...ts.createCompilerHost(options),
    getCurrentDirectory: () => root,
    fileExists: (name) => (isOwn(name) ? own(name) !== undefined : ts.sys.fileExists(name)),
    directoryExists: (name) => isOwn(name) || ts.sys.directoryExists(name),
    getSourceFile(name, version) {
      const text = isOwn(name) ? own(name) : (parsed.get(name)?.text ?? ts.sys.readFile(name));
      if (text !== undefined && parsed.get(name)?.text !== text)
        parsed.set(name, ts.createSourceFile(name, text, version));
      return text === undefined ? undefined : parsed.get(name);
    },
  };
  return (texts, paths = [...texts.keys()]) => {
    files = texts;
    const program = ts.createProgram(
      [...texts.keys()].map((path) => join(root, path)),
      options,
      host,
    );
    const checked = paths.map((path) => program.getSourceFile(join(root, path))).filter(Boolean);
    const found = checked.flatMap((file) => [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ]);
    return found.map(({ code, file, start, messageText }) => ({
      code,
      path: relative(root, file.fileName),
      text: `${relative(root, file.fileName)}:${file.getLineAndCharacterOfPosition(start).line + 1}: TS${code} ${ts.flattenDiagnosticMessageText(messageText, " ").slice(0, 200)}`,
    }));
  };
}

/** Names and places change with an edit, so errors are matched by their codes. */
export function addedErrors(before, after) {
  const texts = new Set(before.map((error) => error.text));
  const old = before.map((error) => error.code);
  const unchangedFirst = [...after].sort((a, b) => texts.has(b.text) - texts.has(a.text));
  return unchangedFirst.filter(({ code }) => !old.includes(code) || !old.splice(old.indexOf(code), 1));
}

/** All that the program prints. TypeScript is bundled first, and JavaScript runs as it is. */
export function outputOf(root, program) {
  const isTyped = program.endsWith(".ts");
  const outfile = join(root, "out/probe.mjs");
  try {
    if (isTyped)
      buildSync({ entryPoints: [join(root, program)], bundle: true, format: "esm", outfile, logLevel: "silent" });
  } catch (error) {
    return error.message;
  }
  const run = spawnSync(process.execPath, [isTyped ? outfile : join(root, program)], {
    encoding: "utf8",
    timeout: 60_000,
  });
  return run.stdout + run.stderr;
}
