//! One step from a name that a file only imports or inherits towards its definition. The SDK takes the steps, since
//! they may lead into dependencies, which the engine does not hold.

use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use serde::{Deserialize, Serialize};
use symbols::{Document, FileCache, FileInput, address};
use syntax::language;
use syntax::spec::Modules;
use text::{Result, Text};
use tsify::Tsify;
use workspace::paths::is_script;
use workspace::{ImportResolver, Project, Sources};

use crate::javascript::refactor::analysis::{NodeRef, Unit, with_unit, word_offsets};
use crate::usage::supertypes;

#[derive(Deserialize, Tsify)]
pub struct LeadRequest {
    pub file: FileInput,
    pub name: String,
    /// Whether the name is one that the module exports, and not one of its own.
    pub is_export: bool,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Lead {
    /// The file declares it, at this address.
    Declared {
        name: String,
    },
    /// It is this other name of the same file.
    Local {
        name: String,
    },
    Imported {
        specifier: String,
        name: String,
    },
    /// Only its name can be looked for.
    Anywhere {
        name: String,
    },
}

#[derive(Serialize, Tsify)]
pub struct Leads {
    pub leads: Vec<Lead>,
}

fn joined(head: &str, rest: &str) -> String {
    [head, rest].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".")
}

fn imported(specifier: &str, head: &str, rest: &str) -> Lead {
    Lead::Imported { specifier: specifier.to_owned(), name: joined(head, rest) }
}

/// Where the value comes from, if it is a name or a `require`.
fn of_value(value: NodeRef, rest: &str) -> Option<Lead> {
    match (value.required(), value.as_access()) {
        (Some(module), _) => Some(imported(module.name()?, "", rest)),
        (_, Some((object, key))) => Some(imported(object.required()?.name()?, key.name()?, rest)),
        _ => {
            let name =
                if value.is_any(&[Function, Class, TSInterfaceDeclaration]) { value.first_child() } else { value };
            name.symbol().and(name.name()).map(|name| Lead::Local { name: joined(name, rest) })
        }
    }
}

fn of_binding<'i>(unit: &'i Unit<'i>, first: &str, rest: &str) -> Option<Lead> {
    let name = unit.top_binding(first)?;
    let (item, statement) = (name.parent(), name.parent().parent());
    let module = || statement.specifier()?.name();
    match item.kind() {
        AstKind::ImportSpecifier(it) => Some(imported(module()?, it.imported.name().as_str(), rest)),
        AstKind::ImportDefaultSpecifier(_) => Some(imported(module()?, "default", rest)),
        AstKind::ImportNamespaceSpecifier(_) => Some(imported(module()?, "", rest)),
        AstKind::TSImportEqualsDeclaration(it) => {
            Some(imported(name.to(it.module_reference.node_id()).specifier()?.name()?, "", rest))
        }
        AstKind::BindingProperty(_) => {
            Some(imported(statement.initializer()?.required()?.name()?, item.first_child().name()?, rest))
        }
        _ => of_value(name.initializer().filter(|it| it.is_required())?, rest),
    }
}

fn of_export<'i>(unit: &'i Unit<'i>, name: &str) -> Vec<Lead> {
    let (first, rest) = name.split_once('.').unwrap_or((name, ""));
    let by_site = unit.export(if first.is_empty() { "default" } else { first }).map(|site| {
        let (item, statement) = (site.parent(), site.parent().parent());
        let lead = match item.kind() {
            _ if site.is(ExportDefaultDeclaration) => of_value(site.first_child(), rest),
            AstKind::ExportSpecifier(it) => Some(match statement.specifier().and_then(NodeRef::name) {
                Some(module) => imported(module, it.local.name().as_str(), rest),
                None => Lead::Local { name: joined(it.local.name().as_str(), rest) },
            }),
            AstKind::ExportAllDeclaration(_) => {
                item.specifier().and_then(NodeRef::name).map(|it| imported(it, "", rest))
            }
            _ => site
                .initializer()
                .filter(|it| site.symbol().is_none() && !it.is_function())
                .and_then(|it| of_value(it, rest)),
        };
        lead.unwrap_or_else(|| Lead::Local { name: name.to_owned() })
    });
    if let Some(lead) = by_site {
        return vec![lead];
    }
    let below = if first == "default" { rest } else { name };
    let whole = unit.whole_export().and_then(|value| of_value(value, below));
    let stars = unit.stars().filter_map(NodeRef::name).map(|module| imported(module, name, ""));
    // A declaration file exports what it declares, and `export default lib` may stand for all of a CommonJS module.
    let declared = (!below.is_empty() && unit.top_binding(first).is_none_or(|_| unit.path.contains(".d.")))
        .then(|| Lead::Local { name: below.to_owned() });
    stars.chain(whole).chain(declared).collect()
}

