use super::TOP;
use crate::testing::*;

const F: &str = "def f():\n    pass\n";

#[test]
fn add_import() {
    let import = |module| action("add_import").with("value", module);
    let add = |module, names| import(module).with("newCode", names);
    cases! {
        "an import below the preamble":
            PY.edits(&format!("{TOP}\n\n{F}"), import("os"), &format!("{TOP}import os\n\n\n{F}"));
        "an import below a docstring":
            PY.edits("\"\"\"Doc.\"\"\"\nx = 1\n", import("os.path"), "\"\"\"Doc.\"\"\"\n\nimport os.path\n\nx = 1\n");
        "a first import": PY.edits(F, import("numpy").with("name", "np"), &format!("import numpy as np\n\n\n{F}"));
        "an import below a shebang":
            PY.edits("#!/bin/python\nx = 1\n", import("os"), "#!/bin/python\nimport os\n\nx = 1\n");
        "__future__ goes first":
            PY.edits("import a\n", add("__future__", "annotations"), "from __future__ import annotations\nimport a\n");
        "names merge":
            PY.edits("from .m import a  # why\n", add(".m", "a, b as c"), "from .m import a, b as c  # why\n");
        "names merge a line each":
            PY.edits("from m import (\n    a,\n)\n", add("m", "b"), "from m import (\n    a,\n    b,\n)\n");
        "nothing merges with a star":
            PY.edits("from m import *\n", add("m", "b"), "from m import *\nfrom m import b\n");
        "an import that is there": PY.edits("import a, b\n", import("b"), "import a, b\n");
        "a submodule": PY.edits("import a.b\n", import("a.c"), "import a.b\nimport a.c\n");
        "an import would hide a name": PY.refuses(F, add("m", "f"), Conflict);
        "a path is no module": PY.refuses(F, import("./m"), InvalidInput);
        "names are only names": PY.refuses(F, add("m", "a; import b"), InvalidInput);
    }
}

#[test]
fn remove_import() {
    let remove = |module| action("remove_import").with("value", module);
    let drop = |module, name| on("remove_named_import", name, module);
    cases! {
        "remove_import":
            PY.edits("import a, m\nfrom m import b, c\n\nb()\n", remove("m"), "import a\n\nb()\n").says("still used");
        "remove_import leaves pass": PY.edits("if a:\n    import m\n", remove("m"), "if a:\n    pass\n");
        "remove_named_import": PY.edits("from m import a as b, c\n", drop("m", "b"), "from m import c\n");
        "the last name takes the statement": PY.edits("from m import (a)\nx = 1\n", drop("m", "a"), "x = 1\n");
        "no such import": PY.refuses("import a\n", remove("m"), SymbolNotFound).says("a");
    }
}

#[test]
fn set_module_specifier() {
    cases! {
        "set_module_specifier": PY.edits(
            "from m import a, b\nimport m as n\nimport m.k\n",
            action("set_module_specifier").with("value", "m").with("newCode", "p.q"),
            "from p.q import a, b\nimport p.q as n\nimport m.k\n",
        );
    }
}
