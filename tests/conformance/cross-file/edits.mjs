// Random edits that may reach other files. TypeScript's parser finds what they are aimed at.
import { dirname, extname } from "node:path";
import ts from "typescript";

const isFunction = (node) => node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));
const isNamed = (node) => node.name && (ts.isIdentifier(node.name) || ts.isPrivateIdentifier(node.name));

/** What a declaration holds that has an address of its own. */
function partsOf(node) {
  const value =
    node.initializer && (ts.isAsExpression(node.initializer) ? node.initializer.expression : node.initializer);
  const body = (isFunction(value) ? value : node).body;
  const members = node.members ?? (ts.isTypeAliasDeclaration(node) ? node.type.members : value?.properties);
  return members ?? body?.statements?.filter((it) => isFunction(declarations(it)[0].initializer) || it.body) ?? [];
}

const declarations = (statement) => statement.declarationList?.declarations ?? [statement];

/** The file's declarations, with their members and local functions. */
function targetsIn(path, text) {
  const describe = (node, owner) => {
    const assigned = node.expression?.operatorToken?.kind === ts.SyntaxKind.EqualsToken && !owner && node.expression;
    const name = assigned
      ? assigned.left.getText()
      : ts.isConstructorDeclaration(node)
        ? "constructor"
        : isNamed(node) && node.name.text;
    if (!name) return [];
    const address = owner ? `${owner}.${name}` : name;
    const value = assigned ? assigned.right : node.initializer;
    const parameters = (isFunction(value) ? value : node).parameters?.map((it) => it.name.text).filter(Boolean);
    const written = (isFunction(value) ? value : node).parameters?.map((it) => ({
      code: it.getText(),
      isPlain:
        ts.isIdentifier(it.name) &&
        it.name.text !== "this" &&
        !it.initializer &&
        !it.questionToken &&
        !it.dotDotDotToken,
    }));
    const own = { address, name: name.split(".").at(-1), isTop: !address.includes("."), parameters, written };
    return [own, ...[...partsOf(node)].flatMap(declarations).flatMap((part) => describe(part, address))];
  };
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  return file.statements.flatMap(declarations).flatMap((node) => describe(node));
}

const edit = (input) => ({ tool: "ast_edit", input });

/** Each gives a call, or nothing if the file has no target for it. */
const KINDS = {
  rename: ({ path, pick, serial }) => {
    const target = pick((it) => it.isTop);
    return target && edit({ path, action: "rename_global", name: target.address, value: `${target.name}R${serial}` });
  },
  "rename a member": ({ path, pick, serial }) => {
    const target = pick((it) => !it.isTop && it.name !== "constructor");
    return target && edit({ path, action: "rename_global", name: target.address, value: `${target.name}R${serial}` });
  },
  "rename a parameter": ({ path, pick, random, serial }) => {
    const target = pick((it) => it.parameters?.length);
    return (
      target &&
      edit({ path, action: "rename", name: `${target.address}.${random.pick(target.parameters)}`, value: `p${serial}` })
    );
  },
  "move to a new file": ({ path, pick, serial }) => {
    const target = pick((it) => it.isTop);
    const value = `${dirname(path)}/moved/m${serial}${extname(path)}`;
    return target && edit({ path, action: "move", name: target.address, value });
  },
  "move to a neighbour": ({ path, pick, paths, random }) => {
    const target = pick((it) => it.isTop);
    const value = random.pick(paths.filter((other) => other !== path && dirname(other) === dirname(path)));
    return target && value && edit({ path, action: "move", name: target.address, value });
  },
  remove: ({ path, pick }) => {
    const target = pick(() => true);
    return target && edit({ path, action: "remove", name: target.address });
  },
  "add a parameter": ({ path, pick, serial, isTyped }) => {
    const target = pick((it) => it.parameters);
    return (
      target &&
      edit({ path, action: "add_parameter", name: target.address, value: `p${serial}${isTyped ? ": number" : ""}` })
    );
  },
  "add an optional parameter": ({ path, pick, serial, isTyped }) => {
    const target = pick((it) => it.parameters);
    const value = `p${serial}${isTyped ? "?: number" : " = 0"}`;
    return target && edit({ path, action: "add_parameter", name: target.address, value });
  },
  "remove a parameter": ({ path, pick, random }) => {
    const target = pick((it) => it.parameters?.length);
    return (
      target && edit({ path, action: "remove_parameter", name: target.address, value: random.pick(target.parameters) })
    );
  },
  "change a signature": ({ path, pick, serial, isTyped }) => {
    const target = pick((it) => it.written?.[0]?.isPlain);
    if (!target) return undefined;
    const count = target.written.findLastIndex((_, at, all) => all.slice(0, at + 1).every((it) => it.isPlain)) + 1;
    const [plain, rest] = [target.written.slice(0, count), target.written.slice(count)].map((all) =>
      all.map((it) => it.code),
    );
    const newCode = [`p${serial}${isTyped ? ": number" : ""}`, ...plain.reverse(), ...rest].join(", ");
    return edit({ path, action: "change_signature", name: target.address, newCode, value: `p${serial}: 0` });
  },
  "move a file": ({ path, serial }) =>
    edit({ path, action: "move_file", value: `${dirname(path)}/moved/f${serial}${extname(path)}` }),
  "delete a file": ({ path }) => edit({ path, action: "delete_file" }),
  safe_delete: ({ path, pick }) => {
    const target = pick(() => true);
    return target && edit({ path, action: "safe_delete", name: target.address });
  },
  "patch an export away": ({ path, text, random }) => {
    const line = random.pick(
      text.split("\n").filter((it) => /^export (const|function|class|type|interface) /.test(it)),
    );
    return line && { tool: "apply_patch", input: { edits: [{ path, old: `${line}\n`, new: `${line.slice(7)}\n` }] } };
  },
  organize_imports: ({ path }) => edit({ path, action: "organize_imports" }),
  fix_unused: ({ path }) => edit({ path, action: "fix_unused" }),
};

/** `files` holds the texts that may be aimed at, by path. */
export function randomEdit(random, files, serial) {
  const paths = [...files.keys()].sort();
  const kind = random.pick(Object.keys(KINDS));
  for (let tries = 0; tries < 50; tries++) {
    const path = random.pick(paths);
    const text = files.get(path);
    const pick = (fits) => random.pick(targetsIn(path, text).filter(fits));
    const call = KINDS[kind]({ path, paths, text, pick, random, serial, isTyped: /\.tsx?$/.test(path) });
    if (call) return { kind, ...call };
  }
  return randomEdit(random, files, serial);
}
