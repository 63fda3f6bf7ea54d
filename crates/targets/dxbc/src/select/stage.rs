//! Stage inputs and outputs, and the operations that belong to a stage.

use base::{Result, bail};
use bind::signature::Side;
use ir::{Cell, GlobalId, Interpretation, Model, Op, Scalar, Stage, SystemValue, Value, view};

use super::Selector;
use crate::code::{Operand, Place, Role, Word, Words};
use crate::opcode::{File, Opcode, Reads, controls};

impl Selector<'_> {
    pub fn stage_operation(&mut self, value: Value) -> Result<Words> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        match inst.op {
            Op::Discard => {
                self.push(Opcode::Discard, vec![Operand::scalar(Word::TRUE)]).controls = controls::IF_NOT_ZERO
            }
            Op::EmitVertex => self.stream([Opcode::Emit, Opcode::EmitStream], inst.imm as u32),
            Op::CutStrip => self.stream([Opcode::Cut, Opcode::CutStream], inst.imm as u32),
            Op::Store => {
                let (words, targets) = (self.accept(&self.words(args[1]), Reads::Any), self.registers(args[0], false)?);
                self.copy_all(&targets, &words);
            }
            Op::Load => return self.registers(args[0], true),
            op => {
                let extra = args.get(1).map(|&arg| self.plain(arg)).unwrap_or_default();
                let (opcode, place) = match op {
                    Op::AttributeCentroid => (Opcode::EvaluateCentroid, None),
                    Op::AttributeAtSample => (Opcode::EvaluateAtSample, Some(Operand::scalar(extra[0]))),
                    _ => (Opcode::EvaluateSnapped, Some(Operand::new(Role::Vector, &extra))),
                };
                let input = Operand::new(Role::Parallel, &self.registers(args[0], true)?);
                return Ok(self.produce(opcode, inst.ty.columns() as usize, [input].into_iter().chain(place)));
            }
        }
        Ok(Words::new())
    }

    fn stream(&mut self, [only, numbered]: [Opcode; 2], stream: u32) {
        if self.model < Model(5, 0) && stream == 0 {
            self.push(only, Vec::new());
        } else {
            let stream = self.code.places.intern(Place::row(File::Stream, stream));
            self.push(numbered, vec![Operand::whole(stream)]);
        }
    }

    /// The words at a `StageAddress`.
    fn registers(&mut self, pointer: Value, is_read: bool) -> Result<Words> {
        let (it, inst) = (self.ir.view::<view::StageAddress>(pointer), self.ir[pointer]);
        let (global, cell) = (GlobalId(self.ir[it.variable].imm as u32), Cell::from_imm(inst.imm));
        let io = self.ir.globals[global].io.as_deref().expect("a stage variable has a semantic");
        let element = self.signatures.of_global.get(&global).and_then(|&(side, id, first_row)| {
            // Each render target is an element of its own.
            let (skipped, row) =
                if io.interpretation == Interpretation::Target { (cell.row, 0) } else { (0, cell.row) };
            let element = self.signatures.sides[side as usize].get((id + skipped) as usize)?;
            element.place.map(|place| (side, place.0 + first_row + row, place.1, precision(element)))
        });
        let (place, first) = match (element, special_file(io.system, !is_read)) {
            (Some((side, row, column, precision)), _) => {
                let Some(file) = self.file(side, is_read) else {
                    bail!(Direct3D, self.span, "the output '{}' cannot be read", io.spelling);
                };
                let vertex = it.vertex.filter(|_| is_read).map(|vertex| self.plain(vertex)[0]);
                let rows = it.rows.map_or(Word::ZERO, |rows| self.plain(rows)[0]);
                let (outer, row) = (vertex.map(|vertex| self.index(vertex, 0)), Some(self.index(rows, row)));
                (Place { outer, row, precision, ..Place::of(file) }, column + cell.column)
            }
            (None, Some(file)) => (Place::of(file), cell.column),
            (None, None) => return self.needs_dxil(&format!("the semantic '{}'", io.spelling)),
        };
        let place = self.code.places.intern(place);
        Ok((first..).take(inst.ty.pointee().columns() as usize).map(|column| Word::fixed(place, column)).collect())
    }

    fn file(&self, side: Side, is_read: bool) -> Option<File> {
        let is_domain = self.entry.stage == Stage::Domain;
        match side {
            _ if !is_read => Some(File::Output),
            Side::Input => Some(if self.is_patch_phase || is_domain { File::InputPoint } else { File::Input }),
            Side::Output => self.is_patch_phase.then_some(File::OutputPoint),
            Side::Patch => is_domain.then_some(File::PatchConstant),
        }
    }
}

/// The code of a minimum precision in operands and signatures.
pub fn precision(element: &bind::signature::Element) -> u8 {
    match element.scalar {
        Scalar::MinF16 if element.is_coarse => 2,
        Scalar::MinF16 => 1,
        Scalar::MinI16 => 4,
        Scalar::MinU16 => 5,
        _ => 0,
    }
}

/// The register of a system value that has one to itself.
pub fn special_file(system: SystemValue, is_output: bool) -> Option<File> {
    use SystemValue::*;
    Some(match system {
        Coverage if is_output => File::Mask,
        Coverage => File::Coverage,
        InnerCoverage => File::InnerCoverage,
        Depth => File::Depth,
        DepthGreaterEqual => File::DepthGreaterEqual,
        DepthLessEqual => File::DepthLessEqual,
        StencilRef => File::StencilRef,
        PrimitiveId => File::Primitive,
        OutputControlPointId => File::ControlPointId,
        DomainLocation => File::DomainLocation,
        GsInstanceId => File::GeometryInstance,
        DispatchThreadId => File::ThreadId,
        GroupId => File::GroupId,
        GroupThreadId => File::GroupThreadId,
        GroupIndex => File::GroupIndex,
        _ => return None,
    })
}
