// `code_search` statements, judged by a model from `vscode.lm`.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { JUDGED_SEARCH } from "../support/shop.mjs";

export function judgeSuite(editor) {
  const search = () => editor.call("code_search", JUDGED_SEARCH);
  const questions = () => editor.run(({ chat }) => chat.questions);
  const UNJUDGED = /^0 selected, 2 for review/;

  before(() =>
    editor.run(async ({ chat }) => {
      await chat.install();
      chat.answer = (question) =>
        JSON.stringify({ answers: { formats: question.includes("toFixed") ? "supported" : "contradicted" } });
    }),
  );

  test("no code is sent if the user declines, and they are asked once", async () => {
    const searching = search();
    await editor.reply("Send code to Scripted model", "Cancel");
    assert.match(await searching, UNJUDGED);
    assert.match(await search(), /the user declined/);
    assert.deepEqual(await questions(), []);
  });

  test("no code is sent if the setting says never", async (t) => {
    await editor.set(t, "symgraft.judge", "never");
    await editor.set(t, "symgraft.judge", "always", "Workspace");
    assert.match(await search(), UNJUDGED);
    assert.deepEqual(await questions(), []);
  });

  test("with the user's consent, the model decides", async (t) => {
    await editor.set(t, "symgraft.judge", "always", "Workspace");
    const searching = search();
    await editor.reply("Send code to Scripted model", "Send");
    assert.match(await searching, /^1 selected, 0 for review, 1 excluded.*formatPrice/s);
    assert.equal((await questions()).length, 2);
  });
}
