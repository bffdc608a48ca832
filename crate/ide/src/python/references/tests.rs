//! What a rename reaches besides the scopes. Programs that CPython runs are in `tests/python/rename-runs.test.mjs`.

use crate::testing::*;

const TESTS: Fixture = Fixture { path: "test_a.py", ..PY };

/// `code` has `§` for each place that must go from `x` to `y`.
#[track_caller]
fn renames(file: Fixture, address: &str, code: &str) -> Said {
    file.edits(&code.replace('§', "x"), on("rename", address, "y"), &code.replace('§', "y"))
}

#[test]
fn types_in_strings_and_comments() {
    cases! {
        "casts and bounds": renames(PY, "x", "import typing as t\nclass §: ...\nt.cast('list[§]', v)\nT = t.TypeVar('T', bound='§')\n").quietly();
        "aliases": renames(PY, "x", "class §: ...\nA = Optional['§']\nB: TypeAlias = '§ | None'\nC = Callable[['§'], Literal['x']]\n");
        "a dictionary named dict": renames(PY, "x", "class §: ...\ndef f(dict): return dict['x'], view.cast('x')\n");
        "type comments": renames(PY, "x", "class §: ...\nv = []  # type: List[§]\nw = 1  # type: ignore[x]\n").quietly();
        "a nested class": renames(PY, "A.x", "class A:\n    class §: ...\ndef f(a: 'A.§'): ...\n").quietly();
        "a type variable": renames(PY, "x", "§ = TypeVar('§')\n").quietly();
    }
}

#[test]
fn docstrings() {
    cases! {
        "Sphinx": renames(PY, "f.x", "def f(§):\n    '''An x.\n\n    :param int §: the x\n    :type §: int\n    '''\n");
        "Google": renames(PY, "f.x", "def f(a, *§):\n    '''\n    Args:\n        a: not\n            x: this\n        *§ (int): it\n\n    Returns:\n        x: no\n    '''\n");
        "NumPy": renames(PY, "A.__init__.x", "class A:\n    '''\n    Parameters\n    ----------\n    a, § : int\n        x\n    '''\n    def __init__(self, a, §): ...\n");
        "an attribute": renames(PY, "A.x", "class A:\n    '''\n    Attributes:\n        §: it\n    '''\n    §: int\n").quietly();
    }
}

#[test]
fn what_is_left_is_named() {
    cases! {
        "a copy of something unknown": renames(PY, "A.x", "class A:\n    §: int\ndef f(a): return replace(a, x=1)\n").warns("a.py:3");
        "a key of something unknown": renames(PY, "A.x", "class A(TypedDict):\n    §: int\ndef f(a): return a['x']\n").warns("a.py:3");
        "a variable of two classes": renames(PY, "A.x", "class A:\n    § = 1\na = A()\na = g()\na.x\n").warns("a.py:5");
        "a protocol": renames(PY, "A.x", "class P(Protocol):\n    x: int\nclass A:\n    § = 1\n").warns("a.py:2");
        "a label": renames(PY, "f.x", "def f(§):\n    return f'{§=}'\n").warns("a.py:2: this f-string");
        "locals": renames(PY, "f.x", "def f(§):\n    return '{x}'.format(**locals())\n").warns("a.py:2");
        "a string that is not mangled": PY.refuses("class A:\n    x = 1\n    def f(s): getattr(s, 'x')\n", on("rename", "A.x", "__y"), Conflict);
    }
}

#[test]
fn test_runners() {
    let named = |before: &str, name, new: &str| {
        TESTS.edits(before, on("rename", name, new), &before.replace(name.rsplit('.').next().unwrap_or_default(), new))
    };
    cases! {
        "a fixture from elsewhere": renames(TESTS, "test_a.x", "def test_a(§): ...\n").warns("look for a fixture `y`");
        "an overridden fixture": renames(TESTS, "x", "@fixture\ndef §(x): return x\ndef test_a(§): ...\ndef helper(x): ...\n");
        "another test's values": renames(TESTS, "test_a.x", "@mark.parametrize('a, §', v)\ndef test_a(a, §): ...\n@mark.parametrize('x', v)\ndef test_b(x): ...\n").quietly();
        "a test that is lost": named("def test_a(): ...\n", "test_a", "check_a").warns("no longer run");
        "a class that is lost": named("class TestA: ...\n", "TestA", "A").warns("no longer run");
        "a hook": named("class A(TestCase):\n    def setUp(self): ...\n", "A.setUp", "prepare").warns("no longer run");
        "a test that stays": named("def test_a(): ...\n", "test_a", "test_b").quietly();
    }
}
