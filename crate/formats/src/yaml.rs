//! YAML. The parser's events give the structure and each scalar's end. The marks between them (dashes, colons,
//! anchors, tags) are found by following along in the text.

use granit_parser::{ErrorKind, Event, Parser, ScalarKind, ScalarStyle, StructureStyle, options};
use rustc_hash::FxHashMap;
use text::{Span, Text, on_one_line};

use crate::tree::ROOT;
use crate::{Anchor, Form, Tree, Unreadable, hash};

type Located<'a> = (Event<'a>, Span);

struct Reader<'a, 't> {
    tree: &'t mut Tree,
    text: &'a str,
    events: std::iter::Peekable<std::vec::IntoIter<Located<'a>>>,
    /// The end of the last token.
    at: usize,
    /// By the parser's id: its place in the tree's list, and a hash of its name and of how many had that name before.
    anchors: FxHashMap<usize, (usize, u64)>,
    anchor_names: FxHashMap<&'a str, usize>,
}

pub fn read(tree: &mut Tree, text: &str) -> Result<(), Unreadable> {
    let options = options! { emit_unresolved_aliases: true, max_buffered_comment_events: usize::MAX };
    let mut events = Vec::new();
    for next in Parser::new_from_str_with_options(text, options) {
        let (event, span) = next.map_err(|error| match error.kind() {
            ErrorKind::RecursionLimitExceeded => Unreadable::TooDeep,
            _ => Unreadable::invalid(error.marker().byte_offset().unwrap_or_default(), error.info()),
        })?;
        let span = span.byte_range().unwrap_or_default();
        match event {
            Event::Comment { .. } => tree.comments.push(text.trim_span(span)),
            _ => events.push((event, span)),
        }
    }
    tree.comments.sort_by_key(|comment| comment.start);
    tree.record(ROOT).form = Form::Documents;
    let (anchors, anchor_names) = Default::default();
    Reader { tree, text, events: events.into_iter().peekable(), at: 0, anchors, anchor_names }.documents();
    if tree.record(ROOT).children.is_empty() {
        tree.add(ROOT, None, Form::Null, text.len()..text.len());
    }
    Ok(())
}

