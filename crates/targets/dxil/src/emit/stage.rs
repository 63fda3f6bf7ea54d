//! Stage inputs and outputs, and the operations that belong to a stage.

use base::{Result, bail};
use ir::{GlobalId, Interpretation, Op, Point, Scalar, StageVariable, SystemValue};
use smallvec::smallvec;

use super::code::Scalars;
use super::memory::{Index, Memory, Place, Sum};
use super::{Emitter, Fact, scalar_type};
use crate::ops::Dx;
use crate::signature::{Side, shape};
use bitcode::{Type, Value};

const MAX_PAYLOAD_BYTES: u32 = 16384;

impl<'a> Emitter<'a> {
    pub(super) fn stage_operation(&mut self, value: ir::Value) -> Result<Scalars> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let integers = |it: &mut Self, args: &[ir::Value]| -> Scalars {
            args.iter().flat_map(|&arg| it.scalars_as(arg, Scalar::I32)).collect()
        };
        let (op, operands) = match inst.op {
            Op::AttributeCentroid | Op::AttributeAtSample | Op::AttributeSnapped | Op::AttributeAtVertex => {
                let mut extra = integers(self, &args[1..]);
                let op = match inst.op {
                    Op::AttributeCentroid => Dx::EvalCentroid,
                    Op::AttributeAtSample => Dx::EvalSampleIndex,
                    Op::AttributeSnapped => Dx::EvalSnapped,
                    _ => {
                        let Some(vertex @ 0..3) = self.c.bits(extra[0]) else {
                            bail!(Immediate, self.span, "the vertex must be the constant 0, 1 or 2");
                        };
                        extra[0] = self.c.byte(vertex as u32);
                        Dx::AttributeAtVertex
                    }
                };
                if self.ir[args[0]].space != ir::Space::Input || !self.ir.ty(args[0]).is_pointer() {
                    bail!(
                        Argument,
                        self.span,
                        "this must be an input of the pixel shader, not a value computed from one"
                    );
                }
                let (place, mut scalars) = (self.place(args[0])?, Scalars::new());
                self.evaluate(&place, (op, &extra), &mut scalars)?;
                return Ok(scalars);
            }
            Op::IsHelperLane
                if self.stage != ir::Stage::Pixel && (self.stage != ir::Stage::Library || self.minor() < 6) =>
            {
                return Ok(smallvec![self.c.truth(false)]);
            }
            Op::IsHelperLane if self.minor() < 6 => return Ok(smallvec![self.is_uncovered()]),
            Op::IsHelperLane => return Ok(smallvec![self.call(Dx::IsHelperLane, Type::I1, Type::I1, &[])]),
            Op::WaveLaneCount | Op::WaveLaneIndex => {
                let op = if inst.op == Op::WaveLaneCount { Dx::WaveGetLaneCount } else { Dx::WaveGetLaneIndex };
                return Ok(smallvec![self.call(op, Type::VOID, Type::I32, &[])]);
            }
            Op::DispatchMesh => {
                let (mut operands, payload) = (integers(self, &args[..3]), self.payload(args[3])?);
                let ty = self.c.ty(payload);
                self.set_payload(self.c.module.inner(ty))?;
                operands.push(payload);
                self.call(Dx::DispatchMesh, ty, Type::VOID, &operands);
                return Ok(Scalars::new());
            }
            Op::Discard => (Dx::Discard, smallvec![self.c.truth(true)]),
            Op::EmitVertex => (Dx::EmitStream, smallvec![self.c.byte(inst.imm as u32)]),
            Op::CutStrip => (Dx::CutStream, smallvec![self.c.byte(inst.imm as u32)]),
            Op::SetMeshCounts => (Dx::SetMeshOutputCounts, integers(self, args)),
            _ => return self.not_implemented(value),
        };
        self.call(op, Type::VOID, Type::VOID, &operands);
        Ok(Scalars::new())
    }

    /// Before shader model 6.6, a helper lane is one that covers no sample.
    fn is_uncovered(&mut self) -> Value {
        let coverage = self.call(Dx::Coverage, Type::I32, Type::I32, &[]);
        self.math_with(Op::Eq, Scalar::U32, coverage, 0.0)
    }

    pub fn set_payload(&mut self, ty: Type) -> Result<()> {
        self.payload_bytes = u32::try_from(self.c.module.size(ty)).unwrap_or(u32::MAX);
        if self.payload_bytes > MAX_PAYLOAD_BYTES {
            bail!(
                Direct3D,
                self.span,
                "the payload has {} bytes; the limit is {MAX_PAYLOAD_BYTES}",
                self.payload_bytes
            );
        }
        Ok(())
    }

    pub(super) fn variable(&self, global: GlobalId) -> &'a StageVariable {
        self.ir.globals[global].io.as_deref().expect("a stage variable has a semantic")
    }

    pub(super) fn step_in_stage(&mut self, whole: &Place, place: &mut Place, index: Index) {
        let Memory::Stage { global, vertex, column } = &mut place.memory else { return };
        let (io, count) = (self.variable(*global), self.ir.types.member_count(whole.ty));
        if (io.is_arrayed || io.is_indices) && vertex.is_none() {
            *vertex = Some(self.index_value(index));
        } else if whole.ty.is_matrix() && !whole.row_major {
            // Each column is a row of the signature.
            *column = Some(index);
            place.gap = 1;
        } else if whole.ty.is_vector() && whole.gap == 0 {
            *column = Some(index);
        } else {
            place.offset = self.descend(whole.offset, count, index);
        }
    }

    fn evaluate(&mut self, place: &Place, how: (Dx, &[Value]), out: &mut Scalars) -> Result<()> {
        if place.ty.is_scalar() {
            out.push(self.load_input(place, Some(how))?);
        }
        for index in 0..self.ir.types.member_count(place.ty) {
            let member = self.step(place, Index::Known(index));
            self.evaluate(&member, how, out)?;
        }
        Ok(())
    }

    /// `evaluation` is an operation to use in place of a plain load, with its last operands.
    pub(super) fn load_input(&mut self, place: &Place, evaluation: Option<(Dx, &[Value])>) -> Result<Value> {
        let Memory::Stage { global, vertex, column } = place.memory else { unreachable!("it is a stage variable") };
        let (io, scalar) = (self.variable(global), place.ty.component());
        let element =
            self.signatures.of_global.get(&global).copied().filter(|_| io.interpretation != Interpretation::Shadow);
        let read = |it: &mut Self, column: u32| -> Result<Value> {
            let Some((side, id, first_row)) = element else {
                return it.system_value(io, column.max(place.offset.known), scalar);
            };
            let row = it.c.offset(place.offset.computed, place.offset.known.wrapping_add(first_row));
            let mut operands: Scalars = smallvec![it.c.int(id), row, it.c.byte(column)];
            let op = match (evaluation, side, vertex) {
                (Some((op, extra)), ..) => {
                    let is_flat =
                        it.signatures.sides[side as usize][id as usize].interpolation == crate::signature::CONSTANT;
                    if is_flat != (op == Dx::AttributeAtVertex) {
                        let need = if is_flat { "an interpolated" } else { "a 'nointerpolation'" };
                        bail!(Interpolation, it.span, "this needs {need} input, which '{}' is not", io.spelling);
                    }
                    if io.system == SystemValue::Position && op != Dx::AttributeAtVertex {
                        bail!(Direct3D, it.span, "Direct3D cannot evaluate SV_Position at another place");
                    }
                    operands.extend_from_slice(extra);
                    op
                }
                (_, Side::Input, _) => {
                    operands.push(vertex.unwrap_or_else(|| it.c.undef(Type::I32)));
                    Dx::LoadInput
                }
                (_, Side::Patch, None) if io.point == Point::DomainIn => Dx::LoadPatchConstant,
                (_, Side::Output, Some(vertex)) if it.stage == ir::Stage::Hull => {
                    operands.push(vertex);
                    Dx::LoadOutputControlPoint
                }
                _ => bail!(Direct3D, it.span, "the output '{}' cannot be read", io.spelling),
            };
            let passed = if scalar == Scalar::Bool { Scalar::U32 } else { scalar };
            let ty = scalar_type(passed);
            let value =
                if evaluation.is_some() { it.call(op, ty, ty, &operands) } else { it.c.call(op, ty, ty, &operands) };
            let element = &it.signatures.sides[side as usize][id as usize];
            let vertices = it.ir.types.member_count(it.ir.globals[global].ty);
            let is_past = |index: Value, len: u32| it.c.bits(index).is_some_and(|index| index >= len.into());
            if column >= element.columns
                || is_past(row, element.indices.len() as u32)
                || vertex.is_some_and(|at| is_past(at, vertices))
            {
                it.note(value, Fact::Refused("this index into an input is out of bounds", it.span));
            }
            Ok(it.convert(value, passed, scalar))
        };
        match column.unwrap_or(Index::Known(0)) {
            Index::Known(column) => read(self, column),
            Index::Computed(index) => {
                let choices: Result<Scalars> = (0..self.columns_of(global)).map(|column| read(self, column)).collect();
                Ok(self.choose(index, &choices?))
            }
        }
    }

    fn columns_of(&self, global: GlobalId) -> u32 {
        match self.signatures.of_global.get(&global) {
            Some(&(side, id, _)) => self.signatures.sides[side as usize][id as usize].columns,
            None => self.ir.types.innermost(self.ir.globals[global].ty).0.columns(),
        }
    }

    fn system_value(&mut self, io: &StageVariable, component: u32, scalar: Scalar) -> Result<Value> {
        use SystemValue::*;
        let (op, takes_component) = match io.system {
            DomainLocation => {
                let (is_third, component) = (component >= 2, self.c.byte(component));
                let value = self.c.call(Dx::DomainLocation, Type::F32, Type::F32, &[component]);
                if is_third && self.domain != Some(ir::Domain::Triangle) {
                    self.note(
                        value,
                        Fact::Refused("only a triangle's SV_DomainLocation has three components", self.span),
                    );
                }
                return Ok(self.convert(value, Scalar::F32, scalar));
            }
            CullPrimitive => return Ok(self.constant(scalar, 0)),
            DispatchThreadId => (Dx::ThreadId, true),
            GroupId => (Dx::GroupId, true),
            GroupThreadId => (Dx::ThreadIdInGroup, true),
            GroupIndex => (Dx::FlattenedThreadIdInGroup, false),
            OutputControlPointId => (Dx::OutputControlPointId, false),
            PrimitiveId => (Dx::PrimitiveId, false),
            GsInstanceId => (Dx::GsInstanceId, false),
            SampleIndex => (Dx::SampleIndex, false),
            Coverage => (Dx::Coverage, false),
            InnerCoverage => (Dx::InnerCoverage, false),
            ViewId => (Dx::ViewId, false),
            StartVertexLocation => (Dx::StartVertexLocation, false),
            StartInstanceLocation => (Dx::StartInstanceLocation, false),
            _ => bail!(Direct3D, self.span, "Direct3D has no input '{}' here", io.spelling),
        };
        let component = [self.c.int(component)];
        let value = self.c.call(op, Type::I32, Type::I32, &component[..takes_component.into()]);
        Ok(self.convert(value, Scalar::U32, scalar))
    }

    pub(super) fn store_output(&mut self, place: &Place, value: Value) {
        let Memory::Stage { global, vertex, column } = place.memory else { return };
        let (io, scalar) = (self.variable(global), place.ty.component());
        let Some(&(side, mut id, first_row)) = self.signatures.of_global.get(&global) else { return };
        // Each render target is an element of its own, and an element cannot be computed.
        if io.interpretation == Interpretation::Target && place.offset.computed.is_some() {
            let (chosen, targets) = (self.total(place.offset), shape(self.ir, self.ir.globals[global].ty, io).0);
            for known in 0..targets {
                let is_it = self.math_with(Op::Eq, Scalar::U32, chosen, known.into());
                let target = Place { offset: Sum { known, computed: None }, ..place.clone() };
                self.when(is_it, |it| it.store_output(&target, value));
            }
            return;
        }
        // The validator wants system values written in full. No default would do for a position.
        if self.c.is_undef(value)
            && (io.interpretation == Interpretation::Arbitrary || io.system == SystemValue::Position)
        {
            return;
        }
        let passed = if scalar == Scalar::Bool { Scalar::U32 } else { scalar };
        let (value, mut row) = (self.defined(value), place.offset);
        let value = self.convert(value, scalar, passed);
        row.known = row.known.wrapping_add(first_row);
        if io.interpretation == Interpretation::Target {
            id += std::mem::take(&mut row.known);
        }
        let (op, vertex) = match io.point {
            Point::PatchOut => (Dx::StorePatchConstant, None),
            Point::MeshOut => (Dx::StoreVertexOutput, vertex),
            Point::MeshPrimitiveOut => (Dx::StorePrimitiveOutput, vertex),
            _ => (Dx::StoreOutput, None),
        };
        let write = |it: &mut Self, column: u32| {
            let mut operands: Scalars = smallvec![it.c.int(id), it.total(row), it.c.byte(column), value];
            operands.extend(vertex);
            it.c.command(op, scalar_type(passed), &operands);
            let element = it.signatures.sides[side as usize].get(id as usize);
            if element.is_none_or(|it| {
                column >= it.columns || row.computed.is_none() && row.known as usize >= it.indices.len()
            }) {
                it.refuse_last("this index into an output is out of bounds");
            }
        };
        match column.unwrap_or(Index::Known(0)) {
            Index::Known(column) => write(self, column),
            Index::Computed(index) => (0..self.columns_of(global)).for_each(|column| {
                let is_it = self.math_with(Op::Eq, Scalar::U32, index, column.into());
                self.when(is_it, |it| write(it, column));
            }),
        }
    }

    pub(super) fn store_indices(&mut self, primitive: Value, place: &Place, values: &[Value]) -> Result<()> {
        if place.ty.is_scalar() {
            bail!(Direct3D, self.span, "the indices of a primitive must be written all at once");
        }
        let mut operands: Scalars = smallvec![primitive];
        let values: Scalars = values.iter().map(|&value| self.defined(value)).collect();
        self.pad(&mut operands, &values, 3, Type::I32);
        self.c.command(Dx::EmitIndices, Type::VOID, &operands);
        Ok(())
    }
}
