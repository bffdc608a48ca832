// A file's bytes as the editor's text, and back.

export interface TextDocument {
  /** With `\n` between lines, and no BOM. */
  text: string;
  /** Why typing is off: the editor could not give the other bytes back as they are. */
  locked?: string;
  encode(text: string): Uint8Array;
}

function decode(bytes: Uint8Array): { raw: string; locked?: string } {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const utf16 = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : undefined;
  if (utf16) return { raw: new TextDecoder(utf16).decode(bytes), locked: "UTF-16" };
  if (bytes.includes(0)) return { raw: "", locked: "binary" };
  try {
    return { raw: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes) };
  } catch {
    return { raw: new TextDecoder("windows-1252").decode(bytes), locked: "not UTF-8" };
  }
}

export function readDocument(bytes: Uint8Array | null | undefined): TextDocument {
  const { raw, locked } = decode(bytes ?? new Uint8Array());
  const bom = raw.startsWith("\ufeff") ? "\ufeff" : "";
  const [ending = "\n", other] = new Set(raw.match(/\r\n?|\n/g));
  return {
    text: raw.slice(bom.length).replace(/\r\n?/g, "\n"),
    locked: locked ?? (other && "mixed line endings"),
    encode: (text) => new TextEncoder().encode(bom + text.replaceAll("\n", ending)),
  };
}