impl<'a> Reader<'a, '_> {
    fn documents(&mut self) {
        while let Some((event, span)) = self.events.next() {
            let Event::DocumentStart { explicit, .. } = event else { continue };
            self.at = if explicit { span.end } else { span.start };
            let index = self.tree.add(ROOT, None, Form::Null, span.start..span.start);
            self.node(index);
            if self.tree.record(index).value.is_empty() {
                self.tree.drop_last_child(ROOT);
            }
        }
    }

    fn next_token(&self) -> usize {
        self.tree.skip_trivia(self.at)
    }

    fn take(&mut self, mark: char) -> bool {
        let next = self.next_token();
        let is_there = self.text.after(next).starts_with(mark);
        self.at = if is_there { next + 1 } else { self.at };
        is_there
    }

    /// Passes the anchor and the tag that the event has. Returns a hash of the tag.
    fn properties(&mut self, event: &Event) -> u64 {
        let mut print = 0;
        for _ in 0..usize::from(event.anchor_id().is_some()) + usize::from(event.tag().is_some()) {
            let start = self.next_token();
            let rest = self.text.after(start);
            let ends = |it: char| it.is_ascii_whitespace() || ",]}".contains(it) && !rest.starts_with("!<");
            let word = rest.split(ends).next().unwrap_or_default();
            self.at = start + word.len();
            match event.anchor_id().filter(|_| word.starts_with('&')) {
                Some(id) => {
                    let count = *self.anchor_names.entry(word).and_modify(|count| *count += 1).or_default();
                    self.anchors.insert(id, (self.tree.anchors.len(), hash((word, count))));
                    self.tree.anchors.push(Anchor { span: start..self.at, aliases: Vec::new() });
                }
                None => print = hash(word),
            }
        }
        print
    }

    /// Reads the next node as the value of this entry. Returns its text, if it is a scalar.
    fn node(&mut self, index: usize) -> Option<String> {
        let (event, span) = self.events.next()?;
        let (head_end, start) = (self.at, self.next_token());
        let tag = self.properties(&event);
        let (form, print) = match &event {
            Event::Scalar { value, style, .. } => self.scalar(value, style, &span),
            Event::SequenceStart { style, .. } => (self.sequence(index, *style == StructureStyle::Flow), 0),
            Event::MappingStart { style, .. } => (self.mapping(index, *style == StructureStyle::Flow), 0),
            _ => (Form::Alias, self.alias(event.alias_id(), span)),
        };
        let (end, record) = (self.at, self.tree.record(index));
        (record.form, record.own_print) = (form, tag ^ print);
        (record.head_end, record.value, record.span.end) = (head_end, start.min(end)..end, end.max(record.span.start));
        event.scalar().map(|(value, _)| value.to_owned())
    }

    fn alias(&mut self, id: Option<usize>, span: Span) -> u64 {
        self.at = span.end;
        let Some(&(place, print)) = id.and_then(|id| self.anchors.get(&id)) else {
            let alias = self.text.part(span.clone());
            self.tree.flaw(span.start, format!("the alias `{alias}` has no anchor before it"), true);
            return hash(alias);
        };
        self.tree.anchors.get_mut(place).into_iter().for_each(|anchor| anchor.aliases.push(span.start));
        print
    }

    fn scalar(&mut self, value: &str, style: &ScalarStyle, span: &Span) -> (Form, u64) {
        match style.kind() {
            _ if matches!(style, ScalarStyle::Plain { implicit: true, .. }) => (Form::Null, hash("null")),
            ScalarKind::Plain if value.is_empty() => (Form::Null, hash("null")),
            ScalarKind::Literal | ScalarKind::Folded => {
                self.at = self.block_scalar_end(span);
                (Form::BlockScalar, hash(('"', value)))
            }
            kind => {
                self.at = span.end;
                let is_text = value.starts_with(char::is_alphabetic) && !matches!(value, "true" | "false");
                match value {
                    "~" | "null" | "Null" | "NULL" if kind == ScalarKind::Plain => (Form::Null, hash("null")),
                    _ if kind == ScalarKind::Plain && !is_text => (Form::Scalar, hash(value)),
                    _ => (Form::Scalar, hash(('"', value))),
                }
            }
        }
    }

    /// The end of its last line. Blank lines count only where the header keeps them.
    fn block_scalar_end(&self, span: &Span) -> usize {
        let (text, start) = (self.text, self.next_token());
        let header = text.after(start).split_whitespace().next().unwrap_or_default();
        let last = match header.contains('+') && text.begins_line(span.end) {
            true => text.line_start(span.end).saturating_sub(1),
            false => text.skip_space_back(span.end),
        };
        if last <= text.line_end(start) { start + header.len() } else { text.line_end(last) }
    }

    fn is_at_end(&mut self) -> bool {
        let is_end = |(event, _): &Located| matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. });
        self.events.next_if(is_end).is_some() || self.events.peek().is_none()
    }

    fn sequence(&mut self, index: usize, is_flow: bool) -> Form {
        if is_flow {
            self.take('[');
        }
        while !self.is_at_end() {
            let start = self.next_token();
            if !is_flow {
                self.take('-');
            }
            let item = self.tree.add(index, None, Form::Null, start..start);
            self.node(item);
            if is_flow {
                self.take(',');
            }
        }
        if is_flow && self.take(']') { Form::FlowList } else { Form::BlockList }
    }

    fn mapping(&mut self, index: usize, is_flow: bool) -> Form {
        // A pair in a flow list needs no braces.
        let has_braces = is_flow && self.take('{');
        while !self.is_at_end() {
            let start = self.next_token();
            if self.text.after(start).strip_prefix('?').is_some_and(|rest| rest.starts_with(char::is_whitespace)) {
                self.take('?');
            }
            let key = self.tree.add(index, None, Form::Null, start..start);
            let name = self.node(key);
            self.tree.drop_last_child(index);
            self.tree.is_template |= name.is_none() && self.text.before(start + 1).ends_with("{{");
            let name = name.unwrap_or_else(|| on_one_line(self.text.part(start..self.at)));
            self.take(':');
            let entry = self.tree.add(index, Some(name), Form::Null, start..start);
            self.node(entry);
            if has_braces {
                self.take(',');
            }
        }
        if has_braces && self.take('}') { Form::FlowMap } else { Form::BlockMap }
    }
}
