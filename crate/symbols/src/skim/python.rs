//! Python, from ruff's tree.

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use rustc_hash::FxHashSet;
use syntax::python::nodes::CONSTRUCTOR;
use syntax::python::{parse_if_sound, span_of};
use text::{Span, Text};

use super::{Head, Notes, Statement};
use crate::extension::python::kind_of_variable;
use crate::{Kind, Listing, Symbol};

/// A function or a class that the reader is in.
#[derive(Default)]
struct Block<'t> {
    /// A function's parameters and locals so far, or a class's own members.
    names: FxHashSet<&'t str>,
    /// In a constructor: its first parameter, and the class's members and attributes so far.
    instance: Option<(&'t str, FxHashSet<&'t str>)>,
}

struct Reader<'t> {
    notes: Notes<'t>,
    block: Block<'t>,
}

pub(super) fn read<'t>(_path: &str, mut notes: Notes<'t>) -> Option<Notes<'t>> {
    let parsed = parse_if_sound(notes.text)?;
    for token in parsed.tokens() {
        match token.kind() {
            TokenKind::Comment => notes.comments.push(span_of(token)),
            kind if kind == TokenKind::Name || kind.is_soft_keyword() => {
                notes.names.push(notes.text.part(span_of(token)))
            }
            _ => {}
        }
    }
    let statements = parsed.suite().iter().map(|it| Statement {
        span: span_of(it),
        keywords_at: span_of(it).start,
        is_inert: is_inert(it),
    });
    notes.statements.extend(statements);
    let mut reader = Reader { notes, block: Block::default() };
    reader.visit_body(parsed.suite());
    Some(reader.notes)
}

/// As `@inert` in `roles.scm`.
fn is_inert(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(it) => ast::StringLike::try_from(&*it.value).is_ok_and(|string| !string.is_implicit_concatenated()),
        _ => matches!(statement, Stmt::Import(_) | Stmt::ImportFrom(_)),
    }
}

/// `b` of `b` and of `a.b`.
fn last_name(expression: &Expr) -> &str {
    match expression {
        Expr::Name(it) => &it.id,
        Expr::Attribute(it) => &it.attr,
        _ => "",
    }
}

fn kind_of_method(method: &ast::StmtFunctionDef) -> Kind {
    let is_getter = |decorator: &ast::Decorator| {
        let callee = decorator.expression.as_call_expr().map_or(&decorator.expression, |call| &call.func);
        matches!(last_name(callee), "property" | "cached_property" | "abstractproperty" | "getter")
    };
    match &method.decorator_list {
        _ if method.name.as_str() == CONSTRUCTOR => Kind::Constructor,
        all if all.iter().any(is_getter) => Kind::Getter,
        all if all.iter().any(|it| last_name(&it.expression) == "setter") => Kind::Setter,
        _ => Kind::Method,
    }
}

/// The targets and the value of an assignment.
fn assignment(statement: &Stmt) -> Option<(&[Expr], Option<&Expr>)> {
    match statement {
        Stmt::Assign(it) => Some((&it.targets, Some(&it.value))),
        Stmt::AnnAssign(it) => Some((std::slice::from_ref(&it.target), it.value.as_deref())),
        _ => None,
    }
}

fn parameter_names(parameters: &ast::Parameters) -> Vec<Span> {
    let mut names: Vec<Span> = parameters.iter().map(|parameter| span_of(parameter.name())).collect();
    names.sort_by_key(|name| name.start);
    names
}

