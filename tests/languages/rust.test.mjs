import { casesOf } from "./marked.mjs";

const { edits, refuses, renames } = casesOf("src/lib.rs");

edits(
  ["set_body", "Cart::total", "1"],
  "impl<T> Total for &Cart<T> {\n    fn total(&self) -> u8 {\n        «0→1»\n    }\n}",
);
edits(
  ["set_body", "impl Debug for A.fmt", "b()"],
  "impl Display for A { fn fmt() { a() } }\nimpl fmt::Debug for A { fn fmt() { «a→b»() } }",
);
edits(["set_body", "A.id", "1"], "struct A { id: u8 }\nimpl A { fn id(&self) -> u8 { «0→1» } }");
edits(
  ["set_body", "f.g", "let b = a;\nb"],
  "fn f() {\n    let g = |a| «a + 1→{\n        let b = a;\n        b\n    }»;\n}",
);
edits(["add_statement", "f", "g();"], "fn f(a: bool) -> u8 {\n«→    g();\n»    if a { 1 } else { 2 }\n}");
edits(["add_statement", "f", "g();"], "fn f() {\n    for _ in 0..2 {}\n«→    g();\n»}");
edits(
  ["add_statement", "tests", "#[test]\nfn b() {}"],
  "mod tests {\n    #[test]\n    fn a() {}\n«→\n    #[test]\n    fn b() {}\n»}",
);
edits(["remove_statement", "f", undefined, { index: 0 }], "fn f() {\n«    #[cfg(unix)]\n    a();\n→»    b();\n}");
edits(["remove", "f"], "//! The crate.\n«/// Docs.\n#[inline]\nfn f() {}\n→»\nfn g() {}");
edits(["remove", "impl Clone for A"], "struct A;\n«\n#[cfg(test)]\nimpl Clone for A {}\n→»");
edits(["insert_before", "f", "fn e() {}"], "#![no_std]\n\n«→fn e() {}\n\n»/// Docs.\n#[inline]\nfn f() {}");
edits(["replace", "A", "/// New.\nstruct A(u8);"], "«→/// New.\n»#[derive(Debug)]\n«/// Old.\nstruct A→struct A(u8)»;");
edits(["replace", "A", "#[derive(Clone)]\nstruct A;"], "/// Docs.\n#[derive(«Debug→Clone»)]\nstruct A;");
edits(["replace", "A.b", "b: u16,"], "struct A {\n    #[serde(skip)]\n    b: «u8→u16»,\n}");

edits(
  ["add_method", "A", "fn f(&self) {}"],
  "struct A<'a, T: Copy = u8>(&'a T);\n«→\nimpl<'a, T: Copy> A<'a, T> {\n    fn f(&self) {}\n}\n»\nimpl Copy for A {}",
);
edits(["add_method", "A", "fn g() {}"], "impl Clone for A {}\n\nimpl A {\n    fn f() {}\n«→\n    fn g() {}\n»}");
edits(["add_method", "T", "fn g();"], "trait T {\n    fn f();\n«→    fn g();\n»}");
edits(["add_member", "A", "const N: u8 = 1;"], "enum A {}\n\nimpl A {\n«→    const N: u8 = 1;\n\n»    fn f() {}\n}");
edits(["add_member", "A", "C { n: u8 }"], "enum A {\n    /// Docs.\n    B(u8), // b\n«→    C { n: u8 },\n»}");
edits(["add_property", "A", "b: u8"], "struct A«;→ {\n    b: u8,\n}»");
edits(["add_property", "A", "b: u8"], "struct A {«→\n    b: u8,\n»}");
edits(["remove_property", "A", "b"], "struct A {\n«    /// Docs.\n    #[x]\n    b: u8,\n→»    c: u8,\n}");
edits(["remove_method", "A", "f"], "struct A(u8);\n\nimpl A {\n«    #[inline]\n    fn f() {}\n\n→»    fn g() {}\n}");
refuses(["add_method", "A", "fn f() {}"], "struct A;\nimpl A {\n    fn f() {}\n}", "conflict");

