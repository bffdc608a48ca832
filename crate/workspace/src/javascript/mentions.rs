//! The modules that a text seems to name, found without parsing it.

use memchr::memmem;
use text::Text;

pub struct Mention<'t> {
    pub specifier: &'t str,
    /// Of the keyword before it.
    pub offset: usize,
    /// Whether it may take the module as one object: `* as`, `require`, `import()`.
    pub is_whole: bool,
}

/// Every static specifier, and also what looks like one in a comment or a string.
pub fn mentions(text: &str) -> Vec<Mention<'_>> {
    let mut found = Vec::new();
    for keyword in ["from", "require", "import"] {
        for start in memmem::find_iter(text.as_bytes(), keyword) {
            let rest = past_trivia(text.after(start + keyword.len()));
            let call = rest.strip_prefix('(').filter(|_| keyword != "from");
            let mut literal = call.map_or(rest, past_trivia).chars();
            let Some(quote) = literal.next().filter(|quote| matches!(quote, '"' | '\'' | '`')) else { continue };
            let Some(specifier) = literal.as_str().split([quote, '\n']).next() else { continue };
            let follows_a_name =
                || text.before(start).split_whitespace().rev().nth(1).is_some_and(|word| word.ends_with("as"));
            found.push(Mention { specifier, offset: start, is_whole: call.is_some() || follows_a_name() });
        }
    }
    found
}

fn past_trivia(text: &str) -> &str {
    let mut rest = text.trim_start();
    while let Some((_, after)) =
        [("/*", "*/"), ("//", "\n")].iter().find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close))
    {
        rest = after.trim_start();
    }
    rest
}
