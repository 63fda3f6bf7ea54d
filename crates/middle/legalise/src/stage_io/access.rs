//! Sends each access of a stage variable through its ports.

use base::HashMap;
use ir::{Builder, GlobalId, Inst, Module, Op, Scalar, Space, Ty, Value, Values};

use super::{Adjust, Port};
use crate::buffers::offsets::{plus, sum, times};

/// The ports of each variable, in the order of its scalars. Scalars without a port read as zero.
pub type Wiring = HashMap<GlobalId, Vec<Port>>;

pub fn connect(module: &mut Module, wiring: &Wiring) {
    if wiring.is_empty() {
        return;
    }
    crate::each_body(module, |module, body| {
        module.rewrite(body, |b, value| {
            let (inst, pointer) = (b[value], *b.args(value).first()?);
            // A part of an input that was put together here is taken from its port.
            let is_made = b[pointer].op == Op::Construct || b[pointer].op == Op::Shuffle && inst.op == Op::Extract;
            if matches!(inst.op, Op::Shuffle | Op::Extract) && is_made && b.ty(pointer).is_vector() {
                return Some(b.build(inst.ty, |b, at| b.extract(pointer, (inst.imm >> (8 * at)) as u32 & 255)));
            }
            let root = b.root(Some(pointer).filter(|&it| matches!(b[it].space, Space::Input | Space::Output))?);
            let id = b.global_at(root)?;
            let ports = wiring.get(&id)?;
            if inst.ty.is_pointer() {
                return Some(value);
            }
            let path = path_to(b, pointer);
            // A port may hold all vertices in one flat array.
            let counted = &b.globals[ports.first().map_or(id, |port| port.global)];
            let (ty, is_arrayed) = (b.ty(root).pointee(), counted.io.as_ref().is_some_and(|io| io.is_arrayed));
            let access = Access { ports, inst, extra: b.args(value)[1..].into() };
            Some(match path.split_first() {
                _ if !is_arrayed => access.perform(b, None, ty, &path),
                Some((&vertex, rest)) => access.perform(b, Some(vertex), b.types.member(ty, 0), rest),
                None => access.for_members(b, ty, |b, it, vertex| {
                    let vertex = b.uint(vertex);
                    it.perform(b, Some(vertex), b.types.member(ty, 0), &[])
                }),
            })
        })
    });
}

/// The indices that lead from a stage variable to a pointer.
pub(crate) fn path_to(module: &Module, mut pointer: Value) -> Values {
    let mut path = Values::new();
    while let &[whole, index] = module.args(pointer) {
        path.insert(0, index);
        pointer = whole;
    }
    path
}

/// A load, a store, or the evaluation of an attribute.
struct Access<'a> {
    ports: &'a [Port],
    inst: Inst,
    /// The operands after the pointer.
    extra: Values,
}

