//! From an address to the declaration that scopes know.

use oxc_ast::AstType::BindingIdentifier;
use symbols::{Document, Kind, Symbol, address};
use text::{Error, ErrorCode, Result};

use super::analysis::{Index, NodeRef, Unit};

pub struct Subject<'i> {
    /// The name that the address leads to.
    pub node: NodeRef<'i>,
    /// What that name stands for.
    pub declaration: NodeRef<'i>,
    /// `default` for an export with no name.
    pub name: &'i str,
}

impl<'i> Subject<'i> {
    pub fn at(index: &Index<'i>, node: NodeRef<'i>) -> Self {
        let declaration = index.definition(node).declared().unwrap_or(node);
        Self { node, declaration, name: node.name().unwrap_or("default") }
    }

    pub fn of_symbol(index: &Index<'i>, unit: &'i Unit<'i>, symbol: &Symbol) -> Option<Self> {
        let node = match &symbol.name {
            Some(name) => unit.name_at(name.start)?,
            None => unit.export("default").filter(|_| &*symbol.path == "default")?,
        };
        let subject = match node.parent().assigned_value().filter(|_| node.parent().is_exports_object()) {
            Some(value) => Self::at(index, value),
            None if symbol.kind == Kind::Constructor => Self::at(index, node.owner()?),
            None => Self::at(index, node),
        };
        Some(Self { name: subject.node.name().or(subject.declaration.name()).unwrap_or("default"), ..subject })
    }

    /// Overloads and the other half of an accessor declare it too, and are not uses of it.
    pub fn is_declared_by(&self, node: NodeRef<'i>) -> bool {
        let own = self.declaration;
        node == own
            || node.is(BindingIdentifier) && node.unit.path == own.unit.path && node.symbol() == own.symbol()
            || node.owner().is_some_and(|owner| Some(owner) == own.owner())
    }

    /// Symbols that declare one thing, such as overloads or a getter and a setter, are not ambiguous
    /// here. A name that the file only imports is found too, and has no symbol.
    pub fn find(
        index: &Index<'i>,
        document: &Document,
        address: &str,
        target: Option<Kind>,
    ) -> Result<(Self, Option<Symbol>)> {
        let unit = index.require(&document.path)?;
        let subject = |symbol: &Symbol| Self::of_symbol(index, unit, symbol).ok_or_else(|| nameless(unit, symbol));
        // As a full address, an import wins over a member whose address ends so.
        if let Some(name) = unit.top_binding(address).filter(|it| it.symbol_flags().is_import() && target.is_none()) {
            return Ok((Self::at(index, name), None));
        }
        let error = match address::resolve(document, address, target, |_| true) {
            Ok(found) => return Ok((subject(&found.symbol)?, Some(found.symbol))),
            Err(error) if error.code == ErrorCode::SymbolNotFound => return Err(error),
            Err(error) => error,
        };
        let addresses = error.details.candidates.clone().unwrap_or_default();
        let symbols: Vec<&Symbol> =
            document.symbols().iter().filter(|symbol| addresses.contains(&symbol.address())).collect();
        let Some(&first) = symbols.first() else { return Err(error) };
        let one = subject(first)?;
        let is_same = |symbol: &&Symbol| {
            subject(symbol).is_ok_and(|other| other.declaration == one.declaration && other.name == one.name)
        };
        if symbols.iter().all(is_same) { Ok((one, Some(first.clone()))) } else { Err(error) }
    }
}

fn nameless(unit: &Unit, symbol: &Symbol) -> Error {
    let address = symbol.address();
    match unit.broken_at.filter(|_| symbol.name.is_some()) {
        Some(_) => ErrorCode::SyntaxError.error(format!("A syntax error hides the scope of `{address}`. Mend it with apply_patch first.")),
        None => ErrorCode::UnsupportedAction.error(format!(
            "`{address}` has no plain name by which code could refer to it. Give a named function, class, type, variable, member or parameter."
        )),
    }
}
