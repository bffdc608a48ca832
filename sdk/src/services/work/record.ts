// A stored record: a SHA-256 of all that follows it, the format's version, and the key and value in MessagePack.

import { decode, encode } from "@msgpack/msgpack";
import { digest, hexDigest } from "../../base/digest.js";
import { sameBytes } from "../../hosts/host.js";

const VERSION = 1;
const HASH_BYTES = 32;

export type Reading<T> = { key: string; value: T } | "damaged" | "newer";

export async function writeRecord(key: string, value: unknown): Promise<Uint8Array> {
  const body = encode({ key, value }, { ignoreUndefined: true });
  const record = new Uint8Array(HASH_BYTES + 1 + body.length);
  record[HASH_BYTES] = VERSION;
  record.set(body, HASH_BYTES + 1);
  record.set(await digest("SHA-256", record.subarray(HASH_BYTES)));
  return record;
}

export async function readRecord<T>(record: Uint8Array): Promise<Reading<T>> {
  if (!sameBytes(record.subarray(0, HASH_BYTES), await digest("SHA-256", record.subarray(HASH_BYTES))))
    return "damaged";
  if (record[HASH_BYTES] !== VERSION) return "newer";
  return decode(record.subarray(HASH_BYTES + 1)) as { key: string; value: T };
}

/** A key that every file system takes as it is stands for itself, so that a listing need not read its record. */
export async function nameOf(key: string): Promise<string> {
  if (/^[a-z0-9]+-[a-z0-9-]+$/.test(key) && key.length <= 64) return key;
  return `_${(await hexDigest("SHA-256", new TextEncoder().encode(key))).slice(0, 32)}`;
}
