// What is Python and what is not. CPython confirms each verdict that its version can give.
import assert from "node:assert/strict";
import { test } from "node:test";
import { editsOf } from "../support/edits.mjs";
import { inMemory } from "../support/workspace.mjs";
import { ask } from "./cpython.mjs";

/** Programs are set apart by ` ¦ ` or a line break, and `⏎` is a line break in one. */
const programs = (list) =>
  list
    .trim()
    .split(/ ¦ |\n/)
    .map((one) => `${one.replaceAll("⏎", "\n").replaceAll("→", "\t")}\n`);

const INVALID = programs(String.raw`
if a:⏎b ¦ a⏎  b ¦ if a:⏎    b⏎  c ¦ if a:⏎→b⏎        c ¦ if a:⏎    b⏎→c ¦ def f():⏎  # only ¦ class A:
a.b:⏎  c = 1 ¦ case [a]:⏎  b ¦ x = *(a) + 1 ¦ if a: b⏎  else: c ¦ else: a ¦ try: a ¦ try: a⏎else: b ¦ @a⏎b = 1 ¦ for a in b: c⏎elif d: e ¦ x =⏎y ¦ a +⏎b ¦ a.⏎b
print "a" ¦ exec "a" ¦ a <> b ¦ 010 ¦ 1L ¦ 1_ ¦ ur"a" ¦ raise A, "b" ¦ try: a⏎except A, e: b ¦ def f((a, b)): c
def f(a=1, b): c ¦ def f(a, a): c ¦ def f(*): c ¦ def f(*, **k): c ¦ def f(/): c ¦ def f(**k, a): c ¦ def f(*a, *b): c
def f(*a=1): c ¦ def f(a.b): c ¦ lambda a, a: 1 ¦ def f(a: b: c): d ¦ def f(a: *b): c ¦ f(a=1, b) ¦ f(a=1, a=2) ¦ f(**k, *a)
f(,) ¦ {,} ¦ f(a for a in b, c) ¦ f(a.b=1) ¦ return ¦ class A: return ¦ yield ¦ break ¦ await a ¦ def f(): await a
for a in b:⏎  def f(): continue ¦ while a: b⏎else: break ¦ async def f(): lambda: await a ¦ async def f(): yield from a
def f():⏎  async with a: b ¦ def f(): [a async for a in b] ¦ def f(): [(yield) for a in b] ¦ async def f():⏎  yield⏎  return 1
f() = 1 ¦ 1 = a ¦ a + b = 1 ¦ None = 1 ¦ a, b += 1 ¦ a, b: int ¦ a = b += 1 ¦ a: int = b = 1 ¦ *a = b ¦ *a, *b = c ¦ del f() ¦ del *a
with a as f(): b ¦ with a, : b ¦ for f() in a: b ¦ a := 1 ¦ x = a := 1 ¦ a as b ¦ f(a as b) ¦ x = *a ¦ (*a) ¦ [*a for a in b] ¦ a + *b
async = 1 ¦ await = 1 ¦ a.class ¦ x = if ¦ import a, ¦ from a import b, ¦ from a import b.c ¦ def f():⏎  from a import * ¦ import a as b.c
a⏎from __future__ import annotations ¦ from __future__ import braces ¦ nonlocal a ¦ def f():⏎  nonlocal a ¦ def f(a):⏎  global a
def f():⏎  a = 1⏎  global a ¦ try: a⏎except: b⏎except C: d ¦ try: a⏎except A as b.c: d ¦ try: a⏎except* A: b⏎except B: c
"a ¦ """a ¦ b"é" ¦ "\x1" ¦ "\u12" ¦ b"a" "b" ¦ f"{a" ¦ f"{}" ¦ f"a}" ¦ f"{a!x}" ¦ f"{a b}" ¦ (a ¦ a) ¦ (a] ¦ a $ b ¦ a ? b : c ¦ a;; ¦ a \ b
assert a, b, c ¦ a or lambda: b ¦ [a for a in b if c else d] ¦ a if b ¦ if a: if b: c ¦ a; def f(): b ¦ match a:⏎  case b: c⏎  case 1: d
match a:⏎  b ¦ match a:⏎  case A(b=1, c): d ¦ def f(): [yield] ¦ x = not ¦ a b ¦ raise from a ¦ class A(b for b in c): d ¦ f(a)(b) c
`).concat("`a`\n", "a\u00a0= 1\n", "a\u200b = 1\n", "a = 1 \\");

