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

const WINDOWS_ROOT = /^(?:[a-z]:|\\\\)/i;
const WINDOWS_NAME_FAULTS: [RegExp, string][] = [
  [/[<>:"|?*]|[^ -\uffff]/, 'may not hold a control character or any of < > : " | ? *'],
  [/[. ]$/, "may not end in a dot or a space"],
  [
    /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[1-9¹²³]) *(?:\.|$)/i,
    "is that of a device, whatever its extension",
  ],
];

/** Node would make such a file, or a hidden stream of another, and git, Explorer and compilers could not open it. */
export function ensureCreatable(path: string, roots: readonly string[]): void {
  if (!roots.some((root) => WINDOWS_ROOT.test(root))) return;
  for (const name of path.split("/")) {
    const fault = WINDOWS_NAME_FAULTS.find(([pattern]) => pattern.test(name))?.[1];
    if (fault) throw new ToolError("invalid_input", `On Windows this name ${fault}. Choose another.`, { path });
  }
}
