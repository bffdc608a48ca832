// cmd.exe runs only the first line of a command that it is given. A batch file is no cure: there `%` means something
// else, and a line such as `npm test`, which starts another batch file, never returns.

const COMMENT = /^@?(?:rem(?:\s|$)|::)/i;
/** A `^` or an operator at a line's end carries the command on. */
const CONTINUATION = /\^\r?\n|(?<=[&|])[ \t]*\r?\n/g;

/** What would mean something else once the lines are one. */
function obstacle(lines: string[]): string | undefined {
  const assigned = new Set<string>();
  for (const [index, line] of lines.entries()) {
    const isLast = index === lines.length - 1;
    if (!isLast && line.replaceAll('^"', "").split('"').length % 2 === 0) return "a quoted text that spans lines";
    if (/(?<!\^)\($|^\)/.test(line)) return "a block that spans lines";
    const used = line.match(/%\w+(?=[%:])/g)?.find((name) => assigned.has(name.slice(1).toLowerCase()));
    if (used) return `${used}%, which an earlier line sets`;
    const name = /^@?set\s+(?:\/[ap]\s+)?"?(\w+)/i.exec(line)?.[1] ?? (/^@?(?:cd|pushd)\b/i.test(line) ? "cd" : "");
    assigned.add(name.toLowerCase()).add("errorlevel");
  }
  return undefined;
}

/** One line that does what the command's lines do in turn. Throws if there is none. */
export function asOneCmdLine(command: string): string {
  const lines = command
    .replace(CONTINUATION, "")
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !COMMENT.test(line));
  if (lines.length < 2) return lines[0] ?? "rem";
  const cause = obstacle(lines);
  if (cause) throw new Error(`cmd.exe takes one line, and this command has ${cause}; put it in a script, and run that`);
  // `if` and `for` would take the rest of the line for their body, and a space before `&` would join a value of `set`.
  return lines.map((line) => (/(?:^|[&|]\s*)@?(?:if|for)\s/i.test(line) ? `(${line})` : line)).join("&");
}
