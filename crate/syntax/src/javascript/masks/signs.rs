//! Signs that a text may be misread with no error to show for it. Without one, oxc need not be asked.

use text::Text;
use tree_sitter::Node;

use crate::javascript::Dialect;

const CONTROL_BLOCK_OWNERS: &[&str] = &[
    "if_statement",
    "else_clause",
    "for_statement",
    "for_in_statement",
    "while_statement",
    "catch_clause",
    "finally_clause",
];

pub fn may_continue(code: &str) -> bool {
    code.starts_with(['(', '[', '`', '+', '-', '*', '/']) && !code.starts_with("//") && !code.starts_with("/*")
}

/// Where the code ends above each line that might be taken to continue a statement that has ended.
pub fn doubtful_ends(text: &str) -> impl Iterator<Item = usize> {
    let is_doubtful = |&at: &usize| {
        let above = || text.before(at).trim_end();
        let last_line = || above().after(above().line_start(at)).trim_start();
        let line = text.after(at + 1).trim_start_matches([' ', '\t']);
        let is_in_comment = || {
            line.starts_with('*')
                && (last_line().starts_with('*') || last_line().starts_with("/*"))
                && !last_line().ends_with(['/', '}'])
        };
        may_continue(line)
            && !is_in_comment()
            && (!above().ends_with([';', ',', '(', '[', '{', '=', ':', '?', '&', '|']) || last_line().contains("//"))
    };
    memchr::memchr_iter(b'\n', text.as_bytes()).filter(is_doubtful).map(|at| text.skip_space_back(at))
}

/// Whether the block of an `if`, a loop or a `try` ends here, after which no semicolon is missing.
pub fn ends_control_block(root: Node, end: usize) -> bool {
    let brace = root.descendant_for_byte_range(end.saturating_sub(1), end).filter(|it| it.kind() == "}");
    let block = brace.and_then(|it| it.parent()).filter(|it| it.kind() == "statement_block");
    block.and_then(|it| it.parent()).is_some_and(|owner| CONTROL_BLOCK_OWNERS.contains(&owner.kind()))
}

/// False only if each of the known misreadings, but for a missing semicolon, would show as an error in the tree.
pub fn may_be_misread(dialect: Dialect, text: &str) -> bool {
    let places = |part: &'static str| memchr::memmem::find_iter(text.as_bytes(), part);
    let has = |part| places(part).next().is_some();
    let has_jsx = || dialect != Dialect::TypeScript && (has("</") || has("/>"));
    // Type arguments on a tagged template, a generic call signature, and a type that is imported in place.
    let has_awkward_type = || {
        let before = |at: usize| text.before(at).trim_end_matches([' ', '\t']).as_bytes();
        let follows_trivia = |at: usize| matches!(before(at), [.., b'*', b'/'] | [.., ..b' ' | 0x80..]);
        // A formatter often begins a line with a template, after code that ends in no type arguments.
        let follows_operator = |at: usize| {
            let code = text.before(at).trim_end();
            code.ends_with(['(', ',', '=', ':', '?', '+']) && !code.after(code.line_start(at)).contains("//")
        };
        places("`").any(|at| before(at).ends_with(b">") || (follows_trivia(at) && !follows_operator(at)))
            || places("<").any(follows_trivia)
            || places("import").any(|at| text.after(at + "import".len()).trim_start().starts_with(['(', '/']))
    };
    has_jsx() || (dialect.has_types() && has_awkward_type())
}
