//! What the index knows of one source file. It depends on the file's text and language alone.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use symbols::signature::signature;
use symbols::{Document, Kind, Listing, Symbol};
use syntax::imports::Import;
use syntax::spec::{Capitals, Modules};
use syntax::{NodeExt, Token, is_word_character};
use text::{Span, contains};

use crate::terms::Terms;

/// A longer list of parameters is shown by their names alone.
const MAX_PARAMETERS_BYTES: usize = 100;

/// The marks that a `Definition` may have.
pub mod mark {
    pub const FUNCTION: u32 = 1;
    /// An outline shows it without `all`.
    pub const LISTED: u32 = 2;
    /// A callback or a lambda, whose address says little.
    pub const ANONYMOUS: u32 = 4;
    /// It has no body, like an overload or a method of an interface.
    pub const SIGNATURE: u32 = 8;
    pub const PUBLIC: u32 = 16;
    pub const ASYNC: u32 = 32;
    /// A search returns it whole.
    pub const UNIT: u32 = 64;
}

#[derive(Serialize, Deserialize)]
pub struct Definition {
    pub address: String,
    pub kind: Kind,
    pub marks: u32,
    /// The index of the definition around it.
    pub parent: Option<usize>,
    pub span: Span,
    /// Where the comments above it begin.
    pub comment_start: usize,
    /// With the return type, for a function that the map may show.
    pub parameters: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Facts {
    /// In source order.
    pub definitions: Vec<Definition>,
    /// Top-level statements that run, and that no definition covers.
    pub statements: Vec<Span>,
    /// Each source as it is written, or a qualified name with dots, with the name that is taken from it if that may be a module too.
    pub imports: Vec<(String, String)>,
    /// The name by which its importers call its package, if it declares one.
    pub package: String,
    /// The `name_hash` of every name in its code, sorted.
    pub names: Vec<u32>,
    pub terms: Terms,
}

/// FNV-1a.
pub fn name_hash(name: &str) -> u32 {
    name.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Definition {
    pub fn is(&self, mark: u32) -> bool {
        self.marks & mark != 0
    }

    /// The address without its `#n`.
    pub fn path(&self) -> &str {
        let without_digits = self.address.trim_end_matches(|character: char| character.is_ascii_digit());
        without_digits.strip_suffix('#').unwrap_or(&self.address)
    }

    pub fn name(&self) -> &str {
        self.path().rsplit('.').next().unwrap_or_default()
    }
}

impl Facts {
    pub fn of(document: &Document) -> Self {
        let mut facts = Self { definitions: definitions(document), ..Self::default() };
        facts.read_names_and_imports(document);
        let inert = document.query_capturing("roles", "inert");
        for node in document.root().items() {
            let span = document.span(node);
            let is_covered = facts.around(span.start).any(|(_, definition)| contains(&definition.span, &span));
            if !is_covered && inert.matches_at(node, &document.text).is_empty() {
                facts.statements.push(span);
            }
        }
        facts.terms = Terms::count(&document.text, &facts);
        facts
    }

    /// Both in one walk, since a walk of every node is much of the cost of indexing.
    fn read_names_and_imports(&mut self, document: &Document) {
        let (spec, imports) = (&document.language.spec, document.query("imports"));
        let grammar = document.parse.tree.language();
        let literals: Vec<u16> = spec.syntax.literals.iter().map(|kind| grammar.id_for_node_kind(kind, true)).collect();
        let (mut names, mut pending) = (FxHashSet::default(), vec![document.root()]);
        while let Some(root) = pending.pop() {
            syntax::walk(root, |node, _| {
                if literals.contains(&node.kind_id()) {
                    let parts = if node.named_child_count() > 0 { node.items() } else { Vec::new() };
                    pending.extend(parts.into_iter().filter(|part| spec.syntax.interpolations.has(part.kind())));
                    return false;
                }
                if node.child_count() == 0 {
                    let word = document.part(&node.byte_range());
                    let is_name = word.starts_with(|first: char| is_word_character(first) && !first.is_ascii_digit());
                    names.extend((is_name && !node.is_extra()).then(|| name_hash(word)));
                    return false;
                }
                for found in imports.matches_at(node, &document.text) {
                    found.get("package").into_iter().for_each(|name| self.package = document.source(name).to_owned());
                    self.imports
                        .extend(found.get("module").map(|name| (document.source(name).to_owned(), String::new())));
                    let Some(import) = Import::of(&found) else { continue };
                    if spec.editing.imports.separator.is_some() {
                        self.imports.push((self.dotted(document, &import), String::new()));
                        continue;
                    }
                    let name = import.name.filter(|_| matches!(spec.search.modules, Modules::Python));
                    self.imports
                        .push((import.path(document).to_owned(), name.map_or("", |it| document.source(it)).to_owned()));
                }
                true
            });
        }
        self.imports.dedup();
        self.names.extend(names);
        self.names.sort_unstable();
    }

    /// A qualified name, as seen from the file's top level.
    fn dotted(&self, document: &Document, import: &Import) -> String {
        let mut segments = import.segments(document);
        if let (Modules::Tree(tree), Some(first)) = (&document.language.spec.search.modules, segments.first_mut())
            && *first == tree.parent
            && self.around(import.node.start_byte()).any(|(_, it)| it.kind == Kind::Namespace)
        {
            *first = &tree.own;
        }
        segments.join(".")
    }

    /// Whether a walk from a definition to those around it ends, as it may not in a damaged record.
    pub fn is_sound(&self) -> bool {
        self.definitions.iter().enumerate().all(|(index, it)| it.parent < Some(index))
    }

    pub fn mentions(&self, name: u32) -> bool {
        self.names.binary_search(&name).is_ok()
    }

    /// The definitions that hold `offset`, innermost first, each with its index.
    pub fn around(&self, offset: usize) -> impl Iterator<Item = (usize, &Definition)> {
        let at = |index: Option<usize>| Some((index?, self.definitions.get(index?)?));
        let last_begun = self.definitions.partition_point(|definition| definition.span.start <= offset).checked_sub(1);
        std::iter::successors(at(last_begun), move |(_, definition)| at(definition.parent))
            .filter(move |(_, definition)| offset < definition.span.end)
    }

    /// The innermost symbol, passing over callbacks that have a named one around them.
    pub fn symbol_at(&self, offset: usize) -> Option<&Definition> {
        let named = self.around(offset).find(|(_, definition)| !definition.is(mark::ANONYMOUS));
        named.or_else(|| self.around(offset).last()).map(|(_, definition)| definition)
    }

    /// Units are numbered: the definitions, then the statements. A comment counts with the code below it.
    pub fn unit_at(&self, offset: usize) -> Option<usize> {
        let next = self.definitions.get(self.definitions.partition_point(|definition| definition.span.start <= offset));
        let offset = next.filter(|next| next.comment_start <= offset).map_or(offset, |next| next.span.start);
        let defined = self.around(offset).find(|(_, definition)| definition.is(mark::UNIT)).map(|(index, _)| index);
        defined.or_else(|| {
            let index = self.statements.partition_point(|statement| statement.end <= offset);
            self.statements.get(index).filter(|it| it.start <= offset).map(|_| self.definitions.len() + index)
        })
    }

    /// The first offset after this one at which `unit_at` may give another answer.
    pub fn next_edge(&self, offset: usize) -> usize {
        let next = self.definitions.get(self.definitions.partition_point(|definition| definition.span.start <= offset));
        let statement = self.statements.get(self.statements.partition_point(|statement| statement.end <= offset));
        let ahead =
            next.map(|it| [it.comment_start, it.span.start]).into_iter().chain(statement.map(|it| [it.start, it.end]));
        let ends = self.around(offset).map(|(_, definition)| definition.span.end);
        ahead.flatten().chain(ends).filter(|&edge| edge > offset).min().unwrap_or(usize::MAX)
    }

    pub fn unit_count(&self) -> usize {
        self.definitions.len() + self.statements.len()
    }

    pub fn unit_span(&self, unit: usize) -> Option<&Span> {
        let statement = || self.statements.get(unit.checked_sub(self.definitions.len())?);
        self.definitions.get(unit).map(|definition| &definition.span).or_else(statement)
    }
}

fn definitions(document: &Document) -> Vec<Definition> {
    let mut all: Vec<Definition> = Vec::new();
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut last_function = None;
    for symbol in
        document.symbols().iter().filter(|symbol| symbol.listing != Listing::Never && symbol.extends.is_none())
    {
        while open.pop_if(|(_, end)| *end <= symbol.outer.start || *end < symbol.outer.end).is_some() {}
        // Names that one statement declares have the same span, and are not in one another.
        let parent = open.last().map(|&(index, _)| index).filter(|_| symbol.depth > 0);
        let outer = parent.and_then(|index| all.get(index));
        let is_function = symbol.function.is_some();
        // The function in `const Row = memo(function Inner() {…})` is `Row`.
        let is_wrapped = is_function && symbol.function == last_function;
        last_function = symbol.function.clone();
        let is_anonymous =
            is_wrapped || symbol.path.ends_with("()") || symbol.path.ends_with('>') && symbol.name.is_none();
        let is_listed = symbol.listing == Listing::Always;
        let is_bodiless_member = symbol.is_signature && outer.is_some_and(|outer| outer.kind != Kind::Namespace);
        let is_unit = match outer {
            None => true,
            Some(_) if is_anonymous || is_bodiless_member => false,
            Some(outer) => is_function || symbol.kind == Kind::Class || outer.kind == Kind::Namespace,
        };
        let is_mapped = is_function && is_listed && outer.is_none();
        let head = || symbol.outer.start..symbol.body.as_ref().map_or(symbol.outer.start, |body| body.start);
        let is_async = |token: Token| token.text(&document.text) == "async" && token.depth == 0;
        let marks = [
            (mark::FUNCTION, is_function),
            (mark::LISTED, is_listed),
            (mark::ANONYMOUS, is_anonymous),
            (mark::SIGNATURE, symbol.is_signature),
            (mark::PUBLIC, is_public(document, symbol)),
            (
                mark::ASYNC,
                is_mapped && document.part(&head()).contains("async") && document.tokens(&head()).any(is_async),
            ),
            (mark::UNIT, is_unit),
        ];
        open.push((all.len(), symbol.outer.end));
        all.push(Definition {
            address: symbol.address(),
            kind: symbol.kind,
            marks: marks.iter().filter(|(_, holds)| *holds).map(|(mark, _)| mark).sum(),
            parent,
            span: symbol.outer.clone(),
            comment_start: symbol.extent.start,
            parameters: if is_mapped { parameters(document, symbol) } else { String::new() },
        });
    }
    all
}

fn is_public(document: &Document, symbol: &Symbol) -> bool {
    let spec = &document.language.spec.search;
    match spec.capitals {
        Capitals::Nothing => {
            // The names of a pattern, or of `a = 1, b = 2`, share the keywords of their statement.
            let is_shared = symbol.depth == 0 && symbol.is_a(Kind::Variable);
            let statement = is_shared.then(|| document.root().first_child_for_byte(symbol.outer.start)).flatten();
            let is_decorated = document.language.spec.editing.decorators.on_any;
            let last = is_decorated.then(|| symbols::decorators(document, symbol).pop()).flatten();
            let own = last.map_or(symbol.outer.start, |it| it.end)..symbol.outer.end;
            let code =
                document.part(&statement.filter(|_| !is_decorated).map_or(own, |it| it.byte_range())).trim_start();
            spec.public_prefixes.iter().any(|start| code.starts_with(start))
        }
        Capitals::Public => symbol.path.starts_with(char::is_uppercase) && symbol.path.len() > 1,
        Capitals::Exported => symbol.path.rsplit('.').next().is_some_and(|name| name.starts_with(char::is_uppercase)),
    }
}

/// From the opening bracket to the body.
fn parameters(document: &Document, symbol: &Symbol) -> String {
    let mut head = symbol.clone();
    head.outer = symbol.function.clone().unwrap_or_default();
    head.outer.start = head.outer.start.max(symbol.name.as_ref().map_or(0, |name| name.end));
    // Type parameters may hold brackets of their own.
    if !document.part(&head.outer).starts_with('(') {
        let (text, mut angles) = (&*document.text, 0);
        let opening = document
            .tokens(&(head.outer.start..symbol.body.as_ref().map_or(head.outer.end, |it| it.start)))
            .find(|token| {
                angles += i32::from(token.text(text) == "<") - i32::from(token.text(text) == ">");
                angles == 0 && token.depth == 0 && token.text(text) == "("
            });
        head.outer.start = opening.map_or(head.outer.start, |opening| opening.span.start);
    }
    let line = signature(document, &head);
    let written = line.starts_with('(').then(|| line.trim_end_matches("=>").trim_end());
    match written {
        Some(written) if written.len() <= MAX_PARAMETERS_BYTES && !written.ends_with('…') => {
            written.replace("( ", "(").replace(" )", ")")
        }
        _ => {
            let all = symbols::parameters(document, symbol);
            let mut names: Vec<&str> =
                all.iter().filter_map(|it| Some(document.part(it.name.as_ref()?))).take(9).collect();
            if names.len() > 8 || written.is_some_and(|written| names.is_empty() && !written.starts_with("()")) {
                names.truncate(8);
                names.push("…");
            }
            format!("({})", names.join(", "))
        }
    }
}
