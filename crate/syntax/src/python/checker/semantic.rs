//! The errors that CPython finds after parsing. Ruff knows most of them, given the scopes that this walk keeps.

use std::cell::RefCell;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Comprehension, ExceptHandler, Expr, Identifier, Pattern, PythonVersion, Stmt};
use ruff_python_parser::Parsed;
use ruff_python_parser::semantic_errors::{
    LazyImportContext, SemanticSyntaxChecker, SemanticSyntaxContext, SemanticSyntaxError,
};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::{FxHashMap, FxHashSet};
use text::Text;

use crate::Problem;

pub fn problems(parsed: &Parsed<ast::ModModule>, text: &str) -> Vec<Problem> {
    let mut walk = Walk { text, ..Walk::default() };
    parsed.unsupported_syntax_errors().iter().for_each(|error| walk.report(error, error));
    walk.visit_body(parsed.suite());
    for name in &walk.scope.unresolved {
        walk.report_unbound(name);
    }
    walk.problems.into_inner()
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Module,
    Class,
    Function,
    AsyncFunction,
    Comprehension,
    Generator,
}

#[derive(Clone, Copy, PartialEq)]
enum Declared {
    Global,
    Nonlocal,
}

#[derive(Default)]
struct Scope<'a> {
    kind: Kind,
    /// The names that it has read or assigned so far.
    used: FxHashSet<&'a str>,
    bound: FxHashSet<&'a str>,
    declared: FxHashMap<&'a str, Declared>,
    /// The `nonlocal` names of the scopes inside it, which it may bind further down.
    unresolved: Vec<&'a Identifier>,
    in_loop: bool,
    /// In an `except*` clause, which nothing may jump out of.
    in_group_handler: bool,
}

impl Scope<'_> {
    fn is_comprehension(&self) -> bool {
        matches!(self.kind, Kind::Comprehension | Kind::Generator)
    }
}

#[derive(Default)]
struct Walk<'a> {
    text: &'a str,
    ruff: SemanticSyntaxChecker,
    scope: Scope<'a>,
    outer: Vec<Scope<'a>>,
    postpones_annotations: bool,
    problems: RefCell<Vec<Problem>>,
}

impl<'a> Walk<'a> {
    fn report(&self, node: &impl Ranged, message: impl ToString) {
        self.problems.borrow_mut().push(Problem::new(node.start().to_usize(), message));
    }

    fn report_unbound(&self, name: &Identifier) {
        self.report(name, format!("no enclosing function binds the nonlocal `{name}`"));
    }

    fn refuse_star(&self, expr: &Expr) {
        if expr.is_starred_expr() {
            self.report(expr, "a starred expression needs a list or a tuple around it");
        }
    }

    fn ask_ruff(&mut self, ask: impl FnOnce(&mut SemanticSyntaxChecker, &Self)) {
        let mut ruff = std::mem::take(&mut self.ruff);
        ask(&mut ruff, self);
        self.ruff = ruff;
    }

