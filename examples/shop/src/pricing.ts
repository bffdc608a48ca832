import { type Cents, percentOf } from "./money.js";

const TAX_PERCENT = 20;

export function addTax(amount: Cents): Cents {
  return amount + percentOf(amount, TAX_PERCENT);
}

export function applyDiscount(amount: Cents, percent: number): Cents {
  return amount - percentOf(amount, percent);
}

export function shippingCost(amount: Cents, country: string): Cents {
  if (country === "DE" && amount > 5000) return 0;
  return country === "DE" ? 490 : 1290;
}
