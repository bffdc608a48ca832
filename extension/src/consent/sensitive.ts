// Which files can run code, hold secrets or steer an agent, and so are never edited unasked.
import ignore from "ignore";
import type { Folders } from "../host/folders.js";
import { below, joinPath } from "../host/layout.js";
import { settings } from "../settings.js";

/** Reaches `.github/workflows`, but not all of a virtual environment named `.env`. */
const LINK_DEPTH = 2;

/** In the syntax of .gitignore. */
const BUILT_IN = [
  // The editor, and what it starts
  ".vscode",
  "*.code-workspace",
  ".devcontainer",
  ".devcontainer.json",
  ".mcp.json",
  // Secrets
  ".env",
  ".env.*",
  "*.env",
  ".envrc",
  "*.pem",
  "*.key",
  ".npmrc",
  ".pypirc",
  ".netrc",
  // What installs packages or defines the project's checks
  "package.json",
  "package-lock.json",
  "npm-shrinkwrap.json",
  "pnpm-lock.yaml",
  "pnpm-workspace.yaml",
  ".pnpmfile.cjs",
  ".yarnrc*",
  "bun.lockb",
  "bunfig.toml",
  "*.lock",
  "Cargo.toml",
  ".cargo",
  "pyproject.toml",
  "setup.py",
  "setup.cfg",
  "tox.ini",
  "requirements*.txt",
  "Makefile",
  "GNUmakefile",
  "AGENTS.md",
  "CONTRIBUTING.md",
  // CI and git
  ".github",
  ".gitlab",
  ".gitlab-ci.yml",
  ".gitea",
  ".forgejo",
  ".ci",
  ".circleci",
  ".buildkite",
  ".woodpecker*",
  ".drone.yml",
  ".travis.yml",
  "*appveyor.yml",
  "azure-pipelines*",
  "bitbucket-pipelines.yml",
  "Jenkinsfile",
  ".husky",
  ".githooks",
  ".pre-commit-config.yaml",
  ".gitattributes",
  ".gitmodules",
];

/** Windows takes `package.json.` and `package.json::$DATA` for `package.json`. */
function plainSpelling(path: string): string {
  return path.replace(/(?<=[^/. ])[. ]*(:[^/]*)?(?=\/|$)/g, "");
}

function matcher(): (path: string) => boolean {
  const lists = [BUILT_IN, ...settings.sensitivePatterns()].map((list) =>
    ignore({ allowRelativePaths: true }).add(list),
  );
  return (path) => path !== "" && lists.some((list) => list.ignores(path) || list.ignores(plainSpelling(path)));
}

/** An edit goes by a file's real path, which says nothing of a link such as `.env` that leads to it. */
async function linkTargets(
  folders: Folders,
  folder: string,
  matches: (path: string) => boolean,
  depth = LINK_DEPTH,
): Promise<string[]> {
  const targets: string[] = [];
  for (const { name, kind } of (await folders.list(folder).catch(() => null)) ?? []) {
    const path = joinPath(folder, name);
    if (kind === "file" || !matches(path)) continue;
    if (kind === "link") targets.push(...(await folders.resolve(path).then(Array.of<string>, () => [])));
    else if (depth > 0) targets.push(...(await linkTargets(folders, path, matches, depth - 1)));
  }
  return targets;
}

/** The sensitive ones among resolved paths. */
export async function sensitiveAmong(folders: Folders, paths: readonly string[]): Promise<string[]> {
  const inFolder = matcher();
  const matches = (path: string): boolean => inFolder(path) || inFolder(folders.locate(path)?.inner ?? "");
  const found = await Promise.all(folders.stores.map(({ prefix }) => linkTargets(folders, prefix, matches)));
  const targets = found.flat();
  return paths.filter((path) => matches(path) || targets.some((target) => below(target, path) !== undefined));
}
