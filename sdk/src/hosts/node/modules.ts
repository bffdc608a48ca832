import { closeSync, fstatSync, openSync, readFileSync } from "node:fs";
import { urlOf } from "../../../wasm/urls.js";
import { cached, ENGINE_FILE, type ModuleLoader } from "../../engine/modules.js";
import { readInto } from "./files.js";

/** Compiles a wasm file. V8 copies the bytes at once, so ours go back to the system without waiting for a collection. */
async function compileFile(file: URL): Promise<WebAssembly.Module> {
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

/** A grammar is small, and is compiled at once so that the call which needs it can go on. */
export const loadFromDisk: ModuleLoader = cached((file) =>
  file === ENGINE_FILE ? compileFile(urlOf(file)) : new WebAssembly.Module(readFileSync(urlOf(file))),
);
