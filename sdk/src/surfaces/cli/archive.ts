// `symgraft archive`: what an earlier `code_search` saw, from a later process.
import { ToolError } from "../../base/errors.js";
import { unknownName } from "../../base/input.js";
import { lineRange, plural, shorten } from "../../base/text.js";
import type { Host } from "../../hosts/host.js";
import { type Archive, type ArchivedCandidate, listArchives, readArchive } from "../../services/search/archive.js";
import { usageError } from "./arguments.js";
import type { Command } from "./command.js";
import { columns } from "./help.js";

async function listSearches(host: Host) {
  const archives = await listArchives(host);
  const rows = archives.map(({ id, input, selected, review, excluded, complete }): [string, string] => {
    const counts = `${selected} selected, ${review} to review, ${excluded} excluded${complete ? "" : ", partial"}`;
    return [id, `${counts}  ${shorten(JSON.stringify(input), 80)}`];
  });
  const text =
    rows.length > 0 ? columns(rows, "") : "No search of this folder is archived. `search --functions` makes one.";
  return { ok: true, text, archives };
}

function heading({ id, created, input, candidates, complete }: Archive): string {
  const found = `${plural(candidates.length, "candidate")}${complete ? "" : ", partial"}`;
  return `Search ${id} of ${created}: ${found}\n${JSON.stringify(input)}`;
}

function listCandidates(archive: Archive) {
  const rows = archive.candidates.map(({ decision, source_id }): [string, string] => [decision, source_id]);
  const candidates = archive.candidates.map(({ source: _, ...rest }) => rest);
  return { ok: true, text: `${heading(archive)}\n${columns(rows, "")}`.trimEnd(), ...archive, candidates };
}

function describe({ source_id, start_line, end_line, decision, answers, source }: ArchivedCandidate): string {
  const verdicts = Object.entries(answers).map(([id, answer]) => `${id}: ${answer}`);
  return `${[source_id, `lines ${lineRange(start_line, end_line)}`, decision, ...verdicts].join(", ")}\n${source}`;
}

function readCandidates(archive: Archive, id: string | undefined) {
  const candidates = archive.candidates.filter(({ source_id }) => id === undefined || source_id === id);
  if (id !== undefined && candidates.length === 0) {
    throw new ToolError("not_found", `The search has no ${id}. \`symgraft archive list ${archive.id}\` has its ids.`);
  }
  const text = [heading(archive), ...candidates.map(describe)].join("\n\n");
  return { ok: true, text, ...archive, candidates };
}

export const archive: Command = {
  usage: "<list|read> [archive] [id]",
  summary: "Open the archive of an earlier search of functions",
  examples: [
    "symgraft archive list",
    "symgraft archive list <archive>",
    "symgraft archive read <archive> src/payments.ts:chargeCard:12",
  ],
  flags: {},
  async run({ words: [action = "", name, id], open }) {
    if (action !== "list" && action !== "read") throw unknownName("archive command", action, ["list", "read"]);
    if (action === "list" && id !== undefined) throw usageError("`archive list` takes no id. Use `archive read`.");
    const { host } = await open();
    if (name === undefined) {
      if (action === "list") return listSearches(host);
      throw usageError("Name the archive to read. `symgraft archive list` has them.");
    }
    const found = await readArchive(host, name);
    return action === "list" ? listCandidates(found) : readCandidates(found, id);
  },
};
