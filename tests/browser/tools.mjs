// The playground's examples, its form, and the visitor's own files.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { tools } from "symgraft";
import { commitAll } from "../changes/support.mjs";
import { SHOP } from "../package/support.mjs";
import { inMemory, readTree, scratchFolder } from "../support/workspace.mjs";

export function toolTests({ visit, folder, site, isChromium }) {
  test("the examples", async (t) => {
    const { page, idle, press, run, texts, statuses, answer, changed, code, added, field } = await visit(t);

    await t.test("a change in four languages plays on arrival", async () => {
      assert.deepEqual(await changed(), [
        "daily.py",
        "sales.py",
        "checkout.ts",
        "payments.ts",
        "shelf.go",
        "shop.yaml",
      ]);
      assert.match(await answer(), /^Changed 6 files/);
      assert.ok((await added()).includes("    return report.best_sellers(count=min(len(rows), 5))"));
    });

    await t.test("a batch shows the library's own text", async (t) => {
      await press("Three-step batch");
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
      assert.match(await answer(), /^1 selected, 0 for review, 3 excluded.*chargeCard/s);
      assert.match(await page.textContent("#story-text"), /^Four definitions/);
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
        const ids = await page.$$eval("#fields [id]", (controls) =>
          controls.map((control) => control.id.split(".")[1]),
        );
        assert.deepEqual([...new Set(ids)].sort(), Object.keys(inputSchema.properties).sort());
        await run();
        assert.notEqual((await statuses())[0], "internal", await answer());
      }
      assert.deepEqual(await changed(), ["money.ts"]);
    });
  });

  test("the visitor's own files", async (t) => {
    const { page, idle, press, run, tab, texts, changed, code, answer, field } = await visit(t);
    // Only Chromium lets a test pick a folder.
    const first = isChromium ? "src/ä b.TS" : "a b.TS";
    const name = first.replace("src/", "");
    const files = {
      [first]: "\ufeffexport function one() {\r\n\treturn 1;\r\n}",
      "notes.txt": "\ufefffirst\r\nsecond\r\n",
      "wide.ts": Buffer.from("\ufefffunction wide() {\r\n  return 1;\r\n}\r\n", "utf16le"),
      "node_modules/x/index.js": "",
    };
    const repository = scratchFolder(
      t,
      Object.fromEntries(Object.entries(files).map(([path, it]) => [`own/${path}`, it])),
    );
    const root = join(repository, "own");
    commitAll(repository);
    async function downloadPatch() {
      if (isChromium) {
        const [download] = await Promise.all([page.waitForEvent("download"), press("Download patch")]);
        return readFileSync(await download.path());
      }
      // Firefox tells a test of no download, so the file is taken as the page hands it over.
      await page.evaluate(() => {
        const create = URL.createObjectURL;
        URL.createObjectURL = (blob) => create(Object.assign(window, { handedOver: blob }).handedOver);
      });
      await press("Download patch");
      return Buffer.from(await page.evaluate(async () => [...(await window.handedOver.bytes())]));
    }
    const setBody = async (file, symbol) => {
      await press(file);
      await press(symbol);
      await field("newCode").fill("return 'é';");
      await run();
    };

    await t.test(
      "a folder's edits survive an example, and download as a patch that git applies in a subfolder",
      async () => {
        const picked = [first, "notes.txt", "wide.ts"].map((path) => join(root, path));
        await page.setInputFiles(...(isChromium ? ["#folder-picker", root] : ["#file-picker", picked])).then(idle);
        assert.deepEqual(await texts("#tree button"), [name, "notes.txt", "wide.ts"]);
        await setBody(name, /^one/);
        await setBody("wide.ts", /^wide function/);
        await press("notes.txt");
        await page.locator("#code .cm-content").press("ControlOrMeta+End");
        await page.keyboard.type("third\n");
        await page.selectOption("#tool", "ast_edit");
        await tab("JSON");
        await page
          .locator("#json .cm-content")
          .fill('{"path": "pkg/__init__.py", "action": "create_file", "newCode": ""}');
        await run();
        await tab("Form");
        await press("Three-step batch");
        const patch = await downloadPatch();
        await page.selectOption("#project", { label: isChromium ? "own" : "Your files" }).then(idle);
        assert.deepEqual(await changed(), ["__init__.py", name, "notes.txt", "wide.ts"]);
        await tab("All changes");
        await page.locator("#all-changes .file-name").nth(3).waitFor();

        execFileSync("git", ["apply", "--whitespace=nowarn"], {
          cwd: root,
          input: patch,
        });
        const patched = readTree(root);
        assert.equal(patched[first].toString(), files[first].replace("1", "'é'"));
        assert.equal(patched["wide.ts"].toString("utf16le"), files["wide.ts"].toString("utf16le").replace("1", "'é'"));
        assert.equal(patched["notes.txt"].toString(), `${files["notes.txt"]}third\r\n`);
        assert.equal(patched["pkg/__init__.py"].length, 0);
      },
    );

    // Only Chromium lets a test drag a folder in.
    if (isChromium) {
      await t.test("a dropped folder opens beside the others", async () => {
        const session = await page.context().newCDPSession(page);
        const data = {
          items: [],
          files: [scratchFolder(t, { "lib/new.py": "def f():\n    pass\n" })],
          dragOperationsMask: 1,
        };
        for (const type of ["dragEnter", "dragOver", "dragOver", "drop"]) {
          await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
        }
        await page.locator("#tree button", { hasText: "new.py" }).waitFor();
        assert.ok((await texts("#project option")).includes("own"));
      });
    }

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
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360, await example.textContent());
      assert.ok((await texts(".step")).length > 0);
    }
    await press(/^Run$/);
    const { y } = await page.locator(".step").boundingBox();
    assert.ok(y >= 0 && y < 740, "The answer is in view.");
    const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128);
    // Firefox cannot be told to prefer a dark theme.
    assert.equal(await isDark(), isChromium);
    await press(/^Switch to the/);
    assert.equal(await isDark(), !isChromium);
    await page.reload().then(idle);
    assert.equal(await isDark(), !isChromium);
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
}
