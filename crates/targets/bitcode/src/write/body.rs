//! The instructions of a function.

use super::bitstream::Field;
use super::{Writer, rotated};
use crate::codes::{block, code};
use crate::debug::{Lines, Location, Note};
use crate::{Body, Op, Type, TypeKind, Value};

const FAST_MATH: u64 = 31;
const EXPLICIT_CALL_TYPE: u64 = 1 << 15;
const EXPLICIT_ALLOCA_TYPE: u64 = 1 << 6;
const SEQUENTIALLY_CONSISTENT: u64 = 6;
const CROSS_THREAD: u64 = 1;

impl Writer<'_> {
    /// Gives the last instruction a place in the source.
    fn locate(&mut self, location: Location) {
        match self.location.replace(location) == Some(location) {
            true => self.out.record(code::SAME_LOCATION, &[]),
            false => self.out.record(code::LOCATION, &location),
        }
    }

    /// `here` is the number of the next value, and `local` that of the next of the function's own metadata.
    fn note(&mut self, note: &Note, here: u32, local: &mut u64) {
        let relative = |number: u64| u64::from(here.wrapping_sub(number as u32));
        let value = note.value.map_or_else(|_| std::mem::replace(local, *local + 1), |record| record - 1);
        let ty = self.numbering.ty(self.module.functions[note.callee as usize].ty);
        let of = |value| relative(self.numbering.value(value).into());
        let mut record = vec![0, EXPLICIT_CALL_TYPE, ty, of(Value::Function(note.callee)), relative(value)];
        record.extend(note.offset.map(of).into_iter().chain([note.variable - 1, note.piece - 1].map(relative)));
        self.out.record(code::CALL, &record);
        self.locate(note.location);
    }

    pub(super) fn body(&mut self, body: &Body, lines: Option<&Lines>, attached: &mut impl Iterator<Item = [u64; 2]>) {
        use Field::{Array, Fixed, Literal, Vbr};

        // A value's number is the count of values before it; so is the base of relative operands.
        let (mut numbers, mut blocks) = (Vec::with_capacity(body.insts.len()), vec![0; body.blocks as usize]);
        // The parameters come first, and then the function's own constants.
        let mut parameter = self.numbering.count();
        let first_constant = parameter + body.insts.iter().filter(|it| matches!(it.op, Op::Parameter)).count() as u32;
        let constants = self.numbering.adopt(self.module, body, first_constant);
        let (mut next, mut block_count) = (first_constant + constants.len() as u32, 0);
        for inst in &body.insts {
            numbers.push(if matches!(inst.op, Op::Parameter) { parameter } else { next });
            match (inst.op, body.operands[inst.args].first()) {
                (Op::Parameter, _) => parameter += 1,
                (Op::Label, Some(&Value::Block(block))) => {
                    blocks[block as usize] = block_count;
                    block_count += 1;
                }
                _ => next += u32::from(inst.ty != Type::VOID),
            }
        }

        self.out.enter(block::FUNCTION);
        let literal = |code: u32| Literal(code.into());
        let call = [literal(code::CALL), Vbr(4), Literal(EXPLICIT_CALL_TYPE), Vbr(7), Array, Vbr(7)];
        let call = self.out.define(call);
        let binary = self.out.define([literal(code::BINARY), Vbr(6), Vbr(6), Fixed(4)]);
        let fast = self.out.define([literal(code::BINARY), Vbr(6), Vbr(6), Fixed(4), Literal(FAST_MATH)]);
        let extract = self.out.define([literal(code::EXTRACT_VALUE), Vbr(4), Vbr(4)]);
        let cast = self.out.define([literal(code::CAST), Vbr(6), Vbr(6), Fixed(4)]);
        self.out.record(code::BLOCK_COUNT, &[block_count]);
        if !constants.is_empty() {
            self.constants(&constants);
        }

        let notes = lines.map_or(&[][..], |lines| &lines.notes);
        if notes.iter().any(|note| note.value.is_err()) {
            self.out.enter(block::METADATA);
            for id in notes.iter().filter_map(|note| note.value.err()) {
                self.value_record(body.insts[id as usize].ty, numbers[id as usize]);
            }
            self.out.leave();
        }
        let (mut notes, mut local, mut last, mut extra) = (notes.iter().peekable(), self.metadata_count, None, 0);
        self.location = None;

        let mut record: Vec<u64> = Vec::with_capacity(32);
        let (mut attachments, mut pending) = (vec![], body.attachments.iter().peekable());
        let written = body.insts.iter().enumerate();
        let written = written.filter(|(_, inst)| !matches!(inst.op, Op::Label | Op::Parameter));
        for (position, (at, inst)) in written.enumerate() {
            if let Some(lines) = lines {
                last.replace(lines.locations[at]).into_iter().for_each(|location| self.locate(location));
                while let Some(note) = notes.next_if(|note| note.before as usize <= at) {
                    self.note(note, numbers[at], &mut local);
                    extra += 1;
                }
            }
            while let Some(attachment) = pending.next_if(|attachment| attachment.0 as usize <= at) {
                let [kind, node] = attached.next().unwrap_or_default();
                if attachment.0 as usize == at {
                    attachments.push([position as u64 + extra, kind, node]);
                }
            }
            let (module, numbering) = (self.module, &self.numbering);
            let args = &body.operands[inst.args];
            let absolute = |value| match value {
                Value::Inst(id) => u64::from(numbers[id as usize]),
                Value::Block(id) => blocks[id as usize],
                _ => numbering.value(value).into(),
            };
            let here = u64::from(numbers[at]);
            let operand = |value| if let Value::Block(_) = value { absolute(value) } else { here - absolute(value) };
            let arg = |index: usize| operand(args[index]);
            let type_of = |index: usize| module.type_of(body, args[index]);
            record.clear();
            let code = match inst.op {
                Op::Label | Op::Parameter => continue,
                Op::Binary(op) => {
                    let values = [arg(0), arg(1), op as u64];
                    match module.lane_type(inst.ty).is_float() && !inst.precise {
                        true => self.out.short(fast, values),
                        false => self.out.short(binary, values),
                    }
                    continue;
                }
                Op::Cast(op) => {
                    self.out.short(cast, [arg(0), numbering.ty(inst.ty), op as u64]);
                    continue;
                }
                Op::ExtractValue(index) => {
                    self.out.short(extract, [arg(0), index.into()]);
                    continue;
                }
                Op::Call => {
                    let Value::Function(callee) = args[0] else { continue };
                    self.out.short(call, [0, EXPLICIT_CALL_TYPE, numbering.ty(module.functions[callee as usize].ty)]);
                    self.out.array(call, args.iter().map(|&value| operand(value)));
                    continue;
                }
                Op::Compare(predicate) => {
                    record.extend([arg(0), arg(1), predicate as u64]);
                    record.extend((module.lane_type(type_of(0)).is_float() && !inst.precise).then_some(FAST_MATH));
                    code::COMPARE
                }
                Op::Select => {
                    record.extend([arg(1), arg(2), arg(0)]);
                    code::SELECT
                }
                Op::ExtractElement | Op::InsertElement | Op::Shuffle | Op::Return => {
                    record.extend(args.iter().map(|&value| operand(value)));
                    match inst.op {
                        Op::ExtractElement => code::EXTRACT_ELEMENT,
                        Op::InsertElement => code::INSERT_ELEMENT,
                        Op::Shuffle => code::SHUFFLE,
                        _ => code::RETURN,
                    }
                }
                Op::Alloca => {
                    let ty = module.inner(inst.ty);
                    let flags = self.alignment(ty) | EXPLICIT_ALLOCA_TYPE;
                    record.extend([numbering.ty(ty), numbering.ty(type_of(0)), absolute(args[0]), flags]);
                    code::ALLOCA
                }
                Op::Element => {
                    // DXC never promises that an index into a group-shared array is in bounds.
                    let whole = module.inner(type_of(0));
                    let is_shared_array = matches!(module.kind(type_of(0)), TypeKind::Pointer(_, 3))
                        && matches!(module.kind(whole), TypeKind::Array(..));
                    record.extend([(!is_shared_array).into(), numbering.ty(whole)]);
                    record.extend(args.iter().map(|&value| operand(value)));
                    code::ELEMENT
                }
                Op::Load => {
                    record.extend([arg(0), numbering.ty(inst.ty), self.alignment(inst.ty), 0]);
                    code::LOAD
                }
                Op::Store => {
                    record.extend([arg(0), arg(1), self.alignment(type_of(1)), 0]);
                    code::STORE
                }
                Op::Atomic(op) => {
                    record.extend([arg(0), arg(1), op as u64, 0, SEQUENTIALLY_CONSISTENT, CROSS_THREAD]);
                    code::ATOMIC
                }
                Op::CompareExchange => {
                    let order = SEQUENTIALLY_CONSISTENT;
                    record.extend([arg(0), arg(1), arg(2), 0, order, CROSS_THREAD, order, 0]);
                    code::COMPARE_EXCHANGE
                }
                Op::Phi => {
                    record.push(numbering.ty(inst.ty));
                    for pair in args.chunks(2) {
                        record.extend([rotated(here as i64 - absolute(pair[0]) as i64), absolute(pair[1])]);
                    }
                    code::PHI
                }
                Op::Branch => {
                    record.extend((1..args.len()).chain([0]).map(arg));
                    code::BRANCH
                }
                Op::Switch => {
                    record.extend([numbering.ty(type_of(0)), arg(0)]);
                    record.extend(args[1..].iter().map(|&value| absolute(value)));
                    code::SWITCH
                }
                Op::Unreachable => code::UNREACHABLE,
            };
            self.out.record(code, &record);
        }
        last.into_iter().for_each(|location| self.locate(location));
        pending.for_each(|_| _ = attached.next());
        if !attachments.is_empty() {
            self.out.enter(block::ATTACHMENTS);
            attachments.iter().for_each(|attachment| self.out.record(code::ATTACHMENT, attachment));
            self.out.leave();
        }
        self.out.leave();
    }
}
