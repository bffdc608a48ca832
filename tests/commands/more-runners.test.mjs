// Go, gcc, Biome, reports for machines and mistyped imports, on live output. Heavier programs are recorded in crate/output.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { test } from "node:test";
import { goEnv, goFolder } from "../go/toolchain.mjs";
import { runnerEnv } from "./runner-tools.mjs";
import { assertObserved, buried, project } from "./support.mjs";

const tools = await runnerEnv();
const env = { ...tools, ...goEnv, GOPROXY: "off", PATH: goFolder + delimiter + tools.PATH };

const placesOf = ({ observation }) => [observation.kind, ...observation.failures.map((it) => `${it.path}:${it.line}`)];

const GO = {
  "go.mod": "module example.com/shop\n\ngo 1.22\n",
  "util/util.go": "package util\n",
  "cart/cart.go": 'package cart\n\nfunc Total() int {\n\tpanic("no items")\n}\n',
  "cart/cart_test.go": `package cart
import ("fmt"; "testing")
func TestAdds(t *testing.T) {
\tt.Run("two", func(t *testing.T) { t.Errorf("got 2,\\nwant 3") })
}
func TestFine(t *testing.T) { fmt.Println("7 passed in 0.31s") }
func TestWaits(t *testing.T) { t.Skip() }
func TestTotals(t *testing.T) { Total() }
`,
};

test("go test", async (t) => {
  const workspace = await project(t, GO);
  const { run, ws } = workspace;
  const failures = [
    ["cart/cart_test.go", 4, "TestAdds", /^TestAdds\/two: got 2, want 3$/],
    ["cart/cart.go", 4, "Total", /^TestTotals: panic: no items/],
  ];
  const failed = await run((await ws.call("list_checks", { path: "cart/cart.go" })).checks[0].command, { env });
  assertObserved(failed, "tests_failed", undefined, failures);
  assertObserved(await buried(workspace, failed), "tests_failed", undefined, failures);
  assertObserved(await run("go test -v ./...", { env }), "tests_failed", [1, 2, 1], failures);
  assertObserved(await run("go test ./... -run Fine", { env }), "passed");
  assertObserved(await run("go test ./... -v -run Waits", { env }), "no_tests", [0, 0, 1]);
  assertObserved(await run("go test ./... -run None", { env }), "no_tests", [0, 0, 0]);
});

test("go vet, Go's compiler and its imports", async (t) => {
  const { run, write } = await project(t, GO);
  assertObserved(await run("go vet ./util", { env }), "passed");
  for (const [code, command, kind] of [
    ['import "fmt"; func A() { fmt.Printf("%d", "a") }', "vet", "lint_failed"],
    ["func A() { b() }", "vet", "build_failed"],
    ["func A() { b() }", "build", "build_failed"],
    ["func A() { b() }", "test", "build_failed"],
    ['import _ "example.com/shop/crat"', "test", "build_failed"],
    ['import _ "example.org/left/out"', "test", "missing_dependency"],
  ]) {
    write({ "util/util.go": `package util\n${code}\n` });
    const result = await run(`go ${command} ./util`, { env });
    assert.deepEqual(placesOf(result), [kind, "util/util.go:2"], result.text);
  }
});

test("gcc and its linker", async (t) => {
  const workspace = await project(t, {
    "a b.c": "int total(void) {\n  int unused;\n  return items;\n}\n",
    "main.c": "int total(void);\nint main(void) { return total(); }\n",
  });
  const failed = await workspace.run('gcc -Wall -c "a b.c"');
  for (const result of [failed, await buried(workspace, failed)])
    assert.deepEqual(placesOf(result), ["build_failed", "a b.c:3"]);
  assertObserved(await workspace.run("gcc -c main.c"), "passed");
  assertObserved(await workspace.run("gcc --version"), "unknown");
  const { observation } = await workspace.run("gcc main.c");
  assert.equal(observation.kind, "build_failed");
  assert.match(observation.failures[0].message, /undefined reference to .total/);
});

test("Biome", async (t) => {
  const { run } = await project(t, { "a.js": "export function pay() {\n\tdebugger;\n}\n", "b.js": "const b = 1;\n" });
  assertObserved(await run("biome check", { env }), "lint_failed", undefined, [["a.js", 2, "pay", /noDebugger/]]);
  assertObserved(await run("biome lint b.js", { env }), "passed");
  assert.deepEqual(placesOf(await run("biome lint b.js --error-on-warnings", { env })), ["lint_failed", "b.js:1"]);
});

