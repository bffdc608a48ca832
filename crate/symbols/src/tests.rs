//! Source in, outline out.

use expect_test::{Expect, expect};
use text::Splice;

use super::*;

fn parse(path: &str, source: &str) -> Document {
    Document::parse(path, source.into(), syntax::language::require(path).unwrap()).unwrap()
}

/// One line a symbol: `+` if only `all` lists it, `-` if nothing does, then its address, kinds and code.
fn outline_of(document: &Document) -> String {
    let line = |symbol: &Symbol| {
        let mark = match symbol.listing {
            Listing::Always => "",
            Listing::WithAll => "+",
            Listing::Never => "-",
        };
        let binding = symbol.binding.map(|kind| format!(" {}", kind.name())).unwrap_or_default();
        let code = match &symbol.body {
            Some(body) => {
                [symbol.extent.start..body.start, body.end..symbol.extent.end].map(|it| document.part(&it)).join("…")
            }
            None => document.part(&symbol.extent).to_owned(),
        };
        let (indent, kind) = ("  ".repeat(symbol.depth), symbol.kind.name());
        format!("{indent}{mark}{} ({kind}{binding}) {}\n", symbol.address(), text::on_one_line(&code))
    };
    document.symbols().iter().map(line).collect()
}

fn check(path: &str, source: &str, expected: Expect) {
    expected.assert_eq(&outline_of(&parse(path, source)));
}

fn symbol(document: &Document, address: &str) -> Symbol {
    address::resolve(document, address, None, |_| true).unwrap().symbol
}

macro_rules! sample {
    ($path:literal) => {
        include_str!(concat!("../../languages/", $path))
    };
}

