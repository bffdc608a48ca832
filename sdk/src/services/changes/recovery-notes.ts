import type { Host, RecoveryNote } from "../../hosts/host.js";

/** What one reader has still to be told of interrupted commits. */
export class RecoveryNotes {
  readonly #seen = new WeakSet<RecoveryNote>();
  #untold: string[] = [];
  #unsettled: readonly string[] = [];

  constructor(
    readonly host: Host,
    readonly isReadOnly = false,
  ) {}

  /** Whether some files may be half way through a commit, as of the last `settle`. */
  get isHalfWritten(): boolean {
    return this.#unsettled.length > 0;
  }

  /** Has the host finish or roll back what a killed process left. */
  async settle(): Promise<this> {
    const { settled = [], unsettled = [] } = (await this.host.recover?.(this.isReadOnly)) ?? {};
    this.#untold.push(...settled.filter((note) => !this.#seen.has(note)).map((note) => note.text));
    for (const note of settled) this.#seen.add(note);
    this.#unsettled = unsettled;
    return this;
  }

  /** What was settled is told once. What is not is told for as long as it lasts. */
  take(): string[] {
    return [...this.#untold.splice(0), ...this.#unsettled];
  }
}
