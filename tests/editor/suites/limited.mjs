// The two places in which not everything is allowed: restricted mode, and the web extension host.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { tools } from "symgraft";
import { eventually } from "../support/eventually.mjs";
import { PAIR, SHOP, setBody } from "../support/shop.mjs";
import { indexingTest } from "./indexing.mjs";

export const ON_THE_WEB = { settings: { "remote.extensionKind": { "symgraft.symgraft": ["web"] } } };

const FIX = setBody("src/pricing.js", "formatPrice", "return String(price);");

export function restrictedSuite(editor) {
  test("only the reading tools work", async (t) => {
    assert.equal(await editor.run(({ vscode }) => vscode.workspace.isTrusted), false);
    await editor.set(t, "symgraft.allowedCommands", ["touch *"]);
    assert.match(await editor.call("repo_map"), /class Cart/);
    assert.match(await editor.call("read_code", { path: "src/cart.js", name: "total" }), /reduce/);
    for (const { name } of tools.filter((tool) => !tool.readOnly)) {
      const input = { ast_edit: FIX, run_command: { command: "touch x" } }[name];
      assert.match(await editor.call(name, input), /^not_allowed.*not trusted/);
    }
    assert.match(await editor.call("review_changes", { against: "HEAD" }), /^not_allowed/);
    assert.equal(editor.disk("src/pricing.js"), SHOP["src/pricing.js"]);
    assert.ok(!existsSync(join(editor.root, "x")));
  });

  test("trusting the workspace turns the others on", async () => {
    await editor.command("workbench.trust.manage");
    await editor.page.locator(".workspace-trust-editor .monaco-button", { hasText: /^Trust$/ }).click();
    await eventually(async () => assert.ok(await editor.run(({ vscode }) => vscode.workspace.isTrusted)));
    assert.match(await editor.call("ast_edit", FIX), /^Changed/);
  });
}

export function webSuite(editor) {
  test("commands are not allowed, since the extension runs in the browser", async () => {
    assert.match(await editor.call("run_command", { command: "echo a" }), /^not_allowed/);
    assert.equal(await editor.run(({ vscode }) => vscode.extensions.getExtension("symgraft.symgraft")), undefined);
  });

  test("the project is mapped and searched", async () => {
    assert.match(await editor.call("repo_map"), /class Cart/);
    assert.match(await editor.call("search_text", { pattern: "reduce" }), /Cart\.total/);
  });

  test("an open CRLF file is edited on disk, and a new type error is listed", async (t) => {
    await editor.set(t, "symgraft.typeCheckSeconds", 100);
    const crlf = PAIR.replaceAll("\n", "\r\n");
    editor.write({ "web.ts": crlf });
    await editor.show("web.ts");
    assert.match(
      await editor.call("ast_edit", setBody("web.ts", "one", "return nope;")),
      /^Changed.*web\.ts:2 TS2304/s,
    );
    const edited = crlf.replace("return 1", "return nope");
    assert.equal(editor.disk("web.ts"), edited);
    await eventually(async () => assert.deepEqual(await editor.buffer("web.ts"), { text: edited, isDirty: false }));
  });

  test("a dirty buffer is edited and not saved", async () => {
    editor.write({ "dirty.ts": PAIR });
    await editor.type("dirty.ts", "return 2;", " // mine");
    assert.match(await editor.call("ast_edit", setBody("dirty.ts", "one", "return 10;")), /the disk differ/);
    await eventually(async () => assert.match((await editor.buffer("dirty.ts")).text, /return 10.*mine/s));
    assert.equal(editor.disk("dirty.ts"), PAIR);
  });

  indexingTest(editor);

  test("a worker does the parsing", async () => {
    editor.write({
      "large.py": Array.from({ length: 5000 }, (_, at) => `def value${at}():\n    return ${at}\n`).join(""),
      "large.ts": Array.from({ length: 20_000 }, (_, at) => `export const value${at} = () => ${at};\n`).join(""),
    });
    // A worker ends with its call, so its answers are noted where they arrive: in the extension host, itself a worker.
    const inWorkers = (work) =>
      Promise.all(editor.page.workers().map((worker) => worker.evaluate(work).catch(() => [])));
    await inWorkers(() => {
      const Real = self.Worker;
      self.parsedByWorkers = [];
      self.Worker = new Proxy(Real, {
        construct(_, args) {
          const worker = new Real(...args);
          worker.addEventListener("message", ({ data }) =>
            self.parsedByWorkers.push(...(data?.results ?? []).map((one) => one.path)),
          );
          return worker;
        },
      });
    });
    for (const path of ["large.ts", "large.py"]) {
      assert.match(await editor.call("repo_map", { path }), /value\d+/);
      assert.ok((await inWorkers(() => self.parsedByWorkers)).flat().includes(path));
    }
    assert.match(await editor.call("read_code", { path: "large.py", name: "value7" }), /return 7/);
  });
}
