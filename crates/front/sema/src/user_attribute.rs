//! Attributes that mean nothing to the compiler, kept as text for reflection.

use ir::RootSignatureText;
use syntax::ast::{self, ExprKind, UnaryOp};

use crate::{Attribute, AttributeKind, Checker};

/// In this scope an attribute is no misspelling, so it gets no warning.
pub(crate) const USER_SCOPE: &str = "user::";

impl Checker<'_> {
    /// Its strings are its name and then its arguments.
    pub(crate) fn user_attribute(&mut self, source: ast::Attribute) -> Attribute {
        let scope = source.scope.map(|scope| format!("{}::", self.text(scope))).filter(|it| it != USER_SCOPE);
        let name = scope.unwrap_or_default() + self.text(source.name.symbol);
        let arguments = self.ast.expr_lists[source.args].iter().map(|&arg| self.literal_text(arg));
        let strings = [name].into_iter().chain(arguments).map(|text| RootSignatureText { text, pieces: Vec::new() });
        let (numbers, spec_constants) = Default::default();
        Attribute {
            kind: AttributeKind::User,
            numbers,
            strings: strings.collect(),
            spec_constants,
            span: source.name.span,
        }
    }

    /// Nothing is looked up, since other compilers ignore the attribute whatever it holds. Empty for any other expression.
    fn literal_text(&mut self, id: ast::ExprId) -> String {
        match self.ast.exprs[id].kind {
            ExprKind::Number(word) | ExprKind::Name(word) => self.text(word).into(),
            ExprKind::Bool(truth) => truth.to_string(),
            ExprKind::String(tokens) => self.joined_string(tokens).text,
            ExprKind::Unary(UnaryOp::Minus, operand) => format!("-{}", self.literal_text(operand)),
            ExprKind::Call(callee, args) => {
                let args: Vec<_> = self.ast.expr_lists[args].iter().map(|&arg| self.literal_text(arg)).collect();
                format!("{}({})", self.literal_text(callee), args.join(", "))
            }
            _ => String::new(),
        }
    }
}
