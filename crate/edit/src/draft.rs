//! One file during a call: the state it had, the state it will have, and the steps between.

use std::rc::Rc;

use formats::{Format, Tree};
use symbols::file::{ParsedTree, not_found};
use symbols::{Document, Seen, TextFile};
use syntax::{Problem, language};
use text::{Charset, Encoding, Error, ErrorCode, Result, Span, Splice, splice};

use super::{Change, Shape, gate};

struct Step {
    operation: usize,
    replacements: Vec<(Span, String)>,
    splices: Vec<Splice>,
}

pub struct Draft {
    pub path: String,
    /// None if the file did not exist.
    pub original: Option<Rc<TextFile>>,
    /// The file as it came from another path, which the gate then compares with.
    arrived: Option<Rc<TextFile>>,
    pub seen: Seen,
    /// Whether the caller had read or written the file before this call.
    pub was_seen: bool,
    /// Turns the syntax gate off for this file.
    pub allow_syntax_errors: bool,
    /// The operation under way, for blame.
    pub(super) operation: usize,
    /// None if the file does not exist.
    text: Option<Rc<str>>,
    encoding: Encoding,
    document: Option<Rc<Document>>,
    /// In place of `document`, for a file that is no program.
    tree: Option<ParsedTree>,
    steps: Vec<Step>,
    /// Whether some step was not proved valid, so that the result must go to the checker.
    unchecked: bool,
}

impl Draft {
    pub fn new(path: &str, original: Option<Rc<TextFile>>, seen: Option<Seen>) -> Self {
        Self {
            path: path.to_owned(),
            text: original.as_ref().map(|file| Rc::clone(&file.text)),
            encoding: original.as_ref().map(|file| file.encoding).unwrap_or_default(),
            original,
            arrived: None,
            was_seen: seen.is_some(),
            seen: seen.unwrap_or_default(),
            allow_syntax_errors: false,
            operation: 0,
            document: None,
            tree: None,
            steps: Vec::new(),
            unchecked: false,
        }
    }

