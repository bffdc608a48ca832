//! No argument is dropped. One that an action does not take is moved to where it plainly belongs, let pass if it
//! cannot change the outcome, and else refused.

mod correction;
mod usage;
mod whole_function;

use std::rc::Rc;

use symbols::{Document, Kind, Symbol, address};
use text::{Error, Result, last_name, on_one_line};

use self::correction::Field;
pub use self::correction::shown;
pub use self::usage::Usage;
use self::usage::{Index, Name, Texts};
use crate::declaration::outer_node;
use crate::{Batch, Operation, Snippet, block, first_word, given};

/// The operation as its action must get it. The file is looked at only for an argument that the action does not take.
pub fn understand(batch: &mut Batch, given: &Operation) -> Result<Operation> {
    let usage = Usage::of(&given.action).ok_or_else(|| Error::internal("an action does not say what it takes"))?;
    let mut reading = Reading { batch, usage, operation: given.clone() };
    reading.name()?;
    reading.texts()?;
    reading.index()?;
    reading.whole_function();
    Ok(reading.operation)
}

struct Reading<'r, 'b> {
    batch: &'r mut Batch<'b>,
    usage: Usage,
    operation: Operation,
}

fn is_same(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|character| !syntax::is_word_character(character)).any(|it| it == word)
}

fn owned(argument: &Option<String>) -> Option<String> {
    given(argument).map(|text| text.trim().to_owned())
}

impl Reading<'_, '_> {
    fn document(&mut self) -> Option<Rc<Document>> {
        self.batch.draft(&self.operation.path).ok()?.document().ok()
    }

    fn symbol(&mut self) -> Option<(Rc<Document>, Symbol)> {
        let document = self.document()?;
        let found = address::resolve(&document, given(&self.operation.name)?, self.operation.target, |_| true).ok()?;
        Some((document, found.symbol))
    }

    fn demand(&mut self, is_harmless: bool, field: Field) -> Result<()> {
        if is_harmless {
            return Ok(());
        }
        let symbol = self.symbol().map(|(_, symbol)| symbol);
        Err(correction::refusal(&self.operation, self.usage, field, symbol.as_ref()))
    }

    fn repeats_name(&self, text: &str) -> bool {
        given(&self.operation.name).map(str::trim).is_some_and(|name| text == name || text == last_name(name))
    }

    fn repeats_path(&self, text: &str) -> bool {
        std::path::Path::new(&self.operation.path).ends_with(text.trim_start_matches("./"))
    }

    /// Whether the text only says again what the action, its symbol or its file is.
    fn says_nothing(&self, text: &str) -> bool {
        text == "true"
            || self.operation.action.split('_').any(|word| word == text)
            || self.repeats_name(text)
            || self.repeats_path(text)
    }

    /// Whether the text is all of the symbol, or all of its body.
    fn is_whole_symbol(&mut self, text: &str) -> bool {
        let Some((document, symbol)) = self.symbol() else { return false };
        let body = symbol.body.as_ref().filter(|_| self.operation.action == "set_body").map(|it| document.part(it));
        let statements = body.and_then(|body| body.strip_prefix('{')?.strip_suffix('}'));
        let wholes = [&symbol.extent, &symbol.outer, &symbol.node].map(|span| document.part(span));
        wholes.into_iter().chain(body).chain(statements).any(|whole| is_same(whole, text))
    }

    fn is_in_symbol(&mut self, text: &str) -> bool {
        self.symbol().is_some_and(|(document, it)| on_one_line(document.part(&it.extent)).contains(&on_one_line(text)))
    }

