// What a check is, and how a name or a command line tells its kind.

export const KINDS = ["test", "typecheck", "lint", "build"] as const;
export type CheckKind = (typeof KINDS)[number];

export interface Check {
  command: string;
  /** Relative to the root, which is `.`. */
  cwd: string;
  kind: CheckKind;
  /** The path of the file that it was found in. */
  source: string;
  /** What the script or target runs in turn. */
  runs?: string;
  /** What passing it shows. */
  establishes: string;
  does_not_establish: string;
}

export type Found = Pick<Check, "command" | "kind" | "runs"> & {
  /** Relative to the file's folder. */
  cwd?: string;
  /** The same build's check in a folder above runs this one too. */
  isPart?: boolean;
  /** The command that runs one file's tests, if this check is the one that would run them. */
  narrow?: (file: TestFile) => string | undefined;
};

export interface TestFile {
  /** Relative to the folder of the file that declares the check. */
  path: string;
  /** The path as one word of a command line. */
  word: string;
  /** The name, without its extension. */
  stem: string;
  text: string;
}

/** What a reader may ask about the surroundings of its file. */
export interface Folder {
  /** Relative to the root, which is empty. */
  readonly path: string;
  /** The names in the folder, then in each one above it. */
  readonly names: readonly ReadonlySet<string>[];
  /** The text of a file in the folder `levels` above, or nothing if it cannot be read. */
  read(name: string, levels: number): Promise<string | undefined>;
  /** Whether Ruff is set to fix what it finds, so that a plain `ruff check` rewrites files. */
  readonly ruffFixes: boolean;
  /** Marks a task as no check, even where a guide or a workflow calls it. */
  reject(command: string): void;
}

/** How many levels above the folder the nearest of these files is, from `levels` on. */
export function levelOf({ names }: Folder, files: RegExp, levels = 0): number | undefined {
  const found = names.findIndex((present, level) => level >= levels && [...present].some((name) => files.test(name)));
  return found < 0 ? undefined : found;
}

/** The folder's path from the one `levels` above it. */
export function pathFromAbove({ path }: Folder, levels: number): string {
  return levels === 0 ? "" : path.split("/").slice(-levels).join("/");
}

/** Throws if the text is malformed. */
export type Reader = (text: string, folder: Folder, name: string) => Found[] | Promise<Found[]>;

export const MEANINGS: Record<CheckKind, Pick<Check, "establishes" | "does_not_establish">> = {
  test: { establishes: "the tests that ran pass", does_not_establish: "that they cover your change" },
  typecheck: { establishes: "the checked files' types agree", does_not_establish: "that the code behaves correctly" },
  lint: {
    establishes: "the code keeps the configured rules",
    does_not_establish: "that it builds or behaves correctly",
  },
  build: { establishes: "the project builds", does_not_establish: "that it runs or that its tests pass" },
};

const WORDS: Record<CheckKind, RegExp> = {
  typecheck: /^(?:typechecks?|typecheck(?:ing)?|types|typing|tsc|tsd|mypy|pyright|phpstan|psalm)$/,
  lint: /^(?:lint(?:ing)?|eslint|stylelint|clippy|ruff|flake8|pylint|vet|rubocop|phpcs)$/,
  test: /^(?:tests?|unit|e2e|spec|coverage|jest|vitest|mocha|pytest|unittest|rspec|phpunit)$/,
  build: /^(?:build|compile|bundle)$/,
};

const PROGRAMS: Record<CheckKind, RegExp> = {
  test: /^(?:jest|vitest|mocha|ava|tap|uvu|pytest|unittest|tox|nox|ctest|rspec|phpunit|pest|(?:playwright|go|deno|cargo|dotnet|rails) test|(?:mvnw?|gradlew?)\b.* (?:\S*:)?(?:test|verify|check)|cargo nextest|node\b.* --test)(?: |$)/,
  typecheck: /^(?:(?:vue-)?tsc\b.* --no[Ee]mit|mypy|pyright|svelte-check|phpstan|psalm|cargo check)(?: |$)/,
  lint: /^(?:eslint|oxlint|stylelint|xo|flake8|pylint|ruff check|biome (?:check|lint|ci)|cargo clippy|go vet|golangci-lint run|staticcheck|rubocop|phpcs|shellcheck|dotnet format\b.* --verify-no-changes|(?:prettier|black|ruff format|cargo fmt)\b.* --check)(?: |$)/,
  build: /^(?:tsc|tsup|webpack|(?:vite|next|cargo|go|dotnet|gradlew?) build|mvnw?\b.* (?:compile|package))(?: |$)/,
};

const LAUNCHERS =
  /^(?:(?:\w+=\S*|npx|bunx|cross-env|c8|nyc|(?:pnpm|npm|yarn|bundle|composer) exec|(?:uv|poetry|pdm|hatch|pipenv) run|(?:\S*\/)?python3? -m)\s+)*(?:\S*\/)?/;

