//! Code added to a file as a whole: a new file, declarations at its end, and `insert_text`.

use symbols::{Document, Kind, Symbol};
use syntax::Node;
use text::{Encoding, ErrorCode, Result, contains};

use crate::block::{self, Suite, braced};
use crate::{Action, Batch, Change, Fragments, Operation, Replacement, Side, Snippet, first_word, given, run};
use text::last_name;

pub static ACTIONS: &[Action] = &[
    Action::file("add_function", |document, it| declare(document, it, Kind::Function)),
    Action::file("add_class", |document, it| declare(document, it, Kind::Class)),
    Action::file("add_interface", |document, it| declare(document, it, Kind::Interface)),
    Action::file("add_type_alias", |document, it| declare(document, it, Kind::Type)),
    Action::file("add_enum", |document, it| declare(document, it, Kind::Enum)),
    Action::file("add_variable", |document, it| declare(document, it, Kind::Variable)),
    Action::batch("insert_text", insert_text),
];

pub fn create_file(batch: &mut Batch, operation: &Operation) -> Result<()> {
    batch.draft(&operation.path)?.create(Encoding::default())?;
    let content = operation.new_code.clone().unwrap_or_default();
    batch.apply(&operation.path, Replacement::insert(0, content).verbatim().into())?;
    Ok(())
}

fn declare(document: &Document, operation: &Operation, kind: Kind) -> Result<Change> {
    let is_named =
        |it: &Symbol| it.kind == Kind::Namespace && it.depth == 0 && given(&operation.name) == Some(&it.path);
    let is_new_name =
        given(&operation.name).zip(given(&operation.new_code)).is_some_and(|(name, code)| code.contains(name));
    let is_nested = document.language.spec.syntax.is_nested;
    if operation.target == Some(Kind::Namespace)
        || !is_nested && !is_new_name && document.symbols().iter().any(is_named)
    {
        let action = &operation.action;
        return ErrorCode::InvalidInput
            .fail(format!("{action} adds to the file itself. For a namespace, use add_statement."));
    }
    let code = operation.code("the whole declaration")?;
    let new = Snippet::like(document, "$", &block::fit(document, code, "")?)?;
    let declared: Vec<&Symbol> = new.document.symbols().iter().filter(|symbol| symbol.depth == 0).collect();
    let rebinds = document.language.spec.editing.declarations.rebinds;
    if declared.is_empty() && !new.has_error() && !rebinds {
        return ErrorCode::InvalidInput.fail(
            "`newCode` declares nothing. Give the whole declaration with its keyword, or use insert_text for other code.",
        );
    }
    let change = check_repeats(document, &declared, append(document, code)?)?;
    let is_as_named = declared.iter().any(|symbol| symbol.is_a(kind)) || rebinds;
    Ok(change.warning_if(!is_as_named, format!("The new code declares no {}.", kind.name())))
}

/// Refuses a new top-level declaration of a name that the file has, or warns where the language allows it.
pub(super) fn check_repeats(document: &Document, declared: &[&Symbol], mut change: Change) -> Result<Change> {
    let spec = &document.language.spec.editing.declarations;
    let is_overload_set = declared.iter().any(|new| new.is_signature) && !spec.may_repeat;
    // The namespace that the new code goes into.
    let top = block::top_levels(document).pop().map(|top| document.span(top));
    let last_top = document
        .symbols()
        .iter()
        .rfind(|it| it.kind == Kind::Namespace && (it.body == top || it.outer.end > it.node.end));
    for new in declared.iter().filter(|new| !spec.repeatable_names.has(&new.path) && !is_overload_set) {
        let is_twin = |old: &&Symbol| {
            let is_in_top = |name: &str| {
                name == &*new.path
                    && old.depth > 0
                    && last_top.is_some_and(|it| it.depth + 1 == old.depth && contains(&it.outer, &old.outer))
            };
            (old.path == new.path || is_in_top(last_name(&old.path)))
                && !old.is_signature
                && !old.is_told_apart_from(new)
                && new.extends.is_none()
                && (old.kind == new.kind || !spec.may_repeat)
        };
        let Some(old) = document.symbols().iter().find(is_twin) else { continue };
        let (name, line) = (&old.path, document.lines().line_of(old.outer.start));
        if !spec.may_repeat {
            return ErrorCode::Conflict
                .fail(format!("`{name}` exists already, at line {line}. Use replace on it, or choose another name."));
        }
        change = change
            .warning(format!("`{name}` is declared twice now, first at line {line}. To change that one, use replace."));
    }
    Ok(change)
}

/// Last, but before a statement that would run while the new code is not yet defined.
fn append(document: &Document, code: &str) -> Result<Change> {
    let statements = block::statements(document, document.root());
    let is_epilogue = |last: &Node| {
        let epilogue = document.language.spec.editing.statements.epilogue.as_ref();
        let head = document.source(*last).split_inclusive(':').next().unwrap_or_default();
        epilogue.is_some_and(|it| first_word(head) == first_word(it) && document.language.is_same_code(head, it))
    };
    match statements.last().is_some_and(is_epilogue) {
        true => insert_following(document, statements.len() - 1, code),
        false if block::is_indented(document) => block::insert_in_file(document, usize::MAX, code),
        false => Ok(block::insert_last(document, code, true)),
    }
}

