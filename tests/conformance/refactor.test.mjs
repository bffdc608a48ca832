// Renames and moves on copies of real projects, with TypeScript's checker as the judge.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { openWorkspace } from "symgraft";
import ts from "typescript";
import { isFullRun, packagePath, seeded, sourcesOf } from "../support/corpus.mjs";
import { assertFails, assertOk, readTree, scratchFolder } from "../support/workspace.mjs";

const [RENAMES, MOVES] = isFullRun ? [50, 20] : [10, 5];
const SEED = Number(process.env.SYMGRAFT_SEED ?? 3);
const OPTIONS = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  target: "esnext",
  module: "esnext",
  moduleResolution: "bundler",
  types: [],
};
// Zod's tests and benchmarks import packages that are not installed, and would hide errors behind `any`.
const isChecked = (path) => path.endsWith(".ts") && !/(^|\/)(tests|benchmarks)\//.test(path);

function copyOf(t, name) {
  const root = scratchFolder(t);
  const source = packagePath(`${name}/src`);
  cpSync(source, join(root, "src"), {
    recursive: true,
    filter: (path) => !/^(tests|benchmarks)$/.test(relative(dirname(path), path)),
  });
  writeFileSync(join(root, "tsconfig.json"), JSON.stringify({ compilerOptions: OPTIONS }));
  return root;
}

/** What `tsc --noEmit` reports. */
function errorsIn(root) {
  const files = Object.keys(readTree(root))
    .filter(isChecked)
    .map((path) => join(root, path));
  const program = ts.createProgram(files, ts.convertCompilerOptionsFromJson(OPTIONS, root).options);
  return ts.getPreEmitDiagnostics(program).map(({ code, file, messageText }) => ({
    code,
    text: `${file && relative(root, file.fileName)}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`,
  }));
}

/** The names that a file declares with `export`, by TypeScript's parser. */
function exportsOf(root, path) {
  const file = ts.createSourceFile(path, readFileSync(join(root, path), "utf8"), ts.ScriptTarget.Latest);
  const exported = file.statements.filter((node) =>
    node.modifiers?.some((word) => word.kind === ts.SyntaxKind.ExportKeyword),
  );
  const names = exported.flatMap((node) => node.declarationList?.declarations ?? [node]).map((node) => node.name?.text);
  return [...new Set(names.filter(Boolean))].map((name) => ({ path, name }));
}

for (const project of ["rxjs", "zod"]) {
  const paths = sourcesOf(`${project}/src`)
    .map(({ path }) => `src/${path}`)
    .filter(isChecked);

  test(`${project}: ${RENAMES} renames and ${MOVES} moves add no type error`, async (t) => {
    const root = copyOf(t, project);
    const ws = await openWorkspace(root);
    t.after(() => ws.close());
    const random = seeded(SEED);
    const chosen = random.sample(
      paths.flatMap((path) => exportsOf(root, path)),
      RENAMES + MOVES,
    );
    const refusals = [];
    for (const [index, { path, name }] of chosen.entries()) {
      const others = paths.filter((other) => other !== path && dirname(other) === dirname(path));
      const destination = index % 2 && others.length > 0 ? random.pick(others) : `${dirname(path)}/moved/m${index}.ts`;
      const operation =
        index < RENAMES
          ? { action: "rename_global", value: `${name}R${index}` }
          : { action: "move", value: destination };
      const result = await ws.call("ast_edit", { path, name, ...operation });
      if (result.ok) assert.ok(result.changed);
      else refusals.push(`${operation.action} ${name}: ${assertFails(result, "conflict").error.message}`);
      assert.ok(result.ok || index >= RENAMES, "a fresh name cannot conflict");
    }
    t.diagnostic(`${refusals.length} refused. ${refusals.join(" ")}`);
    assert.ok(refusals.length <= MOVES / 4, refusals.join("\n"));
    const errors = errorsIn(root);
    // The old errors matter only if there are any now. Names and paths change, so they are matched by code.
    const old = errors.length > 0 ? errorsIn(copyOf(t, project)).map((error) => error.code) : [];
    const added = errors.filter(({ code }) => !old.includes(code) || !old.splice(old.indexOf(code), 1));
    assert.deepEqual(added, []);
  });

  test(`${project}: ${RENAMES} renames there and back restore the bytes`, async (t) => {
    const root = copyOf(t, project);
    const ws = await openWorkspace(root);
    t.after(() => ws.close());
    const before = readTree(root);
    for (const { path, name } of seeded(SEED + 1).sample(
      paths.flatMap((one) => exportsOf(root, one)),
      RENAMES,
    )) {
      const rename = async (from, value) =>
        assertOk(await ws.call("ast_edit", { path, action: "rename_global", name: from, value }));
      assert.ok((await rename(name, `${name}Away`)).changed);
      for (const file of (await rename(`${name}Away`, name)).files) {
        // A shorthand property had to be spelled out on the way there.
        const [was, now] = [before[file.path], readFileSync(join(root, file.path))].map((bytes) =>
          bytes.toString().replaceAll(`${name}: ${name}`, name),
        );
        assert.equal(now, was, `${name} in ${file.path}`);
        writeFileSync(join(root, file.path), before[file.path]);
      }
    }
  });
}
