import { throwIfCancelled } from "./errors.js";

const SLICE_MS = 25;

/** Lets timers and IO run. A browser would delay a chain of zero timeouts. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === "function") return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Keeps long work from holding the event loop, and ends it once it is cancelled. */
export class TimeSlicer {
  readonly #start = performance.now();
  #sliceStart = this.#start;

  constructor(readonly signal: AbortSignal | undefined) {}

  async yieldIfDue(): Promise<void> {
    if (performance.now() - this.#sliceStart > SLICE_MS) {
      await nextTask();
      this.#sliceStart = performance.now();
    }
    throwIfCancelled(this.signal);
  }

  /** Before a step that cannot be taken back: lets in a cancellation that was sent while the work held the event loop. */
  async awaitCancellation(): Promise<void> {
    // One turn of the loop may begin past its timers and its reading of input. Two cannot.
    if (performance.now() - this.#start > SLICE_MS) await nextTask().then(nextTask);
    throwIfCancelled(this.signal);
  }
}

export function* batches<T>(items: readonly T[], maxCount: number, maxSize = 0, sizeOf = (_: T) => 0): Generator<T[]> {
  let batch: T[] = [];
  let size = 0;
  for (const item of items) {
    if (batch.length >= maxCount || (batch.length > 0 && size + sizeOf(item) > maxSize)) {
      yield batch;
      batch = [];
      size = 0;
    }
    batch.push(item);
    size += sizeOf(item);
  }
  if (batch.length > 0) yield batch;
}

/** A signal that aborts with the first of these. Call `release` when the work is over. */
export function anySignal(...signals: (AbortSignal | undefined)[]): { signal: AbortSignal; release(): void } {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  for (const signal of signals) {
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
  }
  const release = (): void => {
    for (const signal of signals) signal?.removeEventListener("abort", abort);
  };
  return { signal: controller.signal, release };
}

/** Stops waiting, though not the work, when the signal aborts. */
export async function unlessCancelled<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  let stop = (): void => {};
  const stopped = new Promise<void>((resolve) => {
    stop = resolve;
  });
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  try {
    await Promise.race([work, stopped]);
  } finally {
    signal?.removeEventListener("abort", stop);
  }
  throwIfCancelled(signal);
  return work;
}
