//! JSON, with comments and trailing commas.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, parse_to_ast};
use text::{Span, Text};

use crate::tree::ROOT;
use crate::{Form, Tree, Unreadable, file_name, hash};

/// Files whose readers are known to take neither comments nor trailing commas.
const STRICT_NAMES: [&str; 6] =
    ["package.json", "package-lock.json", "npm-shrinkwrap.json", "composer.json", "bower.json", "vercel.json"];
/// Parts of the paths of files whose readers take comments.
const LENIENT_PATHS: &str = ".jsonc .code-workspace .vscode/ .zed/ tsconfig jsconfig devcontainer eslintrc babelrc \
    .swcrc .jshintrc deno.json turbo.json tslint.json typedoc.json api-extractor appsettings launchsettings cspell";

const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

fn span_of(node: &impl Ranged) -> Span {
    node.start()..node.end()
}

pub fn read(tree: &mut Tree, text: &str, path: &str) -> Result<(), Unreadable> {
    let collect = CollectOptions { comments: CommentCollectionStrategy::Separate, tokens: false };
    let parsed = parse_to_ast(text, &collect, &OPTIONS).map_err(|error| match error.kind() {
        ParseErrorKind::NestingDepthExceeded => Unreadable::TooDeep,
        kind => Unreadable::invalid(error.range().start, kind),
    })?;
    let comments = parsed.comments.iter().flat_map(|comments| comments.values()).flat_map(|run| run.iter());
    tree.comments = comments.map(|comment| text.trim_span(span_of(comment))).collect();
    tree.comments.sort_by_key(|comment| comment.start);
    tree.comments.dedup();
    match &parsed.value {
        Some(value) => fill(tree, text, ROOT, value)?,
        None => tree.record(ROOT).value = text.len()..text.len(),
    }
    find_extensions(tree, path);
    Ok(())
}

/// The parser lets these through.
fn check_string(text: &str, span: Span) -> Result<(), Unreadable> {
    match text.part(span.clone()).find(|character: char| character < ' ') {
        Some(at) => Err(Unreadable::invalid(span.start + at, "a string holds a line break or a tab with no escape")),
        None => Ok(()),
    }
}

fn fill(tree: &mut Tree, text: &str, index: usize, value: &Value) -> Result<(), Unreadable> {
    let span = span_of(value);
    let (form, print) = match value {
        Value::Object(object) => {
            for property in &object.properties {
                check_string(text, span_of(&property.name))?;
                let child = tree.add(index, Some(property.name.as_str().to_owned()), Form::Null, span_of(property));
                tree.record(child).head_end = property.name.end();
                fill(tree, text, child, &property.value)?;
            }
            (Form::FlowMap, 0)
        }
        Value::Array(array) => {
            for element in &array.elements {
                let child = tree.add(index, None, Form::Null, span_of(element));
                fill(tree, text, child, element)?;
            }
            (Form::FlowList, 0)
        }
        Value::StringLit(string) => {
            check_string(text, span.clone())?;
            (Form::Scalar, hash(('"', &string.value)))
        }
        Value::NullKeyword(_) => (Form::Null, hash("null")),
        Value::NumberLit(_) | Value::BooleanLit(_) => (Form::Scalar, hash(text.part(span.clone()))),
    };
    let record = tree.record(index);
    (record.form, record.own_print, record.value) = (form, print, span);
    Ok(())
}

/// Comments and trailing commas, in a file whose readers may not take them.
fn find_extensions(tree: &mut Tree, path: &str) {
    let (name, path) = (file_name(path), path.to_ascii_lowercase());
    let is_strict = STRICT_NAMES.contains(&name.as_str()) || name.ends_with(".lock");
    if !is_strict && LENIENT_PATHS.split_whitespace().any(|part| path.contains(part)) {
        return;
    }
    let lasts = tree.entries().chain([tree.root()]).filter_map(|entry| entry.children().next_back());
    let commas = lasts.map(|last| tree.skip_trivia(last.span.end)).filter(|&at| tree.text.after(at).starts_with(','));
    let comments = tree.comments.iter().map(|comment| (comment.start, "comment"));
    for (offset, what) in commas.map(|at| (at, "trailing comma")).chain(comments).collect::<Vec<_>>() {
        tree.flaw(offset, format!("strict JSON allows no {what}"), is_strict);
    }
}
