// The errors of some files, from each one's server, and which files could not be checked.
import { ToolError } from "../../base/errors.js";
import { batches } from "../../base/scheduling.js";
import type { LanguageServer, ServerDiagnostic } from "../../hosts/language-server-host.js";
import { causeOf } from "../project/walk.js";
import type { Session } from "../session.js";
import { LanguageServers, type Texts, type TimeLimit } from "./servers.js";

/** A server holds each file that it is shown. */
const MOST_FILES = 5000;
const ASKED_AT_ONCE = 8;

export interface Diagnostic extends ServerDiagnostic {
  path: string;
  /** Of the symbol around it; `null` at a file's top level. */
  address: string | null;
}

export interface Unchecked {
  path: string;
  reason: string;
}

export interface Findings {
  /** For each file that was checked. `source` is the text of the diagnostic's line. */
  byFile: Map<string, (Diagnostic & { source: string })[]>;
  unchecked: Unchecked[];
  servers: Set<string>;
}

export function decode({ engine }: Session, path: string, bytes: Uint8Array | null): Promise<string | null> {
  return engine.run((wasm) => bytes && wasm.decode_text({ path, bytes }));
}

async function located({ engine }: Session, path: string, text: string, found: ServerDiagnostic[]) {
  if (found.length === 0) return [];
  const [file, lines] = [{ path, bytes: new TextEncoder().encode(text) }, text.split(/\r\n?|\n/)];
  const sorted = found.toSorted((a, b) => a.line - b.line);
  // A language that the engine does not know has no addresses.
  const addresses = await engine
    .run((wasm) => wasm.addresses_at_lines({ file, lines: sorted.map(({ line }) => line) }))
    .catch((): string[] => []);
  return sorted.map(({ line, ...rest }, index) => {
    return { path, line, address: addresses[index] || null, ...rest, source: lines[line - 1]?.trim() ?? "" };
  });
}

/** `drafts` stand in for files as they are written. A file that is absent has no errors. */
export async function diagnose(
  limit: TimeLimit,
  paths: readonly string[],
  drafts: Texts,
  needsDrafts: boolean,
): Promise<Findings> {
  const { session, onProgress } = limit.context;
  const servers = session.service(LanguageServers);
  const findings: Findings = { byFile: new Map(), unchecked: [], servers: new Set() };
  const groups = new Map<LanguageServer, Map<string, string>>();
  // The files of a folder that are of one kind have one server.
  const found = new Map<string, LanguageServer | string>();
  for (const [index, path] of paths.entries()) {
    if (drafts.get(path) === null) continue;
    const kind = path.replace(/[^/]*?(\.[^./]*)?$/, "*$1");
    const server = found.get(kind) ?? servers.find(path, needsDrafts);
    found.set(kind, server);
    try {
      if (typeof server === "string") findings.unchecked.push({ path, reason: server });
      else if (index >= MOST_FILES)
        findings.unchecked.push({ path, reason: "one call checks 5,000 files; give a `path`" });
      else {
        const text = drafts.get(path) ?? (await decode(session, path, await session.host.read(path)));
        if (text !== null) groups.set(server, (groups.get(server) ?? new Map()).set(path, text));
      }
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      findings.unchecked.push({ path, reason: causeOf(error) });
    }
  }
  for (const [server, texts] of groups) {
    const answers = new Map<string, ServerDiagnostic[]>();
    const failure = await servers.consult(limit, server, new Map([...drafts, ...texts]), async (queries) => {
      const failures: unknown[] = [];
      for (const batch of batches([...texts.keys()], ASKED_AT_ONCE)) {
        onProgress?.({ message: `Checking types with ${server.name}`, done: answers.size, total: texts.size });
        const ask = async (path: string) => answers.set(path, await queries.diagnostics(path));
        await Promise.all(batch.map((path) => ask(path).catch((error: unknown) => failures.push(error))));
      }
      if (failures.length > 0) throw failures[0];
    });
    for (const [path, text] of texts) {
      const answer = answers.get(path);
      if (answer) findings.byFile.set(path, await located(session, path, text, answer));
      if (answer) findings.servers.add(server.name);
      const reason = answer ? server.caveat : failure;
      if (reason) findings.unchecked.push({ path, reason });
    }
  }
  return findings;
}
