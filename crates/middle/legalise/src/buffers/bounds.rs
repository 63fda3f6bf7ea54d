//! Outside a buffer or texture, Direct3D reads zeros and drops writes. This makes each such access conditional.
//!
//! Plain loads and stores of a raw buffer are left to the writer, since each of their components counts on its own.

use base::HashMap;
use ir::view::{self, View};
use ir::{Builder, Dim, Flags, Module, Op, Origin, Region, Scalar, Space, Target, Ty, Value};
use layout::{Layouts, Rule};

use crate::discards::only_if;
use crate::ranges::Ranges;

pub fn guard(module: &mut Module, target: Target) {
    crate::each_body(module, |module, body| guard_body(module, body, target));
}

fn guard_body(module: &mut Module, body: Region, target: Target) -> Region {
    let (ranges, conditions, layouts) = (Ranges::of(module, body), HashMap::default(), Layouts::default());
    let mut it = Guard { knows_blocks: target == Target::Metal, ranges, conditions, layouts };
    module.rewrite(body, |b, value| {
        let first = *b.args(value).first()?;
        match b[value].op {
            // OpenGL defines every access outside an image.
            Op::TexelAddress | Op::TexelLoad if target == Target::Glsl && b.object(first).is_writable() => None,
            Op::TexelLoad if target == Target::Glsl && b.object(first).kind == ir::ObjectKind::TypedBuffer => {
                Some(texel_if_inside(b, value))
            }
            Op::TexelStore if target == Target::Wgsl => Some(texel_if_inside(b, value)),
            Op::Field | Op::Element | Op::RawAddress | Op::TexelAddress => {
                let inside = both(it.conditions.get(&first).copied(), it.step(b, value), b)?;
                it.conditions.insert(value, inside);
                None
            }
            Op::Load | Op::Store | Op::Atomic => it.conditions.get(&first).map(|&inside| only_if(b, inside, value)),
            Op::TexelLoad => texel_load(b, value),
            _ => None,
        }
    })
}

struct Guard {
    /// Whether the size of a constant buffer can be read. If not, its arrays end where they are declared to.
    knows_blocks: bool,
    ranges: Ranges,
    /// For a pointer that may lead outside its resource, whether it does not.
    conditions: HashMap<Value, Value>,
    layouts: Layouts,
}

fn both(a: Option<Value>, other: Option<Value>, b: &mut Builder) -> Option<Value> {
    match (a, other) {
        (Some(a), Some(other)) => Some(b.same(Op::And, &[a, other])),
        _ => a.or(other),
    }
}

fn size(b: &mut Builder, ty: Ty, object: Value, level: Option<Value>) -> Value {
    b.push(Op::Size, ty, &view::Size { object, level }.operands(), 1)
}

/// Makes operand 1 unsigned, as Direct3D takes it, so that the access uses the very number that is checked.
fn unsigned_index(b: &mut Builder, value: Value) -> Value {
    let operands = b[value].args;
    let index = b.convert(b.lists[operands][1], Scalar::U32);
    b.lists[operands][1] = index;
    index
}

impl Guard {
    /// The condition that the last step of a pointer adds.
    fn step(&mut self, b: &mut Builder, pointer: Value) -> Option<Value> {
        let whole = b.args(pointer)[0];
        match b[pointer].op {
            Op::RawAddress => {
                let (offset, bytes) = (unsigned_index(b, pointer), size(b, Ty::UINT, whole, None));
                let mask = b.ty(pointer).pointee().component().bytes().wrapping_neg();
                let mask = b.uint(mask);
                let end = b.same(Op::And, &[bytes, mask]);
                Some(b.compare(Op::Lt, offset, end))
            }
            Op::TexelAddress => {
                let coordinates = unsigned_index(b, pointer);
                Some(is_texel(b, whole, coordinates, None))
            }
            Op::Element if matches!(b[pointer].space, Space::ReadBuffer | Space::WriteBuffer) => {
                self.element(b, pointer)
            }
            _ => None,
        }
    }

    fn element(&mut self, b: &mut Builder, pointer: Value) -> Option<Value> {
        let (whole, root) = (b.args(pointer)[0], b.root(pointer));
        let handle = *b.args(root).first().filter(|_| b[root].op == Op::Contents)?;
        let (ty, resource) = (b.ty(whole).pointee(), b.resource_of(handle)?);
        let is_block = b.object(handle).is_block();
        let (len, index) = (b.types.member_count(ty), b.args(pointer)[1]);
        if self.ranges.largest(b, index).is_some_and(|largest| largest < len.into()) {
            return None;
        }
        let end = if !is_block && whole == root {
            size(b, Ty::UINT, handle, None)
        } else if is_block
            && self.knows_blocks
            && !ty.is_numeric()
            && b.resources[resource].origin != Origin::PushConstant
        {
            self.elements_bound(b, handle, whole)
        } else {
            b.uint(len)
        };
        let index = unsigned_index(b, pointer);
        Some(b.compare(Op::Lt, index, end))
    }

