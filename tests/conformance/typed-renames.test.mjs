// Renames of members in real packages, beside the places that the compiler's own rename gives.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { isFullRun, packagePath, seeded, sourcesOf } from "../support/corpus.mjs";
import { assertOk, onDisk } from "../support/workspace.mjs";

const COUNT = isFullRun ? 60 : 6;
const NEW = "renamedMember";
const compilerOptions = { strict: true, target: "es2022", module: "preserve", types: [], noEmit: true };

function compilerOf(root, files) {
  const names = Object.keys(files).map((path) => join(root, path));
  return ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCompilationSettings: () => ts.convertCompilerOptionsFromJson(compilerOptions, root).options,
    getScriptFileNames: () => names,
    getScriptVersion: () => "1",
    getScriptSnapshot: (file) =>
      ts.sys.fileExists(file) ? ts.ScriptSnapshot.fromString(ts.sys.readFile(file)) : undefined,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
  });
}

function membersOf(path, text) {
  const owners = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true).statements;
  return owners
    .filter((it) => (ts.isClassDeclaration(it) || ts.isInterfaceDeclaration(it)) && it.name)
    .flatMap((owner) => owner.members.filter((it) => it.name && ts.isIdentifier(it.name)).map((it) => ({ owner, it })))
    .map(({ owner, it }) => ({ path, name: `${owner.name.text}.${it.name.text}`, offset: it.name.getStart() }));
}

for (const folder of ["rxjs/src", "@tanstack/router-core/src"]) {
  test(`member renames in ${folder} equal the compiler's`, async (t) => {
    const files = Object.fromEntries(
      sourcesOf(folder)
        .filter(({ path }) => path.endsWith(".ts"))
        .map(({ path, read }) => [`src/${path}`, read()]),
    );
    const config = { "tsconfig.json": JSON.stringify({ compilerOptions }), ".gitignore": "node_modules\n" };
    const { ws, root, read } = await onDisk(t, { ...files, ...config }, { languageServerTimeoutMs: 180_000 });
    symlinkSync(packagePath(""), join(root, "node_modules"), "junction");
    const compiler = compilerOf(root, files);
    const members = Object.entries(files).flatMap(([path, text]) => membersOf(path, text));
    const score = { equal: 0, asked: 0, complete: 0, refused: 0, differ: [], silent: [] };
    for (const { path, name, offset } of seeded(1).sample(members, COUNT)) {
      const places =
        compiler.findRenameLocations(join(root, path), offset, false, false, {
          providePrefixAndSuffixTextForRename: true,
        }) ?? [];
      const expected = { ...files };
      for (const { fileName, textSpan, prefixText = "", suffixText = "" } of places.toSorted(
        (a, b) => b.textSpan.start - a.textSpan.start,
      )) {
        const own = fileName.slice(root.length + 1);
        if (own in files)
          expected[own] =
            expected[own].slice(0, textSpan.start) +
            prefixText +
            NEW +
            suffixText +
            expected[own].slice(ts.textSpanEnd(textSpan));
      }
      const result = await ws.call("ast_edit", { path, name, action: "rename_global", value: NEW });
      if (result.error?.code === "ambiguous_symbol") {
        score.refused++;
        continue;
      }
      assertOk(result);
      // The compiler also renames a link in a comment, which Symgraft only warns of.
      const code = (text) => text.replace(/\/\*\*.*?\*\//gs, "");
      const different = Object.keys(files).filter((file) => code(read(file)) !== code(expected[file]));
      const missed = different.filter(
        (file) => code(read(file)).split(NEW).length < code(expected[file]).split(NEW).length,
      );
      if (different.length === 0) score.equal++;
      else score.differ.push(`${name}: ${missed.length > 0 ? "fewer" : "more"} in ${different}`);
      if (missed.length > 0 && result.complete) score.silent.push(`${name}: ${missed}`);
      score.asked += Number(result.answered_by !== "syntax");
      score.complete += Number(result.complete);
      assertOk(await ws.call("undo", {}));
    }
    t.diagnostic(JSON.stringify(score));
    assert.deepEqual(score.silent, []);
    assert.deepEqual(
      score.differ.filter((it) => it.includes(": fewer")),
      [],
    );
    // The rest rename more, such as a default beside a spread, and rxjs's small sample has two of those.
    assert.ok(score.equal >= (isFullRun ? 0.8 : 0.6) * (COUNT - score.refused));
  });
}
