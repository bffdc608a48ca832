import { casesOf } from "./marked.mjs";

const { edits, refuses, renames } = casesOf("A.java");

edits(["set_body", "A.constructor", "b();"], "class A {\n  A() {\n    «a→b»();\n  }\n}");
edits(["set_body", "A.f", "b();"], "class A\n{\n    void f()« {}→\n    {\n        b();\n    }»\n}");
refuses(["remove", "A.f"], "abstract class A {\n  abstract void f();\n  void f(int a) {}\n}", "ambiguous_symbol");
edits(["insert_statement", "A.A", "b();"], "class A {\n  A() {\n    super();\n«→    b();\n»  }\n}");
edits(["replace", "A.n", "int n = 2;"], "class A {\n  /** Docs. */\n  @Inject int n = «1→2»;\n}");
edits(["remove", "E.B"], "enum E {\n  A«,\n  B→»;\n\n  int n;\n}");
edits(["add_method", "E", "void f() {}"], "enum E {\n  A,\n  B«,→;\n\n  void f() {}»\n}");
edits(["add_member", "E", "C"], "enum E { A, B«→, C» }");
edits(["add_method", "A", "void f(int a) {}"], "class A {\n  void f() {}\n«→\n  void f(int a) {}\n»\n  void g() {}\n}");
edits(
  ["add_method", "A", "int n() {\n    return n;\n}"],
  "class A {\n  int n;\n  int m;\n«→\n  int n() {\n    return n;\n  }\n»}",
);
edits(["add_property", "A", "int n;"], "class A {\n«→  int n;\n\n»  void f() {}\n}");
refuses(["add_method", "A", "void f(final int b) {}"], "class A {\n  void f(int a) {}\n}", "conflict");
refuses(["add_function", "", "void f() {}"], "class A {}", "unsupported_action");
refuses(["set_return_type", "A.A", "int"], "class A { A() {} }", "unsupported_action");
edits(["add_parameter", "A", "int b"], "record A(int a«→, int b») {}");
edits(["add_decorator", "A.f", "Override"], "class A {\n  /** Docs. */\n«→  @Override\n»  public void f() {}\n}");
edits(["remove_decorator", "A", "SuppressWarnings"], '«@SuppressWarnings("a")\n→»@Deprecated\ninterface A {}');
edits(["add_jsdoc", "A.n", "Docs."], "class A {\n«→  /** Docs. */\n»  @Inject\n  int n;\n}");
edits(
  ["add_import", "", "static a.B", { newCode: "c, d" }],
  "import z.Y;\n«→import static a.B.c;\nimport static a.B.d;\n»\nclass A {}",
);
edits(["add_import", "", "a.*"], "/* Copyright us. */\n«→import a.*;\n\n»class A {}");
edits(
  ["remove_import", "", "java.util", { newCode: "Map" }],
  "import java.util.List;\n«import java.util.Map;\n→»\nclass A {}",
);

renames("A.x#1", "class A { int §; int x(int x) { this.§ = x; return x(1); } int g(A a) { return § + a.§; } }");
renames(
  "A.x",
  "interface I { void §(); }\nclass A implements I { public void §() { var a = new A(); a.§(); run(this::§); } }",
);
renames("A.f.x", "class A { int x; void f() { g(x); for (int § : all(x)) g(§, () -> §); g(x); } }");
renames("A.x#1", "class A { void §() {} void §(int a) { §(); } }", "Each `A.x` was renamed");
renames("E.x", "enum E { § }\nclass A { void f(E e) { switch (e) { case §: g(E.§); } } }");
renames("A.x", "record A(int §) { int f(A a) { return § + a.§(); } }");
edits(["rename", "A", "B"], "class «A→B» { «A→B»() {} static «A→B» of() { return new «A→B»(); } }");
