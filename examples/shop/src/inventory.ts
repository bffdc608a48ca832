import type { Item } from "./cart.js";

export class OutOfStock extends Error {}

export class Inventory {
  private stock = new Map<string, number>();

  restock(sku: string, quantity: number): void {
    this.stock.set(sku, this.available(sku) + quantity);
  }

  available(sku: string): number {
    return this.stock.get(sku) ?? 0;
  }

  reserve(items: readonly Item[]): void {
    const missing = items.find((item) => item.quantity > this.available(item.sku));
    if (missing) throw new OutOfStock(missing.sku);
    for (const item of items) this.restock(item.sku, -item.quantity);
  }
}
