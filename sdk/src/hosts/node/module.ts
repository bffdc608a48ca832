import { closeSync, fstatSync, openSync } from "node:fs";
import { readInto } from "./files.js";

/** Compiles a wasm file. V8 copies the bytes at once, so ours go back to the system without waiting for a collection. */
export function compileFile(file: URL): Promise<WebAssembly.Module> {
  const descriptor = openSync(file, "r");
  try {
    const { size } = fstatSync(descriptor);
    const buffer = new ArrayBuffer(size, { maxByteLength: size });
    const compiled = WebAssembly.compile(readInto(descriptor, Buffer.from(buffer, 0, size)));
    buffer.resize(0);
    return compiled;
  } finally {
    closeSync(descriptor);
  }
}
