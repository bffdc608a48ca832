// Runs every test, or with arguments only the test files whose paths hold one of them.
import "./build.mjs";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fail, root, run, step } from "./lib/process.mjs";
import { cargoEnv } from "./lib/toolchain.mjs";

const filters = process.argv.slice(2);
const files = readdirSync(join(root, "tests"), { recursive: true })
  .map((file) => `tests/${file.replaceAll("\\", "/")}`)
  .filter((file) => file.endsWith(".test.mjs") && (filters.length === 0 || filters.some((part) => file.includes(part))))
  .sort();
if (files.length === 0) fail(`No test file's path holds ${filters.join(" or ")}.`);

if (filters.length === 0) {
  const env = await cargoEnv();
  await step("Testing the crate natively", () => run("cargo", ["test", "--locked", "--quiet"], { env }));
}
if (files.some((file) => /^tests\/(browser|editor|package)\//.test(file))) {
  // Test files run side by side, and two installations at once would collide.
  const { chromiumPath, firefoxPath } = await import("../tests/support/browsers.mjs");
  chromiumPath();
  if (files.some((file) => file.includes("firefox"))) firefoxPath();
}
await step("Testing the built package", () => run(process.execPath, ["--test", "--test-reporter=spec", ...files]));
