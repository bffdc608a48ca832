// The package, and a window in which the extension has not run yet.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { tools } from "symgraft";
import { JUDGED_SEARCH } from "../support/shop.mjs";

export function startSuite(editor, { vsix }) {
  const installed = () =>
    editor.run(({ vscode }) => {
      const { isActive, extensionPath } = vscode.extensions.getExtension("symgraft.symgraft");
      return { isActive, extensionPath };
    });

  test("the package is under 6.5 MB, with an icon, no picture that its page cannot load, and no proposed API", async () => {
    assert.ok(statSync(vsix).size < 6_500_000);
    const { extensionPath } = await installed();
    const read = (path, encoding = "utf8") => readFileSync(join(extensionPath, path), encoding);
    const manifest = JSON.parse(read("package.json"));
    assert.equal(manifest.enabledApiProposals, undefined);
    assert.match(read(manifest.icon, "latin1"), /^.PNG/);
    assert.doesNotMatch(read("readme.md"), /!\[/);
  });

  test("the installed manifest offers exactly the one list of tools, to agents and by # reference", async () => {
    const { extensionPath } = await installed();
    const entries = JSON.parse(readFileSync(join(extensionPath, "package.json"))).contributes.languageModelTools;
    const offered = await editor.run(({ vscode }) =>
      vscode.lm.tools
        .filter(({ name }) => name.startsWith("symgraft_"))
        .map(({ name, description, inputSchema }) => [name, description.replaceAll("symgraft_", ""), inputSchema]),
    );
    const expected = tools.map(({ name, description, inputSchema }) => [`symgraft_${name}`, description, inputSchema]);
    assert.deepEqual(offered.sort(), expected.sort());
    for (const entry of entries) {
      assert.ok(entry.canBeReferencedInPrompt && entry.toolReferenceName === entry.name, entry.name);
    }
  });

  test("the extension starts only when a tool is called", async () => {
    await editor.show("src/cart.js");
    assert.equal((await installed()).isActive, false);
    assert.match(await editor.call("outline", { path: "src/cart.js" }), /total/);
    assert.equal((await installed()).isActive, true);
  });

  test("with no language model, statements go to review", async () => {
    assert.match(await editor.call("code_search", JUDGED_SEARCH), /0 selected, 2 for review/);
  });
}
