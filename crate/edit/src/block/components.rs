//! The script blocks of a Vue or Svelte file, as places for code.

use symbols::Document;
use syntax::component::Framework;
use text::{ErrorCode, Result, Text};

use crate::{Change, Replacement, Shape};

/// Puts the code in a component's main script, if that is empty or is yet to be made.
pub fn first_code(document: &Document, code: &str) -> Option<Change> {
    let component = document.component.as_ref()?;
    // So the two frameworks' own formatters have it.
    let indent = if component.framework == Framework::Svelte { document.unit() } else { "" };
    let (span, lead, trail) = match component.main_script() {
        Some(script) if !document.part(&script.content).trim().is_empty() => return None,
        Some(script) => (script.content.clone(), "", "\n"),
        None if document.text.is_empty() => (0..0, component.framework.script_tag(), "\n</script>\n"),
        None => (0..0, component.framework.script_tag(), "\n</script>\n\n"),
    };
    let replacement = Replacement::new(span, document.fit(code, indent));
    Some(replacement.between(format!("{lead}\n{indent}"), trail).shaped(Shape::Items).into())
}

/// An action writes only inside a script, but for the names that a template uses.
pub(crate) fn demand_inside(document: &Document, change: &Change) -> Result<()> {
    let Some(component) = &document.component else { return Ok(()) };
    let makes_script = component.scripts.is_empty() && !document.text.contains("<script");
    let is_allowed = |replacement: &&Replacement| {
        let old = document.part(&replacement.span);
        component.script_around(&replacement.span).is_some()
            || makes_script && replacement.lead.starts_with("<script")
            || !old.is_empty() && old.chars().all(|it| it == '.' || syntax::is_word_character(it))
    };
    let Some(stray) = change.replacements.iter().find(|it| !is_allowed(it)) else { return Ok(()) };
    let line = document.text.line_number(stray.span.start);
    ErrorCode::UnsupportedAction.fail(format!(
        "The edit would reach line {line}, which is in no TypeScript or JavaScript <script> of the component. Make it with apply_patch."
    ))
}