#[test]
fn javascript() {
    check(
        "a.js",
        sample!("javascript/tests/sample.js"),
        expect![[r#"
        first (constant) first
        third (constant) third = 3
        others (constant) ...others
        count (variable) count = 0
        total (variable) total
        Cart (class) // A cart. export default class Cart extends base …
          Cart.#made (property) static #made = 0;
          Cart.onChange (arrow_function property) onChange = () => …;
          +Cart.<static> (function) static …
          Cart.constructor (constructor) constructor(items, { limit } = {}, ...rest) …
          Cart.size (getter) get size() …
          Cart.size (setter) set size(size) …
          Cart.[Symbol.iterator] (method) @logged async *[Symbol.iterator]() …
            -Cart.[Symbol.iterator].index (variable) let index = 0;
        load (function) function load(name) …
          +load.read (arrow_function constant) const read = (file) => …;
        api (constant) const api = …;
          -api.load (property) load
          -api."a b" (property) "a b": 1
          api.save (method) save() …
          -api.nested (property) nested: …
            +api.nested.run (function property) run: async function () …
        Row (constant) const Row = memo(function Inner() …);
          +Row.Inner (function) function Inner() …
          +Row.onClick (arrow_function) () => …
        module.exports.one (function property) module.exports.one = exports.two = function () …;
        exports.two (function property) exports.two = function () …
        describe("cart") (arrow_function) describe("cart", () => …);
          describe("cart").it("adds") (arrow_function) it("adds", async () => …);
            +describe("cart").it("adds").map() (arrow_function) [1].map((x) => …);
        app.get("/users") (arrow_function) app.get("/users", guarded(() => …));
    "#]],
    );
}

#[test]
fn typescript() {
    check(
        "a.ts",
        sample!("typescript/tests/sample.ts"),
        expect![[r#"
        Priced (interface) export interface Priced …
          Priced.price (property) readonly price: number;
          Priced.total (method) total(rate?: number): { net: number };
        Shape (type) type Shape = …;
          Shape.sides (property) sides: number;
          Shape.area (method) area(): number
        Listener (type) type Listener = (event: string, ...rest: unknown[]) => void;
        Size (enum) enum Size …
          +Size.Small (property) Small
          +Size.Large (property) Large = 2
        global (namespace) declare global …
          global.debug (variable) var debug: boolean;
        Shop.Admin (namespace) export namespace Shop.Admin …
          Shop.Admin.open (arrow_function constant) export const open = (() => …) as () => boolean;
        parse#1 (function) export function parse(text: string): Item;
        parse (function) export function parse(text: unknown): unknown …
          -parse.local (constant) const local = text;
        Cart (class) @sealed export abstract class Cart<T> …
          Cart.items (property) @observed items: T[] = [];
          Cart.constructor (constructor) constructor(@Inject() private readonly owner: string) …
          Cart.clear (method) abstract clear(): void;
          Cart.add (method) @logged({ when() {} }) @timed add(item: T): asserts item …
          Cart.when (method) when() …
        default (constant) export default …;
          -default.name (property) name: "cart"
          default.start (method) start() …
    "#]],
    );
}

#[test]
fn tsx() {
    check(
        "a.tsx",
        sample!("tsx/tests/sample.tsx"),
        expect![[r#"
        List (arrow_function constant) export const List = <T,>({ items }: { items: T[] }) => …;
          -List.open (constant) open
          -List.setOpen (constant) setOpen
          +List.onClick (arrow_function) () => …
          +List.items.map() (arrow_function) (item) => …
        App (function) export default function App() …
    "#]],
    );
}

#[test]
fn python() {
    check(
        "a.py",
        sample!("python/tests/sample.py"),
        expect![[r#"
        LIMIT (constant) LIMIT = 3
        low (variable) low, (high, *rest) = first = range(3), range(3)
        high (variable) low, (high, *rest) = first = range(3), range(3)
        rest (variable) low, (high, *rest) = first = range(3), range(3)
        first (variable) low, (high, *rest) = first = range(3), range(3)
        double (arrow_function variable) double = lambda x: …
        Pair (type) type Pair[T] = tuple[T, T]
        Size (class enum) class Size(enum.Enum): …
          Size.SMALL (property constant) SMALL = 1
        Cart (class) # A cart. @dataclass(order=lambda: True) class Cart(Base): … # Nothing to keep.
          +Cart.<lambda> (arrow_function) lambda: …
          Cart.items (property variable) items: list = []
          Cart.__init__ (constructor) def __init__(self, owner, /, *args: int, limit=LIMIT, **options): …
            -Cart.owner (property) self.owner = owner
          Cart.size (getter property) @property def size(self) -> int: …
          Cart.size (setter) @size.setter def size(self, size): … # Nothing to keep.
        load#1 (function) @overload def load(name: str) -> str: …
        load (function) async def load(name, *, strict=False): …
          -load.path (variable) path = os.path.join(name, f"{name}")
          +load.<lambda> (arrow_function) lambda part: …
    "#]],
    );
}

#[test]
fn go() {
    check(
        "a.go",
        sample!("go/tests/sample.go"),
        expect![[r#"
        Limit (constant) const Limit = 3
        Small (constant) Small Size = iota
        Large (constant) Large
        low (variable) var low, high = 1, 2
        high (variable) var low, high = 1, 2
        double (function variable) var double = func(x int) int …
        Size (type) Size int
        Alias (type) Alias = web.URL
        Cart (class) // Cart holds items. type Cart[T any] struct …
          -Cart.T (type) T
          Cart.URL (property) *web.URL
          Cart.Size (property) Size
          Cart.a (property) a, b int
          Cart.b (property) a, b int
          Cart.Items (property) Items []T `json:"items"`
        Priced (interface) type Priced …
          Priced.Total (method) Total(rate float64) (net int, err error)
        init#1 (function) func init() …
        init#2 (function) func init() …
        Cart.Total (method) func (c *Cart[T]) Total(a, b int, rest ...string) (sum int) …
          -Cart.Total.c (variable) c
          -Cart.Total.sum (variable) sum
          -Cart.Total.count (variable) count := map[int]Cart[T]{a: {b: b}}
          +Cart.Total.add (function variable) add := func(n int) …
          -Cart.Total.outer (variable) outer
          -Cart.Total.key (variable) key
          -Cart.Total.cart (variable) cart
          -Cart.Total.kind (variable) kind
          +Cart.Total.<anonymous> (function) func() …
    "#]],
    );
}

#[test]
fn go_function_literals_and_blank_names() {
    let source = "package a\nvar _ I = T{}\nvar _ J = T{}\nfunc (T) Test() {\n\tt.Run(\"adds\", func() {})\n\t\
                  sort.Slice(a, func() {})\n\t_, err := f()\n\tgo func() {}()\n}\n";
    check(
        "a.go",
        source,
        expect![[r#"
        _#1 (variable) var _ I = T{}
        _#2 (variable) var _ J = T{}
        T.Test (method) func (T) Test() …
          +T.Test.t.Run("adds") (function) func() …
          +T.Test.sort.Slice() (function) func() …
          -T.Test.err (variable) _, err := f()
          +T.Test.<anonymous> (function) func() …
    "#]],
    );
}

#[test]
fn default_names_the_default_export() {
    assert_eq!(&*symbol(&parse("a.ts", "class A {}\nexport default class B {}\n"), "default").path, "B");
}

#[test]
fn parts_of_functions() {
    let parts = |path: &str, source: &str| {
        let document = parse(path, source);
        let own = symbol(&document, "f");
        let found = function_parts(&document, function_node(&document, &own).unwrap());
        let code = |node: Option<Node>| node.map_or("-", |node| document.source(node)).to_owned();
        let names = found.parameters.iter().map(|it| code(it.name) + if it.is_rest { "…" } else { "" });
        let decorators: Vec<_> = decorators(&document, &own).iter().map(|span| document.part(span)).collect();
        let (list, returned) = (code(found.list), code(found.return_type));
        format!("{decorators:?} {list} | {} | {returned}\n", names.collect::<Vec<_>>().join(" "))
    };
    let all = [
        parts("a.js", "const f = x => x;"),
        parts("a.js", "class A { @a @b(1) f(c = 1, { d }, ...e) {} }"),
        parts("a.ts", "class A { @z g() {} @a /* b */ @b(class { @c d }) f(@e x?: T, ...y: U[]): x is T {} }"),
        parts("a.py", "f = lambda: 0"),
        parts("a.py", "@a\n@b.c()\ndef f(x, /, y: int = 1, *, z, **rest: str) -> int: pass"),
        parts("a.go", "func (r T) f(a, b int, c ...string) (n int, err error) {}"),
        parts("a.go", "func f(int, ...string) *T"),
    ];
    expect![[r#"
        [] - | x | -
        ["@a", "@b(1)"] (c = 1, { d }, ...e) | c { d } e… | -
        ["@a", "@b(class { @c d })"] (@e x?: T, ...y: U[]) | x y… | x is T
        [] - |  | -
        ["@a", "@b.c()"] (x, /, y: int = 1, *, z, **rest: str) | x - y - z rest… | int
        [] (a, b int, c ...string) | a b c… | (n int, err error)
        [] (int, ...string) | - -… | *T
    "#]]
    .assert_eq(&all.concat());
}

#[test]
fn a_walk_of_the_edited_body_gives_what_a_whole_walk_does() {
    for (path, source, code) in [
        ("a.ts", "class A { f() { let a; /**/ } }\nconst g = () => {};", "const b = () => { let c; };"),
        ("a.py", "class A:\n  def __init__(self, p):\n    a = 1; /**/\n    pass\nb = 2\n", "p = c = 1; self.d = 2"),
        ("a.go", "package a\nfunc (c *C) F() (n int) { a := 1; /**/ }\nvar b int\n", "d := func() { e := 1 }"),
    ] {
        let (before, after) = (source.replace("/**/", "x"), source.replace("/**/", code));
        let start = source.find("/**/").unwrap();
        let splices = [Splice { old: start..start + 1, new: start..start + code.len() }];
        let (before, after) = (parse(path, &before), parse(path, &after));
        let walked = before.symbols().after_edit(&before, &after, &splices).unwrap();
        assert_eq!(format!("{:#?}", &*walked), format!("{:#?}", &**after.symbols()), "{path}");
    }
}
