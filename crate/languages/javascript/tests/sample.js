import base, { tax as rate } from "./base.js";
import * as path from "node:path";

export const { first, second: [third = 3], ...others } = require("./parts.js");
let count = 0, total;

// A cart.
export default class Cart extends base {
  static #made = 0;
  onChange = () => count++;
  static {
    Cart.#made = 1;
  }
  constructor(items, { limit } = {}, ...rest) {
    super(items, limit, rest);
  }
  get size() {
    return 0;
  }
  set size(size) {}
  @logged
  async *[Symbol.iterator]() {
    for (let index = 0; index < 3; index++) yield `item ${index}`;
  }
}

function load(name) {
  const read = (file) => path.join(name, file);
  try {
    while (total) total = read(new Cart());
  } catch (error) {
    throw error;
  }
}

const api = { load, "a b": 1, save() {}, nested: { run: async function () {} } };
const Row = memo(function Inner() {
  return <a onClick={() => rate}>text</a>;
});
module.exports.one = exports.two = function () {};

describe("cart", () => {
  it("adds", async () => {
    [1].map((x) => x);
  });
});
app.get("/users", guarded(() => {}));