fn of_python(document: &Document, name: &str) -> Vec<Lead> {
    let (mut leads, mut stars) = (Vec::new(), Vec::new());
    for import in edit::actions::imports::Imported::all(document).into_iter().rev() {
        let written = import.alias.or(import.name).unwrap_or(import.path);
        let rest = name.strip_prefix(written).filter(|it| it.is_empty() || it.starts_with('.')).map(|it| it.after(1));
        match (import.name, rest) {
            (None, _) if import.statement.kind() == "import_from_statement" => {
                stars.push(imported(import.path, name, ""))
            }
            (None, Some(rest)) => leads.push(imported(import.path, "", rest)),
            (Some(taken), Some(rest)) => {
                let dot = if import.path.ends_with('.') { "" } else { "." };
                leads.extend([
                    imported(import.path, taken, rest),
                    imported(&format!("{}{dot}{taken}", import.path), "", rest),
                ]);
            }
            _ => {}
        }
    }
    let in_submodule = name.split_once('.').filter(|_| document.path.contains("__init__."));
    leads
        .into_iter()
        .chain(stars)
        .chain(in_submodule.map(|(module, rest)| imported(&format!(".{module}"), "", rest)))
        .collect()
}

/// The member in each supertype of the class that the name begins with, or of any class if it is a bare name.
fn inherited(document: &Document, name: &str) -> Vec<Lead> {
    let (owner, member) = name.rsplit_once('.').unwrap_or(("", name));
    let classes = document.symbols().iter().filter(|it| owner.is_empty() || *it.path == *owner);
    let bases = classes.flat_map(|class| supertypes(document, class));
    bases.map(|base| Lead::Local { name: joined(&document.part(&base).replace("::", "."), member) }).collect()
}

pub fn find_leads(files: &mut FileCache, request: LeadRequest) -> Result<Leads> {
    let document = files.open_existing(&request.file.path, request.file.bytes)?.document()?;
    let name = request.name.trim();
    let (first, rest) = name.split_once('.').unwrap_or((name, ""));
    let is_python = matches!(document.language.spec.search.modules, Modules::Python);
    if is_script(&document.path) {
        let leads: Vec<Lead> = with_unit(&document, |_, unit| {
            Ok(if request.is_export {
                of_export(unit, name)
            } else {
                of_binding(unit, first, rest).into_iter().collect()
            })
        })?;
        if request.is_export || !leads.is_empty() {
            return Ok(Leads { leads });
        }
    }
    let found = address::resolve(&document, name, None, |_| true);
    // In Python a name that is asked of a module is no method of some class there.
    let is_declared = match found {
        Ok(found) => !(is_python && request.is_export) || *found.symbol.path == *name,
        Err(error) => {
            error.code == text::ErrorCode::AmbiguousSymbol && document.symbols().iter().any(|it| *it.path == *name)
        }
    };
    let mut leads = if is_declared { vec![Lead::Declared { name: name.to_owned() }] } else { Vec::new() };
    if !is_declared {
        leads.extend(if is_python { of_python(&document, name) } else { Vec::new() });
        leads.extend(if request.is_export && rest.is_empty() { Vec::new() } else { inherited(&document, name) });
        let is_mentioned =
            !is_python && !is_script(&document.path) && word_offsets(&document.text, first).next().is_some();
        leads.extend(is_mentioned.then(|| Lead::Anywhere { name: name.to_owned() }));
    }
    Ok(Leads { leads })
}

#[derive(Deserialize, Tsify)]
pub struct ImportRequest {
    pub importer: String,
    pub specifier: String,
}

/// The file of the workspace that the import names.
pub fn resolve_import(
    project: &Project,
    ImportRequest { importer, specifier }: ImportRequest,
) -> Result<Option<String>> {
    Ok(ImportResolver::new(Sources::of(project)).resolve(language::require(&importer)?, &importer, &specifier, ""))
}
