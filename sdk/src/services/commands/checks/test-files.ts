// Tells test files by the customs of each language.

const TEST_NAME =
  /[._-](?:test|spec)\.[cm]?[jt]sx?$|(?:^|\/)test_[^/]*\.(?:py|rb)$|_(?:test|spec)\.(?:py|rb|go)$|(?:Tests?|Spec|\/Test[A-Z]\w*)\.(?:java|kt|groovy|scala|cs|fs|vb|php)$/;
const IN_TEST_FOLDER = /(?:^|\/)(?:__tests__|tests?)\/.*\.(?:[cm]?[jt]sx?|rs)$/;
/** Folders that say nothing of which code a test is for. */
const GENERIC_FOLDER = /^(?:src|lib|app|main|java|kotlin|_*tests?_*|specs?|unit)$/i;

export function isTestFile(path: string, text: string): boolean {
  if (path.endsWith(".rs")) return /^[ \t]*#\[(?:\w+::)?test\b/m.test(text) || /(?:^|\/)tests\/[^/]+$/.test(path);
  // Helpers lie in the same folders.
  return TEST_NAME.test(path) || (IN_TEST_FOLDER.test(path) && /\b(?:it|test|describe)[(.]/.test(text));
}

function partsOf(path: string): { folders: string[]; stem: string; language: string } {
  const folders = path.split("/");
  const [, stem = "", extension = ""] = /^(.*)\.(\w+)$/.exec(folders.pop() ?? "") ?? [];
  return {
    folders: folders.filter((name) => !GENERIC_FOLDER.test(name)).map((name) => name.replace(/\.\w*Tests?$/, "")),
    stem,
    language: extension.replace(/^(?:[cm]?[jt]sx?|vue|svelte)$/, "js").replace(/^kt$/, "java"),
  };
}

/** The test file that is named after `file`, in the folder that is most like its own and names no other code. */
export function testFileAmong(paths: string[], file: string): string | undefined {
  const source = partsOf(file);
  const named = paths.filter(
    (path) => path.includes(source.stem) && (TEST_NAME.test(path) || IN_TEST_FOLDER.test(path)),
  );
  const tests = named
    .map((path) => ({ path, ...partsOf(path) }))
    .filter(
      ({ folders, stem, language }) =>
        language === source.language &&
        stem.replace(/^test_|[._-](?:test|spec)$|(?:Tests?|Spec)$/, "") === source.stem &&
        folders.every((name) => source.folders.includes(name)) &&
        (language !== "go" || folders.length === source.folders.length),
    );
  return tests.sort((a, b) => b.folders.length - a.folders.length)[0]?.path;
}