    /// From the innermost outwards.
    fn scopes(&self) -> impl Iterator<Item = &Scope<'a>> {
        std::iter::once(&self.scope).chain(self.outer.iter().rev())
    }

    /// The kind of the innermost scope that is no comprehension.
    fn owner(&self) -> Kind {
        self.scopes().find(|scope| !scope.is_comprehension()).map_or(Kind::Module, |scope| scope.kind)
    }

    fn bind(&mut self, name: &'a str) {
        self.scope.used.insert(name);
        self.scope.bound.insert(name);
    }

    fn inside(&mut self, kind: Kind, parameters: Option<&'a ast::Parameters>, visit: impl FnOnce(&mut Self)) {
        self.outer.push(std::mem::replace(&mut self.scope, Scope { kind, ..Scope::default() }));
        parameters.into_iter().flatten().for_each(|parameter| self.bind(parameter.name()));
        visit(self);
        let left = std::mem::replace(&mut self.scope, self.outer.pop().unwrap_or_default());
        for name in left.unresolved {
            match (kind, left.declared.get(name.as_str())) {
                (Kind::Class, _) if name == "__class__" => {}
                (Kind::Class, _) => self.scope.unresolved.push(name),
                (_, Some(Declared::Global)) => self.report_unbound(name),
                (_, None) if !left.bound.contains(name.as_str()) => self.scope.unresolved.push(name),
                _ => {}
            }
        }
    }

    fn declare(&mut self, names: &'a [Identifier], declared: Declared) {
        for name in names {
            if self.scope.declared.insert(name, declared).is_some_and(|before| before != declared) {
                self.report(name, format!("`{name}` is both global and nonlocal"));
            } else if self.scope.used.contains(name.as_str()) {
                self.report(name, format!("`{name}` is a parameter, or is used before this declaration"));
            } else if let Some(outer) = self.outer.last_mut().filter(|_| declared == Declared::Nonlocal) {
                outer.unresolved.push(name);
            }
        }
    }

    fn visit_loop(&mut self, body: &'a [Stmt], orelse: &'a [Stmt]) {
        let was_in_loop = std::mem::replace(&mut self.scope.in_loop, true);
        self.visit_body(body);
        self.scope.in_loop = was_in_loop;
        self.visit_body(orelse);
    }

    fn visit_try(&mut self, statement: &'a ast::StmtTry) {
        self.visit_body(&statement.body);
        for (index, clause) in statement.handlers.iter().enumerate() {
            let ExceptHandler::ExceptHandler(handler) = clause;
            // Python 3.14 reads `except A, B:` as two types, but a small name there is Python 2's `as`.
            let is_variable = |last: &Expr| last.as_name_expr().is_some_and(|it| it.id.starts_with(char::is_lowercase));
            match handler.type_.as_deref() {
                None if index + 1 < statement.handlers.len() => {
                    self.report(handler, "a bare `except:` must be the last")
                }
                Some(Expr::Tuple(types)) if !types.parenthesized && types.elts.last().is_some_and(is_variable) => {
                    self.report(handler, "several exception types need parentheses")
                }
                _ => {}
            }
            handler.name.iter().for_each(|name| self.bind(name));
            let before = (self.scope.in_loop, self.scope.in_group_handler);
            if statement.is_star {
                (self.scope.in_loop, self.scope.in_group_handler) = (false, true);
            }
            self.visit_except_handler(clause);
            (self.scope.in_loop, self.scope.in_group_handler) = before;
        }
        self.visit_body(&statement.orelse);
        self.visit_body(&statement.finalbody);
    }

    fn visit_generators(&mut self, kind: Kind, generators: &'a [Comprehension], results: [Option<&'a Expr>; 2]) {
        let Some((first, later)) = generators.split_first() else { return };
        // The first iterable is evaluated outside.
        self.visit_expr(&first.iter);
        self.inside(kind, None, |walk| {
            std::iter::once(&first.target).chain(&first.ifs).for_each(|expr| walk.visit_expr(expr));
            later.iter().for_each(|generator| walk.visit_comprehension(generator));
            results.into_iter().flatten().for_each(|expr| walk.visit_expr(expr));
        });
    }
}

