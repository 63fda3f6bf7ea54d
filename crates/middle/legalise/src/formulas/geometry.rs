//! Vectors and matrices. Sums run from the first component to the last.

use ir::{Inst, Op, Ty, Value, Values};

use crate::expand::Expander;

pub fn dot(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let products = x.same(Op::Mul, args);
    x.sum(x.b.ty(products).columns(), |x, index| x.b.extract(products, index))
}

pub fn cross(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let (next, previous) = ([1, 2, 0], [2, 0, 1]);
    let products = [(next, previous), (previous, next)].map(|(left, right)| {
        let factors = [x.b.swizzle(args[0], &left), x.b.swizzle(args[1], &right)];
        x.same(Op::Mul, &factors)
    });
    x.same(Op::Sub, &products)
}

pub fn length(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let square = x.dot(args[0], args[0]);
    x.same(Op::Sqrt, &[square])
}

pub fn distance(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let difference = x.same(Op::Sub, args);
    x.emit(Op::Length, inst.ty, &[difference])
}

pub fn normalize(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let square = x.dot(args[0], args[0]);
    let factor = x.same(Op::Rsqrt, &[square]);
    x.scale(args[0], factor)
}

pub fn reflect(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let along = x.dot(args[0], args[1]);
    let twice = x.same(Op::Add, &[along, along]);
    let change = x.scale(args[1], twice);
    x.same(Op::Sub, &[args[0], change])
}

pub fn refract(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (incident, normal, ratio) = (args[0], args[1], args[2]);
    let cosine = x.dot(incident, normal);
    let [zero, one] = [0.0, 1.0].map(|number| x.number(cosine, number));
    let [cosine_squared, ratio_squared] = [cosine, ratio].map(|it| x.same(Op::Mul, &[it, it]));
    let sine_squared = x.same(Op::Sub, &[one, cosine_squared]);
    let bent = x.same(Op::Mul, &[ratio_squared, sine_squared]);
    let rest = x.same(Op::Sub, &[one, bent]);

    let terms = [x.same(Op::Mul, &[ratio, cosine]), x.same(Op::Sqrt, &[rest])];
    let depth = x.same(Op::Add, &terms);
    let parts = [x.scale(incident, ratio), x.scale(normal, depth)];
    let refracted = x.same(Op::Sub, &parts);
    let (passes, nothing) = (x.test(Op::Ge, &[rest, zero]), x.b.zero(inst.ty));
    x.b.select(passes, refracted, nothing)
}

pub fn product(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (left, right) = (args[0], args[1]);
    if !x.b.ty(left).is_matrix() {
        return x.sum(x.b.ty(right).rows(), |x, index| {
            let (row, weight) = (x.b.extract(right, index), x.b.extract(left, index));
            x.scale(row, weight)
        });
    }
    let count = x.b.types.member_count(inst.ty);
    let member = |index| {
        let row = x.b.extract(left, index);
        let (op, ty) = (if inst.ty.is_matrix() { Op::MatMul } else { Op::Dot }, x.b.types.member(inst.ty, 0));
        x.emit(op, ty, &[row, right])
    };
    let members: Values = (0..count).map(member).collect();
    x.b.construct(inst.ty, &members)
}

/// Along the first row.
pub fn determinant(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let size = x.b.ty(args[0]).rows();
    let rows: Values = (0..size).map(|index| x.b.extract(args[0], index)).collect();
    x.sum(size, |x, column| {
        let others: Vec<u8> = (0..size as u8).filter(|&other| u32::from(other) != column).collect();
        let rest: Values = rows[1..].iter().map(|&row| x.b.swizzle(row, &others)).collect();
        let minor = if size == 2 {
            rest[0]
        } else {
            let matrix = x.b.construct(Ty::matrix(inst.ty.component(), size - 1, size - 1), &rest);
            x.emit(Op::Determinant, inst.ty, &[matrix])
        };
        let factor = x.b.extract(rows[0], column);
        let term = x.same(Op::Mul, &[factor, minor]);
        if column % 2 == 0 { term } else { x.same(Op::Neg, &[term]) }
    })
}
