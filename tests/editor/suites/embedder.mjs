// Who may set the endpoint to which `code_search` sends code.
import assert from "node:assert/strict";
import { test } from "node:test";
import { embeddingServer } from "../../search/embeddings-support.mjs";
import { eventually } from "../support/eventually.mjs";

export function embedderSuite(editor) {
  const search = (query) => editor.call("code_search", { query });

  test("the user's endpoint gets the code, until the workspace forbids it", async (t) => {
    const { embedder, taken } = await embeddingServer(t);
    await editor.set(t, "symgraft.embedderUrl", embedder.url);
    await editor.set(t, "symgraft.embedderModel", embedder.model);
    await eventually(async () => assert.doesNotMatch(await search("price"), /embed/));
    assert.match(taken().join(), /formatPrice/);
    await editor.set(t, "symgraft.embedderAllowed", false, "Workspace");
    assert.doesNotMatch(await search("cart"), /embed/);
    assert.deepEqual(taken(), []);
  });

  test("a workspace's own settings cannot set an endpoint", async (t) => {
    const { embedder, taken } = await embeddingServer(t);
    const theirs = { "symgraft.embedderUrl": embedder.url, "symgraft.embedderModel": embedder.model };
    editor.write({ ".vscode/settings.json": JSON.stringify(theirs) });
    // It has the editor read that file, and the extension look at the settings again.
    await editor.set(t, "symgraft.embedderAllowed", true, "Workspace");
    assert.doesNotMatch(await search("price"), /embed/);
    assert.deepEqual(taken(), []);
  });
}
