// Enough of a function to choose it by: its signature, what its comment says, and the lines that matched.
import { shorten } from "../../base/text.js";
import type { Candidate } from "./candidate.js";

const MOST_SIGNATURE_LINES = 12;
const MATCHING_LINES = 2;
/** A word's start stands for its other forms. */
const STEM_LENGTH = 5;

/** The index of its first line, and of the line after it. */
function signatureLines(lines: string[]): [number, number] {
  const first = Math.max(
    0,
    lines.findIndex((line) => /^\s*[^@\s]/.test(line)),
  );
  let depth = 0;
  const length = lines.slice(first, first + MOST_SIGNATURE_LINES).findIndex((line) => {
    depth += line.split("(").length - line.split(")").length;
    return depth <= 0 || /(=>|\))\s*\{\s*$/.test(line);
  });
  return [first, first + Math.max(0, length) + 1];
}

export function signatureOf({ source }: Candidate): string {
  const lines = source.split("\n");
  const joined = lines.slice(...signatureLines(lines)).join(" ");
  return shorten(joined.replace(/\s+/g, " ").replace(/\( /g, "(").replace(/,? \)/g, ")").trim(), 200);
}

/** Of the comment above it, or of a docstring. */
function firstSentence(comment: string, body: string[]): string {
  const docstring = /^\s*[ru]?("""|''')([\s\S]*?)(\1|$)/.exec(body.slice(0, 10).join("\n"))?.[2];
  const lines = (docstring ?? comment)
    .split("\n")
    .map((line) => line.replace(/^\s*(\/[/*!]+|\*+(?!\/)|#+)|\*\/\s*$|<\/?summary>/g, "").trim());
  const [paragraph = ""] = lines
    .join("\n")
    .trim()
    .split(/\n\n|\n@/);
  return shorten(paragraph.replace(/\s+/g, " ").split(/(?<=\.) /)[0] ?? "", 140);
}

/** `asked` is the query or the pattern, of which only the words count. */
export function details({ source, comment, start_line }: Candidate, asked: string): string[] {
  const lines = source.split("\n");
  const [, bodyStart] = signatureLines(lines);
  const body = lines.slice(bodyStart);
  const sentence = firstSentence(comment, body);
  const words =
    asked
      .replace(/\\\w/g, " ")
      .toLowerCase()
      .match(/[\p{L}\d]{3,}/gu) ?? [];
  const stems = [...new Set(words.map((word) => word.slice(0, STEM_LENGTH)))];
  const hits = body
    .map((line, index) => ({
      index,
      text: line.trim(),
      count: stems.filter((it) => line.toLowerCase().includes(it)).length,
    }))
    .filter(({ text, count }) => count > 0 && !(sentence && text.includes(sentence.slice(0, 30))))
    .sort((a, b) => b.count - a.count)
    .slice(0, MATCHING_LINES)
    .sort((a, b) => a.index - b.index);
  const shown = hits.map(({ index, text }) => `${start_line + bodyStart + index}: ${shorten(text, 100)}`);
  return [...(sentence ? [sentence] : []), ...shown];
}
