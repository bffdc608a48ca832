import { createRequire } from "node:module";

let loaded: typeof import("node:crypto") | undefined;

/** Loaded on first use: an edit of one small file has no need of it, and it takes milliseconds to load. */
export function crypto(): typeof import("node:crypto") {
  loaded ??= createRequire(process.execPath)("node:crypto") as typeof import("node:crypto");
  return loaded;
}

export function sha256(content: Uint8Array | string): string {
  return crypto().createHash("sha256").update(content).digest("hex");
}
