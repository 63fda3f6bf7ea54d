//! Stage variables as Direct3D addresses them: by a vertex, and a row and column of a signature.
//!
//! Afterwards each access is of a scalar, or of a vector within one row, through a `StageAddress`.

use base::{Diagnostic, Result, Span, bail};
use ir::view::{self, View};
use ir::{
    Builder, Cell, Inst, Interpolation, Interpretation, Module, Op, Point, Scalar, Space, StageVariable, SystemValue,
    Target, Ty, Types, Value, Values,
};

use crate::buffers::offsets::{sum, times};

pub fn address(module: &mut Module, target: Target) -> Result<()> {
    let mut error: Option<Box<Diagnostic>> = None;
    crate::each_body(module, |module, body| {
        module.rewrite(body, |b, value| {
            let (inst, pointer) = (b[value], *b.args(value).first()?);
            let is_variable = matches!(b[pointer].space, Space::Input | Space::Output) && b.ty(pointer).is_pointer();
            match inst.op {
                Op::Element if is_variable => Some(value),
                op if op.is_evaluation() || is_variable && matches!(op, Op::Load | Op::Store) => {
                    access(b, value, target).map_err(|fault| error.get_or_insert(fault)).ok()
                }
                _ => None,
            }
        })
    });
    error.map_or(Ok(()), Err)
}

fn access(b: &mut Builder, value: Value, target: Target) -> Result<Value> {
    let (inst, pointer) = (b[value], b.args(value)[0]);
    if inst.op.is_evaluation() && (b[pointer].space != Space::Input || !b.ty(pointer).is_pointer()) {
        bail!(Argument, inst.span, "this must be an input of the pixel shader, not a value computed from one");
    }
    let (variable, mut path) = (b.root(pointer), crate::stage_io::path_to(b, pointer));
    let Some(io) = b.global_at(variable).and_then(|id| b.globals[id].io.as_deref()) else {
        bail!(Direct3D, inst.span, "only Vulkan has this variable");
    };
    let (whole, ty) = (b.ty(variable).pointee(), b.ty(pointer).pointee());
    let leaf = b.types.innermost(whole).0;
    if inst.op.is_evaluation() {
        check_evaluation(inst.op, io, leaf.component(), inst.span)?;
    } else if io.is_indices && ty.is_scalar() {
        bail!(Direct3D, inst.span, "the indices of a primitive must be written all at once");
    }
    let has_own_register = matches!(io.interpretation, Interpretation::NotInSignature | Interpretation::Shadow);
    let it = Access {
        inst,
        variable,
        extra: b.args(value).get(1).copied().filter(|_| inst.op != Op::Store),
        carrier: carrier(inst.op, io, leaf.component(), target),
        has_vertices: io.is_arrayed || io.is_indices,
        is_across: leaf.is_matrix() && !io.row_major,
        has_own_register: has_own_register && !io.is_indices,
        // Each render target is an element of its own, and an element cannot be computed.
        adds_rows: match target {
            Target::Dxil => !has_own_register && io.interpretation != Interpretation::Target,
            _ => {
                let is_plain = io.interpretation == Interpretation::Arbitrary && !io.is_arrayed;
                is_plain && inst.op == Op::Load && io.point != Point::DomainIn
            }
        },
    };
    it.split(b, &mut path, ty, (inst.op == Op::Store).then(|| b.args(value)[1]))
}

fn check_evaluation(op: Op, io: &StageVariable, scalar: Scalar, span: Span) -> Result<()> {
    let is_flat = io.interpolation.contains(Interpolation::FLAT) || !scalar.is_float();
    if is_flat != (op == Op::AttributeAtVertex) && io.point == Point::PixelIn {
        let need = if is_flat { "an interpolated" } else { "a 'nointerpolation'" };
        bail!(Interpolation, span, "this needs {need} input, which '{}' is not", io.spelling);
    } else if io.system == SystemValue::Position && op != Op::AttributeAtVertex {
        bail!(Direct3D, span, "Direct3D cannot evaluate SV_Position at another place");
    }
    Ok(())
}

/// The scalar that the signature holds. In DXBC a bool is all ones, and so is the front face.
fn carrier(op: Op, io: &StageVariable, declared: Scalar, target: Target) -> Scalar {
    match (io.system, io.interpretation, declared) {
        (system, _, Scalar::Bool)
            if target == Target::Dxbc && (op == Op::Store || system == SystemValue::IsFrontFace) =>
        {
            declared
        }
        (SystemValue::DomainLocation, ..) => Scalar::F32,
        (_, Interpretation::NotInSignature | Interpretation::Shadow, _) | (.., Scalar::Bool) => Scalar::U32,
        _ => declared,
    }
}

