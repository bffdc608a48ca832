// The rules of the TypeScript's structure. Each takes sources by path, and lists where they break it.
import { posix } from "node:path";
import ts from "typescript";

/** The SDK's folders, from the bottom. One imports only from its own and those before it. */
const LAYERS = ["base", "engine", "hosts", "services", "tools", "surfaces"];
const PACKAGE_ENTRIES = ["sdk/src/node.ts", "sdk/src/browser.ts"];
const ENTRIES = [...PACKAGE_ENTRIES, "extension/src/node.ts", "extension/src/web.ts"];

/** Types, re-exports and `import()` included. */
function importsOf(sources, path) {
  return ts
    .preProcessFile(sources[path])
    .importedFiles.map(({ fileName }) => posix.join(path, "..", fileName.replace(/\.js$/, ".ts")))
    .filter((target) => target in sources);
}

function pathsWhere(sources, isMatch) {
  const holds = (node) => isMatch(node) || ts.forEachChild(node, holds);
  return Object.keys(sources).filter((path) =>
    holds(ts.createSourceFile(path, sources[path], ts.ScriptTarget.Latest, true)),
  );
}

export function cycles(sources) {
  const found = [];
  const done = new Set();
  const visit = (path, stack) => {
    if (stack.includes(path)) found.push([...stack.slice(stack.indexOf(path)), path].join(" → "));
    else if (!done.has(path)) {
      for (const target of importsOf(sources, path)) visit(target, [...stack, path]);
      done.add(path);
    }
  };
  for (const path of Object.keys(sources)) visit(path, []);
  return found;
}

/** -1 for a file of the SDK that is in no layer. */
function layerOf(path) {
  if (!path.startsWith("sdk/")) return LAYERS.length;
  return LAYERS.indexOf(PACKAGE_ENTRIES.includes(path) ? "surfaces" : path.split("/")[2]);
}

export function layerViolations(sources) {
  return Object.keys(sources).flatMap((path) => {
    if (layerOf(path) < 0) return `${path} is in no layer`;
    const above = importsOf(sources, path).filter((target) => layerOf(target) > layerOf(path));
    return above.map((target) => `${path} → ${target}`);
  });
}

/** A tool is an object with an `inputSchema` and a `run`. */
export function strayTools(sources) {
  const has = (object, name) => object.properties.some((property) => property.name?.text === name);
  const isTool = (node) => ts.isObjectLiteralExpression(node) && has(node, "inputSchema") && has(node, "run");
  return pathsWhere(sources, isTool).filter((path) => !path.startsWith("sdk/src/tools/"));
}

/** Files that export a name without declaring it. */
export function reExporters(sources) {
  const reExports = (node) => ts.isExportDeclaration(node) || ts.isExportAssignment(node);
  return pathsWhere(sources, reExports).filter((path) => !ENTRIES.includes(path));
}

/** Files whose every value is an imported one, under another name or in a bundle. */
export function forwarders(sources) {
  const isAlias = (node) =>
    ts.isIdentifier(node) ||
    (ts.isArrayLiteralExpression(node) && node.elements.length > 0 && node.elements.every(isAlias)) ||
    (ts.isObjectLiteralExpression(node) &&
      node.properties.length > 0 &&
      node.properties.every((it) => isAlias(it.initializer ?? it.expression ?? it.name) && !it.body));
  const forwards = (statement) =>
    ts.isImportDeclaration(statement) ||
    ts.isExportDeclaration(statement) ||
    (ts.isVariableStatement(statement) &&
      statement.declarationList.declarations.every(({ initializer }) => initializer && isAlias(initializer)));
  return pathsWhere(sources, (node) => ts.isSourceFile(node) && node.statements.every(forwards));
}