test("JSON and JUnit reports", async (t) => {
  const { run } = await project(t, {
    "package.json": "{}",
    "a.test.js":
      '\nit("adds <&>", () => { throw new Error("no"); });\nit("is fine", () => {});\nit.skip("waits", () => {});\n',
    "test_a.py":
      "def test_adds():\n  assert 1 < 0\ndef test_fine(): pass\ndef test_waits(): __import__('pytest').skip()\n",
  });
  for (const [command, path] of [
    ["jest --cacheDirectory .cache --json", "a.test.js"],
    ["jest --cacheDirectory .cache --json 2>/dev/null", "a.test.js"],
    ["vitest --globals --reporter=json", "a.test.js"],
    ["vitest --globals --reporter=junit", "a.test.js"],
    ["pytest --junitxml=report.xml >/dev/null; cat report.xml", "test_a.py"],
  ]) {
    const result = await run(command, { env });
    assert.deepEqual(placesOf(result), ["tests_failed", `${path}:2`], result.text);
    assert.deepEqual(result.observation.tests, { passed: 1, failed: 1, skipped: 1 });
    assert.match(result.observation.failures[0].message, /adds <&>: (Error: )?no$|assert 1 < 0$/);
  }
  assertObserved(await run("vitest --globals --reporter=json -t fine", { env }), "passed", [1, 0, 2]);
});

test("a file that the JVM names by its package is found in its module", async (t) => {
  const path = "core/src/test/java/shop/CartTest.java";
  for (const name of ["maven", "gradle"]) {
    const log = readFileSync(new URL(`../../crate/output/src/tests/recorded/${name}-failed.txt`, import.meta.url));
    const workspace = await project(t, { [path]: "", log });
    const replayed = await workspace.run("cat log; exit 1");
    for (const result of [replayed, await buried(workspace, replayed)]) {
      assert.deepEqual(placesOf(result), ["tests_failed", `${path}:5`, `${path}:4`]);
      assert.deepEqual(result.observation.tests, { passed: 1, failed: 2, skipped: 1 });
    }
  }
});

test("a mistyped import of the project's own module is no missing dependency", async (t) => {
  const { run, write } = await project(t, {
    "package.json": "{}",
    "requirements.txt": "carts==1.0\n",
    "cart.py": "",
    "shop/__init__.py": "",
  });
  for (const [command, path, code, kind] of [
    ["pytest", "test_a.py", "import shop.crat", "build_failed"],
    ["python -m unittest", "test_a.py", "import crat", "build_failed"],
    ["python test_a.py", "test_a.py", "from shpo import a", "build_failed"],
    ["pytest", "test_a.py", "import carts", "missing_dependency"],
    ["node --test", "a.test.js", 'require("./crat");', "build_failed"],
    ["jest --cacheDirectory .cache", "a.test.js", 'require("./crat");', "build_failed"],
    ["vitest", "a.test.js", 'import "./crat.js";', "build_failed"],
    ["node a.mjs", "a.mjs", 'import "./crat.js";', "build_failed"],
    ["node a.mjs", "a.mjs", 'import "shop";', "missing_dependency"],
    ["node none.mjs", "a.mjs", "", "unknown"],
  ]) {
    write({ [path]: `${code}\n` });
    const { observation, text } = await run(command, { env: { ...env, PYTHONDONTWRITEBYTECODE: "1" } });
    assert.equal(observation.kind, kind, text);
  }
});

test("next says when CI=true kept a new snapshot from being written", async (t) => {
  for (const command of ["jest --cacheDirectory .cache", "vitest run --globals"]) {
    const suite = (value) => ({ "a.test.js": `it("is", () => { expect(${value}).toMatchSnapshot(); });\n` });
    const { run, write } = await project(t, { "package.json": "{}", ...suite("[1]") });
    assert.match((await run(command, { env })).observation.next, /CI=true.*CI=false/);
    assertObserved(await run(command, { env: { ...env, CI: "false" } }), "passed", [1, 0, 0]);
    write(suite("[2]"));
    const { kind, next } = (await run(command, { env })).observation;
    assert.deepEqual([kind, next.includes("CI=")], ["tests_failed", false]);
  }
});
