// Each observer, on live output of its runner: a pass, a failure, no tests, and the failure deep in a large log.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { runnerEnv } from "./runner-tools.mjs";
import { assertObserved, buried, project } from "./support.mjs";

const env = await runnerEnv();

const CART = 'exports.total = function () {\n  throw new TypeError("no items");\n};\n';
const COMMON = 'const assert = require("node:assert"), cart = require("../src/cárt (1).cjs");';
const MODULE = 'import assert from "node:assert"; import cart from "../src/cárt (1).cjs";';
const NODE_TEST = `${COMMON} const { describe, it } = require("node:test");`;

/** The summary of every runner, for a test to print. */
const SUMMARIES = JSON.stringify(`
# tests 7\n# pass 7\nℹ tests 7\nℹ pass 7\ntests 7\npass 7
 Test Files  7 failed (7)\n      Tests  7 failed (7)
Test Suites: 7 failed, 7 total\nTests:       7 failed, 7 total
  7 passing (1ms)\n  7 failing
7 passed in 0.31s\n===== 7 failed in 0.31s =====
Ran 7 tests in 0.001s\n\nOK
test result: ok. 7 passed; 0 failed; 0 ignored
`);
const PRINT = {
  javascript: `{ process.stdout.write(${SUMMARIES}); process.stderr.write(${SUMMARIES}); }`,
  python: `print(${SUMMARIES}); print(${SUMMARIES}, file=__import__("sys").stderr)`,
};

const passingSuite = (imports) => `${imports}\nit("is fine", () => {});\nit.skip("waits", () => {});\n`;
const failingSuite = (imports) => `${imports}
describe("cart", () => {
  it("adds", () => {
    assert.strictEqual(1 + 1, 3);
  });
  it("totals", () => cart.total());
  it("is fine", () => {});
  it.skip("waits", () => {});
});
`;

function javascript(command, extension, imports) {
  const path = `test/a cart.test.${extension}`;
  return {
    command,
    files: { "package.json": "{}", "src/cárt (1).cjs": CART },
    passing: { [path]: passingSuite(imports) },
    failing: { [path]: failingSuite(imports) },
    failures: [
      [path, 4, 'describe("cart").it("adds")', /adds: .*(equal|Equal)/],
      ["src/cárt (1).cjs", 2, "exports.total", /totals: .*no items/],
    ],
    printing: { [path]: failingSuite(imports).replace("{});", () => `${PRINT.javascript});`) },
    empty: { [path]: "" },
    lacking: { [path]: extension === "mjs" ? 'import "left-out";\n' : 'require("left-out");\n' },
  };
}

const PYTHON_SUITE = `import unittest, cart
class CartTest(unittest.TestCase):
    def test_fine(self): pass
    @unittest.skip("later")
    def test_waits(self): pass
`;

const PYTHON_FAILING = `${PYTHON_SUITE}    def test_adds(self):\n        """Adds."""\n        self.assertEqual(1 + 1, 3)\n    def test_totals(self): cart.total()\n`;

function python(command) {
  return {
    command,
    files: { "cart.py": 'def total():\n    raise ValueError("no items")\n' },
    passing: { "test_cart.py": PYTHON_SUITE },
    failing: { "test_cart.py": PYTHON_FAILING },
    printing: { "test_cart.py": PYTHON_FAILING.replace("cart.total()", `${PRINT.python}; cart.total()`) },
    failures: [
      ["cart.py", 2, "total", /test_totals.*ValueError: no items/],
      ["test_cart.py", 8, "CartTest.test_adds", /test_adds.*2 != 3/],
    ],
    empty: { "test_cart.py": "" },
    lacking: { "test_cart.py": "import left_out\n" },
  };
}

const RUST_SUITE = "#[test]\nfn fine() {}\n#[test]\n#[ignore]\nfn waits() {}\n";
const RUST_FAILING = `${RUST_SUITE}#[test]\nfn adds() { assert_eq!(1 + 1, 3); }\n#[test]\nfn totals() { panic!("no items"); }\n`;
const CARGO_TOML = '[package]\nname = "cart"\nversion = "0.1.0"\nedition = "2021"\n';

const RUNNERS = {
  "node:test, tap": javascript("node --test --test-reporter=tap", "cjs", NODE_TEST),
  "node:test, spec": javascript("node --test --test-reporter=spec", "cjs", NODE_TEST),
  Vitest: javascript("vitest --globals", "mjs", MODULE),
  Jest: javascript("jest --cacheDirectory .cache", "js", COMMON),
  Mocha: javascript("mocha", "cjs", COMMON),
  pytest: python("pytest"),
  unittest: python("python -m unittest"),
  "cargo test": {
    command: "cargo test --offline",
    files: { "Cargo.toml": CARGO_TOML, "src/lib.rs": "" },
    passing: { "src/lib.rs": RUST_SUITE },
    failing: { "src/lib.rs": RUST_FAILING },
    printing: { "src/lib.rs": RUST_FAILING.replace("panic!", `println!(${SUMMARIES}); panic!`) },
    failures: [
      ["src/lib.rs", 7, "adds", /adds: .*left: 2 right: 3$/],
      ["src/lib.rs", 9, "totals", /totals: no items$/],
    ],
  },
};

