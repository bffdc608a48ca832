// The engine takes only text as a `value`. The SDK makes text of a flag or a number.
import { editsOf } from "../support/edits.mjs";

const { edits } = editsOf("a.ts");
const setAsync = (value) => ({ action: "set_async", name: "f", value });

edits("true as a value", "function f() {}", setAsync(true), "async function f() {}");
edits("false as a value", "async function f() {}", setAsync(false), "function f() {}");
edits("a number as a value", "enum E { A = 1 }", { action: "set_value", name: "E.A", value: 2 }, "enum E { A = 2 }");
