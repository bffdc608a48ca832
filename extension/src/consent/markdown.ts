// Puts a model's or a user's text into a message so that it stays text, and all of it can be seen.

/** Spells out what would hide or reorder text: control characters, direction marks, zero-width spaces. */
export function visible(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

function fenceFor(text: string, least: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((longest, run) => Math.max(longest, run.length + 1), least));
}

export function codeBlock(text: string, language: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${visible(text)}\n${fence}`;
}

export function codeSpan(text: string): string {
  const fence = fenceFor(text, 1);
  return `${fence} ${visible(text).replaceAll("\n", "\\n")} ${fence}`;
}
