use text::ErrorCode::{AmbiguousSymbol, SyntaxError};

use super::renames_in;
use crate::testing::{at, named, on, put, shared};

#[test]
fn a_prototype_follows_its_definition() {
    let both = |head: &str| format!("{head};\nint a;\n{head} {{}}\n");
    let c = shared("a.c");
    c.edits(&both("int f(void)"), on("add_parameter", "f", "int n"), &both("int f(int n)"));
    c.edits(&both("int f(int n)"), on("remove_parameter", "f", "n"), &both("int f(void)"));
    c.edits(&both("static const char *f()"), on("set_return_type", "f", "int"), &both("static int f()"));
    c.edits(&both("int f()"), named("remove", "f"), "int f();\nint a;\n").warns("a.c:1");
}

#[test]
fn overloads_are_not_prototypes_of_each_other() {
    let cpp = shared("a.cpp");
    cpp.refuses("void f(int);\nvoid f(double d) {}\n", named("remove", "f"), AmbiguousSymbol);
    cpp.edits(
        "struct A { void f(std::string); };\nvoid A::f(string s) {}\n",
        on("add_parameter", "A.f", "int n = 0"),
        "struct A { void f(std::string, int n = 0); };\nvoid A::f(string s, int n) {}\n",
    );
}

#[test]
fn a_macro_before_a_function_is_part_of_it() {
    shared("a.c").edits("/* Doc. */\nAPI int f() {}\nint a;\n", named("remove", "f"), "int a;\n");
    shared("a.c").edits("API int f() {}\n", put("replace", "f", "API long f() {}"), "API long f() {}\n");
    shared("a.c").refuses("API int f() {}\n", put("set_body", "f", "EACH(i, n) a = ;"), SyntaxError);
}

#[test]
fn directives_stay_at_the_margin() {
    let body = "void f() {\n#if A\n    b();\n#endif\n}\n";
    shared("a.c").edits("void f() {\n    a();\n}\n", put("set_body", "f", "#if A\nb();\n#endif"), body);
    shared("a.c").edits(body, at(0, put("insert_statement", "f", "a();")), &body.replace("#if", "    a();\n#if"));
}

#[test]
fn new_code_goes_inside_the_guard() {
    let header = |code: &str| format!("#ifndef A_H\n#define A_H\n\n{code}\n#endif\n");
    let conditional = "#if B\n#include <b.h>\n#endif\n";
    let h = shared("a.h");
    h.edits(&header(conditional), on("add_import", "", "<b.h>"), &header(&format!("#include <b.h>\n\n{conditional}")));
    h.edits(&header("int f();\n"), put("add_function", "", "int g();"), &header("int f();\n\nint g();\n"));
}

#[test]
fn a_new_method_is_public() {
    let class = |more: &str| format!("class A {{\npublic:\n    A();\n{more}\nprivate:\n    int a;\n}};\n");
    shared("a.h").edits(&class(""), put("add_method", "A", "int f();"), &class("    int f();\n"));
}

#[test]
fn a_method_may_be_defined_outside_its_class() {
    let (class, definition) = ("struct A { int f(); };\n", "int A::f() {}");
    let both = format!("{class}\n{definition}\n");
    shared("a.cpp").edits(class, put("add_method", "A", definition), &both).quietly();
    shared("a.cpp").edits(&both, named("remove_method", "A.f"), "struct A {};\n");
}

#[test]
fn a_rename_follows_scopes_and_declared_types() {
    renames_in("a.c", "x", "#define CALL §()\nint §();\nint §() {}\nint f(int x) { return x; }\n").quietly();
    renames_in("a.c", "T.x", "typedef struct { int §; } T;\nint f(T *t, U u) { return t->§ +\nu.x; }\n").warns("a.c:3");
    renames_in("a.c", "f.x", "void f(int §) { EACH(i, §) g(§); }\n");
    renames_in(
        "a.cpp",
        "A.x",
        "struct A { int §(); int f(); };\nint A::§() {}\nint A::f() { return §() + this->§(); }\nint x();\n",
    );
    renames_in("a.cpp", "x", "class § { §(); ~§(); };\n§::§() {}\n§::~§() {}\n");
    renames_in("a.cpp", "x", "int §();\nint a = §() + std::x();\n");
}
