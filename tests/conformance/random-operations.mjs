// Seeded operations for the soak: every action, with arguments that are mostly sound and sometimes not.

const FUNCTIONS = ["function", "arrow_function", "method", "constructor", "getter", "setter"];
const MEMBERS = ["method", "property", "getter", "setter"];
const VALUES = ["constant", "variable", "property"];
const OWNERS = ["class", "interface", "enum", "type", "constant"];
const HEIRS = ["class", "interface"];

const BROKEN = [
  "",
  "}",
  "if (a) {",
  "a); b(",
  "`open",
  "/* open",
  "x // note",
  "} class Z {",
  "1, 2",
  "é → 🐝",
  "a\r\nb",
  "@",
  "<T",
  "'",
  "*/ x",
];

/** For each action: the kinds of symbol that it suits (none: any; null: it takes no symbol), and its arguments. */
function recipes({ pick, below }, id, { text, symbols }) {
  const name = `soak${id}`;
  const statement = () =>
    pick([
      `${name}();`,
      `const ${name} = \`a\n  b\`;`,
      `if (${name}) {\n\tgo(); // why\n}`,
      `[${name}].map(go)`,
      `// ${name}\n(go)()`,
    ]);
  const declaration = () =>
    pick([`function ${name}(a) {\n  return a;\n}`, `const ${name} = () => {}`, `/** Doc. */\nclass ${name} {}`]);
  const member = () =>
    pick([
      `${name} = 1`,
      `${name}: 1`,
      `${name}() {\n  go();\n}`,
      `${name}(): void`,
      `*${name}() {}`,
      `[${name}]: 1 // note`,
    ]);
  const type = () => pick(["string", "Map<A, B[]>", "(a: A) => { b: B }", "| 1\n| 2"]);
  const child = (symbol) =>
    pick(symbols.filter(({ address }) => address.startsWith(`${symbol?.address}.`)))
      ?.address.split(".")
      .at(-1) ?? name;
  const word = (source) => pick(source?.match(/[A-Za-z_]\w*/g) ?? [name]);
  const lineOf = (symbol) =>
    text
      .split("\n")
      [(symbol?.start_line ?? 1) - 1 + below(1 + (symbol?.end_line ?? 1) - (symbol?.start_line ?? 1))]?.trim();
  const [, names, module] = pick([...text.matchAll(/import (.*) from ["'](.*)["']/g)]) ?? [null, name, "./soak"];
  const index = () => pick([undefined, 0, 1, -1]);
  const flag = (kinds) => [kinds, () => ({ value: below(3) > 0 })];
  const code = (kinds, make) => [kinds, () => ({ newCode: make() })];
  const value = (kinds, make) => [kinds, (symbol) => ({ value: make(symbol) })];
  const bare = (kinds) => [kinds, () => ({})];
  const imports = [
    null,
    () => ({ value: pick([module, "./soak"]), newCode: pick([name, `${name} as ${name}b`, undefined]) }),
  ];
  return {
    replace: code([], () => pick([declaration, member])()),
    replace_in_body: [[], (symbol) => ({ value: lineOf(symbol), newCode: pick(["", statement()]) })],
    insert_before: code([], () => pick([declaration, member, statement])()),
    insert_after: code([], () => pick([declaration, member, statement])()),
    remove: bare([]),
    rename: value([], () => name),
    rename_global: value([], () => name),
    move: value([], () => "moved.ts"),
    change_signature: code(FUNCTIONS, () => pick(["", `${name} = 1`])),
    safe_delete: bare([]),
    // The soak goes on in its own file, so these take what `move` made.
    move_file: [undefined, () => ({ path: "moved.ts", value: `${name}/moved.ts` })],
    delete_file: [undefined, () => ({ path: "moved.ts" })],
    unwrap: bare(["function", "arrow_function", "namespace"]),
    extract_interface: value(["class"], () => name),
    set_structure: code(FUNCTIONS, () =>
      JSON.stringify(
        pick([
          { isAsync: true, returnType: type() },
          { parameters: [{ name }], docs: ["Doc."] },
          { returnType: null, typeParameters: [] },
        ]),
      ),
    ),
    set_body: code(FUNCTIONS, statement),
    add_statement: code(FUNCTIONS, statement),
    insert_statement: [FUNCTIONS, () => ({ newCode: statement(), index: index() })],
    remove_statement: [FUNCTIONS, () => ({ index: index() })],
    add_parameter: [
      FUNCTIONS,
      () => ({ value: pick([`${name} = [1, 2]`, `${name}?: A<B, C>`, `...${name}`]), index: index() }),
    ],
    remove_parameter: value(FUNCTIONS, (symbol) =>
      word(
        symbol?.signature
          .split("(")[1]
          ?.match(/\w+(?=\??[:,)])/g)
          ?.join(),
      ),
    ),
    set_return_type: value(FUNCTIONS, type),
    set_type: value([...VALUES, "type"], type),
    set_initializer: value(VALUES, () => pick(["1", "{\n  a: [1, 2],\n}", "() => {}"])),
    remove_initializer: bare(["variable", "property"]),
    add_type_parameter: value([...FUNCTIONS, ...HEIRS, "type"], () => pick([name, `${name} extends A<B, C> = never`])),
    add_overload: code(["function", "method"], () => `(${name}: A): B`),
    set_async: flag(FUNCTIONS),
    set_generator: flag(FUNCTIONS),
    set_export: flag([]),
    set_default_export: flag([]),
    set_abstract: flag(["class", "property"]),
    set_static: flag(MEMBERS),
    set_readonly: flag(["property"]),
    set_optional: flag(MEMBERS),
    set_overrides: flag(MEMBERS),
    set_ambient: flag([]),
    set_const_enum: flag(["enum"]),
    set_scope: value(MEMBERS, () => pick(["public", "protected", "private"])),
    set_declaration_kind: value(["constant", "variable"], () => pick(["const", "let", "var"])),
    add_decorator: value(["class", ...MEMBERS], () => pick(["Soak", `Soak({ a: ${name} })`])),
    remove_decorator: value(["class", ...MEMBERS], () => "Soak"),
    add_jsdoc: code([], () => pick([name, `${name}\n\n@see a/*/b`])),
    remove_jsdoc: value([], () => pick(["all", undefined])),
    add_property: code(OWNERS, member),
    add_method: code(OWNERS, member),
    add_member: [OWNERS, () => ({ newCode: member(), index: index() })],
    remove_property: value(OWNERS, child),
    remove_method: value(OWNERS, child),
    remove_member: value(OWNERS, child),
    set_value: value(["enum"], (symbol) => `${child(symbol)}=${pick(["word", "1 << 2"])}`),
    add_constructor: code(["class"], () => pick([statement(), `constructor(${name}) {}`])),
    add_getter: [OWNERS, () => ({ value: name, newCode: pick(["return 1;", undefined]) })],
    add_setter: [OWNERS, () => ({ value: name, newCode: pick(["next", undefined]) })],
    set_extends: value(HEIRS, () => pick([name, `${name}<A, B>`])),
    add_extends: value(HEIRS, () => name),
    remove_extends: [HEIRS, () => ({ index: index() })],
    add_implements: value(["class"], () => `${name}<A, B>, Soak`),
    remove_implements: [["class"], () => ({ index: index() })],
    create_file: [null, () => ({ path: `${pick([name, "moved"])}.ts`, newCode: declaration() })],
    add_import: imports,
    add_named_import: imports,
    remove_import: value(null, () => module),
    remove_named_import: [null, () => ({ value: module, name: word(names) })],
    set_module_specifier: [null, () => ({ value: module, newCode: `./${name}` })],
    add_export_declaration: imports,
    add_named_reexport: imports,
    add_function: code(null, () => `function ${name}() {\n    go();\n}`),
    add_class: code(null, () => `class ${name} {\n  a = 1\n  m() {}\n}`),
    add_interface: code(null, () => `interface ${name} { a: 1 }`),
    add_type_alias: code(null, () => `type ${name} = { a: 1 }`),
    add_enum: code(null, () => `enum ${name} { A, B }`),
    add_variable: code(null, () => `let ${name} = { a: 1 }, ${name}b`),
    add_namespace: [null, () => ({ name, newCode: statement() })],
    insert_text: [
      null,
      () => ({
        newCode: statement(),
        ...pick([{ value: "after-imports" }, { value: "before-exports" }, { index: 0 }, { index: -1 }, { index: 2 }]),
      }),
    ],
    organize_imports: bare(null),
    fix_missing_imports: bare(null),
    fix_unused: bare(null),
  };
}

export const ACTIONS = Object.keys(recipes({ pick: () => undefined }, 0, { text: "", symbols: [] }));

/** `file` is the `path`, its `text`, and its `symbols` from the outline. `id` makes new names unique. */
export function randomOperation(random, id, file) {
  const all = recipes(random, id, file);
  const suited = (kinds) => file.symbols.filter(({ kind }) => kinds.length === 0 || kinds.includes(kind));
  // Now and then an action meets a symbol that it does not suit.
  const isStray = random.below(10) === 0;
  const action = random.pick(ACTIONS.filter((name) => isStray || !all[name][0] || suited(all[name][0]).length > 0));
  const [kinds, make] = all[action];
  const symbol = kinds ? random.pick(isStray ? file.symbols : suited(kinds)) : undefined;
  const target = /etter$/.test(symbol?.kind) ? symbol.kind : undefined;
  const operation = { path: file.path, action, name: symbol?.address, target, ...make(symbol) };
  if (random.below(12) === 0) operation[operation.newCode === undefined ? "value" : "newCode"] = random.pick(BROKEN);
  return operation;
}