    fn name(&mut self) -> Result<()> {
        let (value, code) = (owned(&self.operation.value), owned(&self.operation.new_code));
        let needs_name = match self.usage.name {
            Name::Address => true,
            Name::ForValue => value.is_none(),
            _ => self.operation.action == "remove_named_import" && code.is_none(),
        };
        if self.operation.shares_name == Some(true) && !needs_name {
            (self.operation.name, self.operation.target) = (None, None);
        }
        if self.operation.action == "remove_import" {
            self.narrow_removal(value.as_deref().unwrap_or_default());
        }
        let Some(name) = owned(&self.operation.name) else { return Ok(()) };
        let is_harmless = match self.usage.name {
            Name::Address => true,
            // `value` has a name of its own in `numpy as np`.
            Name::Binding => value.is_none_or(|it| !it.contains(" as ") || has_word(&it, &name)),
            Name::ForCode => match code {
                Some(code) if has_word(&code, &name) || code == name || value.as_ref() == Some(&name) => {
                    self.operation.name = None;
                    true
                }
                code => code.is_none(),
            },
            Name::ForValue => value.is_none_or(|it| it == name),
            Name::NoPlace => !self.names_a_place(&name, &code.or(value).unwrap_or_default()),
            Name::NoPart => self.repeats_path(&name) || value == Some(name),
        };
        self.demand(is_harmless, Field::Name)
    }

    /// `remove_import` with names removes those alone.
    fn narrow_removal(&mut self, module: &str) {
        let Some(document) = self.document() else { return };
        let is_all = |text: &mut String| {
            let is_statement = text.contains(' ') && text.contains(module) && document.text.contains(text.trim());
            text.trim() == module || is_statement
        };
        self.operation.name.take_if(is_all);
        self.operation.new_code.take_if(is_all);
        let has_names = given(&self.operation.name).or(given(&self.operation.new_code)).is_some();
        if has_names && !document.language.spec.editing.lacks.has("remove_named_import") {
            self.operation.action = "remove_named_import".to_owned();
        }
    }

    /// Whether `name` is in or at a symbol of the file, and is not what the code declares.
    fn names_a_place(&mut self, name: &str, code: &str) -> bool {
        let Some(document) = self.document().filter(|_| self.operation.action != "create_file") else { return false };
        let exists = |name: &str| match address::resolve(&document, name, None, |_| true) {
            Ok(_) => true,
            Err(error) => error.code == text::ErrorCode::AmbiguousSymbol,
        };
        let is_declared = || {
            let is_named = |it: &&Symbol| *it.path == *name || it.path.split('.').next() == Some(name);
            Snippet::framed(&document.path, "$", code).is_ok_and(|new| new.declared().iter().any(is_named))
        };
        (exists(name) || name.rsplit_once('.').is_some_and(|(owner, _)| exists(owner))) && !is_declared()
    }

    fn texts(&mut self) -> Result<()> {
        let (value, code) = (owned(&self.operation.value), owned(&self.operation.new_code));
        if let Some(end) = owned(&self.operation.value_end).filter(|_| self.usage.texts != Texts::Range) {
            self.demand([&value, &code].into_iter().flatten().any(|it| *it == end), Field::ValueEnd)?;
        }
        match self.usage.texts {
            // Values for new parameters mean nothing without the parameters.
            Texts::Both if self.operation.action == "change_signature" && self.operation.new_code.is_none() => {
                self.operation.new_code = self.operation.value.take();
                Ok(())
            }
            Texts::Both | Texts::Range => Ok(()),
            Texts::Neither => {
                [(value, Field::Value), (code, Field::NewCode)].into_iter().try_for_each(|(text, field)| {
                    let is_harmless = text.is_none_or(|text| self.says_nothing(&text) || self.is_whole_symbol(&text));
                    self.demand(is_harmless, field)
                })
            }
            Texts::Value | Texts::Path => code.map_or(Ok(()), |code| self.code_for_value(value, &code)),
            Texts::Overwrite | Texts::Insert | Texts::Declare => {
                value.map_or(Ok(()), |value| self.value_for_code(&value, code))
            }
        }
    }

    fn code_for_value(&mut self, value: Option<String>, code: &str) -> Result<()> {
        let may_move = self.usage.texts == Texts::Value;
        let is_echo = code != "true" && self.says_nothing(code);
        // These have a meaning with no `value`, which a repeated word must not change.
        let is_optional = matches!(self.operation.action.as_str(), "extract_interface" | "remove_jsdoc")
            || self.operation.action.strip_prefix("set_") == Some(code);
        match value {
            None if is_echo && is_optional => {}
            None if may_move => self.operation.value = Some(code.to_owned()),
            Some(value) if is_same(&value, code) || is_echo => {}
            Some(value) if may_move && self.repeats_name(&value) && self.operation.action.starts_with("set_") => {
                self.operation.value = Some(code.to_owned());
            }
            _ => self.demand(false, Field::NewCode)?,
        }
        self.operation.new_code = None;
        Ok(())
    }

