// Every tool, through `vscode.lm.invokeTool`.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { tools } from "symgraft";
import { WRITER } from "../../changes/batch.mjs";
import { eventually } from "../support/eventually.mjs";
import { PAIR, setBody } from "../support/shop.mjs";
import { indexingTest } from "./indexing.mjs";

export function toolSuite(editor) {
  test("every tool does its job", async (t) => {
    await editor.set(t, "symgraft.allowedCommands", ["echo *"]);
    editor.write({ "every.ts": PAIR, "notes.txt": "old\n" });
    const called = new Set();
    async function expect(name, input, pattern) {
      called.add(name);
      const text = await editor.call(name, input);
      assert.match(text, pattern);
      return text;
    }
    await expect("repo_map", {}, /src\/cart\.js\n +class Cart/);
    await expect("find_files", { glob: "**/*.test.js" }, /test\/cart\.test\.js/);
    await expect("search_text", { pattern: "reduce" }, /src\/cart\.js.*Cart\.total/s);
    await expect("code_search", { query: "format price" }, /formatPrice/);
    await expect("find_references", { path: "src/pricing.js", name: "applyDiscount" }, /src\/cart\.js/);
    await expect("outline", { path: "every.ts" }, /2 symbols/);
    await expect("read_code", { path: join(editor.root, "every.ts"), name: "two" }, /return 2;/);
    await expect("ast_edit", setBody("every.ts", "one", "return 10;"), /^Changed every\.ts/);
    await expect("apply_patch", { edits: [{ path: "notes.txt", old: "old", new: "new" }] }, /^Changed notes\.txt/);
    assert.equal(editor.disk("notes.txt"), "new\n");
    await expect("review_changes", { path: "every.ts" }, /\+ +return 10;/);
    await expect("undo", { steps: 2 }, /Undid 2 calls/);
    assert.deepEqual([editor.disk("every.ts"), editor.disk("notes.txt")], [PAIR, "old\n"]);
    await expect("replace_all", { pattern: "return 2", replacement: "return two.no", path: "every.ts" }, /^1 match/);
    await expect("get_diagnostics", { path: "every.ts" }, /every\.ts:\d+ in two: TS2339/);
    await expect("list_checks", {}, /npm test/);
    const ran = await expect("run_command", { command: "echo hello" }, /hello/);
    const [, handle] = /handle "?([\w-]+)/.exec(ran) ?? assert.fail(ran);
    await expect("command_status", { handle, action: "read" }, /hello/);
    assert.deepEqual([...called].sort(), tools.map((tool) => tool.name).sort());
  });

  test("a read and a command that are sent with an edit see it", async (t) => {
    await editor.set(t, "symgraft.allowedCommands", ["cat *"]);
    editor.write({ "order.ts": PAIR });
    const [, ...later] = await Promise.all([
      editor.call("ast_edit", setBody("order.ts", "one", "return 10;")),
      editor.call("run_command", { command: "cat order.ts" }),
      editor.call("read_code", { path: "order.ts" }),
    ]);
    for (const text of later) assert.match(text, /return 10;/);
  });

  test("the agent is told of a file that recovery left alone", async () => {
    editor.write({ "crash/m": "a\n", "crash/n": "a\n" });
    const edits = ["crash/m", "crash/n"].map((path) => ({ path, old: "a", new: "b" }));
    const args = [WRITER, editor.root, "dieInCall", "2", "renameSync", "apply_patch", JSON.stringify({ edits })];
    assert.equal(spawnSync(process.execPath, args).signal, "SIGKILL");
    editor.write({ "crash/n": "mine\n" });
    assert.match(await editor.call("read_code", { path: "crash/m" }), /rolled back.*left alone: crash\/n/);
    assert.match(await editor.call("apply_patch", { edits: edits.slice(0, 1) }), /left alone: crash\/n/);
  });

  test("input is checked, though VS Code does not check it", async () => {
    assert.match(await editor.call("outline", {}), /^invalid_input.*`path` is missing/);
    assert.match(await editor.call("outline", { pth: "a.ts" }), /^invalid_input.*Did you mean `path`/);
    assert.match(await editor.call("run_command", { command: ["ls"] }), /^invalid_input/);
    assert.match(await editor.call("run_command", { command: "ls", cwd: ".." }), /^outside_workspace/);
    assert.match(await editor.call("ast_edit", setBody("src/cart.js", "total", "return (;")), /^syntax_error/);
  });

  test("a command's result says which buffers differ from the disk", async (t) => {
    await editor.set(t, "symgraft.allowedCommands", ["cat unsaved.ts"]);
    editor.write({ "unsaved.ts": PAIR });
    await editor.type("unsaved.ts", "return 2;", " // mine");
    const text = await editor.call("run_command", { command: "cat unsaved.ts" });
    assert.match(text, /buffer and the disk differ for unsaved\.ts/);
    assert.doesNotMatch(text, /mine/);
  });

  test("a review against git includes an edit that is only in a buffer", async () => {
    editor.write({ "tracked.ts": PAIR });
    const git = (...args) => execFileSync("git", args, { cwd: editor.root, stdio: "pipe" });
    git("init");
    git("add", "tracked.ts");
    git(
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.com",
      "-c",
      "commit.gpgsign=false",
      "commit",
      "-m",
      "Start",
    );
    await editor.type("tracked.ts", "return 2;", " // mine");
    await editor.call("ast_edit", setBody("tracked.ts", "one", "return 10;"));
    assert.match(await editor.call("review_changes", { against: "HEAD", path: "tracked.ts" }), /\+ +return 10;/);
  });

  test("cancelling a call stops its command", async (t) => {
    const command = "echo $$ > pid.txt; exec sleep 600";
    await editor.set(t, "symgraft.allowedCommands", [command]);
    const calling = editor.run(({ vscode, kept }, command) => {
      kept.cancel = new vscode.CancellationTokenSource();
      const input = { command, wait_ms: 600_000, timeout_ms: 600_000 };
      return vscode.lm.invokeTool("symgraft_run_command", { input }, kept.cancel.token).then(String, String);
    }, command);
    const pid = await eventually(() => Number(/^\d+(?=\n)/.exec(editor.disk("pid.txt"))[0]));
    await editor.run(({ kept }) => kept.cancel.cancel());
    await calling;
    await eventually(() => assert.throws(() => process.kill(pid, 0), { code: "ESRCH" }));
  });

  indexingTest(editor);
}
