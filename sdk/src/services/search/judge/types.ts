export type Verdict = "supported" | "contradicted" | "unknown";

export interface SearchContext {
  goal: string;
  scope?: string;
  exclusions?: string[];
}

/** One candidate, and the statements to decide about it. */
export interface JudgeRequest {
  context: SearchContext;
  statements: { id: string; statement: string }[];
  path: string;
  address: string;
  start_line: number;
  /** The whole function, class, type or constant. */
  source: string;
  /** The comments directly above it. */
  comment: string;
}

export interface JudgeAnswer {
  answer: Verdict;
  /** Lines of the file that show it. */
  lines?: number[];
}

export interface JudgeReply {
  /** By the statement's id. A missing or malformed one is `unknown`. */
  answers: Record<string, Verdict | JudgeAnswer>;
  usage?: { input_tokens?: number | undefined; output_tokens?: number | undefined } | undefined;
}

/** A bare verdict answers every statement. The signal aborts at the timeout, and when the search is cancelled. */
export type Judge = (
  request: JudgeRequest,
  signal: AbortSignal,
) => Promise<JudgeReply | Verdict> | JudgeReply | Verdict;

/** An OpenAI-compatible endpoint. What is left out comes from SYMGRAFT_JUDGE_URL, _MODEL and _KEY. */
export interface JudgeEndpoint {
  /** The base, such as `http://localhost:8080/v1`, or the whole URL of chat completions. */
  url?: string | undefined;
  model?: string | undefined;
  apiKey?: string | undefined;
}

export interface JudgeLimits {
  /** Candidates that one search may send. */
  maxCalls: number;
  concurrency: number;
  /** For one candidate, with its retries. */
  timeoutMs: number;
}

export interface JudgeUsage {
  calls: number;
  /** Candidates that were answered from the cache. */
  cached: number;
  failed: number;
  input_tokens: number;
  output_tokens: number;
}
