//! `rename`: a name and its uses in this file, by scope.

use symbols::references::{Clash, Finder, References};
use symbols::scopes::Name;
use symbols::{Document, Kind, Symbol, address};
use text::{ErrorCode, Result, Span, shorten};

use crate::{ANY, Action, Batch, Change, Hooks, Operation, Replacement, SymbolAction, Target, run};

pub const RENAME: Action =
    Action::batch("rename", |batch, operation| run(batch, operation, |target| rename(target, false)));
/// For a rename that is asked to change the uncertain uses too, and that deals with other files itself.
pub const WITH_UNCERTAIN: Action =
    Action::batch("rename", |batch, operation| run(batch, operation, |target| rename(target, true)));

fn run(batch: &mut Batch, operation: &Operation, rename: fn(&Target) -> Result<Change>) -> Result<()> {
    let document = batch.draft(&operation.path)?.document()?;
    let first = first_of_one_variable(&document, operation, batch.hooks(document.language));
    let operation = Operation { name: first.or_else(|| operation.name.clone()), ..operation.clone() };
    run::run_on_symbol(batch, &operation, &SymbolAction::new(ANY, rename).on_overload_sets())
}

/// Symbols that are one variable, such as a getter and its setter, are not ambiguous for a rename.
pub fn first_of_one_variable(document: &Document, operation: &Operation, hooks: &Hooks) -> Option<String> {
    let error = address::resolve(document, operation.name.as_deref()?, operation.target, |_| true).err()?;
    let candidates = error.details.candidates.filter(|_| error.code == ErrorCode::AmbiguousSymbol)?;
    let mut symbols = document.symbols().iter().filter(|symbol| candidates.contains(&symbol.address()));
    let first = symbols.next()?;
    let found = (hooks.finder)(document).references(first)?;
    let are_one = symbols.all(|other| other.name.as_ref().is_some_and(|name| found.includes(name)));
    are_one.then(|| format!("{}#{}", first.path, first.ordinal))
}

/// The first place where the new name would collide, or change what some name means.
pub fn clash<'a>(finder: &dyn Finder<'a>, found: &References, own: &Span, new: &'a str) -> Option<Clash> {
    let before = finder.scopes();
    let namespace = before.name_at(own.start).map_or("", |name| name.namespace);
    let is_new = |name: &Name| name.word == new && name.namespace == namespace;
    if let Some(taken) = before.names.iter().find(|name| is_new(name) && found.homes.contains(&before.resolve(name))) {
        return Some((taken.span.clone(), "that name is in use in the same scope"));
    }
    let after = before.respelled(|name| found.includes(&name.span), new);
    let mut pairs = before.names.iter().zip(&after.names).filter(|(_, name)| is_new(name));
    match pairs.find(|(old, name)| before.resolve(old) != after.resolve(name)) {
        Some((name, _)) => Some((name.span.clone(), "one name would hide the other")),
        None => finder.clash(found, new, &after),
    }
}

