// Vectors of one byte a number, which take a quarter of the memory and the disk.

const MAX_DIMENSIONS = 16_384;
const LARGEST_BYTE = 127;

export interface Vector {
  values: Int8Array;
  /** What gives `values` a length of 1. */
  scale: number;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function dot(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum = (sum + (a[index] ?? 0) * (b[index] ?? 0)) | 0;
  return sum;
}

function quantized(numbers: unknown): Vector {
  if (!isList(numbers) || numbers.length === 0) throw new Error("a vector is not a list of numbers");
  if (numbers.length > MAX_DIMENSIONS) throw new Error(`a vector has more than ${MAX_DIMENSIONS} numbers`);
  let largest = 0;
  for (let index = 0; index < numbers.length; index++) {
    const number = numbers[index];
    if (typeof number !== "number" || !Number.isFinite(number)) throw new Error("a vector holds what is no number");
    largest = Math.max(largest, Math.abs(number));
  }
  const values = new Int8Array(numbers.length);
  for (let index = 0; index < values.length; index++) {
    values[index] = Math.round((Number(numbers[index]) / largest) * LARGEST_BYTE);
  }
  return { values, scale: largest > 0 ? Math.fround(1 / Math.sqrt(dot(values, values))) : 0 };
}

/** Throws unless an embedder's reply is `count` vectors of one length. */
export function readVectors(reply: unknown, count: number): Vector[] {
  if (!Array.isArray(reply)) throw new Error("its reply is not a list of vectors");
  if (reply.length !== count) throw new Error(`the number of vectors is ${reply.length}, and that of texts ${count}`);
  const vectors = Array.from(reply, quantized);
  if (new Set(vectors.map(({ values }) => values.length)).size > 1) throw new Error("its vectors differ in length");
  return vectors;
}

export function cosine(a: Vector, b: Vector): number {
  return dot(a.values, b.values) * a.scale * b.scale;
}
