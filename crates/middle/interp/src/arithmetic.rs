//! What one lane computes by itself.

use base::Result;
use ir::{Effect, Op, ResourceId, Scalar, Ty, Value, fold, power};
use smallvec::SmallVec;

use crate::Machine;
use crate::value::{Scalars, Val};

/// One component. What the folder leaves to the hardware is as Direct3D defines it.
pub fn component(op: Op, from: Scalar, to: Scalar, args: &[u64]) -> u64 {
    fold::component(op, from, to, args).unwrap_or_else(|| match op {
        Op::Pow => fold::from_float(to, (fold::to_float(from, args[0]).log2() * fold::to_float(from, args[1])).exp2()),
        _ => fold::truncate(to, u64::MAX),
    })
}

/// What the user wrote to get an operation that cannot be run.
fn construct(op: Op) -> String {
    match op {
        Op::Pointee => "vk::BufferPointer".into(),
        Op::AddressLoad => "vk::RawBufferLoad".into(),
        Op::AddressStore => "vk::RawBufferStore".into(),
        Op::InlineSpirv => "inline SPIR-V".into(),
        _ => format!("{op:?}"),
    }
}

fn dot(scalar: Scalar, pairs: impl Iterator<Item = (u64, u64)>) -> Val {
    let products = pairs.map(|(a, b)| component(Op::Mul, scalar, scalar, &[a, b]));
    Val::Bits(products.reduce(|sum, product| component(Op::Add, scalar, scalar, &[sum, product])).unwrap_or(0))
}

fn determinant(rows: &[Vec<f64>]) -> f64 {
    let Some((top, rest)) = rows.split_first() else { return 1.0 };
    let minor =
        |column: usize| rest.iter().map(|row| [&row[..column], &row[column + 1..]].concat()).collect::<Vec<_>>();
    top.iter().enumerate().map(|(column, value)| [1.0, -1.0][column % 2] * value * determinant(&minor(column))).sum()
}

