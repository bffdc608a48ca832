// `undo`, `review`, `run` and `init`, and an MCP server that is started again.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { CLI, connect, run, userEnv } from "../package/support.mjs";
import { fn, project } from "./support.mjs";

function terminal(t, files) {
  const own = project(t, files);
  const cli = async (args, status = 0, env = {}) => {
    const options = { cwd: own.root, env: userEnv({ SYMGRAFT_CACHE_DIR: own.cacheDir, ...env }) };
    const { stdout, stderr, status: code } = await run(process.execPath, [CLI, ...args], options);
    assert.equal(code, status, `symgraft ${args.join(" ")}\n${stdout}${stderr}`);
    return stdout + stderr;
  };
  return { ...own, cli };
}

const setA = (value) => ["edit", "a.ts", "set_body", "a", "--code", `return ${value};`];

test("the command line has a history, and `stale` only with a name", async (t) => {
  const { cli, read, write } = terminal(t, { "a.ts": fn("a", 1), "b.ts": fn("b", 1) });
  await cli(setA(2));
  await cli(["read", "a.ts", "a"]);
  write({ "a.ts": fn("a", 3), "b.ts": fn("b", 2) });
  await cli(setA(4));
  assert.match(
    await cli(["review"]),
    /a\.ts: modified .* you and someone else\n[\s\S]*b\.ts: modified .* by someone else/,
  );
  assert.match(await cli(["review", "b.ts", "--diff"]), /^diff --git a\/b\.ts/);
  await cli(["undo"]);
  assert.equal(read("a.ts"), fn("a", 3));
  assert.match(await cli(["undo"], 1), /^stale/);
  await cli(["review", "--restart"]);
  assert.match(await cli(["review"]), /^No changes since \d{4}-/);

  await cli(["read", "a.ts", "a", "--resume", "task"]);
  write({ "a.ts": fn("a", 5) });
  const [, version] = /expected_version: "(\w+)"/.exec(await cli(setA(6), 1, { SYMGRAFT_RESUME: "task" }));
  await cli([...setA(6), "--resume", "task", "--expected-version", version]);
});

test("run exits with the command's code, and what it changed can be undone", async (t) => {
  const { root, cli, read } = terminal(t, { "a.txt": "a\n" });
  assert.match(await cli(["run", "echo b > a.txt; exit 7"], 7), /Changed a\.txt\. `symgraft undo cmd-1`/);
  await cli(["call", "run_command", '{"command":"exit 7"}']);
  await cli(["run", "--timeout", "0.2", "sleep 60"], 124);
  await cli(["run", "kill -TERM $$"], 143);
  const text = "it's $(touch x); `a` *";
  assert.ok((await cli(["run", "--full", "--", "printf", "%s\\n", text])).startsWith(`${text}\n`));
  const mimic = "undo with handle cmd-1 takes";
  assert.ok((await cli(["run", `echo ${mimic}`])).includes(`stdout:\n${mimic}`));
  assert.match(await cli(["run", "seq 100000"]), /\[For what was cut: run it with --full\]\s*$/);
  assert.equal(existsSync(join(root, "x")), false);
  assert.match(await cli(["run", "ls", "-l"], 1), /Put -- before/);
  await cli(["undo", "cmd-1"]);
  assert.equal(read("a.txt"), "a\n");
});

test("an MCP server goes on from the last one only with --resume", async (t) => {
  const { root, cacheDir, read } = terminal(t, { "a.ts": fn("a", 1) });
  const once = async (flags, name, input) => {
    const client = await connect(t, process.execPath, [CLI, "mcp", "--root", root, "--cache-dir", cacheDir, ...flags]);
    const { isError } = await client.callTool({ name, arguments: input });
    await client.close();
    return !isError;
  };
  const edit = (value) => ({ action: "set_body", name: "a", newCode: `return ${value};` });
  assert.deepEqual([await once([], "ast_edit", edit(2)), await once([], "undo", {})], [true, false]);
  for (const [name, input] of [
    ["ast_edit", edit(3)],
    ["undo", {}],
  ])
    assert.ok(await once(["--resume", "task"], name, input));
  assert.equal(read("a.ts"), fn("a", 2));
});

