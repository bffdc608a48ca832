//! The rules of indentation and of the order of clauses, read from the logical lines alone.

use std::cmp::Ordering;

use crate::frontend::Problem;
use crate::python::logical::Line;

/// CPython's own limit.
const MAX_LEVELS: usize = 100;

fn column(indent: &str) -> usize {
    indent.bytes().fold(0, |column, byte| if byte == b'\t' { column / 8 * 8 + 8 } else { column + 1 })
}

/// None if the answer depends on the width of a tab.
fn compare(a: &str, b: &str) -> Option<Ordering> {
    Some(column(a).cmp(&column(b))).filter(|&order| order == a.len().cmp(&b.len()))
}

fn problem(line: &Line, message: &str) -> Problem {
    Problem { offset: line.span.start, message: message.to_owned() }
}

/// `base` is the indentation of the outermost lines.
pub fn problems(lines: &[Line], base: &str) -> Vec<Problem> {
    let (mut found, mut levels) = (Vec::new(), vec![base]);
    let mut header: Option<&Line> = None;
    for line in lines {
        let mut has_left = false;
        while levels.len() > 1 && levels.pop_if(|level| column(level) > column(line.indent)).is_some() {
            has_left = true;
        }
        let order = compare(line.indent, levels.last().unwrap_or(&base));
        let message = match order {
            None => Some("inconsistent use of tabs and spaces in indentation"),
            Some(Ordering::Equal) => None,
            Some(Ordering::Greater) if !has_left && header.is_none() => Some("unexpected indent"),
            Some(Ordering::Greater) if !has_left => {
                (levels.len() == MAX_LEVELS).then_some("too many levels of indentation")
            }
            Some(_) => Some("the indentation matches no outer level"),
        };
        found.extend(message.map(|message| problem(line, message)));
        if let Some(header) = header.filter(|_| has_left || order.is_some_and(Ordering::is_le)) {
            found.push(problem(header, "expected an indented block after this line"));
        }
        if order == Some(Ordering::Greater) {
            levels.push(line.indent);
        }
        header = line.opens_block().then_some(line);
    }
    found.extend(header.map(|header| problem(header, "expected an indented block after this line")));
    found
}

/// Checks each line against the one before it at its own level.
pub fn clause_problems(lines: &[Line]) -> Vec<Problem> {
    const NEEDS_MORE: &str = "a `try` needs an `except` or a `finally`, and a decorator needs a definition";
    let is_unfinished = |line: &&Line| matches!(line.word(0), "try" | "@");
    let (mut found, mut open) = (Vec::new(), Vec::<(&Line, bool)>::new());
    for line in lines {
        while let Some((inner, _)) = open.pop_if(|(inner, _)| column(inner.indent) > column(line.indent)) {
            found.extend(Some(inner).filter(is_unfinished).map(|inner| problem(inner, NEEDS_MORE)));
        }
        let previous = open.pop_if(|(previous, _)| column(previous.indent) == column(line.indent));
        let (before, in_try) = previous.map_or(("", false), |(previous, in_try)| (previous.keyword(), in_try));
        let keyword = line.keyword();
        let continues = match keyword {
            "elif" => Some(matches!(before, "if" | "elif")),
            "else" => Some(matches!(before, "if" | "elif" | "for" | "while" | "except")),
            "except" => Some(matches!(before, "try" | "except")),
            "finally" => Some(in_try && before != "finally"),
            _ => None,
        };
        let is_decorated = before == "@" && matches!(keyword, "@" | "def" | "class");
        match (continues, previous.map(|(previous, _)| previous).filter(is_unfinished)) {
            (Some(false), _) => {
                found.push(problem(line, &format!("this `{keyword}` continues no statement at its level")))
            }
            (None, Some(previous)) if !is_decorated => found.push(problem(previous, NEEDS_MORE)),
            _ => {}
        }
        open.push((line, keyword == "try" || (in_try && continues.is_some())));
    }
    found.extend(open.into_iter().map(|(line, _)| line).filter(is_unfinished).map(|line| problem(line, NEEDS_MORE)));
    found
}
