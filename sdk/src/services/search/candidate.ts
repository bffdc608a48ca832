// What a code search is asked, what it finds, and how answers decide a candidate.
import type { Region, TestKind } from "../../../wasm/bindings.js";
import { ToolError } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import type { SearchContext, Verdict } from "./judge/types.js";

const MAX_CONDITIONS = 32;

/** It has either `test` or `statement`. */
export interface Condition {
  id: string;
  expected?: boolean;
  test?: TestKind;
  /** A regular expression for the name. */
  value?: string;
  inside?: Region;
  statement?: string;
}

export interface CodeSearchInput {
  pattern?: string;
  query?: string;
  path?: string;
  glob?: string;
  expand_callers?: boolean;
  limit?: number;
  max_files?: number;
  context?: Partial<SearchContext>;
  conditions?: Condition[];
}

export type Decision = "selected" | "review" | "excluded";

export interface Evidence {
  /** The condition's id. */
  condition: string;
  line: number;
  text: string;
}

export interface CodeSearchResult {
  /** `path:address:line`, which `read_code` takes as `id`. */
  source_id: string;
  path: string;
  address: string;
  start_line: number;
  end_line: number;
  /** Of the candidate's source, as `read_code` by `id` returns it. */
  source_sha256: string;
  decision: Decision;
  /** By the condition's id. */
  answers: Record<string, Verdict>;
  evidence: Evidence[];
  /** Only on a candidate that `expand_callers` found to call others: their ids. */
  caller_of?: string[];
}

export interface Candidate extends CodeSearchResult {
  source: string;
  /** The comments directly above it. */
  comment: string;
  file_version: string;
}

export function decide(conditions: readonly Condition[], answers: Record<string, Verdict>): Decision {
  const mismatches = ({ id, expected = true }: Condition) => answers[id] === (expected ? "contradicted" : "supported");
  if (conditions.some(mismatches)) return "excluded";
  return conditions.some(({ id }) => answers[id] === "unknown") ? "review" : "selected";
}

function faultOf(condition: Condition, all: readonly Condition[]): string | undefined {
  const { id, test, statement, value, inside } = condition;
  if (id === "" || id.length > 100) return "needs an `id` of 1 to 100 characters";
  if (all.find((other) => other.id === id) !== condition) return "has the `id` of another. Give each its own";
  if (!test === !statement) return "needs either `test` or `statement`, and not both";
  if (statement && (value || inside)) return "is a `statement`, so it takes no `value` or `inside`";
  return undefined;
}

export function readConditions({ conditions: given = [], context }: CodeSearchInput): Condition[] {
  if (given.length > MAX_CONDITIONS) {
    throw new ToolError("limit_exceeded", `A search takes up to ${MAX_CONDITIONS} conditions. Give fewer.`);
  }
  const conditions = given.map((it) => ({ ...it, statement: it.statement?.trim(), value: it.value || undefined }));
  for (const condition of conditions) {
    const fault = faultOf(condition, conditions);
    if (fault) throw new ToolError("invalid_input", `The condition \`${shorten(condition.id, 100)}\` ${fault}.`);
  }
  if (conditions.some((condition) => condition.statement) && !context?.goal?.trim()) {
    throw new ToolError("needs_context", "A `statement` is judged in the light of a goal. Add `context.goal`.");
  }
  return conditions;
}
