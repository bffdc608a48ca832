//! A body that is one expression, which becomes a block when it needs statements.

use symbols::{Kind, function_parts};
use syntax::Node;
use syntax::spec::ExpressionBodies;
use text::{Result, Span, Text};

use super::{AnyBody, Body, new_braces};
use crate::{Change, Fragments, Replacement, Shape, Snippet, Target, first_word};

pub struct Expression<'a> {
    target: &'a Target<'a>,
    spec: &'static ExpressionBodies,
    expression: Node<'a>,
    /// With the mark before it and the `;` after it, if those go when it becomes a block.
    span: Span,
}

impl<'a> Expression<'a> {
    /// `body` is the expression, or a clause that has it as its `@expression`.
    pub fn of(target: &'a Target<'a>, body: Node<'a>) -> Option<AnyBody<'a>> {
        let document = target.document;
        let spec = document.language.spec.editing.expression_bodies.as_ref()?;
        let clause = document.query_capturing("symbols", "expression").matches_at(body, &document.text).pop();
        let end = body.next_sibling().filter(|next| next.kind() == ";" && clause.is_some()).unwrap_or(body);
        let expression = clause.and_then(|found| found.get("expression")).unwrap_or(body);
        Some(Box::new(Self { target, spec, expression, span: body.start_byte()..document.span(end).end }))
    }

    fn return_type(&self) -> Option<&'a str> {
        let document = self.target.document;
        function_parts(document, self.target.function().ok()?).return_type.map(|it| document.source(it))
    }

    /// Whether the expression's value is the function's result. None if only types could tell.
    fn gives_result(&self) -> Option<bool> {
        let (document, symbol) = (self.target.document, self.target.symbol);
        let head = || document.part(&(symbol.node.start..self.span.start)).split_whitespace();
        let is_void = |written: &str| {
            self.spec.void_types.has(written)
                || head().any(|word| self.spec.void_types.has(&format!("{word} {written}")))
        };
        match symbol.kind {
            _ if self.spec.value == self.spec.effect => Some(true),
            _ if first_word(document.source(self.expression)) == "throw" => Some(false),
            Kind::Getter => Some(true),
            Kind::Setter | Kind::Constructor => Some(false),
            _ => self.return_type().map(|written| !is_void(written)),
        }
    }

    /// The keyword of the accessor that the block needs, if the target is a property.
    fn accessor(&self) -> Option<&'static str> {
        self.spec
            .getter
            .as_deref()
            .filter(|_| self.target.symbol.binding == Some(Kind::Property) && self.target.symbol.kind == Kind::Getter)
    }

    fn block(&self, parts: &[&str]) -> Change {
        let (document, unit) = (self.target.document, self.target.document.unit());
        let function = self.target.symbol.function.as_ref().unwrap_or(&self.span);
        let indent = document.text.indent_at(function.start);
        let fitted = |indent: &str| {
            parts.iter().map(|part| document.fit(part, indent)).collect::<Vec<_>>().join(&format!("\n{indent}"))
        };
        let inner = format!("{indent}{unit}");
        let content = match self.accessor() {
            Some(keyword) => {
                let (open, deeper) = (new_braces::opening(document, &inner), format!("{inner}{unit}"));
                format!("{keyword}{open}\n{deeper}{}\n{inner}}}", fitted(&deeper))
            }
            None => fitted(&inner),
        };
        new_braces::new_braces(document, &self.span, indent, &content).into()
    }

    fn is_expression(&self, code: &str) -> Result<bool> {
        let document = self.target.document;
        Ok(first_word(code) != "return"
            && !code.is_empty()
            && !code.ends_with(';')
            && document.language.code_end(code) == code.len()
            && Snippet::parse(document, "expression", "", code)?.is_whole())
    }
}

impl<'a> Body<'a> for Expression<'a> {
    fn statements(&self) -> Vec<Node<'a>> {
        vec![self.expression]
    }

    fn end(&self) -> usize {
        usize::from(self.gives_result() != Some(true))
    }

    fn set(&self, code: &str) -> Result<Change> {
        let (document, language, symbol) = (self.target.document, self.target.document.language, self.target.symbol);
        let is_clause = self.span.start < self.expression.start_byte();
        // With a block, such a function would no longer take its type from its value.
        let infers_type = is_clause
            && matches!(symbol.kind, Kind::Function | Kind::Method)
            && !language.spec.editing.marks.return_type.is_empty()
            && self.return_type().is_none();
        let returned = code.trim().strip_prefix("return ").map(|rest| rest.trim_end_matches(';').trim_start());
        let single = returned.filter(|_| infers_type || self.accessor().is_some()).unwrap_or(code.trim());
        if self.is_expression(single)? {
            let span = document.span(self.expression);
            let fitted =
                document.fit(if single == code.trim() { code } else { single }, document.text.indent_at(span.start));
            return Ok(Replacement::new(span, fitted).shaped(Shape::Node).into());
        }
        Ok(self.block(&[code]).warning_if(
            infers_type && language.words(code).contains(&"return"),
            format!(
                "`{}` took its type from its expression. If it still has a result, use set_return_type.",
                symbol.address()
            ),
        ))
    }

    fn insert(&self, position: usize, code: &str) -> Result<Change> {
        let (document, span) = (self.target.document, self.target.document.span(self.expression));
        let has_comment = document.tokens(&(self.span.start..span.start)).any(|token| !token.is_code());
        let Some(gives_result) = self.gives_result().filter(|_| !has_comment) else {
            return Err(self
                .target
                .unsupported("has a body that is one expression. Give all its statements to set_body."));
        };
        let form = if gives_result { &self.spec.value } else { &self.spec.effect };
        let old = format!("{}{}", document.text.indent_at(span.start), form.replace('$', document.part(&span)));
        Ok(if position == 0 { self.block(&[code, &old]) } else { self.block(&[&old, code]) })
    }

    fn remove(&self, _position: usize) -> Change {
        self.block(&[])
    }
}