edits(["add_parameter", "f", "b: u8"], "fn f<T>(\n    #[x] a: T,\n«→    b: u8,\n») where T: Copy {}");
edits(["remove_parameter", "f", "a"], "fn f(«#[x] mut a: u8, →»b: u8) {}");
edits(["set_return_type", "f", "-> u8"], "fn f<T>()«→ -> u8»\nwhere\n    T: Copy,\n{\n}");
edits(["set_type", "A.b", "u16"], "struct A { b: «u8→u16» }");
edits(["add_decorator", "E", "#[derive(Debug)]"], "/// Docs.\n«→#[derive(Debug)]\n»enum E {}");
edits(["remove_decorator", "f", "skip"], '«#[rustfmt::skip]\n→»#[doc = "a"]\nfn f() {}');
edits(["add_jsdoc", "f", "One.\n\n# Errors"], "// Plain.\n«→/// One.\n///\n/// # Errors\n»#[inline]\nfn f() {}");
edits(["remove_jsdoc", "f"], "// Plain.\n#[inline]\n«/// One.\n/// Two.\n→»fn f() {}");

edits(["add_import", "", "a::b", { newCode: "C, D" }], "use z;\n«→use a::b::{C, D};\n»\nmod t {\n    use super::*;\n}");
edits(["add_import", "", "a::b::{C, D}"], "use a::{b::{self, C}};\n«→use a::b::D;\n»");
edits(["add_import", "", "pub use a::B;"], "//! Docs.\n\n«→pub use a::B;\n\n»#[inline]\nfn f() {}");
edits(["add_import", "W", "std::io::Write"], "use std::fmt::Write;\n«→use std::io::Write as W;\n»");
refuses(["add_import", "", "std::io::Write"], "use std::fmt::Write;", "conflict");
edits(["remove_import", "", "a::b::C"], "use a::{«b::{C}, →»D, E};");
edits(["remove_import", "", "a", { newCode: "B" }], "«#[cfg(unix)]\nuse a::B;\n→»use c::B as D;");
edits(["remove_import", "", "a"], "«use a::{B, C};\n→»use d;");

renames("x", "fn §() {}\nfn f(a: A) { §(); a.x(); x::g(); let x = §; x }\nmod tests { use super::§; fn t() { §() } }");
renames("f.x#2", "fn f() { let x = 1; let § = x + 1; g(§) }");
renames(
  "f.x",
  'fn f(§: u8) { println!("{§} {{x}} {§:>2} {}", a.x); let s = "{x}"; write!(w, "{§}"); x!(§) }',
  "in strings",
);
edits(
  ["rename", "f.x", "y", { target: "parameter" }],
  "fn f(§: u8) -> A { if let Some(x) = § { g(x) } else { g(§) }; A { «→x: »§ } }",
);
renames("f.x", "fn f(a: A) { match a { A { «→x: »ref §, .. } if § > 0 => §, _ => x } }");
renames(
  "A.x#1",
  "struct A { §: u8 }\nimpl A { fn x(&self, x: u8) -> Self { let A { «→y: »x } = self; g(self.§, self.x(1)); Self { «→y: »x } } }",
);
renames(
  "A.x",
  "struct A;\nimpl A { fn new() -> Self { A } fn §(&self) { x(); Self::§(self) } }\nfn f() { let a = A::new(); a.§(); assert!(a.§()) }",
);
renames("T.x", "trait T { fn §(&self); }\nimpl T for A { fn §(&self) {} }\nfn f() { g().x() }", "was left");
edits(["rename", "E.B", "C"], "enum E { «B→C»(B) }\nstruct B;\nfn f(e: E) { match e { E::«B→C»(_) => {} } }");
edits(
  ["rename", "A", "B"],
  "struct «A→B»;\nimpl «A→B» {}\nmod t { impl «A→B» {} fn f(a: Vec<«A→B»>) { «A→B»::new() } }",
);
edits(["rename", "f.a", "path"], "fn f(«a→path»: u8) {}");
refuses(["rename", "f.x", "y"], "fn f(x: u8) { let y = 1; g(x, y) }", "conflict");
refuses(["set_body", "f", "let a = 1\nb"], "fn f() {}", "syntax_error");
