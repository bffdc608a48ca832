//! What code does when it runs, as opposed to what it declares.

use oxc_ast::AstKind;
use oxc_ast::AstType::{self, *};
use rustc_hash::FxHashSet;
use syntax::component::is_component;
use syntax::language::extension;

use super::analysis::{Index, NodeRef, Unit};

const WRAPPERS: &[AstType] =
    &[ParenthesizedExpression, TSAsExpression, TSNonNullExpression, TSTypeAssertion, ChainExpression];
const STYLESHEETS: [&str; 6] = ["css", "scss", "sass", "less", "styl", "pcss"];
/// Packages that change globals when they load.
const PATCHING_PACKAGES: [&str; 7] =
    ["reflect-metadata", "core-js", "zone.js", "dotenv/config", "should", "colors", "whatwg-fetch"];
/// A function that cannot be read is taken to change something if it has such a name, or begins so.
const CHANGING_NAMES: [&str; 9] = ["on", "once", "use", "define", "log", "config", "fetch", "emit", "customElement"];
const CHANGING_VERBS: [&str; 13] = [
    "add",
    "append",
    "push",
    "unshift",
    "set",
    "delete",
    "remove",
    "register",
    "subscribe",
    "install",
    "write",
    "mkdir",
    "spawn",
];
/// These reach beyond their object, whoever owns it.
const STARTING_NAMES: [&str; 4] = ["listen", "connect", "start", "serve"];

fn unwrapped(mut node: NodeRef) -> NodeRef {
    while node.is_any(WRAPPERS) {
        node = node.first_child();
    }
    node
}

/// The `a` of `a.b.c` and of `a.b().c`.
pub fn root_of(mut node: NodeRef) -> NodeRef {
    while node.as_access().is_some() || node.is_any(WRAPPERS) || node.is(CallExpression) {
        node = node.first_child();
    }
    node
}

/// The `b` of `a.b`, or a plain name.
pub fn last_name(node: NodeRef<'_>) -> &str {
    node.as_access().map_or(node, |(_, key)| key).name().unwrap_or_default()
}

/// A function that is called where it stands, or is a loop's body.
fn runs_at_once(function: NodeRef) -> bool {
    let call = function.with_wrappers().parent();
    let is_loop = || matches!(last_name(call.first_child()), "forEach" | "map" | "flatMap" | "filter" | "reduce");
    call.is(CallExpression) && (unwrapped(call.first_child()) == function || is_loop())
}

/// Whether the node is left for later when `code`, which holds it, runs.
fn is_deferred(node: NodeRef, code: NodeRef) -> bool {
    node.ancestors().take_while(|around| around.id > code.id).any(|around| match around.kind() {
        AstKind::PropertyDefinition(field) => {
            !field.r#static && field.value.as_ref().is_some_and(|value| node.id >= value.node_id())
        }
        _ => around.is_function() && !runs_at_once(around),
    })
}

/// Whether the name is read while its module loads, as opposed to in a function or a type.
pub fn is_read_on_load(reference: NodeRef) -> bool {
    reference.is_used_as_value() && !is_deferred(reference, reference.top_statement().parent())
}

/// Whether running the declaration, as opposed to calling what it declares, can do anything at all.
pub fn may_act(declaration: NodeRef) -> bool {
    const CALLS: &[AstType] =
        &[CallExpression, TaggedTemplateExpression, ImportExpression, SpreadElement, StaticBlock, JSXElement];
    const STEPS: &[AstType] = &[AwaitExpression, YieldExpression, AssignmentExpression, UpdateExpression];
    let is_collection = |class: NodeRef| {
        class.symbol().is_none() && matches!(class.name(), Some("Map" | "Set" | "WeakMap" | "WeakSet"))
    };
    let acts = |node: NodeRef| match node.kind() {
        AstKind::NewExpression(new) => !(is_collection(node.first_child()) && new.arguments.is_empty()),
        AstKind::UnaryExpression(unary) => unary.operator.is_delete(),
        // `try { const probe = window; }` asks whether there is one.
        AstKind::IdentifierReference(_) => node.is_unbound() && node.closest(&[TryStatement]).is_some(),
        kind => kind.is_member_expression_kind() || node.is_any(CALLS) || node.is_any(STEPS),
    };
    declaration.descendants().any(|node| node.is(Decorator) || acts(node) && !is_deferred(node, declaration.parent()))
}

/// What an assignment, a `delete`, or a call such as `Object.assign` writes to.
pub fn written_by(node: NodeRef) -> Option<NodeRef> {
    match node.kind() {
        AstKind::AssignmentExpression(_) | AstKind::UpdateExpression(_) => Some(node.first_child()),
        AstKind::UnaryExpression(unary) if unary.operator.is_delete() => Some(node.first_child()),
        AstKind::CallExpression(call) => {
            let (object, method) = node.first_child().as_access()?;
            let writers = ["assign", "defineProperty", "defineProperties", "setPrototypeOf", "freeze", "seal", "set"];
            let writes = matches!(object.name()?, "Object" | "Reflect") && writers.contains(&method.name()?);
            call.arguments.first().filter(|_| writes).map(|target| node.to(target.node_id()))
        }
        _ => None,
    }
}

