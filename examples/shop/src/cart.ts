import { type Cents, formatMoney } from "./money.js";
import { addTax } from "./pricing.js";

export interface Item {
  sku: string;
  price: Cents;
  quantity: number;
}

export class Cart {
  private items: Item[] = [];

  add(item: Item): void {
    const same = this.items.find(({ sku }) => sku === item.sku);
    if (same) same.quantity += item.quantity;
    else this.items.push({ ...item });
  }

  /** What the customer pays. */
  total(): Cents {
    let sum = 0;
    for (const item of this.items) {
      sum += item.price * item.quantity;
    }
    return addTax(sum);
  }

  lines(): readonly Item[] {
    return this.items;
  }

  summary(): string {
    return `${this.items.length} items, ${formatMoney(this.total())}`;
  }
}