    fn value_for_code(&mut self, value: &str, code: Option<String>) -> Result<()> {
        let texts = self.usage.texts;
        let is_harmless = match &code {
            Some(code) => {
                is_same(code, value)
                    || self.says_nothing(value)
                    || (value == "end" && self.usage.index == Index::Last)
                    || (code.contains(value) && (texts == Texts::Declare || !self.is_in_symbol(value)))
                    || (texts == Texts::Overwrite && self.is_whole_symbol(value))
            }
            // A lone word may be a name, and text from the symbol may be what the caller wants gone.
            None if texts == Texts::Overwrite => {
                first_word(value) != value && (!self.is_in_symbol(value) || self.is_whole_symbol(value))
            }
            None => {
                let takes_words = self.usage.name == Name::Address && texts == Texts::Declare;
                takes_words || self.operation.action == "create_file" || first_word(value) != value
            }
        };
        self.demand(is_harmless, Field::Value)?;
        let value = self.operation.value.take();
        if code.is_none() {
            self.operation.new_code = value;
        }
        Ok(())
    }

    fn index(&mut self) -> Result<()> {
        let Some(index) = self.operation.index else { return Ok(()) };
        let is_harmless = match (self.operation.action.as_str(), self.usage.index) {
            ("add_statement", _) if index != -1 => {
                self.operation.action = "insert_statement".to_owned();
                true
            }
            ("insert_text", _) => index == 0 || given(&self.operation.value).is_none(),
            ("add_import" | "add_named_import", _) if index == 0 => {
                self.document().is_none_or(|document| document.imports().is_empty())
            }
            ("set_body", _) => matches!(index, 0 | -1) && self.has_one_statement_at_most(),
            ("replace", _) => index == 0 && self.code_declares_a_peer(),
            (_, Index::Read | Index::Idle) => true,
            (_, Index::Last) => index == -1,
            (_, Index::First) => index == 0,
            (_, Index::Inside) => matches!(index, 0 | -1) && self.code_declares_a_peer(),
            (_, Index::Part) => index == 0 && self.symbol().is_some_and(|(_, symbol)| symbol.kind == Kind::Parameter),
        };
        self.demand(is_harmless, Field::Index)
    }

    fn whole_function(&mut self) {
        let Operation { action, name: Some(name), new_code: Some(code), .. } = &self.operation else { return };
        if action != "set_body" || !whole_function::may_be(name, code) {
            return;
        }
        let (code, found) = (code.clone(), self.symbol());
        let Some((document, symbol)) = found else { return };
        let Some(whole) = whole_function::read(&document, &symbol, &code) else { return };
        let warning = format!("set_body was given all of `{}`, so its signature has changed too.", symbol.address());
        if whole.changes_signature && !self.batch.warnings.contains(&warning) {
            self.batch.warnings.push(warning);
        }
        (self.operation.action, self.operation.new_code) = ("replace".to_owned(), Some(whole.code));
    }

    fn has_one_statement_at_most(&mut self) -> bool {
        self.symbol().is_none_or(|(document, symbol)| {
            let body = crate::actions::body::block_in(&document, &symbol);
            body.is_none_or(|body| block::body(&document, body, symbol.node.start).statements().len() <= 1)
        })
    }

    /// Whether the code can only be meant for the symbol's own level, and not for its body.
    fn code_declares_a_peer(&mut self) -> bool {
        let Some((document, symbol)) = self.symbol().filter(|(_, symbol)| symbol.body.is_some()) else { return true };
        let kind = outer_node(&document, &symbol).ok().and_then(|node| node.parent()).map_or("", |it| it.kind());
        let indent = text::Text::indent_at(&*document.text, symbol.outer.start);
        let code = block::fit(&document, given(&self.operation.new_code).unwrap_or_default(), indent);
        let snippet = code.and_then(|code| Snippet::parse(&document, kind, indent, &code));
        snippet.is_ok_and(|new| new.declared().iter().any(|it| it.body.is_some() && it.name.is_some()))
    }
}