fn rename(target: &Target, takes_all: bool) -> Result<Change> {
    let (document, symbol) = (target.document, target.symbol);
    let given = target.operation.value("the new name")?;
    let is_sigil = |mark: char| document.language.spec.symbols.sigils.contains(mark);
    let written = symbol.name.as_ref().map_or("", |name| document.part(name));
    let sigil = written.strip_suffix(written.trim_start_matches(is_sigil)).unwrap_or_default();
    let spelled = [sigil, given.trim_start_matches(is_sigil)].concat();
    let (new, finder) = (spelled.as_str(), (target.hooks.finder)(document));
    if !finder.is_name(if given.starts_with(is_sigil) { given } else { new }) {
        let language = document.language.name();
        return ErrorCode::InvalidInput
            .fail(format!("`{new}` is no {language} name. Give a plain identifier that is not a keyword."));
    }
    if symbol.kind == Kind::Constructor {
        return Err(target.unsupported("is a constructor, whose name is fixed. Rename the class."));
    }
    let (mut found, name) =
        finder.references(symbol).zip(symbol.name.as_ref()).ok_or_else(|| target.unsupported("has no name."))?;
    let old = document.part(name);
    if old == new {
        return Ok(Change::nothing("it has that name already"));
    }
    if takes_all {
        found.sure.append(&mut found.uncertain);
        found = found.sorted();
    }
    finder.admit(symbol, &found)?;
    if let Some((span, why)) = clash(&*finder, &found, name, new) {
        let line = document.lines().line_of(span.start);
        let message =
            format!("`{}` cannot be renamed to `{new}`: {why}, at line {line}. Choose another name.", symbol.address());
        return Err(ErrorCode::Conflict.error(message).with(|details| details.line = Some(line)));
    }
    // A word that is both a key and a variable becomes two.
    let respell = |span: &Span| match finder.scopes().shorthands.get(&span.start) {
        Some(&item) if found.keys.contains(&span.start) => Replacement::insert(item, format!("{new}: ")),
        Some(&item) => Replacement::new(item..span.end, format!("{old}: {}{new}", document.part(&(item..span.start)))),
        None => Replacement::new(span.clone(), finder.respell(span, new)),
    };
    let mut change = Change::from(found.sure.iter().map(respell).collect::<Vec<_>>());
    for span in &found.uncertain {
        let line = document.lines().line_of(span.start);
        let code = shorten(document.part(&document.lines().span_of(line, line)).trim(), 100);
        change = change.warning(format!(
            "{}:{line}: this `{old}` was left, since only types could tell what it is: {code}",
            document.path
        ));
    }
    for (span, effect) in finder.side_effects(symbol, &found, new) {
        change = change.warning(format!("{}:{}: {effect}", document.path, document.lines().line_of(span.start)));
    }
    change.warnings.dedup();
    let is_other = |it: &&Symbol| {
        let differs = it.is_told_apart_from(symbol) || it.function.is_some() != symbol.function.is_some();
        it.path == symbol.path && differs && it.name.as_ref().is_some_and(|name| found.includes(name))
    };
    let is_one_of_several = symbol.numbered && document.language.spec.symbols.prototypes.is_some();
    let other = document.symbols().iter().filter(|_| is_one_of_several).find(is_other);
    change = change.warning_at(
        other.map(|other| document.lines().line_of(other.outer.start)),
        &format!("Each `{}` was renamed, since only types could tell their uses apart. There are others", symbol.path),
    );
    let elsewhere = if found.is_public() && !takes_all { "; uses in other files are not changed" } else { "" };
    let interfaces = if found.may_implement && !takes_all {
        "; an interface of another file may still need the old name"
    } else {
        ""
    };
    let places = if found.sure.len() == 1 { "place" } else { "places" };
    Ok(change.noting(format!("{} {places}{elsewhere}{interfaces}", found.sure.len())))
}

#[cfg(test)]
mod tests {
    use text::ErrorCode::{self, *};

    use crate::testing::{Said, on, shared};

    /// `code` has `§` for each place that must go from `x` to `y`.
    #[track_caller]
    fn renames(address: &str, code: &str) -> Said {
        let code = format!("package a\n{code}\n");
        shared("a.go").edits(&code.replace('§', "x"), on("rename", address, "y"), &code.replace('§', "y"))
    }

    #[track_caller]
    fn refuses(address: &str, new: &str, code: &str, error: ErrorCode) {
        shared("a.go").refuses(&format!("package a\n{code}\n"), on("rename", address, new), error);
    }

    #[test]
    fn shadows_strings_and_comments_stay() {
        renames("x", "var § = 1 // x\nfunc f(x int) int { return x }\nfunc g() { h(§, \"x\", func() { §++ }) }")
            .quietly();
        renames("f.x#1", "func f() { § := 1; if x := § + 1; x > 0 { g(x) } else { g(x) }; g(§) }");
    }

    #[test]
    fn a_declaration_takes_effect_after_its_statement() {
        renames("x", "var § int\nfunc f() { g(§); x := §; g(x) }\nfunc h() { var x = §; g(x) }");
        renames("x", "type § int\nfunc f(x §) § { return g(x) }\nvar g func(x §) §");
        renames("f.x", "type x int\nfunc f() { var a x; type § struct{ next *§ } }");
    }

    #[test]
    fn a_short_declaration_reuses_the_variables_of_its_block() {
        renames("f.x", "func f() { a, § := g(); b, § := g(); h(a, b, §) }");
        renames("f.x", "func f(§ int) { a, § := g(§); h(a, §) }");
    }

    #[test]
    fn the_names_of_a_signature() {
        renames("f.x", "func f(a, § int) int { return § }");
        renames("f.x", "func f() (§ int) { § = 1; return }");
        renames("T.f.x", "func (§ *T) f() { §.x() }");
        renames("f.x", "type x int\nfunc f[§ any](a []§) § { return a[0] }");
        renames("x", "type § int\nfunc (t *T[x]) f(a x) {}\nvar b §");
    }

    #[test]
    fn the_variables_of_range_select_and_type_switch() {
        renames("f.x", "func f() { for _, § := range x { g(§) }; for x = range a {} }");
        renames("f.x", "func f() { select { case § := <-x: g(§); default: g(x) } }");
        renames("f.x", "func f() { switch § := x.(type) { case x: g(§); default: g(§) } }");
    }

