// What the package exports of this area.
export type { SkippedFile } from "../../wasm/bindings.js";
export { type Archive, type ArchivedCandidate, type ArchiveSummary, listArchives, readArchive } from "./archive.js";
export type { CodeSearchInput, CodeSearchResult, Condition, Decision, Evidence } from "./candidate.js";
export type { IndexHost, IndexThread } from "./host.js";
export { buildJudgePrompt, type JudgePrompt, parseJudgeReply, promptJudge } from "./judge/prompt.js";
export type {
  Judge,
  JudgeAnswer,
  JudgeEndpoint,
  JudgeLimits,
  JudgeReply,
  JudgeRequest,
  JudgeUsage,
  Verdict,
} from "./judge/types.js";
export type { TextMatch } from "./search-text.js";
