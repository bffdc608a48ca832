//! Tree-sitter misreads some valid code. Where oxc accepts it, tree-sitter gets a copy of the same
//! length in which the awkward spans are plain names or spaces, so every offset still holds.

mod finder;
mod signs;

use oxc_allocator::Allocator;
use text::{Result, Span, Splice, Text, splice, touches};
use tree_sitter::Node;

use self::finder::{Fallback, SEMICOLON, find};
use self::signs::{doubtful_ends, ends_control_block, may_be_misread};
use super::{Dialect, checker};
use crate::comments::skip_comments;
use crate::{Language, Mask, Parse, ParsedFile, limits};

pub fn parse(language: &Language, path: &str, text: &str) -> Result<Parse> {
    let ends: Vec<usize> = doubtful_ends(text).collect();
    let may_need_no_masks =
        ends.iter().all(|&end| text.before(end).ends_with('}')) && !may_be_misread(Dialect::of_path(path), text);
    let mut plain = may_need_no_masks.then(|| Parse::masked(language, text, Vec::new())).transpose()?;
    let is_read_right = |root: Node| !root.has_error() && ends.iter().all(|&end| ends_control_block(root, end));
    if let Some(clean) = plain.take_if(|plain| is_read_right(plain.tree.root_node())) {
        return Ok(clean);
    }
    if plain.is_none() {
        limits::check_text(language, text)?;
    }
    let with_masks = |masks: Vec<Mask>| match plain {
        Some(plain) if masks.is_empty() => Ok(plain),
        _ => Parse::masked(language, text, masks),
    };
    let allocator = Allocator::default();
    let parsed = checker::parse(&allocator, text, checker::source_type(path));
    if parsed.fatal_error {
        return parse_broken(language, path, text, with_masks(Vec::new())?);
    }
    let mut parse = with_masks(find(&parsed.program, text, None))?;
    for fallback in [Fallback::KeywordsAsNames, Fallback::Types, Fallback::Members, Fallback::Statements] {
        let errors = crate::error_spans(parse.tree.root_node());
        let lines: Vec<Span> =
            errors.iter().map(|error| text.line_start(error.start)..text.line_end(error.end)).collect();
        if lines.is_empty() {
            break;
        }
        let more = find(&parsed.program, text, Some((fallback, lines)));
        if more.is_empty() {
            continue;
        }
        let tried = Parse::masked(language, text, [parse.masks.clone(), more].concat())?;
        let size = |errors: &[Span]| errors.iter().map(|error| error.len() + 1).sum::<usize>();
        if fallback == Fallback::KeywordsAsNames || size(&crate::error_spans(tried.tree.root_node())) < size(&errors) {
            parse = tried;
        }
    }
    Ok(parse)
}

/// The masks of a broken file come from the parts of it that oxc can read.
fn parse_broken(language: &Language, path: &str, text: &str, plain: Parse) -> Result<Parse> {
    let (healed, _) = checker::heal(path, text, plain.tree.root_node());
    let allocator = Allocator::default();
    let masks = find(&checker::parse(&allocator, &healed, checker::source_type(path)).program, &healed, None);
    if masks.is_empty() { Ok(plain) } else { Parse::masked(language, text, masks) }
}

/// Parses incrementally with the old masks, and in full if they may not be the right ones.
pub fn reparse(before: &ParsedFile, text: &str, splices: &[Splice]) -> Result<Parse> {
    let old = &before.parse;
    let is_replaced = |mask: &Mask| splices.iter().any(|splice| text::contains(&splice.old, &mask.span));
    let is_cut = |mask: &Mask| !is_replaced(mask) && splices.iter().any(|splice| touches(&splice.old, &mask.span));
    // Type arguments on a tagged template are misread with no error to show for it.
    let may_tag_a_template = splices
        .iter()
        .any(|splice| text.before(splice.new.end + 1).after(splice.new.start.saturating_sub(1)).contains(">`"));
    let may_move_an_end = old.masks.iter().any(|mask| mask.fill == SEMICOLON)
        || splices.iter().any(|splice| {
            let start = text.line_start(text.skip_space_back(splice.new.start));
            doubtful_ends(text.part(start..text.line_end(skip_comments(text, splice.new.end)))).next().is_some()
        });
    if !old.tree.root_node().has_error() && !may_tag_a_template && !may_move_an_end && !old.masks.iter().any(is_cut) {
        let kept = old.masks.iter().filter(|mask| !is_replaced(mask));
        let masks: Vec<Mask> =
            kept.map(|mask| Mask { span: splice::map_span(splices, &mask.span), fill: mask.fill }).collect();
        if let Some(parse) = Parse::incremental(before, text, splices, masks)? {
            return Ok(parse);
        }
    }
    parse(before.language, &before.path, text)
}

#[cfg(test)]
mod tests {
    use crate::{NodeExt, ParsedFile};

    #[test]
    fn a_bracket_after_a_brace_begins_a_statement_only_where_it_does_for_oxc() {
        let statements = |text: &str| ParsedFile::of("a.ts", text).root().items().len();
        assert_eq!(statements("if (a) {\n}\n(b).c();\n"), 2);
        assert_eq!(statements("const a = () => {\n}\n(b).c();\n"), 2);
        assert_eq!(statements("const a = function () {\n}\n(b).c();\n"), 1);
        assert_eq!(statements("if (a) {\n}\n(b).c();\nif (a) d = () => {\n}\n[e].f();\n"), 4);
    }
}
