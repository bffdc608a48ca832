// Puts statements to the judge within its limits, and remembers the answers.

import { type CallOptions, timeLeft } from "../../../base/call.js";
import { messageOf, throwIfCancelled } from "../../../base/errors.js";
import { anySignal, unlessCancelled } from "../../../base/scheduling.js";
import { plural, shorten } from "../../../base/text.js";
import type { Service, Session } from "../../session.js";
import { type Candidate, type Condition, decide } from "../candidate.js";
import { EndpointUnusable } from "../endpoint.js";
import type { Plan } from "../shortlist.js";
import { configuredJudge } from "./client.js";
import { answerIn, fieldOf } from "./prompt.js";
import type { Judge, JudgeAnswer, JudgeLimits, JudgeRequest, JudgeUsage } from "./types.js";

const DEFAULT_LIMITS: JudgeLimits = { maxCalls: 50, concurrency: 4, timeoutMs: 30_000 };
const MAX_SOURCE_CHARACTERS = 60_000;
const CACHED_ANSWERS = 5000;
const CITED_LINES = 5;
/** After so many in a row, the rest of the search does not wait for the judge. */
const MAX_TIMEOUTS = 8;
const OUT_OF_TIME = "the call's time for the judge ran out; repeat the search to go on";

/** Its `lines` count from the candidate's first, as 0, so that it still holds when the code moves. */
type Cache = Map<string, JudgeAnswer>;

export interface Judged {
  /** Without those that were not judged, since `limit` was reached before them. */
  candidates: Candidate[];
  usage: JudgeUsage;
  issues: string[];
}

function noUsage(): JudgeUsage {
  return { calls: 0, cached: 0, failed: 0, input_tokens: 0, output_tokens: 0 };
}

/** One search's use of the judge. */
class JudgeRun {
  readonly usage = noUsage();
  /** How many candidates each cause left unjudged. */
  readonly failures = new Map<string, number>();
  #timeouts = 0;
  /** Why the rest of the search does not call the judge. */
  #breakdown: string | undefined;

  constructor(
    readonly judge: Judge,
    readonly limits: JudgeLimits,
    readonly cache: Cache,
    readonly plan: Plan,
    readonly signal: AbortSignal,
    readonly call: CallOptions,
  ) {}

  async evaluate(candidate: Candidate): Promise<void> {
    const { conditions } = this.plan;
    const context = { goal: "", ...this.plan.context };
    const { path, address, start_line, source, comment } = candidate;
    const keyOf = (statement: string): string => JSON.stringify([candidate.source_sha256, comment, statement, context]);
    const open: JudgeRequest["statements"] = [];
    for (const { id, statement } of conditions) {
      const known = statement && this.cache.get(keyOf(statement));
      if (known) record(candidate, id, known);
      else if (statement) open.push({ id, statement });
    }
    if (open.length === 0 || decide(conditions, candidate.answers) === "excluded") {
      this.usage.cached++;
    } else {
      const reply = await this.#ask({ context, statements: open, path, address, start_line, source, comment });
      const answers = open.map(({ id }) => reply && answerIn(reply.value, id));
      if (reply && answers.includes(undefined)) this.#fail("the judge's answer was malformed", true);
      for (const [index, { id, statement }] of open.entries()) {
        const given = answers[index];
        if (!given) continue;
        const answer = { ...given, lines: given.lines?.slice(0, CITED_LINES).map((line) => line - start_line) };
        record(candidate, id, answer);
        this.cache.set(keyOf(statement), answer);
        if (this.cache.size > CACHED_ANSWERS) this.cache.delete(this.cache.keys().next().value ?? "");
      }
    }
    candidate.decision = decide(conditions, candidate.answers);
  }

