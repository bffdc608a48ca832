// list_checks, on the disk and in memory.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory, onDisk } from "../support/workspace.mjs";

const scripts = (entries, more) => JSON.stringify({ scripts: entries, ...more }, null, "\t");

/** Each check as one line. Both hosts must agree. */
async function listed(t, files, input = {}) {
  const results = [];
  for (const open of [onDisk, inMemory]) {
    const { ws } = await open(t, files, { commands: false, readOnly: true });
    results.push(assertOk(await ws.call("list_checks", input)));
  }
  assert.deepEqual(results[0], results[1]);
  return results[0].checks.map(({ kind, command, cwd, source }) => `${kind}: ${command} @ ${cwd} < ${source}`);
}

const SCRIPTS = {
  pretest: "tsc",
  test: "vitest run",
  "test:watch": "vitest",
  "test:unit": "jest --watchAll=false",
  "test:types": "tsd",
  "type-check": "tsc --noEmit",
  lint: "eslint .",
  "lint:fix": "eslint .",
  format: "prettier --write .",
  "format:check": "prettier --check .",
  "build:types": "tsc",
  verify: "npx tsc -p . --noEmit",
  dev: "vite",
  deploy: "vite build && upload",
  "test; echo a": "jest",
};

test("package.json gives its checks, and nothing that watches, fixes or deploys", async (t) => {
  assert.deepEqual(
    (await listed(t, { "package.json": scripts(SCRIPTS) })).map((line) => line.replace(" @ . < package.json", "")),
    [
      "test: npm test",
      "test: npm run test:unit",
      "typecheck: npm run test:types",
      "typecheck: npm run type-check",
      "typecheck: npm run verify",
      "lint: npm run lint",
      "lint: npm run format:check",
      "build: npm run build:types",
    ],
  );
  assert.deepEqual(
    await listed(t, { "package.json": scripts({ test: 'echo "Error: no test specified" && exit 1' }) }),
    [],
  );
});

test("the lockfile shows the package manager", async (t) => {
  for (const [files, more, command] of [
    [{ "pnpm-lock.yaml": "" }, {}, "pnpm test"],
    [{ "yarn.lock": "" }, {}, "yarn test"],
    [{ "bun.lockb": "\0" }, {}, "bun run test"],
    [{}, { packageManager: "pnpm@9.0.0" }, "pnpm test"],
    [{ "yarn.lock": "", "package-lock.json": "" }, { packageManager: "npm@10.0.0" }, "npm test"],
  ]) {
    assert.deepEqual(await listed(t, { ...files, "package.json": scripts({ test: "jest" }, more) }), [
      `test: ${command} @ . < package.json`,
    ]);
  }
});

test("a monorepo gives each package's checks, and a path gives the nearest", async (t) => {
  const files = {
    "pnpm-lock.yaml": "",
    "package.json": scripts({ test: "pnpm -r test", lint: "eslint ." }),
    "packages/á b/package.json": scripts({ test: "jest" }),
    "packages/á b/src/a.ts": "",
    "packages/c/package.json": scripts({ build: "tsc" }),
    "node_modules/d/package.json": scripts({ test: "jest" }),
  };
  const [rootTest, rootLint, own, sibling] = [
    "test: pnpm test @ . < package.json",
    "lint: pnpm run lint @ . < package.json",
    "test: pnpm test @ packages/á b < packages/á b/package.json",
    "build: pnpm run build @ packages/c < packages/c/package.json",
  ];
  assert.deepEqual(await listed(t, files), [rootTest, rootLint, sibling, own]);
  for (const path of ["packages/á b", "packages/á b/src", ".\\packages\\á b\\src\\a.ts"]) {
    assert.deepEqual(await listed(t, files, { path }), [own, rootLint]);
  }
  const { ws } = await inMemory(t, files);
  assertFails(await ws.call("list_checks", { path: "packages/none" }), "not_found");
  assertFails(await ws.call("list_checks", { path: ".." }), "outside_workspace");
});

const OTHERS = {
  "Cargo.toml": '[workspace]\nmembers = ["a"]\n',
  "pyproject.toml": '[dependency-groups]\ndev = ["pytest>=8", "mypy"]\n[tool.ruff.lint]\nselect = ["E"]\n',
  "uv.lock": "",
  Makefile: ".PHONY: test\ntest := a\nall: a.o\na.o: a.c\n\tcc a.c\ntest lint: all\n\t@./run $@\nclean:\n\trm a.o\n",
  ".github/CONTRIBUTING.md":
    "Run `make lint`, then `npm install`. Never run `npm run e2e`.\n```sh\ngit clone a\ncd clone\n$ cargo test \\\n  --doc  # slow\npytest <file>\n```\n```js\njest\n```\n",
  "AGENTS.md": "- Types: `cd web && yarn typecheck`\n- `./scripts/test.sh` and `eslint --fix .`\n",
  "web/a.ts": "",
};

const FROM_OTHERS = [
  "test: cargo test --workspace @ . < Cargo.toml",
  "test: uv run pytest @ . < pyproject.toml",
  "test: make test @ . < Makefile",
  "test: ./scripts/test.sh @ . < AGENTS.md",
  "test: cargo test --doc @ . < .github/CONTRIBUTING.md",
  "typecheck: cargo check --workspace @ . < Cargo.toml",
  "typecheck: uv run mypy . @ . < pyproject.toml",
  "typecheck: yarn typecheck @ web < AGENTS.md",
  "lint: cargo clippy --workspace @ . < Cargo.toml",
  "lint: uv run ruff check . @ . < pyproject.toml",
  "lint: make lint @ . < Makefile",
  "build: cargo build --workspace @ . < Cargo.toml",
  "build: make all @ . < Makefile",
];

test("Cargo.toml, pyproject.toml, a Makefile and the guides give theirs, however they were saved", async (t) => {
  const files = { ...OTHERS, "web/package.json": scripts({ test: "jest" }) };
  for (const save of [
    (text) => text,
    (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    (text) => text.trimEnd(),
  ]) {
    const saved = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]));
    assert.deepEqual(await listed(t, saved), [...FROM_OTHERS, "test: npm test @ web < web/package.json"]);
  }
});

test("a broken file is named, and the others still count", async (t) => {
  const { ws } = await inMemory(t, { "package.json": "{,", "Cargo.toml": "[", Makefile: "test:\n\tpytest\n" });
  const { checks, warnings, text } = assertOk(await ws.call("list_checks", {}));
  assert.deepEqual(checks, [
    {
      command: "make test",
      cwd: ".",
      kind: "test",
      source: "Makefile",
      runs: "pytest",
      establishes: "the tests that ran pass",
      does_not_establish: "that they cover your change",
    },
  ]);
  assert.equal(warnings.length, 2);
  assert.match(
    text,
    /not that they cover your change.*package\.json could not be read.*Cargo\.toml could not be read/s,
  );
});

test("a large monorepo's text is cut, and its data is whole", async (t) => {
  const packages = Array.from({ length: 300 }, (_, index) => [
    `packages/p${index}/package.json`,
    scripts({ test: "jest" }),
  ]);
  const { ws } = await inMemory(t, Object.fromEntries(packages));
  const { checks, text } = assertOk(await ws.call("list_checks", {}));
  assert.equal(checks.length, 300);
  assert.ok(text.length <= 8000);
  assert.match(text, /\[cut: .*give `path`/);
});