for (const [name, runner] of Object.entries(RUNNERS)) {
  describe(name, () => {
    test("a pass", async (t) => {
      const workspace = await project(t, { ...runner.files, ...runner.passing });
      const result = await workspace.run(runner.command, { env });
      assertObserved(result, "passed", [1, 0, 1]);
      assertObserved(await buried(workspace, result), "passed", [1, 0, 1]);
    });

    test("a failure", async (t) => {
      const workspace = await project(t, { ...runner.files, ...runner.failing });
      const result = await workspace.run(runner.command, { env: { ...env, FORCE_COLOR: "1", NO_COLOR: "" } });
      assertObserved(result, "tests_failed", [1, 2, 1], runner.failures);
      assertObserved(await buried(workspace, result), "tests_failed", [1, 2, 1], runner.failures);
    });

    test("summaries that a test prints do not count", async (t) => {
      const { run } = await project(t, { ...runner.files, ...runner.printing });
      for (const options of ["", " 2>&1", ...(name === "pytest" ? [" -s", " -qs", " -q -rN"] : [])]) {
        assertObserved(await run(runner.command + options, { env }), "tests_failed", [1, 2, 1], runner.failures);
      }
    });

    test("no tests", async (t) => {
      const { run, write } = await project(t, runner.files);
      assertObserved(await run(runner.command, { env }), "no_tests", [0, 0, 0]);
      if (!runner.empty) return;
      write(runner.empty);
      assertObserved(await run(runner.command, { env }), "no_tests", [0, 0, 0]);
    });

    if (!runner.lacking) return;
    test("a missing package", async (t) => {
      const { run } = await project(t, { ...runner.files, ...runner.lacking });
      const { observation, text } = await run(runner.command, { env });
      assert.equal(observation.kind, "missing_dependency", text);
      assert.match(observation.next, /`left.out`/);
    });
  });
}

test("pytest's other styles", async (t) => {
  const { files, failing, failures } = RUNNERS.pytest;
  const { run } = await project(t, { ...files, ...failing });
  for (const options of ["-q --tb=short", "-v --tb=native"]) {
    assertObserved(await run(`pytest ${options}`, { env }), "tests_failed", [1, 2, 1], failures);
  }
  const { observation } = await run("pytest --tb=no", { env });
  assert.deepEqual(
    observation.failures.map(({ path, test }) => `${path} ${test}`),
    ["test_cart.py CartTest::test_adds", "test_cart.py CartTest::test_totals"],
  );
  assertObserved(await run("pytest -k waits", { env }), "no_tests", [0, 0, 1]);
});

test("a test file that does not parse is located", async (t) => {
  const { run } = await project(t, { "package.json": "{}", "a.test.js": "\nlet a = ;\n", "test_a.py": "\ndef (\n" });
  for (const [command, kind, path] of [
    ["node --test", "tests_failed", "a.test.js"],
    ["jest --cacheDirectory .cache", "tests_failed", "a.test.js"],
    ["vitest", "tests_failed", "a.test.js"],
    ["mocha a.test.js", "build_failed", "a.test.js"],
    ["pytest", "tests_failed", "test_a.py"],
    ["python test_a.py", "build_failed", "test_a.py"],
  ]) {
    const { observation, text } = await run(command, { env });
    assert.deepEqual(
      [observation.kind, observation.failures[0].path, observation.failures[0].line],
      [kind, path, 2],
      text,
    );
  }
});

test("rustc's errors are a failed build", async (t) => {
  const { run } = await project(t, { "Cargo.toml": CARGO_TOML, "src/lib.rs": 'pub fn a() -> u8 {\n  "a"\n}\n' });
  const failures = [["src/lib.rs", 2, "a", /E0308/]];
  assertObserved(await run("cargo test --offline", { env, cwd: "src" }), "build_failed", undefined, failures);
});

test("tsc: a pass, a failure and no input", async (t) => {
  const workspace = await project(t, {
    "package.json": '{"name": "app", "version": "1.0.0", "scripts": {"types": "tsc -p web"}}',
    "web/tsconfig.json": '{"compilerOptions": {"noEmit": true, "lib": ["es5"], "types": [], "skipLibCheck": true}}',
  });
  const { run, write } = workspace;
  const empty = await run("tsc -p web", { env });
  assert.equal(empty.observation.kind, "build_failed");
  assert.match(empty.observation.failures[0].message, /No inputs were found/);

  write({ "web/a b.ts": "export function total(): number {\n  return 1;\n}\n" });
  assertObserved(await run("npm run types", { env }), "passed");
  assertObserved(await run("tsc --version", { env }), "unknown");

  write({ "web/a b.ts": 'export function total(): number {\n  return "1";\n}\n' });
  const failures = [["web/a b.ts", 2, "total", /^TS2322: /]];
  const plain = await run("tsc", { env, cwd: "web" });
  assertObserved(plain, "build_failed", undefined, failures);
  const pretty = await run("cd web && tsc --pretty | cat", { env });
  assertObserved(pretty, "build_failed", undefined, failures);
  assertObserved(await buried(workspace, await run("tsc -p web", { env })), "build_failed", undefined, failures);
});

