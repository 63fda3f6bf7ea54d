//! Stage inputs and outputs, and the operations that belong to a stage.

use base::{Result, bail};
use ir::{Cell, GlobalId, Interpretation, Op, Point, Scalar, StageVariable, SystemValue, view};
use smallvec::smallvec;

use super::code::Scalars;
use super::{Emitter, Fact, scalar_type};
use crate::ops::Dx;
use crate::signature::Side;
use bitcode::{Type, Value};

const MAX_PAYLOAD_BYTES: u32 = 16384;

impl<'a> Emitter<'a> {
    pub(super) fn stage_operation(&mut self, value: ir::Value) -> Result<Scalars> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        let integers = |it: &mut Self, args: &[ir::Value]| -> Scalars {
            args.iter().flat_map(|&arg| it.scalars_as(arg, Scalar::I32)).collect()
        };
        let (op, operands) = match inst.op {
            Op::Load => return self.load_input(args[0], None),
            Op::Store => return Ok(self.store_output(args[0], args[1])),
            Op::AttributeCentroid => return self.load_input(args[0], Some((Dx::EvalCentroid, &[]))),
            Op::AttributeAtSample | Op::AttributeSnapped => {
                let op = if inst.op == Op::AttributeAtSample { Dx::EvalSampleIndex } else { Dx::EvalSnapped };
                let place = integers(self, &args[1..]);
                return self.load_input(args[0], Some((op, &place)));
            }
            Op::AttributeAtVertex => {
                let vertex = self.c.byte(self.ir[args[1]].imm as u32);
                return self.load_input(args[0], Some((Dx::AttributeAtVertex, &[vertex])));
            }
            Op::IsHelperLane
                if self.stage != ir::Stage::Pixel && (self.stage != ir::Stage::Library || self.minor() < 6) =>
            {
                return Ok(smallvec![self.c.truth(false)]);
            }
            // Before shader model 6.6, a helper lane is one that covers no sample.
            Op::IsHelperLane if self.minor() < 6 => {
                let (coverage, zero) = (self.call(Dx::Coverage, Type::I32, Type::I32, &[]), self.c.int(0));
                return Ok(smallvec![self.c.compare(bitcode::Compare::Eq, coverage, zero)]);
            }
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

    pub fn set_payload(&mut self, ty: Type) -> Result<()> {
        // The validator refuses to dispatch less than a word.
        self.payload_bytes = u32::try_from(self.c.module.size(ty)).unwrap_or(u32::MAX).max(4);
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

    /// The variable of a `StageAddress`, the place in it, and its vertex and computed rows.
    fn stage_address(&mut self, pointer: ir::Value) -> (GlobalId, &'a StageVariable, Cell, [Option<Value>; 2]) {
        let it: view::StageAddress = self.ir.view(pointer);
        let global = GlobalId(self.ir[it.variable].imm as u32);
        let io = self.ir.globals[global].io.as_deref().expect("a stage variable has a semantic");
        (global, io, Cell::from_imm(self.ir[pointer].imm), [it.vertex, it.rows].map(|it| it.map(|it| self.scalar(it))))
    }

    /// `evaluation` is an operation to use in place of a plain load, with its last operands.
    fn load_input(&mut self, pointer: ir::Value, evaluation: Option<(Dx, &[Value])>) -> Result<Scalars> {
        let ((global, io, cell, [vertex, rows]), ty) = (self.stage_address(pointer), self.ir.ty(pointer).pointee());
        let (columns, scalar) = (cell.column..cell.column + ty.columns(), scalar_type(ty.component()));
        let element = self.signatures.of_global.get(&global).filter(|_| io.interpretation != Interpretation::Shadow);
        let Some(&(side, id, first_row)) = element else {
            return columns.map(|column| self.system_value(io, column)).collect();
        };
        let (op, last): (Dx, Scalars) = match (evaluation, side, vertex) {
            (Some((op, extra)), ..) => (op, extra.into()),
            (_, Side::Input, _) => (Dx::LoadInput, smallvec![vertex.unwrap_or_else(|| self.c.undef(Type::I32))]),
            (_, Side::Patch, None) if io.point == Point::DomainIn => (Dx::LoadPatchConstant, smallvec![]),
            (_, Side::Output, Some(at)) if self.stage == ir::Stage::Hull => (Dx::LoadOutputControlPoint, smallvec![at]),
            _ => bail!(Direct3D, self.span, "the output '{}' cannot be read", io.spelling),
        };
        let mut operands: Scalars =
            smallvec![self.c.int(id), self.c.offset(rows, cell.row + first_row), self.c.byte(0)];
        operands.extend(last);
        let read = |column| {
            operands[2] = self.c.byte(column);
            if evaluation.is_some() {
                self.call(op, scalar, scalar, &operands)
            } else {
                self.c.call(op, scalar, scalar, &operands)
            }
        };
        Ok(columns.map(read).collect())
    }

    fn system_value(&mut self, io: &StageVariable, component: u32) -> Result<Value> {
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
                return Ok(value);
            }
            CullPrimitive => return Ok(self.c.int(0)),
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
        Ok(self.c.call(op, Type::I32, Type::I32, &component[..takes_component.into()]))
    }

    fn store_output(&mut self, pointer: ir::Value, stored: ir::Value) -> Scalars {
        let (global, io, cell, [vertex, rows]) = self.stage_address(pointer);
        if io.is_indices {
            let (mut operands, indices) = (vertex.into_iter().collect(), self.scalars(stored));
            self.pad(&mut operands, &indices, 3, Type::I32);
            self.c.command(Dx::EmitIndices, Type::VOID, &operands);
        }
        let Some(&(_, id, first_row)) = self.signatures.of_global.get(&global) else { return Scalars::new() };
        // Each render target is an element of its own.
        let is_target = io.interpretation == Interpretation::Target;
        let (id, row) = if is_target { (id + cell.row, 0) } else { (id, cell.row + first_row) };
        let (op, vertex) = match io.point {
            Point::PatchOut => (Dx::StorePatchConstant, None),
            Point::MeshOut => (Dx::StoreVertexOutput, vertex),
            Point::MeshPrimitiveOut => (Dx::StorePrimitiveOutput, vertex),
            _ => (Dx::StoreOutput, None),
        };
        // The validator wants system values written in full. No default would do for a position.
        let may_skip = io.interpretation == Interpretation::Arbitrary || io.system == SystemValue::Position;
        for (column, value) in (cell.column..).zip(self.raw(stored)) {
            if !may_skip || !self.c.is_undef(value) {
                let value = self.defined(value);
                let mut operands: Scalars =
                    smallvec![self.c.int(id), self.c.offset(rows, row), self.c.byte(column), value];
                operands.extend(vertex);
                self.c.command(op, self.c.ty(value), &operands);
            }
        }
        Scalars::new()
    }
}
