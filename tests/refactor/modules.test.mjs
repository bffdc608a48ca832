// Which file a specifier names. TypeScript's own resolver is the oracle.
import assert from "node:assert/strict";
import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { assertOk, inMemory, scratchFolder } from "../support/workspace.mjs";

const BUNDLER = { module: "esnext", moduleResolution: "bundler" };
const NODE = { module: "nodenext" };
const config = (compilerOptions, rest) => ({ compilerOptions: { ...BUNDLER, ...compilerOptions }, ...rest });

function byTypeScript(root, project, from, specifier) {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (problem) => assert.fail(problem.messageText) };
  const { options, fileNames } = ts.getParsedCommandLineOfConfigFile(join(root, project), {}, host);
  const file = join(root, from);
  assert.ok(fileNames.includes(file), `${project} must include ${from}`);
  const mode = ts.getImpliedNodeFormatForFile(file, undefined, ts.sys, options);
  const found = ts.resolveModuleName(specifier, file, options, ts.sys, undefined, undefined, mode).resolvedModule;
  return found ? relative(root, found.resolvedFileName) : null;
}

/**
 * Each of `modules` exports `f`, and each of `imports` is `[project, importer, specifier]`. Only TypeScript sees
 * `links`, which an installation would make, and `built`, which maps build output to its source.
 */
function agrees(title, { json, modules, imports, links = {}, built = {} }) {
  test(title, async (t) => {
    const exporting = (paths) => paths.map((path) => [path, "export function f() {}\n"]);
    const files = Object.fromEntries([
      ...Object.entries(json).map(([path, value]) => [path, JSON.stringify(value)]),
      ...exporting(modules),
      ...imports.map(([, from, specifier]) => [from, `import { f } from "${specifier}";\nf();\n`]),
    ]);
    const root = realpathSync(scratchFolder(t, { ...files, ...Object.fromEntries(exporting(Object.keys(built))) }));
    for (const [link, folder] of Object.entries(links)) {
      mkdirSync(dirname(join(root, link)), { recursive: true });
      symlinkSync(join(root, folder), join(root, link), "junction");
    }
    const expected = {};
    const actual = {};
    for (const [project, from, specifier] of imports) {
      const found = byTypeScript(root, project, from, specifier);
      expected[from] = built[found] ?? found;
      actual[from] = null;
    }
    assert.ok(Object.values(expected).some(Boolean), "TypeScript resolves none of them");
    const { ws } = await inMemory(t, files);
    for (const path of modules) {
      const { references } = assertOk(await ws.call("find_references", { path, name: "f" }));
      for (const reference of references) actual[reference.path] = path;
    }
    assert.deepEqual(actual, expected);
  });
}

agrees("each referenced project has its own paths", {
  json: {
    "tsconfig.json": { files: [], references: [{ path: "./tsconfig.app.json" }, { path: "./config" }] },
    "tsconfig.app.json": config(
      { paths: { "@/*": ["./app/*"] } },
      { include: ["app", "*"], exclude: ["**/*.spec.ts"] },
    ),
    "config/tsconfig.json": config(
      { paths: { "@/*": ["../server/*"] } },
      { include: ["../server/**/*", "../app/**/*.spec.ts"], files: ["../[id]/a.ts"] },
    ),
  },
  modules: ["app/x.ts", "server/x.ts"],
  imports: [
    ["tsconfig.app.json", "app/a.ts", "@/x"],
    ["config/tsconfig.json", "server/a.ts", "@/x"],
    ["config/tsconfig.json", "app/a.spec.ts", "@/x"],
    ["config/tsconfig.json", "[id]/a.ts", "@/x"],
  ],
});

agrees("baseUrl holds in its own project, and not where a pattern of paths fits", {
  json: {
    "tsconfig.json": config({ baseUrl: "src", paths: { "ui/*": ["widgets/*"] } }),
    "inner/tsconfig.json": config({}),
    "heir/tsconfig.json": { extends: "../tsconfig.json", compilerOptions: { baseUrl: "." } },
    "scripts/jsconfig.json": config({ baseUrl: "." }),
  },
  modules: ["src/utils.ts", "src/ui/old.ts", "src/widgets/new.ts", "heir/widgets/new.ts", "scripts/utils.js"],
  imports: [
    ["tsconfig.json", "a.ts", "utils"],
    ["tsconfig.json", "b.ts", "ui/old"],
    ["tsconfig.json", "c.ts", "ui/new"],
    ["inner/tsconfig.json", "inner/a.ts", "utils"],
    ["heir/tsconfig.json", "heir/a.ts", "ui/new"],
    ["scripts/jsconfig.json", "scripts/a.js", "utils"],
  ],
});

const CONFIG_DIR = ["$", "{configDir}"].join("");

