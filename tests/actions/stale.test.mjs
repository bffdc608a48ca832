// An action that can lose code is refused after someone else changed that code, and only then.
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

const on = (action, name, value) => ({ action, name, value });
const put = (action, name, newCode) => ({ action, name, newCode });

const FILE = `/** Doc. */
@Dec(1)
class A extends B<10> implements I<20> {
  x: 30 = 30;
  constructor() { go(40); }
  m(p = 50) {}
}
enum E { One = 60, Two = 70 }
function f() { go(80); }
type T = B & { t: 90 };
`;

async function afterChange(t, changed, operation) {
  const { ws, write } = await inMemory(t, { "a.ts": FILE });
  assertOk(await ws.call("read_code", { path: "a.ts" }));
  write({ "a.ts": FILE.replace(changed, `${changed}9`) });
  return ws.call("ast_edit", { path: "a.ts", ...operation });
}

for (const [operation, own, other] of [
  [on("remove_property", "A", "x"), "= 30", "50"],
  [on("remove_method", "A.m"), "50", "= 30"],
  [on("remove_member", "E", "One"), "60", "70"],
  [on("remove_member", "T", "t"), "90", "70"],
  [on("set_value", "E", "Two=1"), "70", "60"],
  [put("add_constructor", "A", "stop();"), "40", "50"],
  [on("set_type", "A.x", "number"), "x: 30", "50"],
  [on("set_initializer", "A.m.p", "1"), "50", "40"],
  [on("remove_initializer", "A.x"), "= 30", "40"],
  [on("set_extends", "A", "C"), "10", "60"],
  [on("remove_extends", "A"), "10", "60"],
  [on("remove_implements", "A", "I"), "20", "60"],
  [on("remove_decorator", "A", "Dec"), "Dec(1", "60"],
  [on("remove_jsdoc", "A"), "Doc", "60"],
  [on("unwrap", "f"), "80", "60"],
  [put("set_structure", "A.m", '{"parameters": []}'), "50", "40"],
]) {
  test(`${operation.action} on ${operation.name} is stale only if what it touches changed`, async (t) => {
    assertFails(await afterChange(t, own, operation), "stale");
    assertOk(await afterChange(t, other, operation));
  });
}

for (const operation of [put("add_method", "A", "n() {}"), on("set_export", "A"), on("add_implements", "A", "J")]) {
  test(`${operation.action} loses nothing, so it is never stale`, async (t) => {
    assertOk(await afterChange(t, "50", operation));
  });
}
