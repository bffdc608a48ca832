// A soak of the edits that cross files in Python. After one that calls itself complete and gives no warning,
// NetworkX must still import, and pass the tests of the code that was aimed at.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pytestFolder } from "../commands/runner-tools.mjs";
import { isFullRun, seeded } from "../support/corpus.mjs";
import { networkxFolder } from "../support/real-code.mjs";
import { assertOk, onDisk } from "../support/workspace.mjs";

const EDITS = Number(process.env.SYMGRAFT_EDITS ?? (isFullRun ? 120 : 10));
const ROUND = 10;
const AIMED_AT = ["algorithms/traversal", "algorithms/components", "utils"];
const TESTS = [...AIMED_AT.map((folder) => `networkx/${folder}`), "networkx/classes/tests/test_graph.py"];
const python = join(await pytestFolder(), "python");

/** Each function and class of a file, as CPython reads it. */
const TARGETS = `
import ast, json, sys
def walk(body, owner):
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield {"address": owner + node.name}
            yield from walk(node.body, owner + node.name + ".")
        elif isinstance(node, ast.FunctionDef) and not node.name.endswith("__"):
            required = len(node.args.args) - len(node.args.defaults)
            start = 1 if owner else 0
            node.args.args[start:required] = [ast.arg("added"), *reversed(node.args.args[start:required])]
            yield {"address": owner + node.name, "parameters": ast.unparse(node.args)}
print(json.dumps(list(walk(ast.parse(open(sys.argv[1], "rb").read()).body, ""))))`;

const KINDS = {
  rename: (_, { address }, serial) => ({
    action: "rename_global",
    name: address,
    value: `${address.split(".").at(-1)}_r${serial}`,
  }),
  signature: (_, { address, parameters }) =>
    parameters && { action: "change_signature", name: address, newCode: parameters, value: "added: 0" },
  move: (path, { address }, serial) =>
    !address.includes(".") && { action: "move", name: address, value: `${dirname(path)}/m${serial}.py` },
  move_file: (path, _, serial) => ({ action: "move_file", value: `${dirname(path)}/f${serial}.py` }),
  safe_delete: (_, { address }) => ({ action: "safe_delete", name: address }),
};

function randomEdit(random, root, serial) {
  const inFolder = (folder) => readdirSync(join(root, "networkx", folder)).map((name) => `networkx/${folder}/${name}`);
  const path = random.pick(
    AIMED_AT.flatMap(inFolder)
      .filter((it) => it.endsWith(".py") && !it.includes("__init__"))
      .sort(),
  );
  const target = random.pick(JSON.parse(execFileSync(python, ["-c", TARGETS, join(root, path)])));
  const operation = target && random.pick(Object.values(KINDS))(path, target, serial);
  return operation ? { path, ...operation } : randomEdit(random, root, serial);
}

test(`networkx: none of ${EDITS} random edits breaks it in silence`, async (t) => {
  const { ws, root } = await onDisk(t, { ".gitignore": "__pycache__\n.pytest_cache\n" });
  cpSync(networkxFolder(python), join(root, "networkx"), { recursive: true });
  const outcome = () => {
    const { status, stdout, stderr } = spawnSync(python, ["-m", "pytest", "-qx", "--tb=short", ...TESTS], {
      cwd: root,
      encoding: "utf8",
    });
    return status === 0 ? /\d+ passed/.exec(stdout)[0] : (stdout + stderr).slice(-1500);
  };
  const [expected, random] = [outcome(), seeded(Number(process.env.SYMGRAFT_SEED ?? 1))];
  assert.match(expected, /^\d+ passed$/);
  const [counts, breaks] = [{ quiet: 0, warned: 0, refused: 0 }, []];
  let round = [];
  for (let serial = 1; serial <= EDITS; serial++) {
    const input = randomEdit(random, root, serial);
    const result = await ws.call("ast_edit", input);
    assert.notEqual(result.error?.code, "internal", `${JSON.stringify(input)}: ${result.text}`);
    const isQuiet =
      result.complete &&
      result.warnings.every((warning) => /^The old (name|place of) .* comments or docs/.test(warning));
    counts[!result.ok ? "refused" : isQuiet ? "quiet" : "warned"]++;
    if (process.env.SYMGRAFT_VERBOSE && !isQuiet)
      console.log(input.action, input.name ?? input.path, result.text.slice(0, 500));
    if (result.changed && isQuiet) round.push(input);
    else if (result.changed) assertOk(await ws.call("undo", {}));
    if (serial % ROUND !== 0 && serial !== EDITS) continue;
    // Taking edits back until all is well finds the one at fault.
    let [now, last] = [outcome()];
    while (now !== expected && round.length > 0) {
      last = `${JSON.stringify(round.pop())}\n${now}`;
      assertOk(await ws.call("undo", {}));
      now = outcome();
    }
    if (last) breaks.push(last);
    round = [];
  }
  t.diagnostic(JSON.stringify({ ...counts, silentBreaks: breaks.length, tests: expected }));
  assert.equal(breaks.length, 0, breaks.join("\n\n"));
  assert.ok(counts.quiet > 0);
});
