import type { Cents } from "./money.js";

export class TimeoutError extends Error {}

export interface Gateway {
  charge(card: string, amount: Cents): Promise<string>;
  refund(payment: string): Promise<void>;
}

const sleep = (ms: number) => new Promise((done) => setTimeout(done, ms));

export async function chargeCard(gateway: Gateway, card: string, amount: Cents): Promise<string> {
  for (let attempt = 1; attempt <= 3; attempt++) {
    try {
      return await gateway.charge(card, amount);
    } catch (error) {
      if (!(error instanceof TimeoutError)) throw error;
      await sleep(200 * attempt);
    }
  }
  throw new Error("The gateway did not answer");
}

export function logRetry(attempt: number): void {
  // The caller has the loop: catch TimeoutError, sleep, retry.
  console.warn(`retry ${attempt} after a TimeoutError`);
}

export async function refundOnce(gateway: Gateway, payment: string): Promise<boolean> {
  try {
    await gateway.refund(payment);
    return true;
  } catch (error) {
    // No retry: a refund must not be sent twice.
    if (error instanceof TimeoutError) return false;
    throw error;
  }
}
