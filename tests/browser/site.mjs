// The built playground in a real browser. One browser serves every test, since starting it is the slow part.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { buildPlayground, serveFolder } from "../../scripts/lib/playground.mjs";

export async function openSite(launch) {
  const folder = mkdtempSync(join(tmpdir(), "symgraft-playground-"));
  await buildPlayground(folder);
  const [site, browser] = [await serveFolder(folder, 0), await launch()];
  after(async () => {
    await browser.close();
    site.server.close();
    rmSync(folder, { recursive: true });
  });
  const isChromium = browser.browserType().name() === "chromium";
  return { folder, site, isChromium, visit: (t, options) => visit(t, browser, { url: site.url, ...options }) };
}

/** A visit. It fails its test on any console error, and on any request for more than the site's own files. */
async function visit(t, browser, { url, ...options }) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 1000 }, ...options });
  const problems = [];
  page.setDefaultTimeout(Number(process.env.SYMGRAFT_PATIENCE_MS ?? 60_000));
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
    async typeAtEnd(text) {
      await page.locator("#code .cm-content").press("ControlOrMeta+End");
      await page.keyboard.type(text);
    },
    field: (name) => page.locator(`[id="input.${name}"]`),
  };
}
