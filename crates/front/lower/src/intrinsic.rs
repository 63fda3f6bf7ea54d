//! Intrinsics: their arguments, and those that are one operation.

use ir::view::{self, View};
use ir::{Atomic, Flags, Op, Ty, Value, Values};
use sema::intrinsic::{How, Intrinsic, Slot};
use sema::{ExprId, ExprKind, Type};
use smallvec::SmallVec;
use syntax::Leniency;

use crate::Lowerer;
use crate::place::Place;
use crate::types::numeric;

/// A call of an intrinsic, with its arguments evaluated.
pub struct Call<'a> {
    pub args: &'a [ExprId],
    /// The values of those that are only read.
    pub inputs: Values,
    /// The places of the rest.
    pub outputs: SmallVec<[(ExprId, Place); 2]>,
    pub returns: Type,
}

impl Lowerer<'_> {
    pub fn intrinsic(&mut self, row: &Intrinsic, args: &[ExprId], returns: Type) -> Value {
        if row.how == How::Action(sema::intrinsic::Action::Assert) && self.options.checks_assertions {
            self.assertion(args[0]);
            return Value::NONE;
        }
        let (mut call, span) = (Call { args, inputs: Values::new(), outputs: SmallVec::new(), returns }, self.b.span);
        let takes_payload = row.how == How::Action(sema::intrinsic::Action::DispatchMesh);
        // A method's object comes first either way.
        let objects =
            usize::from(args.first().is_some_and(|&it| self.program.types.as_object(self.program.ty(it)).is_some()));
        for at in (0..objects).chain(self.evaluation_order(objects..args.len())) {
            let arg = args[at];
            match matches!(self.program.exprs[arg].kind, ExprKind::Out(_)) || takes_payload && at == 3 {
                true => call.outputs.push((arg, self.place(arg))),
                false => call.inputs.push(self.value(arg)),
            }
        }
        if self.evaluates_backwards() {
            let is_output = objects > 0 && matches!(self.program.exprs[args[0]].kind, ExprKind::Out(_));
            call.inputs[objects - usize::from(is_output)..].reverse();
            call.outputs[usize::from(is_output)..].reverse();
        }
        self.b.span = span;
        let ty = self.ty(returns);
        match row.how {
            How::Op(Op::Abs, _) if ty.component().is_integer() && !ty.component().is_signed() => call.inputs[0],
            How::Op(Op::Barrier, fence) => self.b.push(Op::Barrier, ty, &[Value::NONE], fence),
            How::Op(op @ (Op::RayValue | Op::RayCandidate | Op::RayCommitted | Op::HitValue), imm) => {
                self.b.emit(op, ty, &call.inputs, imm)
            }
            How::Op(
                op @ (Op::AttributeCentroid | Op::AttributeAtSample | Op::AttributeSnapped | Op::AttributeAtVertex),
                _,
            ) => self.b.emit(op, ty, &call.inputs, 0),
            How::Op(op, imm) => self.by_rows(ty, &call.inputs, |l, ty, row| l.b.emit(op, ty, row, imm)),
            How::Transposed(op, value) => {
                let matrix = self.b.emit(op, Ty::matrix(ty.component(), 3, 4), &call.inputs, value as u64);
                self.b.emit(Op::Transpose, ty, &[matrix], 0)
            }
            How::Texture(op, imm) => self.texture(row, op, imm, &call),
            How::Atomic(atomic) => self.atomic(atomic, &call),
            How::Formula(formula) => self.formula(formula, &call),
            How::Action(action) => self.action(action, &call),
        }
    }

    pub fn linear_algebra(&mut self, number: u64, call: &Call) -> Value {
        let (mut inputs, mut arrays) = (call.inputs[1..].iter(), call.outputs.iter());
        let operand = |&arg: &ExprId| match self.program.exprs[arg].kind {
            ExprKind::Out(_) => self.pointer_to(&arrays.next()?.1),
            _ => inputs.next().copied(),
        };
        let operands: Option<Values> = call.args[1..].iter().map(operand).collect();
        let (Some(operands), ty) = (operands, self.ty(call.returns)) else {
            self.not_implemented("linear algebra on this kind of expression");
            return Value::NONE;
        };
        self.b.push(Op::LinearAlgebra, ty, &operands, number)
    }

    pub fn output(&mut self, call: &Call, index: usize, value: Value) {
        if let Some((target, place)) = call.outputs.get(index) {
            self.write_back(*target, place, value, self.program.ty(*target));
        }
    }

    /// Writes the residency status of a read, if the call asks for it.
    pub fn report_status(&mut self, call: &Call, read: Value) {
        if !call.outputs.is_empty() {
            self.b[read].flags |= Flags::SPARSE;
            let status = self.b.push(Op::Status, Ty::UINT, &[read], 0);
            self.output(call, 0, status);
        }
    }

    fn texture(&mut self, row: &Intrinsic, op: Op, imm: u64, call: &Call) -> Value {
        // Where there are no derivatives, glslang samples the first level.
        let stage = self.options.profile.stage;
        let is_flat = op == Op::Sample
            && self.options.dialect.allows(Leniency::SamplesWithoutDerivatives)
            && !matches!(stage, ir::Stage::Pixel | ir::Stage::Library);
        let op = if is_flat { Op::SampleAt } else { op };
        let object = self.program.types.as_object(self.program.ty(call.args[0]));
        let given: SmallVec<[(Slot, Value); 8]> = row.slots(object).zip(call.inputs[1..].iter().copied()).collect();
        let nth = |slot, n| given.iter().filter(|it| it.0 == slot).nth(n).map_or(Value::NONE, |it| it.1);
        let (get, this) = (|slot| nth(slot, 0), call.inputs[0]);
        let (sampler, mut at, mut level) = (get(Slot::Sampler), get(Slot::Coordinates), get(Slot::Level));
        let sampler = if self.options.combines_samplers { Value::NONE } else { sampler };
        let mut operands = Values::new();
        match op {
            Op::Gather => {
                operands.extend([this, sampler, at, get(Slot::Compare)]);
                operands.extend([0, 1, 2, 3].map(|n| nth(Slot::Offset, n)));
            }
            Op::LevelOfDetail => operands.extend([this, sampler, at]),
            Op::TexelLoad => {
                let count = object.and_then(|it| it.dim()).map_or(1, ir::Dim::coordinates);
                if at.is_some() && self.b.ty(at).columns() > count {
                    level = self.b.extract(at, count);
                    at = self.b.swizzle(at, &[0, 1, 2][..count as usize]);
                }
                operands.extend([this, at, level, get(Slot::Offset)]);
            }
            _ => {
                if op == Op::SampleAt && !level.is_some() && !get(Slot::Ddx).is_some() {
                    level = self.b.zero(Ty::FLOAT);
                }
                let (is_feedback, given) = (op == Op::WriteFeedback, |value: Value| value.is_some().then_some(value));
                let sample = view::Sample {
                    texture: if is_feedback { get(Slot::Texture) } else { this },
                    sampler: given(sampler),
                    coordinates: at,
                    compare: given(get(Slot::Compare)),
                    bias: given(get(Slot::Bias)).filter(|_| !is_flat),
                    level: given(level),
                    ddx: given(get(Slot::Ddx)),
                    ddy: given(get(Slot::Ddy)),
                    offset: given(get(Slot::Offset)),
                    clamp: given(get(Slot::Clamp)),
                    feedback: is_feedback.then_some(this),
                };
                operands = sample.operands();
            }
        }
        let returns =
            if call.returns == Type::VOID { return self.b.push(op, Ty::VOID, &operands, imm) } else { call.returns };
        let texel = self.texel_type(returns);
        let value = self.b.push(op, numeric(texel), &operands, imm);
        self.report_status(call, value);
        self.convert(value, texel, returns)
    }

    fn atomic(&mut self, atomic: Atomic, call: &Call) -> Value {
        let is_raw = !matches!(self.program.exprs[call.args[0]].kind, ExprKind::Out(_));
        let values = &call.inputs[if is_raw { 2 } else { 0 }..];
        let ty = self.b.ty(values[0]);
        let pointer = if is_raw {
            Some(self.b.emit(Op::RawAddress, ty.pointer(), &call.inputs[..2], 0))
        } else {
            self.atomic_pointer(&call.outputs[0].1, ty)
        };
        let Some(pointer) = pointer else {
            self.not_implemented("an atomic operation on this kind of expression");
            return Value::NONE;
        };
        // HLSL writes the value to compare before the new one.
        let operands: Values = [pointer].into_iter().chain(values.iter().rev().copied()).collect();
        let old = self.b.push(Op::Atomic, ty, &operands, atomic as u64);
        self.output(call, usize::from(!is_raw), old);
        Value::NONE
    }

    fn atomic_pointer(&mut self, place: &Place, ty: Ty) -> Option<Value> {
        match place {
            Place::Texel { operands: [object, at, Value::NONE], .. } => {
                Some(self.b.emit(Op::TexelAddress, ty.pointer(), &[*object, *at], 0))
            }
            Place::Swizzle(texel, _) | Place::Member(texel, _) if matches!(**texel, Place::Texel { .. }) => {
                self.atomic_pointer(texel, ty)
            }
            _ => self.pointer_to(place),
        }
    }
}