agrees("configDir is the folder of the project that extends", {
  json: {
    "shared/package.json": { name: "@x/config" },
    "shared/base.json": config(
      { baseUrl: `${CONFIG_DIR}/src`, paths: { "~/*": [`${CONFIG_DIR}/lib/*`] } },
      { include: [`${CONFIG_DIR}/src`] },
    ),
    "app/tsconfig.json": { extends: "@x/config/base.json" },
  },
  links: { "node_modules/@x/config": "shared" },
  modules: ["app/src/x.ts", "app/lib/x.ts", "shared/src/x.ts", "shared/lib/x.ts"],
  imports: [
    ["app/tsconfig.json", "app/src/a.ts", "x"],
    ["app/tsconfig.json", "app/src/b.ts", "~/x"],
  ],
});

agrees("moduleSuffixes and rootDirs", {
  json: {
    "tsconfig.json": config({ moduleSuffixes: [".ios", ""], rootDirs: [".", "gen"], paths: { "@/*": ["./*"] } }),
  },
  modules: ["x.ts", "x.ios.ts", "y.ts", "y.android.ts", "z/index.ts", "z/index.ios.ts", "gen/made.ts"],
  imports: ["./x", "./y", "./z", "@/x", "./x.js", "./made"].map((name, n) => ["tsconfig.json", `a${n}.ts`, name]),
});

agrees("the conditions of exports and imports", {
  json: {
    "lib/package.json": {
      name: "lib",
      main: "./main.ts",
      exports: {
        ".": { browser: "./browser.ts", own: "./own.ts", require: "./require.ts", import: "./import.ts" },
        "./env": { node: "./node.ts", default: "./browser.ts" },
        "./typed": { types: "./own.ts", default: "./browser.ts" },
      },
    },
    "web/tsconfig.json": config({}),
    "web/package.json": { imports: { "#env": { node: "./a.ts", default: "lib/env" } } },
    "custom/tsconfig.json": config({ customConditions: ["own"] }),
    "cjs/tsconfig.json": { compilerOptions: NODE },
    "esm/tsconfig.json": { compilerOptions: NODE },
    "esm/package.json": { type: "module" },
    "old/tsconfig.json": { compilerOptions: { moduleResolution: "node10" } },
  },
  links: { "node_modules/lib": "lib" },
  modules: ["browser", "own", "require", "import", "node", "main"].map((name) => `lib/${name}.ts`),
  imports: [
    ...["web", "custom", "cjs", "esm", "old"].map((name) => [`${name}/tsconfig.json`, `${name}/a.ts`, "lib"]),
    ["cjs/tsconfig.json", "cjs/b.mts", "lib"],
    ["esm/tsconfig.json", "esm/b.cts", "lib"],
    ["esm/tsconfig.json", "esm/c.ts", "lib/env"],
    ["web/tsconfig.json", "web/b.ts", "#env"],
    ["web/tsconfig.json", "web/c.ts", "lib/typed"],
  ],
});

agrees("a package of the workspace, by its name or an alias, built or not", {
  json: {
    "tsconfig.json": config({}),
    "one/package.json": { name: "@x/one", exports: { ".": { types: "./dist/main.d.ts" }, "./*": "./dist/*.js" } },
    "two/package.json": { name: "two", types: "gen/index.d.ts" },
    "two/tsconfig.json": config({ outDir: "gen", rootDir: "code" }),
    "app/package.json": {
      dependencies: { a: "workspace:@x/one@*", b: "npm:two@^1", c: "workspace:../one", d: "file:../two" },
    },
    "other/package.json": { dependencies: { two: "workspace:@x/one@^" } },
  },
  links: {
    "node_modules/@x/one": "one",
    "node_modules/two": "two",
    "app/node_modules/a": "one",
    "app/node_modules/b": "two",
    "app/node_modules/c": "one",
    "app/node_modules/d": "two",
    "other/node_modules/two": "one",
  },
  built: {
    "one/dist/main.d.ts": "one/src/main.ts",
    "one/dist/deep.d.ts": "one/src/deep.ts",
    "two/gen/index.d.ts": "two/code/index.ts",
  },
  modules: ["one/src/main.ts", "one/src/deep.ts", "two/code/index.ts"],
  imports: [
    ...["@x/one", "two", "two/absent", "a", "a/deep", "b", "c", "d"].map((it, n) => [
      "tsconfig.json",
      `app/${n}.ts`,
      it,
    ]),
    ["tsconfig.json", "other/a.ts", "two"],
    ["tsconfig.json", "other/b.ts", "a"],
  ],
});

agrees("relative specifiers", {
  json: { "tsconfig.json": config({ allowJs: true }), "pkg/package.json": { main: "start.js" } },
  modules: ["x.ts", "x.js", "x/index.ts", "m.mts", "v.tsx", "pkg/start.ts", "pkg/index.ts"],
  imports: [
    ...["./x", "./x.js", "./x/", "./m.mjs", "./v.js", "./pkg"].map((it, n) => ["tsconfig.json", `a${n}.ts`, it]),
    ["tsconfig.json", "x/a.ts", "."],
  ],
});

agrees("a base is read whatever its file is called", {
  json: {
    "tsconfig.json": { extends: "./config/app.json" },
    "config/app.json": { extends: "./compiler.json" },
    "config/compiler.json": config({ paths: { money: ["../src/cash.ts"] } }),
  },
  modules: ["src/cash.ts"],
  imports: [["tsconfig.json", "src/cart.ts", "money"]],
});
