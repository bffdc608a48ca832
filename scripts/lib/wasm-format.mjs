// Reads and writes the few parts of the wasm binary format that the build rearranges.

export const SECTION = { custom: 0, code: 10, data: 11 };
const HEADER_BYTES = 8;

export class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  /** Unsigned LEB128. */
  number() {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      value += (byte & 0x7f) * 2 ** shift;
      if (byte < 0x80) return value;
    }
  }

  /** A length, then that many bytes. The result shares the reader's memory. */
  sized() {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}

export function number(value) {
  return value < 0x80 ? Buffer.of(value) : Buffer.of((value & 0x7f) | 0x80, ...number(value >>> 7));
}

export function sized(...parts) {
  const content = Buffer.concat(parts);
  return Buffer.concat([number(content.length), content]);
}

export function section(wasm, wanted) {
  return sections(wasm).find(({ id }) => id === wanted).content;
}

function sections(wasm) {
  const [reader, all] = [new Reader(wasm.subarray(HEADER_BYTES)), []];
  while (reader.at < reader.bytes.length) all.push({ id: reader.number(), content: reader.sized() });
  return all;
}

/** The module with this as its only custom section. */
export function withCustomSection(wasm, name, content) {
  const kept = sections(wasm).filter(({ id }) => id !== SECTION.custom);
  kept.push({ id: SECTION.custom, content: Buffer.concat([sized(Buffer.from(name)), content]) });
  return Buffer.concat([wasm.subarray(0, HEADER_BYTES), ...kept.flatMap((it) => [number(it.id), sized(it.content)])]);
}
