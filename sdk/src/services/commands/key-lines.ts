// Picks, as output streams by, the few lines of a huge log that the engine's readers (crate/output) need.
// A pick is only a hint: what a line means is decided there.
import { decode } from "./log.js";

export interface Line {
  number: number;
  text: string;
}

interface Hint {
  pattern: RegExp;
  /** How many lines are kept, from the one that matches. */
  lines: number;
}

/** Each hint has this budget to itself, so that a flood of one kind does not crowd out another. */
const BUDGET = 192 * 1024;
const LINE_LENGTH = 1000;
/** What a kept line costs beyond its text. */
const LINE_COST = 24;

/** What pnpm and Turborepo put before each line. Its end is far cheaper to look for than the whole. */
const TASK_END = /[ :](?:test|lint|build|check|type-?check)[a-z:-]{0,30}: /;
const TASK_PREFIX = new RegExp(`\\n[@a-z0-9./_-]+${TASK_END.source}`, "g");

function atLineStart(...shapes: RegExp[]): RegExp {
  return new RegExp(`\\n(?:${shapes.map((shape) => shape.source).join("|")})`, "g");
}

const FAILED_SUMMARIES = atLineStart(
  /(?:Tests|Test Suites): +\d+ failed| {1,8}(?:Test Files|Tests|Errors) {2}\d+ (?:failed|error)/,
  /test result: FAILED|error: (?:could not compile|aborting due to|test failed)|✖ \d+ problem|ESLint found too/,
  /(?:=+ )?\d+ failed[, ]|FAIL\t|\[ERROR\] Tests run: [^\n]{1,80}\d\n|Failed! |\d+ tests? completed, /,
);

const SUMMARIES = atLineStart(
  /[#ℹ] tests \d|Tests: | {1,8}Tests {2}| {2}\d+ passing \(|Ran \d+ tests? in |test result: /,
  /ok {2}\t|\? {3}\t| {5}Summary \[|(?:\[[A-Z]+\] )?Tests run: [^\n]{1,60}Skipped: \d+[^,\d]|BUILD SUCCESSFUL|> Task \S*:test\b/,
  /(?:Passed|Skipped)! |Test summary: |\d+ (?:examples?|runs|tests), \d|OK \(\d+ test|No tests executed/,
  /(?:=+ )?(?:no tests ran|\d+ (?:passed|skipped|deselected|xfailed|xpassed|warnings?|errors?))(?:,| in )/,
  /No test(?:s| files) found|Error: No test files|Could not find '|(?:ok \d+ -|✔) [^\n]{1,300}\.[cm]?[jt]s\b| RUN {2}v|rootdir: /,
);

const FAILURES = atLineStart(
  / {0,40}(?:not ok \d|✖ )|test at | ?FAIL {1,2}[^ ]| {2}● (?!Console)|⎯+ Un| {2}\d+\) /,
  /={70}\n|=+ (?:FAILURES|ERRORS|short test)|_+ [^_ ]|E {3}|(?:FAILED|ERROR) [^\n]{1,200}\.py/,
  /---- [^\n]{1,300} stdout|thread '|error\[E\d|(?:\/|[A-Z]:\\)[^\n]{1,400}\n +\d+:\d+ /,
  /--- FAIL: |panic: | {1,12}(?:FAIL|TIMEOUT|SIG[A-Z]+) \[|\[ERROR\] [^\n]{1,300}<<< /,
  / {2}Failed \S|Failures:\n|There (?:was|were) \d|\d+\) [\w\\]+::|(?:Failure|Error):\n/,
);

const HINTS: readonly Hint[] = [
  { pattern: FAILED_SUMMARIES, lines: 1 },
  { pattern: SUMMARIES, lines: 8 },
  { pattern: FAILURES, lines: 50 },
  {
    pattern: /error TS\d|\n +\d+:\d+ +error |Cannot find (?:module|package)|No module named|: (?:command )?not found/g,
    lines: 4,
  },
  {
    pattern:
      /[:-] (?:fatal )?error[: ]| FAILED\n|\.(?:go|py):\d+:\d+: |\.java:\[|undefined reference|\n# [\w[]| ━━|\n[A-Z]+\d{3,4} /g,
    lines: 4,
  },
  { pattern: /(?:Error|Exception|ERROR|FAIL|FATAL|\nerror|\nfatal)\b|FAILED|FAILURE/g, lines: 6 },
];

/** A slice would keep the whole block that it came from alive. */
function copyOf(text: string): string {
  return decode(new TextEncoder().encode(text));
}

export class KeyLines {
  readonly #picked = new Map<number, string>();
  readonly #hints = HINTS.map((hint) => ({ ...hint, budget: BUDGET, lastWanted: 0 }));

  /** `block` begins at the start of line `firstLine`. */
  scan(block: string, firstLine: number): void {
    const text = TASK_END.test(block) ? `\n${block}`.replace(TASK_PREFIX, "\n") : `\n${block}`;
    for (const hint of this.#hints) {
      const nextMatch = (from: number): number => {
        hint.pattern.lastIndex = from;
        return hint.pattern.exec(text)?.index ?? Number.POSITIVE_INFINITY;
      };
      if (hint.budget <= 0) continue;
      let match = nextMatch(0);
      // `start` is at the newline before the line.
      for (let start = 0, number = firstLine; start < text.length - 1 && hint.budget > 0; number++) {
        if (match === Number.POSITIVE_INFINITY && number > hint.lastWanted) break;
        const newline = text.indexOf("\n", start + 1);
        const end = newline === -1 ? text.length : newline;
        if (match < end) {
          hint.lastWanted = number + hint.lines - 1;
          match = nextMatch(end);
        }
        if (number <= hint.lastWanted) {
          const line = text.slice(start + 1, Math.min(end, start + 1 + LINE_LENGTH));
          if (!this.#picked.has(number)) this.#picked.set(number, copyOf(line));
          hint.budget -= line.length + LINE_COST;
        }
        start = end;
      }
    }
  }

  /** In order, without the two ends. */
  between(after: number, before: number): Line[] {
    const picked = [...this.#picked].filter(([number]) => number > after && number < before);
    return picked.sort(([a], [b]) => a - b).map(([number, text]) => ({ number, text }));
  }
}
