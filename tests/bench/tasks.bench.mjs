// The calls and tokens of whole tasks, with Symgraft and with grep, sed and a string edit. `--show` prints each call.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { encode } from "gpt-tokenizer";
import { openWorkspace } from "symgraft";
import { goFolder } from "../go/toolchain.mjs";
import { packagePath } from "../support/corpus.mjs";
import { assertOk, writeFiles } from "../support/workspace.mjs";
import { PACKAGES, python } from "./tasks/packages.mjs";
import { TASKS } from "./tasks/tasks.mjs";

const scratch = mkdtempSync(join(tmpdir(), "symgraft-tasks-"));
const PATH = [packagePath(".bin"), goFolder, process.env.PATH].join(delimiter);
const env = { ...process.env, PATH, PYTHON: python, SCRATCH: join(scratch, "out") };
const shell = (command, cwd) => spawnSync("bash", ["-c", command], { cwd, env, encoding: "utf8" });

/** Each gives the input and the result of every call. */
const PLAYERS = {
  async symgraft(steps, root) {
    const ws = await openWorkspace(root, { cacheDir: join(scratch, "cache"), languageServers: false });
    const calls = [];
    for (const [tool, input] of steps) calls.push([input, assertOk(await ws.call(tool, input)).text]);
    await ws.close();
    return calls;
  },
  plain: (steps, root) =>
    steps.map((step) => {
      if (typeof step === "string") {
        const { status, stdout, stderr } = shell(step, root);
        assert.equal(status, 0, `${step}: ${stderr}`);
        return [{ command: step }, stdout];
      }
      const parts = readFileSync(join(root, step.path), "utf8").split(step.old);
      assert.equal(parts.length, 2, `${step.old} is not once in ${step.path}`);
      writeFileSync(join(root, step.path), parts.join(step.new));
      return [step, `Edited ${step.path}`];
    }),
};

async function play(task, player) {
  const root = join(scratch, "work");
  rmSync(root, { recursive: true, force: true });
  writeFiles(root, await PACKAGES[task.package]());
  assert.notEqual(shell(task.check, root).status, 0, `${task.task}: the check passes beforehand`);
  const calls = (await PLAYERS[player](task[player], root)).map(([input, text]) => [JSON.stringify(input), text]);
  if (process.argv.includes("--show")) console.log(calls.flat().join("\n"));
  const { status, stderr } = shell(task.check, root);
  assert.equal(status, 0, `${task.task}: the check fails after the ${player} script. ${stderr}`);
  return { calls: calls.length, tokens: calls.flat().reduce((sum, text) => sum + encode(text).length, 0) };
}

function row(title, results) {
  const sum = (player, what) => results.reduce((total, result) => total + result[player][what], 0);
  const pair = (what) => `${sum("symgraft", what)} | ${sum("plain", what)}`;
  const share = (what) => (sum("symgraft", what) / sum("plain", what)).toFixed(2);
  console.log(`| ${title} | ${pair("calls")} | ${share("calls")} | ${pair("tokens")} | ${share("tokens")} |`);
}

try {
  console.log("| Task | Calls | Plain | Share | Tokens | Plain | Share |");
  const results = [];
  for (const task of TASKS) {
    results.push({ symgraft: await play(task, "symgraft"), plain: await play(task, "plain") });
    row(task.task, results.slice(-1));
  }
  row(`All ${results.length}`, results);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
