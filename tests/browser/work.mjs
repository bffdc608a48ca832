// The playground keeps what the visitor has done, shows it truly, and can be used by anyone.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";

const asFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export function workTests({ visit, isChromium }) {
  test("the visitor's work", async (t) => {
    const { page, idle, press, run, tab, texts, code, field, statuses, typeAtEnd } = await visit(t);
    const choose = (label) => page.selectOption("#project", { label }).then(idle);

    await t.test("typing keeps its undo across files", async () => {
      await press("Broken code");
      await press("money.ts");
      await typeAtEnd("// slip");
      await press("cart.ts");
      await press("money.ts");
      await page.locator("#code .cm-content").press("ControlOrMeta+z");
      assert.doesNotMatch(await code(), /slip/);
    });

    await t.test(
      "what is typed while a call runs is merged with its edit, and the page says that it is busy",
      async () => {
        await page.selectOption("#tool", "replace_all");
        await field("pattern").fill("percentOf");
        await field("replacement").fill("shareOf");
        await press("Remove structural");
        // The worker gets the call only once the typing is over.
        await page.evaluate(() => {
          const [held, post] = [[], Worker.prototype.postMessage];
          Worker.prototype.postMessage = function (message) {
            held.push(() => post.call(this, message));
          };
          window.release = () => {
            Worker.prototype.postMessage = post;
            for (const send of held) send();
          };
        });
        await page.getByRole("button", { name: "Run", exact: true }).click();
        await page.locator("#busy").waitFor();
        await typeAtEnd("// typed meanwhile");
        await page.evaluate(() => window.release());
        await idle();
        await tab("Code");
        assert.match(await code(), /function shareOf.*\/\/ typed meanwhile$/s);
        assert.equal(await page.textContent("#story-title"), "Your call of replace_all");
      },
    );

    await t.test("a filled-in form outlasts the outline, the slider and an example", async () => {
      await press(/^formatMoney/);
      assert.equal(await field("pattern").inputValue(), "percentOf");
      await press("Repo map");
      await press("Restore your call");
      await page.getByRole("slider").press("End").then(idle);
      assert.equal(await field("replacement").inputValue(), "shareOf");
      const { height } = await page.locator("#code").boundingBox();
      await press("cart.ts");
      assert.ok(height >= 190 && (await page.locator("#code").boundingBox()).height >= height);
    });

    await t.test(
      "edits and own files outlast an example, a second Open and a reload, until they are closed",
      async () => {
        await page.setInputFiles("#file-picker", asFile("first.py", "a = 1\n")).then(idle);
        await typeAtEnd("b = 2");
        await page.setInputFiles("#file-picker", asFile("second.py", "c = 3\n")).then(idle);
        assert.equal(await page.getAttribute("footer a", "target"), "_blank");
        await page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
        await page.reload().then(idle);
        assert.equal(await code(), "c = 3\n");
        await press("Close this project");
        assert.equal(await code(), "a = 1\nb = 2");
        page.once("dialog", (dialog) => dialog.dismiss());
        await press("Close this project");
        await choose("Your edits of the sample");
        await press("money.ts");
        assert.match(await code(), /function shareOf.*typed meanwhile/s);
        assert.equal((await texts("#project option")).length, 2);
      },
    );

    await t.test("a pick goes to the step that was last changed, wherever the focus has been", async () => {
      await press("Three-step batch");
      await field("operations.1.value").fill("tax = 0");
      for (let presses = 0; presses < 20; presses++) await page.keyboard.press("Tab");
      await tab("JSON");
      assert.ok(await page.locator("#json .cm-lineNumbers").isVisible());
      await tab("Form");
      await press(/^Cart\.summary/);
      const names = await Promise.all([1, 2].map((step) => field(`operations.${step}.name`).inputValue()));
      assert.deepEqual(names, ["Cart.summary", "Cart.total"]);
    });

    await t.test("a double click on Undo undoes once", async () => {
      await page.dblclick("#undo").then(idle);
      assert.deepEqual(await statuses(), ["ok"]);
    });

    await t.test("a diff has only the lines that changed, and the outline says what it may hide", async () => {
      const block = (n) =>
        `it("case ${n}", () => {\n${"  expect(run(secret, 1)).toBe(2);\n".repeat(2)}  sign(${n});\n});\n`;
      const text = Array.from({ length: 300 }, (_, n) => block(n)).join("");
      await page.setInputFiles("#file-picker", asFile("many.test.js", text)).then(idle);
      await page.selectOption("#tool", "replace_all");
      await field("pattern").fill("sign($N)");
      await field("replacement").fill("signWithKey($N)");
      await run();
      const lines = await texts("#last-edit .cm-merge-b .cm-changedLine");
      assert.ok(lines.length > 3 && lines.every((line) => line.includes("signWithKey")), lines.join("\n"));
      await page.setInputFiles("#file-picker", asFile("broken.js", "function a( {\nfunction b() {}\n")).then(idle);
      assert.match(await page.textContent("#outline"), /syntax error at line \d+ may hide symbols/);
    });
  });

  test("changes are saved into a folder only where the browser can, and only if it is as it was opened", async (t) => {
    const { page, idle, press, changed, typeAtEnd } = await visit(t);
    assert.equal(await page.isVisible("#save"), isChromium);
    if (!isChromium) return;
    // No test can answer the system's picker, so it gives the browser's private folder, which is as real.
    const inFolder = (text) =>
      page.evaluate(async (text) => {
        const folder = await navigator.storage.getDirectory();
        const file = await folder.getFileHandle("a.py", { create: true });
        window.showDirectoryPicker = async () => folder;
        if (text) await new Blob([text]).stream().pipeTo(await file.createWritable());
        return (await file.getFile()).text();
      }, text);
    await page.setInputFiles("#file-picker", asFile("a.py", "a = 1\r\n")).then(idle);
    await typeAtEnd("b = 2");
    await inFolder("a = 9\r\n");
    await press("Save to folder");
    assert.deepEqual([await inFolder(), await changed()], ["a = 9\r\n", ["a.py"]]);
    await inFolder("a = 1\r\n");
    await press("Save to folder");
    assert.deepEqual([await inFolder(), await changed()], ["a = 1\r\nb = 2", []]);
  });

  test("axe finds no fault in either theme", async (t) => {
    const { page, press, tab } = await visit(t);
    await page.evaluate(axe.source);
    const faults = () =>
      page.evaluate(async () => {
        const { violations } = await window.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] });
        return violations.flatMap(({ id, nodes }) =>
          nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.any[0]?.message}`),
        );
      });
    for (let theme = 0; theme < 2; theme++) {
      for (const example of ["Four languages", "Stale edit", "Repo map"]) {
        await press(example);
        assert.deepEqual(await faults(), []);
      }
      await tab("JSON");
      assert.deepEqual(await faults(), []);
      await tab("Form");
      await press(/^Switch to the/);
    }
  });
}
