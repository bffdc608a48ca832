// What a code search returns: its data, and its text.
import { lineRange, plural, shorten, TEXT_LIMIT } from "../../base/text.js";
import type { Candidate, CodeSearchResult } from "./candidate.js";
import type { SearchEmbeddings } from "./embeddings/types.js";
import type { JudgeUsage } from "./judge/types.js";
import { details, signatureOf } from "./preview.js";
import { fitting } from "./scope.js";
import type { Findings } from "./shortlist.js";

const NAMED_ISSUES = 8;

export interface CodeSearchData {
  selected_ids: string[];
  review_ids: string[];
  excluded_count: number;
  complete: boolean;
  /** Each reason why the search is not complete. */
  issues: string[];
  /** The id of the archive, which has the excluded candidates too. */
  archive: string;
  /** The selected candidates and those for review, best first. */
  results: CodeSearchResult[];
  usage: JudgeUsage;
  /** Only with an embedder and a `query`. */
  embeddings?: SearchEmbeddings;
}

/** Nothing once all is ready, since a model pays for each line. */
function embeddingsNote({ ready, total, used, failure }: SearchEmbeddings): string | false {
  const count = `embeddings: ${ready} of ${plural(total, "symbol")} ready${used ? "" : ", so ranked by words alone"}`;
  if (failure === undefined) return ready < total && count;
  return `${used ? count : "ranked by words alone"}; the embedder failed: ${failure}`;
}

function headline({ source_id, start_line, end_line, decision, caller_of }: Candidate): string {
  const marks = [
    `lines ${lineRange(start_line, end_line)}`,
    decision === "review" && "review",
    caller_of && `caller of ${shorten(caller_of.join(", "), 200)}`,
  ];
  return `${source_id} (${marks.filter(Boolean).join("; ")})`;
}

/** With `asked`, it has more than the signature. */
function entry(candidate: Candidate, asked?: string): string {
  const answers = Object.entries(candidate.answers).map(([id, verdict]) => {
    const cited = candidate.evidence.find((evidence) => evidence.condition === id);
    return `  ${id}: ${verdict}${cited ? `, ${cited.line}: ${shorten(cited.text, 100)}` : ""}`;
  });
  const preview = [signatureOf(candidate), ...(asked === undefined ? [] : details(candidate, asked))];
  return [headline(candidate), ...preview.map((line) => `  ${line}`), ...answers].join("\n");
}

export function report(
  data: CodeSearchData,
  shown: Candidate[],
  { searched, looseHits }: Findings,
  asked: string,
): string {
  const { selected_ids, review_ids, excluded_count, complete, issues, usage, embeddings } = data;
  const counts = `${selected_ids.length} selected, ${review_ids.length} for review, ${excluded_count} excluded`;
  const header = `${counts}; ${plural(searched, "source file")} searched${complete ? "" : "; incomplete"}`;
  const tokens = `${usage.input_tokens} tokens in, ${usage.output_tokens} out`;
  const notes = [
    ...issues.slice(0, NAMED_ISSUES).map((issue) => shorten(issue, 400)),
    issues.length > NAMED_ISSUES &&
      `${issues.length - NAMED_ISSUES} more issues; narrow \`path\` or \`glob\` to see them`,
    looseHits > 0 && `also ${plural(looseHits, "matching line")} in imports or comments; search_text shows them`,
    embeddings && embeddingsNote(embeddings),
    usage.calls + usage.cached > 0 && `judge: ${plural(usage.calls, "call")}, ${usage.cached} cached, ${tokens}`,
  ].flatMap((note) => (note ? `[${note}]` : []));
  const room = TEXT_LIMIT - notes.join("\n").length - 300;
  const plain = shown.map((candidate) => entry(candidate));
  // What room the signatures leave goes to the best candidates.
  let spare = room - plain.join("\n").length - 1;
  const detailed = shown.map((candidate, index) => {
    const [short = "", long] = [plain[index], spare > 0 ? entry(candidate, asked) : undefined];
    spare -= (long ?? short).length - short.length;
    return long !== undefined && spare >= 0 ? long : short;
  });
  const full = fitting(detailed, room);
  const entries = full.length === shown.length ? full : fitting(shown.map(headline), room);
  if (entries !== full) {
    const more = shown.length - entries.length;
    notes.unshift(
      `[cut: the details${more > 0 ? ` and ${more} more ids` : ""}; narrow \`path\` or \`glob\` to see them, or give read_code an id]`,
    );
  }
  return [header, ...entries, ...notes].join("\n");
}
