// `set_body`, disk to disk, beside ts-morph: warm, and from the start of a process.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median, peakMegabytes, race, report } from "./measure.mjs";

const SAMPLES = {
  large: { source: "zod/src/v3/types.ts", owner: "ZodNumber", method: "_parse" },
  small: { source: "rxjs/src/internal/Subject.ts", owner: "Subject", method: "unsubscribe" },
};

const bodyFor = (round) =>
  `const round = ${round};\nif (round < 0) {\n  throw new Error("never");\n}\nreturn round as never;`;

/** Each editor reads the file from disk, changes one body, and writes the file. */
const EDITORS = {
  async symgraft(root, { owner, method }) {
    const ws = await (await import("symgraft")).openWorkspace(root);
    return async (round) => {
      const operation = {
        path: "symgraft.ts",
        action: "set_body",
        name: `${owner}.${method}`,
        newCode: bodyFor(round),
      };
      const result = await ws.call("ast_edit", operation);
      assert.ok(result.changed, result.text);
    };
  },
  async "ts-morph"(root, { owner, method }) {
    const file = new (await import("ts-morph")).Project().addSourceFileAtPath(join(root, "ts-morph.ts"));
    return async (round) => {
      file.refreshFromFileSystemSync();
      file.getClassOrThrow(owner).getMethodOrThrow(method).setBodyText(bodyFor(round));
      file.saveSync();
    };
  },
};

async function editOnce(editor, root) {
  await (await EDITORS[editor](root, SAMPLES.large))(process.pid);
  console.log(peakMegabytes());
}

async function compare() {
  const { packagePath } = await import("../support/corpus.mjs");
  const root = mkdtempSync(join(tmpdir(), "symgraft-bench-"));
  const names = Object.keys(EDITORS);
  for (const sample of [SAMPLES.small, SAMPLES.large]) {
    for (const name of names) copyFileSync(packagePath(sample.source), join(root, `${name}.ts`));
    const editors = await Promise.all(names.map((name) => EDITORS[name](root, sample)));
    const [ours, peer] = await race(editors, { rounds: 60, warmUp: 40 });
    for (const name of names) assert.match(readFileSync(join(root, `${name}.ts`), "utf8"), /const round = 99;/);
    const lines = readFileSync(packagePath(sample.source), "utf8").split("\n").length - 1;
    report(`Warm set_body, ${lines} lines`, ours, "ts-morph", peer);
  }
  const peaks = names.map(() => []);
  const launchers = names.map((name, index) => () => {
    peaks[index].push(Number(execFileSync(process.execPath, [fileURLToPath(import.meta.url), "--once", name, root])));
  });
  const [ours, peer] = await race(launchers, { rounds: 7, warmUp: 1 });
  report("New process, one edit of the large file, exit", ours, "ts-morph", peer);
  report("Peak memory of that process", median(peaks[0]), "ts-morph", median(peaks[1]), "MB");
  rmSync(root, { recursive: true });
}

const [flag, editor, root] = process.argv.slice(2);
await (flag === "--once" ? editOnce(editor, root) : compare());
