// Much of the module's data is tables of rising numbers, Unicode's above all. Stored as differences,
// with the bytes of like significance together, they take less than half as much after gzip.
import { deflateRawSync } from "node:zlib";
import { Reader, SECTION, section, withCustomSection } from "./wasm-format.mjs";

const BLOCK_WORDS = 2048;
const WORTHWHILE_BYTES = 200;

function packed(block, stride) {
  const out = Buffer.alloc(block.length);
  for (let word = 0; word < BLOCK_WORDS; word++) {
    const difference = block.readInt32LE(word * 4) - (word < stride ? 0 : block.readInt32LE((word - stride) * 4));
    for (let plane = 0; plane < 4; plane++) out[plane * BLOCK_WORDS + word] = difference >> (plane * 8);
  }
  return out;
}

/** The module with its tables packed, and a custom section that lists them: an address and a stride for each block. */
export function packTables(original) {
  const wasm = Buffer.from(original);
  const data = new Reader(section(wasm, SECTION.data));
  const list = [];
  for (let segments = data.number(); segments > 0; segments--) {
    const [kind, instruction, address, end] = [data.number(), data.number(), data.number(), data.number()];
    if (kind !== 0 || instruction !== 0x41 || end !== 0x0b) throw new Error("A data segment has no constant address.");
    const bytes = data.sized();
    for (let at = -address & 3; at + BLOCK_WORDS * 4 <= bytes.length; at += BLOCK_WORDS * 4) {
      const block = bytes.subarray(at, at + BLOCK_WORDS * 4);
      const [best] = [1, 2, 3, 4]
        .map((stride) => ({ stride, size: deflateRawSync(packed(block, stride)).length }))
        .sort((a, b) => a.size - b.size);
      if (best.size + WORTHWHILE_BYTES > deflateRawSync(block).length) continue;
      block.set(packed(block, best.stride));
      list.push(address + at, best.stride);
    }
  }
  return withCustomSection(wasm, "packed", Buffer.from(Uint32Array.from(list).buffer));
}

/** The inverse, as source for the glue, which runs it on each new instance. */
export const UNPACK_TABLES = `function unpackTables(module, memory) {
  const list = new Uint32Array(WebAssembly.Module.customSections(module, "packed")[0] ?? 0);
  for (let nth = 0; nth < list.length; nth += 2) {
    const planes = new Uint8Array(memory.buffer, list[nth], ${BLOCK_WORDS * 4}).slice();
    const words = new Int32Array(memory.buffer, list[nth], ${BLOCK_WORDS});
    const stride = list[nth + 1];
    for (let at = 0; at < ${BLOCK_WORDS}; at++) {
      const low = planes[at] | (planes[at + ${BLOCK_WORDS}] << 8);
      const high = planes[at + ${BLOCK_WORDS * 2}] | (planes[at + ${BLOCK_WORDS * 3}] << 8);
      words[at] = (low | (high << 16)) + (at < stride ? 0 : words[at - stride]);
    }
  }
}`;
