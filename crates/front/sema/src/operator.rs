//! Unary, binary, assignment and conditional operators.

use base::{Diagnostic, Result, Span, bail, error};
use ir::{Op, Scalar, fold};
use syntax::Leniency;
use syntax::Version;
use syntax::ast::{self, BinaryOp, UnaryOp};

use crate::Rules;
use crate::convert::{Cast, common_shape};
use crate::{Checker, Elem, ExprId, ExprKind, Qualifiers, Type, TypeKind};

fn operation(op: BinaryOp) -> Op {
    match op {
        BinaryOp::Mul => Op::Mul,
        BinaryOp::Div => Op::Div,
        BinaryOp::Rem => Op::Rem,
        BinaryOp::Add => Op::Add,
        BinaryOp::Sub => Op::Sub,
        BinaryOp::Shl => Op::Shl,
        BinaryOp::Shr => Op::Shr,
        BinaryOp::Lt => Op::Lt,
        BinaryOp::Gt => Op::Gt,
        BinaryOp::Le => Op::Le,
        BinaryOp::Ge => Op::Ge,
        BinaryOp::Eq => Op::Eq,
        BinaryOp::Ne => Op::Ne,
        BinaryOp::And | BinaryOp::LogicalAnd => Op::And,
        BinaryOp::Xor => Op::Xor,
        BinaryOp::Or | BinaryOp::LogicalOr => Op::Or,
    }
}

fn promoted(elem: Elem) -> Elem {
    if elem == Elem::Bool { Elem::I32 } else { elem }
}