/** What never ends, changes files or sends something away is no check. */
const UNFIT_WORD = /^(?:watch|dev|serve|start|ui|debug|fix|write|update|clean|install|setup|publish|deploy|release)$/;
const UNFIT_FLAG =
  /(?:^|\s)(?:--(?:watch|watchAll|fix|fix-only|write|apply|apply-unsafe|ui|update|updateSnapshot|snapshot-update|inspect-brk)(?:=true)?|tsc -w|vitest watch)(?:\s|$)/;
const REWRITES =
  /^(?:(?:jest|vitest)\b.* -u|(?:gofmt|gofumpt|goimports|shfmt|prettier)\b.* -\w*w|(?:clang-format|autopep8|yapf|autoflake)\b.* (?:-i|--in-place)|rubocop\b.* (?:-[aAx]|--auto-?correct\S*)|go (?:fmt|fix)|cargo fix|phpcbf|(?:mvnw?|gradlew?)\b.* (?:spotless:apply|spotlessApply|ktlintFormat)|pre-commit run)(?: |$)/;
/** These rewrite files unless they are told only to look. */
const FORMATTER =
  /^(?:black|isort|ruff format|cargo (?:\+\S+ )?fmt|rustfmt|deno fmt|dotnet format|php-cs-fixer fix|pint|rector|go mod tidy)(?: |$)/;
const ONLY_LOOKS = / (?:--(?:check|check-only|diff|dry-run|verify-no-changes|test|version)|-c|-diff)(?: |$)/;
const SENDS =
  /^(?:(?:npm|pnpm|yarn|cargo|uv|poetry|dotnet) publish|twine upload|(?:git|docker|gem) push|git commit|(?:mvnw?|gradlew?)\b.* \S*(?:deploy|publish|release:)\S*)(?: |$)/;
const RUFF_CHECK = /^ruff(?! format\b)(?!.* --(?:no-fix|diff)(?: |$)) /;

/** Each step of a command line, from its program's name on. */
export function stepsOf(command: string): string[] {
  const steps = command.slice(0, 4000).split(/&&|\|\||[;\n]/);
  return steps.map((step) => step.trim().replace(LAUNCHERS, ""));
}

export function isUnfit(command: string, { ruffFixes }: Folder): boolean {
  const isHarmful = (step: string): boolean =>
    UNFIT_FLAG.test(step) ||
    REWRITES.test(step) ||
    SENDS.test(step) ||
    (FORMATTER.test(step) && !ONLY_LOOKS.test(step)) ||
    (ruffFixes && RUFF_CHECK.test(step));
  return stepsOf(command).some(isHarmful);
}

function wordsOf(name: string): string[] {
  const spaced = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return spaced.replace(/type[ _-]check/, "typecheck").split(/[^a-z0-9]+/);
}

/** By the programs that a command line runs. If several, the kind that proves most. */
export function kindOfCommand(command: string): CheckKind | undefined {
  const steps = stepsOf(command);
  return KINDS.find((kind) => steps.some((step) => PROGRAMS[kind].test(step)));
}

/** Of a script or target. `body` is what it runs, where that is known. */
export function kindOfTask(name: string, body = ""): CheckKind | undefined {
  const words = wordsOf(name);
  if (words.some((word) => UNFIT_WORD.test(word))) return undefined;
  if (words[0] === "build") return "build";
  const isCheck = words.some((word) => /^(?:check|verify|validate|ci)$/.test(word));
  const named = (Object.keys(WORDS) as CheckKind[]).find((kind) =>
    (isCheck || WORDS.test.test(words[0] ?? "") ? words : words.slice(0, 1)).some((word) => WORDS[kind].test(word)),
  );
  if (named) return named;
  if (isCheck && words.some((word) => /^(?:format|fmt|prettier|style)$/.test(word))) return "lint";
  const run = kindOfCommand(body);
  if (!isCheck) return run === "build" ? undefined : run;
  // By custom, a plain `check` runs the tests.
  return run ?? (words.length === 1 ? "test" : undefined);
}

/** A script's name is the project's text, and must stay one word of a command line. */
export function asWord(name: string): string | undefined {
  if (/^[\p{L}\p{N}_@][\p{L}\p{N}_@:./+-]*$/u.test(name)) return name;
  return /^[\p{L}\p{N}_@][\p{L}\p{N}_@:./+ -]*$/u.test(name) ? `"${name}"` : undefined;
}

/** A path as one word, in bash and as far as can be in cmd.exe. Nothing, if either shell could take it for more. */
export function pathAsWord(given: string): string | undefined {
  const path = /^[-@+]/.test(given) ? `./${given}` : given;
  if (/^[\p{L}\p{N}_@./+-]+$/u.test(path)) return path;
  if (!/[$`"\\%!\p{Cc}]/u.test(path)) return `"${path}"`;
  return /[&|<>^%"\p{Cc}]/u.test(path) ? undefined : `'${path.replaceAll("'", "'\\''")}'`;
}

/** The value at a path of keys in parsed JSON or TOML. */
export function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce<unknown>(
    (parent, key) => (typeof parent === "object" && parent !== null ? Reflect.get(parent, key) : undefined),
    value,
  );
}
