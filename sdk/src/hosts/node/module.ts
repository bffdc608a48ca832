import { closeSync, fstatSync, openSync, readSync } from "node:fs";

/** Compiles a wasm file. V8 copies the bytes at once, so ours go back to the system without waiting for a collection. */
export function compileFile(file: URL): Promise<WebAssembly.Module> {
  const descriptor = openSync(file, "r");
  try {
    const { size } = fstatSync(descriptor);
    const buffer = new ArrayBuffer(size, { maxByteLength: size });
    const bytes = new Uint8Array(buffer, 0, size);
    for (let done = 0, read = 1; done < size && read > 0; done += read) {
      read = readSync(descriptor, bytes, done, size - done, done);
    }
    const compiled = WebAssembly.compile(bytes);
    buffer.resize(0);
    return compiled;
  } finally {
    closeSync(descriptor);
  }
}