    pub fn exists(&self) -> bool {
        self.text.is_some()
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    pub fn text(&self) -> Result<Rc<str>> {
        self.text.clone().map_or_else(|| not_found(&self.path), Ok)
    }

    pub fn document(&mut self) -> Result<Rc<Document>> {
        let text = self.text()?;
        let document = match (&self.document, self.start()) {
            (Some(document), _) => Rc::clone(document),
            (None, Some(original)) if self.steps.is_empty() => original.document()?,
            (None, _) => {
                Rc::new(Document::parse(&self.path, Rc::clone(&text), language::require_for(&self.path, &text)?)?)
            }
        };
        Ok(Rc::clone(self.document.insert(document)))
    }

    pub(crate) fn parsed_tree(&mut self) -> Result<ParsedTree> {
        let (text, format) = (self.text()?, Format::of_path(&self.path));
        let unchanged = || self.start().filter(|_| self.steps.is_empty())?.tree();
        let tree = self.tree.clone().or_else(unchanged).or_else(|| Some(format?.parse(&self.path, text).map(Rc::new)));
        self.tree.clone_from(&tree);
        tree.ok_or_else(|| Error::internal("a file has no format"))
    }

    pub(crate) fn tree(&mut self) -> Result<Rc<Tree>> {
        let text = self.text()?;
        self.parsed_tree()?.map_err(|unreadable| unreadable.refusal(&text))
    }

    pub(crate) fn last_operation(&self) -> usize {
        self.steps.last().map_or(self.operation, |step| step.operation)
    }

    /// Makes the file exist, empty, ready for `apply`.
    pub fn create(&mut self, encoding: Encoding) -> Result<()> {
        if self.exists() {
            let message = "The file exists already. Edit it, or choose another path.";
            return Err(ErrorCode::AlreadyExists.error(message).in_file(&self.path));
        }
        (self.text, self.encoding) = (Some("".into()), encoding);
        Ok(())
    }

    /// Makes the file exist as a copy of another.
    pub(crate) fn arrive(&mut self, file: &TextFile, seen: Seen) -> Result<()> {
        self.create(file.encoding)?;
        let arrived = TextFile::encode(&self.path, Rc::clone(&file.text), file.encoding, None)?;
        (self.text, self.arrived, self.seen) = (Some(Rc::clone(&file.text)), Some(Rc::new(arrived)), seen);
        (self.steps, self.unchecked) = (Vec::new(), false);
        Ok(())
    }

    /// The state that the steps began from.
    pub(crate) fn start(&self) -> Option<&Rc<TextFile>> {
        self.arrived.as_ref().or(self.original.as_ref())
    }

    pub(crate) fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// Where an offset from after this many steps is now.
    pub(crate) fn offset_now(&self, step_count: usize, offset: usize) -> usize {
        let moved = |offset: usize, step: &Step| {
            let rewritten = || step.splices.iter().find(|it| it.old.contains(&offset)).map(|it| it.new.start);
            splice::map_kept(&step.splices, offset).or_else(rewritten).unwrap_or(offset)
        };
        self.steps.iter().skip(step_count).fold(offset, moved)
    }

    pub fn delete(&mut self) -> Result<()> {
        let replacements = vec![(0..self.text()?.len(), String::new())];
        let (_, splices) = splice::apply(&self.text()?, &replacements)?;
        self.steps.push(Step { operation: self.operation, replacements, splices });
        (self.text, self.document, self.seen) = (None, None, Seen::default());
        self.tree = None;
        Ok(())
    }

    /// Applies a change to any text file, and returns what it did. In a known language it checks
    /// the change's shapes now; other syntax errors wait for `finish`, as a later step may mend them.
    pub fn apply(&mut self, change: &Change) -> Result<Vec<Splice>> {
        let old = self.text()?;
        let ordered = change.in_source_order();
        let (replacements, codes): (Vec<_>, Vec<_>) = ordered
            .iter()
            .map(|replacement| {
                let (written, code) = replacement.render(&old);
                ((replacement.span.clone(), written), replacement.shape.map(|shape| (code, shape)))
            })
            .unzip();
        let (new, splices) = splice::apply(&old, &replacements)?;
        if *new == *old {
            return Ok(Vec::new());
        }
        symbols::file::check_size(new.len())?;
        self.demand_declared_encoding(&old, &new, &replacements)?;
        let new: Rc<str> = new.into();
        let inserted = codes.into_iter().zip(&splices).filter_map(|(code, splice)| {
            code.map(|(code, shape)| (splice.new.start + code.start..splice.new.start + code.end, shape))
        });
        let kept = change.keeps.iter().map(|(span, shape)| (splice::map_span(&splices, span), *shape));
        let shapes: Vec<_> = inserted.chain(kept).collect();
        let needs_no_tree = change.only_renames && shapes.is_empty() && self.document.is_none() && self.seen.is_empty();
        let is_settled =
            needs_no_tree && language::of_path(&self.path).is_some_and(|it| it.frontend.is_valid(&self.path, &new));
        self.document = match (!is_settled).then(|| self.reparse(&new, &splices, &shapes)).transpose() {
            Err(error) if error.code == ErrorCode::UnsupportedLanguage => None,
            Err(error) if error.code == ErrorCode::LimitExceeded && self.allow_syntax_errors => None,
            parsed => parsed?,
        };
        if let Some(format) = Format::of_path(&self.path) {
            let (before, after) = (self.parsed_tree()?, format.parse(&self.path, Rc::clone(&new)).map(Rc::new));
            if let Ok(after) = &after {
                self.seen.follow_entries(before.ok().as_deref(), after, &splices);
            }
            self.tree = Some(after);
        }
        self.text = Some(new);
        self.steps.push(Step { operation: self.operation, replacements, splices: splices.clone() });
        Ok(splices)
    }

    /// A file that is all ASCII reads as UTF-8, but its compiler may be told to read it as something else.
    fn demand_declared_encoding(&self, old: &str, new: &str, replacements: &[(Span, String)]) -> Result<()> {
        let declared = language::of_path(&self.path).and_then(|it| it.frontend.declared_encoding(new));
        let Some(name) = declared.filter(|_| self.encoding.charset == Charset::Utf8 && !self.allow_syntax_errors)
        else {
            return Ok(());
        };
        let mut written = replacements.iter().flat_map(|(_, code)| code.chars());
        match written.find(|&character| !character.is_ascii() && !old.contains(character)) {
Some(character) => ErrorCode::UnsupportedEncoding.fail(format!(
"The file declares the encoding {name}, in which `{character}` would be misread. Write it as an escape (\\u00e9), or declare utf-8."
)),
None => Ok(()),
}
    }

    fn reparse(&mut self, new: &Rc<str>, splices: &[Splice], shapes: &[(Span, Shape)]) -> Result<Rc<Document>> {
        // An empty file has no `#!` line yet to tell its language.
        if self.text()?.is_empty() && self.document.is_none() {
            let language = language::require_for(&self.path, new)?;
            self.document = Some(Rc::new(Document::parse(&self.path, "".into(), language)?));
        }
        let before = self.document()?;
        let body = before.symbols().function_around(splices).map(|(_, body)| splice::map_span(splices, body));
        let after = before.edited(Rc::clone(new), splices)?;
        if !self.allow_syntax_errors {
            let misshapen = shapes.iter().find_map(|(span, shape)| gate::misshapen(&before, &after, span, *shape));
            // Later steps of ast_edit could not find their symbols in a broken tree, so check it now.
            let is_broken = after.root().has_error() && !shapes.is_empty();
            let problem = (misshapen.is_some() || is_broken)
                .then(|| gate::new_problem(Some(&before), &after, &[splices]))
                .flatten();
            let hidden = || {
                (before.root().has_error() && after.root().has_error())
                    .then(|| gate::unreadable(&before, &after, splices))
                    .flatten()
            };
            if let Some(problem) = problem.or(misshapen).or_else(hidden) {
                return Err(gate::syntax_error(&after, &problem));
            }
            self.unchecked =
                self.unchecked || !body.is_some_and(|body| after.language.frontend.body_is_valid(&after, &body));
        }
        self.seen.follow(&before, &after, splices);
        Ok(Rc::new(after))
    }

    /// Checks the result, and gives the file's new state: None if it does not exist.
    pub fn finish(&self) -> Result<Option<Rc<TextFile>>> {
        let Some(text) = &self.text else { return Ok(None) };
        if let Some(original) =
            self.original.as_ref().filter(|file| file.text == *text && file.encoding == self.encoding)
        {
            return Ok(Some(Rc::clone(original)));
        }
        if let Some(document) = self.document.as_ref().filter(|_| self.unchecked)
            && let Some(problem) = self.new_problem(document, self.steps.len())?
        {
            return Err(gate::syntax_error(document, &problem).in_operation(self.blame(document, &problem)?));
        }
        let file = TextFile::encode(&self.path, Rc::clone(text), self.encoding, self.document.clone());
        Ok(Some(Rc::new(file.map_err(|error| error.in_file(&self.path))?.with_tree(self.tree.clone()))))
    }

    fn new_problem(&self, document: &Document, step_count: usize) -> Result<Option<Problem>> {
        let before = self.start().filter(|file| !file.text.is_empty()).map(|file| file.document()).transpose()?;
        let steps: Vec<_> = self.steps.iter().take(step_count).map(|step| step.splices.as_slice()).collect();
        Ok(gate::new_problem(before.as_deref(), document, &steps))
    }

    /// The operation that brought the problem, found by bisecting the steps.
    fn blame(&self, last: &Document, problem: &Problem) -> Result<usize> {
        let count =
            |document: &Document| document.problems().iter().filter(|other| other.message == problem.message).count();
        let (mut good, mut bad) = (0, self.steps.len());
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            let mut text = self.start().map(|file| file.text.to_string()).unwrap_or_default();
            for step in self.steps.iter().take(middle) {
                text = splice::apply(&text, &step.replacements)?.0;
            }
            let then = Document::parse(&self.path, text.into(), last.language)?;
            let had_it = count(&then) >= count(last) && self.new_problem(&then, middle)?.is_some();
            *(if had_it { &mut bad } else { &mut good }) = middle;
        }
        self.steps.get(good).map(|step| step.operation).ok_or_else(|| Error::internal("no step to blame"))
    }
}
