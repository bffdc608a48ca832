// The bytes in which vectors rest on disk: chunks that stand alone, so that any process may append one.
//
//   mark 4 | dimensions 4 | count 4 | checksum 8 | count × (key 8 | scale 4 | one byte a dimension)
import { digest } from "../../../base/digest.js";
import type { Vector } from "./vector.js";

/** Raise the digit when the layout changes. */
const MARK = new TextEncoder().encode("SGV1");
const CHECKSUM_AT = 12;
const HEAD_BYTES = 20;
const ENTRY_HEAD_BYTES = 12;

export type Entry = readonly [key: number, vector: Vector];

export function entryBytes(dimensions: number): number {
  return ENTRY_HEAD_BYTES + dimensions;
}

/** It covers the embedder's identity too, so that another's chunk reads as damage. */
async function checksum(identity: string, chunk: Uint8Array): Promise<Uint8Array> {
  const body = await digest("SHA-256", chunk.subarray(HEAD_BYTES));
  const all = new TextEncoder().encode(`${identity} ${chunk.subarray(0, CHECKSUM_AT).join()} ${body.join()}`);
  return (await digest("SHA-256", all)).subarray(0, HEAD_BYTES - CHECKSUM_AT);
}

export async function encodeChunk(identity: string, dimensions: number, entries: Entry[]): Promise<Uint8Array> {
  const chunk = new Uint8Array(HEAD_BYTES + entries.length * entryBytes(dimensions));
  const view = new DataView(chunk.buffer);
  chunk.set(MARK);
  view.setUint32(4, dimensions);
  view.setUint32(8, entries.length);
  for (const [index, [key, { scale, values }]] of entries.entries()) {
    const at = HEAD_BYTES + index * entryBytes(dimensions);
    view.setFloat64(at, key);
    view.setFloat32(at + 8, scale);
    chunk.set(values, at + ENTRY_HEAD_BYTES);
  }
  chunk.set(await checksum(identity, chunk), CHECKSUM_AT);
  return chunk;
}

function holds(bytes: Uint8Array, at: number, part: Uint8Array): boolean {
  return part.every((byte, index) => bytes[at + index] === byte);
}

/** The first sound chunk in `bytes`, if they begin with one. Its vectors share their memory. */
async function decodeChunk(
  identity: string,
  bytes: Uint8Array,
): Promise<{ entries: Entry[]; size: number } | undefined> {
  if (bytes.length < HEAD_BYTES || !holds(bytes, 0, MARK)) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [dimensions, count] = [view.getUint32(4), view.getUint32(8)];
  const size = HEAD_BYTES + count * entryBytes(dimensions);
  if (size > bytes.length || !holds(bytes, CHECKSUM_AT, await checksum(identity, bytes.subarray(0, size)))) {
    return undefined;
  }
  const entries = Array.from({ length: count }, (_, index): Entry => {
    const at = HEAD_BYTES + index * entryBytes(dimensions);
    const values = new Int8Array(bytes.buffer, bytes.byteOffset + at + ENTRY_HEAD_BYTES, dimensions);
    return [view.getFloat64(at), { scale: view.getFloat32(at + 8), values }];
  });
  return { entries, size };
}

function nextMark(bytes: Uint8Array, from: number): number {
  const first = MARK[0] ?? 0;
  let at = bytes.indexOf(first, from);
  while (at >= 0 && !holds(bytes, at, MARK)) at = bytes.indexOf(first, at + 1);
  return at < 0 ? bytes.length : at;
}

/** Damage costs only the chunks that it touches. */
export async function decodeChunks(
  identity: string,
  bytes: Uint8Array,
): Promise<{ entries: Entry[]; isDamaged: boolean }> {
  const chunks: Entry[][] = [];
  let isDamaged = false;
  for (let at = 0; at < bytes.length; ) {
    const chunk = await decodeChunk(identity, bytes.subarray(at));
    if (chunk) chunks.push(chunk.entries);
    else isDamaged = true;
    at = chunk ? at + chunk.size : nextMark(bytes, at + 1);
  }
  return { entries: chunks.flat(), isDamaged };
}
