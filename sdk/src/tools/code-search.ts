import { ToolError } from "../base/errors.js";
import { TimeSlicer } from "../base/scheduling.js";
import type { Schema } from "../base/schema.js";
import { plural } from "../base/text.js";
import { Mirror } from "../services/project/mirror.js";
import { Archives } from "../services/search/archive.js";
import { type Candidate, type CodeSearchInput, readConditions } from "../services/search/candidate.js";
import { EmbeddingService } from "../services/search/embeddings/service.js";
import { JudgeService } from "../services/search/judge/service.js";
import type { CodeSearchData } from "../services/search/report.js";
import { report } from "../services/search/report.js";
import { readScope } from "../services/search/scope.js";
import { type Plan, Shortlister, testsOf } from "../services/search/shortlist.js";
import type { CallContext } from "../services/session.js";
import type { Tool } from "./tool.js";

const CONDITION: Schema = {
  type: "object",
  properties: {
    id: { type: "string" },
    expected: { type: "boolean", description: "Default true" },
    test: {
      type: "string",
      enum: [
        "calls",
        "catches",
        "throws",
        "references",
        "awaits",
        "returns",
        "loop",
        "bounded_loop",
        "parameter",
        "decorator",
      ],
    },
    value: { type: "string", description: "Regex for the name" },
    inside: { type: "string", enum: ["loop", "try", "catch"] },
    statement: { type: "string", description: "Instead of test: a claim for a model to judge; needs context.goal" },
  },
  required: ["id"],
};

/** Sends each candidate whose source is no longer as it was seen to review, and returns the issues. */
async function recheck(candidates: Candidate[], { session, signal }: CallContext): Promise<string[]> {
  const byPath = new Map<string, Candidate[]>();
  for (const it of candidates) byPath.get(it.path)?.push(it) ?? byPath.set(it.path, [it]);
  const issues: string[] = [];
  const slicer = new TimeSlicer(signal);
  for (const [path, sources] of byPath) {
    const bytes = (await session.host.read(path).catch(() => null)) ?? undefined;
    const request = { file: { path, bytes }, version: sources[0]?.file_version ?? "", sources };
    const isSame = await session.engine.run((wasm) => wasm.recheck_sources(request));
    for (const candidate of sources.filter((_, index) => !isSame[index])) {
      candidate.decision = "review";
      issues.push(`${candidate.source_id} changed during the search; read it again`);
    }
    await slicer.yieldIfDue();
  }
  return issues;
}

export const codeSearch: Tool<CodeSearchInput, CodeSearchData> = {
  description:
    "Find whole functions, classes and types by `query` (words, ranked) and/or `pattern` (regex), then keep those that meet the conditions. read_code takes the ids.",
  readOnly: true,
  inputSchema: {
    type: "object",
    properties: {
      pattern: { type: "string" },
      query: { type: "string" },
      path: { type: "string" },
      glob: { type: "string" },
      expand_callers: { type: "boolean" },
      limit: { type: "integer", minimum: 1, description: "Default 20" },
      max_files: { type: "integer", minimum: 1 },
      context: {
        type: "object",
        properties: {
          goal: { type: "string" },
          scope: { type: "string" },
          exclusions: { type: "array", items: { type: "string" } },
        },
      },
      conditions: { type: "array", items: CONDITION },
    },
  },

  async run(input, call) {
    const { session, ...options } = call;
    const { limit = 20, max_files = 1000 } = input;
    const query = input.query?.trim() || undefined;
    if (!input.pattern && !query) throw new ToolError("invalid_input", "Give `pattern`, `query` or both.");
    const conditions = readConditions(input);
    await session.engine.run((wasm) => wasm.check_tests(testsOf(conditions)));
    const scope = await readScope(session, input.path, input.glob);
    const plan: Plan = { ...input, scope, query, conditions, limit, max_files };

    // The judge may be slow, so it works after the files are let go.
    const judging = session.service(JudgeService);
    const wanted = limit + judging.mayExclude(conditions);
    const compare = query ? session.service(EmbeddingService).begin(query, scope, options) : undefined;
    const findings = await session
      .service(Mirror)
      .with({ ...options, scope, sourcesOnly: true }, (view) =>
        new Shortlister(session, view, plan, compare).find(wanted),
      );
    call.endTurn?.();
    const { candidates, usage, issues: judgeIssues } = await judging.judge(findings.candidates, plan, options);
    const changes = await recheck(candidates, call);

    const kept = candidates.filter((candidate) => candidate.decision !== "excluded");
    const shown = kept.slice(0, limit);
    const idsOf = (decision: string) => shown.filter((it) => it.decision === decision).map((it) => it.source_id);
    const [selected_ids, review_ids] = [idsOf("selected"), idsOf("review")];
    const leftOut = findings.unexamined + findings.candidates.length - candidates.length + kept.length - shown.length;
    const issues = [...findings.issues, ...judgeIssues, ...changes];
    if (leftOut > 0) {
      const advice = shown.length < limit ? "narrow the search" : "raise `limit`, or narrow the search";
      issues.unshift(`a limit left out ${plural(leftOut, "more candidate")}; ${advice}`);
    }
    if (review_ids.length > 0) issues.push(`${plural(review_ids.length, "candidate")} must be reviewed`);
    const complete = issues.length === 0;
    const archive = await session.service(Archives).keep({ input, complete, issues, candidates });
    const results = shown.map(({ source, comment, file_version, ...result }) => result);
    const excluded_count = candidates.length - kept.length;
    const data: CodeSearchData = {
      selected_ids,
      review_ids,
      excluded_count,
      complete,
      issues,
      archive,
      results,
      usage,
    };
    if (findings.embeddings) data.embeddings = findings.embeddings;
    return { text: report(data, shown, findings, `${query ?? ""} ${input.pattern ?? ""}`), ...data };
  },
};