impl Machine<'_> {
    pub fn evaluate(&mut self, value: Value, lane: u32) -> Result<Val> {
        let (module, inst) = (self.module, &self.module[value]);
        let (ty, imm, operands) = (inst.ty, inst.imm as u32, module.args(value));
        let args: SmallVec<[Val; 4]> = operands.iter().map(|&operand| self.get(operand, lane)).collect();
        Ok(match inst.op {
            op if op.is_componentwise() && op.effect() == Effect::Derivative => self.derivative(op, operands[0], lane),
            Op::Pow if let Some(exponent) = module.whole_exponent(self.argument_behind(operands[1])) => {
                let one = Val::of_floats(ty, |_| 1.0);
                let apply = |op, args: [Val; 2]| Val::build(ty, |index| self.componentwise(op, ty, ty, &args, index));
                let product = power::product(args[0].clone(), exponent.unsigned_abs(), |a, b| apply(Op::Mul, [a, b]));
                let product = product.unwrap_or(one.clone());
                if exponent < 0 { apply(Op::Div, [one, product]) } else { product }
            }
            op if op.is_componentwise() => {
                Val::build(ty, |index| self.componentwise(op, module.ty(operands[0]), ty, &args, index))
            }
            Op::Construct => Val::Parts(args.into_iter().collect()),
            Op::Extract => args[0].member(imm).clone(),
            Op::Shuffle => Val::build(ty, |index| args[0].member(imm >> (8 * index) & 255).clone()),
            Op::NonUniform | Op::Precise => args[0].clone(),
            Op::Index => self
                .index(operands[1], module.ty(operands[0]), lane)
                .map_or(Val::Bits(0), |index| args[0].member(index).clone()),
            Op::Insert | Op::InsertAt => {
                let mut whole = args[0].clone();
                if let Some(index) = if inst.op == Op::Insert { Some(imm) } else { self.index(operands[1], ty, lane) } {
                    *whole.member_mut(index, module.types.member_count(ty)) = args[args.len() - 1].clone();
                }
                whole
            }
            Op::Transpose => {
                let row = Ty::vector(ty.component(), ty.columns());
                Val::Parts(
                    (0..ty.rows())
                        .map(|at| Val::build(row, |column| args[0].member(column).member(at).clone()))
                        .collect(),
                )
            }
            Op::Handle => Val::Handle((ResourceId(imm), self.observe(&args[0], lane) as u32)),
            Op::WaveLaneIndex => (lane % self.wave_size).into(),
            Op::WaveLaneCount => self.wave_size.into(),
            Op::GroupWaveIndex => (lane / self.wave_size).into(),
            Op::GroupWaveCount => self.lanes.div_ceil(self.wave_size).into(),
            Op::IsHelperLane => self.is_helper(lane).into(),
            Op::DebugValue => Val::Bits(0),
            // A pixel has one sample, at its centre.
            Op::RenderTargetSamples => 1.into(),
            Op::DebuggerPresent => 0.into(),
            Op::SamplePosition => Val::Bits(0),
            Op::AttributeCentroid | Op::AttributeAtSample => self.attribute(value, &args[0], lane)?,
            Op::Status | Op::IsMapped | Op::OpaqueTrue => true.into(),
            Op::ReadClock => Val::Bits(self.steps),
            Op::Printf => self.printf(value, lane)?,
            Op::Var | Op::Field | Op::Element | Op::Bundle | Op::Load | Op::Store | Op::StoreBack | Op::Atomic => {
                self.access(value, &args, lane)?
            }
            Op::Contents | Op::RawAddress | Op::RawLoad | Op::RawStore | Op::Increment | Op::Decrement | Op::Stride => {
                self.buffer_operation(value, lane)?
            }
            Op::TexelAddress | Op::TexelLoad | Op::TexelStore | Op::Size | Op::Levels | Op::Samples => {
                self.texel_operation(value, lane)?
            }
            Op::Sample | Op::SampleAt | Op::Gather | Op::LevelOfDetail => self.sample_operation(value, lane)?,
            _ => match args.iter().find_map(Val::undefined) {
                Some(read) => {
                    self.on_vectors(value, &args, lane)?.tainted(if read.is_none() { self.span } else { read })
                }
                None => self.on_vectors(value, &args, lane)?,
            },
        })
    }

    fn componentwise(&self, op: Op, from: Ty, to: Ty, args: &[Val], index: u32) -> Val {
        if let (Op::Select, &Val::Bits(truth)) = (op, args[0].member(index)) {
            return args[if truth != 0 { 1 } else { 2 }].member(index).clone();
        }
        let bits: Scalars = args.iter().map(|arg| arg.member(index).bits()).collect();
        let bits = component(op, from.component(), to.component(), &bits);
        // Writing one bit-field masks a word whose others may not be written yet.
        let is_mask = op == Op::And && to.component() != Scalar::Bool;
        match args.iter().find_map(|arg| arg.member(index).undefined()).filter(|_| !is_mask) {
            Some(read) => Val::Undefined(if read.is_none() { self.span } else { read }, bits),
            None => Val::Bits(bits),
        }
    }

    /// What the open calls passed, if a value is a parameter. Compiled code sees it there once they are inlined.
    fn argument_behind(&self, mut value: Value) -> Value {
        let module = self.module;
        for &(call, _) in self.calls.iter().rev().filter(|it| it.0.is_some()) {
            let params = &module.functions[ir::FunctionId(module[call].imm as u32)].params;
            let Some(at) = params.iter().position(|&param| param == value) else { break };
            value = module.args(call)[at];
        }
        value
    }

    fn on_vectors(&mut self, value: Value, args: &[Val], lane: u32) -> Result<Val> {
        let (inst, operands) = (&self.module[value], self.module.args(value));
        let Some(from) = operands.first().map(|&first| self.module.ty(first)) else {
            return self.not_implemented(construct(inst.op));
        };
        let (ty, scalar, len) = (inst.ty, inst.ty.component(), from.columns());
        let at = |arg: usize, index: u32| args[arg].member(index).bits();
        let byte = |arg: usize, index: u32| args[arg].bits() >> (8 * index) & 255;
        let widened = |byte: u64| if scalar.is_signed() { byte as i8 as u64 } else { byte };
        Ok(match inst.op {
            Op::Any => (0..len).any(|index| at(0, index) != 0).into(),
            Op::All => (0..len).all(|index| at(0, index) != 0).into(),
            Op::Dot => dot(scalar, (0..len).map(|index| (at(0, index), at(1, index)))),
            Op::MatMul => {
                let right = self.module.ty(operands[1]);
                let line = |row: &Val, column: Option<u32>| {
                    dot(
                        scalar,
                        (0..len).map(|k| (row.member(k).bits(), args[1].member(k).member(column.unwrap_or(0)).bits())),
                    )
                };
                let times =
                    |row: &Val| Val::build(Ty::vector(scalar, right.columns()), |column| line(row, Some(column)));
                match (from.is_matrix(), right.is_matrix()) {
                    (true, true) => Val::Parts((0..from.rows()).map(|row| times(args[0].member(row))).collect()),
                    (true, false) => Val::build(ty, |row| line(args[0].member(row), None)),
                    (false, _) => times(&args[0]),
                }
            }
            Op::Determinant => {
                let row = |row| {
                    (0..len).map(|column| fold::to_float(scalar, args[0].member(row).member(column).bits())).collect()
                };
                Val::of_floats(ty, |_| determinant(&(0..len).map(row).collect::<Vec<_>>()))
            }
            Op::Dot4Add => {
                let products = (0..4).map(|index| widened(byte(0, index)).wrapping_mul(widened(byte(1, index))));
                (products.fold(args[2].bits(), u64::wrapping_add) as u32).into()
            }
            Op::Pack => {
                let (low, high) = [(i128::MIN, i128::MAX), (0, 255), (-128, 127)][inst.imm as usize];
                let packed = |index| {
                    (fold::to_integer(from.component(), at(0, index)).clamp(low, high) as u64 & 255) << (8 * index)
                };
                Val::Bits((0..4).map(packed).sum())
            }
            Op::Unpack => Val::build(ty, |index| Val::Bits(fold::truncate(scalar, widened(byte(0, index))))),
            Op::Msad => {
                let differences =
                    (0..4).filter(|&index| byte(0, index) != 0).map(|index| byte(0, index).abs_diff(byte(1, index)));
                ((args[2].bits() + differences.sum::<u64>()) as u32).into()
            }
            Op::Cross | Op::Length | Op::Distance | Op::Normalize | Op::Reflect | Op::Refract | Op::Dot2Add
                if len <= 4 =>
            {
                let [a, b, c] =
                    [0, 1, 2].map(|index| operands.get(index).map_or([0.0; 4], |&it| self.numbers(it, lane)));
                Val::of_floats(ty, |index| geometric(inst.op, a, b, c[0], index))
            }
            op => return self.not_implemented(construct(op)),
        })
    }
}

fn geometric(op: Op, a: [f64; 4], b: [f64; 4], c: f64, index: usize) -> f64 {
    let dot = |a: [f64; 4], b: [f64; 4]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    match op {
        Op::Cross => a[(index + 1) % 3] * b[(index + 2) % 3] - a[(index + 2) % 3] * b[(index + 1) % 3],
        Op::Length | Op::Distance => a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt(),
        Op::Normalize => a[index] / dot(a, a).sqrt(),
        Op::Reflect => a[index] - 2.0 * dot(a, b) * b[index],
        Op::Refract => match 1.0 - c * c * (1.0 - dot(a, b).powi(2)) {
            ..0.0 => 0.0,
            k => c * a[index] - (c * dot(a, b) + k.sqrt()) * b[index],
        },
        _ => dot(a, b) + c,
    }
}
