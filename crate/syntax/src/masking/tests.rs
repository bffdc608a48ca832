use super::Rules;
use crate::{ParsedFile, language};

#[test]
fn every_rule_compiles() {
    for language in language::all() {
        let error = language.spec.syntax.masks.as_ref().and_then(|spec| Rules::compile(spec).err());
        assert_eq!(error.map(|it| it.to_string()), None, "{}", language.id);
    }
}

#[test]
fn macros_are_no_errors() {
    for code in [
        "API int f(void);\nAPI state *g(int a);\nint EXPORT h(char FAR *p) { return 0; }",
        "PUBLIC(char *) f(void) { return 0; }",
        "void f(int n) {\n  EACH(i, n) s = APPLY(s, +, i);\n  EACH(i, n) {\n    g(va_arg(ap, char *));\n  }\n}",
        "#ifdef __cplusplus\nextern \"C\" {\n#endif\nint f(void);\n#ifdef __cplusplus\n}\n#endif",
        "void f(void) {\n#if A\n  if (a) {\n#else\n  if (b) {\n#endif\n    g();\n  }\n}",
        "int a[] = {\n#ifdef A\n  1,\n#endif\n  2\n};",
        "#if 0\nit's not code\n#endif\n#define A 1 /* one */ + \\\n  2\nint a;",
    ] {
        for path in ["a.c", "a.cpp"] {
            assert_eq!(ParsedFile::of(path, &format!("{code}\n")).show_problems(), "", "{path}: {code}");
        }
    }
}

#[test]
fn masks_hide_no_error() {
    for code in [
        "void f(int n) {\n  EACH(i, n) s = APPLY(s, +, i) * ;\n}",
        "void f(int n) {\n  g(n)\n  CHECK(n);\n}",
        "#if A\nvoid f(void) { g(); }\n#else\nvoid f(void) { g(); \n#endif",
        "void f(void) {\n#if A\n  g();\n#else\n  h()\n#endif\n  g();\n}",
    ] {
        assert_ne!(ParsedFile::of("a.c", &format!("{code}\n")).show_problems(), "", "{code}");
    }
}
