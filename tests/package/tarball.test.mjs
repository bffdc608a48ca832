// The packed package, installed outside the checkout, where PATH has Node and a shell but no Rust.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build as bundle } from "esbuild";
import { build, createServer, preview } from "vite";
import { serveFolder } from "../../scripts/lib/playground.mjs";
import { output, root } from "../../scripts/lib/process.mjs";
import { packTarball } from "../../scripts/lib/tarball.mjs";
import { launchChromium } from "../support/browsers.mjs";
import { scratchFolder, writeFiles } from "../support/workspace.mjs";
import { connect, run, succeed, userEnv } from "./support.mjs";

const source = (body) => `export function one() {\n  return ${body};\n}\n`;
const edit = (body) => ({ path: "a.ts", action: "set_body", name: "one", newCode: `return ${body};` });

/** It fails unless the map starts a worker thread, and that finds its script. */
const nodeProgram = (body) => `process.exitCode = 3;
process.once("worker", (worker) => {
  process.exitCode = 0;
  worker.on("error", (error) => { throw error; });
});
openWorkspace("project", { cacheDir: "cache-${body}" }).then(async (ws) => {
  for (const [tool, input] of [["ast_edit", ${JSON.stringify(edit(body))}], ["repo_map", {}]]) {
    const result = await ws.call(tool, input);
    if (!result.ok) throw new Error(result.text);
  }
  await ws.close();
});`;

const PAGE = {
  "index.html": '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
  "main.js": `import { memoryWorkspace } from "symgraft";
memoryWorkspace({ "a.ts": ${JSON.stringify(source(1))}, "b.py": "def two(): pass" }).then(async (ws) => {
  const result = await ws.call("ast_edit", ${JSON.stringify(edit(2))});
  const outline = await ws.call("outline", { path: "b.py" });
  document.body.appendChild(document.createElement("pre")).textContent = (result.diff ?? result.text) + outline.text;
});`,
};

const TYPED = `import { type Host, MemoryHost, createWorkspace, openWorkspace, type ToolInput } from "symgraft";
export async function use(): Promise<string | undefined> {
  const host: Host = new MemoryHost();
  await createWorkspace(host, { readOnly: true });
  const ws = await openWorkspace(".", { commands: false });
  const input: ToolInput<"ast_edit"> = { path: "a.ts", action: "set_body", name: "one", newCode: "" };
  await ws.call("ast_edit", input);
  // @ts-expect-error: no such action
  await ws.call("ast_edit", { action: "set_bdoy" });
  // @ts-expect-error: the path is missing
  await ws.call("outline", {});
  const result = await ws.call("outline", { path: "a.ts" });
  // @ts-expect-error: a failure has no symbols
  result.symbols;
  return result.ok ? result.symbols[0]?.address : result.error.code;
}`;

const PROVIDERS = `import type Anthropic from "@anthropic-ai/sdk";
import type { ToolSet } from "ai";
import type OpenAI from "openai";
import { aiSdkTools, anthropicTools, memoryWorkspace, openAIResponsesTools, openAITools } from "symgraft";
export const chat: OpenAI.ChatCompletionTool[] = openAITools();
export const responses: OpenAI.Responses.Tool[] = openAIResponsesTools();
export const messages: Anthropic.Tool[] = anthropicTools();
export const set: ToolSet = aiSdkTools(await memoryWorkspace());`;

function pathWithoutRust(folder) {
  mkdirSync(folder);
  symlinkSync(process.execPath, join(folder, "node"));
  for (const name of ["npm", "sh"]) symlinkSync(output("sh", ["-c", `command -v ${name}`]), join(folder, name));
  return folder;
}

