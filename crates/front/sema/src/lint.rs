//! Warnings about code that compiles. Each is given only where DXC gives one, so that `-WX` builds keep passing.

use base::{Code, Diagnostic, HashMap, Span, warning};
use ir::{Effect, Op, fold};
use syntax::Leniency;
use syntax::Version;
use syntax::ast::Name;

use crate::intrinsic::{Formula, How};
use crate::{Attribute, AttributeKind, Checker, Elem, ExprId, ExprKind, FunctionId, Qualifiers, Type, VariableId};

/// The bits that DXC counts when it asks whether a conversion loses some.
fn width(elem: Elem) -> u8 {
    match elem.rank() {
        15 | 31 => elem.rank() + 1,
        rank => rank,
    }
}

impl Checker<'_> {
    /// For a warning that glslang does not give, and that each instance of a template would repeat.
    #[cold]
    pub fn warn_once(&mut self, problem: Box<Diagnostic>) {
        let mut earlier = self.context.diagnostics.as_slice().iter().rev().take(64);
        if !self.allows(Leniency::NoLints) && !earlier.any(|it| problem.repeats(it)) {
            self.report(problem);
        }
    }

    /// For an implicit conversion to another scalar type.
    pub fn warn_of_loss(&mut self, value: ExprId, to: Type) {
        let (from, span) = (self.ty(value), self.span(value));
        let ExprKind::Const(bits) = self.exprs[value].kind else { return self.warn_of_narrowing(value, to) };
        if !from.is_literal() || !to.is_scalar() || !to.elem().is_integer() || !self.is_one_token(value) {
            return;
        }
        let (source, target) = (from.elem().scalar(), to.elem().scalar());
        if source.is_float() {
            let number = fold::to_float(source, bits);
            if number.fract() > 0.0 {
                let problem =
                    warning!(LiteralConversion, span, "{number} becomes {} as a '{}'", number.trunc(), self.show(to));
                self.warn_once(problem);
            }
        } else if !target.is_min_precision() && bits.checked_shr(target.bits()).is_some_and(|rest| rest != 0) {
            let kept = fold::to_integer(target, fold::convert(source, target, bits));
            self.warn_once(warning!(ConstantConversion, span, "{bits} becomes {kept} as a '{}'", self.show(to)));
        }
    }

    #[inline]
    pub fn warn_of_narrowing(&mut self, value: ExprId, to: Type) {
        let from = self.ty(value);
        if from.is_numeric()
            && to.is_numeric()
            && width(from.elem()) > width(to.elem())
            && !to.is_literal()
            && to.elem() != Elem::Bool
            && self.context.diagnostics.wants(Code::Truncation)
            && self.constant(value).is_none()
        {
            let (from, to, span) = (self.show(from), self.show(to), self.span(value));
            self.warn_once(warning!(
                Truncation,
                span,
                "conversion from larger type '{from}' to smaller type '{to}' may lose data"
            ));
        }
    }

    /// The resource's own declaration decides how it is accessed, whatever a copy's says.
    pub fn warn_of_coherence(&mut self, value: ExprId, to: Type) {
        let (had, has) = (self.ty(value).has(Qualifiers::COHERENT), to.has(Qualifiers::COHERENT));
        let is_resource = || self.types.as_object(self.types.innermost(to)).is_some_and(|it| it.node().is_none());
        if had != has && is_resource() && matches!(self.exprs[self.root(value)].kind, ExprKind::Variable(_)) {
            let change = if had { "loses" } else { "adds" };
            self.warn_once(warning!(Truncation, self.span(value), "this conversion {change} 'globallycoherent'"));
        }
    }

    /// Whether a constant was written as it is, and not folded from several.
    fn is_one_token(&self, value: ExprId) -> bool {
        !self.span(value).start.in_macro() && self.numbers.binary_search(&value).is_ok()
    }

    /// `whole` includes any parentheses.
    pub fn warn_if_unused(&mut self, value: ExprId, whole: Span) {
        let span = self.span(value);
        if self.is_only_a_value(value)
            && ![span.start, span.end, whole.start].iter().any(|it| it.in_macro())
            && !self.scopes.all[self.scope].in_template
        {
            self.warn_once(match self.exprs[value].kind {
                ExprKind::Binary(Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge, ..) => {
                    warning!(UnusedComparison, span, "the result of this comparison is not used")
                }
                _ => warning!(UnusedValue, span, "the result of this expression is not used"),
            });
        }
    }

    /// Whether the last step of an expression has no effect.
    fn is_only_a_value(&self, value: ExprId) -> bool {
        use ExprKind::*;
        match self.exprs[value].kind {
            _ if !self.ty(value).is_numeric() => false,
            Binary(Op::And | Op::Or, a, b) if self.ty(a).elem() == Elem::Bool => self.is_only_a_value(b),
            Const(_) | Variable(_) | Unary(..) | Binary(..) | Construct(_) => true,
            Swizzle(last, _) | Field(last, _) | Convert(last) | Comma(_, last) => self.is_only_a_value(last),
            Conditional(_, a, b) | Select(_, a, b) => self.is_only_a_value(a) && self.is_only_a_value(b),
            Intrinsic(row, args) => {
                let is_pure = match row.how {
                    How::Op(op, _) => op.effect() == Effect::Pure && op.is_componentwise(),
                    How::Texture(op, _) => matches!(op, Op::Sample | Op::SampleAt | Op::TexelLoad | Op::Gather),
                    how => matches!(how, How::Formula(formula) if formula != Formula::WaveMatch),
                };
                is_pure && self.expr_lists[args].iter().all(|&arg| !matches!(self.exprs[arg].kind, Out(_)))
            }
            _ => false,
        }
    }

    /// Ends a whole expression, of whose writes `harmless` cannot be out of order.
    #[inline]
    pub fn warn_of_order(&mut self, value: ExprId, harmless: u32) {
        if std::mem::take(&mut self.body.writes) > harmless
            && let Err(id) = self.accesses(value)
        {
            let name = self.text(self.variables[id].name);
            let problem = warning!(Unsequenced, self.span(value), "'{name}' is changed and used here in no set order");
            self.warn_once(problem);
        }
    }

    /// The whole variables that an expression uses, and whether it changes them. Fails with one whose uses clash.
    fn accesses(&self, value: ExprId) -> Result<HashMap<VariableId, bool>, VariableId> {
        use ExprKind::*;
        let kind = self.exprs[value].kind;
        let variable = |id: ExprId| if let Variable(id) = self.exprs[id].kind { Some(id) } else { None };
        let (target, is_ordered) = match kind {
            Variable(id) => return Ok([(id, false)].into_iter().collect()),
            // These name a place, and do not read it.
            Out(base) | Swizzle(base, _) | Field(base, _) if variable(base).is_some() => return Ok(HashMap::default()),
            Assign(target, _) | Update { target, .. } => (variable(target), false),
            Binary(Op::And | Op::Or, a, _) => (None, self.ty(a).elem() == Elem::Bool),
            _ => (None, matches!(kind, Conditional(..) | Select(..) | Comma(..))),
        };
        let (mut operands, mut all) = (Vec::new(), HashMap::default());
        self.for_each_operand(value, |operand| operands.push(operand));
        for &operand in &operands[usize::from(target.is_some())..] {
            let mut more = self.accesses(operand)?;
            if more.len() > all.len() {
                std::mem::swap(&mut more, &mut all);
            }
            for (id, changes) in more {
                match all.insert(id, changes) {
                    Some(changed) if (changed || changes) && !is_ordered => return Err(id),
                    Some(true) => _ = all.insert(id, true),
                    _ => {}
                }
            }
        }
        if let Some(id) = target {
            if matches!(self.exprs[operands[1]].kind, Update { target, gives_old: true, .. } if variable(target) == Some(id))
            {
                return Err(id);
            }
            all.insert(id, true);
        }
        Ok(all)
    }

    /// In a library, only `[shader]` makes a function an entry point.
    pub fn warn_of_idle_attributes(&mut self, id: FunctionId) {
        use AttributeKind::*;
        let is_for_entries = |it: &&Attribute| {
            matches!(
                it.kind,
                NumThreads
                    | WaveSize
                    | GroupSharedLimit
                    | EarlyDepthStencil
                    | RootSignature
                    | MaxVertexCount
                    | Domain
                    | PatchConstantFunc
                    | NodeLaunch
            )
        };
        if let Some(attribute) = self.functions[id].details.attributes.0.iter().find(is_for_entries) {
            let name = attribute.kind.name();
            self.warn_once(warning!(MisplacedAttribute, attribute.span, "'{name}' is ignored without [shader(…)]"));
        }
    }

    pub fn warn_of_literal_shift(&mut self, value: ExprId, count: ExprId, span: Span) {
        if self.ty(value).is_literal()
            && !self.since(Version::V202x)
            && !self.ty(count).is_literal()
            && self.ty(count).is_numeric()
            && !self.scopes.all[self.scope].in_template
            && !self.allows(Leniency::NoLints)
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
