// Waiting, with a bound.
import type * as vscode from "vscode";

/** What `work` gives, or undefined once `ms` have passed or the signal has aborted. The work goes on. */
export function within<T>(work: PromiseLike<T>, ms: number, signal?: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      release();
      resolve(undefined);
    };
    const timer = Number.isFinite(ms) ? setTimeout(giveUp, Math.max(0, ms)) : undefined;
    const release = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
    };
    signal?.addEventListener("abort", giveUp);
    if (signal?.aborted) giveUp();
    Promise.resolve(work).then(resolve, reject).finally(release);
  });
}

/** Whether `holds` is true now, or at an `event` within `ms`. */
export async function until(
  holds: () => boolean,
  event: vscode.Event<unknown>,
  ms: number,
  signal?: AbortSignal,
): Promise<boolean> {
  if (holds()) return true;
  let subscription: vscode.Disposable | undefined;
  const met = new Promise<true>((resolve) => {
    subscription = event(() => holds() && resolve(true));
  });
  const outcome = await within(met, ms, signal);
  subscription?.dispose();
  return outcome ?? false;
}

/** Runs `work` with a signal that follows the token. */
export async function withSignal<T>(
  token: vscode.CancellationToken,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const subscription = token.onCancellationRequested(() => controller.abort());
  if (token.isCancellationRequested) controller.abort();
  try {
    return await work(controller.signal);
  } finally {
    subscription.dispose();
  }
}

/** Runs pieces of work one after the other. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  run<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }
}
