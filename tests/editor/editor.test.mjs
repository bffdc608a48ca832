// The packaged extension in a real VS Code. Starting one is slow, so the suites share four windows.
import { after, afterEach, before, describe } from "node:test";
import { launchChromium } from "../support/browsers.mjs";
import { bufferSuite } from "./suites/buffers.mjs";
import { chatSuite } from "./suites/chat.mjs";
import { consentSuite } from "./suites/consent.mjs";
import { embedderSuite } from "./suites/embedder.mjs";
import { folderSuite, SEVERAL_FOLDERS } from "./suites/folders.mjs";
import { hostSuite } from "./suites/hosts.mjs";
import { judgeSuite } from "./suites/judge.mjs";
import { ON_THE_WEB, restrictedSuite, webSuite } from "./suites/limited.mjs";
import { reloadSuite, reviewSuite } from "./suites/review.mjs";
import { startSuite } from "./suites/start.mjs";
import { toolSuite } from "./suites/tools.mjs";
import { typeErrorSuite } from "./suites/type-errors.mjs";
import { viewSuite } from "./suites/views.mjs";
import { Editor } from "./support/editor.mjs";
import { install } from "./support/installation.mjs";
import { inFolder, SHOP } from "./support/shop.mjs";

const installation = await install();
const browser = await launchChromium();
after(async () => {
  await browser.close();
  installation.remove();
});

/** SYMGRAFT_SUITES picks suites by name, with commas. */
function inWindow(title, options, suites) {
  const wanted = process.env.SYMGRAFT_SUITES?.split(",");
  const chosen = Object.entries(suites).filter(([name]) => wanted?.includes(name) ?? true);
  if (chosen.length === 0) return;
  describe(title, () => {
    const editor = new Editor();
    before(() => editor.start(installation, browser, { files: inFolder("shop", SHOP), ...options }));
    after(() => editor.stop());
    afterEach(() => editor.tidy());
    for (const [name, suite] of chosen) describe(name, () => suite(editor, installation));
  });
}

// In this order: `start` needs an extension that has not run, and an editor with no language model.
inWindow(
  "one folder",
  {},
  {
    start: startSuite,
    chat: chatSuite,
    views: viewSuite,
    review: reviewSuite,
    tools: toolSuite,
    consent: consentSuite,
    judge: judgeSuite,
    embedder: embedderSuite,
    buffers: bufferSuite,
    types: typeErrorSuite,
    hosts: hostSuite,
    reload: reloadSuite,
  },
);
inWindow("several folders", SEVERAL_FOLDERS, { folders: folderSuite });
inWindow("restricted mode", { trust: false }, { restricted: restrictedSuite });
inWindow("the web extension host", ON_THE_WEB, { web: webSuite, "web-reload": reloadSuite });
