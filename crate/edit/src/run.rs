//! Runs one action: finds its symbol, checks that it may be touched, and applies the change.

use std::rc::Rc;

use symbols::{Document, Found, Kind, Seen, Symbol, address, seen};
use text::encoding::non_ascii_refusal;
use text::{Charset, ErrorCode, Result, Span, Splice, Text, contains, overlaps, shorten};

use crate::block::{boundaries, components};
use crate::{Action, Batch, Change, Operation, Run, SymbolAction, Target};

pub fn run_action(batch: &mut Batch, operation: &Operation, action: &Action) -> Result<()> {
    match &action.run {
        Run::Symbol(action) => run_on_symbol(batch, operation, action),
        Run::File(run) => {
            let document = batch.draft(&operation.path)?.document()?;
            apply(batch, operation, "", run(&document, operation)?).map(drop)
        }
        Run::Batch(run) => run(batch, operation),
    }
}

/// Finds the operation's symbol, and checks that the action may touch it.
pub fn locate(batch: &mut Batch, operation: &Operation, action: &SymbolAction) -> Result<(Rc<Document>, Found)> {
    let document = batch.draft(&operation.path)?.document()?;
    let name = operation.name("the symbol's address, as outline gives it")?;
    let mut found = address::resolve(&document, name, operation.target, |symbol| action.fits(symbol))?;
    if found.symbol.function.is_none() {
        found.symbol.function = (action.signature_in)(&document, &found.symbol);
    }
    admit(batch, operation, action, &found)?;
    Ok((document, found))
}

fn admit(batch: &mut Batch, operation: &Operation, action: &SymbolAction, found: &Found) -> Result<()> {
    let draft = batch.draft(&operation.path)?;
    let (document, symbol) = (draft.document()?, &found.symbol);
    if !action.fits(symbol) {
        let takes: Vec<_> = action.takes.iter().map(|&kind| describe(kind)).collect();
        let (action, address, kind) = (&operation.action, symbol.address(), symbol.kind.name());
        return ErrorCode::UnsupportedAction.fail(format!(
            "{action} does not apply to `{address}`, which is of kind {kind}. It takes: {}.",
            takes.join(", ")
        ));
    }
    if symbol.is_signature && !found.overloads.is_empty() && !action.takes_overload_sets {
        return Err(address::ambiguous(&document, &symbol.path, &found.all().collect::<Vec<_>>()));
    }
    if action.overwrites || action.overwrites_members {
        demand_known_end(&document, symbol)?;
    }
    if action.overwrites {
        // A parameter is remembered only as a part of its function.
        let function = document.symbols().enclosing(symbol.node.start).filter(|_| symbol.kind == Kind::Parameter);
        draft.seen.demand_fresh(&document, function.unwrap_or(symbol))?;
    }
    Ok(())
}

/// Checks the members that lose code to `change`. For one that is no symbol, its owner answers.
fn demand_fresh_members(seen: &Seen, document: &Document, owner: &Symbol, change: &Change) -> Result<()> {
    let holds_code = |span: &&Span| document.part(span).contains(char::is_alphanumeric);
    for lost in change.replacements.iter().map(|replacement| &replacement.span).filter(holds_code) {
        // A member may stand outside its owner, or inside another member.
        let whole: Vec<_> = document.symbols().iter().filter(|symbol| contains(lost, &symbol.node)).collect();
        let touched = document.symbols().children(owner).filter(|it| whole.is_empty() && overlaps(&it.outer, lost));
        let mut members = touched.chain(whole.iter().copied()).peekable();
        if members.peek().is_none() {
            seen.demand_fresh(document, owner)?;
        }
        members.try_for_each(|member| seen.demand_fresh(document, member))?;
    }
    Ok(())
}

fn describe(kind: Kind) -> &'static str {
    match kind {
        Kind::Function => "function, arrow_function, method, constructor, getter, setter",
        Kind::Variable => "variable, constant",
        _ => kind.name(),
    }
}

/// A symbol that lacks a closing bracket seems to run on over its neighbours, which would be lost.
fn demand_known_end(document: &Document, symbol: &Symbol) -> Result<()> {
    let text = &*document.text;
    let is_swallowed = |other: &Symbol| {
        let start = other.outer.start;
        let is_inside = symbol.node.start < start && start < symbol.outer.end && other.depth > symbol.depth;
        is_inside && text.begins_line(start) && text.indent_at(start).len() <= text.indent_at(symbol.outer.start).len()
    };
    if !document.root().has_error() || !document.symbols().iter().any(is_swallowed) {
        return Ok(());
    }
    let Some(problem) = document.problems().iter().find(|problem| problem.offset >= symbol.outer.start) else {
        return Ok(());
    };
    let line = text.line_number(problem.offset);
    let message = format!(
        "An old syntax error, reported at line {line}, hides where `{}` ends, so the edit could take other code with it. Mend that error with apply_patch first.",
        symbol.address()
    );
    Err(ErrorCode::SyntaxError.error(message).with(|details| details.line = Some(line)))
}

