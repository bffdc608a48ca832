use crate::testing::*;

const M: &str = "    def m(self):\n        pass\n";
const A: &str = "class A:\n    x = 1\n\n    def m(self):\n        pass\n";
const GETTER: &str = "    @property\n    def size(self):\n        return self._size\n";
const SETTER: &str = "    @size.setter\n    def size(self, value: int):\n        self._size = value\n";

#[test]
fn add_and_remove_member() {
    const N: &str = "def n(self):\n  return 1";
    cases! {
        "add_method goes last":
            PY.edits(A, put("add_method", "A", N), &format!("{A}\n    def n(self):\n        return 1\n"));
        "add_method replaces pass": PY.edits(
            "class A: pass\n",
            put("add_method", "A.n", N).with("target", "method"),
            "class A:\n    def n(self):\n        return 1\n",
        );
        "add_property joins the fields":
            PY.edits(A, put("add_property", "A", "y: int"), &A.replacen("1\n", "1\n    y: int\n", 1));
        "a first field": PY.edits(&format!("class A:\n{M}"), put("add_member", "A", "x = 1"), A);
        "a field below a docstring":
            PY.edits("class A:\n    \"D\"\n", put("add_member", "A", "x = 1"), "class A:\n    \"D\"\n\n    x = 1\n");
        "a member twice": PY.refuses(A, put("add_method", "A", "def m(self): ..."), Conflict);
        "not a member": PY.refuses(A, put("add_method", "A", "n() { return 1 }"), SyntaxError);
        "a function has no members": PY.refuses("def A(): ...\n", put("add_method", "A", N), UnsupportedAction);
        "remove_method": PY.edits(A, on("remove_method", "A", "m"), "class A:\n    x = 1\n");
        "remove_member": PY.edits(A, named("remove_member", "A.x"), &format!("class A:\n{M}"));
        "remove_property takes both accessors": PY.edits(
            &format!("class A:\n{GETTER}\n{SETTER}"), on("remove_property", "A", "size"), "class A:\n    pass\n",
        );
        "no such method": PY.refuses(A, on("remove_method", "A", "x"), SymbolNotFound).says("m");
    }
}

#[test]
fn add_constructor() {
    let built = format!("class A:\n    x = 1\n\n    def __init__(self):\n        self.y = 2\n\n{M}");
    cases! {
        "a constructor from its body": PY.edits(A, put("add_constructor", "A", "self.y = 2"), &built);
        "a constructor in place": PY.edits(
            &built,
            put("add_constructor", "A", "def __init__(self, y):\n    self.y = y"),
            &built.replacen("self)", "self, y)", 1).replacen('2', "y", 1),
        );
        "an attribute's type": PY.edits(&built, on("set_type", "A.y", "int"), &built.replacen("y =", "y: int =", 1));
    }
}

#[test]
fn add_getter_and_setter() {
    cases! {
        "a getter from its name": PY.edits(A, on("add_getter", "A", "size"), &format!("{A}\n{GETTER}"));
        "a getter from a def":
            PY.edits(A, put("add_getter", "A", "def size(self):\n    return self._size"), &format!("{A}\n{GETTER}"));
        "a setter follows its getter": PY.edits(
            &format!("class A:\n{GETTER}\n{M}"),
            put("add_setter", "A", "value: int").with("value", "size"),
            &format!("class A:\n{GETTER}\n{SETTER}\n{M}"),
        );
        "a setter needs a getter": PY.refuses(A, on("add_setter", "A", "size"), UnsupportedAction).says("add_getter");
    }
}

#[test]
fn bases() {
    let bases = |action, before, value, after| {
        PY.edits(&format!("class A{before}: ...\n"), on(action, "A", value), &format!("class A{after}: ...\n"))
    };
    cases! {
        "a first base": bases("set_extends", "", "B", "(B)");
        "set_extends spares keywords":
            bases("set_extends", "(B, C, metaclass=M)", "D[int, str]", "(D[int, str], metaclass=M)");
        "add_extends skips what is there": bases("add_extends", "(B, metaclass=M)", "B, C", "(B, C, metaclass=M)");
        "the last base": bases("remove_extends", "(B[T])", "B", "");
        "one base of two": bases("remove_extends", "(B, C)", "B", "(C)");
        "no such base": PY.refuses("class A(B): ...\n", on("remove_extends", "A", "C"), SymbolNotFound);
    }
}
