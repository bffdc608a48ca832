// Picks the few files outside the code in which a project says what matters in it.
import type { ListedFile } from "../services/project/walk.js";

const MAX_PAGES = 32;
const MAX_MANIFESTS = 32;
const MAX_README_BYTES = 512 * 1024;
const MAX_PAGE_BYTES = 128 * 1024;

const README = /(^|\/)readme(\.(md|mdx|markdown|rst|rdoc|adoc|txt))?$/i;
const PAGE = /\.(md|mdx|markdown|rst|rdoc|adoc)$|(^|\/)docs?\/.*\.txt$/i;
const MANIFEST = /(^|\/)(package\.json|pyproject\.toml)$/;
/** These tell of the project's past or of its upkeep. */
const UPKEEP =
  /change-?log|changes|release|history|news|licen[cs]e|contributing|migrat|upgrad|conduct|security|(^|\/)\./i;
const INTRODUCTION = /intro|start|tutorial|guide|overview|usage|concept|architecture/i;

/** Lower for what a newcomer reads sooner. */
function distance(path: string): number {
  return path.split("/").length - (INTRODUCTION.test(path) || README.test(path) ? 2 : 0);
}

function nearest(files: ListedFile[], count: number): ListedFile[] {
  const ranked = files.map((file) => ({ file, distance: distance(file.path) }));
  ranked.sort((a, b) => a.distance - b.distance || (a.file.path < b.file.path ? -1 : 1));
  return ranked.slice(0, count).map(({ file }) => file);
}

/** The READMEs, pages and manifests under `folder` that the map reads. */
export function pickGuides(files: readonly ListedFile[], folder: string): ListedFile[] {
  const [pages, manifests]: [ListedFile[], ListedFile[]] = [[], []];
  const prefix = folder && `${folder}/`;
  for (const file of files) {
    if (file.failure || !file.path.startsWith(prefix)) continue;
    const path = file.path.slice(prefix.length);
    const most = README.test(path) ? MAX_README_BYTES : PAGE.test(path) ? MAX_PAGE_BYTES : 0;
    if (most > 0 && file.size <= most && !UPKEEP.test(path)) pages.push(file);
    else if (MANIFEST.test(path) && file.size <= MAX_PAGE_BYTES) manifests.push(file);
  }
  return [...nearest(pages, MAX_PAGES), ...nearest(manifests, MAX_MANIFESTS)];
}
