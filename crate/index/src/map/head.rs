//! What a definition says of itself in its first lines: its base types and its documentation.

use symbols::Kind;
use syntax::spec::Modules;
use text::{Span, Text, is_word_byte};

use crate::facts::{Definition, name_hash};
use crate::store::Source;

const MAX_HEAD_LINES: usize = 40;

fn is_python(source: &Source) -> bool {
    matches!(source.language.spec.search.modules, Modules::Python)
}

/// The definition's text after its name, and so after its decorators.
fn after_name<'a>(source: &Source<'a>, definition: &Definition) -> &'a str {
    let (code, name) = (source.file.mirrored.text.part(definition.span.clone()), definition.name());
    let rest = |space: usize| {
        let rest = code.after(space + 1).strip_prefix(name)?;
        let is_attribute = code.part(code.line_start(space)..space).trim_start().starts_with('#');
        (!is_attribute && !rest.bytes().next().is_some_and(is_word_byte)).then_some(rest)
    };
    code.bytes().enumerate().filter(|&(_, byte)| byte == b' ').find_map(|(space, _)| rest(space)).unwrap_or_default()
}

fn continues_head(before: &str, after: &str) -> bool {
    let after = after.trim_start();
    before.trim_end().ends_with(',') || ["extends ", "implements ", ": "].iter().any(|word| after.starts_with(word))
}

/// Splits off the body. `outside` gets each offset that is in no type's arguments, with its depth in round brackets.
fn body_of(code: &str, mut outside: impl FnMut(usize, u32)) -> &str {
    let (mut round, mut typed, mut lines, mut previous) = (0u32, 0u32, 0, b'_');
    for (offset, byte) in code.bytes().enumerate() {
        let is_open = round + typed > 0;
        lines += usize::from(byte == b'\n');
        match byte {
            b'(' => round += 1,
            b')' => round = round.saturating_sub(1),
            // In `class Cart < Base` it opens nothing.
            b'<' | b'[' if is_word_byte(previous) || typed > 0 => typed += 1,
            b'>' | b']' => typed = typed.saturating_sub(1),
            b'{' | b';' if !is_open => return code.after(offset),
            b'\n' if lines > MAX_HEAD_LINES => break,
            b'\n' if !is_open && !continues_head(code.before(offset), code.after(offset)) => return code.after(offset),
            _ if typed == 0 && !is_word_byte(previous) => outside(offset, round),
            _ => {}
        }
        previous = byte;
    }
    ""
}

/// Adds the `name_hash` of each type that a class or an interface derives from.
pub fn collect_bases(source: &Source, definition: &Definition, names: &mut Vec<u32>) {
    if !matches!(definition.kind, Kind::Class | Kind::Interface) {
        return;
    }
    let code = after_name(source, definition);
    body_of(code, |offset, round| {
        // Elsewhere round brackets hold a constructor's parameters.
        if round == u32::from(is_python(source)) && code.after(offset).starts_with(|it: char| it.is_ascii_uppercase()) {
            let length = code.after(offset).bytes().take_while(|&byte| is_word_byte(byte)).count();
            names.push(name_hash(code.part(offset..offset + length)));
        }
    });
}

fn docstring(source: &Source, definition: &Definition) -> Option<Span> {
    let body = body_of(after_name(source, definition), |_, _| {}).trim_start();
    let (quotes, rest) = body.strip_prefix('r').unwrap_or(body).split_at_checked(3)?;
    let length = matches!(quotes, "\"\"\"" | "'''").then(|| rest.find(quotes))??;
    let start = definition.span.end.checked_sub(rest.len())?;
    Some(start..start + length)
}

/// Its docstring, or else the comments above it, unless they are the file's licence.
pub fn documentation(source: &Source, definition: &Definition) -> Span {
    let own = (is_python(source) && definition.kind != Kind::Variable).then(|| docstring(source, definition));
    own.flatten().unwrap_or_else(|| {
        let above = definition.comment_start..definition.span.start;
        let is_licence = above.start == 0 && source.file.text.part(above.clone()).contains("Copyright");
        if is_licence { 0..0 } else { above }
    })
}