pub fn run_on_symbol(batch: &mut Batch, operation: &Operation, action: &SymbolAction) -> Result<()> {
    let (_, found) = locate(batch, operation, action)?;
    carry_out(batch, operation, action, &found)
}

/// As `run_on_symbol`, for a symbol that the caller found in the file's current text.
pub fn run_on_found(batch: &mut Batch, operation: &Operation, action: &SymbolAction, found: &Found) -> Result<()> {
    admit(batch, operation, action, found)?;
    carry_out(batch, operation, action, found)
}

fn carry_out(batch: &mut Batch, operation: &Operation, action: &SymbolAction, found: &Found) -> Result<()> {
    let (change, symbol) = (plan_change(batch, operation, action, found)?, &found.symbol);
    let splices = apply(batch, operation, &symbol.address(), change)?;
    if wrote_into(symbol, &splices) { remember(batch, &operation.path, symbol, &splices) } else { Ok(()) }
}

/// The action's change, if it destroys nothing that the caller has not seen.
pub(crate) fn plan_change(
    batch: &mut Batch,
    operation: &Operation,
    action: &SymbolAction,
    found: &Found,
) -> Result<Change> {
    let (document, symbol) = (batch.draft(&operation.path)?.document()?, &found.symbol);
    let hooks = batch.hooks(document.language);
    let change = (action.run)(&Target { document: &document, operation, symbol, found, hooks })?;
    let seen = &batch.draft(&operation.path)?.seen;
    if action.overwrites_members {
        demand_fresh_members(seen, &document, symbol, &change)?;
    }
    if action.overwrites {
        for replacement in &change.replacements {
            seen.demand_fresh_under(&document, &found.extent(), &replacement.span)?;
        }
    }
    Ok(change)
}

pub(crate) fn wrote_into(symbol: &Symbol, splices: &[Splice]) -> bool {
    splices.is_empty() || splices.iter().any(|splice| overlaps(&splice.old, &symbol.outer))
}

/// From now on, someone else's change to what the symbol became makes it stale.
pub(crate) fn remember(batch: &mut Batch, path: &str, symbol: &Symbol, splices: &[Splice]) -> Result<()> {
    let draft = batch.draft(path)?;
    let after = draft.document()?;
    if let Some(written) = seen::counterpart(symbol, &after, splices) {
        draft.seen.glimpse(&after, written);
    }
    Ok(())
}

pub(crate) fn demand_writable(batch: &mut Batch, operation: &Operation, change: &Change) -> Result<()> {
    let is_legacy = batch.draft(&operation.path)?.encoding().charset == Charset::Legacy;
    let writes_non_ascii =
        || change.replacements.iter().any(|new| [&new.lead, &new.code, &new.trail].iter().any(|part| !part.is_ascii()));
    if is_legacy && operation.has_non_ascii() && writes_non_ascii() { non_ascii_refusal() } else { Ok(()) }
}

/// From an unclosed string on, code and text cannot be told apart.
fn demand_readable(document: &Document, operation: &Operation, change: &Change) -> Result<()> {
    let Some(start) = document.unreadable_from() else { return Ok(()) };
    let reaches_it = operation.action == "rename" || change.replacements.iter().any(|it| it.span.end > start);
    if !reaches_it {
        return Ok(());
    }
    let line = document.lines().line_of(start);
    let message = format!(
        "The string that begins at line {line} is not closed, and hides the code after it. Close it with apply_patch first."
    );
    Err(ErrorCode::SyntaxError.error(message).with(|details| details.line = Some(line)))
}

/// What was done to `subject`, from which line on. None if it is just what was asked for.
pub(crate) fn note(operation: &Operation, subject: &str, line: Option<usize>, details: &[String]) -> Option<String> {
    let head = format!("{} {}", operation.action, shorten(subject, 120));
    let place = line.map_or_else(|| "no change".to_owned(), |line| format!("line {line}"));
    (line.is_none() || !details.is_empty())
        .then(|| [&[format!("{}: {place}", head.trim_end())], details].concat().join("; "))
}

/// `Batch::apply` for a change made from the operation's arguments. It notes what was done to `subject`.
pub fn apply(batch: &mut Batch, operation: &Operation, subject: &str, mut change: Change) -> Result<Vec<Splice>> {
    demand_writable(batch, operation, &change)?;
    // A rename across files parses few of them.
    if !change.only_renames
        && let Ok(document) = batch.draft(&operation.path)?.document()
    {
        demand_readable(&document, operation, &change)?;
        boundaries::keep(&document, &mut change)?;
        components::demand_inside(&document, &change)?;
    }
    let notes = std::mem::take(&mut change.notes);
    let splices = batch.apply(&operation.path, change)?;
    let text = batch.draft(&operation.path)?.text()?;
    let line = splices.first().map(|splice| text.line_number(text.trim_span(splice.new.clone()).start));
    batch.notes.extend(note(operation, subject, line, &notes));
    Ok(splices)
}
