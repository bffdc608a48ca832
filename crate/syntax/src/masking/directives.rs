//! A preprocessor's directives. A grammar reads them only between whole statements, so any other is hidden.

use text::{Span, Text};

use super::{HIDDEN, Sketch};
use crate::spec::DirectiveSpec;

/// What stands for a directive in the sketch.
const MARK: u8 = b'#';

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Open,
    Branch,
    Close,
    Other,
}

pub struct Directive<'a> {
    /// Without a comment that ends it.
    span: Span,
    role: Role,
    /// Whether it opens a branch that is never compiled, and so may hold anything.
    is_never: bool,
    pub defines: Option<&'a str>,
}

/// Finds the directives, and takes them out of the sketch.
pub fn read<'a>(spec: &DirectiveSpec, text: &'a str, comments: &[Span], sketch: &mut Sketch) -> Vec<Directive<'a>> {
    let (mut spans, mut offset, mut is_continued) = (Vec::<Span>::new(), 0, false);
    for line in sketch.bytes.split_inclusive(|&byte| byte == b'\n') {
        let code = line.trim_ascii();
        let end = offset + line.trim_ascii_end().len();
        let start = if is_continued { spans.pop().map(|span| span.start) } else { None };
        let start = start.or((code.first() == Some(&MARK)).then(|| end - code.len()));
        spans.extend(start.map(|start| start..end));
        (offset, is_continued) = (offset + line.len(), start.is_some() && code.ends_with(b"\\"));
    }
    let read = |span: Span| {
        let rest = text.part(span.start + 1..span.end).trim_start();
        let word_of = |code: &'a str| code.before(code.bytes().take_while(|&byte| text::is_word_byte(byte)).count());
        let (word, argument) = (word_of(rest), rest.after(word_of(rest).len()).trim());
        let roles = [(&spec.open, Role::Open), (&spec.branch, Role::Branch), (&spec.close, Role::Close)];
        let role = roles.iter().find(|(words, _)| words.has(word)).map_or(Role::Other, |(_, role)| *role);
        // A comment would end the directive's text early.
        let later = comments.iter().skip(comments.partition_point(|comment| comment.start < span.start));
        later.take_while(|comment| comment.end < span.end).for_each(|comment| sketch.mask(comment.clone(), HIDDEN));
        // A condition may ask about a file, whose name is no expression.
        if role != Role::Other && (argument.contains("(<") || argument.contains("(\"")) {
            sketch.mask(span.end - argument.len()..span.end, b'_');
        }
        sketch.fill(span.clone(), b' ');
        sketch.fill(span.start..span.start + 1, MARK);
        let defines = spec.define.has(word).then(|| word_of(argument));
        Directive { span, role, is_never: role == Role::Open && spec.never.has(argument), defines }
    };
    spans.into_iter().map(read).collect()
}

/// What a stretch of code does to the code around it.
#[derive(Clone, Copy, PartialEq, Default)]
struct Effect {
    /// The brackets that it opens, less those that it closes.
    brackets: isize,
    /// Whether it stops in the middle of a statement.
    is_unfinished: bool,
}

fn is_code(byte: &&u8) -> bool {
    !byte.is_ascii_whitespace() && **byte != MARK
}

fn effect_of(code: &[u8]) -> Effect {
    let count = |brackets: &[u8]| code.iter().filter(|byte| brackets.contains(byte)).count().cast_signed();
    let is_unfinished = code.iter().rfind(is_code).is_some_and(|last| !b";{}:".contains(last));
    Effect { brackets: count(b"({[") - count(b")}]"), is_unfinished }
}

/// Whether a statement may begin after `before`, and `after` may be one.
fn is_between_statements(before: &[u8], after: &[u8]) -> bool {
    let mut last = before.iter().rev().filter(is_code);
    let may_begin = match (last.next(), last.next()) {
        (Some(b'{'), Some(b'=' | b',')) | (Some(b':'), Some(b')')) => false,
        (last, _) => last.is_none_or(|last| b";{}:".contains(last)),
    };
    // `E` is the class of the keywords that go on with a statement.
    may_begin && after.iter().find(is_code).is_none_or(|first| !b"E,)".contains(first))
}

/// Hides each directive that stands inside a statement. Of a conditional that does, one branch stays.
pub fn flatten(directives: &[Directive], sketch: &mut Sketch) {
    let mut open: Vec<Vec<&Directive>> = Vec::new();
    for directive in directives {
        match directive.role {
            Role::Open => open.push(vec![directive]),
            Role::Branch => open.last_mut().into_iter().for_each(|group| group.push(directive)),
            Role::Close => {
                open.pop().and_then(|group| flatten_group(&[group, vec![directive]].concat(), sketch));
            }
            Role::Other if stands_between_statements(directive, sketch) => {}
            Role::Other => sketch.mask(directive.span.clone(), HIDDEN),
        }
    }
}

fn stands_between_statements(directive: &Directive, sketch: &Sketch) -> bool {
    // A long run of directives has no code near it, and is not searched to its ends for each.
    const REACH: usize = 2000;
    let Span { start, end } = directive.span;
    let after = sketch.part(end..sketch.bytes.len().min(end + REACH));
    is_between_statements(sketch.part(start.saturating_sub(REACH)..start), after)
}

fn flatten_group(group: &[&Directive], sketch: &mut Sketch) -> Option<()> {
    let branches: Vec<Span> = group.iter().zip(group.iter().skip(1)).map(|(a, b)| a.span.end..b.span.start).collect();
    let effects: Vec<Effect> = branches.iter().map(|branch| effect_of(sketch.part(branch.clone()))).collect();
    let (first, last) = group.first().zip(group.last())?;
    let is_whole = effects.iter().all(|effect| *effect == Effect::default());
    if is_whole && !first.is_never && group.iter().all(|it| stands_between_statements(it, sketch)) {
        return None;
    }
    let kept = usize::from(first.is_never);
    // A branch that differs from the one that stays may be broken, and must not be hidden.
    let is_alike = |(branch, effect): (&Span, &Effect)| {
        Some(effect) == effects.get(kept) || !sketch.part(branch.clone()).iter().any(|byte| is_code(&byte))
    };
    let shown = match branches.iter().zip(&effects).skip(kept).all(is_alike) {
        true => branches.get(kept..=kept).unwrap_or_default(),
        false => branches.get(kept..)?,
    };
    let mut start = first.span.start;
    for branch in shown {
        sketch.mask(start..branch.start, HIDDEN);
        start = branch.end;
    }
    sketch.mask(start..last.span.end, HIDDEN);
    Some(())
}