  #fail(cause: string, wasCalled: boolean): undefined {
    this.usage.failed += Number(wasCalled);
    this.failures.set(cause, (this.failures.get(cause) ?? 0) + 1);
  }

  async #ask(request: JudgeRequest): Promise<{ value: unknown } | undefined> {
    const { maxCalls, timeoutMs } = this.limits;
    if (request.source.length + request.comment.length > MAX_SOURCE_CHARACTERS) {
      return this.#fail(`the source is past the judge's limit of ${MAX_SOURCE_CHARACTERS} characters`, false);
    }
    if (this.usage.calls >= maxCalls) return this.#fail(`the limit of ${maxCalls} judge calls was reached`, false);
    if (this.#timeouts >= MAX_TIMEOUTS) return this.#fail("the judge kept timing out", false);
    if (this.#breakdown) return this.#fail(this.#breakdown, false);
    const left = timeLeft(this.call);
    if (left === 0) return this.#fail(OUT_OF_TIME, false);
    this.usage.calls++;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), Math.min(timeoutMs, left, 2 ** 31 - 1));
    const { signal, release } = anySignal(this.signal, deadline.signal);
    try {
      const value = await unlessCancelled((async () => this.judge(structuredClone(request), signal))(), signal);
      this.#timeouts = 0;
      for (const name of ["input_tokens", "output_tokens"] as const) {
        const count = fieldOf(fieldOf(value, "usage"), name);
        if (typeof count === "number" && count > 0) this.usage[name] += count;
      }
      return { value };
    } catch (error) {
      throwIfCancelled(this.signal);
      if (!deadline.signal.aborted) {
        const cause = `the judge failed: ${shorten(messageOf(error), 200)}`;
        if (error instanceof EndpointUnusable) this.#breakdown = cause;
        return this.#fail(cause, true);
      }
      if (left < timeoutMs) {
        this.#breakdown = OUT_OF_TIME;
        return this.#fail(OUT_OF_TIME, true);
      }
      this.#timeouts++;
      return this.#fail(`the judge timed out after ${timeoutMs} ms`, true);
    } finally {
      clearTimeout(timer);
      release();
    }
  }
}

/** The text of the evidence is the source's own, and a line outside the candidate is dropped. */
function record(candidate: Candidate, id: string, { answer, lines = [] }: JudgeAnswer): void {
  candidate.answers = { ...candidate.answers, [id]: answer };
  const source = candidate.source.split("\n");
  for (const index of lines) {
    const text = source[index]?.trim();
    if (text) candidate.evidence.push({ condition: id, line: candidate.start_line + index, text: shorten(text, 240) });
  }
}

export class JudgeService implements Service {
  readonly #cache: Cache = new Map();
  readonly #closed = new AbortController();
  readonly #limits = { ...DEFAULT_LIMITS };

  constructor(readonly session: Session) {
    for (const name of ["maxCalls", "concurrency", "timeoutMs"] as const) {
      this.#limits[name] = session.options.judgeLimits?.[name] ?? DEFAULT_LIMITS[name];
    }
  }

  /** How many candidates the judge may exclude in one search, so how many to have in reserve. */
  mayExclude(conditions: Condition[]): number {
    return conditions.some((it) => it.statement) && configuredJudge(this.session.options.judge)
      ? this.#limits.maxCalls
      : 0;
  }

  /** Decides the statements for the candidates that passed the tests, best first. */
  async judge(candidates: Candidate[], plan: Plan, options: CallOptions): Promise<Judged> {
    const hasStatements = plan.conditions.some((it) => it.statement);
    const judge = hasStatements ? configuredJudge(this.session.options.judge) : undefined;
    const total = candidates.filter((it) => it.decision !== "excluded").length;
    if (!judge) {
      const issues = hasStatements && total > 0 ? ["no judge is configured, so each statement is unknown"] : [];
      return { candidates, usage: noUsage(), issues };
    }
    const { signal, release } = anySignal(options.signal, this.#closed.signal);
    const run = new JudgeRun(judge, this.#limits, this.#cache, plan, signal, options);
    // `kept` counts those being judged, so that no call is made for a candidate that `limit` would drop.
    let [next, kept, done] = [0, 0, 0];
    const lane = async (): Promise<void> => {
      while (kept < plan.limit && next < candidates.length) {
        throwIfCancelled(signal);
        const candidate = candidates[next++];
        if (!candidate || candidate.decision === "excluded") continue;
        kept++;
        await run.evaluate(candidate);
        if (decide(plan.conditions, candidate.answers) === "excluded") kept--;
        options.onProgress?.({ message: "Judging", done: ++done, total });
      }
    };
    const lanes = Math.max(1, Math.min(this.#limits.concurrency, total));
    await Promise.all(Array.from({ length: lanes }, lane)).finally(release);
    const issues = [...run.failures].map(([cause, count]) => `${cause} (${plural(count, "candidate")})`);
    const decided = candidates.filter((candidate, index) => index < next || candidate.decision === "excluded");
    return { candidates: decided, usage: run.usage, issues };
  }

  close(): void {
    this.#closed.abort();
  }
}
