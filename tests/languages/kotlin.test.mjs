import { casesOf } from "./marked.mjs";

const { edits, refuses, renames } = casesOf("a.kt");

edits(["set_body", "f", "return 2"], "fun f() = «1→2»");
edits(["set_body", "f", "val a = 2\nreturn a"], "fun f() «= 1→{\n    val a = 2\n    return a\n}»", "set_return_type");
edits(["insert_statement", "f", "g()"], "fun f(): Int «= 1→{\n    g()\n    return 1\n}»");
edits(["set_body", "String.f", "b()"], "fun <T> String?.f() {\n    «a→b»()\n}");
edits(["set_body", "A.Companion.f", "b()"], "class A { companion object { fun f() { «a→b»() } } }");
edits(["set_body", "A.n", "2", { target: "getter" }], "class A {\n    val n: Int\n        get() = «1→2»\n}");
edits(["set_body", "f", "b(a)"], "val f = { a: Int ->\n    «a→b(a)»\n}");
edits(["set_body", "f", 'g("""\n a $b ${c}\n""")\nh()'], 'fun f() {«→\n    g("""\n a $b ${c}\n""")\n    h()\n»}');
edits(["replace", "f", "fun f() = 2"], "/** Docs. */\n@Test\n@get:Rule\nfun f() = «1→2»");
edits(["add_method", "A", "fun f() = 1"], "data class A(val a: Int)«→ {\n    fun f() = 1\n}»");
edits(["add_method", "E", "fun f() = 1"], "enum class E {\n    A,\n    B«→;\n\n    fun f() = 1»\n}");
edits(["add_member", "E", "C"], "enum class E {\n    A«→,\n    C»;\n\n    fun f() = 1\n}");
edits(["remove", "E.f"], "enum class E {\n    A;\n«\n    fun f() = 1\n→»}");
edits(["remove_property", "A", "a"], "data class A(«val a: Int, →»val b: Int)");
edits(["add_parameter", "A", "val b: Int = 0"], "class A(\n    val a: Int,\n«→    val b: Int = 0,\n»)");
edits(["add_parameter", "f", "b: Int = 2"], "fun f(a: Int = 1, «→b: Int = 2, »vararg c: Int) {}");
edits(["remove_parameter", "f", "a"], "fun f(«@A a: Int = g(1, 2), →»b: Int) {}");
edits(["set_return_type", "f", "Int"], "fun f()«→: Int» = 1");
edits(["add_function", "", "fun f(a: Int) {}"], "fun f() {}\n«→fun f(a: Int) {}\n»");
refuses(["add_function", "", "fun f() {}"], "fun f() {}", "conflict");
edits(["add_decorator", "A", 'Suppress("a")'], '«→@Suppress("a")\n»class A');
edits(["add_import", "", "a.b", { newCode: "C" }], "package p\n«→\nimport a.b.C\n»\nclass A");
edits(["remove_import", "", "a.B"], "package p\n\n«import a.B as C\n→»import a.*\n\nclass A");

renames("f.x", 'fun f(§: Int) = "$§ ${§ + 1} x" + a.x\nval b = f(§ = 1)', "in strings");
renames("A.x", "class A(val §: Int) {\n    fun f(a: A) = § + this.§ + a.§ + A(§ = 1).§\n    fun g(x: Int) = x\n}");
renames("A.x", "class A {\n    fun f() = §\n    val § = 1\n}\nfun A.g() = §");
renames("A.x", "class A\nfun A.§() {}\nfun f(a: A) = a.§()");
renames("f.x", "fun f() {\n    g(x)\n    val § = x\n    all.map { x -> x }.map { § }\n}");
