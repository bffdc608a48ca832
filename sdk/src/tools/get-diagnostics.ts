import { TEXT_LIMIT } from "../base/text.js";
import { ChangeTracker, isAgent } from "../services/changes/tracker.js";
import type { CallContext } from "../services/session.js";
import { isFolder } from "../services/symbols/locate.js";
import { affectedBy } from "../services/types/affected.js";
import { type Diagnostic, decode, diagnose, type Unchecked } from "../services/types/diagnostics.js";
import { describeFindings } from "../services/types/report.js";
import { LanguageServers, TimeLimit } from "../services/types/servers.js";
import type { Tool } from "./tool.js";

export interface GetDiagnosticsInput {
  /** A file or a folder. By default the files that the caller changed, and those that depend on them. */
  path?: string;
}

export interface GetDiagnosticsData {
  diagnostics: Diagnostic[];
  /** True if nothing is unchecked. */
  complete: boolean;
  unchecked: Unchecked[];
}

async function changedAndDependent(context: CallContext): Promise<string[]> {
  const { session } = context;
  const changes = new Map<string, (string | null)[]>();
  for (const path of await session.service(ChangeTracker).paths()) {
    const { states = [], isForgotten } = (await session.service(ChangeTracker).timeline(path)) ?? {};
    if (!states.some(({ by }) => isAgent(by)) && !isForgotten) continue;
    const ends = [states[0], states.at(-1)].map((it) => decode(session, path, it?.bytes ?? null).catch(() => ""));
    const [first = null, last = null] = await Promise.all(ends);
    changes.set(path, [first, last]);
  }
  return changes.size > 0 ? affectedBy(context, changes, true) : [];
}

async function filesAt({ session, signal }: CallContext, given: string) {
  const [servers, path] = [session.service(LanguageServers), await session.resolve(given)];
  const files = await servers.files(path, signal);
  if (!(await isFolder(session, path))) return { paths: [path], unread: [] };
  const unread = files.flatMap(({ path, failure }) => (failure ? [{ path, reason: failure }] : []));
  return {
    paths: files
      .filter((it) => !it.failure && servers.languageOf(it.path))
      .map((it) => it.path)
      .sort(),
    unread,
  };
}

export const getDiagnostics: Tool<GetDiagnosticsInput, GetDiagnosticsData> = {
  description:
    "Type errors from the project's language server, faster than running its checker. Default: the files you changed and their dependents.",
  readOnly: true,
  inputSchema: { type: "object", properties: { path: { type: "string", description: "File or folder" } } },

  async run({ path }, context) {
    const { paths, unread } = path
      ? await filesAt(context, path)
      : { paths: await changedAndDependent(context), unread: [] };
    const findings = await diagnose(new TimeLimit(context), paths, new Map(), false);
    findings.unchecked.push(...unread);
    const diagnostics = [...findings.byFile.values()].flat().map(({ source: _source, ...diagnostic }) => diagnostic);
    const text = describeFindings(diagnostics, findings, "type error", "give a narrower `path`", TEXT_LIMIT);
    const hint = !path && paths.length === 0 ? " You have changed no code; give a `path`." : "";
    return { text: text + hint, diagnostics, complete: findings.unchecked.length === 0, unchecked: findings.unchecked };
  },
};
