// Each code search's candidates as they were seen: in memory, and in the host's cache for later processes.
import { ToolError } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import type { Host } from "../../hosts/host.js";
import type { Service, Session } from "../session.js";
import type { Candidate, CodeSearchInput, Decision } from "./candidate.js";

const VERSION = 1;
const KEPT_IN_MEMORY = 50;
const CHARACTERS_IN_MEMORY = 16_000_000;

export type ArchivedCandidate = Candidate;

export interface Archive {
  version: number;
  id: string;
  /** An ISO date. */
  created: string;
  input: CodeSearchInput;
  complete: boolean;
  issues: string[];
  candidates: ArchivedCandidate[];
}

export type ArchiveSummary = Pick<Archive, "id" | "created" | "input" | "complete"> & Record<Decision, number>;

function isCandidate(it: Partial<Candidate> | null): boolean {
  const texts = [it?.source_id, it?.path, it?.address, it?.source, it?.file_version];
  return texts.every((text) => typeof text === "string") && [it?.start_line, it?.end_line].every(Number.isInteger);
}

function parse(text: string | null | undefined): Archive | undefined {
  try {
    const archive: Archive = JSON.parse(text ?? "");
    return archive.version === VERSION && archive.candidates.every(isCandidate) ? archive : undefined;
  } catch {
    return undefined;
  }
}

/** The newest first. */
async function* storedTexts({ indexing }: Host): AsyncGenerator<string> {
  const ids = (await indexing?.archiveIds().catch(() => [])) ?? [];
  for (const id of ids.sort().reverse()) yield (await indexing?.readArchive(id).catch(() => null)) ?? "";
}

/** The archives in the host's cache, newest first. A damaged one is passed over. */
export async function listArchives(host: Host): Promise<ArchiveSummary[]> {
  const summaries: ArchiveSummary[] = [];
  for await (const text of storedTexts(host)) {
    const archive = parse(text);
    if (!archive) continue;
    const { id, created, input, complete, candidates } = archive;
    const count = (decision: Decision): number => candidates.filter((it) => it.decision === decision).length;
    const counts = { selected: count("selected"), review: count("review"), excluded: count("excluded") };
    summaries.push({ id, created, input, complete, ...counts });
  }
  return summaries;
}

/** Throws `not_found`. */
export async function readArchive(host: Host, id: string): Promise<Archive> {
  const archive = parse(await host.indexing?.readArchive(id).catch(() => null));
  if (archive) return archive;
  throw new ToolError("not_found", `The archive ${shorten(id, 100)} is unknown, damaged or dropped. Search again.`);
}

export class Archives implements Service {
  /** As JSON, so that a caller who changes a result does not change these. The newest first. */
  readonly #recent: string[] = [];
  #lastTime = 0;

  constructor(readonly session: Session) {}

  /** Returns the archive's id. */
  async keep(search: Omit<Archive, "version" | "id" | "created">): Promise<string> {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const created = new Date(this.#lastTime).toISOString();
    const id = `${created.replace(/\D/g, "")}-${Math.random().toString(36).slice(2, 6)}`;
    const text = JSON.stringify({ version: VERSION, id, created, ...search } satisfies Archive);
    this.#recent.unshift(text);
    const isTooMuch = () => this.#recent.reduce((sum, it) => sum + it.length, 0) > CHARACTERS_IN_MEMORY;
    while (this.#recent.length > KEPT_IN_MEMORY || (this.#recent.length > 1 && isTooMuch())) this.#recent.pop();
    await this.session.host.indexing?.writeArchive(id, text).catch(() => {});
    return id;
  }

  close(): void {
    this.#recent.length = 0;
  }

  /** The candidate as the newest search that found it saw it. */
  async candidate(id: string): Promise<Candidate> {
    for (const texts of [[...this.#recent], storedTexts(this.session.host)]) {
      for await (const text of texts) {
        const found = text.includes(JSON.stringify(id)) && parse(text)?.candidates.find((it) => it.source_id === id);
        if (found) return found;
      }
    }
    throw new ToolError(
      "not_found",
      `No kept search has the id \`${shorten(id, 300)}\`. Give a source_id from code_search, or read by \`path\` and \`name\`.`,
    );
  }
}
