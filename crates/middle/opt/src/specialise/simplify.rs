//! Constant folding and algebraic rules.

use ir::{Op, Scalar, Ty, Value, Values, fold, power};

use super::Specialiser;
use crate::algebra::{self, Simpler};

impl Specialiser<'_> {
    /// A simpler value that equals an operation on real values. It may also put the operands in a standard order.
    pub(super) fn simplify(&mut self, op: Op, ty: Ty, args: &mut [Value]) -> Option<Value> {
        let is_constant = !args.is_empty() && args.iter().all(|&arg| self.b.is_constant(arg));
        if !op.is_componentwise() {
            return if is_constant { self.fold_whole(op, ty, args) } else { self.simplify_whole(op, ty, args) };
        }
        if is_constant && let Some(constant) = self.b.fold_components(op, ty, args) {
            return Some(constant);
        }

        if algebra::commutes(op) {
            let rank = |value| (self.b.is_constant(value), value);
            if rank(args[0]) > rank(args[1]) {
                args.swap(0, 1);
            }
        }
        match *args {
            [a] => self.unary(op, ty, a),
            [a, b] => self.binary(op, ty, a, b),
            [a, b, c] => self.ternary(op, ty, a, b, c),
            _ => None,
        }
    }

    /// The bits that every component of a constant has.
    fn uniform_bits(&self, value: Value) -> Option<u64> {
        let first = self.b.component_bits(value, 0)?;
        self.b.args(value).iter().all(|&member| self.b[member].imm == first).then_some(first)
    }

    fn number_in(&self, value: Value) -> Option<f64> {
        let (bits, scalar) = (self.uniform_bits(value)?, self.b.ty(value).component());
        Some(fold::to_float(Scalar::F64, fold::convert(scalar, Scalar::F64, bits)))
    }

    fn identity(&mut self, op: Op, ty: Ty, args: &[Value]) -> Option<Value> {
        let known = [1, 2].map(|at| self.uniform_bits(*args.get(at)?));
        Some(match algebra::identity(op, self.b.ty(args[0]).component(), known, self.is_fast)? {
            Simpler::Operand(at) => args[at],
            Simpler::Zero => self.b.zero(ty),
            Simpler::Apply(op, picks) => self.emit(op, ty, &Values::from_iter(picks.iter().map(|&at| args[at])), 0),
            Simpler::With(..) => return None,
        })
    }

    /// The operand of `value`, if it is an `op`.
    fn under(&self, op: Op, value: Value) -> Option<Value> {
        (self.b[value].op == op).then(|| self.b.args(value)[0])
    }

    fn unary(&mut self, op: Op, ty: Ty, a: Value) -> Option<Value> {
        let (from, to) = (self.b.ty(a).component(), ty.component());
        match op {
            Op::Convert | Op::Bitcast if from == to => Some(a),
            Op::Convert | Op::Bitcast => {
                let inner = self.under(Op::Convert, a).or(self.under(Op::Bitcast, a))?;
                let (inner_op, first) = (self.b[a].op, self.b.ty(inner).component());
                let keeps_bits = |op, x: Scalar, y: Scalar| {
                    let is_plain = |it: Scalar| it.is_integer() && !it.is_min_precision();
                    op == Op::Bitcast || is_plain(x) && is_plain(y) && x.bits() == y.bits()
                };
                if keeps_bits(inner_op, first, from) && keeps_bits(op, from, to) {
                    Some(self.emit(
                        if first.is_float() || to.is_float() { Op::Bitcast } else { Op::Convert },
                        ty,
                        &[inner],
                        0,
                    ))
                } else if op == Op::Convert && inner_op == Op::Convert {
                    let is_exact = first == Scalar::Bool
                        || first == to && first.is_float() == from.is_float() && from.bits() > first.bits();
                    (is_exact && from != Scalar::Bool).then(|| self.emit(Op::Convert, ty, &[inner], 0))
                } else {
                    None
                }
            }
            Op::Neg => self.under(op, a),
            Op::Not => self.under(op, a).or_else(|| {
                let opposite = opposite(self.b[a].op)?;
                let [x, y] = *self.b.args(a) else { return None };
                let is_total = matches!(opposite, Op::Eq | Op::Ne) || !self.b.ty(x).component().is_float();
                is_total.then(|| self.emit(opposite, ty, &[x, y], 0))
            }),
            Op::Abs if !to.is_float() && !to.is_signed() => Some(a),
            Op::Abs | Op::Saturate | Op::Floor | Op::Ceil | Op::Trunc | Op::Round => self.under(op, a).map(|_| a),
            _ => None,
        }
    }

    /// FXC's reading of a `!` in the source. The negations that the optimiser makes, which later rounds meet, stay exact.
    pub(super) fn inverts_comparisons(&self) -> bool {
        self.b.quirks.contains(ir::Quirks::INVERTED_COMPARISONS)
            && self.round.is_first
            && self.is_fast
            && self.policy.optimise
    }
    pub(super) fn invert_comparison(&mut self, ty: Ty, truth: Value) -> Option<Value> {
        let (opposite, &[x, y]) = (opposite(self.b[truth].op)?, self.b.args(truth)) else { return None };
        (self.b.ty(x).component() != Scalar::F64).then(|| self.emit(opposite, ty, &[x, y], 0))
    }

    fn binary(&mut self, op: Op, ty: Ty, a: Value, b: Value) -> Option<Value> {
        let scalar = self.b.ty(a).component();
        let is_exact = !scalar.is_float() || self.is_fast;
        if op == Op::Pow
            && let Some(exponent) = self.b.whole_exponent(b)
        {
            let one = self.b.number(ty, 1.0);
            let product = power::product(a, exponent.unsigned_abs(), |x, y| self.same(Op::Mul, x, y)).unwrap_or(one);
            return Some(if exponent < 0 { self.same(Op::Div, one, product) } else { product });
        }
        if op == Op::Div
            && self.is_fast
            && self.b.quirks.contains(ir::Quirks::RECIPROCAL_DIVISORS)
            && scalar.is_float()
            && scalar != Scalar::F64
            && let one = self.b.number(ty, 1.0)
            && let Some(reciprocal) = self.b.fold_components(op, ty, &[one, b])
        {
            return Some(self.same(Op::Mul, a, reciprocal));
        }
        if a == b {
            return match op {
                Op::And | Op::Or | Op::Min | Op::Max => Some(a),
                Op::Sub | Op::Xor | Op::Ne | Op::Lt | Op::Gt if !scalar.is_float() => Some(self.b.zero(ty)),
                Op::Eq | Op::Le | Op::Ge if !scalar.is_float() => Some(self.b.number(ty, 1.0)),
                _ => None,
            };
        }
        if matches!(op, Op::And | Op::Or) && scalar == Scalar::Bool && self.are_opposite(a, b) {
            return Some(self.b.number(ty, f64::from(op == Op::Or)));
        }
        if self.b.is_zero(a) && is_exact {
            match op {
                Op::Sub if scalar.is_float() || scalar.is_signed() => return Some(self.emit(Op::Neg, ty, &[b], 0)),
                Op::Shl | Op::Shr => return Some(a),
                _ => {}
            }
        }
        if let Some(truth) = self.decide(op, a, b) {
            return Some(self.b.bool(truth));
        }
        if let Some(chosen) = self.fold_choice(op, ty, [a, b]) {
            return Some(chosen);
        }
        let number = self.number_in(b)?;
        let (is_zero, is_one, is_unsigned) = (number == 0.0, number == 1.0, scalar.is_integer() && !scalar.is_signed());
        match op {
            _ if let Some(simpler) = self.identity(op, ty, &[a, b]) => Some(simpler),
            Op::Lt | Op::Ge if is_zero && is_unsigned => Some(self.b.number(ty, f64::from(op == Op::Ge))),
            Op::Eq | Op::Ne if is_zero || is_one => {
                let truth = if scalar == Scalar::Bool { a } else { self.under(Op::Convert, a)? };
                let keeps = (op == Op::Eq) == is_one;
                (self.b.ty(truth) == ty).then(|| if keeps { truth } else { self.emit(Op::Not, ty, &[truth], 0) })
            }
            // Two constants in a chain become one.
            Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor if scalar.is_integer() && self.b[a].op == op => {
                let [x, first] = *self.b.args(a) else { return None };
                let both = self.b.fold_components(op, ty, &[first, b])?;
                Some(self.emit(op, ty, &[x, both], 0))
            }
            _ => None,
        }
    }

    fn are_opposite(&self, a: Value, b: Value) -> bool {
        let compared = self.b.args(a);
        let is_inverse = opposite(self.b[a].op) == Some(self.b[b].op) && compared == self.b.args(b);
        is_inverse && !self.b.ty(compared[0]).component().is_float() || self.under(Op::Not, b) == Some(a)
    }

    /// An operation on a constant and a choice between two constants is a choice between its results.
    fn fold_choice(&mut self, op: Op, ty: Ty, args: [Value; 2]) -> Option<Value> {
        let at = (0..2).find(|&at| self.b[args[at]].op == Op::Select && self.b.is_constant(args[1 - at]))?;
        let [condition, yes, no] = *self.b.args(args[at]) else { return None };
        let [yes, no] = [yes, no].map(|choice| {
            let mut args = args;
            args[at] = choice;
            self.b.fold_components(op, ty, &args)
        });
        Some(self.emit(Op::Select, ty, &[condition, yes?, no?], 0))
    }

    fn ternary(&mut self, op: Op, ty: Ty, a: Value, b: Value, c: Value) -> Option<Value> {
        let is_exact = !ty.component().is_float() || self.is_fast;
        match op {
            Op::Select => self.simplify_select(ty, a, b, c),
            Op::Lerp if is_exact && a == b => Some(a),
            _ => self.identity(op, ty, &[a, b, c]),
        }
    }

    fn simplify_select(&mut self, ty: Ty, condition: Value, yes: Value, no: Value) -> Option<Value> {
        if yes == no {
            return Some(yes);
        } else if self.b.is_constant(condition) {
            return Some(self.build(ty, |it, at| {
                let is_true = it.b.component_bits(condition, at as usize) != Some(0);
                it.member(if is_true { yes } else { no }, at)
            }));
        } else if let Some(opposite) = self.under(Op::Not, condition) {
            return Some(self.emit(Op::Select, ty, &[opposite, no, yes], 0));
        } else if ty.component() != Scalar::Bool {
            return None;
        }
        let (op, negates, other) = match (self.uniform_bits(yes), self.uniform_bits(no)) {
            (Some(1), _) => (Op::Or, false, no),
            (_, Some(0)) => (Op::And, false, yes),
            (Some(_), _) => (Op::And, true, no),
            (_, Some(_)) => (Op::Or, true, yes),
            _ if yes == condition => (Op::Or, false, no),
            _ if no == condition => (Op::And, false, yes),
            _ => return None,
        };
        let condition = if negates { self.emit(Op::Not, ty, &[condition], 0) } else { condition };
        Some(self.emit(op, ty, &[condition, other], 0))
    }

    fn simplify_whole(&mut self, op: Op, ty: Ty, args: &[Value]) -> Option<Value> {
        match op {
            Op::Any | Op::All if self.b[args[0]].op == Op::Construct => {
                let members = self.b.args(args[0]);
                members.iter().all(|&member| member == members[0]).then_some(members[0])
            }
            // Saves a transpose. Mesa also refuses a product of two transposes that are not square.
            Op::MatMul => {
                let swapped = [self.under(Op::Transpose, args[1])?, self.under(Op::Transpose, args[0])?];
                let product = self.emit(op, ty.transposed(), &swapped, 0);
                Some(self.emit(Op::Transpose, ty, &[product], 0))
            }
            _ => None,
        }
    }

    /// An operation across components, on constants.
    fn fold_whole(&mut self, op: Op, ty: Ty, args: &[Value]) -> Option<Value> {
        let (a, b) = (args[0], args[args.len() - 1]);
        Some(match op {
            Op::NonUniform | Op::Precise => a,
            Op::Any => self.reduce(Op::Or, a),
            Op::All => self.reduce(Op::And, a),
            Op::Dot => self.dot(a, b),
            Op::Length => self.length(a),
            Op::Distance => {
                let difference = self.same(Op::Sub, a, b);
                self.length(difference)
            }
            Op::Normalize => {
                let length = self.length(a);
                let length = self.build(ty, |_, _| length);
                self.same(Op::Div, a, length)
            }
            Op::Cross => self.build(ty, |it, at| {
                let [first, second] = [(1, 2), (2, 1)].map(|(i, j)| {
                    let (x, y) = (it.member(a, (at + i) % 3), it.member(b, (at + j) % 3));
                    it.same(Op::Mul, x, y)
                });
                it.same(Op::Sub, first, second)
            }),
            Op::Transpose => self.transposed(a),
            Op::MatMul => {
                let columns = if self.b.ty(b).is_matrix() { self.transposed(b) } else { b };
                self.times_rows(ty, a, columns)
            }
            _ => return None,
        })
    }

    fn same(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.emit(op, self.b.ty(a), &[a, b], 0)
    }

    fn reduce(&mut self, op: Op, vector: Value) -> Value {
        let first = self.member(vector, 0);
        (1..self.b.ty(vector).columns()).fold(first, |total, at| {
            let member = self.member(vector, at);
            self.same(op, total, member)
        })
    }

    fn dot(&mut self, a: Value, b: Value) -> Value {
        let products = self.same(Op::Mul, a, b);
        self.reduce(Op::Add, products)
    }

    fn length(&mut self, vector: Value) -> Value {
        let square = self.dot(vector, vector);
        self.emit(Op::Sqrt, self.b.ty(square), &[square], 0)
    }

    fn transposed(&mut self, matrix: Value) -> Value {
        let from = self.b.ty(matrix);
        self.build(from.transposed(), |it, column| {
            it.build(Ty::vector(from.component(), from.rows()), |it, row| {
                let row = it.member(matrix, row);
                it.member(row, column)
            })
        })
    }

    /// The dot product of each row of `a` with each row of `b`. A vector is one row.
    fn times_rows(&mut self, ty: Ty, a: Value, b: Value) -> Value {
        let (splits_a, splits_b) = (self.b.ty(a).is_matrix(), self.b.ty(b).is_matrix());
        if !splits_a && !splits_b {
            return self.dot(a, b);
        }
        self.build(ty, |it, at| {
            let (a, b) = if splits_a { (it.member(a, at), b) } else { (a, it.member(b, at)) };
            it.times_rows(it.b.types.member(ty, at), a, b)
        })
    }
}

fn opposite(op: Op) -> Option<Op> {
    const PAIRS: [[Op; 2]; 3] = [[Op::Eq, Op::Ne], [Op::Lt, Op::Ge], [Op::Gt, Op::Le]];
    PAIRS.iter().find(|pair| pair.contains(&op)).map(|pair| pair[usize::from(pair[0] == op)])
}
