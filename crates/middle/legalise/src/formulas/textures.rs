//! Reads of textures with operands that a target lacks.

use ir::view::{self, View};
use ir::{Inst, Op, Scalar, Ty, Value};

use crate::expand::Expander;

/// A gather with four offsets, as four with one each.
pub fn gather_each(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let it = view::Gather::read(args);
    x.each(inst.ty, |x, index| {
        let offset = [it.offset, it.offset2, it.offset3, it.offset4][index as usize];
        let one = view::Gather { offset, offset2: None, offset3: None, offset4: None, ..it };
        let texels = x.again(inst, &one.operands());
        x.b.extract(texels, index)
    })
}

/// A gather whose offset is added to its coordinates.
pub fn gather_moved(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let it = view::Gather::read(args);
    let size = width_and_height(x, it.texture);
    let texels = [it.offset.unwrap_or(size), size].map(|it| x.b.convert(it, Scalar::F32));
    let (step, position) = (x.same(Op::Div, &texels), x.b.swizzle(it.coordinates, &[0, 1]));
    let moved = x.same(Op::Add, &[position, step]);
    let coordinates = in_same_layer(x, moved, it.coordinates);
    x.b.push(Op::Gather, inst.ty, &view::Gather { coordinates, offset: None, ..it }.operands(), inst.imm)
}

/// A gather as a sample at the centre of each texel, so that the sampler still wraps or clamps.
pub fn gather_by_samples(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    const CORNERS: [[f64; 2]; 4] = [[0.5, 1.5], [1.5, 1.5], [1.5, 0.5], [0.5, 0.5]];
    let it = view::Gather::read(args);
    let (size, position) = (width_and_height(x, it.texture), x.b.swizzle(it.coordinates, &[0, 1]));
    let size = x.b.convert(size, Scalar::F32);
    let texels = x.same(Op::Mul, &[position, size]);
    let texels = x.with(Op::Sub, texels, 0.5);
    let (first, level) = (x.same(Op::Floor, &[texels]), Some(x.b.number(Ty::FLOAT, 0.0)));
    x.each(inst.ty, |x, index| {
        let corner = x.b.build(x.b.ty(first), |b, axis| b.number(Ty::FLOAT, CORNERS[index as usize][axis as usize]));
        let offset = [it.offset, it.offset2, it.offset3, it.offset4][index as usize].or(it.offset);
        let step = offset.map_or(corner, |offset| {
            let offset = x.b.convert(offset, Scalar::F32);
            x.same(Op::Add, &[corner, offset])
        });
        let centre = x.same(Op::Add, &[first, step]);
        let centre = x.same(Op::Div, &[centre, size]);
        let coordinates = in_same_layer(x, centre, it.coordinates);
        let view::Gather { texture, sampler, compare, .. } = it;
        let [bias, ddx, ddy, offset, clamp, feedback] = [None; 6];
        let sample =
            view::Sample { texture, sampler, coordinates, compare, bias, level, ddx, ddy, offset, clamp, feedback };
        let texel = x.b.push(Op::SampleAt, if compare.is_some() { Ty::FLOAT } else { inst.ty }, &sample.operands(), 0);
        x.b.extract(texel, inst.imm as u32 % 4)
    })
}

fn width_and_height(x: &mut Expander, texture: Value) -> Value {
    let sizes = x.b.object(texture).dim().map_or(2, ir::Dim::sizes);
    let size = x.b.push(Op::Size, Ty::vector(Scalar::U32, sizes), &[texture], 1);
    x.b.swizzle(size, &[0, 1])
}

/// Coordinates with another position.
fn in_same_layer(x: &mut Expander, position: Value, coordinates: Value) -> Value {
    x.b.build(x.b.ty(coordinates), |b, axis| b.extract(if axis < 2 { position } else { coordinates }, axis))
}

/// A load whose offset is added to its coordinates.
pub fn load_moved(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let it = view::TexelLoad::read(args);
    let coordinates = it.coordinates.zip(it.offset).map(|(at, offset)| {
        let scalar = x.b.ty(at).component();
        let (offset, zero) = (x.b.convert(offset, scalar), x.b.zero(Ty::scalar(scalar)));
        let axes = x.b.ty(offset).columns();
        let step = match axes == x.b.ty(at).columns() {
            true => offset,
            false => x.b.build(x.b.ty(at), |b, axis| if axis < axes { b.extract(offset, axis) } else { zero }),
        };
        x.same(Op::Add, &[at, step])
    });
    x.b.push(Op::TexelLoad, inst.ty, &view::TexelLoad { coordinates, offset: None, ..it }.operands(), inst.imm)
}

/// A sample with a least level, as one at the level that its gradients or that bound give. It is never anisotropic.
pub fn sample_clamped(x: &mut Expander, inst: &Inst, args: &[Value]) -> Value {
    let it = view::Sample::read(args);
    let Some((dim, least)) = x.b.object(it.texture).dim().zip(it.clamp) else { return Value::NONE };
    let axes = &[0, 1, 2][..dim.axes() as usize];
    let (position, size) =
        (x.b.swizzle(it.coordinates, axes), x.b.push(Op::Size, Ty::vector(Scalar::U32, dim.sizes()), &[it.texture], 1));
    let size = x.b.swizzle(size, axes);
    let size = x.b.convert(size, Scalar::F32);
    let reaches = [(it.ddx, Op::Ddx), (it.ddy, Op::Ddy)].map(|(given, op)| {
        let gradient = given.unwrap_or_else(|| x.same(op, &[position]));
        let texels = x.same(Op::Mul, &[gradient, size]);
        x.emit(Op::Length, Ty::FLOAT, &[texels])
    });
    let reach = x.same(Op::Max, &reaches);
    let wanted = x.same(Op::Log2, &[reach]);
    let wanted = it.bias.map_or(wanted, |bias| x.same(Op::Add, &[wanted, bias]));
    let level = Some(x.same(Op::Max, &[wanted, least]));
    x.b.push(
        Op::SampleAt,
        inst.ty,
        &view::Sample { level, bias: None, ddx: None, ddy: None, clamp: None, ..it }.operands(),
        inst.imm,
    )
}
