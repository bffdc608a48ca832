//! TOML. The `toml` crate judges it, and the events of its parser say where each part is written.

use rustc_hash::FxHashMap;
use text::{Span, Text};
use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, parse_document};

use crate::tree::ROOT;
use crate::{Form, Tree, Unreadable, hash};

struct Reader<'a> {
    tree: &'a mut Tree,
    source: Source<'a>,
    events: std::iter::Peekable<std::vec::IntoIter<Event>>,
    /// By parent and name.
    tables: FxHashMap<(usize, String), usize>,
}

fn span_of(event: &Event) -> Span {
    event.span().start()..event.span().end()
}

pub fn read(tree: &mut Tree, text: &str) -> Result<(), Unreadable> {
    ::toml::de::DeTable::parse(text).map_err(|error| match error.message() {
        cause if cause.contains("recursion") => Unreadable::TooDeep,
        cause => Unreadable::invalid(error.span().unwrap_or_default().start, cause),
    })?;
    let (source, mut events) = (Source::new(text), Vec::<Event>::new());
    parse_document(&source.lex().into_vec(), &mut events, &mut ());
    let comments = events.iter().filter(|event| event.kind() == EventKind::Comment);
    tree.comments = comments.map(|comment| text.trim_span(span_of(comment))).collect();
    events.retain(|event| {
        use EventKind::*;
        !matches!(event.kind(), Whitespace | Comment | Newline | KeySep | ValueSep)
    });
    let root = tree.record(ROOT);
    (root.form, root.value) = (Form::Table, 0..0);
    Reader { tree, source, events: events.into_iter().peekable(), tables: FxHashMap::default() }.document();
    Ok(())
}

impl Reader<'_> {
    fn take(&mut self, kind: EventKind) -> Option<Event> {
        self.events.next_if(|event| event.kind() == kind)
    }

    fn document(&mut self) -> Option<()> {
        let mut table = ROOT;
        loop {
            if self.events.peek()?.kind() == EventKind::SimpleKey {
                self.tree.record(table).value.end = self.pair(table)?;
            } else {
                table = self.header()?;
            }
        }
    }

    /// The tables on the way to the last key, that key, and where the mark after it ends.
    fn keys(&mut self, mut parent: usize, form: Form, start: usize) -> Option<(usize, String, usize)> {
        loop {
            let mut name = String::new();
            let key = self.take(EventKind::SimpleKey)?;
            self.source.get(key)?.decode_key(&mut name, &mut ());
            if self.events.peek()?.kind() != EventKind::SimpleKey {
                return Some((parent, name, self.events.next()?.span().end()));
            }
            parent = self.table(parent, name, form, start);
            let record = self.tree.record(parent);
            parent = record.children.last().copied().filter(|_| record.form == Form::TableList).unwrap_or(parent);
        }
    }

    fn table(&mut self, parent: usize, name: String, form: Form, start: usize) -> usize {
        let known = self.tables.entry((parent, name.clone()));
        *known.or_insert_with(|| self.tree.add(parent, Some(name), form, start..start))
    }

    fn header(&mut self) -> Option<usize> {
        let open = self.events.next()?;
        let start = open.span().start();
        let (parent, name, end) = self.keys(ROOT, Form::ImpliedTable, start)?;
        let mut index = self.table(parent, name, Form::TableList, start);
        if open.kind() == EventKind::ArrayTableOpen {
            index = self.tree.add(index, None, Form::Table, start..end);
        }
        let record = self.tree.record(index);
        (record.form, record.head_end, record.value) = (Form::Table, end, start..end);
        self.reach(index, end);
        Some(index)
    }

    /// Makes the entry, and those around it, extend so far.
    fn reach(&mut self, index: usize, end: usize) {
        let mut next = Some(index);
        while let Some(record) = next.map(|index| self.tree.record(index)) {
            record.span.end = record.span.end.max(end);
            next = record.parent;
        }
    }

    /// Returns where it ends.
    fn pair(&mut self, table: usize) -> Option<usize> {
        let start = self.events.peek()?.span().start();
        let (parent, name, head_end) = self.keys(table, Form::DottedTable, start)?;
        let index = self.tree.add(parent, Some(name), Form::Scalar, start..start);
        self.tree.record(index).head_end = head_end;
        self.value(index)
    }

    fn value(&mut self, index: usize) -> Option<usize> {
        let first = self.events.next()?;
        let (form, last) = match first.kind() {
            EventKind::ArrayOpen => (Form::FlowList, self.array(index)?),
            EventKind::InlineTableOpen => (Form::FlowMap, self.inline_table(index, first.span().end())?),
            _ => {
                let mut value = String::new();
                let kind = self.source.get(first)?.decode_scalar(&mut value, &mut ());
                self.tree.record(index).own_print = hash((kind.description(), value.replace("\r\n", "\n")));
                (Form::Scalar, first)
            }
        };
        let (end, record) = (last.span().end(), self.tree.record(index));
        (record.form, record.value) = (form, first.span().start()..end);
        self.reach(index, end);
        Some(end)
    }

    fn array(&mut self, index: usize) -> Option<Event> {
        while self.events.peek()?.kind() != EventKind::ArrayClose {
            let start = self.events.peek()?.span().start();
            let item = self.tree.add(index, None, Form::Scalar, start..start);
            self.value(item)?;
        }
        self.events.next()
    }

    fn inline_table(&mut self, index: usize, mut end: usize) -> Option<Event> {
        loop {
            let next = *self.events.peek()?;
            let (gap, closes) =
                (self.source.input().part(end..next.span().start()), next.kind() != EventKind::SimpleKey);
            if gap.is_multiline() || closes && gap.contains(',') {
                let cause = "an inline table with a line break or a trailing comma needs a reader of TOML 1.1";
                self.tree.flaw(end, cause, false);
            }
            if closes {
                return self.events.next();
            }
            end = self.pair(index)?;
        }
    }
}
