// What a caller may give any call, and what each returns.

export interface Progress {
  message: string;
  done?: number;
  total?: number;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  /**
   * A time of `Date.now()` at which waiting for a command or the judge ends, for a caller with a timeout of its own.
   * Nothing is cancelled: the result says how to go on.
   */
  waitUntil?: number | undefined;
}

/** In milliseconds. */
export function timeLeft({ waitUntil = Number.POSITIVE_INFINITY }: CallOptions): number {
  return Math.max(waitUntil - Date.now(), 0);
}

export type Output<Data> = Data & { text: string };
