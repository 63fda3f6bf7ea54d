//! Stage variables as the scalars and vectors that a target has for them.
//!
//! A target makes a [`Port`] for each piece, and [`connect`] sends every access through those.

use base::HashMap;
use ir::{
    Builder, Global, GlobalId, Inst, Interpolation, Interpretation, Module, Op, Scalar, StageVariable, SystemValue, Ty,
    Types, Value, Values,
};

/// An input or output of the target's.
#[derive(Clone, Copy)]
pub struct Port {
    /// A scalar or vector, inside an array if the variable counts vertices.
    pub global: GlobalId,
    /// How many of the variable's scalars it carries, as its first components.
    pub scalars: u32,
    pub adjust: Adjust,
}

/// Where a target's value differs from Direct3D's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adjust {
    None,
    /// A pixel's position comes with 1/w.
    ReciprocalW,
    /// An output position, with y negated, or with z from -w to w.
    Position {
        flips_y: bool,
        widens_z: bool,
    },
}

/// The ports of each variable, in the order of its scalars. Scalars without a port read as zero.
pub type Wiring = HashMap<GlobalId, Vec<Port>>;

/// The scalars and vectors of a type, each of which takes a location. A matrix of one column is one vector.
pub fn rows(types: &Types, ty: Ty) -> Vec<Ty> {
    let (leaf, count) = types.innermost(ty);
    let (row, rows) = match leaf.columns() {
        1 => (Ty::vector(leaf.component(), leaf.rows().max(1)), 1),
        len => (Ty::vector(leaf.component(), len), leaf.rows().max(1)),
    };
    vec![row; count.saturating_mul(rows).min(base::limits::VALUE_SCALARS as u32) as usize]
}

/// Whether an input is read, or by its very declaration makes a pixel shader run for each sample. Distances count
/// too, since each one's place depends on the others.
pub fn is_needed(input: &Global) -> bool {
    let counts = |io: &StageVariable| {
        io.system == SystemValue::SampleIndex
            || io.interpolation.contains(Interpolation::SAMPLE)
            || io.interpretation == Interpretation::ClipCull
    };
    input.is_used || input.io.as_deref().is_some_and(counts)
}

/// The global of a port of a variable, which holds a `ty` for each vertex.
pub fn add_port(module: &mut Module, variable: &Global, io: StageVariable, ty: Ty) -> GlobalId {
    let ty = if io.is_arrayed { module.types.array(ty, module.types.member_count(variable.ty)) } else { ty };
    module.globals.push(Global { ty, io: Some(Box::new(io)), ..variable.clone() })
}

/// A pointer to a system value that a pass needs, as a further input of the only entry point.
pub(crate) fn system_input(module: &mut Module, semantic: &str, ty: Ty) -> Value {
    let point = match module.entries[0].stage {
        ir::Stage::Vertex => ir::Point::VertexIn,
        ir::Stage::Pixel => ir::Point::PixelIn,
        _ => ir::Point::ComputeIn,
    };
    let plain = Global::new(semantic[3..].to_lowercase(), ty, ir::Space::Input, module.entries[0].span);
    let io = Some(Box::new(StageVariable::new(semantic, 0, point)));
    let id = module.globals.push(Global { io, is_used: true, ..plain });
    module.entries[0].interface.push(id);
    module.global_pointer(id)
}

pub fn connect(module: &mut Module, wiring: &Wiring) {
    crate::each_body(module, |module, body| {
        module.rewrite(body, |b, value| {
            let (inst, pointer) = (b[value], *b.args(value).first()?);
            // A part of an input that was put together here is taken from its port.
            if matches!(inst.op, Op::Shuffle | Op::Extract)
                && b[pointer].op == Op::Construct
                && b.ty(pointer).is_vector()
            {
                return Some(b.build(inst.ty, |b, at| b.extract(pointer, (inst.imm >> (8 * at)) as u32 & 255)));
            }
            let root = b[b.root(pointer)];
            let id = Some(GlobalId(root.imm as u32)).filter(|_| root.op == Op::Global)?;
            let ports = wiring.get(&id)?;
            if inst.ty.is_pointer() {
                return Some(value);
            }
            let mut path = Values::new();
            let mut link = pointer;
            while let &[whole, index] = b.args(link) {
                path.insert(0, index);
                link = whole;
            }
            let (ty, is_arrayed) = (root.ty.pointee(), b.globals[id].io.as_ref().is_some_and(|io| io.is_arrayed));
            let access = Access { ports, inst, extra: b.args(value)[1..].into() };
            Some(match path.split_first() {
                _ if !is_arrayed => access.perform(b, None, ty, &path),
                Some((&vertex, rest)) => access.perform(b, Some(vertex), b.types.member(ty, 0), rest),
                None => b.build(ty, |b, vertex| {
                    let vertex = b.uint(vertex);
                    access.perform(b, Some(vertex), b.types.member(ty, 0), &[])
                }),
            })
        })
    });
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
        let (mut ty, mut first) = (whole, 0);
        for &index in path {
            let Some(index) = b.index_in(index, ty) else { return self.through_copy(b, vertex, whole, path) };
            ty = b.types.member(ty, index);
            first += index * b.types.leaf_count(ty) as u32;
        }
        if self.inst.op == Op::Store {
            self.store(b, vertex, self.extra[0], first);
            return Value::NONE;
        }
        self.load(b, vertex, ty, first)
    }

    fn through_copy(&self, b: &mut Builder, vertex: Option<Value>, whole: Ty, path: &[Value]) -> Value {
        let (copy, value) = (b.var(whole), self.load(b, vertex, whole, 0));
        b.store(copy, value);
        let part = path.iter().fold(copy, |pointer, &index| b.element(pointer, index));
        if self.inst.op != Op::Store {
            return b.load(part);
        }
        b.store(part, self.extra[0]);
        let changed = b.load(copy);
        self.store(b, vertex, changed, 0);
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
        let given = match self.inst.op {
            Op::Load | Op::Store => b.load(pointer),
            op => b.push(op, b.ty(pointer).pointee(), &[&[pointer], &self.extra[..]].concat(), 0),
        };
        if port.adjust != Adjust::ReciprocalW {
            return given;
        }
        let (one, w) = (b.number(Ty::FLOAT, 1.0), b.extract(given, 3));
        let w = b.same(Op::Div, &[one, w]);
        b.build(b.ty(given), |b, index| if index == 3 { w } else { b.extract(given, index) })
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
