// Tells a mistyped import of the project's own code from a package that is not installed.
import { distance } from "fastest-levenshtein";
import { childOf, foldersOf } from "../../hosts/host.js";
import type { Session } from "../session.js";

const MANIFEST = /^(?:package\.json|pyproject\.toml|setup\.(?:py|cfg)|requirements.*\.txt|Pipfile|Gemfile|go\.mod)$/;
/** Shorter names are too often one letter from another. */
const MIN_NEAR_LENGTH = 4;

/** One letter is wrong, or two have changed places. */
function isNear(a: string, b: string): boolean {
  const letters = (word: string): string => [...word].sort().join("");
  return a.length >= MIN_NEAR_LENGTH && a !== b && distance(a, b) <= (letters(a) === letters(b) ? 2 : 1);
}

/** `name` was not found. `importer` is the file that asked for it, where that is known. */
export async function isOwnModule(session: Session, name: string, cwd: string, importer = ""): Promise<boolean> {
  const list = async (folder: string) => (await session.host.list(folder).catch(() => null)) ?? [];
  const importerFolder = await session.resolve(importer).catch(() => "");
  const folders = new Set(["", ...foldersOf(`${cwd}/`), ...foldersOf(importerFolder)]);
  const [top = "", ...below] = name.split(name.includes("/") ? "/" : ".");
  let isOwn = false;
  let isDeclared = false;
  for (const folder of folders) {
    for (const entry of (await list(folder)).filter((it) => MANIFEST.test(it.name))) {
      const bytes = await session.host.read(childOf(folder, entry.name)).catch(() => null);
      const text = new TextDecoder().decode(bytes ?? undefined);
      const own = /^(?:module +| *name *= *"|[ \t{]*"name" *: *")([^\s"]+)/m.exec(text)?.[1];
      if (own !== undefined && name.startsWith(`${own}/`)) return true;
      isDeclared ||=
        own !== top &&
        text
          .toLowerCase()
          .split(/[^\w@]+/)
          .includes(top.toLowerCase());
    }
    for (const sources of [folder, childOf(folder, "src"), childOf(folder, "lib")]) {
      for (const entry of await list(sources)) {
        // Only Python and Ruby import a file of the project by a bare name.
        const module = /\.(?:py|rb)$/.test(importer) ? /^(.*)\.(?:py|rb)$/.exec(entry.name)?.[1] : undefined;
        const isPackage = entry.kind === "directory" && !entry.name.startsWith(".");
        if (isPackage && entry.name === top && below.length > 0) isOwn = true;
        else if (module !== undefined) isOwn ||= isNear(top, module);
        else if (isPackage && importer.endsWith(".py") && isNear(top, entry.name)) {
          isOwn ||= (await list(childOf(sources, entry.name))).some((it) => it.name === "__init__.py");
        }
      }
    }
  }
  return isOwn && !isDeclared;
}
