// TypeScript's own parser, as the judge of what a file holds.
import ts from "typescript";

export function parse(path, text) {
  return ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
}

export function syntaxErrors(path, text) {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  return file.parseDiagnostics.map((error) => ts.flattenDiagnosticMessageText(error.messageText, " "));
}

/** Each function with a block body: the offsets just inside its braces, and the line of the `{`. */
export function blockFunctions(file) {
  const found = [];
  const visit = (node) => {
    if (ts.isFunctionLike(node) && node.body && ts.isBlock(node.body)) {
      const start = node.body.getStart() + 1;
      found.push({ node, start, end: node.body.end - 1, line: file.getLineAndCharacterOfPosition(start).line + 1 });
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return found;
}
