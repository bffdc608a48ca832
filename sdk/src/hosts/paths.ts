import { ToolError } from "../base/errors.js";
import { hostErrors } from "./host.js";

const DRIVE = /^[a-z]:\//i;

function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of path.split("/")) {
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return segments;
}

/** A path as a model may write it, made relative to the root, with `/`. It does no IO. */
export function relativePath(given: string, roots: readonly string[]): string {
  if (given.includes("\0")) throw new ToolError("invalid_input", "The path holds a NUL character. Remove it.");
  const path = given.replaceAll("\\", "/");
  const segments = segmentsOf(path);
  if (segments[0] === "..") throw hostErrors.outside(given);
  if (!path.startsWith("/") && !DRIVE.test(path)) return segments.join("/");
  const fold = (text: string): string => (DRIVE.test(path) ? text.toLowerCase() : text);
  for (const root of roots) {
    const prefix = segmentsOf(root.replaceAll("\\", "/"));
    if (prefix.every((segment, index) => fold(segment) === fold(segments[index] ?? ""))) {
      return segments.slice(prefix.length).join("/");
    }
  }
  throw hostErrors.outside(given);
}

/** Also in the spellings that macOS and Windows take for the same folder. */
export function ensureWritable(path: string): void {
  if (/(^|\/)(\.git[. ]*|git~1)(\/|:|$)/i.test(path)) {
    throw new ToolError("protected_path", "Nothing under .git is written. Use a git command instead.", { path });
  }
}
