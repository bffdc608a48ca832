// A small project with one bug: a discount is added, not taken off.
export const SHOP = {
  "package.json": `${JSON.stringify({ name: "shop", type: "module", scripts: { test: "node --test" } }, null, 2)}\n`,
  "tsconfig.json": JSON.stringify({
    exclude: ["many"],
    compilerOptions: { allowJs: true, strict: true, lib: ["es2022"], types: [], noEmit: true },
  }),
  "src/pricing.js": `export function applyDiscount(price, percent) {
  return price + (price * percent) / 100;
}

export function formatPrice(price) {
  return price.toFixed(2);
}
`,
  "src/cart.js": `import { applyDiscount } from "./pricing.js";

export class Cart {
  prices = [];

  add(price) {
    this.prices.push(price);
  }

  total(percent) {
    const sum = this.prices.reduce((a, b) => a + b, 0);
    return applyDiscount(sum, percent);
  }
}
`,
  "test/cart.test.js": `import assert from "node:assert";
import { test } from "node:test";
import { Cart } from "../src/cart.js";

test("takes the discount off", () => {
  const cart = new Cart();
  cart.add(200);
  assert.equal(cart.total(10), 180);
});
`,
};

export function inFolder(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

/** Two functions, for tests in which the agent edits one and the user the other. */
export const PAIR = "export function one() {\n  return 1;\n}\n\nexport function two() {\n  return 2;\n}\n";

export function setBody(path, name, newCode) {
  return { path, action: "set_body", name, newCode };
}

/** A `code_search` that only a judge can decide. */
export const JUDGED_SEARCH = {
  pattern: "price",
  path: "src/pricing.js",
  context: { goal: "Find where prices are formatted" },
  conditions: [{ id: "formats", statement: "It turns a price into text." }],
};