impl<'t> Reader<'t> {
    fn source(&self, node: &impl ruff_text_size::Ranged) -> &'t str {
        self.notes.text.part(span_of(node))
    }

    fn is_in_class(&self) -> bool {
        self.notes.owner().is_some_and(|owner| owner.kind == Kind::Class)
    }

    fn within(&mut self, symbol: Symbol, read: impl FnOnce(&mut Self)) {
        self.notes.open(symbol);
        read(self);
        self.notes.owners.pop();
    }

    fn enter(&mut self, symbol: Symbol, block: Block<'t>, statement: &Stmt) {
        let outer = std::mem::replace(&mut self.block, block);
        self.within(symbol, |reader| visitor::walk_stmt(reader, statement));
        self.block = outer;
    }

    fn function(&mut self, function: &ast::StmtFunctionDef, statement: &Stmt) {
        let kind = if self.is_in_class() { kind_of_method(function) } else { Kind::Function };
        let mut symbol = self.notes.symbol(self.source(&function.name), kind, span_of(function));
        symbol.is_signature = function.decorator_list.iter().any(|it| last_name(&it.expression) == "overload");
        let (text, names) = (self.notes.text, parameter_names(&function.parameters));
        let receiver = names.first().filter(|_| kind == Kind::Constructor).map(|name| text.part(name.clone()));
        let block = Block {
            names: names.iter().map(|name| text.part(name.clone())).collect(),
            instance: receiver.map(|receiver| (receiver, self.block.names.clone())),
        };
        if symbol.depth == 0 {
            let list = span_of(&*function.parameters);
            let last = function.returns.as_deref().map_or(list.end, |it| span_of(it).end);
            let span = list.start..last + text.after(last).find(':').unwrap_or(0);
            self.notes.heads.insert(symbol.node.start, Head { is_async: function.is_async, span, names });
        }
        self.enter(symbol, block, statement);
    }

    fn class(&mut self, class: &ast::StmtClassDef, statement: &Stmt) {
        let mut names = FxHashSet::default();
        for member in &class.body {
            match member {
                Stmt::FunctionDef(it) => names.extend([self.source(&it.name)]),
                Stmt::ClassDef(it) => names.extend([self.source(&it.name)]),
                _ => names.extend(assignment(member).into_iter().flat_map(|it| it.0).map(|it| self.source(it))),
            }
        }
        let symbol = self.notes.symbol(self.source(&class.name), Kind::Class, span_of(class));
        self.enter(symbol, Block { names, instance: None }, statement);
    }

    fn variable(&self, name: &str, statement: &Stmt) -> Symbol {
        let kind = if self.is_in_class() { Kind::Property } else { kind_of_variable(name) };
        self.notes.symbol(name, kind, span_of(statement))
    }

    /// In a function only a name's first assignment declares it, and no outline shows that.
    fn declared(&mut self, name: &'t str, statement: &Stmt) -> Option<Symbol> {
        match self.notes.is_in_function() {
            true => self
                .block
                .names
                .insert(name)
                .then(|| Symbol { listing: Listing::Never, ..self.variable(name, statement) }),
            false => Some(self.variable(name, statement)),
        }
    }

    /// A constructor's `self.x = …` is the class's `x`, unless the class declares that name.
    fn attribute(&mut self, target: &ast::ExprAttribute, statement: &Stmt) -> Option<()> {
        let (object, name) = (self.source(&*target.value), self.source(&target.attr));
        let (receiver, known) = self.block.instance.as_mut()?;
        (*receiver == object && known.insert(name)).then_some(())?;
        let mut symbol =
            Symbol { listing: Listing::Never, ..self.notes.symbol(name, Kind::Property, span_of(statement)) };
        symbol.set_path(&format!("{}.{name}", self.notes.owner()?.path.rsplit_once('.')?.0));
        self.notes.symbols.push(symbol);
        Some(())
    }

    fn unpack(&mut self, target: &Expr, statement: &Stmt) {
        match target {
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                elts.iter().for_each(|element| self.unpack(element, statement));
            }
            Expr::Starred(it) => self.unpack(&it.value, statement),
            Expr::Name(name) => {
                let symbol = self.declared(self.source(name), statement);
                self.notes.symbols.extend(symbol);
            }
            _ => {}
        }
    }

    fn note_lambda(&mut self, lambda: &ast::ExprLambda) {
        let names = lambda.parameters.as_deref().map(parameter_names).unwrap_or_default();
        self.notes.heads.insert(span_of(lambda).start, Head { names, ..Head::default() });
    }

    /// Returns whether it has read all of the statement.
    fn assign(&mut self, statement: &Stmt) -> Option<()> {
        let (name, value) = match assignment(statement)? {
            ([Expr::Name(name)], value) => (self.source(name), value),
            ([Expr::Attribute(target)], _) => return self.attribute(target, statement).and(None),
            (targets, _) => {
                targets.iter().for_each(|target| self.unpack(target, statement));
                return None;
            }
        };
        let is_bare = |lambda: &&ast::ExprLambda| span_of(*lambda).end == span_of(statement).end;
        let Some(lambda) = value.and_then(Expr::as_lambda_expr).filter(is_bare) else {
            let symbol = self.declared(name, statement)?;
            self.within(symbol, |reader| visitor::walk_stmt(reader, statement));
            return Some(());
        };
        let plain = self.variable(name, statement);
        let (kind, binding, function) = (Kind::ArrowFunction, Some(plain.kind), Some(span_of(lambda)));
        self.note_lambda(lambda);
        self.within(Symbol { kind, binding, function, ..plain }, |reader| {
            visitor::walk_expr(reader, value.unwrap_or(&lambda.body))
        });
        Some(())
    }

    fn import_from(&mut self, import: &ast::StmtImportFrom) {
        let (text, start) = (self.notes.text, span_of(import).start);
        let head = text.part(start..import.names.first().map_or(start, |first| span_of(first).start));
        let source = head.split_once("from").and_then(|(_, rest)| rest.rsplit_once("import")).map_or("", |it| it.0);
        let source = source.trim_matches(|it: char| it.is_whitespace() || it == '\\');
        let names = import.names.iter().map(|it| text.part(span_of(&it.name)).trim_start_matches('*'));
        self.notes.imports.extend(names.map(|name| (source, name)));
    }
}

impl<'a> Visitor<'a> for Reader<'_> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(it) => self.function(it, statement),
            Stmt::ClassDef(it) => self.class(it, statement),
            Stmt::TypeAlias(it) => self.enter(
                self.notes.symbol(self.source(&*it.name), Kind::Type, span_of(it)),
                Block::default(),
                statement,
            ),
            Stmt::Import(it) => it.names.iter().for_each(|it| self.notes.imports.push((self.source(&it.name), ""))),
            Stmt::ImportFrom(it) => self.import_from(it),
            _ => self.assign(statement).unwrap_or_else(|| visitor::walk_stmt(self, statement)),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        let Expr::Lambda(lambda) = expression else { return visitor::walk_expr(self, expression) };
        let symbol =
            Symbol { listing: Listing::WithAll, ..self.notes.symbol("<lambda>", Kind::ArrowFunction, span_of(lambda)) };
        self.within(symbol, |reader| visitor::walk_expr(reader, expression));
    }
}
