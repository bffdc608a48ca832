//! What each action does to Python, and what it refuses.

mod body;
mod docstring;
mod file;
mod imports;
mod members;
mod placement;
mod replace;
mod signatures;
mod strings;

use crate::testing::*;

const F: &str = "def f(a):\n    return a\n";
const HEAD: &str = "def f(a):\n    \"\"\"Doc.\n\n    More.\n    \"\"\"\n";
const DOC: &str = "def f(a):\n    \"\"\"Doc.\n\n    More.\n    \"\"\"\n    return a\n";
const DECORATED: &str = "# About.\n@cache\ndef f():\n    return 1  # one\n";
const OVERLOADS: &str = "@overload\ndef f(a: int): ...\n@overload\ndef f(a: str): ...\ndef f(a): return a\n";
const TOP: &str = "#!/usr/bin/env python\n\"\"\"Doc.\"\"\"\n\nfrom __future__ import annotations\n";

#[test]
fn actions_with_no_meaning() {
    for action in ["set_export", "set_readonly", "add_interface", "extract_interface"] {
        PY.refuses(F, on(action, "f", "b.py").with("newCode", "x"), UnsupportedAction);
    }
}
