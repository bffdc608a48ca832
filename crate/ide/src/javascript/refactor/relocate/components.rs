//! What cannot leave a Vue or Svelte component.

use oxc_ast::AstType::*;
use syntax::component::Framework;
use text::Result;

use super::plan::Planner;
use crate::javascript::refactor::analysis::NodeRef;
use crate::javascript::refactor::conflicts::refuse_at;

impl<'i> Planner<'_, 'i> {
    pub fn check_component(&mut self, code: &[NodeRef<'i>]) -> Result<()> {
        let (source, own, name) = (self.source, self.declaration, &self.moved.name);
        let Some(component) = &source.component else { return Ok(()) };
        let is_of_instance = |node: NodeRef| component.script_around(&node.span()).is_some_and(|it| it.is_instance);
        let is_prop = component.framework == Framework::Svelte && self.plan.is_exported && !self.plan.is_type;
        let advice = ". Leave it in the component.";
        refuse_at(
            Some(own).filter(|&it| is_prop && is_of_instance(it)),
            &format!("`{name}` is a prop, declared"),
            advice,
        )?;
        let is_stranded = |node: &NodeRef<'i>| match node.binding() {
            Some(other) => {
                other.is_top_level()
                    && !other.symbol_flags().is_import()
                    && !self.is_moved(other)
                    && is_of_instance(other)
            }
            None => node.is_unbound() && source.may_provide(*node),
        };
        if let Some(node) = code.iter().copied().find(is_stranded) {
            let advice = match node.is_unbound() {
                true => advice,
                false => ". Move that first, or make it a parameter.",
            };
            refuse_at(
                Some(node),
                &format!("The code needs `{}`, which only the component has,", node.source()),
                advice,
            )?;
        }
        let makes_object = |node: &NodeRef| {
            node.is_any(&[CallExpression, NewExpression, ObjectExpression, ArrayExpression])
                && !node.ancestors().any(NodeRef::is_function)
        };
        if is_of_instance(own) && code.iter().any(makes_object) {
            let warning =
                format!("`{name}` ({own}) was made anew for each instance of the component. Now they all share one.");
            self.plan.warnings.push(warning);
        }
        Ok(())
    }
}