    #[test]
    fn labels_are_apart_from_variables() {
        renames("f.x", "var x, y int\nfunc f() { goto §; for { §: for { g(x, y); break § } } }");
        renames("x", "var § int\nfunc f() { x: for { g(§); continue x }; y: for {} }");
    }

    #[test]
    fn a_key_is_a_variable_only_in_a_collection() {
        let types = "type S struct{ x int }\ntype M map[int]S\n";
        let literals = "var a = []any{S{x: §}, M{§: {x: §}}, []M{{§: {}}}, [9]int{§: 1}, struct{ x int }{x: §}}";
        renames("x", &format!("{types}const § = 1\n{literals}")).quietly();
        renames("x", "const § = 1\nvar a = Elsewhere{x: §}").warns("a.go:3: this `x` was left");
    }

    #[test]
    fn a_qualified_name_is_another_package_s() {
        renames("x", "type § int\nvar a p.x = p.x(§(1))").quietly();
    }

    #[test]
    fn members_follow_declared_types() {
        let code = "type S struct{ § int; next *S }\ntype O struct{ x int }\nfunc New() (*S, error)\n\
                    func (s *S) f(all []S, o O) {\nvar v S\nw, n := &S{§: o.x}, 1\nm, _ := New()\n\
                    g(s.§, v.§, w.§, m.next.§, all[0].§, new(S).§, []*S{{§: 1}}, O{x: 1})\nfor _, e := range all { e.§++ } }";
        renames("S.x", code).quietly();
        renames("T.x", "func (T) §()").says("an interface of another file may still need the old name");
        renames("T.x", "func (t *T[K]) §() { t.§() }").quietly();
        renames("T.x", "func (t *T) §() { (*T).§(t) }").quietly();
    }

    #[test]
    fn each_other_use_of_a_member_is_a_warning() {
        renames("S.x", "type S struct{ § int }\nfunc f(s S) { { s := g()\ns.x++ } }").warns("a.go:4:");
        renames("S.x", "type S struct{ § int }\ntype O struct{ S }\nvar a = O{}.x").warns("a.go:4:");
        renames("S.x", "func (S) §() {}\ntype I interface{ x() }").warns("a.go:3:");
        renames("I.x", "func (S) x() {}\ntype I interface{ §() }\nfunc f(i I) { i.§() }").warns("a.go:2:");
    }

    #[test]
    fn an_embedded_field_goes_with_its_type() {
        let code = "type § int\ntype S struct{ *§ }\nvar a = S{§: nil}.§";
        renames("x", code).quietly();
        refuses("S.x", "y", &code.replace('§', "x"), UnsupportedAction);
        refuses("x", "y", "type x int\ntype S struct{ x; y int }", Conflict);
    }

    #[test]
    fn a_collision_or_capture_is_a_conflict() {
        for (address, new, code) in [
            ("x", "y", "var x int\nfunc y() {}"),
            ("x", "fmt", "import \"fmt\"\nvar x fmt.Stringer"),
            ("x", "y", "var x int\nfunc f(y int) { g(x) }"),
            ("x", "init", "func x() {}"),
            ("f.x", "len", "func f(x []int) int { return len(x) }"),
            ("f.x", "y", "func f(x int) { y := 1; g(y) }"),
            ("f.x", "T", "func f[T any](x int) {}"),
            ("f.x", "y", "func f(a any) { switch x := a.(type) { case int: g(x); y := 1; g(y) } }"),
            ("f.x", "y", "func f() (y int) { if x := 1; x > 0 { return }; return }"),
            ("S.x", "y", "type S struct{ x int }\nfunc (S) y() {}"),
            ("S.x", "y", "type B struct{ y int }\ntype S struct{ B; x int }"),
            ("S.x", "y", "type S struct{ p.B; x int }\nvar a = S{}.y"),
        ] {
            refuses(address, new, code, Conflict);
        }
        renames("f.x", "func f() { y(); § := 1; g(§) }");
    }

    #[test]
    fn what_cannot_be_renamed() {
        for new in ["func", "range", "_", "nil", "1a", "a.b", "a b"] {
            refuses("x", new, "var x int", InvalidInput);
        }
        refuses("init", "y", "func init() {}", UnsupportedAction);
        refuses("_", "y", "var _ int", UnsupportedAction);
        refuses("x", "y", "var x int\nfunc f() { x := := 1 }", SyntaxError);
    }
}
