// An agent's whole loop, with the tools alone, on a project with a real bug.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, onDisk } from "../support/workspace.mjs";

const PROJECT = {
  "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
  "cart.js": `export function total(items) {
  let sum = 0;
  for (const item of items) sum += item.price;
  return sum;
}
`,
  "cart.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "./cart.js";

test("counts each piece", () => {
  assert.equal(total([{ price: 3, count: 2 }]), 6);
});
`,
};

test("list the checks, see one fail, be refused, reread, fix, see it pass, review", async (t) => {
  const { ws, read, write } = await onDisk(t, PROJECT);
  const { checks } = assertOk(await ws.call("list_checks", {}));
  const { command, cwd } = checks.find((check) => check.kind === "test");
  const runTests = async () => assertOk(await ws.call("run_command", { command, cwd, wait_ms: 100_000 })).observation;
  const failed = await runTests();
  assert.equal(failed.kind, "tests_failed");
  assert.deepEqual([failed.failures[0].path, failed.failures[0].line], ["cart.test.js", 6]);

  const target = { path: "cart.js", name: "total" };
  const readTotal = async () => assertOk(await ws.call("read_code", target)).content;
  const fix = (code) =>
    ws.call("ast_edit", { ...target, action: "replace", newCode: code.replace(".price", ".price * item.count") });
  const firstRead = await readTotal();
  write({ "cart.js": read("cart.js").replace("return sum", "return Math.round(sum)") });
  assertFails(await fix(firstRead), "stale", "Math.round");
  assertOk(await fix(await readTotal()));
  const passed = await runTests();
  assert.deepEqual([passed.kind, passed.tests.passed], ["passed", 1]);

  const review = assertOk(await ws.call("review_changes", {}));
  assert.deepEqual(
    review.symbols.map(({ path, address, change, by }) => [path, address, change, by]),
    [["cart.js", "total", "body_changed", "both"]],
  );
  assert.match(review.diff, /^\+.*item\.count;\n\+.*Math\.round/m);
  assert.deepEqual([review.overwritten, review.complete], [[], true]);
});
