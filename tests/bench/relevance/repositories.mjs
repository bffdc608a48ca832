// The labelled repositories: one JSON file each, in the folder of its set.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { cachedFolder, crateFolder, debianFolder, npmFolder, pypiFolder } from "../../support/real-code.mjs";

export const SETS = ["tuning", "held-out"];
const FETCH = { npm: npmFolder, pypi: pypiFolder, crate: crateFolder, debian: debianFolder };

/** A copy of the package without its built output, as a checkout would be. */
function checkout(name, { registry, package: spec, root = "", leaveOut = [] }) {
  const unpacked = FETCH[registry](spec);
  if (!unpacked) return undefined;
  const key = createHash("sha256").update([spec, root, leaveOut].join("\0")).digest("hex").slice(0, 8);
  const built = new Set(leaveOut.map((path) => join(unpacked, root, path)));
  const copy = (into) =>
    cpSync(join(unpacked, root), join(into, name), { recursive: true, filter: (path) => !built.has(path) });
  return join(cachedFolder(`repository-${name}-${key}`, copy), name);
}

/**
 * The repositories of a set. Each has a `name`, a `language`, `symbols` and `queries`, which both map to files, and
 * `folder()`, which fetches it once, or gives undefined if it comes from Debian and apt does not have it.
 */
export function repositories(set) {
  const labels = fileURLToPath(new URL(set, import.meta.url));
  return (existsSync(labels) ? readdirSync(labels).sort() : []).map((file) => {
    const name = basename(file, ".json");
    const repository = JSON.parse(readFileSync(join(labels, file), "utf8"));
    return { name, ...repository, folder: () => checkout(name, repository) };
  });
}
