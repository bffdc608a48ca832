//! The index from end to end, as the SDK drives it.

use expect_test::{Expect, expect};
use symbols::Document;
use workspace::project::{self, MirroredFile, ProjectUpdate};
use workspace::{Project, Scope, ScopeInput};

use crate::conditions::{ExamineRequest, Region, TestInput, TestKind, examine};
use crate::store::cache::{self, CacheSlice};
use crate::store::{self, IndexSelection, Pending, Source, jobs};
use crate::{Index, View, imports};

fn mirror(files: &[(&str, &str)]) -> Project {
    let file = |&(path, text): &(&str, &str)| MirroredFile {
        path: path.into(),
        bytes: Some(text.as_bytes().to_vec().into()),
        reason: None,
    };
    let mut project = Project::default();
    project::update(&mut project, ProjectUpdate { removed: Vec::new(), files: files.iter().map(file).collect() })
        .unwrap();
    project
}

fn load(view: View, bytes: &[u8]) {
    cache::load(view, CacheSlice { bytes: bytes.to_vec().into(), offset: 0, is_last: true }).unwrap();
}

/// Returns the files that had to be parsed.
fn build(view: View) -> Vec<String> {
    let paths: Vec<String> = loop {
        match store::pending(view, IndexSelection { scope: Some(ScopeInput::default()), paths: Vec::new() }).unwrap() {
            Pending::LoadCache => load(view, &[]),
            Pending::AskAgain => {}
            Pending::Parse { files } => break files.into_iter().map(|file| file.path).collect(),
            Pending::Nothing => break Vec::new(),
        }
    };
    let parse = |path: &str, text: &str| Document::parse(path, text.into(), syntax::language::require(path)?);
    let results = jobs::run(&jobs::make(view, paths.clone()).unwrap(), parse).unwrap();
    jobs::take_results(view, results).unwrap();
    paths
}

/// For each test, written `kind value region` with `-` for no value, the lines of the first unit on which it holds.
fn check_tests(path: &str, code: &str, tests: &str, expected: Expect) {
    fn named<T: serde::de::DeserializeOwned>(word: &str) -> T {
        T::deserialize(serde::de::value::StrDeserializer::<serde::de::value::Error>::new(word)).unwrap()
    }
    let (project, mut index) = (mirror(&[(path, code)]), Index::default());
    let view = index.view(&project);
    build(view);
    let answer = |test: &str| {
        let mut words = test.split(' ');
        let kind: TestKind = named(words.next().unwrap());
        let value = words.next().filter(|value| *value != "-").map(|value| format!("^{value}$"));
        let input = TestInput { test: kind, value, inside: words.next().map(named::<Region>) };
        let examined = examine(view, ExamineRequest { path: path.into(), units: vec![0], tests: vec![input] }).unwrap();
        let lines: Vec<usize> =
            examined.units.iter().flat_map(|it| it.findings.iter().flatten()).map(|it| it.line).collect();
        format!("{test}: {lines:?}\n")
    };
    expected.assert_eq(&tests.split(", ").map(answer).collect::<String>());
}

