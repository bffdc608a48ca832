// The built playground, in real Chromium. One browser serves every test, since starting it is the slow part.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { tools } from "symgraft";
import { buildPlayground, serveFolder } from "../../scripts/lib/playground.mjs";
import { SHOP } from "../package/support.mjs";
import { launchChromium } from "../support/chromium.mjs";
import { inMemory, readTree, scratchFolder } from "../support/workspace.mjs";

const folder = mkdtempSync(join(tmpdir(), "symgraft-playground-"));
let browser;
let site;

before(async () => {
  await buildPlayground(folder);
  site = await serveFolder(folder, 0);
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  site?.server.close();
  rmSync(folder, { recursive: true });
});

/** A visit. It fails its test on any console error, and on any request for more than the site's own files. */
async function visit(t, { url = site.url, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 1000 }, ...options });
  const problems = [];
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => {
    if (![new URL(".", url).href, "blob:", "data:"].some((own) => request.url().startsWith(own))) {
      problems.push(request.url());
    }
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  const idle = () => page.waitForSelector('main[aria-busy="false"]');
  const press = (name) => page.getByRole("button", { name }).first().click().then(idle);
  const texts = (selector) => page.locator(selector).allTextContents();
  await page.goto(url);
  await idle();
  return {
    page,
    idle,
    press,
    texts,
    run: () => press(/^Run$/),
    tab: (name) => page.getByRole("tab", { name }).click(),
    statuses: () => texts(".step .badge"),
    answer: () => page.locator(".step pre").last().textContent(),
    changed: () => texts("#tree .row:has(.dot)"),
    code: async () => (await texts("#code .cm-line")).join("\n"),
    added: () => texts("#last-edit .cm-merge-b .cm-changedLine"),
    field: (name) => page.locator(`[id="input.${name}"]`),
  };
}

