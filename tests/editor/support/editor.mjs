// One VS Code window in Chromium: its page for what a user does, and its driver for what an extension does.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { writeFiles } from "../../support/workspace.mjs";
import { eventually, PATIENCE_MS } from "./eventually.mjs";
import { receive, send } from "./wire.mjs";

const SETTINGS = {
  // On by default in code-server, where it would hide every fault about unsaved buffers.
  "files.autoSave": "off",
  "files.hotExit": "off",
  "telemetry.telemetryLevel": "off",
  "workbench.enableExperiments": false,
  "extensions.autoUpdate": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "typescript.disableAutomaticTypeAcquisition": true,
  "typescript.tsserver.useSyntaxServer": "never",
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "remote.autoForwardPorts": false,
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.reduceMotion": "on",
  "workbench.tips.enabled": false,
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.quickSuggestions": { other: "off" },
  "symgraft.typeCheckSeconds": 0,
};

export class Editor {
  #waiting = new Map();
  #calls = 0;
  #socket;
  #listener;
  #cleanUps = [];

  /** `open` is the folder or the .code-workspace file to open, among `files`. `root` is the first folder. */
  async start(installation, browser, { files, open = "shop", root = open, settings, trust = true }) {
    this.base = mkdtempSync(join(installation.scratch, "w"));
    this.root = join(this.base, root);
    const userData = mkdtempSync(join(installation.scratch, "user-"));
    writeFiles(this.base, files);
    writeFiles(userData, { "User/settings.json": JSON.stringify({ ...SETTINGS, ...settings }) });

    const listener = createServer().listen(0, "127.0.0.1");
    this.#cleanUps.push(() => listener.close());
    await once(listener, "listening");
    this.#listener = listener;
    const flags = trust ? ["--disable-workspace-trust"] : [];
    const server = await installation.serve(userData, flags, { SYMGRAFT_DRIVER_PORT: listener.address().port });
    this.#cleanUps.push(server.stop);

    const context = await browser.newContext({
      viewport: { width: 1280, height: 760 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    this.#cleanUps.push(() => context.close());
    context.setDefaultTimeout(PATIENCE_MS);
    await context.route(
      (url) => url.hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    this.page = await context.newPage();
    const kind = open.endsWith(".code-workspace") ? "workspace" : "folder";
    await this.restart(() => this.page.goto(`${server.url}/?${kind}=${encodeURIComponent(join(this.base, open))}`));
  }

  /** Does something that starts an extension host, and waits for its driver. */
  async restart(cause) {
    const connected = once(this.#listener, "connection", { signal: AbortSignal.timeout(3 * PATIENCE_MS) });
    await cause();
    const [socket] = await connected;
    this.#socket = socket.on("error", () => {});
    this.#cleanUps.push(() => socket.destroy());
    receive(socket, ({ id, ...reply }) => this.#waiting.get(id)(reply));
  }

  async stop() {
    for (const cleanUp of this.#cleanUps.splice(0).reverse()) await cleanUp();
  }

  /** Runs a function in the extension host. It is sent as text, so it can use only its arguments. */
  async run(work, ...values) {
    const id = ++this.#calls;
    const reply = new Promise((resolve) => this.#waiting.set(id, resolve));
    const late = { error: { message: `The extension host did not answer: ${JSON.stringify(values)} ${work}` } };
    const timer = setTimeout(() => this.#waiting.get(id)(late), 2 * PATIENCE_MS).unref();
    send(this.#socket, { id, source: String(work), values });
    const { value, error } = await reply;
    clearTimeout(timer);
    if (error) throw Object.assign(new Error(), error);
    return value;
  }

  /** A tool's text, through `vscode.lm.invokeTool`. If VS Code throws, the error's name. */
  call(name, input = {}) {
    const invoke = ({ vscode }, name, input) =>
      vscode.lm.invokeTool(`symgraft_${name}`, { input }).then(
        ({ content }) => content.map((part) => part.value).join(""),
        (error) => `threw ${error.name}: ${error.message}`,
      );
    return this.run(invoke, name, input);
  }

  command(name, ...values) {
    const execute = async ({ vscode }, ...all) => void (await vscode.commands.executeCommand(...all));
    return this.run(execute, name, ...values);
  }

  /** Changes a setting until the test ends. */
  async set(t, name, value, target = "Global") {
    const update = ({ vscode }, name, value, target) =>
      vscode.workspace.getConfiguration().update(name, value ?? undefined, vscode.ConfigurationTarget[target]);
    const old = await this.run(
      ({ vscode }, name, level) => vscode.workspace.getConfiguration().inspect(name)[level],
      name,
      `${target.toLowerCase()}Value`,
    );
    t.after(() => this.run(update, name, old, target));
    await this.run(update, name, value, target);
  }

  write(files) {
    writeFiles(this.root, files);
  }

  disk(path, encoding = "utf8") {
    return readFileSync(join(this.root, path), encoding);
  }

  show(path) {
    return this.run(async ({ vscode, uri }, path) => {
      await vscode.window.showTextDocument(uri(path), { preview: false });
    }, path);
  }

  buffer(path) {
    return this.run(async ({ vscode, uri }, path) => {
      const document = await vscode.workspace.openTextDocument(uri(path));
      return { text: document.getText(), isDirty: document.isDirty };
    }, path);
  }

  /** Types on the keyboard, after the first `anchor` in a file. */
  async type(path, anchor, text) {
    const before = await this.run(
      async ({ vscode, uri }, path, anchor) => {
        const editor = await vscode.window.showTextDocument(uri(path), { preview: false });
        const at = editor.document.positionAt(editor.document.getText().indexOf(anchor) + anchor.length);
        editor.selection = new vscode.Selection(at, at);
        await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
        return editor.document.getText();
      },
      path,
      anchor,
    );
    await this.page.keyboard.insertText(text);
    const expected = { text: before.replace(anchor, () => anchor + text), isDirty: true };
    await eventually(async () => assert.deepEqual(await this.buffer(path), expected));
  }

  /** Waits for a dialog that mentions something, clicks a button, and gives the dialog's text. */
  async answer(mention, button) {
    const dialog = this.page.locator(".monaco-dialog-box", { hasText: mention });
    const text = await dialog.innerText();
    const element = await dialog.elementHandle();
    await dialog.getByRole("button", { name: button, exact: true }).click();
    await element.waitForElementState("hidden");
    return text;
  }

  question(mention) {
    return this.page.locator(".notification-toast", { hasText: mention });
  }

  /** Answers the extension's own question. Gives its text, with that of the document which it opened. */
  async reply(mention, button) {
    const text = await this.question(mention).innerText();
    const opened = await this.run(({ vscode }) => {
      const documents = vscode.window.visibleTextEditors.map(({ document }) => document);
      return documents.find(({ uri }) => uri.scheme === "symgraft-question")?.getText() ?? "";
    });
    const element = await this.question(mention).elementHandle();
    await this.question(mention).getByText(button, { exact: true }).click();
    await element.waitForElementState("hidden");
    // VS Code shows at most three toasts in 800 ms.
    await this.page.waitForTimeout(300);
    return `${text}\n${opened}`;
  }

  row(text) {
    return this.page.locator(".sidebar .monaco-list-row", { hasText: text });
  }

  /** Clicks a button of a row in the side bar. */
  async act(text, action) {
    await this.row(text).hover();
    await this.row(text).getByRole("button", { name: action, exact: true }).click();
  }

  /** Closes any dialog and every editor, and drops what is unsaved. */
  async tidy() {
    if (await this.page.locator(".monaco-dialog-box").count()) await this.page.keyboard.press("Escape");
    // An open question would hold up every later call.
    const cancel = this.page.locator(".notification-toast").getByRole("button", { name: "Cancel" });
    if (await cancel.count())
      await cancel
        .first()
        .click({ timeout: 1000 })
        .catch(() => {});
    await this.run(async ({ vscode }) => {
      // VS Code rewrites its own settings as it starts, and saves them itself.
      const isLeftOver = ({ isDirty, uri }) => isDirty && !uri.path.endsWith("/User/settings.json");
      for (const document of vscode.workspace.textDocuments.filter(isLeftOver)) {
        await vscode.window.showTextDocument(document);
        await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
      }
      await vscode.commands.executeCommand("workbench.action.closeAllEditors");
      await vscode.commands.executeCommand("notifications.clearAll");
    });
  }

  /** Writes a picture, if SYMGRAFT_SCREENSHOTS names a folder. */
  async screenshot(name) {
    const folder = process.env.SYMGRAFT_SCREENSHOTS;
    if (!folder) return;
    mkdirSync(folder, { recursive: true });
    await this.page.waitForTimeout(1500);
    await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}
