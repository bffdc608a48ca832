// Runs the tests of the Node host on Windows's node.exe under Wine, or with arguments only the files whose paths hold one.
import "./build.mjs";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fail, root, step } from "./lib/process.mjs";
import { installWindowsNode, runWindowsNode } from "./lib/wine.mjs";

const SHARED = [
  "hosts/hosts",
  "changes/disk",
  "changes/undo",
  "changes/crash",
  "changes/swap",
  "changes/recovery",
  "commands/checks",
];

/** How the titles of the shared tests begin that cannot run here. They are reported as skipped. */
const LEFT_OUT = {
  "Wine makes no symbolic links": [
    "mode, symbolic links and hard links survive",
    "no link leads out of the root",
    "a link put in a file's place",
  ],
  "they need Unix's permissions or limits": [
    "a read-only file is refused",
    "a deleted file comes back with its bytes and mode",
    "a write that the system cuts short",
  ],
  "there is no git": ["after git stash"],
};

const filters = process.argv.slice(2);
const files = [
  ...readdirSync(join(root, "tests/windows")).map((name) => `tests/windows/${name}`),
  ...SHARED.map((name) => `tests/${name}.test.mjs`),
].filter((file) => filters.length === 0 || filters.some((part) => file.includes(part)));
if (files.length === 0) fail(`No test file's path holds ${filters.join(" or ")}.`);

await installWindowsNode();
// Node runs a test if the pattern matches its name or that of an ancestor, of which the first is `<root>`.
const pattern = `^(?!.*(?:<root>|${Object.values(LEFT_OUT).flat().join("|")}))`;
const options = ["--test-reporter=spec", `--test-name-pattern=${pattern}`];
const failed = [];
for (const file of files) {
  if (!(await step(`Testing ${file} under Wine`, () => runWindowsNode([...options, file])))) failed.push(file);
}
for (const [reason, titles] of Object.entries(LEFT_OUT))
  console.error(`Left out, since ${reason}: ${titles.join("; ")}.`);
if (failed.length > 0) fail(`Tests failed in ${failed.join(", ")}.`);
