//! Where a texture's samples lie. Only Direct3D can be asked, so elsewhere they are taken to be in its standard patterns.

use base::Span;
use ir::{Builder, Global, Inst, Op, Scalar, Space, Ty, Value, Values};

use crate::expand::Expander;

/// In sixteenths of a pixel. The pattern of `n` samples starts at `n`.
#[rustfmt::skip]
const POSITIONS: [(i8, i8); 32] = [
    (0, 0),
    (0, 0),
    (4, 4), (-4, -4),
    (-2, -6), (6, -2), (-6, 2), (2, 6),
    (1, -3), (-1, 3), (5, 1), (-3, -5), (-5, 5), (-7, -1), (3, 7), (7, -7),
    (1, 1), (-1, -3), (-3, 2), (4, -1), (-5, -2), (2, 5), (5, 3), (3, -5),
    (-2, 6), (0, -7), (-4, -6), (-6, 4), (-8, 0), (7, -4), (6, 7), (-7, -8),
];

/// An index past the count gives zero.
pub fn standard_position(x: &mut Expander, _: &Inst, args: &[Value]) -> Value {
    let b = &mut *x.b;
    let (count, index) = (b.push(Op::Samples, Ty::UINT, &args[..1], 0), b.convert(args[1], Scalar::U32));
    let (none, last) = (b.uint(0), b.uint(POSITIONS.len() as u32 - 1));
    let at = b.same(Op::Add, &[count, index]);
    let at = b.same(Op::Min, &[at, last]);
    let exists = b.compare(Op::Lt, index, count);
    let (table, at) = (table(b), b.select(exists, at, none));
    let position = b.element(table, at);
    b.load(position)
}

fn table(b: &mut Builder) -> Value {
    let pair = Ty::vector(Scalar::F32, 2);
    let position = |&(across, down): &(i8, i8)| {
        let axes = [across, down].map(|it| b.number(Ty::FLOAT, f64::from(it) / 16.0));
        b.composite(pair, &axes)
    };
    let positions: Values = POSITIONS.iter().map(position).collect();
    let ty = b.types.array(pair, POSITIONS.len() as u32);
    let init = b.composite(ty, &positions);
    let known = b.globals.iter().find(|(_, it)| it.init == init && it.space == Space::Constant).map(|it| it.0);
    let new = Global { init, ..Global::new("sample_positions", ty, Space::Constant, Span::NONE) };
    let id = known.unwrap_or_else(|| b.globals.push(new));
    b.globals[id].is_used = true;
    b.global_pointer(id)
}

/// Evaluates an input that is an array or a matrix, one member at a time.
pub fn evaluate_members(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    x.each(inst.ty, |x, index| {
        let member = x.b.member_pointer(args[0], index);
        x.emit(inst.op, x.b.ty(member).pointee(), &[&[member], &args[1..]].concat())
    })
}
