// Git may store with LF what stands in the working tree with CRLF. A review compares like with like.
import { fields, type RunGit } from "./git-process.js";

export interface Stored {
  path: string;
  bytes: Buffer;
  /** The file in the working tree. */
  now: Buffer;
}

const ATTRIBUTES = ["text", "eol", "ident", "working-tree-encoding"];

/** Each stored line takes the ending that it has now, and one that is gone takes the commoner ending. */
function withEndingsOf(stored: Buffer, now: Buffer): Buffer {
  const endings = new Map<string, string[]>();
  let lead = 0;
  for (const [, line = "", ending = ""] of now.toString("latin1").matchAll(/([^\n]*?)(\r?\n|$)/g)) {
    if (ending === "") continue;
    endings.get(line)?.push(ending) ?? endings.set(line, [ending]);
    lead += ending === "\n" ? -1 : 1;
  }
  for (const inOrder of endings.values()) inOrder.reverse();
  const lines = stored.toString("latin1").split("\n");
  const last = lines.pop();
  const ended = lines.map((line) => line + (endings.get(line)?.pop() ?? (lead >= 0 ? "\r\n" : "\n")));
  return Buffer.from(ended.join("") + last, "latin1");
}

/** The stored content of each file, in the form that git takes to be the same as the working tree's. */
export async function asCheckedOut(git: RunGit, commit: string, files: Stored[]): Promise<Buffer[]> {
  if (files.length === 0) return [];
  const input = files.map(({ path }) => `${path}\0`).join("");
  const [attributes, autocrlf] = await Promise.all([
    git(["check-attr", "-z", "--stdin", ...ATTRIBUTES], { input }).then(fields),
    git(["config", "core.autocrlf"], { ifMissing: "false" }),
  ]);
  const convertsAll = !/^(false|no|off|0)$/i.test(String(autocrlf).trim());
  const results: Buffer[] = [];
  for (const [index, { path, bytes, now }] of files.entries()) {
    const [text, eol, ...others] = ATTRIBUTES.map((_, nth) => attributes[(index * ATTRIBUTES.length + nth) * 3 + 2]);
    const isSet = (value: string | undefined): boolean => value !== "unspecified" && value !== "unset";
    const isText = text === "set" || (text !== "unset" && !bytes.includes(0));
    if (others.some(isSet)) results.push(await git(["cat-file", "--filters", `${commit}:./${path}`]));
    else results.push(isText && (convertsAll || isSet(text) || isSet(eol)) ? withEndingsOf(bytes, now) : bytes);
  }
  return results;
}