test("the examples", async (t) => {
  const { page, idle, press, run, texts, statuses, answer, changed, code, added, field } = await visit(t);

  await t.test("the batch plays on arrival, and shows the library's own text", async (t) => {
    assert.deepEqual(await added(), [
      'import { addTax, applyDiscount } from "./pricing.js";',
      "  total(discount = 0): Cents {",
      "    sum = applyDiscount(sum, discount);",
    ]);
    await page.getByRole("tab", { name: "JSON" }).click();
    const input = (await texts("#json .cm-line")).join("\n");
    await page.getByRole("tab", { name: "Form" }).click();
    const { text } = await (await inMemory(t, SHOP)).ws.call("ast_edit", input);
    assert.equal(await answer(), text);
    assert.match((await texts(".facts"))[0], new RegExp(`^1 file changed · [\\d.]+ ms · ${text.length} characters$`));
  });

  await t.test("a batch rolls back, and goes through once corrected", async () => {
    await press("Rollback");
    assert.match(await answer(), /^symbol_not_found in operations\[2\].*Cart\.total/s);
    assert.deepEqual(await changed(), []);
    await press(/^Cart\.total/);
    assert.equal(await field("operations.2.name").inputValue(), "Cart.total");
    await run();
    assert.deepEqual(await changed(), ["cart.ts", "pricing.ts"]);
  });

  await t.test("broken code is refused", async () => {
    await press("Broken code");
    assert.deepEqual([await statuses(), await changed()], [["syntax_error"], []]);
    assert.equal(await code(), SHOP["src/cart.ts"].toString());
  });

  await t.test("after a reformat, the string edit misses beside the symbol edit that works", async () => {
    await press("After a reformat");
    assert.deepEqual(await statuses(), ["missed", "ok"]);
    assert.deepEqual(await added(), ['\treturn country === "DE" ? 390 : 990;']);
    const [left, right] = await Promise.all([0, 1].map((index) => page.locator(".step").nth(index).boundingBox()));
    assert.equal(left.y, right.y);
  });

  await t.test("a stale edit is refused, and the other change stays", async () => {
    await press("Stale edit");
    assert.match(await answer(), /^stale.*RangeError/s);
    assert.match(await code(), /RangeError.*return amount - percentOf/s);
  });

  await t.test("a rename crosses files, and undo takes it back", async () => {
    await press("Rename across files");
    assert.deepEqual(await changed(), ["cart.ts", "checkout.ts", "money.ts", "receipt.ts"]);
    assert.equal((await texts("#last-edit .file-name")).length, 4);
    await press("receipt.ts");
    assert.match(await code(), /money\.formatPrice\(.*The word formatMoney in a comment/s);
    await press("Undo");
    assert.deepEqual([await statuses(), await changed()], [["ok"], []]);
    assert.equal(await page.isDisabled("#undo"), true);
  });

  await t.test("the map follows its budget", async () => {
    await press("Repo map");
    const maps = [];
    for (const key of ["Home", "End"]) {
      await page.getByRole("slider").press(key).then(idle);
      maps.push(await answer());
      assert.deepEqual(await statuses(), ["ok"]);
    }
    assert.ok(maps[0].length * 2 < maps[1].length, maps.join("\n\n"));
    assert.match(maps[1], /class SalesReport/);
    assert.equal(await field("max_tokens").inputValue(), await page.getByRole("slider").inputValue());
  });

  await t.test("the search selects the retry loop alone", async () => {
    await press("Find the retry loop");
    assert.deepEqual(await statuses(), ["ok"]);
    assert.match(await answer(), /chargeCard/);
    assert.doesNotMatch(await answer(), /logRetry|refundOnce/);
  });
});

test("composing calls", async (t) => {
  const { page, idle, press, run, tab, texts, statuses, answer, changed, code, added, field } = await visit(t);
  await press("Broken code");

  await t.test("the outline follows typing, and fills in the address", async () => {
    await press("money.ts");
    await page.locator("#code .cm-content").press("ControlOrMeta+End");
    await page.keyboard.insertText("function typed() {}\n");
    await press(/^typed/);
    assert.deepEqual([await field("path").inputValue(), await field("name").inputValue()], ["src/money.ts", "typed"]);
  });

  await t.test("a dry run shows its diff and writes nothing", async () => {
    await field("newCode").fill("return 1;");
    await press("Add dry_run");
    await run();
    assert.ok((await added()).includes("  return 1;"));
    await tab("Code");
    assert.match(await code(), /function typed\(\) \{\}/);
    await press("Remove dry_run");
  });

  await t.test("one operation grows into a batch", async () => {
    await press("Add operations");
    await field("operations.1.action").selectOption("set_async");
    await press(/^typed/);
    await page.keyboard.press("Control+Enter").then(idle);
    assert.deepEqual((await added()).slice(0, 2), ["async function typed() {", "  return 1;"]);
  });

  await t.test("the JSON view and the form show one input, and bad JSON is not run", async () => {
    await page.selectOption("#tool", "read_code");
    await tab("JSON");
    await page.locator("#json .cm-content").fill('{"path": ');
    await run();
    await tab("Form");
    assert.match(await page.getByRole("alert").textContent(), /not valid/);
    await page.locator("#json .cm-content").fill('{"path": "reports/sales.py", "name": "revenue"}');
    await tab("Form");
    assert.equal(await field("name").inputValue(), "revenue");
    await run();
    assert.match(await answer(), /def revenue/);
  });

  await t.test("every tool has a form with all of its fields, and answers", async () => {
    assert.deepEqual(
      await texts("#tool option"),
      tools.map((tool) => tool.name),
    );
    for (const { name, inputSchema } of tools) {
      await page.selectOption("#tool", name);
      const ids = await page.$$eval("#fields [id]", (controls) => controls.map((control) => control.id.split(".")[1]));
      assert.deepEqual([...new Set(ids)].sort(), Object.keys(inputSchema.properties).sort());
      await run();
      assert.notEqual((await statuses())[0], "internal", await answer());
    }
    assert.deepEqual(await changed(), ["money.ts"]);
  });
});

test("the visitor's own files", async (t) => {
  const { page, idle, press, run, tab, texts, changed, code, answer, field } = await visit(t);
  const files = {
    "src/ä b.TS": "\ufeffexport function one() {\r\n\treturn 1;\r\n}",
    "notes.txt": "\ufefffirst\r\nsecond\r\n",
    "wide.ts": Buffer.from("\ufefffunction wide() {\r\n  return 1;\r\n}\r\n", "utf16le"),
    "node_modules/x/index.js": "",
  };
  const root = scratchFolder(t, files);
  const setBody = async (file, symbol) => {
    await press(file);
    await press(symbol);
    await field("newCode").fill("return 'é';");
    await run();
  };

  await t.test("a folder's edits survive an example, and download as a patch that git applies", async () => {
    await page.setInputFiles("#folder-picker", root).then(idle);
    assert.deepEqual(await texts("#tree button"), ["ä b.TS", "notes.txt", "wide.ts"]);
    await setBody("ä b.TS", /^one/);
    await setBody("wide.ts", /^wide function/);
    await press("notes.txt");
    await page.locator("#code .cm-content").press("ControlOrMeta+End");
    await page.keyboard.type("third\n");
    await press("Rollback");
    await page.selectOption("#project", "own").then(idle);
    assert.deepEqual(await changed(), ["ä b.TS", "notes.txt", "wide.ts"]);
    await tab("All changes");
    assert.equal((await texts("#all-changes .file-name")).length, 3);

    const [download] = await Promise.all([page.waitForEvent("download"), press("Download patch")]);
    execFileSync("git", ["apply", "--whitespace=nowarn"], { cwd: root, input: readFileSync(await download.path()) });
    const patched = readTree(root);
    assert.equal(patched["src/ä b.TS"].toString(), files["src/ä b.TS"].replace("1", "'é'"));
    assert.equal(patched["wide.ts"].toString("utf16le"), files["wide.ts"].toString("utf16le").replace("1", "'é'"));
    assert.equal(patched["notes.txt"].toString(), `${files["notes.txt"]}third\r\n`);
  });

  await t.test("a dropped folder replaces changed files only after asking", async () => {
    const session = await page.context().newCDPSession(page);
    const data = {
      items: [],
      files: [scratchFolder(t, { "lib/new.py": "def f():\n    pass\n" })],
      dragOperationsMask: 1,
    };
    for (const [reply, expected] of [
      ["dismiss", ["ä b.TS", "notes.txt", "wide.ts"]],
      ["accept", ["new.py"]],
    ]) {
      const asked = page.waitForEvent("dialog").then((dialog) => dialog[reply]());
      for (const type of ["dragEnter", "dragOver", "dragOver", "drop"]) {
        await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
      }
      await asked.then(idle);
      assert.deepEqual(await texts("#tree button"), expected);
    }
  });

  await t.test("markup in a name or a file is shown as text", async () => {
    const markup = '<img src="x" class="made">';
    const content = `test('${markup}', () => {});\n`;
    const file = { name: `${markup}.js`, mimeType: "text/plain", buffer: Buffer.from(content) };
    await page.setInputFiles("#file-picker", file).then(idle);
    assert.deepEqual([await texts("#tree button"), await code()], [[file.name], content]);
    await page.click("#outline button");
    await field("newCode").fill(`log('${markup}');`);
    await run();
    assert.ok((await answer()).includes(`Changed ${file.name}`));
    assert.equal(await page.locator(".made").count(), 0);
  });
});

test("opened as a file on a phone, it fits the screen and has both themes", async (t) => {
  const url = pathToFileURL(join(folder, "index.html")).href;
  const options = { url, viewport: { width: 360, height: 740 }, colorScheme: "dark", hasTouch: true, offline: true };
  const { page, idle, press, texts } = await visit(t, options);
  for (const example of await page.locator("#examples button").all()) {
    await example.click().then(idle);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, await example.textContent());
    assert.ok((await texts(".step")).length > 0);
  }
  await press(/^Run$/);
  const { y } = await page.locator(".step").boundingBox();
  assert.ok(y >= 0 && y < 740, "The answer is in view.");
  const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128);
  assert.equal(await isDark(), true);
  await press("Switch to the light theme");
  assert.equal(await isDark(), false);
  await page.reload().then(idle);
  assert.equal(await isDark(), false);
});

