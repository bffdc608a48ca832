import type { Cart, Item } from "./cart.js";
import * as money from "./money.js";

function receiptLine({ sku, price, quantity }: Item): string {
  return `${quantity} x ${sku}: ${money.formatMoney(price * quantity)}`;
}

// The word formatMoney in a comment is not a use of it.
export function receipt(cart: Cart): string {
  return [...cart.lines().map(receiptLine), cart.summary()].join("\n");
}
