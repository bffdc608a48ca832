//! `change_signature`: a new list of parameters, with calls, overrides and implementations following.

mod arguments;
mod declarations;
mod list;
mod parameters;

use std::collections::BTreeMap;
use std::rc::Rc;

use edit::run::locate;
use edit::{ANY, Change, Operation, Replacement, SymbolAction, UncertainPlace};
use itertools::Itertools;
use symbols::{Document, Kind, Symbol};
use syntax::TokenKind;
use text::{ErrorCode, Result, Span, contains};

use self::parameters::Signature;
use crate::impact::places;
use crate::javascript::actions::imports::steps;
use crate::javascript::refactor::analysis::word_offsets;
use crate::project_batch::ProjectBatch;

pub enum Site {
    /// The name of a function that must have the same parameters.
    Declaration(usize),
    Call {
        span: Span,
        /// How many of its arguments come before those for the parameters, as `this` does in `f.call(this)`.
        extra: usize,
        /// Whether it fills the first parameter without an argument, as Python's `x.f()` does.
        has_receiver: bool,
    },
}

/// Where a function is declared and called.
#[derive(Default)]
pub struct Sites {
    /// By path, with the text that was read.
    pub files: BTreeMap<String, (Rc<str>, Vec<Site>)>,
    /// Uses whose arguments cannot be seen.
    pub left: Vec<UncertainPlace>,
}

impl Sites {
    pub fn add(&mut self, path: &str, text: &str, site: Site) {
        self.files.entry(path.to_owned()).or_insert_with(|| (text.into(), Vec::new())).1.push(site);
    }
}

pub type FindSites = fn(&ProjectBatch, &Document, &Symbol) -> Result<Sites>;

/// A class stands for its constructor.
fn find_function(batch: &mut ProjectBatch, operation: &Operation) -> Result<(Rc<Document>, Symbol)> {
    let (document, found) =
        locate(batch, operation, &SymbolAction::new(ANY, |_| Ok(Change::default())).on_overload_sets())?;
    let constructor = document
        .symbols()
        .children(&found.symbol)
        .filter(|it| it.kind == Kind::Constructor && found.symbol.is_a(Kind::Class))
        .last();
    let symbol = constructor.unwrap_or(&found.symbol).clone();
    let address = symbol.address();
    if document
        .symbols()
        .iter()
        .filter(|it| it.path == symbol.path && it.kind == symbol.kind)
        .any(|it| it.is_overload_of(&symbol) && it.outer != symbol.outer)
        || !found.overloads.is_empty()
    {
        return ErrorCode::UnsupportedAction.fail(format!("`{address}` has overloads, and only types could tell which one a call means. Change each with add_parameter or replace, and the calls with replace_all."));
    }
    if matches!(symbol.kind, Kind::Getter | Kind::Setter) || declarations::of_symbol(&document, &symbol).is_none() {
        return ErrorCode::UnsupportedAction.fail(format!("change_signature does not apply to `{address}`: it has no list of parameters that calls fill. It takes a function, a method or a constructor."));
    }
    batch.draft(&operation.path)?.seen.demand_fresh(&document, &symbol)?;
    Ok((document, symbol))
}

/// The first name in the code that the function's own file declares or imports, and that this other text lacks.
fn unknown_name<'c>(home: &Document, code: &'c str, text: &str) -> Option<&'c str> {
    let words = home.language.tokens(code).filter(|it| it.kind == TokenKind::Word).map(|it| it.text(code));
    let is_from_home = |word: &str| {
        let is_imported = || home.imports().iter().any(|it| word_offsets(home.source(it.node), word).next().is_some());
        home.symbols().iter().any(|it| *it.path == *word) || is_imported()
    };
    words.into_iter().find(|word| word_offsets(text, word).next().is_none() && is_from_home(word))
}

#[derive(Default)]
struct Outcome {
    calls: usize,
    declarations: usize,
    /// The calls that have nothing to pass, with the parameter.
    unfilled: Vec<(String, usize, String)>,
    warnings: Vec<String>,
}