#[test]
fn roles_in_typescript() {
    let code = "async function f({ a: [b], c = d }, ...rest: T[]) {
  for await (const x of list(items)) await (<Api>api)!.send(x);
  for (let i = start(); i < 3; i = i + 1) try { risk(); } catch (e) {
    if (isSlow(e) || e.code === GONE) throw new Late(); log(e);
  }
  while (true) { n++; items.map(() => { return inner; }); }
  job().catch((error) => error instanceof Bad ? undo() : 0);
  return ok ? first : { key: second };
}";
    let tests = "parameter b, parameter c, parameter d, parameter rest, awaits list, awaits api.send, loop items, \
        bounded_loop, calls start loop, calls risk try, calls log catch, calls undo catch, catches isSlow, catches GONE, \
        catches log, catches Bad, throws Late, returns ok, returns second, returns inner, references f";
    check_tests(
        "a.ts",
        code,
        tests,
        expect![[r#"
        parameter b: [1]
        parameter c: [1]
        parameter d: []
        parameter rest: [1]
        awaits list: [2]
        awaits api.send: [2]
        loop items: [2]
        bounded_loop: [2, 3]
        calls start loop: []
        calls risk try: [3]
        calls log catch: [4]
        calls undo catch: [7]
        catches isSlow: [3]
        catches GONE: [3]
        catches log: []
        catches Bad: [7]
        throws Late: [4]
        returns ok: []
        returns second: [8]
        returns inner: []
        references f: []
    "#]],
    );
    check_tests(
        "a.jsx",
        "const A = (x) =>\n<Row>\n<b /></Row>;",
        "calls Row, calls b, returns, parameter x",
        expect![[r#"
            calls Row: [2]
            calls b: []
            returns: [1]
            parameter x: [1]
        "#]],
    );
}

#[test]
fn roles_in_python() {
    let code = "@app.route('/')
async def f(a, b: T = c, *, d, **rest):
    for i in enumerate(itertools.count()): pause()
    for i in count():
        if i > 3: break
    async with lock: rows = [load(x) for x in source() if keep(x)]
    try: risk()
    except (Slow, net.Gone) as error:
        log(error); raise
    return first if ok else second
";
    let tests = "decorator route, parameter b, parameter c, parameter rest, loop count, bounded_loop, awaits, \
        calls load loop, calls keep loop, calls source loop, calls risk try, calls log catch, catches Gone, catches error, \
        throws Slow, returns ok, returns second";
    check_tests(
        "a.py",
        code,
        tests,
        expect![[r#"
        decorator route: [1]
        parameter b: [2]
        parameter c: []
        parameter rest: [2]
        loop count: [3, 4]
        bounded_loop: [4, 6]
        awaits: [6]
        calls load loop: [6]
        calls keep loop: [6]
        calls source loop: []
        calls risk try: [7]
        calls log catch: [9]
        catches Gone: [8]
        catches error: []
        throws Slow: [9]
        returns ok: []
        returns second: [10]
    "#]],
    );
}

#[test]
fn roles_in_go() {
    let code = "package p
func (c *Cart) F(a, b int, rest ...string) (named error) {
\tdefer func() {
\t\tif r := recover(); r != nil { if _, ok := r.(*Late); ok { log(r) } }
\t}()
\tfor _, x := range c.Items { go send(x) }
\tfor i := start(); i < 3; i++ { time.Sleep(1) }
\tfor { if done() { break } }
\tfor more() { step(); Map[int](a) }
\tfor { a += 1; if a > b { panic(&Late{}) } }
\treturn errors.New(text)
}";
    let tests = "parameter b, parameter rest, parameter c, parameter named, catches, catches Late, calls log catch, \
        calls send loop, calls Sleep loop, calls start loop, calls more loop, calls Map, loop Items, loop more, bounded_loop, \
        bounded_loop b, throws Late, returns errors.New, returns text, references time, references F, awaits, decorator";
    check_tests(
        "a.go",
        code,
        tests,
        expect![[r#"
        parameter b: [2]
        parameter rest: [2]
        parameter c: []
        parameter named: []
        catches: [4]
        catches Late: [4]
        calls log catch: [4]
        calls send loop: [6]
        calls Sleep loop: [7]
        calls start loop: []
        calls more loop: [9]
        calls Map: [9]
        loop Items: [6]
        loop more: [9]
        bounded_loop: [6, 7, 10]
        bounded_loop b: []
        throws Late: [10]
        returns errors.New: [11]
        returns text: []
        references time: [7]
        references F: []
        awaits: []
        decorator: []
    "#]],
    );
}

#[test]
fn imports_link_files() {
    let project = mirror(&[
        (
            "a.ts",
            "import b = require('./b');\nexport * from './c';\n`${import(`./d`)}`; // require('./e')\nload('./e');",
        ),
        ("b.ts", ""),
        ("c.ts", ""),
        ("d.js", "const { b } = require('./b');"),
        ("e.ts", ""),
        ("p/__init__.py", "from . import (q as r)\nfrom .s import *"),
        ("p/q.py", "def f():\n    import os, p.s as s"),
        ("p/s.py", ""),
        ("go.mod", "module x.io/m\n"),
        ("main.go", "package main\nimport (\n\"x.io/m/cart\"\n_ \"x.io/m/db\"\n)\nfunc main() { cart.New(); tax() }"),
        ("db/db.go", "package db\nfunc init() {}"),
        ("cart/new.go", "package cart\nfunc New() { tax(); fake() }"),
        ("cart/tax.go", "package cart\nfunc tax() {}"),
        ("cart/tax_test.go", "package cart\nfunc fake() { tax() }"),
    ]);
    let (mut index, scope) = (Index::default(), Scope::default());
    let view = index.view(&project);
    build(view);
    let sources = Source::all(view, &scope);
    let imports = imports::among(view, &sources);
    let links = sources.iter().zip(&*imports).filter(|(_, used)| !used.is_empty());
    let show = |(source, used): (&Source, &Vec<usize>)| {
        format!("{}: {:?}\n", source.path, used.iter().map(|&it| sources.get(it).unwrap().path).collect::<Vec<_>>())
    };
    expect![[r#"
        a.ts: ["b.ts", "c.ts", "d.js"]
        cart/new.go: ["cart/tax.go"]
        cart/tax_test.go: ["cart/tax.go"]
        d.js: ["b.ts"]
        main.go: ["cart/new.go", "db/db.go"]
        p/__init__.py: ["p/q.py", "p/s.py"]
        p/q.py: ["p/s.py"]
    "#]]
    .assert_eq(&links.map(show).collect::<String>());
}

#[test]
fn a_cache_is_trusted_only_up_to_its_first_damage() {
    let project = mirror(&[("a.ts", "class A { m() {} }"), ("b.py", "def b(): pass")]);
    let mut index = Index::default();
    build(index.view(&project));
    let good = cache::save(index.view(&project), true).unwrap().bytes.into_vec();
    let parsed_after = |cache: &[u8]| {
        let mut index = Index::default();
        load(index.view(&project), cache);
        build(index.view(&project))
    };
    assert_eq!(parsed_after(&good), [""; 0]);
    for at in 0..good.len() {
        let flipped: Vec<u8> = good.iter().enumerate().map(|(place, byte)| byte ^ u8::from(place == at)).collect();
        assert_eq!(parsed_after(&flipped).last().unwrap(), "b.py", "byte {at} is flipped");
        assert_eq!(parsed_after(good.split_at(at).0).last().unwrap(), "b.py", "it is cut at {at}");
    }
}