/// A load, a store, or the evaluation of an attribute.
struct Access {
    inst: Inst,
    variable: Value,
    /// Where an evaluation looks.
    extra: Option<Value>,
    carrier: Scalar,
    has_vertices: bool,
    /// Whether it is of matrices whose columns are the signature's rows.
    is_across: bool,
    /// Whether it is a system value outside the signature, which has components and no rows.
    has_own_register: bool,
    /// Whether the row may be computed.
    adds_rows: bool,
}

impl Access {
    /// Takes apart what lies at a path, down to pieces of one row.
    fn split(&self, b: &mut Builder, path: &mut Values, ty: Ty, stored: Option<Value>) -> Result<Value> {
        if ty.is_scalar() || ty.is_vector() && !self.is_across {
            return self.piece(b, path, ty, stored);
        }
        let mut members = Values::new();
        for index in 0..b.types.member_count(ty) {
            path.push(b.uint(index));
            let part = stored.map(|whole| b.extract(whole, index));
            members.push(self.split(b, path, b.types.member(ty, index), part)?);
            path.pop();
        }
        Ok(if stored.is_some() { Value::NONE } else { b.construct(ty, &members) })
    }

    fn piece(&self, b: &mut Builder, path: &[Value], ty: Ty, stored: Option<Value>) -> Result<Value> {
        let mut address = view::StageAddress { variable: self.variable, vertex: None, rows: None };
        let (mut whole, mut cell) = (b.ty(self.variable).pointee(), Cell::default());
        for (depth, index) in path.iter().copied().enumerate() {
            let (count, known) = (b.types.member_count(whole), b.bits(index));
            let is_vertex = depth == 0 && self.has_vertices;
            let known = known.or((count == 1).then_some(0));
            if known >= Some(count.into()) && !(is_vertex && stored.is_some()) {
                let side = if stored.is_some() { "output" } else { "input" };
                bail!(Direct3D, self.inst.span, "this index into an {side} is out of bounds");
            }
            match (known, self.rows_in_step(&b.types, whole)) {
                _ if is_vertex => address.vertex = Some(b.convert(index, Scalar::U32)),
                (Some(known), Some(rows)) => cell.row = cell.row.saturating_add(rows.saturating_mul(known as u32)),
                (Some(known), None) => cell.column += known as u32,
                (None, Some(rows)) if self.adds_rows => {
                    let index = b.convert(index, Scalar::U32);
                    let skipped = times(b, index, rows);
                    address.rows = sum(b, address.rows, Some(skipped));
                }
                (None, _) => return self.choose(b, path, (depth, count), ty, stored),
            }
            whole = b.types.member(whole, 0);
        }
        if self.has_own_register {
            cell = Cell { row: 0, column: cell.row.max(cell.column) };
        }
        let carried = ty.with_component(self.carrier);
        let pointer = b.push(Op::StageAddress, carried.pointer(), &address.operands(), cell.imm());
        let last = stored.map(|value| b.convert(value, self.carrier)).or(self.extra);
        let operands: Values = [pointer].into_iter().chain(last).collect();
        let done = b.push(self.inst.op, if stored.is_some() { Ty::VOID } else { carried }, &operands, 0);
        b[done].flags = self.inst.flags;
        Ok(if stored.is_some() { Value::NONE } else { b.convert(done, ty.component()) })
    }

    /// The rows from one member of a type to the next. `None` if its members are columns.
    fn rows_in_step(&self, types: &Types, whole: Ty) -> Option<u32> {
        if whole.is_numeric() {
            return (whole.is_matrix() != self.is_across).then_some(1);
        }
        let (leaf, count) = types.innermost(types.member(whole, 0));
        Some(count.saturating_mul(if self.is_across { leaf.columns() } else { leaf.rows().max(1) }))
    }

    /// Tries each of the `count` values that the index at `depth` may have.
    fn choose(
        &self,
        b: &mut Builder,
        path: &[Value],
        (depth, count): (usize, u32),
        ty: Ty,
        stored: Option<Value>,
    ) -> Result<Value> {
        let (mut fixed, index, mut chosen) =
            (Values::from_slice(path), b.convert(path[depth], Scalar::U32), Ok(Value::NONE));
        for at in 0..count {
            fixed[depth] = b.uint(at);
            let is_it = (at > 0 || stored.is_some()).then(|| b.compare(Op::Eq, index, fixed[depth]));
            let other = std::mem::replace(&mut chosen, Ok(Value::NONE))?;
            match is_it {
                Some(is_it) if stored.is_some() => b.when(is_it, |b| chosen = self.piece(b, &fixed, ty, stored)),
                Some(is_it) => chosen = self.piece(b, &fixed, ty, None).map(|own| b.select(is_it, own, other)),
                None => chosen = self.piece(b, &fixed, ty, None),
            }
        }
        chosen
    }
}