    /// How many elements of an array the bound constant buffer has room for, which may be more than are declared.
    fn elements_bound(&mut self, b: &mut Builder, handle: Value, array: Value) -> Value {
        let (start, row_major) = self.offset(b, array);
        let element = b.types.member(b.ty(array).pointee(), 0);
        let stride = self.layouts.stride(&b.types, element, row_major, Rule::Registers).max(1);
        // The last element needs no padding.
        let padding = stride - self.layouts.of(&b.types, element, row_major, Rule::Registers).size.min(stride);
        let (bytes, padding, stride) = (size(b, Ty::UINT, handle, None), b.uint(padding), b.uint(stride));
        let mut room = if b.is_zero(padding) { bytes } else { b.same(Op::Add, &[bytes, padding]) };
        if !b.is_zero(start) {
            room = b.same(Op::Max, &[room, start]);
            room = b.same(Op::Sub, &[room, start]);
        }
        b.same(Op::Div, &[room, stride])
    }

    /// Where a pointer leads in its constant buffer, and whether the matrices there lie by rows.
    fn offset(&mut self, b: &mut Builder, pointer: Value) -> (Value, bool) {
        let (inst, whole) = (b[pointer], b.args(pointer)[0]);
        if inst.op == Op::Contents {
            return (b.uint(0), b.object(whole).row_major);
        }
        let ((start, mut row_major), ty) = (self.offset(b, whole), b.ty(whole).pointee());
        let step = if let Some(definition) = b.types.as_struct(ty) {
            row_major = definition.fields[inst.imm as usize].row_major;
            let offset = self.layouts.offsets(&b.types, ty, Rule::Registers)[inst.imm as usize];
            b.uint(offset)
        } else {
            let stride = self.layouts.stride(&b.types, inst.ty.pointee(), row_major, Rule::Registers);
            let factors = [b.convert(b.args(pointer)[1], Scalar::U32), b.uint(stride)];
            b.same(Op::Mul, &factors)
        };
        (if b.is_zero(start) { step } else { b.same(Op::Add, &[start, step]) }, row_major)
    }
}

fn is_texel(b: &mut Builder, texture: Value, coordinates: Value, level: Option<Value>) -> Value {
    let size = size(b, b.ty(coordinates), texture, level);
    let each = b.compare(Op::Lt, coordinates, size);
    if b.ty(each).is_scalar() { each } else { b.push(Op::All, Ty::BOOL, &[each], 0) }
}

fn texel_if_inside(b: &mut Builder, value: Value) -> Value {
    let coordinates = unsigned_index(b, value);
    let is_inside = is_texel(b, b.args(value)[0], coordinates, None);
    only_if(b, is_inside, value)
}

/// Of a texture. Metal promises zeros outside a typed buffer.
fn texel_load(b: &mut Builder, value: Value) -> Option<Value> {
    let (it, inst) = (b.view::<view::TexelLoad>(value), b[value]);
    let dim = b.object(it.texture).dim()?;
    let mut coordinates = b.convert(it.coordinates?, Scalar::U32);
    if let Some(offset) = it.offset.filter(|&offset| !b.is_zero(offset)) {
        let (offset, zero) = (b.convert(offset, Scalar::U32), b.uint(0));
        let offset =
            b.build(b.ty(coordinates), |b, axis| if axis < dim.axes() { b.extract(offset, axis) } else { zero });
        coordinates = b.same(Op::Add, &[coordinates, offset]);
    }
    let level = it.level.filter(|&level| !b.is_zero(level)).map(|level| b.convert(level, Scalar::U32));
    let exists = level.map(|level| {
        let count =
            b.push(if Dim::is_multisampled(dim) { Op::Samples } else { Op::Levels }, Ty::UINT, &[it.texture], 1);
        b.compare(Op::Lt, level, count)
    });
    let is_inside = is_texel(b, it.texture, coordinates, level.filter(|_| !dim.is_multisampled()));
    let is_inside = both(exists, Some(is_inside), b)?;

    let mut checked = view::TexelLoad { coordinates: Some(coordinates), level, offset: None, ..it };
    if !inst.flags.contains(Flags::SPARSE) {
        b[value].args = b.lists.add(&checked.operands());
        return Some(only_if(b, is_inside, value));
    }
    // Its status is asked for afterwards, so it has to happen: at the first texel, if need be.
    let or_zero = |b: &mut Builder, value: Value| {
        let zero = b.module.zero(b.module.ty(value));
        b.select(is_inside, value, zero)
    };
    (checked.coordinates, checked.level) = (Some(or_zero(b, coordinates)), level.map(|level| or_zero(b, level)));
    b[value].args = b.lists.add(&checked.operands());
    b.adopt(value);
    Some(or_zero(b, value))
}
