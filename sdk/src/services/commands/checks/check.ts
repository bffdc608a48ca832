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
};

/** What a reader may ask about the surroundings of its file. */
export interface Folder {
  /** The names in the folder, then in each one above it. */
  readonly names: readonly ReadonlySet<string>[];
  /** The text of a file in the folder `levels` above, or nothing if it cannot be read. */
  read(name: string, levels: number): Promise<string | undefined>;
}

/** Throws if the text is malformed. */
export type Reader = (text: string, folder: Folder) => Found[] | Promise<Found[]>;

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
  typecheck: /^(?:typechecks?|typecheck(?:ing)?|types|typing|tsc|tsd|mypy|pyright)$/,
  lint: /^(?:lint(?:ing)?|eslint|stylelint|clippy|ruff|flake8|pylint)$/,
  test: /^(?:tests?|unit|e2e|spec|coverage|jest|vitest|mocha|pytest|unittest)$/,
  build: /^(?:build|compile|bundle)$/,
};

const PROGRAMS: Record<CheckKind, RegExp> = {
  test: /^(?:jest|vitest|mocha|ava|tap|uvu|pytest|unittest|tox|nox|ctest|(?:playwright|go|deno|cargo|dotnet|mvnw?|gradlew?) test|cargo nextest|node\b.* --test)(?: |$)/,
  typecheck: /^(?:(?:vue-)?tsc\b.* --no[Ee]mit|mypy|pyright|svelte-check|cargo check)(?: |$)/,
  lint: /^(?:eslint|oxlint|stylelint|xo|flake8|pylint|ruff check|biome (?:check|lint|ci)|cargo clippy|go vet|golangci-lint run|pre-commit run|(?:prettier|black|ruff format|cargo fmt)\b.* --check)(?: |$)/,
  build: /^(?:tsc|tsup|webpack|(?:vite|next|cargo|go|dotnet|gradlew?) build)(?: |$)/,
};

const LAUNCHERS =
  /^(?:(?:\w+=\S*|npx|bunx|cross-env|c8|nyc|(?:pnpm|npm|yarn) exec|(?:uv|poetry|pdm|hatch|pipenv) run|(?:\S*\/)?python3? -m)\s+)*(?:\S*\/)?/;

/** What never ends, changes files or sends something away is no check. */
const UNFIT_WORD = /^(?:watch|dev|serve|start|ui|debug|fix|write|update|clean|install|setup|publish|deploy|release)$/;
const UNFIT_FLAG =
  /(?:^|\s)(?:--(?:watch|watchAll|fix|write|ui|update|updateSnapshot|inspect-brk)(?:=true)?|tsc -w|vitest watch)(?:\s|$)/;

function wordsOf(name: string): string[] {
  const spaced = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return spaced.replace(/type[ _-]check/, "typecheck").split(/[^a-z0-9]+/);
}

export function isUnfit(name: string, command: string): boolean {
  return wordsOf(name).some((word) => UNFIT_WORD.test(word)) || UNFIT_FLAG.test(command);
}

/** By the programs that a command line runs. If several, the kind that proves most. */
export function kindOfCommand(command: string): CheckKind | undefined {
  const steps = command.slice(0, 2000).split(/&&|\|\||[;\n]/);
  return KINDS.find((kind) => steps.some((step) => PROGRAMS[kind].test(step.trim().replace(LAUNCHERS, ""))));
}

/** Of a script or target. `body` is what it runs, where that is known. */
export function kindOfTask(name: string, body = ""): CheckKind | undefined {
  if (isUnfit(name, body)) return undefined;
  const words = wordsOf(name);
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

/** The value at a path of keys in parsed JSON or TOML. */
export function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce<unknown>(
    (parent, key) => (typeof parent === "object" && parent !== null ? Reflect.get(parent, key) : undefined),
    value,
  );
}