impl Access<'_> {
    fn perform(&self, b: &mut Builder, vertex: Option<Value>, whole: Ty, path: &[Value]) -> Value {
        if let &[ref port @ Port { start: Some(start), .. }] = self.ports {
            let (mut ty, mut first) = (whole, b.uint(start));
            for &index in path {
                ty = b.types.member(ty, 0);
                let index = b.convert(index, Scalar::U32);
                let skipped = times(b, index, b.types.leaf_count(ty) as u32);
                first = sum(b, Some(first), Some(skipped)).unwrap_or(first);
            }
            let array = pointer_to(b, port, vertex);
            return self.in_array(b, array, first, ty);
        }
        let (mut ty, mut first) = (whole, 0);
        for (at, &index) in path.iter().enumerate() {
            let Some(index) = b.index_in(index, ty) else { return self.choose(b, vertex, whole, path, (at, ty)) };
            ty = b.types.member(ty, index);
            first += index * b.types.leaf_count(ty) as u32;
        }
        if self.inst.op == Op::Store {
            self.store(b, vertex, self.extra[0], first);
            return Value::NONE;
        }
        self.load(b, vertex, ty, first)
    }

    /// The same access of each member of a value of type `ty`.
    fn for_members(&self, b: &mut Builder, ty: Ty, access: impl Fn(&mut Builder, &Self, u32) -> Value) -> Value {
        if self.inst.op != Op::Store {
            return b.build(ty, |b, index| access(b, self, index));
        }
        for index in 0..b.types.member_count(ty) {
            let extra = [b.extract(self.extra[0], index)][..].into();
            access(b, &Access { extra, ..*self }, index);
        }
        Value::NONE
    }

    /// In a port that is an array of scalars, from the one at `first` on.
    fn in_array(&self, b: &mut Builder, array: Value, first: Value, ty: Ty) -> Value {
        if !ty.is_scalar() {
            let member = b.types.member(ty, 0);
            return self.for_members(b, ty, |b, it, index| {
                let first = plus(b, Some(first), index * b.types.leaf_count(member) as u32);
                it.in_array(b, array, first, member)
            });
        }
        let pointer = b.element(array, first);
        if self.inst.op != Op::Store {
            let given = self.read_at(b, pointer);
            return b.convert(given, ty.component());
        }
        let converted = b.convert(self.extra[0], b.ty(pointer).pointee().component());
        b.store(pointer, converted);
        Value::NONE
    }

    /// Where step `at` of the path is a computed index into a `ty`. Not every target can read an output.
    fn choose(
        &self,
        b: &mut Builder,
        vertex: Option<Value>,
        whole: Ty,
        path: &[Value],
        (at, ty): (usize, Ty),
    ) -> Value {
        if self.inst.op != Op::Store {
            let (copy, value) = (b.var(ty), self.perform(b, vertex, whole, &path[..at]));
            b.store(copy, value);
            let part = path[at..].iter().fold(copy, |pointer, &index| b.element(pointer, index));
            return b.load(part);
        }
        let (mut fixed, scalar) = (Values::from_slice(path), b.ty(path[at]).component());
        for index in 0..b.types.member_count(ty) {
            fixed[at] = b.constant(scalar, index.into());
            let is_it = b.compare(Op::Eq, path[at], fixed[at]);
            b.when(is_it, |b| _ = self.perform(b, vertex, whole, &fixed));
        }
        Value::NONE
    }

    /// The port of a scalar, and its component there.
    fn find(&self, mut scalar: u32) -> Option<(&Port, u32)> {
        self.ports.iter().find_map(|port| {
            let inside = (scalar < port.scalars).then_some((port, scalar));
            scalar = scalar.wrapping_sub(port.scalars);
            inside
        })
    }

    fn load(&self, b: &mut Builder, vertex: Option<Value>, ty: Ty, first: u32) -> Value {
        let is_row = ty.is_scalar() || ty.is_vector();
        match self.find(first) {
            Some((port, start)) if is_row && start + ty.columns() <= port.scalars => {
                let whole = self.read(b, vertex, port);
                let picked = b.swizzle(whole, &[0, 1, 2, 3][start as usize..][..ty.columns() as usize]);
                b.convert(picked, ty.component())
            }
            None => b.zero(ty),
            _ => b.build(ty, |b, index| {
                let member = b.types.member(ty, index);
                self.load(b, vertex, member, first + index * b.types.leaf_count(member) as u32)
            }),
        }
    }

    fn read(&self, b: &mut Builder, vertex: Option<Value>, port: &Port) -> Value {
        let pointer = pointer_to(b, port, vertex);
        let given = self.read_at(b, pointer);
        adjust_input(b, given, port.adjust)
    }

    fn read_at(&self, b: &mut Builder, pointer: Value) -> Value {
        match self.inst.op {
            Op::Load => b.load(pointer),
            op => b.push(op, b.ty(pointer).pointee(), &[&[pointer], &self.extra[..]].concat(), 0),
        }
    }

    fn store(&self, b: &mut Builder, vertex: Option<Value>, value: Value, first: u32) {
        let (ty, Some((port, start))) = (b.ty(value), self.find(first)) else { return };
        let count = b.types.leaf_count(ty) as u32;
        if start == 0 && count == port.scalars {
            let pointer = pointer_to(b, port, vertex);
            let whole = fill(b, value, b.ty(pointer).pointee());
            let adjusted = adjust_output(b, whole, port.adjust);
            return b.store(pointer, adjusted);
        } else if ty.is_scalar() {
            let is_flipped = start == 1 && matches!(port.adjust, Adjust::Position { flips_y: true, .. });
            let value = if is_flipped { b.same(Op::Neg, &[value]) } else { value };
            let (whole, start) = (pointer_to(b, port, vertex), b.uint(start));
            let pointer = b.element(whole, start);
            let converted = b.convert(value, b.ty(pointer).pointee().component());
            return b.store(pointer, converted);
        }
        for index in 0..b.types.member_count(ty) {
            let member = b.extract(value, index);
            self.store(b, vertex, member, first + index * b.types.leaf_count(b.ty(member)) as u32);
        }
    }
}

