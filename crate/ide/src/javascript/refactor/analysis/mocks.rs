//! A test's mocks of a module: `vi.mock("./mail", () => ({ send }))` and its kin in Jest, Bun and Node.

use oxc_ast::AstKind;
use oxc_ast::AstType::*;

use super::NodeRef;

const MOCKERS: [&str; 3] = ["vi", "jest", "mock"];
const METHODS: [&str; 5] = ["mock", "doMock", "unstable_mockModule", "setMock", "module"];

impl NodeRef<'_> {
    /// The specifier, if this is a call that mocks a module.
    pub fn mocked_module(self) -> Option<Self> {
        let AstKind::CallExpression(call) = self.kind() else { return None };
        let (object, method) = self.first_child().as_access()?;
        let mocker = object.as_access().map_or(object, |(_, key)| key);
        (MOCKERS.contains(&mocker.name()?) && METHODS.contains(&method.name()?)).then_some(())?;
        let argument = self.to(call.arguments.first()?.node_id());
        Some(argument.specifier().unwrap_or(argument)).filter(|it| it.is_string())
    }

    /// The mock, if this is a key of the object that stands in for the module.
    pub fn mock_of_key(self) -> Option<Self> {
        let value = self.owner().filter(|it| it.is(ObjectExpression))?.with_wrappers();
        let holder = value.parent();
        let is_named_exports = holder.is(ObjectProperty) && holder.first_child().name() == Some("namedExports");
        let call = match holder.kind().ty() {
            _ if is_named_exports => holder.parent().parent(),
            CallExpression => holder,
            ReturnStatement | ArrowFunctionExpression => value.ancestors().find(|it| it.is_function())?.parent(),
            _ => return None,
        };
        call.mocked_module().map(|_| call)
    }
}
