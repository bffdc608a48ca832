//! Which arguments each action takes. It is the same in every language, and an action that is not here cannot run.

/// What `name` is to an action.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Address,
    /// A name for an import.
    Binding,
    /// Another field for what `newCode` holds.
    ForCode,
    /// Another field for what `value` holds.
    ForValue,
    /// Nothing: the action adds code to the file, at a place of its own.
    NoPlace,
    /// Nothing: the action works on all that `path` or `value` names.
    NoPart,
}

/// Which of `value` and `newCode` an action reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Texts {
    Neither,
    Value,
    /// `value` is a path, which the host must have resolved, so no other field can stand in for it.
    Path,
    /// `newCode` takes the place of old code.
    Overwrite,
    /// `newCode` goes beside old code.
    Insert,
    /// `newCode` is a declaration, a comment or a file, which `value` may only repeat a part of.
    Declare,
    Both,
    /// Both, and `valueEnd`.
    Range,
}

/// What `index` is to an action.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Index {
    Read,
    /// Nothing that it could count would change the result.
    Idle,
    /// The action adds at the end, which is what -1 says.
    Last,
    /// The action has one thing to work on, which is what 0 says.
    First,
    /// It would pick a part of what the action takes whole.
    Part,
    /// It would pick a place inside the symbol, and the action writes beside that.
    Inside,
}

#[derive(Clone, Copy)]
pub struct Usage {
    pub name: Name,
    pub texts: Texts,
    pub index: Index,
}

const USAGES: &[(Name, Texts, Index, &str)] = &[
    (Name::Address, Texts::Overwrite, Index::Part, "set_body replace"),
    (Name::Address, Texts::Range, Index::Idle, "replace_in_body"),
    (Name::Address, Texts::Insert, Index::Inside, "insert_before insert_after"),
    (Name::Address, Texts::Insert, Index::Last, "add_statement add_overload"),
    (Name::Address, Texts::Insert, Index::Read, "insert_statement"),
    (Name::Address, Texts::Neither, Index::Part, "remove unwrap safe_delete"),
    (Name::Address, Texts::Neither, Index::First, "remove_initializer"),
    (Name::Address, Texts::Path, Index::Idle, "move"),
    (Name::Address, Texts::Both, Index::Idle, "change_signature"),
    (Name::NoPart, Texts::Path, Index::Idle, "move_file"),
    (Name::Address, Texts::Declare, Index::Idle, "add_jsdoc set_structure"),
    (Name::Address, Texts::Declare, Index::Read, "add_property add_method add_member"),
    (Name::Address, Texts::Both, Index::Read, "add_constructor add_getter add_setter"),
    (Name::Address, Texts::Value, Index::First, "set_initializer set_value set_extends remove_jsdoc"),
    (Name::Address, Texts::Value, Index::Last, "add_extends add_implements"),
    (
        Name::Address,
        Texts::Value,
        Index::Read,
        "remove_statement add_parameter add_type_parameter add_decorator remove_extends remove_implements",
    ),
    (
        Name::Address,
        Texts::Value,
        Index::Idle,
        "rename rename_global extract_interface remove_parameter set_return_type set_type set_async set_generator \
         set_export set_default_export set_abstract set_static set_readonly set_optional set_overrides set_ambient \
         set_const_enum set_scope set_declaration_kind remove_decorator remove_property remove_method remove_member",
    ),
    (Name::NoPlace, Texts::Declare, Index::Idle, "create_file"),
    (
        Name::NoPlace,
        Texts::Declare,
        Index::Last,
        "add_function add_class add_interface add_type_alias add_enum add_variable",
    ),
    (Name::NoPlace, Texts::Both, Index::Read, "insert_text"),
    (Name::ForValue, Texts::Both, Index::Last, "add_namespace"),
    (Name::Binding, Texts::Both, Index::Last, "add_import add_named_import"),
    (Name::ForCode, Texts::Both, Index::Last, "add_export_declaration add_named_reexport"),
    (Name::ForCode, Texts::Both, Index::Idle, "remove_import remove_named_import"),
    (Name::NoPart, Texts::Both, Index::Idle, "set_module_specifier"),
    (Name::NoPart, Texts::Neither, Index::Idle, "organize_imports fix_missing_imports fix_unused delete_file"),
];

impl Usage {
    pub fn takes_address(self) -> bool {
        self.name == Name::Address
    }

    pub fn of(action: &str) -> Option<Self> {
        let row = USAGES.iter().find(|(.., actions)| actions.split(' ').any(|known| known == action));
        row.map(|&(name, texts, index, _)| Self { name, texts, index })
    }
}
