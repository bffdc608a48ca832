// The text that a model reads: bounded, with each cut marked.

export const TEXT_LIMIT = 8000;

/** Never splits a surrogate pair. */
function head(text: string, length: number): string {
  return text.slice(0, Math.max(0, length)).replace(/[\ud800-\udbff]$/, "");
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${head(text, length - 1)}…`;
}

/** Whole lines up to `limit` characters, then a mark that says how to get the rest. */
export function clip(text: string, limit: number, howToGetRest: string): string {
  if (text.length <= limit) return text;
  const start = head(text, limit - howToGetRest.length - 50);
  const kept = start.slice(0, start.includes("\n") ? start.lastIndexOf("\n") : undefined);
  return `${kept}\n[cut: ${text.length - kept.length} more characters; ${howToGetRest}]`;
}

/** The first few, and how many more there are. */
export function listSome(items: readonly string[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

export function shortVersion(version: string): string {
  return version.slice(0, 8);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function lineRange(start: number, end: number): string {
  return start === end ? `${start}` : `${start}-${end}`;
}
