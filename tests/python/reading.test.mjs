// Outlines, addresses, staleness, encodings and limits in Python.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory, onDisk } from "../support/workspace.mjs";

const path = "a.py";
const setBody = (ws, newCode, file = path) =>
  ws.call("ast_edit", { path: file, action: "set_body", name: "f", newCode });

const SOURCE = `LIMIT = 1
double = lambda a: a * 2
type Id = int
if a:
    def f(): ...
else:
    def f(): ...
@overload
def g(a: int): ...
async def g(
    a,
) -> int:
    def inner(): return sorted(a, key=lambda b: b)
# About.
class Box(Base):
    n: int
    def __init__(self):
        self.m = 1
        # Closing.
    @property
    def size(self): ...
    @size.setter
    def size(self, v): ...
`;

test("every function has an address", async (t) => {
  const { ws } = await inMemory(t, { [path]: SOURCE });
  const outline = async (all) => assertOk(await ws.call("outline", { path, all })).symbols;
  const all = await outline(true);
  assert.deepEqual(
    all.map((one) => `${one.address} ${one.kind} ${one.start_line}-${one.end_line}`),
    [
      "LIMIT constant 1-1",
      "double arrow_function 2-2",
      "Id type 3-3",
      "f#1 function 5-5",
      "f#2 function 7-7",
      "g#1 function 8-9",
      "g function 10-13",
      "g.inner function 13-13",
      "g.inner.<lambda> arrow_function 13-13",
      "Box class 15-23",
      "Box.n property 16-16",
      "Box.__init__ constructor 17-18",
      "Box.size getter 20-21",
      "Box.size setter 22-23",
    ],
  );
  assert.equal(all[6].signature, "async def g(a) -> int");
  assert.equal((await outline(false)).length, all.length - 2);
  const { content } = assertOk(await ws.call("read_code", { path, name: "Box", target: "constructor" }));
  assert.equal(content, "    def __init__(self):\n        self.m = 1\n        # Closing.");
  assertFails(await ws.call("read_code", { path, name: "f" }), "ambiguous_symbol", "f#2");
});

const READ = "def f():\n    '''Doc.\n    '''\n    if a:\n        g('x', b[1])\n    return a + \\\n        b\n";
const CHANGES = [
  [
    "layout",
    false,
    'def f():\r\n\t"""Doc."""\r\n\r\n\tif (a):\r\n\t\tg(\r\n"x",\r\nb[1],\r\n);\r\n\treturn (a + b)\r\n',
  ],
  ["another symbol", false, `x = 1\n${READ}`],
  ["a statement that enters a block", true, READ.replace("    return", "        return")],
  ["a string", true, READ.replace("'x'", "'x '")],
  ["a prefix", true, READ.replace("'x'", "b'x'")],
  ["a comma that makes a tuple", true, READ.replace("[1]", "[1,]")],
  ["a closing comment", true, `${READ}    # New.\n`],
];
for (const [what, isStale, changed] of CHANGES) {
  test(`${what} ${isStale ? "makes" : "does not make"} a function stale`, async (t) => {
    const { ws, write } = await inMemory(t, { [path]: READ });
    assertOk(await ws.call("read_code", { path, name: "f" }));
    write({ [path]: changed });
    const result = await setBody(ws, "pass");
    assert.equal(result.error?.code, isStale ? "stale" : undefined, result.text);
  });
}

test("encodings and names of files are kept", async (t) => {
  const forms = {
    "é b/BOM.PY": (code) => Buffer.from(`\ufeff${code}`),
    "wide.pyi": (code) => Buffer.from(`\ufeff${code}`, "utf16le"),
    "latin.py": (code) => Buffer.from(`# coding: latin-1\ns = "é"\n${code}`, "latin1"),
  };
  const files = (code) => Object.fromEntries(Object.entries(forms).map(([name, form]) => [name, form(code)]));
  const { ws, tree } = await onDisk(t, files("def f():\r\n\tpass"));
  for (const name of Object.keys(forms)) assertOk(await setBody(ws, "if a:\n  b", name));
  assert.deepEqual(tree(), files("def f():\r\n\tif a:\r\n\t\tb"));
});

test("the limits hold", async (t) => {
  const { ws } = await inMemory(t, { [path]: "def f(): pass\n" });
  const within = [
    `x = ${"(".repeat(200)}1${")".repeat(200)}`,
    `x = a${" + a".repeat(1000)}`,
    `x = a${".b()".repeat(1000)}`,
    `if a: b\n${"elif a: b\n".repeat(1000)}`,
    "x = a + 1\n".repeat(5000),
  ];
  for (const code of within) {
    assertOk(await setBody(ws, code));
    assertOk(await ws.call("ast_edit", { path, action: "rename", name: "f", value: "g", dry_run: true }));
  }
  const blocks = Array.from({ length: 600 }, (_, depth) => `${" ".repeat(depth)}if a:\n`).join("");
  for (const newCode of ["(".repeat(50_000), `a${" + a".repeat(50_000)}`, `${"lambda: ".repeat(50_000)}1`, blocks]) {
    assertFails(await ws.call("ast_edit", { path: "b.py", action: "create_file", newCode }), "limit_exceeded");
  }
  assertOk(await setBody(ws, "pass"));
});