impl<'a> Visitor<'a> for Walk<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.ask_ruff(|ruff, walk| ruff.visit_stmt(statement, walk));
        match statement {
            Stmt::FunctionDef(function) => {
                function.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.visit_parameters(&function.parameters);
                function.returns.iter().for_each(|returns| self.visit_annotation(returns));
                self.bind(&function.name);
                let kind = if function.is_async { Kind::AsyncFunction } else { Kind::Function };
                return self.inside(kind, Some(&function.parameters), |walk| walk.visit_body(&function.body));
            }
            Stmt::ClassDef(class) => {
                class.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                class.arguments.iter().for_each(|arguments| self.visit_arguments(arguments));
                self.bind(&class.name);
                return self.inside(Kind::Class, None, |walk| walk.visit_body(&class.body));
            }
            Stmt::For(it) => {
                [&it.target, &it.iter].into_iter().for_each(|expr| self.visit_expr(expr));
                return self.visit_loop(&it.body, &it.orelse);
            }
            Stmt::While(it) => {
                self.visit_expr(&it.test);
                return self.visit_loop(&it.body, &it.orelse);
            }
            Stmt::Try(it) => return self.visit_try(it),
            Stmt::Global(it) => self.declare(&it.names, Declared::Global),
            Stmt::Nonlocal(it) => self.declare(&it.names, Declared::Nonlocal),
            Stmt::Return(_) if self.scope.in_group_handler => self.report(statement, "`return` in an `except*` block"),
            Stmt::AnnAssign(it) if it.simple && self.scope.kind != Kind::Module => {
                if it.target.as_name_expr().is_some_and(|name| self.scope.declared.contains_key(name.id.as_str())) {
                    self.report(statement, "a global or nonlocal name cannot be annotated");
                }
            }
            Stmt::ImportFrom(it) if it.module.as_deref() == Some("__future__") => {
                self.postpones_annotations |= it.names.iter().any(|alias| &alias.name == "annotations");
            }
            _ => {}
        }
        let alone = match statement {
            Stmt::Expr(it) => Some(&*it.value),
            Stmt::AugAssign(it) => Some(&*it.value),
            Stmt::AnnAssign(it) => it.value.as_deref(),
            Stmt::Assign(it) if it.targets.len() > 1 => it.targets.iter().find(|target| target.is_starred_expr()),
            _ => None,
        };
        alone.into_iter().for_each(|expr| self.refuse_star(expr));
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        self.ask_ruff(|ruff, walk| ruff.visit_expr(expr, walk));
        // Ruff takes `yield, a` for a tuple.
        if let Expr::Yield(it) = expr
            && it.value.is_none()
            && self.text.after(it.end().to_usize()).trim_start_matches(' ').starts_with(',')
        {
            self.report(expr, "`yield` needs parentheses here");
        }
        match expr {
            Expr::Name(name) if name.ctx.is_load() => drop(self.scope.used.insert(&name.id)),
            Expr::Name(name) => self.bind(&name.id),
            Expr::Named(named) if self.scope.is_comprehension() => {
                let owner = self.outer.iter_mut().rfind(|scope| !scope.is_comprehension());
                owner.zip(named.target.as_name_expr()).map(|(owner, name)| owner.bound.insert(&name.id));
                visitor::walk_expr(self, expr);
            }
            Expr::Lambda(lambda) => {
                lambda.parameters.iter().for_each(|parameters| self.visit_parameters(parameters));
                self.inside(Kind::Function, None, |walk| walk.visit_expr(&lambda.body));
            }
            Expr::Yield(_) | Expr::YieldFrom(_) if self.scope.is_comprehension() => {
                self.report(expr, "`yield` inside a comprehension")
            }
            Expr::ListComp(it) => self.visit_generators(Kind::Comprehension, &it.generators, [Some(&it.elt), None]),
            Expr::SetComp(it) => self.visit_generators(Kind::Comprehension, &it.generators, [Some(&it.elt), None]),
            Expr::DictComp(it) => {
                self.visit_generators(Kind::Comprehension, &it.generators, [it.key.as_deref(), Some(&it.value)])
            }
            Expr::Generator(it) => self.visit_generators(Kind::Generator, &it.generators, [Some(&it.elt), None]),
            _ => visitor::walk_expr(self, expr),
        }
    }

    fn visit_interpolated_string_element(&mut self, element: &'a ast::InterpolatedStringElement) {
        element.as_interpolation().into_iter().for_each(|field| self.refuse_star(&field.expression));
        visitor::walk_interpolated_string_element(self, element);
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        self.scope.bound.extend(alias.asname.as_ref().unwrap_or(&alias.name).as_str().split('.').next());
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        if let Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. })
        | Pattern::MatchStar(ast::PatternMatchStar { name: Some(name), .. })
        | Pattern::MatchMapping(ast::PatternMatchMapping { rest: Some(name), .. }) = pattern
        {
            self.bind(name);
        }
        if let Pattern::MatchOr(alternatives) = pattern
            && let Some(total) = alternatives.patterns.iter().rev().skip(1).find(|it| it.is_irrefutable())
        {
            self.report(total, "this pattern matches everything, so it must be the last");
        }
        visitor::walk_pattern(self, pattern);
    }
}

/// The rules of `global` and `nonlocal` need a look ahead, so the walk checks them itself.
impl SemanticSyntaxContext for Walk<'_> {
    fn report_semantic_error(&self, error: SemanticSyntaxError) {
        self.report(&error.range, &error);
    }

    /// The last that allows `yield` and `:=` in annotations. What any supported version accepts must pass.
    fn python_version(&self) -> PythonVersion {
        PythonVersion::PY313
    }

    fn source(&self) -> &str {
        self.text
    }

    fn future_annotations_or_stub(&self) -> bool {
        self.postpones_annotations
    }

    fn in_module_scope(&self) -> bool {
        self.scope.kind == Kind::Module
    }

    fn in_function_scope(&self) -> bool {
        matches!(self.scope.kind, Kind::Function | Kind::AsyncFunction)
    }

    fn in_async_context(&self) -> bool {
        self.owner() == Kind::AsyncFunction
    }

    fn in_await_allowed_context(&self) -> bool {
        true
    }

    fn in_yield_allowed_context(&self) -> bool {
        self.scope.is_comprehension()
    }

    fn in_generator_context(&self) -> bool {
        self.scopes().take_while(|scope| scope.is_comprehension()).any(|scope| scope.kind == Kind::Generator)
    }

    fn in_class_body_comprehension(&self) -> bool {
        self.owner() == Kind::Class
    }

    fn in_loop_context(&self) -> bool {
        self.scope.in_loop
    }

    fn in_sync_comprehension(&self) -> bool {
        false
    }

    fn in_notebook(&self) -> bool {
        false
    }

    fn lazy_import_context(&self) -> Option<LazyImportContext> {
        None
    }

    fn global(&self, _name: &str) -> Option<TextRange> {
        None
    }

    fn has_nonlocal_binding(&self, _name: &str) -> bool {
        true
    }

    fn is_bound_parameter(&self, _name: &str) -> bool {
        false
    }
}
