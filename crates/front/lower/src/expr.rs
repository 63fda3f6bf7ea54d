//! Expressions.

use ir::{Hint, Op, Ty, Value};
use sema::{ExprId, ExprKind, Qualifiers, Type};

use crate::Lowerer;
use crate::place::Place;

impl Lowerer<'_> {
    pub fn value(&mut self, id: ExprId) -> Value {
        let program = self.program;
        let sema::Expr { kind, ty, span } = program.exprs[id];
        let outer = std::mem::replace(&mut self.b.span, span);
        let value = match kind {
            ExprKind::Const(bits) => self.b.constant(program.types.underlying(ty).elem().scalar(), bits),
            ExprKind::String(index) => self.b.uint(index),
            ExprKind::Heap(index) => {
                let index = self.value(index);
                self.heap_handle(ty, index)
            }
            ExprKind::Convert(operand) => {
                let value = self.value(operand);
                self.convert(value, program.ty(operand), ty)
            }
            ExprKind::Construct(list) => self.construct(ty, &program.expr_lists[list]),
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand);
                self.operate(op, ty, &[operand])
            }
            ExprKind::Binary(op @ (Op::Eq | Op::Ne), left, right)
                if ty.is_scalar() && !program.ty(left).is_scalar() =>
            {
                let (left, right) = (self.value(left), self.value(right));
                let are_equal = self.are_equal(left, right);
                if op == Op::Eq { are_equal } else { self.b.same(Op::Not, &[are_equal]) }
            }
            ExprKind::Binary(op, left, right) => {
                let operands = [self.value(left), self.value(right)];
                self.operate(op, ty, &operands)
            }
            ExprKind::Assign(..) | ExprKind::Update { .. } => match self.assignment(id) {
                (place @ Place::Bits(..), _)
                    if matches!(kind, ExprKind::Assign(..) | ExprKind::Update { gives_old: false, .. }) =>
                {
                    self.load(&place)
                }
                (_, value) => value,
            },
            ExprKind::Conditional(test, yes, no) => self.conditional(test, yes, no, ty),
            ExprKind::Select(test, yes, no) => {
                let (operands, ty) = ([self.value(test), self.value(yes), self.value(no)], self.ty(ty));
                self.by_rows(ty, &operands, |l, _, row| l.b.select(row[0], row[1], row[2]))
            }
            ExprKind::Call(function, args) => self.call(function, &program.expr_lists[args]),
            ExprKind::Intrinsic(row, args) => self.intrinsic(row, &program.expr_lists[args], ty),
            _ => {
                let place = self.place(id);
                let value = self.load(&place);
                // Which of its values a `precise` variable holds here is decided precisely too.
                self.precise_if(self.is_precise(id), value)
            }
        };
        self.b.span = outer;
        value
    }

    /// Evaluates an expression for its effects alone.
    pub fn discard(&mut self, id: ExprId) {
        match self.program.exprs[id].kind {
            ExprKind::Convert(operand) => self.discard(operand),
            _ => drop(self.place(id)),
        }
    }

    fn operate(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        let ty = self.ty(ty);
        self.by_rows(ty, operands, |l, ty, row| match (op, row) {
            (Op::Shl | Op::Shr, &[value, count]) => {
                let count = l.with_constant(Op::And, count, ty.component(), (ty.component().bits() - 1).into());
                l.b.emit(op, ty, &[value, count], 0)
            }
            _ => l.b.emit(op, ty, row, 0),
        })
    }

    fn are_equal(&mut self, a: Value, b: Value) -> Value {
        let ty = self.b.ty(a);
        if ty.is_scalar() {
            return self.b.compare(Op::Eq, a, b);
        }
        (0..self.b.types.member_count(ty)).fold(self.b.bool(true), |all, at| {
            let (a, b) = (self.b.extract(a, at), self.b.extract(b, at));
            let own = self.are_equal(a, b);
            self.b.same(Op::And, &[all, own])
        })
    }

    /// Runs `=`, `+=` or `++`, and gives its place and its value. The right side goes first.
    pub fn assignment(&mut self, id: ExprId) -> (Place, Value) {
        let sema::Expr { kind, ty, span } = self.program.exprs[id];
        let (target, place, new, result) = match kind {
            ExprKind::Assign(target, _) | ExprKind::Update { target, .. }
                if let ExprKind::Construct(parts) = self.program.exprs[target].kind =>
            {
                let value = self.assign_parts(id, &self.program.expr_lists[parts]);
                return (Place::Value(value), value);
            }
            ExprKind::Update { op, target, operand, gives_old } => {
                let (computed, operand, place) = (self.program.ty(operand), self.value(operand), self.place(target));
                self.b.span = span;
                let old = self.load(&place);
                let widened = self.convert(old, ty, computed);
                let new = self.operate(op, computed, &[widened, operand]);
                let new = self.convert(new, computed, ty);
                (target, place, new, if gives_old { old } else { new })
            }
            ExprKind::Assign(target, source) => {
                let value = self.value_for(source, ty);
                (target, self.place(target), value, value)
            }
            _ => unreachable!("not an assignment"),
        };
        self.b.span = span;
        let new = self.precise_if(self.is_precise(target), new);
        self.store(&place, new);
        (place, result)
    }

    /// Direct3D 9's `float4(a, b) = value`, or `+=` and its kin.
    fn assign_parts(&mut self, id: ExprId, parts: &[ExprId]) -> Value {
        let (program, ty) = (self.program, self.program.ty(id));
        let (ExprKind::Assign(_, source) | ExprKind::Update { operand: source, .. }) = program.exprs[id].kind else {
            unreachable!("not an assignment")
        };
        let mut new = self.value(source);
        let place_of = |mut part| {
            while let ExprKind::Convert(inner) = program.exprs[part].kind {
                part = inner;
            }
            (self.place(part), program.ty(part))
        };
        let places: Vec<_> = parts.iter().copied().map(place_of).collect();
        let mut result = new;
        if let ExprKind::Update { op, gives_old, .. } = program.exprs[id].kind {
            let mut feed = places.iter().rev().map(|(place, ty)| (self.load(place), *ty)).collect();
            let (old, computed) = (self.take(&mut feed, ty), program.ty(source));
            let widened = self.convert(old, ty, computed);
            new = self.operate(op, computed, &[widened, new]);
            new = self.convert(new, computed, ty);
            result = if gives_old { old } else { new };
        }
        let mut feed = smallvec::smallvec![(new, ty)];
        for (place, ty) in places {
            let part = self.take(&mut feed, ty);
            self.store(&place, part);
        }
        result
    }

    /// A value that is to be kept in a place of this type, whose qualifiers a heap's descriptor takes.
    pub fn value_for(&mut self, source: ExprId, ty: Type) -> Value {
        let ExprKind::Heap(index) = self.program.exprs[source].kind else { return self.value(source) };
        let index = self.value(index);
        self.heap_handle(ty, index)
    }

    pub fn is_precise(&self, target: ExprId) -> bool {
        let program = self.program;
        match program.exprs[target].kind {
            ExprKind::Variable(id) => program.variables[id].ty.has(Qualifiers::PRECISE),
            ExprKind::Field(object, index) => {
                let fields = program.types.as_record(program.ty(object)).map(|id| &program.types.records[id].fields);
                fields.is_some_and(|it| it[index as usize].ty.has(Qualifiers::PRECISE)) || self.is_precise(object)
            }
            ExprKind::Swizzle(inner, _) | ExprKind::Index(inner, _) | ExprKind::Out(inner) => self.is_precise(inner),
            _ => false,
        }
    }

    pub fn precise_if(&mut self, is_precise: bool, value: Value) -> Value {
        if !is_precise || self.b.is_constant(value) || self.b.types.holds_object(self.b.ty(value)) {
            return value;
        }
        self.b.has_precise = true;
        self.b.same(Op::Precise, &[value])
    }

    fn conditional(&mut self, test: ExprId, yes: ExprId, no: ExprId, ty: Type) -> Value {
        let test = self.value(test);
        if let Some(truth) = self.b.bits(test) {
            return self.value(if truth != 0 { yes } else { no });
        }
        let (ty, construct) = (self.ty(ty), self.b.begin(Hint::None));
        let count = usize::from(ty != Ty::VOID);
        let regions = [yes, no].map(|arm| {
            let mark = self.b.open();
            let value = self.value(arm);
            self.b.close_with(mark, &[value][..count])
        });
        self.b.finish(Op::If, construct, &[test], &regions, &[ty][..count]).first().copied().unwrap_or(Value::NONE)
    }
}
