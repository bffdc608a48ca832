// Work in the background must not keep a process alive, while a caller who waits for it must.

const LONGEST_MS = 2 ** 31 - 1;

export function backgroundTimer(run: () => void, ms: number): ReturnType<typeof setTimeout> {
  const timer = setTimeout(run, ms);
  // A browser's timer is a number.
  timer.unref?.();
  return timer;
}

/** What `work` gives, or nothing if it takes longer. The process lives until then. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), Math.min(ms, LONGEST_MS));
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
