/** Cards that are declined are never called for, so only the newest are kept. */
const KEPT = 32;

/** What each card showed, until its call is made. VS Code gives no id that ties the two, so the input does. */
export class ShownOnCards<T> {
  readonly #byInput = new Map<string, T>();

  set(input: unknown, shown: T): void {
    this.take(input);
    this.#byInput.set(JSON.stringify(input), shown);
    for (const old of [...this.#byInput.keys()].slice(0, -KEPT)) this.#byInput.delete(old);
  }

  take(input: unknown): T | undefined {
    const shown = this.#byInput.get(JSON.stringify(input));
    this.#byInput.delete(JSON.stringify(input));
    return shown;
  }
}
