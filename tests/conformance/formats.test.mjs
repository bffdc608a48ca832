// JSON, YAML, TOML, Markdown and CSS from the locked npm packages and crates, against other parsers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { cargoEnv } from "../../scripts/lib/toolchain.mjs";
import { KEYED, keysOf, SECTIONED } from "../formats/oracles.mjs";
import { isFullRun, packagePath, seeded } from "../support/corpus.mjs";
import { inMemory } from "../support/workspace.mjs";

const [FILES, EDITS_PER_FILE, MAX_BYTES] = [isFullRun ? 150 : 10, 4, 60_000];

const query = ["metadata", "--locked", "--format-version", "1", "--filter-platform", "wasm32-unknown-unknown"];
const { packages } = JSON.parse(execFileSync("cargo", query, { env: await cargoEnv(), maxBuffer: 2 ** 26 }));
const roots = [packagePath(""), ...packages.filter(({ source }) => source).map((it) => dirname(it.manifest_path))];
const paths = roots
  .flatMap((root) => readdirSync(root, { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name))
  .sort();

function attempt(read, text) {
  try {
    return read(text);
  } catch {
    return undefined;
  }
}

/** Runs `check` on distinct files that the oracle reads, and demands that nothing it counts has failed. */
function onRealFiles(name, { files, read }, check) {
  test(`${name}: real files`, async (t) => {
    const [random, texts, scores, faults] = [seeded(1), new Set(), {}, []];
    const { ws, write, read: current } = await inMemory(t, {});
    for (const source of random.sample(
      paths.filter((path) => files.test(path)),
      3 * FILES,
    )) {
      const text = readFileSync(source, "utf8").replace(/^\uFEFF/, "");
      const known = text.length < MAX_BYTES && !texts.has(text) ? attempt(read, text) : undefined;
      if (known === undefined || texts.size === FILES) continue;
      const path = `${texts.add(text).size}${files.exec(source)[0]}`;
      const count = (what, holds, detail) => {
        scores[what] ??= [0, 0];
        scores[what] = [scores[what][0] + Number(holds), scores[what][1] + 1];
        if (!holds) faults.push(`${what}: ${source} ${detail}`);
      };
      const made = await ws.call("ast_edit", { path, action: "create_file", newCode: text });
      count("valid files taken", made.ok && !made.text.includes("is not valid"), made.text);
      if (!made.ok) continue;
      const edit = async (operation) => {
        write({ [path]: text });
        await ws.call("read_code", { path, max_chars: 2 * MAX_BYTES });
        const result = await ws.call("ast_edit", { path, ...operation });
        return { ...result, after: current(path), detail: `${operation.name} ${result.text.slice(0, 300)}` };
      };
      const { symbols } = await ws.call("outline", { path, all: true });
      await check({ text, known, symbols, random, count, edit });
    }
    t.diagnostic(JSON.stringify(scores));
    assert.ok(Object.keys(scores).length > 3);
    assert.ok(faults.length === 0, faults.join("\n"));
  });
}

for (const [format, oracle] of Object.entries(KEYED)) {
  onRealFiles(format, oracle, async ({ text, known, random, count, edit }) => {
    for (const { path, value } of random.sample(keysOf(known), EDITS_PER_FILE)) {
      const name = path.map((key) => JSON.stringify(key)).join(".");
      const changes = async (what, operation, change) => {
        const [result, expected] = [await edit({ name, ...operation }), structuredClone(known)];
        change(
          path.slice(0, -1).reduce((parent, key) => parent[key], expected),
          path.at(-1),
        );
        // A TOML table that only its keys made goes with the last of them.
        const isLeaf = ({ value }) => keysOf(value).length === 0 && !(format === "TOML" && typeof value === "object");
        const leaves = (data) =>
          new Map(
            keysOf(data)
              .filter(isLeaf)
              .map((it) => [JSON.stringify(it.path), it.value]),
          );
        const isRight = isDeepStrictEqual(leaves(attempt(oracle.read, result.after) ?? null), leaves(expected));
        const isShared = /alias/.test(result.text) && /[ []\*\w/.test(text);
        count(isShared ? "aliases named" : what, isShared || (result.ok && isRight), result.detail);
      };
      const table = format === "TOML" ? "{ a = 1 }" : '{\n  "a": 1\n}';
      await changes("keys changed alone", { action: "set_value", value: table }, (parent, key) => {
        parent[key] = { a: 1 };
      });
      await changes("keys removed alone", { action: "remove" }, (parent, key) =>
        Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key],
      );
      if (value?.constructor === Object) {
        await changes("keys made", { action: "set_value", name: `${name}.made.inner`, value: "1" }, (parent, key) => {
          parent[key].made = { inner: 1 };
        });
      }
      const broken = await edit({ action: "set_value", name, value: random.pick(['["a"', '"a', "[1]]"]) });
      count("broken values refused", !broken.ok && broken.after === text, broken.detail);
      if (typeof value === "string" && /^[\w ./^-]+$/.test(value) && !text.includes("&")) {
        const marked = await edit({ action: "set_value", name, value: '"\u0424"' });
        const [head, tail] = marked.after.split('"\u0424"');
        const back = await edit({
          action: "set_value",
          name,
          value: `${text.slice(head.length, text.length - tail.length)}\n`,
        });
        count("values put back", back.ok && back.after === text, back.detail);
      }
    }
  });
}

for (const [format, oracle] of Object.entries(SECTIONED)) {
  onRealFiles(format, oracle, async ({ text, known, symbols, random, count, edit }) => {
    count(
      "outlines equal",
      isDeepStrictEqual(
        symbols.map(({ start_line }) => start_line),
        known,
      ),
      "",
    );
    const lines = text.split("\n");
    for (const symbol of random.sample(symbols, EDITS_PER_FILE)) {
      const { address: name, start_line, end_line } = symbol;
      const own = lines.slice(start_line - 1, end_line);
      const hasOwnLines = format === "CSS" ? /\{\s*$/.test(own[0]) && own.at(-1).trim() === "}" : /^ *#/.test(own[0]);
      if (hasOwnLines) {
        const back = await edit({
          action: "set_body",
          name,
          newCode: own.slice(1, format === "CSS" ? -1 : undefined).join("\n"),
        });
        count("bodies put back", back.ok && back.after === text, back.detail);
      }
      const removed = await edit({ action: "remove", name });
      count("removed", removed.ok && attempt(oracle.read, removed.after)?.length < known.length, removed.detail);
      const broken = await edit({ action: "set_body", name, newCode: format === "CSS" ? "a: b; }" : "```\nopen" });
      count("broken bodies refused", !broken.ok && broken.after === text, broken.detail);
    }
  });
}