/// The places in a file that `insert_text` has names for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Landmark {
    Top,
    AfterImports,
    BeforeExports,
}

pub fn insert_text(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let document = batch.draft(&operation.path)?.document()?;
    let (code, hooks) = (operation.code("the code to insert")?, batch.hooks(document.language));
    let anchor = given(&operation.value).map(|value| value.trim().to_ascii_lowercase().replace(['_', ' '], "-"));
    let change = match (anchor.as_deref(), operation.index) {
        (Some("after-imports"), _) => (hooks.insert_at)(&document, Landmark::AfterImports, code),
        (Some("before-exports"), _) => (hooks.insert_at)(&document, Landmark::BeforeExports, code),
        (None, Some(0)) => (hooks.insert_at)(&document, Landmark::Top, code),
        (None, Some(-1)) => block::insert_in_file(&document, usize::MAX, code),
        (None, Some(_)) => {
            let count = block::statements(&document, document.root()).len();
            block::insert_in_file(&document, operation.position(0, count, true, "statements")?, code)
        }
        _ => ErrorCode::InvalidInput.fail(
            "insert_text needs a place: `value` after-imports or before-exports, or else `index` (0 top, -1 end, n before that statement).",
        ),
    };
    run::apply(batch, operation, "", change?).map(drop)
}

/// How many of the file's statements must stay first: a docstring, and those that the spec names.
pub fn preamble(document: &Document) -> usize {
    let docstring = if block::is_indented(document) { Suite::of(document, document.root()).first_code() } else { 0 };
    let rest = block::statements(document, document.root()).into_iter().skip(docstring);
    docstring + rest.take_while(|it| document.language.spec.editing.statements.preamble.has(it.kind())).count()
}

/// The index after the last import that stands before the file's first definition.
pub fn after_imports(document: &Document) -> usize {
    let (spec, start) = (&document.language.spec.editing, preamble(document));
    let is_definition =
        |it: &Node| spec.indented_blocks.as_ref().is_some_and(|blocks| blocks.definitions.has(it.kind()));
    let statements = block::statements(document, document.root()).into_iter().enumerate().skip(start);
    let head = statements.take_while(|(_, it)| !is_definition(it));
    head.filter(|(_, it)| spec.imports.statements.has(it.kind())).last().map_or(start, |(index, _)| index + 1)
}

/// Puts the code directly after the file's statement before `index`, or else first.
pub fn insert_following(document: &Document, index: usize, code: &str) -> Result<Change> {
    let root = document.root();
    if block::is_indented(document) {
        let module = Suite::of(document, root);
        return Ok(module.insert_following(index, &module.code(code)?));
    }
    match index.checked_sub(1).and_then(|previous| block::statements(document, root).get(previous).copied()) {
        Some(previous) => {
            let gap = usize::from(first_word(code) != first_word(document.source(previous)));
            Ok(braced::insert_beside(document, root, &braced::extent_of(document, previous), Side::After, code, gap))
        }
        None => block::insert_in_file(document, 0, code),
    }
}

pub(crate) fn insert_at(document: &Document, landmark: Landmark, code: &str) -> Result<Change> {
    match landmark {
        Landmark::AfterImports if super::imports::are_includes(document) => {
            super::imports::after_includes(document, code, "")
        }
        Landmark::Top => insert_at_top(document, code),
        Landmark::AfterImports => insert_following(document, after_imports(document), code),
        Landmark::BeforeExports => {
            let exports = document.language.spec.editing.statements.exports.as_deref();
            let statements = block::statements(document, document.root());
            let first = statements.iter().position(|it| Some(first_word(document.source(*it))) == exports);
            block::insert_in_file(document, first.unwrap_or(usize::MAX), code)
        }
    }
}

/// Below the preamble, unless the code belongs above it: a shebang, comments or a first docstring.
fn insert_at_top(document: &Document, code: &str) -> Result<Change> {
    let is_comment = document.language.code_end(code) == 0;
    if (code.trim_start().starts_with("#!") && !document.text.starts_with("#!"))
        || (is_comment && !block::is_indented(document))
    {
        let gap = if code.trim_start().starts_with("#!") { "\n" } else { "\n\n" };
        return Ok(Replacement::insert(0, document.fit(code, "")).between("", gap).into());
    }
    let module = Suite::of(document, document.root());
    let is_docstring =
        block::is_indented(document) && module.code(code)?.begins_with_docstring() && module.docstring().is_none();
    let index = match document.language.spec.editing.imports.come_first {
        _ if is_comment || is_docstring => 0,
        true if !document.language.spec.editing.imports.keywords.has(first_word(code)) => after_imports(document),
        _ => preamble(document),
    };
    insert_following(document, index, code)
}