test("the keyboard alone plays an example, passes through the editor, and runs a call", async (t) => {
  const { page, idle, statuses, answer } = await visit(t);
  const tabTo = async (selector) => {
    for (let presses = 0; !(await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)); ) {
      assert.ok(++presses < 100, `Tab does not reach ${selector}.`);
      await page.keyboard.press("Tab");
    }
  };
  const activate = (selector) => tabTo(selector).then(() => page.keyboard.press("Enter").then(idle));
  await activate('[value="broken"]');
  assert.deepEqual(await statuses(), ["syntax_error"]);
  await activate('#tree [title="src/money.ts"]');
  await page.waitForSelector('#outline [title*="percentOf"]');
  await activate('#outline [title*="percentOf"]');
  await tabTo("#code .cm-content");
  await tabTo("#call-tabs button");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.isVisible("#json"), true);
  await activate('[type="submit"]');
  assert.match(await answer(), /src\/money\.ts/);
});

test("the server listens on 127.0.0.1, and has the site's files only", async () => {
  assert.equal(site.server.address().address, "127.0.0.1");
  assert.equal((await fetch(`${site.url}package.json`)).status, 404);
  assert.match(await (await fetch(`${site.url}THIRD-PARTY-NOTICES.txt`)).text(), /@codemirror\/view/);
});
