// A scripted model in the real chat UI.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import { PAIR, setBody } from "../support/shop.mjs";

function step(name, input, say) {
  return { tool: `symgraft_${name}`, input, say };
}

export function chatSuite(editor) {
  afterEach(() => editor.command("workbench.action.chat.resetTrustedTools"));

  async function converse(prompt, steps) {
    await editor.command("workbench.action.chat.newChat");
    return editor.run(({ chat }, prompt, steps) => chat.converse(prompt, steps), prompt, steps);
  }
  /** Waits for the card that mentions something, and clicks one of its buttons. Gives the card's text. */
  async function click(mention, button) {
    const card = editor.page.locator(".chat-confirmation-widget2", { hasText: mention });
    const target = card.locator(".monaco-button", { hasText: button }).first();
    await target.waitFor();
    const text = (await card.innerText()).replaceAll("\u00A0", " ");
    await target.click();
    return { text };
  }

  test("a model maps the project, fixes a bug, and runs the tests after a click", async (t) => {
    await editor.set(t, "symgraft.typeCheckSeconds", 100);
    await editor.show("src/pricing.js");
    await editor.command("workbench.action.closeSidebar");
    const fix = setBody("src/pricing.js", "applyDiscount", "return price - (price * percent) / 100;");
    const results = converse("The cart's total is wrong with a discount. Fix it.", [
      step("repo_map", {}),
      step("read_code", { path: "src/pricing.js", name: "applyDiscount" }),
      step("ast_edit", fix, "The discount is added to the price. It should be taken off."),
      step("run_command", { command: "npm test", wait_ms: 100_000 }),
      { say: "Fixed, and the test passes." },
    ]);
    const { text } = await click("npm test", /^Allow/);
    assert.ok(text.includes(editor.root) && /node\s--test/.test(text), text);
    const [map, read, edited, tested] = await results;
    assert.match(map, /src\/pricing\.js.*applyDiscount/s);
    assert.match(read, /price \+ \(price/);
    assert.match(edited, /^Changed src\/pricing\.js.*No new type errors/s);
    assert.match(tested, /1 passed/);
    assert.match(editor.disk("src/pricing.js"), /price - \(price/);
  });

  test("what is declined is asked once, as plain text, and is not left as running", async (t) => {
    await editor.set(t, "symgraft.confirmEdits", "always");
    editor.write({ "declined.ts": PAIR });
    const command = "touch declined.txt # ``` [a](command:b) ![c](d) **e**\u202E";
    const results = converse("Go on.", [
      step("ast_edit", setBody("declined.ts", "one", "return 10;")),
      step("run_command", { command }),
    ]);
    const edit = await click("declined.ts", "Skip");
    assert.match(edit.text, /\+ {2}return 10;/);
    assert.ok((await editor.reply("Run this command", "Cancel")).includes(command.replace("\u202E", "\\u{202e}")));
    assert.equal((await results).length, 2);
    assert.equal(editor.disk("declined.ts"), PAIR);
    assert.ok(!existsSync(join(editor.root, "declined.txt")));
    assert.doesNotMatch(await editor.page.locator(".interactive-session").innerText(), /Running/);
  });

  test("one approval for a tool covers neither a later sensitive edit nor a later command", async (t) => {
    await editor.set(t, "symgraft.confirmEdits", "always");
    editor.write({ "approved.ts": PAIR, ".vscode/task.ts": PAIR });
    const results = converse("Go on.", [
      step("ast_edit", setBody("approved.ts", "one", "return 10;")),
      step("ast_edit", setBody("approved.ts", "two", "return 20;")),
      step("ast_edit", setBody(".vscode/task.ts", "one", "return 10;")),
      step("run_command", { command: "npm test", wait_ms: 100_000 }),
      step("run_command", { command: "touch covered.txt" }),
    ]);
    await click("approved.ts", "Allow in this Session");
    await editor.question("(sensitive)?").waitFor();
    await editor.screenshot("question");
    assert.match(await editor.reply("(sensitive)?", "Cancel"), /\.vscode\/task\.ts.*\n\+ {2}return 10;/s);
    await click("npm test", "Allow in this Session");
    assert.match(await editor.reply("Run this command", "Cancel"), /touch covered\.txt/);
    const outcomes = (await results).map((text) => /^(Changed|not_allowed)/.exec(text)?.[0] ?? "ran");
    assert.deepEqual(outcomes, ["Changed", "Changed", "not_allowed", "ran", "not_allowed"]);
    assert.equal(editor.disk(".vscode/task.ts"), PAIR);
    assert.ok(!existsSync(join(editor.root, "covered.txt")));
  });
}