test("the tarball", async (t) => {
  const many = Array.from({ length: 400 }, (_, index) => [`project/f${index}.ts`, source(index).repeat(80)]);
  const cwd = scratchFolder(t, {
    "package.json": "{}",
    "project/a.ts": source(1),
    "project/b.py": "def two(): pass\n",
    ...Object.fromEntries(many),
  });
  const tarball = await packTarball(cwd);
  const env = userEnv({ PATH: pathWithoutRust(join(cwd, "bin")) });
  assert.notEqual((await run("sh", ["-c", "cargo --version || rustc --version"], { env })).status, 0);
  await succeed("npm", ["install", "--prefer-offline", tarball], { cwd, env });
  const installed = (path) => readFileSync(join(cwd, "node_modules/symgraft", path), "utf8");
  const assertEdited = (body) => assert.equal(readFileSync(join(cwd, "project/a.ts"), "utf8"), source(body));
  const bin = join(cwd, "node_modules/.bin/symgraft");
  const tool = (name, ...args) => succeed(join(root, "node_modules/.bin", name), args, { cwd });

  await t.test("has no script, and holds the licences of what it bundles", () => {
    assert.equal(JSON.parse(installed("package.json")).scripts, undefined);
    const notices = installed("sdk/dist/THIRD-PARTY-NOTICES.txt");
    for (const name of ["fastest-levenshtein", "tree-sitter", "tree-sitter-python", "oxc_parser"])
      assert.ok(notices.includes(`\n${name} `));
    assert.match(installed("LICENSE"), /MIT License/);
  });

  await t.test("holds the engine once", () => {
    const dist = join(cwd, "node_modules/symgraft/sdk/dist");
    assert.deepEqual(
      readdirSync(dist).filter((name) => !name.endsWith(".wasm") && statSync(join(dist, name)).size > 1e6),
      [],
    );
  });

  await t.test("edits through import and require, which load neither the CLI nor MCP", async () => {
    writeFiles(cwd, {
      "use.mjs": `import { openWorkspace } from "symgraft";\n${nodeProgram(2)}`,
      "use.cjs": `const { openWorkspace } = require("symgraft");\n${nodeProgram(3)}`,
    });
    await succeed("node", ["use.mjs"], { cwd, env });
    assertEdited(2);
    await succeed("node", ["use.cjs"], { cwd, env });
    assertEdited(3);
    for (const entry of ["node.js", "node.cjs"]) {
      assert.doesNotMatch(installed(`sdk/dist/${entry}`), /modelcontextprotocol|sdk\/src\/surfaces\/cli/);
    }
  });

  await t.test("edits through the CLI", async () => {
    await succeed(bin, ["edit", "a.ts", "set_body", "one", "--code", "return 4;", "--root", "project"], { cwd, env });
    assertEdited(4);
    assert.match(await succeed(bin, ["outline", "b.py", "--root", "project"], { cwd, env }), /def two/);
  });

  await t.test("edits through MCP", async (t) => {
    const client = await connect(t, bin, ["mcp", "--root", join(cwd, "project")], { env });
    assert.equal((await client.callTool({ name: "ast_edit", arguments: edit(5) })).isError, false);
    assertEdited(5);
    assert.equal((await client.callTool({ name: "outline", arguments: { path: "b.py" } })).isError, false);
  });

  await t.test("passes publint and arethetypeswrong", async () => {
    await tool("publint", "run", tarball, "--strict");
    await tool("attw", tarball, "--no-definitely-typed", "--entrypoints", ".");
  });

  await t.test("has types for each tool in both module systems, with the DOM's types alone or Node's", async () => {
    writeFiles(cwd, { "typed.mts": TYPED, "typed.cts": TYPED });
    const tsc = (...args) =>
      tool("tsc", "--noEmit", "--strict", "--skipDefaultLibCheck", "--module", "node16", ...args);
    await tsc("--lib", "es2022,dom", "typed.mts");
    await tsc("--lib", "es2022", "--typeRoots", join(root, "node_modules/@types"), "--types", "node", "typed.cts");
  });

  await t.test("has adapters that fit the types of OpenAI, Anthropic and the AI SDK", async () => {
    for (const name of ["openai", "@anthropic-ai", "ai"]) {
      symlinkSync(join(root, "node_modules", name), join(cwd, "node_modules", name));
    }
    writeFiles(cwd, { "providers.mts": PROVIDERS });
    await tool("tsc", "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "providers.mts");
  });

  writeFiles(cwd, PAGE);
  const browser = await launchChromium();
  t.after(() => browser.close());
  async function assertPageEdits(url) {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(url);
    assert.match(await page.textContent("pre"), /^\+ {2}return 2;$/m);
    assert.match(await page.textContent("pre"), /two: def two/);
    await page.close();
  }

  await t.test("edits in a browser under Vite with no configuration, in development and once built", async () => {
    const local = { host: "127.0.0.1", port: 0 };
    const config = { root: cwd, configFile: false, logLevel: "error", server: local, preview: local };
    const serveBuilt = () => build(config).then(() => preview(config));
    for (const serve of [async () => (await createServer(config)).listen(), serveBuilt]) {
      const server = await serve();
      try {
        await assertPageEdits(server.resolvedUrls.local[0]);
      } finally {
        await server.close();
      }
    }
  });

  await t.test("edits in a browser under esbuild, with the wasm files copied beside the bundle", async (t) => {
    const outdir = join(cwd, "site");
    await bundle({ entryPoints: [join(cwd, "main.js")], bundle: true, format: "esm", outdir });
    cpSync(join(cwd, "index.html"), join(outdir, "index.html"));
    const dist = join(cwd, "node_modules/symgraft/sdk/dist");
    cpSync(dist, outdir, { recursive: true, filter: (path) => path === dist || path.endsWith(".wasm") });
    const { server, url } = await serveFolder(outdir, 0);
    t.after(() => server.close());
    await assertPageEdits(url);
  });
});

test("the wasm is under 3.9 MB gzipped", () => {
  const { length } = gzipSync(readFileSync(join(root, "sdk/dist/symgraft.wasm")));
  assert.ok(length < 3_900_000, `It has ${length} bytes. Only the release profile meets the limit.`);
});
