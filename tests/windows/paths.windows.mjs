// Names, letter case and open files on Windows. `npm run test:windows` runs this file.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { envelope, replace, TWO } from "../changes/support.mjs";
import { assertFails, assertOk, inMemory, onDisk } from "../support/workspace.mjs";

const create = (ws, path, more) => ws.call("ast_edit", { path, action: "create_file", newCode: "let a;", ...more });

test("a name that Windows cannot hold is refused, however the file would be made", async (t) => {
  const { ws, root } = await onDisk(t, { "a.ts": TWO });
  const devices = ["nul.ts", "src/CON.test.ts", "aux/b.ts", "com1.ts", "lpt9 .ts"];
  for (const path of [...devices, "a:b.ts", "a.ts:b.ts", "src/a?.ts", 'a"b.ts', "a|b.ts", "dot./b.ts", "space /b.ts"]) {
    for (const result of [
      await create(ws, path),
      await create(ws, path, { dry_run: true }),
      await ws.call("ast_edit", { path: "a.ts", action: "move", name: "open", value: path }),
      await ws.call("apply_patch", { patch: envelope(`*** Add File: ${path}`, "+let a;") }),
      await ws.call("apply_patch", { patch: envelope("*** Update File: a.ts", `*** Move to: ${path}`) }),
    ]) {
      assertFails(result, "invalid_input", "On Windows");
    }
  }
  assert.deepEqual(readdirSync(root), ["a.ts"]);
});

test("names that only resemble those are accepted, and in memory all are", async (t) => {
  const { ws } = await onDisk(t, {});
  for (const path of ["null.ts", "console.ts", "a.nul.ts", "com10.ts", ".a b/😀 [id].ts"])
    assertOk(await create(ws, path));
  assertOk(await create((await inMemory(t, {})).ws, "nul.ts"));
});

test("a path may be absolute, with either slash and in any letter case, but not on another drive", async (t) => {
  const { ws, root } = await onDisk(t, { "src/Cart.ts": TWO });
  const whole = join(root, "src", "Cart.ts");
  for (const path of [whole, whole.toLowerCase(), whole.replaceAll("\\", "/"), "src\\Cart.ts", "SRC/cart.ts"]) {
    assert.match(assertOk(await ws.call("read_code", { path })).text, /^src\/Cart\.ts:/, path);
  }
  for (const path of [`Q${whole.slice(1)}`, "..\\a.ts", `${root}-other\\a.ts`]) {
    assertFails(await ws.call("read_code", { path }), "outside_workspace");
  }
});

test("a rename may change only letter case, and is undone", async (t) => {
  const { ws, root, read } = await onDisk(t, { "cart.ts": TWO });
  assertOk(await ws.call("apply_patch", { patch: envelope("*** Update File: cart.ts", "*** Move to: Cart.ts") }));
  assert.deepEqual([readdirSync(root), read("Cart.ts")], [["Cart.ts"], TWO]);
  assertOk(await ws.call("undo", {}));
  assert.deepEqual([readdirSync(root), read("cart.ts")], [["cart.ts"], TWO]);
});

test("an edit outlasts a program that has the file open for a moment, as a virus scanner does", async (t) => {
  const { ws, root, read } = await onDisk(t, { "a.ts": TWO });
  const script = 'require("fs").openSync(process.argv[1], "r"); console.log("open"); setTimeout(() => {}, 300);';
  const holder = spawn(process.execPath, ["-e", script, join(root, "a.ts")]);
  const ended = once(holder, "close");
  await once(holder.stdout, "data");
  assertOk(await replace(ws, "a.ts", "return 1", "return 3").finally(() => ended));
  assert.deepEqual([readdirSync(root), read("a.ts")], [["a.ts"], TWO.replace("1", "3")]);
});

test("a git.exe in the workspace is not run, unless PATH names its folder", async (t) => {
  const { ws, root } = await onDisk(t, { "a.ts": TWO });
  copyFileSync(process.execPath, join(root, "git.exe"));
  const { PATH } = process.env;
  t.after(() => Object.assign(process.env, { PATH }));
  const review = (path) => {
    process.env.PATH = path;
    return ws.call("review_changes", { against: "HEAD" });
  };
  assertFails(await review(".;C:\\absent"), "io_error", "git is not installed");
  // The copy of Node runs, and exits with 1, as git does for an unknown commit.
  assertFails(await review(root), "not_found", "Git knows no commit");
});
