// What the searches share: reading `path` and `glob`, and naming what was left out.
import type { ScopeInput, SkippedFile } from "../../../wasm/bindings.js";
import { shorten } from "../../base/text.js";
import { relativePath } from "../../hosts/paths.js";
import type { Session } from "../session.js";

const NAMED_SKIPS = 5;

function readGlob(given: string, roots: readonly string[]): string | undefined {
  const [, negation = "", rest = ""] = /^(!?)(.*)$/s.exec(given.trim()) ?? [];
  // A backslash before a bracket escapes it; any other is a Windows separator.
  const written = rest.replace(/\\([[\]()])/g, "[$1]").replaceAll("\\", "/");
  const glob = relativePath(written, roots);
  if (glob === "") return undefined;
  if (written.endsWith("/")) return `${negation}${glob}/**`;
  // `./*.ts` stays at the top, where `*.ts` would match at any depth.
  return `${negation}${written.includes("/") ? "/" : ""}${glob}`;
}

export async function readScope(session: Session, path = "", glob = ""): Promise<ScopeInput> {
  return { path: await session.resolve(path), glob: readGlob(glob, session.host.roots) };
}

export function isWholeProject({ path, glob }: ScopeInput): boolean {
  return path === "" && glob === undefined;
}

export function describeSkip({ path, reason }: SkippedFile): string {
  return `${shorten(path, 200)} was skipped: ${shorten(reason, 160)}`;
}

export function skipNotes(skipped: SkippedFile[]): string[] {
  const more = skipped.length - NAMED_SKIPS;
  const named = skipped.slice(0, NAMED_SKIPS).map((file) => `[${describeSkip(file)}]`);
  return more > 0 ? [...named, `[${more} more were skipped; narrow the glob to have them named]`] : named;
}

/** As many whole blocks as fit in `limit` characters, with a line break after each. */
export function fitting(blocks: readonly string[], limit: number): string[] {
  let length = 0;
  const end = blocks.findIndex((block) => {
    length += block.length + 1;
    return length > limit;
  });
  return blocks.slice(0, end < 0 ? undefined : end);
}