fn rewrite(
    signature: &Signature,
    home: &Document,
    document: &Document,
    mut sites: Vec<Site>,
    outcome: &mut Outcome,
) -> (Vec<Replacement>, Vec<UncertainPlace>) {
    let (mut replacements, mut left) = (Vec::<Replacement>::new(), Vec::new());
    let place = |offset: usize, reason: &str| UncertainPlace::at(&document.path, &document.text, offset, reason);
    // A call in another's arguments is rewritten first, and then carried along.
    let end_of = |site: &Site| match site {
        Site::Declaration(offset) => *offset,
        Site::Call { span, .. } => span.end,
    };
    sites.sort_by_key(end_of);
    sites.dedup_by_key(|site| end_of(site));
    for site in sites {
        let (offset, result) = match &site {
            Site::Declaration(offset) => {
                (*offset, declarations::rewrite(signature, document, *offset, document.path == home.path))
            }
            Site::Call { span, extra, has_receiver } => {
                let call = arguments::Call {
                    document,
                    span,
                    extra: *extra,
                    has_receiver: *has_receiver,
                    inner: &replacements,
                };
                (span.start, call.rewrite(signature, outcome))
            }
        };
        match result {
            Ok(Some(new)) => {
                *(if matches!(site, Site::Call { .. }) { &mut outcome.calls } else { &mut outcome.declarations }) += 1;
                let lacking = unknown_name(home, &new.code, &document.text).filter(|_| document.path != home.path);
                left.extend(
                    lacking
                        .map(|name| place(offset, &format!("it now uses `{name}`, which this file does not import"))),
                );
                while replacements.pop_if(|last| contains(&new.span, &last.span)).is_some() {}
                replacements.push(new);
            }
            Ok(None) => {}
            Err(reason) => left.push(place(offset, reason)),
        }
        if let Site::Declaration(offset) = site {
            let orphan = declarations::orphaned_use(signature, document, offset)
                .filter(|_| document.path != home.path || offset != signature.home);
            left.extend(orphan.map(|at| place(at, "it uses a parameter that is gone")));
        }
    }
    (replacements, left)
}

pub fn run(batch: &mut ProjectBatch, operation: &Operation, find_sites: FindSites) -> Result<()> {
    let (home, symbol) = find_function(batch, operation)?;
    let signature = Signature::read(&home, &symbol, operation)?;
    let mut sites = find_sites(batch, &home, &symbol)?;
    sites.add(&home.path, &home.text, Site::Declaration(signature.home));
    let (mut outcome, mut changes) = (Outcome::default(), Vec::new());
    let mut left = if signature.fits_old_calls() { Vec::new() } else { sites.left };
    batch.require(sites.files.keys().map(String::as_str))?;
    for (path, (text, own)) in sites.files {
        steps::demand_text(batch, &path, &text)?;
        let (replacements, places) = rewrite(&signature, &home, &*batch.draft(&path)?.document()?, own, &mut outcome);
        left.extend(places);
        changes.push((path, replacements));
    }
    if let Some(at) = places::at_most(10, outcome.unfilled.iter().map(|(path, line, _)| (&**path, *line))) {
        let example =
            outcome.unfilled.iter().map(|(.., name)| name).unique().map(|name| format!("{name}: …")).join(", ");
        return ErrorCode::InvalidInput.fail(format!(
            "The calls at {at} have nothing to pass for a new parameter. Give `value`, as in `{example}`, or give it a default. Parameters are matched by name, so to rename one use rename_global."
        ));
    }
    batch.leave(left);
    for (path, replacements) in changes {
        steps::apply(batch, operation, &path, replacements.into())?;
    }
    let Outcome { calls, declarations, warnings, .. } = outcome;
    batch.notes.push(format!("change_signature {}: declarations {declarations}, calls {calls}", symbol.address()));
    batch.warnings.extend(warnings);
    Ok(())
}