test("--tools chooses what is served, and the instructions name nothing else", async (t) => {
  const { root, cacheDir, cli } = terminal(t, {});
  const client = await connect(t, process.execPath, [
    CLI,
    "mcp",
    "--root",
    root,
    "--cache-dir",
    cacheDir,
    "--tools",
    "core,repo_map",
  ]);
  const names = (await client.listTools()).tools.map(({ name }) => name);
  assert.deepEqual([names.length, names.includes("repo_map"), names.includes("run_command")], [9, true, false]);
  const named = new Set(client.getInstructions().match(/\b[a-z]+_[a-z]+\b|\boutline\b|\bundo\b/g));
  assert.deepEqual([...named].sort(), names.sort());
  assert.match(await cli(["mcp", "--tools", "outlin"], 1), /Did you mean `outline`/);
  assert.match(await cli(["mcp", "--tools", "undo", "--read-only"], 1), /turn off every tool/);
});

test("init writes each client's file, shows it first with --dry-run, and the server that it names starts", async (t) => {
  const { root, cacheDir, cli, read } = terminal(t, { ".cursor/mcp.json": "\n" });
  const args = ["init", "claude-code", "cursor", "codex", "vscode", "--tools", "core"];
  assert.match(await cli([...args, "--dry-run"]), /\+\[mcp_servers\.symgraft\][\s\S]*nothing written/);
  assert.equal(existsSync(join(root, ".mcp.json")), false);
  await cli(args);
  const servers = [
    JSON.parse(read(".mcp.json")).mcpServers,
    JSON.parse(read(".cursor/mcp.json")).mcpServers,
    JSON.parse(read(".vscode/mcp.json")).servers,
    parseToml(read(".codex/config.toml")).mcp_servers,
  ].map(({ symgraft }) => symgraft);
  for (const { args } of servers) assert.deepEqual(args.slice(-2), ["--tools", "core"]);
  const client = await connect(t, servers[3].command, [...servers[3].args, "--cache-dir", cacheDir]);
  assert.equal((await client.listTools()).tools.length, 8);
});

test("init keeps all that a file holds, and refuses one that it cannot read", async (t) => {
  const vscode = '\ufeff{\r\n\t// Ours.\r\n\t"servers": {\r\n\t\t"other": { "command": "x" },\r\n\t},\r\n}\r\n';
  const codex = '# Mine.\nmodel = "m"\n\n[mcp_servers.symgraft]\ncommand = "old"\nenv = { A = "1" }\n';
  const { cli, read } = terminal(t, { ".vscode/mcp.json": vscode, ".codex/config.toml": codex, ".mcp.json": "{ oops" });
  assert.match(await cli(["init", "vscode", "claude"], 1), /\.mcp\.json/);
  assert.deepEqual([read(".vscode/mcp.json"), read(".mcp.json")], [vscode, "{ oops"]);
  assert.match(await cli(["init", "vscode", "codex"]), /config\.toml has symgraft already/);
  assert.equal(read(".codex/config.toml"), codex);
  const written = read(".vscode/mcp.json");
  assert.ok(written.startsWith(vscode.slice(0, vscode.indexOf("\r\n\t},"))) && !/[^\r]\n/.test(written), written);
  assert.deepEqual(Object.keys(parseJsonc(written.slice(1)).servers), ["other", "symgraft"]);
  await cli(["init", "codex", "--force"]);
  const { env, args } = parseToml(read(".codex/config.toml")).mcp_servers.symgraft;
  assert.deepEqual(
    [env.A, args.includes("mcp"), read(".codex/config.toml").startsWith("# Mine.\n")],
    ["1", true, true],
  );
});
