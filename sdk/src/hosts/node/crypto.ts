import { createRequire } from "node:module";

/** Loaded on first use: an edit of one file has no need of it, and it takes milliseconds to load. */
export function crypto(): typeof import("node:crypto") {
  return createRequire(process.execPath)("node:crypto");
}
