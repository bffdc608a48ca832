//! What became of one file's symbols.

mod heads;
mod losses;

use std::rc::Rc;

use edit::Operation;
use edit::draft::Draft;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use symbols::{Document, Symbol, address};
use syntax::{is_word_character, language};
use text::{Span, Splice, touches};

pub use self::heads::Resigned;
pub use self::losses::{Fate, Loss, find_moves};

/// These follow the uses themselves, and say which they left.
const FOLLOWING_ACTIONS: [&str; 3] = ["rename", "rename_global", "move"];

pub struct Difference {
    pub before: Rc<Document>,
    /// Empty for a deleted file.
    pub after: Rc<Document>,
    pub is_deleted: bool,
    /// Whether an action on it followed uses into other files, and none stopped at its edge.
    pub crosses_files: bool,
    pub lost: Vec<Loss>,
    pub resigned: Vec<Resigned>,
    /// Members as they are now, each with a modifier that bars some uses: it is new, or is `static` and went.
    pub restricted: Vec<(Symbol, &'static str)>,
    /// The lines of overloads that no longer fit their implementation.
    pub unserved: Vec<usize>,
    /// Whether a name that the file declared or imported may now stand for nothing. It spares reading the scopes.
    pub may_unbind: bool,
    /// The names of its new symbols.
    gained: Vec<String>,
}

fn name_of<'a>(document: &'a Document, symbol: &Symbol) -> Option<&'a str> {
    Some(document.part(symbol.name.as_ref()?).trim_matches(['"', '\'']))
        .filter(|name| name.chars().all(is_word_character))
}

fn has_modifier(document: &Document, symbol: &Symbol, modifier: &str) -> bool {
    let lead = document.part(&(symbol.outer.start..symbol.name.as_ref().unwrap_or(&symbol.outer).start));
    lead.split_whitespace().contains(&modifier)
}

type ByPath<'a> = FxHashMap<&'a str, Vec<&'a Symbol>>;

/// The symbols in the span, by path.
fn by_path<'a>(document: &'a Document, span: &Span) -> ByPath<'a> {
    let mut found = ByPath::default();
    for symbol in document.symbols().iter().filter(|symbol| touches(&symbol.outer, span)) {
        found.entry(&symbol.path).or_default().push(symbol);
    }
    found
}

impl Difference {
    /// None for a file that is no code, or is past a limit.
    pub fn of(draft: &mut Draft, operations: &[&Operation]) -> Option<Self> {
        let text = draft.text().ok().or_else(|| Some(Rc::clone(&draft.original.as_ref()?.text)))?;
        let language = language::of_file(&draft.path, &text).filter(|it| it.is_code())?;
        let empty = |path: &str| Document::parse(path, "".into(), language).map(Rc::new);
        let before = draft.original.as_ref().map_or_else(|| empty(&draft.path), |file| file.document()).ok()?;
        let after = if draft.exists() { draft.document() } else { empty(&draft.path) }.ok()?;
        let splice = Splice::between(&before.text, &after.text)?;
        // Nothing in a function's body bears on the symbols outside it.
        let body = before.symbols().function_around(std::slice::from_ref(&splice)).map(|(_, body)| body.clone());
        let (old_span, new_span) = match &body {
            Some(body) => (body.clone(), body.start..body.end + splice.new.len() - splice.old.len()),
            None => (0..before.text.len(), 0..after.text.len()),
        };
        let (old, new) = (by_path(&before, &old_span), by_path(&after, &new_span));
        let gained = new.iter().filter(|(path, _)| !old.contains_key(*path)).flat_map(|(_, symbols)| symbols);
        let mut difference = Self {
            before: Rc::clone(&before),
            after: Rc::clone(&after),
            is_deleted: !draft.exists(),
            crosses_files: operations.iter().all(|it| it.action != "rename"),
            lost: Vec::new(),
            resigned: Vec::new(),
            restricted: Vec::new(),
            unserved: Vec::new(),
            may_unbind: false,
            gained: gained.filter_map(|it| name_of(&after, it)).map(str::to_owned).collect(),
        };
        let has_lost_local = difference.find_losses(&old, &new, operations, after.part(&new_span));
        let has_new_head = difference.compare_heads(&old, &new);
        difference.find_public();
        // These actions have dealt with the uses, and say which they left.
        let is_subject = |action: &str, symbol: &Symbol| {
            let own = operations
                .iter()
                .filter(|it| it.action == action)
                .filter_map(|it| address::resolve(&before, it.name.as_deref()?, it.target, |_| true).ok());
            own.into_iter().any(|it| {
                symbol.path.starts_with(&*it.symbol.path) || name_of(&before, &it.symbol) == name_of(&after, symbol)
            })
        };
        difference.resigned.retain(|it| !is_subject("change_signature", &it.symbol));
        let is_followed = |it: &&Operation| FOLLOWING_ACTIONS.contains(&&*it.action);
        let only_follows = !operations.is_empty() && operations.iter().all(is_followed);
        if operations.iter().any(is_followed) {
            difference.forget_types();
        }
        difference.may_unbind = !only_follows && draft.exists() && (body.is_none() || has_lost_local || has_new_head);
        Some(difference)
    }

    /// The symbol that is at this path now.
    pub fn now_at(&self, path: &str) -> Option<&Symbol> {
        self.after.symbols().iter().find(|symbol| &*symbol.path == path)
    }
}
