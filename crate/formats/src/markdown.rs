//! Markdown's sections. A heading in a quote, a list, a fence or the front matter begins none.

use pulldown_cmark::{Event, Options, Parser, Tag};
use text::{Span, Text, on_one_line};

use crate::tree::ROOT;
use crate::{Form, Tree, hash};

struct Heading {
    level: usize,
    span: Span,
    title: String,
}

fn front_matter_end(text: &str) -> usize {
    let mut lines = text.split_inclusive('\n');
    let Some(first) = lines.next().filter(|line| matches!(line.trim_end(), "---" | "+++")) else { return 0 };
    let mut end = first.len();
    for line in lines {
        // A blank line after the dashes makes them a rule.
        if end == first.len() && line.trim().is_empty() {
            break;
        }
        end += line.len();
        if line.trim_end() == first.trim_end() || line.trim_end() == "..." {
            return end;
        }
    }
    0
}

fn headings(text: &str) -> Vec<Heading> {
    let start = front_matter_end(text);
    let (mut headings, mut depth, mut is_in_heading) = (Vec::<Heading>::new(), 0usize, false);
    for (event, span) in Parser::new_ext(text.after(start), Options::ENABLE_TABLES).into_offset_iter() {
        let title = headings.last_mut().filter(|_| is_in_heading).map(|heading| &mut heading.title);
        match (event, title) {
            (Event::Start(tag), _) => {
                if let (Tag::Heading { level, .. }, 0) = (tag, depth) {
                    let span =
                        text.line_start(start + span.start)..text.line_end(text.skip_space_back(start + span.end));
                    headings.push(Heading { level: level as usize, span, title: String::new() });
                    is_in_heading = true;
                }
                depth += 1;
            }
            (Event::End(_), _) => {
                depth = depth.saturating_sub(1);
                is_in_heading &= depth > 0;
            }
            (Event::Text(words) | Event::Code(words), Some(title)) => title.push_str(&words),
            (Event::SoftBreak | Event::HardBreak, Some(title)) => title.push(' '),
            _ => {}
        }
    }
    headings
}

pub fn read(tree: &mut Tree, text: &str) {
    tree.record(ROOT).form = Form::Section(0);
    let (headings, mut open) = (headings(text), Vec::<(usize, usize)>::new());
    for (place, Heading { level, span, title }) in headings.iter().enumerate() {
        let later = || headings.iter().skip(place + 1);
        let end_before = |next: Option<&Heading>| {
            text.line_end(text.skip_space_back(next.map_or(text.len(), |next| next.span.start)))
        };
        let end = end_before(later().find(|next| next.level <= *level));
        while open.pop_if(|(outer, _)| *outer >= *level).is_some() {}
        let parent = open.last().map_or(ROOT, |&(_, index)| index);
        let index = tree.add(parent, Some(on_one_line(title)), Form::Section(*level), span.start..end);
        open.push((*level, index));
        let own = text.part(span.start..end_before(later().next())).lines().map(str::trim_end);
        let record = tree.record(index);
        record.own_print = hash(own.filter(|line| !line.is_empty()).collect::<Vec<_>>());
        record.head_end = span.end;
        record.value = if end > span.end { text.line_start(text.skip_space(span.end))..end } else { end..end };
    }
}

/// The labels that the text defines links for, in lower case.
pub fn link_labels(text: &str) -> Vec<String> {
    let parser = Parser::new(text);
    parser.reference_definitions().iter().map(|(label, _)| label.to_lowercase()).collect()
}