impl Checker<'_> {
    /// An operation on literals gives a literal only if it can be done now.
    fn operate(&mut self, op: Op, operands: &[ExprId], ty: Type, span: Span) -> ExprId {
        let is_narrow = self.ty(operands[0]).elem() == Elem::LiteralInt && self.allows(Leniency::NarrowLiterals);
        let from = if is_narrow { Scalar::I32 } else { self.ty(operands[0]).elem().scalar() };
        let to = if is_narrow && ty.is_literal() { from } else { ty.elem().scalar() };
        let bits =
            |&operand: &ExprId| if let ExprKind::Const(bits) = self.exprs[operand].kind { Some(bits) } else { None };
        if let (Some(first), Some(last)) = (bits(&operands[0]), bits(&operands[operands.len() - 1]))
            && let Some(bits) = fold::component(op, from, to, &[first, last].map(|it| fold::truncate(from, it)))
        {
            let bits = if to == ty.elem().scalar() { bits } else { fold::convert(to, ty.elem().scalar(), bits) };
            return self.add(ExprKind::Const(bits), ty, span);
        }
        match *operands {
            [operand] => self.add(ExprKind::Unary(op, operand), ty, span),
            _ => self.add(ExprKind::Binary(op, operands[0], operands[1]), ty, span),
        }
    }

    pub fn unary(&mut self, op: UnaryOp, operand: ExprId, span: Span) -> Result<ExprId> {
        let mark = match op {
            UnaryOp::Plus => "+",
            UnaryOp::Minus => "-",
            UnaryOp::Not => "!",
            UnaryOp::Complement => "~",
            UnaryOp::Step { increment, .. } => ["--", "++"][usize::from(increment)],
        };
        if let Some(call) = self.overloaded(mark, &[operand], span)? {
            return Ok(call);
        }
        let is_step = matches!(op, UnaryOp::Step { .. });
        let ty = if is_step { self.ty(operand) } else { self.operand_type(operand) };
        if !ty.is_numeric() || op == UnaryOp::Complement && ty.elem().is_float() || is_step && ty.elem() == Elem::Bool {
            bail!(Operands, span, "'{mark}' does not apply to '{}'", self.show(self.ty(operand)));
        }
        let (op, elem) = match op {
            UnaryOp::Step { increment, postfix } => {
                self.write_to(operand)?;
                self.body.writes += 1;
                let one = self.add(ExprKind::Const(1), Type::scalar(Elem::LiteralInt), span);
                let (op, one) = (if increment { Op::Add } else { Op::Sub }, self.converted(one, ty.bare()));
                return Ok(self.add(
                    ExprKind::Update { op, target: operand, operand: one, gives_old: postfix },
                    ty,
                    span,
                ));
            }
            UnaryOp::Plus => return self.cast(operand, ty.with_elem(promoted(ty.elem())), span),
            UnaryOp::Minus => (Op::Neg, promoted(ty.elem())),
            UnaryOp::Complement => (Op::Not, promoted(ty.elem())),
            UnaryOp::Not => (Op::Not, Elem::Bool),
        };
        let operand = self.converted(operand, ty.with_elem(elem));
        Ok(self.operate(op, &[operand], ty.with_elem(elem), span))
    }

    /// An enum takes part as its number, unless it is scoped.
    #[inline]
    fn operand_type(&self, operand: ExprId) -> Type {
        let ty = self.ty(operand);
        match self.types.kind(ty) {
            TypeKind::Enum(id) if !self.types.enums[id].is_scoped => self.types.underlying(ty),
            _ => ty,
        }
    }

    #[cold]
    fn bad_operands(&self, mark: &str, left: ExprId, right: ExprId, span: Span) -> Box<Diagnostic> {
        error!(
            Operands,
            span,
            "'{mark}' does not apply to '{}' and '{}'",
            self.show(self.ty(left)),
            self.show(self.ty(right))
        )
    }

    /// The type in which a binary operator computes.
    fn operation_type(&self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> Result<Type> {
        use BinaryOp::*;
        let (a, b) = match (self.operand_type(left), self.operand_type(right)) {
            (a, b) if a.bare() == b.bare() && matches!(op, Lt | Gt | Le | Ge | Eq | Ne) => {
                (self.types.underlying(a), self.types.underlying(b))
            }
            both => both,
        };
        let shape = (a.is_numeric() && b.is_numeric())
            .then(|| if b.count() == 1 { Some(a) } else { common_shape(a, b) })
            .flatten();
        let shape = shape.ok_or_else(|| self.bad_operands(op.text(), left, right, span))?;
        let elem = a.elem().combine(b.elem());
        Ok(shape.with_elem(match op {
            Shl | Shr | And | Or | Xor if elem.is_float() => {
                return Err(self.bad_operands(op.text(), left, right, span));
            }
            Rem if elem == Elem::F64 && self.follows(Rules::DIRECT3D_LIMITS) => {
                bail!(Operands, span, "'%' does not apply to doubles")
            }
            Div | Rem if matches!(elem, Elem::Min16Int | Elem::Min12Int) && !self.allows(Leniency::LooseOperands) => {
                bail!(Operands, span, "signed integers of minimum precision cannot be divided; cast them to int")
            }
            LogicalAnd | LogicalOr => Elem::Bool,
            Shl | Shr if a.is_literal() && !b.is_literal() => {
                if b.elem() == Elem::U32 {
                    Elem::U32
                } else {
                    self.settled_elem(left)
                }
            }
            Shl | Shr => promoted(a.elem()),
            Eq | Ne => elem,
            _ => promoted(elem),
        }))
    }

    pub fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> Result<ExprId> {
        if !(self.ty(left).is_numeric() && self.ty(right).is_numeric())
            && let Some(call) = self.overloaded(op.text(), &[left, right], span)?
        {
            return Ok(call);
        }
        if matches!(op, BinaryOp::Eq | BinaryOp::Ne) && self.compares_whole(self.ty(left), self.ty(right)) {
            self.check_value_size(self.ty(left), span)?;
            return Ok(self.add(ExprKind::Binary(operation(op), left, right), Type::BOOL, span));
        }
        let ty = self.operation_type(op, left, right, span)?;
        if matches!(op, BinaryOp::Shl | BinaryOp::Shr) {
            self.warn_of_literal_shift(left, right, span);
        } else if ty.elem().is_float() && self.ty(left).elem() != self.ty(right).elem() {
            self.warn_of_narrowing(left, ty);
            self.warn_of_narrowing(right, ty);
        }
        let own = Some(self.ty(left).bare()).filter(|&own| !own.is_numeric() && own == self.ty(right).bare());
        let spelling = self.shared_spelling(left, right);
        let (left, right) = (self.narrowed(left, ty), self.narrowed(right, ty));
        if matches!(op, BinaryOp::LogicalAnd | BinaryOp::LogicalOr) && self.short_circuits() {
            if !ty.is_scalar() && ty.count() > 1 {
                bail!(Operands, span, "'{}' needs scalars; for vectors, use 'and' or 'or'", op.text());
            }
            let is_or = op == BinaryOp::LogicalOr;
            let decided = self.add(ExprKind::Const(is_or.into()), Type::BOOL, span);
            let (left, right) = (self.converted(left, Type::BOOL), self.converted(right, Type::BOOL));
            let (yes, no) = if is_or { (decided, right) } else { (right, decided) };
            return Ok(self.add(ExprKind::Conditional(left, yes, no), Type::BOOL, span));
        }
        let op = operation(op);
        let compares = matches!(op, Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge);
        let result =
            self.operate(op, &[left, right], if compares { ty.with_elem(Elem::Bool) } else { ty.with(spelling) }, span);
        if ty.is_literal() && compares && !matches!(self.exprs[result].kind, ExprKind::Const(_)) {
            let ty = ty.with_elem(self.settled_elem(left).combine(self.settled_elem(right)));
            self.exprs[result].kind = ExprKind::Binary(op, self.converted(left, ty), self.converted(right, ty));
        }
        // Two values of one enum give another.
        Ok(own.filter(|_| !compares && ty.elem() != Elem::Bool).map_or(result, |own| self.converted(result, own)))
    }

    fn compares_whole(&self, a: Type, b: Type) -> bool {
        let is_whole = || a.is_matrix() || matches!(self.types.kind(a), TypeKind::Array(..) | TypeKind::Record(_));
        self.allows(Leniency::WholeComparisons) && a.bare() == b.bare() && is_whole() && !self.types.summary(a).objects
    }

    /// With 16-bit types, arithmetic on `min16float` and its kin keeps that name, which overloads tell apart.
    #[inline]
    fn shared_spelling(&self, left: ExprId, right: ExprId) -> Qualifiers {
        let all = Qualifiers::WAS_MIN_16 | Qualifiers::WAS_MIN_10;
        let (a, b) = (self.ty(left), self.ty(right));
        let own = |ty: Type, other: Type| match ty.is_literal() && ty.elem().is_float() == other.elem().is_float() {
            true => all,
            false => ty.qualifiers() & all,
        };
        if a.has(all) || b.has(all) { own(a, b) & own(b, a) } else { Qualifiers::empty() }
    }

    fn short_circuits(&self) -> bool {
        self.since(Version::V2021) && !self.allows(Leniency::EagerLogic)
    }

    pub fn assign(&mut self, op: Option<BinaryOp>, target: ExprId, value: ast::ExprId, span: Span) -> Result<ExprId> {
        self.body.writes += 1;
        let ty = self.ty(target);
        let Some(op) = op else {
            self.write_to(target)?;
            let value =
                if self.allows(Leniency::ListsAsValues) { self.initializer(value, ty)? } else { self.expr(value)? };
            let value = self.convert(value, ty)?;
            return Ok(self.add(ExprKind::Assign(target, value), ty, span));
        };
        let value = self.expr(value)?;
        let computed = self.operation_type(op, target, value, span)?;
        self.write_to(target)?;
        let number = self.types.underlying(ty);
        if number.elem() == Elem::Bool
            && !matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
            && !self.allows(Leniency::LooseOperands)
        {
            bail!(Operands, span, "'{}=' does not apply to a bool", op.text());
        }
        if !self.can_convert(self.types.underlying(self.ty(value)), number, Cast::Implicit) {
            return Err(self.bad_operands(&format!("{}=", op.text()), target, value, span));
        }
        if !matches!(op, BinaryOp::Shl | BinaryOp::Shr) {
            self.warn_of_narrowing(value, number);
        }
        let operand = self.narrowed(value, number.with_elem(computed.elem()));
        Ok(self.add(ExprKind::Update { op: operation(op), target, operand, gives_old: false }, ty, span))
    }

    /// A condition, as a bool.
    pub fn truth(&mut self, value: ExprId) -> Result<ExprId> {
        let ty = self.operand_type(value);
        if !ty.is_numeric() || ty.count() > 1 && !self.allows(Leniency::VectorConditions) {
            bail!(Condition, self.span(value), "a condition must be a scalar, not '{}'", self.show(ty));
        }
        Ok(self.converted(value, Type::BOOL))
    }

    pub fn conditional(&mut self, condition: ExprId, yes: ExprId, no: ExprId, span: Span) -> Result<ExprId> {
        let (test, a, b) = (self.operand_type(condition), self.ty(yes).bare(), self.ty(no).bare());
        if test.is_numeric() && test.count() > 1 && self.short_circuits() {
            bail!(Condition, self.span(condition), "'?:' needs a scalar condition; for vectors, use 'select'");
        }
        let is_enum = matches!(self.types.kind(a), TypeKind::Enum(_));
        if self.operand_type(yes).is_numeric() && !(is_enum && a == b) {
            return self.choice(condition, yes, no, self.short_circuits(), span);
        }
        let is_object = |ty| matches!(self.types.kind(ty), TypeKind::Object(_));
        let ty = match () {
            _ if is_object(b) && self.types.kind(a) == TypeKind::Heap => b,
            _ if is_object(a) || a == b && (is_enum || a == Type::VOID || self.allows(Leniency::LooseOperands)) => a,
            _ if self.types.kind(a) == TypeKind::Heap && a == b => a,
            _ => return Err(self.bad_operands("?:", yes, no, span)),
        };
        let (condition, yes, no) = (self.truth(condition)?, self.convert(yes, ty)?, self.convert(no, ty)?);
        Ok(self.add(ExprKind::Conditional(condition, yes, no), ty, span))
    }

    /// `?:` or `select` of numbers.
    pub fn choice(&mut self, condition: ExprId, yes: ExprId, no: ExprId, is_lazy: bool, span: Span) -> Result<ExprId> {
        let [test, a, b] = [condition, yes, no].map(|operand| self.operand_type(operand));
        let shape = [test, a, b].iter().all(|ty| ty.is_numeric()).then(|| common_shape(common_shape(a, b)?, test));
        let shape = shape.flatten().ok_or_else(|| self.bad_operands("?:", yes, no, span))?;
        self.check_condition_for_fxc(test, common_shape(a, b).unwrap_or(shape), self.span(condition));
        // From HLSL 202x, a choice between floats takes the more precise type as it is.
        let ty = shape.with_elem(match [a.elem(), b.elem()] {
            [a, b] if a.is_float() && b.is_float() && self.since(Version::V202x) => {
                std::cmp::max_by_key(a, b, |it| it.rank())
            }
            [a, b] => a.combine(b),
        });
        let condition =
            self.converted(condition, if test.count() == 1 { Type::BOOL } else { ty.with_elem(Elem::Bool) });
        let (yes, no) = (self.narrowed(yes, ty), self.narrowed(no, ty));
        if let [ExprKind::Const(truth), ExprKind::Const(_), ExprKind::Const(_)] =
            [condition, yes, no].map(|it| self.exprs[it].kind)
        {
            return Ok(if truth != 0 { yes } else { no });
        }
        let kind =
            if is_lazy { ExprKind::Conditional(condition, yes, no) } else { ExprKind::Select(condition, yes, no) };
        Ok(self.add(kind, ty, span))
    }
}
