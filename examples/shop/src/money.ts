export type Cents = number;

export function formatMoney(amount: Cents, currency = "EUR"): string {
  return `${(amount / 100).toFixed(2)} ${currency}`;
}

export function percentOf(amount: Cents, percent: number): Cents {
  return Math.round((amount * percent) / 100);
}
