/**
 * One action's entry in the reference. `before` and `after` are the text of `a.ts`, or else maps of
 * paths to text, where `after` lists only what changed, and has null for a file that is gone.
 */
export function example(action, rules, operation, before, after) {
  const files = (given) =>
    Object.fromEntries(
      Object.entries(typeof given === "string" ? { "a.ts": given } : given).map(([path, text]) => [
        path,
        text && `${text}\n`,
      ]),
    );
  return { action, rules, input: { path: "a.ts", action, ...operation }, before: files(before), after: files(after) };
}
