//! Tree-sitter judges Python, with the checks added that it lacks.

pub mod indentation;

use super::{logical, masks};
use crate::document::Document;
use crate::language::Problem;

pub fn problems(document: &Document) -> Vec<Problem> {
    let text = &*document.text;
    let tokens = logical::code_tokens(text);
    let lines = logical::lines(text, &tokens);
    let mut found = indentation::problems(&lines, "");
    found.extend(indentation::clause_problems(&lines));
    let errors = lines.iter().filter_map(|line| masks::error_in(text, line));
    found.extend(errors.map(|offset| Problem { offset, message: "invalid syntax".to_owned() }));
    found
}
