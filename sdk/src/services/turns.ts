// Models send calls in parallel, and mean them in order.

export interface Turn {
  /** Settles once the earlier turns that bear on this one have ended. */
  readonly begun: Promise<void>;
  /** May be called more than once, and before the turn has begun. */
  end(): void;
}

/** Turns that only read run side by side. One that may write runs alone. */
export class Turns {
  #lastWrite: Promise<void> = Promise.resolve();
  #all: Promise<void> = Promise.resolve();

  take(mayWrite: boolean): Turn {
    const begun = mayWrite ? this.#all : this.#lastWrite;
    let end = (): void => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    });
    this.#all = this.#all.then(() => ended);
    if (mayWrite) this.#lastWrite = this.#all;
    return { begun, end };
  }

  /** Runs work that may write, in a turn of its own. */
  run<T>(work: () => Promise<T>): Promise<T> {
    const { begun, end } = this.take(true);
    return begun.then(work).finally(end);
  }

  /** Settles once every turn taken so far has ended. */
  ended(): Promise<void> {
    return this.#all;
  }
}
