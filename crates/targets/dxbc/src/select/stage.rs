//! Stage inputs and outputs, and the operations that belong to a stage.

use base::{Result, bail};
use bind::signature::{CONSTANT, Side, shape};
use ir::{GlobalId, Interpretation, Model, Op, Scalar, Space, Stage, StageVariable, SystemValue, Ty, Value};
use smallvec::SmallVec;

use super::Selector;
use crate::code::{Operand, Place, Role, Word, Words};
use crate::opcode::{File, Opcode, Reads, controls};

/// Where a pointer into a stage variable leads.
#[derive(Clone)]
pub struct Port {
    global: GlobalId,
    vertex: Option<Word>,
    /// How many of the variable's scalars come before it.
    first: u32,
    /// Each index that is computed, with the scalars in one of its steps and how many steps there are.
    computed: SmallVec<[(Word, u32, u32); 1]>,
}

/// An instruction that reads an input somewhere else in the pixel, with its last operand.
type Evaluation = (Opcode, Option<Operand>);

impl<'a> Selector<'a> {
    pub fn stage_operation(&mut self, value: Value) -> Result<Words> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        match inst.op {
            Op::Discard => {
                self.push(Opcode::Discard, vec![Operand::scalar(Word::TRUE)]).controls = controls::IF_NOT_ZERO
            }
            Op::EmitVertex => self.stream([Opcode::Emit, Opcode::EmitStream], inst.imm as u32),
            Op::CutStrip => self.stream([Opcode::Cut, Opcode::CutStream], inst.imm as u32),
            Op::Element => {
                let port = self.step(args[0], args[1])?;
                self.ports.insert(value, port);
            }
            Op::Store => self.store_output(&self.port(args[0])?, args[1])?,
            op => {
                let extra = args.get(1).map(|&arg| self.plain(arg)).unwrap_or_default();
                let evaluation = match op {
                    Op::AttributeCentroid => Some((Opcode::EvaluateCentroid, None)),
                    Op::AttributeAtSample => Some((Opcode::EvaluateAtSample, Some(Operand::scalar(extra[0])))),
                    Op::AttributeSnapped => Some((Opcode::EvaluateSnapped, Some(Operand::new(Role::Vector, &extra)))),
                    _ => None,
                };
                if evaluation.is_some() && (self.ir[args[0]].space != Space::Input || !self.ir.ty(args[0]).is_pointer())
                {
                    bail!(
                        Argument,
                        self.span,
                        "this must be an input of the pixel shader, not a value computed from one"
                    );
                }
                return self.load_input(&self.port(args[0])?, inst.ty, evaluation.as_ref());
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

    fn port(&self, pointer: Value) -> Result<Port> {
        let global = GlobalId(self.ir[pointer].imm as u32);
        match self.ports.get(&pointer) {
            Some(port) => Ok(port.clone()),
            None if self.ir[pointer].op == Op::Global && self.ir.globals[global].io.is_some() => {
                Ok(Port { global, vertex: None, first: 0, computed: SmallVec::new() })
            }
            None => self.unexpected(self.ir[pointer].op),
        }
    }

    fn variable(&self, port: &Port) -> &'a StageVariable {
        self.ir.globals[port.global].io.as_deref().expect("a port has a semantic")
    }

    fn step(&mut self, pointer: Value, index: Value) -> Result<Port> {
        let (mut port, index, whole) = (self.port(pointer)?, self.plain(index)[0], self.ir.ty(pointer).pointee());
        let (count, stride) =
            (self.ir.types.member_count(whole), self.ir.types.leaf_count(self.ir.types.member(whole, 0)) as u32);
        match index.bits() {
            Some(at) if at >= count => bail!(Direct3D, self.span, "this index into a stage variable is out of bounds"),
            _ if self.variable(&port).is_arrayed && port.vertex.is_none() => port.vertex = Some(index),
            Some(at) => port.first += at * stride,
            None => port.computed.push((index, stride, count)),
        }
        Ok(port)
    }

    /// The variable's type for one vertex.
    fn type_of(&self, port: &Port) -> Ty {
        let ty = self.ir.globals[port.global].ty;
        self.variable(port).vertex_type(&self.ir.types, ty)
    }

    /// The row and column of a scalar within its variable.
    fn position(&self, port: &Port, scalar: u32) -> (u32, u32) {
        let leaf = self.ir.types.innermost(self.type_of(port)).0;
        let (rows, columns) = (leaf.rows().max(1), leaf.columns());
        let (element, row, column) = (scalar / (rows * columns), scalar / columns % rows, scalar % columns);
        match leaf.is_matrix() && !self.variable(port).row_major {
            true => (element * columns + column, row),
            false => (element * rows + row, column),
        }
    }

    /// `rows` is added to the register's number.
    fn register(&mut self, port: &Port, scalar: u32, rows: Word, is_read: bool) -> Result<Word> {
        let (io, (row, column)) = (self.variable(port), self.position(port, scalar));
        let element = self.signatures.of_global.get(&port.global).and_then(|&(side, mut id, first_row)| {
            // Each render target is an element of its own.
            let (skipped, row) = if io.interpretation == Interpretation::Target { (row, 0) } else { (0, row) };
            id += skipped;
            let element = self.signatures.sides[side as usize].get(id as usize)?;
            element.place.map(|place| (side, place.0 + first_row + row, place.1 + column, precision(element)))
        });
        let Some((side, row, column, precision)) = element else {
            let Some(file) = special_file(io.system, !is_read) else {
                return self.needs_dxil(&format!("the semantic '{}'", io.spelling));
            };
            return Ok(Word::fixed(self.code.places.intern(Place::of(file)), column.max(row)));
        };
        let file = match (side, is_read) {
            (_, false) => File::Output,
            (Side::Input, _) if self.is_patch_phase || self.entry.stage == Stage::Domain => File::InputPoint,
            (Side::Input, _) => File::Input,
            (Side::Output, _) if self.is_patch_phase => File::OutputPoint,
            (Side::Patch, _) if self.entry.stage == Stage::Domain => File::PatchConstant,
            _ => bail!(Direct3D, self.span, "the output '{}' cannot be read", io.spelling),
        };
        let outer = port.vertex.filter(|_| is_read).map(|vertex| self.index(vertex, 0));
        let place = Place { outer, row: Some(self.index(rows, row)), precision, ..Place::of(file) };
        Ok(Word::fixed(self.code.places.intern(place), column))
    }

    fn load_input(&mut self, port: &Port, ty: Ty, evaluation: Option<&Evaluation>) -> Result<Words> {
        let (io, types, mut words) = (self.variable(port), &self.ir.types, Words::new());
        if io.is_arrayed && port.vertex.is_none() {
            for vertex in 0..types.member_count(ty) {
                let port = Port { vertex: Some(Word::literal(vertex)), ..port.clone() };
                words.extend(self.load_input(&port, types.member(ty, 0), evaluation)?);
            }
            return Ok(words);
        }
        let rows = match port.computed[..] {
            [] => Word::ZERO,
            [(index, stride, _)] if let Some(step) = self.row_step(port, stride).filter(|_| evaluation.is_none()) => {
                self.map_with(Opcode::IMul, &[index], step)[0]
            }
            _ => return self.choose_input(port, ty, evaluation),
        };
        for scalar in 0..types.leaf_count(ty) as u32 {
            words.push(self.register(port, port.first + scalar, rows, true)?);
        }
        if let Some(evaluation) = evaluation {
            words = self.evaluate(port, &words, evaluation)?;
        }
        let wanted = types.innermost(ty).0.component();
        let given = match io.system {
            SystemValue::DomainLocation => Scalar::F32,
            SystemValue::IsFrontFace if wanted == Scalar::Bool => wanted,
            _ if io.interpretation == Interpretation::NotInSignature => Scalar::U32,
            _ => wanted.stored(),
        };
        Ok(self.convert(&words, given, wanted))
    }

    /// The registers in one step of an index, if an operand may have it as a relative index.
    fn row_step(&self, port: &Port, stride: u32) -> Option<u32> {
        let (io, (rows, column)) = (self.variable(port), self.position(port, stride));
        let all_rows = shape(self.ir, self.type_of(port), io).0;
        let is_plain = io.interpretation == Interpretation::Arbitrary && !io.is_arrayed;
        let leaf = self.ir.types.innermost(self.type_of(port)).0;
        let is_by_rows =
            u64::from(stride) >= self.ir.types.leaf_count(leaf) || io.row_major && stride == leaf.columns();
        (is_plain && is_by_rows && column == 0 && all_rows > 1 && self.entry.stage != Stage::Domain).then_some(rows)
    }

    /// Reads every place that the first computed index may name.
    fn choose_input(&mut self, port: &Port, ty: Ty, evaluation: Option<&Evaluation>) -> Result<Words> {
        let (mut port, (index, stride, count)) = (port.clone(), port.computed[0]);
        port.computed.remove(0);
        let mut chosen = self.load_input(&port, ty, evaluation)?;
        for at in 1..count {
            port.first += stride;
            let (is_it, words) = (self.map_with(Opcode::IEq, &[index], at)[0], self.load_input(&port, ty, evaluation)?);
            chosen = self.choose(&Words::from_elem(is_it, words.len()), &words, &chosen, false);
        }
        Ok(chosen)
    }

    fn evaluate(&mut self, port: &Port, words: &[Word], (opcode, extra): &Evaluation) -> Result<Words> {
        let (io, element) = (self.variable(port), self.signatures.of_global.get(&port.global));
        if element
            .is_none_or(|&(side, id, _)| self.signatures.sides[side as usize][id as usize].interpolation == CONSTANT)
        {
            bail!(Interpolation, self.span, "this needs an interpolated input, which '{}' is not", io.spelling);
        } else if io.system == SystemValue::Position {
            bail!(Direct3D, self.span, "Direct3D cannot evaluate SV_Position at another place");
        }
        let read = |run: &[Word]| {
            self.produce(*opcode, run.len(), [Operand::new(Role::Parallel, run)].into_iter().chain(extra.clone()))
        };
        Ok(words.chunk_by(|a, b| a.place() == b.place()).flat_map(read).collect())
    }

    fn store_output(&mut self, port: &Port, value: Value) -> Result<()> {
        if !port.computed.is_empty() {
            return self.unexpected(Op::Store);
        }
        let (words, mut targets) = (self.accept(&self.words(value), Reads::Any), Words::new());
        for scalar in 0..words.len() as u32 {
            targets.push(self.register(port, port.first + scalar, Word::ZERO, false)?);
        }
        self.copy_all(&targets, &words);
        Ok(())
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
