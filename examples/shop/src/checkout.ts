import type { Cart } from "./cart.js";
import type { Inventory } from "./inventory.js";
import { formatMoney } from "./money.js";
import { chargeCard, type Gateway } from "./payments.js";
import { shippingCost } from "./pricing.js";

export interface Customer {
  name: string;
  card: string;
  country: string;
}

export async function checkout(cart: Cart, customer: Customer, stock: Inventory, gateway: Gateway): Promise<string> {
  const amount = cart.total() + shippingCost(cart.total(), customer.country);
  stock.reserve(cart.lines());
  const payment = await chargeCard(gateway, customer.card, amount);
  return `Thank you, ${customer.name}. Payment ${payment}: ${formatMoney(amount)}`;
}
