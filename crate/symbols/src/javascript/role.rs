//! Which part of the walk reads each kind of node.

use syntax::NodeExt;
use tree_sitter::Node;

use super::Walker;
use crate::{Kind, Listing, Symbol};

type Read<'t> = fn(&mut Walker<'t>, Node<'t>) -> Option<Symbol>;

/// What a kind of node means to the walk.
#[derive(Clone, Copy)]
pub(super) struct Role<'t> {
    pub read: Option<Read<'t>>,
    /// A bare name in it may be a symbol.
    pub lists_names: bool,
    pub is_pattern: bool,
}

impl<'t> Role<'t> {
    pub fn of(kind: &str) -> Self {
        let is_pattern = matches!(kind, "object_pattern" | "array_pattern");
        Self { read: Self::reader(kind), lists_names: is_pattern || matches!(kind, "enum_body" | "object"), is_pattern }
    }

    fn reader(kind: &str) -> Option<Read<'t>> {
        let read: Read<'t> = match kind {
            "function_declaration" | "generator_function_declaration" | "function_signature" => {
                |it, node| it.function(node, Kind::Function)
            }
            "class_declaration" | "abstract_class_declaration" => |it, node| it.declaration(node, Kind::Class),
            "interface_declaration" => |it, node| it.declaration(node, Kind::Interface),
            "enum_declaration" => |it, node| it.declaration(node, Kind::Enum),
            "type_alias_declaration" => |it, node| it.declaration(node, Kind::Type),
            "internal_module" | "module" => |it, node| it.declaration(node, Kind::Namespace),
            "ambient_declaration" => |it, node| it.global(node),
            "method_definition" | "method_signature" | "abstract_method_signature" => |it, node| it.method(node),
            "public_field_definition" | "field_definition" | "property_signature" => |it, node| it.field(node),
            "variable_declarator" => |it, node| it.declarator(node),
            "pair" => |it, node| it.pair(node),
            "assignment_expression" | "augmented_assignment_expression" => |it, node| it.assignment(node),
            "export_statement" => |it, node| it.default_export(node),
            "class_static_block" => |it, node| it.static_block(node),
            "class" | "arrow_function" | "function_expression" | "generator_function" => |it, node| it.unnamed(node),
            "decorator" => |it, node| {
                it.decorators = it.decorators.or(it.parent_is("class_body").then(|| node.start_byte()));
                None
            },
            "enum_assignment" => |it, node| it.named(node, node.field("name")?, Kind::Property, Listing::WithAll),
            "property_identifier" | "string" => {
                |it, node| it.parent_is("enum_body").then(|| it.named(node, node, Kind::Property, Listing::WithAll))?
            }
            "shorthand_property_identifier" => {
                |it, node| it.in_named_object().then(|| it.named(node, node, Kind::Property, Listing::Never))?
            }
            _ => return None,
        };
        Some(read)
    }
}