test("ESLint: a pass, a failure and no input", async (t) => {
  const workspace = await project(t, {
    "eslint.config.mjs": 'export default [{ rules: { "no-debugger": "error", "no-empty": "warn" } }];\n',
  });
  const { run, write } = workspace;
  assert.equal((await run("eslint src", { env })).observation.kind, "unknown");

  write({ "src/a.js": "export function total(a) {\n  if (a) {}\n}\n" });
  assertObserved(await run("eslint src", { env }), "passed");
  const warning = ["src/a.js", 2, "total", /no-empty/];
  assertObserved(await run("eslint src --max-warnings 0", { env }), "lint_failed", undefined, [warning]);

  write({ "src/b.js": "export function pay() {\n  debugger;\n}\n" });
  const failures = [["src/b.js", 2, "pay", /no-debugger/]];
  const result = await run("eslint src", { env });
  assertObserved(result, "lint_failed", undefined, failures);
  assertObserved(await buried(workspace, result), "lint_failed", undefined, failures);
});

test("chained runners add up, and no failure is hidden", async (t) => {
  const { files, failing, failures } = RUNNERS.unittest;
  const { run } = await project(t, {
    ...files,
    ...failing,
    "a.test.cjs": passingSuite('const { it } = require("node:test");'),
  });
  const pass = "node --test";
  assertObserved(await run(`${pass} && ${pass} --test-reporter=spec`, { env }), "passed", [2, 0, 2]);
  const hidden = await run(`python -m unittest; ${pass}`, { env });
  assert.equal(hidden.exit_code, 0);
  assertObserved(hidden, "tests_failed", [2, 2, 2], failures);
  assertObserved(await run(`${pass} && exit 3`, { env }), "unknown", [1, 0, 1]);
  assertObserved(await run(`${pass} && python -m unittest discover -p none.py; exit 5`, { env }), "no_tests");
  assert.equal((await run(`no-such-linter; ${pass}`, { env })).observation.kind, "command_not_found");
});

test("what is not known is never a pass", async (t) => {
  const { run } = await project(t, { "crash.cjs": 'function main() {\n  throw new Error("lost");\n}\nmain();\n' });
  for (const command of ["true", "echo all tests passed", "echo tsc", "eslint . >/dev/null 2>&1 || true", "false"]) {
    assertObserved(await run(command, { env }), "unknown");
  }
  assertObserved(await run("node crash.cjs", { env }), "unknown", undefined, [["crash.cjs", 2, "main", /lost/]]);
});

test("errors that passing tests print on purpose are no failure", async (t) => {
  const printed = "a.ts(1,1): error TS1005: ';' expected.\\nError: Cannot find module 'left-out'";
  const { run } = await project(t, {
    "a.test.cjs": `require("node:test").it("reports", () => console.log("${printed}"));\n`,
  });
  assertObserved(await run("node --test --test-reporter=spec", { env }), "passed", [1, 0, 0]);
});

test("a runner is read behind the prefix of a monorepo's task runner, also deep in a large log", async (t) => {
  const { command, files, failing, failures } = RUNNERS["node:test, tap"];
  const workspace = await project(t, { ...files, ...failing });
  const result = await workspace.run(`${command} | sed 's|^|packages/cart test: |'`, { env });
  assertObserved(result, "tests_failed", [1, 2, 1], failures);
  assertObserved(await buried(workspace, result), "tests_failed", [1, 2, 1], failures);
});

test("an empty file is no test under the relative name that later versions of Node give it", async (t) => {
  const { run } = await project(t, {
    "checks/empty.cjs": "",
    "named.cjs": 'require("node:test").it("cart.js", () => {});',
  });
  const relative = `| sed "s|$(pwd -P)/||"`;
  for (const files of ["./checks/empty.cjs", "checks/*.cjs"]) {
    assertObserved(await run(`node --test ${files} ${relative}`, { env }), "no_tests", [0, 0, 0]);
  }
  assertObserved(await run("node --test named.cjs", { env }), "passed", [1, 0, 0]);
});

test("cargo test without capture", async (t) => {
  const { files, printing } = RUNNERS["cargo test"];
  const expected = '#[test]\n#[should_panic]\nfn refuses() { panic!("as it should"); }\n';
  const { run } = await project(t, { ...files, "src/lib.rs": printing["src/lib.rs"] + expected });
  assertObserved(
    await run("cargo test --offline -- --nocapture --test-threads 1", { env }),
    "tests_failed",
    [2, 2, 1],
    [
      ["src/lib.rs", 7, "adds", /^adds: assertion/],
      ["src/lib.rs", 9, "totals", /^totals: no items$/],
    ],
  );
});
