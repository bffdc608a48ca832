// After a rename, with no warning, CPython and pytest must do what they did before. `old` may then stand only
// on the lines that are marked `# stays`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pytestFolder } from "../commands/runner-tools.mjs";
import { assertOk, onDisk } from "../support/workspace.mjs";
import { python } from "./cpython.mjs";

function survives(title, names, source, { path = "m.py", command = () => [python, "-B", path] } = {}) {
  for (const [name, value = "fresh"] of names.map((it) => it.split(" to "))) {
    test(`${title}: ${name} to ${value}`, async (t) => {
      const { ws, root, read } = await onDisk(t, { [path]: source });
      const [program, ...args] = await command();
      const run = () => execFileSync(program, args, { cwd: root, encoding: "utf8" }).replace(/ in [\d.]+s.*/, "");
      const before = run();
      const { warnings } = assertOk(await ws.call("ast_edit", { path, action: "rename", name, value }));
      const old = new RegExp(`(?<![a-z])${name.split(".").at(-1)}\\b(?!.*# stays)`);
      assert.doesNotMatch(read(path), old);
      if (!source.includes("# stays")) assert.deepEqual(warnings, []);
      assert.equal(run(), before, read(path));
    });
  }
}

survives(
  "private names",
  ["Safe.__code to __pin", "Safe.__code to pin", "Safe to _Vault"],
  `class Safe:
    __slots__ = ("__code",)
    def __init__(self): self.__code = 7
    def same(self, other): return self.__code == other.__code
class Box(Safe):
    def __init__(self):
        super().__init__()
        self.__code = 8  # stays
b = Box()
print(b._Safe__code, getattr(b, "_Safe__code"), b.same(b))
print(b._Box__code)  # stays
`,
);
survives(
  "records",
  ["Lamp.watts", "Point.across"],
  `import dataclasses as dc
from dataclasses import dataclass, replace as changed
from functools import partial
from typing import NamedTuple, Optional
@dataclass
class Lamp:
    watts: int
    def dimmed(self): return changed(self, watts=self.watts // 2)
class Spot(Lamp):
    def __init__(self): super().__init__(watts=3)
class Point(NamedTuple):
    across: int
    lamp: Optional["Lamp"] = None
def make() -> Lamp: return partial(Lamp, watts=5)()
def total(lamps: list[Lamp]): return sum(lamp.watts for lamp in lamps)
one = make()
p = Point(across=1, lamp=one)._replace(across=2)
print(dc.replace(one, watts=9).watts, total([one.dimmed(), Spot()]), p.across, p.lamp.watts)
match p:
    case Point(across=2, lamp=Lamp(watts=w)): print(w)
`,
);
survives(
  "keys",
  ["Song.title"],
  `from typing import TypedDict
class Song(TypedDict):
    title: str
class Album(TypedDict):
    songs: list[Song]
def show(song: "Song | None"): return song["title"], song.get("title"), "title" in song
def make() -> Song: return {"title": "a"}
album: Album = {"songs": [{"title": "b"}, dict(title="c"), Song(title="d"), make()]}
for song in album["songs"]:
    song.update(title=song["title"] * 2)
    print(show(song), show({"title": "e"}))
`,
);
survives(
  "quoted types",
  ["Tree"],
  `import typing as t
T = t.TypeVar("T", bound="Tree")
class Box(t.Generic[T]): ...
Forest = t.Dict[str, t.List["Tree"]]
Pair = t.NamedTuple("Pair", [("a", "Tree")])
Boxed = Box["Tree"]
class Tree:
    a: Forest
    b: Boxed
    c: T.__bound__
print(len(t.get_type_hints(Tree)), len(t.get_type_hints(Pair)), t.cast("Tree", 1))
`,
);
survives(
  "lookups",
  ["Bank.rate", "fee", "Bank", "Colour.RED"],
  `import enum, sys
from unittest import mock
from unittest.mock import patch as swap
def fee(): return 1
class Colour(enum.Enum):
    RED = 1
class Bank:
    def rate(self): return 1
    def quote(self): return getattr(self, "rate")() * 10 + fee()
bank = Bank()
for patched in [
    swap("__main__.Bank.rate", return_value=2),
    swap(f"{__name__}.fee", return_value=3),
    swap(__name__ + ".fee", return_value=4),
    swap.object(sys.modules[__name__], "fee", return_value=5),
    mock.patch.object(bank, attribute="rate", return_value=6),
    mock.patch.multiple(Bank, rate=lambda self: 7),
]:
    with patched: print(bank.quote())
print(hasattr(Bank, "rate"), globals()["fee"](), Colour["RED"].value)
`,
);
survives(
  "pytest",
  ["test_pair.word", "TestAll.test_one.size", "store", "test_shelf.store", "test_named.alias", "helper"],
  `import pytest
def helper(): return 1
@pytest.fixture
def store(): return [1]
@pytest.fixture(name="alias")
def make(store): return store
@pytest.mark.parametrize("word,length", [("ab", 2)])
def test_pair(word, length): assert len(word) == length
@pytest.mark.parametrize(("size",), [(1,), (2,)])
class TestAll:
    def test_one(self, size): assert size
    def test_two(self, size, store): assert size and store
def test_shelf(store): assert store == [1]
def test_named(alias): assert alias == [1]
@pytest.mark.usefixtures("store")
def test_request(request, monkeypatch):
    monkeypatch.setattr("test_m.helper", lambda: 2)
    assert request.getfixturevalue("store") and helper() == 2
`,
  { path: "test_m.py", command: async () => [join(await pytestFolder(), "python"), "-B", "-m", "pytest", "-q"] },
);
