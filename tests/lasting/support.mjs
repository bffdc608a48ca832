// One root and one cache folder, for workspaces that follow each other.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openWorkspace } from "symgraft";
import { assertOk, scratchFolder, writeFiles } from "../support/workspace.mjs";

export const fn = (name, value) => `export function ${name}() {\n  return ${value};\n}\n`;

export function project(t, files) {
  const opened = [];
  t.after(() => Promise.all(opened.map((ws) => ws.close())));
  const [root, cacheDir] = [scratchFolder(t, files), scratchFolder(t)];
  const open = async (options) => {
    opened.push(await openWorkspace(root, { cacheDir, resume: "task", ...options }));
    return opened.at(-1);
  };
  /** The paths of the stored records on a shelf, or on all. */
  const records = (shelf = "") =>
    readdirSync(cacheDir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name !== ".gitignore" && entry.parentPath.endsWith(shelf))
      .map((entry) => join(entry.parentPath, entry.name));
  const read = (path) => readFileSync(join(root, path), "utf8");
  return { root, cacheDir, open, records, read, write: (changes) => writeFiles(root, changes) };
}

export function setBody(ws, name, value, more) {
  return ws.call("ast_edit", { action: "set_body", name, newCode: `return ${value};`, ...more });
}

/** Each changed file as `path status by`, and where it was moved from. */
export async function reviewed(ws, input = {}) {
  const { files } = assertOk(await ws.call("review_changes", input));
  return files.map(({ path, status, by, moved_from }) => [path, status, by, moved_from].filter(Boolean).join(" "));
}
