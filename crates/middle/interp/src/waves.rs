//! Operations between the lanes of a wave or a quad.

use base::Result;
use ir::{Op, Reduce, Scalar, Value, fold};

use crate::Machine;
use crate::arithmetic::component;
use crate::value::{Scalars, UNDEFINED, Val};

/// A uint4 with a bit for each of these lanes.
fn ballot(size: u32, lanes: impl Iterator<Item = u32>) -> Val {
    let bits = lanes.fold(0u128, |bits, lane| bits | 1 << (lane % size));
    Val::Parts((0..4).map(|word| Val::from((bits >> (32 * word)) as u32)).collect())
}

fn combine(reduce: Reduce, scalar: Scalar, values: impl Iterator<Item = u64>) -> Val {
    let op = reduce.op();
    let neutral = match reduce {
        Reduce::Product => fold::convert(Scalar::U32, scalar, 1),
        Reduce::And => fold::truncate(scalar, u64::MAX),
        _ => 0,
    };
    Val::Bits(values.reduce(|a, b| component(op, scalar, scalar, &[a, b])).unwrap_or(neutral))
}

impl Machine<'_> {
    pub fn wave_operation(&mut self, value: Value, lanes: &[u32]) -> Result<()> {
        let (module, inst, size) = (self.module, &self.module[value], self.wave_size);
        let (args, ty) = (module.args(value), inst.ty);
        let operand = args.first().copied().unwrap_or(Value::NONE);
        let only_moves = matches!(inst.op, Op::WaveReadAt | Op::WaveReadFirst | Op::QuadReadAt | Op::QuadSwap);
        for wave in lanes.chunk_by(|a, b| a / size == b / size) {
            let all: Vec<(u32, Scalars)> =
                wave.iter().filter(|_| !only_moves).map(|&lane| (lane, self.scalars(operand, lane))).collect();
            let holds = |it: &&(u32, Scalars)| it.1[0] != 0;
            let scalar = module.ty(operand).component();
            let equal = |a: u64, b: u64| component(Op::Eq, scalar, Scalar::Bool, &[a, b]) != 0;
            for (position, &lane) in wave.iter().enumerate() {
                let second = args.get(1).map(|&arg| self.scalars(arg, lane)).unwrap_or_default();
                let is_chosen = |other: u32| {
                    second.get((other % size / 32) as usize).is_none_or(|word| word >> (other % size % 32) & 1 != 0)
                };
                let earlier = || all[..position].iter().filter(|it| is_chosen(it.0));
                let mut read =
                    |from: u32| if lanes.binary_search(&from).is_ok() { self.get(operand, from) } else { UNDEFINED };
                let result = match inst.op {
                    Op::WaveIsFirstLane => (position == 0).into(),
                    Op::WaveAny => all.iter().any(|it| holds(&it)).into(),
                    Op::WaveAll => all.iter().all(|it| holds(&it)).into(),
                    Op::WaveAllEqual => {
                        Val::build(ty, |at| all.iter().all(|it| equal(it.1[at as usize], all[0].1[at as usize])).into())
                    }
                    Op::WaveBallot => ballot(size, all.iter().filter(holds).map(|it| it.0)),
                    Op::WaveMatch => ballot(size, all.iter().filter(|it| it.1 == all[position].1).map(|it| it.0)),
                    Op::WaveCountBits => (all.iter().filter(holds).count() as u32).into(),
                    Op::WavePrefixCountBits | Op::WaveMultiPrefixCountBits => {
                        (earlier().filter(holds).count() as u32).into()
                    }
                    Op::WaveReduce => Val::build(ty, |at| {
                        combine(Reduce::from_imm(inst.imm), scalar, all.iter().map(|it| it.1[at as usize]))
                    }),
                    Op::WavePrefix | Op::WaveMultiPrefix => Val::build(ty, |at| {
                        combine(Reduce::from_imm(inst.imm), scalar, earlier().map(|it| it.1[at as usize]))
                    }),
                    Op::WaveReadFirst => read(wave[0]),
                    Op::WaveReadAt if second[0] < size.into() => read(lane - lane % size + second[0] as u32),
                    Op::WaveReadAt => UNDEFINED,
                    _ => self.quad_operation(value, lane, second.first().map_or(0, |&it| it as usize % 4))?,
                };
                self.set(value, lane, result);
            }
        }
        Ok(())
    }

    fn quad_operation(&mut self, value: Value, lane: u32, chosen: usize) -> Result<Val> {
        let (inst, (quad, own)) = (&self.module[value], self.quad(lane));
        let values = quad.map(|lane| self.get(self.module.args(value)[0], lane));
        Ok(match inst.op {
            Op::QuadReadAt => values[chosen].clone(),
            Op::QuadSwap => values[own ^ (inst.imm as usize + 1)].clone(),
            Op::QuadAny => values.iter().any(|it| it.bits() != 0).into(),
            Op::QuadAll => values.iter().all(|it| it.bits() != 0).into(),
            op => return self.not_implemented(format_args!("{op:?}")),
        })
    }

    /// The lanes of a lane's quad, and which of them it is. A group with even sides is tiled by squares.
    fn quad(&self, lane: u32) -> ([u32; 4], usize) {
        let ([width, height, _], [x, y, _]) = (self.threads, self.thread_id(lane));
        let (below, own) = if width % 2 == 0 && height % 2 == 0 { (width, x % 2 + y % 2 * 2) } else { (2, lane % 4) };
        let first = lane - own % 2 - own / 2 * below;
        ([0, 1, below, below + 1].map(|step| (first + step).min(self.lanes - 1)), own as usize)
    }

    /// Across the quad, along x for `axis` 1 and y for 2.
    pub fn difference(&mut self, operand: Value, lane: u32, axis: usize, is_fine: bool) -> [f64; 4] {
        let (quad, own) = self.quad(lane);
        let near = if is_fine { own & !axis } else { 0 };
        // A neighbour that took another branch has no value, which is no fault of this lane's.
        let scalar = self.module.ty(operand).component();
        let [from, to] = [near, near | axis].map(|index| {
            let value = self.get(operand, quad[index]);
            [0, 1, 2, 3].map(|at| fold::to_float(scalar, value.member(at).bits()))
        });
        std::array::from_fn(|index| to[index] - from[index])
    }

    pub fn derivative(&mut self, op: Op, operand: Value, lane: u32) -> Val {
        let [x, y] = [1, 2].map(|axis| self.difference(operand, lane, axis, matches!(op, Op::DdxFine | Op::DdyFine)));
        Val::of_floats(self.module.ty(operand), |index| match op {
            Op::Ddx | Op::DdxCoarse | Op::DdxFine => x[index % 4],
            Op::Fwidth => x[index % 4].abs() + y[index % 4].abs(),
            _ => y[index % 4],
        })
    }
}
