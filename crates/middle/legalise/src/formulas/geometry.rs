//! Vectors and matrices. Sums run from the first component to the last.

use ir::{Inst, Op, Ty, Value, Values};

use crate::expand::Expander;

pub fn dot(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let products = x.same(Op::Mul, args);
    x.reduce(Op::Add, products)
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
    if x.b.ty(args[0]).is_scalar() {
        return x.same(Op::Abs, args);
    }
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
    x.select(passes, refracted, nothing)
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
    let term = |x: &mut Expander, column: u32| {
        let others: Vec<u8> = (0..size as u8).filter(|&other| u32::from(other) != column).collect();
        let rest: Values = rows[1..].iter().map(|&row| x.b.swizzle(row, &others)).collect();
        let minor = if size == 2 {
            rest[0]
        } else {
            let matrix = x.b.construct(Ty::matrix(inst.ty.component(), size - 1, size - 1), &rest);
            x.emit(Op::Determinant, inst.ty, &[matrix])
        };
        let factor = x.b.extract(rows[0], column);
        x.same(Op::Mul, &[factor, minor])
    };
    (1..size).fold(term(x, 0), |total, column| {
        let next = term(x, column);
        x.same(if column % 2 == 0 { Op::Add } else { Op::Sub }, &[total, next])
    })
}

/// `Any` or `All`.
pub fn vote(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    x.reduce(if inst.op == Op::Any { Op::Or } else { Op::And }, args[0])
}

fn sum_by_mads(x: &mut Expander, count: u32, mut factors: impl FnMut(&mut Expander, u32) -> [Value; 2]) -> Value {
    let first = factors(x, 0);
    (1..count).fold(x.same(Op::Mul, &first), |sum, index| {
        let [a, b] = factors(x, index);
        x.same(Op::Mad, &[a, b, sum])
    })
}

pub fn dot_by_mads(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    sum_by_mads(x, x.b.ty(args[0]).columns(), |x, index| [args[0], args[1]].map(|it| x.b.extract(it, index)))
}

pub fn product_by_mads(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let (left, right) = (args[0], args[1]);
    if x.b.ty(left).is_matrix() {
        let row_ty = x.b.types.member(inst.ty, 0);
        return x.each(inst.ty, |x, index| {
            let factors = [x.b.extract(left, index), right];
            if inst.ty.is_matrix() { x.emit(Op::MatMul, row_ty, &factors) } else { dot_by_mads(x, inst, &factors) }
        });
    }
    sum_by_mads(x, x.b.ty(right).rows(), |x, index| {
        let weight = x.b.extract(left, index);
        [x.b.splat(weight, inst.ty.columns()), x.b.extract(right, index)]
    })
}

/// A product with a `Transpose` among its factors, the other way round. A vector is its own transpose.
pub fn untransposed_product(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let swapped = [args[1], args[0]].map(|it| if x.b[it].op == Op::Transpose { x.b.args(it)[0] } else { it });
    if !inst.ty.is_matrix() {
        return x.emit(Op::MatMul, inst.ty, &swapped);
    }
    let product = x.emit(Op::MatMul, inst.ty.transposed(), &swapped);
    x.emit(Op::Transpose, inst.ty, &[product])
}

pub fn transpose(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let rows: Values = (0..inst.ty.columns()).map(|index| x.b.extract(args[0], index)).collect();
    let row_ty = x.b.types.member(inst.ty, 0);
    x.b.build(inst.ty, |b, row| b.build(row_ty, |b, column| b.extract(rows[column as usize], row)))
}

fn is_index(x: &mut Expander, index: Value, number: u32) -> Value {
    let number = x.number(index, number.into());
    x.test(Op::Eq, &[index, number])
}

/// `Index` as a chain of choices.
pub fn index(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    (1..x.b.ty(args[0]).columns()).fold(x.b.extract(args[0], 0), |chosen, at| {
        let (is_it, component) = (is_index(x, args[1], at), x.b.extract(args[0], at));
        x.select(is_it, component, chosen)
    })
}

/// `InsertAt` as a choice for each component.
pub fn insert_at(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    x.each(inst.ty, |x, at| {
        let (is_it, old) = (is_index(x, args[1], at), x.b.extract(args[0], at));
        x.select(is_it, args[2], old)
    })
}

/// `Index` or `InsertAt` through a variable.
pub fn index_in_memory(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let copy = x.b.var(x.b.ty(args[0]));
    x.b.store(copy, args[0]);
    let component = x.b.element(copy, args[1]);
    let Some(&new) = args.get(2) else { return x.b.load(component) };
    x.b.store(component, new);
    x.b.load(copy)
}
