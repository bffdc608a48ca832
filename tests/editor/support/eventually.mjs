import { setTimeout } from "node:timers/promises";

/** Generous, since it only passes when a test fails or the machine is very busy. */
export const PATIENCE_MS = Number(process.env.SYMGRAFT_PATIENCE_MS ?? 120_000);

/** Repeats a check until it no longer throws, and gives its value. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