fn pointer_to(b: &mut Builder, port: &Port, vertex: Option<Value>) -> Value {
    let whole = b.global_pointer(port.global);
    vertex.map_or(whole, |vertex| b.element(whole, vertex))
}

/// A vector of a value's scalars, and then zeros.
fn fill(b: &mut Builder, value: Value, ty: Ty) -> Value {
    fn gather(b: &mut Builder, value: Value, to: Scalar, scalars: &mut Values) {
        if b.ty(value).is_scalar() {
            return scalars.push(b.convert(value, to));
        }
        for index in 0..b.types.member_count(b.ty(value)) {
            let member = b.extract(value, index);
            gather(b, member, to, scalars);
        }
    }
    let is_row = b.ty(value).is_scalar() || b.ty(value).is_vector();
    let value = if is_row { b.convert(value, ty.component()) } else { value };
    if b.ty(value) == ty {
        return value;
    }
    let mut scalars = Values::new();
    gather(b, value, ty.component(), &mut scalars);
    scalars.resize(ty.columns() as usize, b.zero(Ty::scalar(ty.component())));
    b.construct(ty, &scalars)
}

fn adjust_input(b: &mut Builder, given: Value, adjust: Adjust) -> Value {
    let load = |b: &mut Builder, id| {
        let pointer = b.global_pointer(id);
        b.load(pointer)
    };
    match adjust {
        Adjust::None => given,
        // An output that is read back.
        Adjust::Position { flips_y, .. } => adjust_output(b, given, Adjust::Position { flips_y, widens_z: false }),
        Adjust::Subtract(base) => {
            let base = load(b, base);
            b.same(Op::Sub, &[given, base])
        }
        Adjust::PixelPosition { sample } => {
            let (mut parts, one) = ([0, 1, 2, 3].map(|index| b.extract(given, index)), b.number(Ty::FLOAT, 1.0));
            parts[3] = b.same(Op::Div, &[one, parts[3]]);
            if let Some(sample) = sample.map(|id| load(b, id)) {
                let offset = b.push(Op::SamplePosition, Ty::vector(Scalar::F32, 2), &[Value::NONE, sample], 0);
                for (axis, part) in (0..2).zip(&mut parts) {
                    let step = b.extract(offset, axis);
                    *part = b.same(Op::Add, &[*part, step]);
                }
            }
            b.construct(b.ty(given), &parts)
        }
    }
}

fn adjust_output(b: &mut Builder, position: Value, adjust: Adjust) -> Value {
    let Adjust::Position { flips_y, widens_z } = adjust else { return position };
    let [x, mut y, mut z, w] = [0, 1, 2, 3].map(|index| b.extract(position, index));
    if flips_y {
        y = b.same(Op::Neg, &[y]);
    }
    if widens_z {
        let twice = b.same(Op::Add, &[z, z]);
        z = b.same(Op::Sub, &[twice, w]);
    }
    b.construct(b.ty(position), &[x, y, z, w])
}
