// The vectors of queries, for which a search waits only briefly.
import { type CallOptions, timeLeft } from "../../../base/call.js";
import { messageOf } from "../../../base/errors.js";
import { unlessCancelled } from "../../../base/scheduling.js";
import { shorten } from "../../../base/text.js";
import type { CheckedEmbedder } from "./embedder.js";
import { within } from "./timers.js";
import type { Vector } from "./vector.js";

const WAIT_MS = 2000;
/** A local model must be loaded first. */
const FIRST_LOCAL_WAIT_MS = 5000;
/** The wait when little is expected of it. It still lets a plain failure be named. */
const GLANCE_MS = 300;
const KEPT_QUERIES = 100;
const MAX_QUERY_CHARACTERS = 1000;

export interface QueryOutcome {
  vector?: Vector | undefined;
  failure?: string;
}

export class Queries {
  readonly #asked = new Map<string, Promise<QueryOutcome>>();
  #hasAnswered = false;
  /** A search has waited in vain, and no answer has come since. */
  #isOverdue = false;

  constructor(
    readonly embedder: CheckedEmbedder,
    readonly waitMs: number | undefined,
    readonly closed: AbortSignal,
  ) {}

  /** A request goes on after its search has given up, so that a repeat finds it. */
  ask(query: string): Promise<QueryOutcome> {
    const text = shorten(query, MAX_QUERY_CHARACTERS);
    const outcome = this.#asked.get(text) ?? this.#embed(text);
    this.#asked.set(text, outcome);
    if (this.#asked.size > KEPT_QUERIES) this.#asked.delete(this.#asked.keys().next().value ?? "");
    return outcome;
  }

  /** `isNeeded` says that there are vectors to compare it with. */
  async wait(asked: Promise<QueryOutcome>, isNeeded: boolean, call: CallOptions): Promise<QueryOutcome> {
    const isStarting = this.embedder.backend.isLocal && !this.#hasAnswered;
    const longest = this.waitMs ?? (isStarting ? FIRST_LOCAL_WAIT_MS : WAIT_MS);
    const ms = Math.min(longest, isNeeded && !this.#isOverdue ? longest : GLANCE_MS, timeLeft(call));
    const outcome = await within(ms, unlessCancelled(asked, call.signal));
    if (outcome || !(isNeeded || this.#isOverdue)) return outcome ?? {};
    this.#isOverdue = true;
    return { failure: `it did not embed the query within ${ms} ms` };
  }

  async #embed(text: string): Promise<QueryOutcome> {
    try {
      const [vector] = await this.embedder.embed([text], this.closed, true);
      [this.#hasAnswered, this.#isOverdue] = [true, false];
      return { vector };
    } catch (error) {
      this.#asked.delete(text);
      return { failure: messageOf(error) };
    }
  }
}