const VALID = programs(String.raw`
def f():⏎    return (a.⏎b +⏎# c⏎  d) ¦ def f():⏎    x = {a:⏎"b"}⏎    y ¦ if a:⏎→b⏎→if c:⏎→    d ¦ x = 1 + \⏎2 ¦ if a: \⏎  b
type(a).b = 1 ¦ type = 1 ¦ print >> a, b ¦ print -1 ¦ print ¦ print[a] ¦ exec(a) ¦ match = case = 1 ¦ match(a) ¦ match[a]: int ¦ match * a ¦ case(a)
*(a, b), c = d ¦ x = *[1], *"a" ¦ for a in *b(), *c: d ¦ a[*b] ¦ def f(*a: *tuple[int]): b ¦ def f(): return *a.b, c ¦ [*a + b] ¦ f(*a or b, c=1, *d)
(a) = 1 ¦ (a): int = 1 ¦ (a) += 1 ¦ [] = () = a ¦ *a.b, c = d ¦ del (a), [b, c.d] ¦ f().a[1] = 2 ¦ a: b[1:2] ¦ a: b[::2] ¦ a: b[c][d] ¦ a: b[c]() ¦ a: b[()]
with (a as b, c as d,): e ¦ with (a as b): c ¦ with a if b else c as d: e ¦ with a as (b, *c): d ¦ with (a, b) as c: d ¦ with a as b.c, d as e[0]: f
(a := b if c else d) ¦ f(a := 1) ¦ a[b := 1] ¦ while a := b or c: d ¦ [b := a for a in c] ¦ f"{a:=10}" ¦ def f(): x = yield a, b ¦ def f(): (yield a, b)
def f(): (await a for a in b) ¦ def f(): (a async for a in b) ¦ def f(): [a for a in (yield)] ¦ lambda: (yield) ¦ lambda *, a=1, b: 1 ¦ lambda a, /, *b: 1
rf"\{a}" ¦ f"\N{DIGIT ONE}{a}" ¦ f"{{a}}{b!r:>{c}}{d=}" ¦ f"{a:#x}" ¦ f'''{a⏎}''' ¦ b"\u1\N" ¦ r"\"" ¦ r'\\' ¦ "\⏎a" ¦ "\8" ¦ f"{a['b']}" ¦ f"{a != b}" ¦ f"\\{a}"
00 ¦ 0_0 ¦ 01.5 ¦ 01j ¦ 0x_f ¦ 1_0e1_0 ¦ 1if a else 2 ¦ 1..real ¦ é = 1 ¦ from . import a ¦ from ... import * ¦ from .import a ¦ a; b; ¦ @a[0].b⏎# c⏎class A: b
try: a⏎except* (A, B) as c: d ¦ for a in b:⏎  try: c⏎  finally: continue ¦ def f():⏎  class A:⏎    nonlocal a⏎  a = 1 ¦ a if b else lambda: c
match a, *b:⏎  case {"a": [1, *_], **c} | A(d=-1+2j, e=c) if e: f⏎  case (g as h): i ¦ match a:⏎  case A(b=1 as c): d ¦ match (a):⏎  case *b, c: d
`);

/** Valid since Python 3.12 or later, which the oracle may not be. */
const RECENT = programs(String.raw`
type A[T: int = str, *U = *tuple[int], **P = [int]] = list[T] ¦ def f[T = int](a: T = 1): b ¦ class A[T](B, c=1): d
f"{a["b"]}" ¦ f"{"\n".join(f"{b}")}" ¦ f"{a # c⏎}" ¦ t"{a}" ¦ try: a⏎except A, B: c
`);

async function misjudged(t, list, isValid) {
  const { ws } = await inMemory(t, {});
  const wrong = [];
  for (const newCode of list) {
    const result = await ws.call("ast_edit", { path: "a.py", action: "create_file", newCode, dry_run: true });
    if (isValid ? !result.ok : result.error?.code !== "syntax_error") wrong.push([newCode, result.error?.message]);
  }
  return wrong;
}

test("CPython agrees with the lists", () => {
  const recent = "except A, e";
  const [invalid, valid] = [ask("errors", INVALID), ask("errors", VALID)];
  assert.deepEqual(
    INVALID.filter((code, index) => !invalid[index] && !code.includes(recent)),
    [],
  );
  assert.deepEqual(
    VALID.filter((_, index) => valid[index]),
    [],
  );
});
test("what CPython refuses is refused", async (t) => assert.deepEqual(await misjudged(t, INVALID, false), []));
test("valid code is accepted", async (t) => assert.deepEqual(await misjudged(t, [...VALID, ...RECENT], true), []));

const { edits, declines } = editsOf("a.py");
const GOOD = "\n\ndef good():\n    return 1\n";
const OLD_ERRORS = [
  "x = (1,",
  "x = 'a",
  "if x\n        y",
  "print 'a'",
  "x =",
  "y\n      z",
  "x = f'{a",
  "else: y",
  "if x:",
];
for (const broken of OLD_ERRORS) {
  const before = `def bad():\n    ${broken}\n${GOOD}`;
  const body = (newCode, name = "good") => ({ action: "set_body", name, newCode });
  edits(`an old error blocks nothing: ${broken}`, before, body("return 2"), before.replace("return 1", "return 2"));
  edits(`an old error can be mended: ${broken}`, before, body("pass", "bad"), `def bad():\n    pass\n${GOOD}`);
  for (const code of ["return (", "return 1 +", "break", ")", broken]) {
    declines(`an old error hides nothing: ${broken}, then ${code}`, before, body(code), "syntax_error");
  }
}