/// The function or the constructor that a call runs, if the workspace has it.
fn called<'i>(index: &Index<'i>, callee: NodeRef<'i>) -> Option<NodeRef<'i>> {
    let name = index.definition(callee).declared()?;
    let last = name.declarations().filter(|it| it.is_function() || it.is(Class)).last();
    let found = last.into_iter().chain(name.initializer()).chain([name]).find(|it| it.is_function() || it.is(Class))?;
    let is_constructor = |key: &NodeRef| key.name() == Some("constructor") && key.owner() == Some(found);
    let constructor = || found.descendants().find(is_constructor).and_then(NodeRef::initializer);
    Some(if found.is(Class) { constructor().unwrap_or(found) } else { found })
}

fn is_changing_name(name: &str) -> bool {
    CHANGING_NAMES.contains(&name)
        || name.split(char::is_uppercase).next().is_some_and(|it| CHANGING_VERBS.contains(&it))
}

/// The first of the statements that, when it runs, plainly changes a global or a top-level name for which `is_own`
/// does not hold. Calls are followed through the workspace.
pub fn first_effect<'i>(
    index: &Index<'i>,
    statements: impl IntoIterator<Item = NodeRef<'i>>,
    is_own: impl Fn(NodeRef<'i>) -> bool,
) -> Option<NodeRef<'i>> {
    let is_foreign = |target: NodeRef<'i>| {
        let root = root_of(target);
        match root.binding() {
            Some(name) => name.is_top_level() && !is_own(name),
            None => root.is_unbound() && !matches!(root.name(), Some("exports" | "module")),
        }
    };
    let mut visited = FxHashSet::default();
    let mut acts = |statement: NodeRef<'i>| {
        let running = |code: NodeRef<'i>, from| code.descendants().filter(move |&node| !is_deferred(node, from));
        let mut pending: Vec<_> = running(statement, statement.parent()).collect();
        while let Some(node) = pending.pop() {
            if let Some(target) = written_by(node) {
                if is_foreign(target) {
                    return true;
                }
                continue;
            }
            let callee = match node.kind() {
                AstKind::CallExpression(call) if !call.pure => unwrapped(node.first_child()),
                AstKind::NewExpression(new) if !new.pure => unwrapped(node.first_child()),
                AstKind::Decorator(_) => node.first_child(),
                _ => continue,
            };
            let (name, function) = (last_name(callee), called(index, callee));
            let is_discarded = node.with_wrappers().parent().is(ExpressionStatement);
            // What a method does to `this` is not followed.
            let is_opaque = function.is_none() || callee.as_access().is_some();
            let changes = is_opaque && is_foreign(callee) && (is_discarded || is_changing_name(name));
            if changes || function.is_none() && STARTING_NAMES.contains(&name) {
                return true;
            }
            // A decorator's work is often in the function that it returns.
            let is_decorator = node.parent().is(Decorator);
            for function in function.into_iter().filter(|&it| visited.insert(it)) {
                pending.extend(function.descendants().filter(|&it| is_decorator || !is_deferred(it, function)));
            }
        }
        false
    };
    statements.into_iter().filter(|&it| !is_for_main_only(it)).find(|&it| acts(it))
}

/// `if (require.main === module) …`, which does nothing for an importer.
fn is_for_main_only(statement: NodeRef) -> bool {
    statement.is(IfStatement)
        && ["require.main", "import.meta"].iter().any(|it| statement.first_child().source().contains(it))
}

pub fn statements_of<'i>(unit: &'i Unit<'i>) -> impl Iterator<Item = NodeRef<'i>> {
    unit.semantic.nodes().program().body.iter().map(|statement| unit.node(statement.node_id()))
}

/// The specifier of `import "m"` or of `require("m");`.
pub fn bare_import(statement: NodeRef) -> Option<NodeRef> {
    match statement.kind() {
        AstKind::ImportDeclaration(import) if import.specifiers.is_none() => statement.specifier(),
        AstKind::ExpressionStatement(_) => statement.first_child().required(),
        _ => None,
    }
}

/// Whether a top-level name holds something that its own file made.
pub fn is_made_in<'i>(unit: &Unit, name: NodeRef<'i>) -> bool {
    let is_required = name
        .closest(&[VariableDeclarator])
        .is_some_and(|it| it.first_child().initializer().is_some_and(NodeRef::is_required));
    name.unit.path == unit.path && !name.symbol_flags().is_import() && !is_required
}

/// The first statement by which loading the file changes something outside it.
pub fn effect_of_loading<'i>(index: &Index<'i>, unit: &'i Unit<'i>) -> Option<NodeRef<'i>> {
    first_effect(index, statements_of(unit), |name| is_made_in(unit, name))
}

fn is_stylesheet(specifier: &str) -> bool {
    STYLESHEETS.contains(&&*extension(specifier))
}

/// Whether it matters that a module is loaded, and when, apart from what it exports.
pub fn acts_on_load(index: &Index, from: &str, specifier: &str) -> bool {
    // A component's code runs when it is shown.
    let module = index.resolver.resolve(from, specifier).filter(|path| !is_component(path));
    let Some(unit) = module.and_then(|path| index.unit(&path)) else {
        let patches = PATCHING_PACKAGES.contains(&specifier) || specifier.contains("polyfill");
        return patches || specifier.ends_with("/register") || is_stylesheet(specifier);
    };
    let brings_effects = |statement: NodeRef| {
        bare_import(statement).is_some() || statement.specifier().and_then(NodeRef::name).is_some_and(is_stylesheet)
    };
    statements_of(unit).any(brings_effects) || effect_of_loading(index, unit).is_some()
}
