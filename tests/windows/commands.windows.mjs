// Commands in cmd.exe. `npm run test:windows` runs this file.
import assert from "node:assert/strict";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isAlive, PATIENT, pidIn, project } from "../commands/support.mjs";

const node = `"${process.execPath}"`;
const linesOf = ({ stdout }) => stdout.trimEnd().split("\n");

test("a failing command is a result, with its code and both streams", async (t) => {
  const { run } = await project(t);
  const { status, exit_code, stdout, stderr } = await run("echo out&>&2 echo err&exit /b 3");
  assert.deepEqual([status, exit_code, stdout, stderr], ["exited", 3, "out\n", "err\n"]);
  assert.equal((await run("no-such-program --help")).observation.kind, "command_not_found");
});

test("every line of a command is run, and the last gives the exit code", async (t) => {
  const { run } = await project(t, { "tool.cmd": "@echo one\r\n" });
  for (const command of [
    "echo one\necho two",
    "\r\n  echo one\r\n\r\n  echo two\r\n",
    "rem first\necho one\n:: second\necho two",
    "tool\necho two",
    "echo o^\nne&&\necho two",
    "if exist absent echo never\necho one\necho two",
    "for %w in (one) do @echo %w\necho two",
    `set WORD=one\n${node} -p process.env.WORD\necho two`,
  ]) {
    const result = await run(command);
    assert.deepEqual([linesOf(result), result.exit_code], [["one", "two"], 0], command);
  }
  const failed = await run(`echo one\n${node} -e "process.exit(4)"`);
  assert.deepEqual([linesOf(failed), failed.exit_code], [["one"], 4]);
});

test("lines that cannot be joined are refused, and none of them runs", async (t) => {
  const { run, tree } = await project(t);
  for (const lines of ['echo "a\nb"', "if exist a (\necho b\n)", "set A=1\necho %A%", "echo %errorlevel%"]) {
    const { status, text } = await run(`echo a > ran\n${lines}`);
    assert.equal(status, "failed_to_start", lines);
    assert.match(text, /put it in a script/);
  }
  assert.deepEqual(tree(), {});
});

test("a command has its folder, its quotes, and variables that replace those of any letter case", async (t) => {
  const { run, root } = await project(t, { "a dïr/a.txt": "" });
  const shown = "JSON.stringify([process.cwd(), process.env.Path, process.env.MINE, process.argv[1]])";
  const result = await run(`${node} -p "${shown}" "é & b"`, { cwd: ".\\a dïr", env: ["path=C:\\only", "MINE=é=1"] });
  assert.deepEqual(JSON.parse(result.stdout), [join(realpathSync.native(root), "a dïr"), "C:\\only", "é=1", "é & b"]);
});

test("a failure of node:test is traced to its file and symbol", async (t) => {
  const { run } = await project(t, {
    "src/cart.cjs": 'exports.total = function () {\n  throw new Error("no items");\n};\n',
    "test/a.test.cjs": 'require("node:test").it("totals", () => require("../src/cart.cjs").total());\n',
  });
  for (const reporter of ["tap", "spec"]) {
    const { observation, text } = await run(`${node} --test --test-reporter=${reporter}`);
    assert.deepEqual(
      observation.failures.map(({ path, line, address }) => [path, line, address]),
      [["src/cart.cjs", 2, "exports.total"]],
      text,
    );
  }
});

test("a slow command returns `running`, and a poll gives its end and its log", async (t) => {
  const script = 'setInterval(() => require("fs").existsSync("go") && process.exit(console.log("done")), 25);';
  const { run, status, write } = await project(t, { "slow.cjs": script });
  const first = await run(`${node} slow.cjs`, { wait_ms: 0 });
  assert.equal(first.status, "running");
  write({ go: "" });
  assert.equal((await status(first, "poll", { wait_ms: PATIENT.wait_ms })).exit_code, 0);
  assert.equal((await status(first, "read")).content, "done\n");
});

// Wine's taskkill cannot end a tree, so there this sees the warning.
test("a cancel stops the command's program, or says that it could not", async (t) => {
  const script = 'require("fs").writeFileSync("slow.pid", process.pid + "\\n"); setTimeout(() => {}, 60000);';
  const { run, status, root } = await project(t, { "slow.cjs": script });
  const started = await run(`${node} slow.cjs`, { wait_ms: 0 });
  const pid = await pidIn(root, "slow.pid");
  const result = await status(started, "cancel");
  const hasSurvived = isAlive(pid);
  if (hasSurvived) process.kill(pid);
  assert.deepEqual([result.status, /could not be stopped/.test(result.text)], ["cancelled", hasSurvived]);
});
