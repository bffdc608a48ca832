// Lays a unified diff out for a card, of which VS Code shows only the first few lines until it is expanded.
import { clip } from "../../../sdk/src/base/text.js";
import { codeBlock, codeSpan } from "./markdown.js";

const CARD_CHARACTERS = 30_000;

function partsOf(diff: string): string[] {
  return diff.split(/(?<=\n)(?=diff --git )/).filter(Boolean);
}

function isAbout(part: string, paths: readonly string[]): boolean {
  const title = part.split("\n", 1)[0] ?? "";
  return paths.some((path) => title.includes(` a/${path} b/`) || title.endsWith(` b/${path}`));
}

/** So that they are read first. */
export function withSensitiveFirst(diff: string, sensitive: readonly string[]): string {
  const rank = (part: string): number => Number(!isAbout(part, sensitive));
  return partsOf(diff.replaceAll("\r\n", "\n"))
    .sort((a, b) => rank(a) - rank(b))
    .join("");
}

/** A file's name, what its header says beside the name, and its hunks from the first changed line on. */
function readPart(part: string): { name: string; body: string } {
  const [title = "", ...lines] = part.replace(/\n$/, "").split("\n");
  const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
  const header = firstHunk < 0 ? lines : lines.slice(0, firstHunk);
  const hunks = lines.slice(header.length);
  const notes = header.filter((line) => !/^(--- |\+\+\+ |index )/.test(line));
  const firstChange = hunks.findIndex((line) => /^[+-]/.test(line));
  const name = /^diff --git a\/(.*) b\/\1$/.exec(title)?.[1] ?? title.replace("diff --git ", "");
  return { name, body: [...notes, ...hunks.slice(Math.max(0, firstChange))].join("\n") };
}

function shown(diff: string): string {
  return clip(diff, CARD_CHARACTERS, "the Changes view shows all of it afterwards");
}

export function diffAsMarkdown(diff: string): string {
  const files = partsOf(shown(diff)).map(readPart);
  return files.map(({ name, body }) => `${codeSpan(name)}\n\n${codeBlock(body, "diff")}`).join("\n\n");
}
