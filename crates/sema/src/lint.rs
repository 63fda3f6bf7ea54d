//! Warnings about code that compiles. Each is given only where DXC gives one, so that `-WX` builds keep passing.

use base::{Code, Span, warning};
use ir::fold;
use syntax::Version;
use syntax::ast::Name;

use crate::{Checker, Elem, ExprId, ExprKind, Type};

/// The bits that DXC counts when it asks whether a conversion loses some.
fn width(elem: Elem) -> u8 {
    match elem.rank() {
        15 | 31 => elem.rank() + 1,
        rank => rank,
    }
}

impl Checker<'_> {
    /// For an implicit conversion to another scalar type.
    pub fn warn_of_loss(&mut self, value: ExprId, to: Type) {
        let (from, span) = (self.ty(value), self.span(value));
        if !from.is_numeric() || !to.is_numeric() || to.elem() == Elem::Bool || self.options.dialect.glslang {
            return;
        }
        if let (ExprKind::Const(bits), Elem::LiteralFloat) = (self.exprs[value].kind, from.elem()) {
            let number = fold::to_float(from.elem().scalar(), bits);
            if to.is_scalar() && to.elem().is_integer() && number.fract() > 0.0 && self.is_one_token(value) {
                self.report(warning!(
                    LiteralConversion,
                    span,
                    "{number} becomes {} as a '{}'",
                    number.trunc(),
                    self.show(to)
                ));
            }
        } else if width(from.elem()) > width(to.elem())
            && !to.is_literal()
            && self.context.diagnostics.wants(Code::Truncation)
            && matches!(self.exprs[self.root(value)].kind, ExprKind::Variable(id) if self.variables[id].value.is_none())
        {
            let (from, to) = (self.show(from), self.show(to));
            self.report(warning!(
                Truncation,
                span,
                "conversion from larger type '{from}' to smaller type '{to}' may lose data"
            ));
        }
    }

    /// Whether a constant was written as it is, and not folded from several.
    fn is_one_token(&self, value: ExprId) -> bool {
        !self.span(value).start.in_macro() && self.numbers.binary_search(&value).is_ok()
    }

    pub fn warn_if_unused(&mut self, statement: ExprId) {
        let crate::Expr { kind, ty, span } = self.exprs[statement];
        let is_read = matches!(kind, ExprKind::Variable(_) | ExprKind::Binary(..)) && ty.is_scalar();
        if is_read
            && !span.start.in_macro()
            && !span.end.in_macro()
            && !self.scopes.all[self.scope].in_template
            && !self.options.dialect.glslang
        {
            self.report(warning!(UnusedValue, span, "the result of this expression is not used"));
        }
    }

    pub fn warn_of_literal_shift(&mut self, value: ExprId, count: ExprId, span: Span) {
        if self.ty(value).is_literal()
            && !self.since(Version::V202x)
            && self.ty(count).elem() == Elem::I32
            && self.is_one_token(value)
            && matches!(self.exprs[count].kind, ExprKind::Variable(id) if self.variables[id].value.is_none())
            && !self.options.dialect.glslang
        {
            self.report(warning!(
                LiteralShift,
                span,
                "the type of this shift is ambiguous; give the literal a suffix such as 'u'"
            ));
        }
    }

    pub fn warn_of_loop_variable(&mut self, name: Name, earlier: Span) {
        let problem = warning!(
            ForRedefinition,
            name.span,
            "'{}' is declared again; the later one will be used",
            self.text(name.symbol)
        );
        self.report(problem.label(earlier, "first declared here"));
    }
}
