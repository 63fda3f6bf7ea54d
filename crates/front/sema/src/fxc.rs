//! What FXC refuses and DXC accepts. In its dialect these are errors, so that a shader still builds with both.

use base::{Code, Diagnostic, List, Span, error};
use syntax::ast::{self, Modifiers};

use crate::{Checker, ExprId, ExprKind, Mode, Qualifiers, Storage, Switch, Type, Variable, VariableId};

impl Checker<'_> {
    #[inline]
    pub fn fxc_refuses(&mut self, is_wrong: bool, code: Code, span: Span, what: &str) {
        if is_wrong && self.options.dialect.fxc {
            let problem = error!(Declaration, span, "FXC's language does not allow {what}");
            self.report(Box::new(Diagnostic { code, ..*problem }));
        }
    }

    pub fn check_for_fxc(&mut self, id: VariableId, has_initializer: bool) {
        let Variable { ty, span, storage, init, modifiers, .. } = self.variables[id];
        match storage {
            _ if !self.options.dialect.fxc => {}
            Storage::Local => {
                let is_fixed = ty.has(Qualifiers::CONST) || self.types.as_object(ty).is_some_and(|it| it.is_patch());
                self.fxc_refuses(is_fixed && !has_initializer, Code::Initializer, span, "a constant without a value");
            }
            Storage::Param(mode) => {
                let has_default = has_initializer && mode != Mode::In;
                self.fxc_refuses(has_default, Code::Declaration, span, "a default for an output");
                let is_unsized = matches!(self.types.as_array(ty), Some((_, 0))) && !self.types.summary(ty).objects;
                let is_unsized = is_unsized && !modifiers.intersects(Modifiers::PRIMITIVE);
                self.fxc_refuses(is_unsized, Code::Incomplete, span, "a parameter that is an array without a length");
            }
            Storage::Uniform if let Some(init) = init => {
                let what = "a uniform's initializer to read another uniform";
                self.fxc_refuses(self.reads_uniform(init), Code::NotConstant, span, what);
            }
            _ => {}
        }
    }

    fn reads_uniform(&self, value: ExprId) -> bool {
        let mut reads = matches!(self.exprs[value].kind, ExprKind::Variable(_)) && self.is_uniform(value);
        self.for_each_operand(value, |operand| reads = reads || self.reads_uniform(operand));
        reads
    }

    pub fn check_cases_for_fxc(&mut self, switch: &Switch) {
        for case in &switch.cases {
            let span = self.stmts[case.body].span;
            self.fxc_refuses(case.falls_through, Code::Jump, span, "a case without 'break' or 'return' at its end");
        }
    }

    pub fn check_attributes_for_fxc(&mut self, list: List<ast::Attribute>) {
        let mut seen = base::HashSet::default();
        for it in self.ast.attributes[list].iter().filter(|_| self.options.dialect.fxc) {
            let is_repeated = !seen.insert(it.name.symbol);
            self.fxc_refuses(is_repeated, Code::Attribute, it.name.span, "an attribute twice");
        }
    }

    /// `choice` is the type in which the two values of a `?:` meet.
    pub fn check_condition_for_fxc(&mut self, test: Type, choice: Type, span: Span) {
        let shape = |ty: Type| (ty.rows().max(1), ty.columns());
        let differs = test.count() > 1 && choice.count() > 1 && shape(test) != shape(choice);
        self.fxc_refuses(differs, Code::Condition, span, "a condition of another shape than its values");
    }

    pub fn check_texel_for_fxc(&mut self, texel: Type, span: Span) {
        if self.options.dialect.fxc && !texel.is_numeric() {
            let is_mixed = self.types.leaves(texel).windows(2).any(|pair| pair[0].elem() != pair[1].elem());
            self.fxc_refuses(is_mixed, Code::InvalidType, span, "a texel of several scalar types");
            self.fxc_refuses(self.types.as_array(texel).is_some(), Code::InvalidType, span, "an array as a texel");
        }
    }
}
