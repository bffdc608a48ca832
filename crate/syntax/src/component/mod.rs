//! Vue and Svelte files. The parsers get a copy of the same length in which all but the scripts is blank.

mod braces;
mod markup;
mod names;
mod svelte;
mod template;
mod translation;
mod vue;

use text::{Span, Text, contains};
use tree_sitter::Node;

use self::markup::{Item, Tag};
pub use self::names::{hyphenated, is_compiler_name};
pub use self::template::Template;
use crate::javascript::checker;
use crate::{NodeExt, Problem, language};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framework {
    Vue,
    Svelte,
}

impl Framework {
    pub fn of_path(path: &str) -> Option<Self> {
        match language::extension(path).as_str() {
            "vue" => Some(Self::Vue),
            "svelte" => Some(Self::Svelte),
            _ => None,
        }
    }

    /// The tag of a component's first script.
    pub fn script_tag(self) -> &'static str {
        if self == Self::Vue { "<script setup>" } else { "<script>" }
    }
}

pub fn is_component(path: &str) -> bool {
    Framework::of_path(path).is_some()
}

pub struct Script {
    /// Between its tags.
    pub content: Span,
    /// Whether it runs for each instance: Vue's `setup` script, and Svelte's that is no `module`.
    pub is_instance: bool,
    tag: Tag,
}

pub struct Component {
    pub framework: Framework,
    pub scripts: Vec<Script>,
    /// A path whose extension gives the language of the scripts.
    pub script_path: &'static str,
    /// The file's text with only the scripts in it.
    pub code: String,
    items: Vec<Item>,
    faults: Vec<Problem>,
}

impl Component {
    pub fn of(path: &str, text: &str) -> Option<Self> {
        let framework = Framework::of_path(path)?;
        let (items, faults) = markup::read(framework, text);
        let script = |item: &Item| match item {
            Item::Block(tag, content) if tag.name(text) == "script" => Script::of(framework, text, tag, content),
            _ => None,
        };
        let scripts: Vec<Script> = items.iter().filter_map(script).collect();
        let has = |langs: &[&str]| scripts.iter().any(|it| langs.contains(&it.tag.value(text, "lang").unwrap_or("")));
        let script_path = match () {
            _ if has(&["tsx"]) => "script.tsx",
            _ if has(&["ts", "typescript"]) => "script.ts",
            _ => "script.mjs",
        };
        Some(Self { framework, code: only(text, &scripts), scripts, script_path, items, faults })
    }

    /// The script that takes new code.
    pub fn main_script(&self) -> Option<&Script> {
        self.scripts.iter().find(|script| script.is_instance).or(self.scripts.first())
    }

    pub fn script_around(&self, span: &Span) -> Option<&Script> {
        self.scripts.iter().find(|script| contains(&script.content, span))
    }

    /// Each script is checked alone: it must be whole, and may repeat a name of the other.
    pub(crate) fn problems(&self, text: &str, root: Node) -> Vec<Problem> {
        let mut problems = self.faults.clone();
        for script in &self.scripts {
            let (code, Span { start, end }) = (only(text, std::slice::from_ref(script)), script.content.clone());
            let found = checker::heal(self.script_path, &code, root).1;
            problems.extend(found.into_iter().map(|it| Problem { offset: it.offset.clamp(start, end), ..it }));
        }
        let is_setup = |node: &Node| self.script_around(&node.byte_range()).is_some_and(|script| script.is_instance);
        let exports = root.items().into_iter().filter(|node| self.framework == Framework::Vue && exports_value(*node));
        let message = "<script setup> can export only types. Put this in a plain <script> or in another file";
        problems.extend(exports.filter(is_setup).map(|node| Problem::new(node.start_byte(), message)));
        problems.sort_by_key(|problem| problem.offset);
        problems
    }
}

impl Script {
    /// None if it is in a language other than TypeScript and JavaScript.
    fn of(framework: Framework, text: &str, tag: &Tag, content: &Span) -> Option<Self> {
        let value = |name| tag.value(text, name);
        let is_instance = match framework {
            Framework::Vue => value("setup").is_some(),
            Framework::Svelte => value("module").is_none() && value("context") != Some("module"),
        };
        let is_known =
            matches!(value("lang"), None | Some("" | "js" | "jsx" | "javascript" | "ts" | "tsx" | "typescript"));
        (is_known && value("src").is_none()).then(|| Self { content: content.clone(), is_instance, tag: tag.clone() })
    }
}

fn exports_value(statement: Node) -> bool {
    let types = ["type", "interface_declaration", "type_alias_declaration", "ambient_declaration"];
    statement.kind() == "export_statement" && types.iter().all(|kind| statement.child_of_kind(kind).is_none())
}

/// The text with all else blanked. Each script ends in a line break, as its last line may be a comment.
fn only(text: &str, scripts: &[Script]) -> String {
    let mut code = String::with_capacity(text.len());
    let blank_to = |code: &mut String, end: usize| {
        let mut ends_script = !code.is_empty();
        for byte in text.part(code.len()..end).bytes() {
            code.push(if std::mem::take(&mut ends_script) || byte == b'\n' { '\n' } else { ' ' });
        }
    };
    for script in scripts {
        blank_to(&mut code, script.content.start);
        code.push_str(text.part(script.content.clone()));
    }
    blank_to(&mut code, text.len());
    code
}

/// Whether a script's opening tag ends at the offset.
pub fn follows_script_tag(text: &str, offset: usize) -> bool {
    /// Of a tag. It keeps the question cheap in files that have none.
    const MAX_LENGTH: usize = 1024;
    let head = text.before(offset).after(offset.saturating_sub(MAX_LENGTH));
    let tag = head.ends_with('>').then(|| head.rfind("<script")).flatten().map(|start| head.after(start));
    tag.is_some_and(|tag| Tag::read(Framework::Vue, tag, 0).is_some_and(|read| read.span.end == tag.len()))
}
