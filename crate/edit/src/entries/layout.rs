//! The indentation of new text.

use formats::Tree;
use text::{Text, indent};

/// One level of indentation.
pub fn unit(tree: &Tree) -> &str {
    indent::detect_unit(&tree.text).unwrap_or("  ")
}

/// Spaces that reach the column of `offset`.
pub fn column(text: &str, offset: usize) -> String {
    " ".repeat(text.part(text.line_start(offset)..offset).chars().count())
}

/// Without the blank lines around it. The first and the last line keep their own white space.
pub fn whole_lines(code: &str) -> &str {
    let core = code.trim_span(0..code.len());
    if core.is_empty() {
        ""
    } else {
        code.part(code.line_start(core.start)..code.line_end(core.end)).trim_end_matches('\r')
    }
}

fn margin(code: &str) -> usize {
    code.lines().filter(|line| !line.trim().is_empty()).map(|line| line.indent_at(0).len()).min().unwrap_or(0)
}

/// The lines with `indent` in place of the margin that they share.
pub fn shift(code: &str, indent: &str) -> String {
    let margin = margin(code);
    let shifted = |line: &str| if line.len() > margin { [indent, line.after(margin)].concat() } else { String::new() };
    code.split('\n').map(shifted).collect::<Vec<_>>().join("\n")
}

/// Text whose indentation means nothing, as it should read when its first line stands at `indent`.
pub fn fit(code: &str, indent: &str, unit: &str) -> String {
    let code = code.replace("\r\n", "\n");
    let code = whole_lines(&code).trim_end();
    let Some((first, later)) = code.split_once('\n') else { return code.trim_start().to_owned() };
    // A first line with no indentation may have lost its own. The later ones tell, unless they continue it.
    let closes = later.lines().next_back().is_some_and(|last| last.trim_start().starts_with([']', '}']));
    let is_level = closes || first.trim_end().ends_with([';', '}', '/']);
    let margin = if first.indent_at(0).is_empty() && is_level { margin(later) } else { margin(code) };
    let whole = [later.indent_at(later.skip_space(0)).before(margin), first.trim_start(), "\n", later].concat();
    let own_unit = indent::detect_unit(&whole).unwrap_or(unit);
    let (mut fitted, mut previous) = (first.trim_start().to_owned(), first);
    for line in later.split('\n') {
        fitted.push('\n');
        // After a backslash, a string goes on.
        if previous.ends_with('\\') || line.trim().is_empty() {
            fitted.push_str(line);
        } else {
            let inner = line.after(margin);
            let rest = inner.trim_start_matches(own_unit);
            fitted.extend([indent, &unit.repeat((inner.len() - rest.len()) / own_unit.len()), rest]);
        }
        previous = line;
    }
    fitted
}
