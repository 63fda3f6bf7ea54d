//! Joins 16-bit stores to a raw buffer into whole words. A lone half takes two atomic operations in SPIR-V.

use ir::{Builder, Effect, Module, Op, Region, Scalar, Ty, Value};

/// Halves that lie side by side from `base + start`, and are not stored yet.
struct Run {
    buffer: Value,
    base: Value,
    start: u32,
    halves: Vec<Value>,
}

pub fn join(module: &mut Module, body: Region) -> Region {
    let is_short = |module: &Module, value: Value| {
        module[value].op == Op::RawStore && module.ty(module.args(value)[2]).component().bits() == 16
    };
    if !module.any(body, &|value| is_short(module, value)) {
        return body;
    }
    let mut run: Option<Run> = None;
    module.rewrite(body, |b, value| {
        if !is_short(b, value) {
            if b[value].op.effect() != Effect::Pure && b[value].op != Op::DebugValue {
                run.take().into_iter().for_each(|run| run.store(b));
            }
            return None;
        }
        let [buffer, offset, stored] = [0, 1, 2].map(|at| b.args(value)[at]);
        let (base, start) = split(b, offset);
        let follows =
            |it: &Run| (it.buffer, it.base, it.start.wrapping_add(2 * it.halves.len() as u32)) == (buffer, base, start);
        run.take_if(|run| !follows(run)).into_iter().for_each(|run| run.store(b));
        let run = run.get_or_insert(Run { buffer, base, start, halves: Vec::new() });
        let bits = b.bitcast(stored, Scalar::U16);
        run.halves.extend((0..b.ty(stored).columns()).map(|index| b.extract(bits, index)));
        Some(Value::NONE)
    })
}

/// An offset as a value and a constant to add to it.
fn split(module: &mut Module, offset: Value) -> (Value, u32) {
    match (module[offset].op, module.args(offset)) {
        (Op::Const, _) => (module.zero(module.ty(offset)), module[offset].imm as u32),
        (Op::Add, &[base, step]) if let Some(bits) = module.bits(step) => (base, bits as u32),
        _ => (offset, 0),
    }
}

/// How many of a number's lowest bits are surely zero, as far as a few operations show.
fn trailing_zeros(module: &Module, value: Value, depth: u32) -> u32 {
    let of = |at: usize| trailing_zeros(module, module.args(value)[at], depth - 1);
    match module[value].op {
        Op::Const => module[value].imm.trailing_zeros(),
        _ if depth == 0 || !module.ty(value).component().is_integer() => 0,
        Op::Add | Op::Sub | Op::Or => of(0).min(of(1)),
        Op::Mul => of(0) + of(1),
        Op::And => of(0).max(of(1)),
        Op::Shl => of(0) + module.bits(module.args(value)[1]).unwrap_or(0) as u32,
        Op::Mad => (of(0) + of(1)).min(of(2)),
        Op::Convert if module.ty(module.args(value)[0]).component().is_integer() => of(0),
        _ => 0,
    }
}

impl Run {
    fn store(&self, b: &mut Builder) {
        if self.halves.len() == 1 || trailing_zeros(b, self.base, 6) >= 2 {
            return self.store_from(b, self.start % 4 == 2);
        }
        let (offset, scalar) = (self.offset(b, 0), b.ty(self.base).component());
        let [two, zero] = [2, 0].map(|number| b.constant(scalar, number));
        let bit = b.same(Op::And, &[offset, two]);
        let is_odd = b.compare(Op::Ne, bit, zero);
        b.branch(is_odd, |b, is_odd| {
            self.store_from(b, is_odd);
            None
        });
    }

    fn offset(&self, b: &mut Builder, half: usize) -> Value {
        let (step, scalar) = (self.start.wrapping_add(2 * half as u32), b.ty(self.base).component());
        let constant = b.constant(scalar, step.into());
        if step == 0 { self.base } else { b.same(Op::Add, &[self.base, constant]) }
    }

    /// `is_odd` says that the first half is the high one of its word.
    fn store_from(&self, b: &mut Builder, is_odd: bool) {
        let (lone, rest) = self.halves.split_at(is_odd.into());
        let mut at = 0;
        for halves in lone.chunks(1).chain(rest.chunks(2)) {
            let value = match *halves {
                [low, high] => {
                    let (low, high, shift) = (b.convert(low, Scalar::U32), b.convert(high, Scalar::U32), b.uint(16));
                    let high = b.same(Op::Shl, &[high, shift]);
                    b.same(Op::Or, &[low, high])
                }
                _ => halves[0],
            };
            let offset = self.offset(b, at);
            b.push(Op::RawStore, Ty::VOID, &[self.buffer, offset, value], 0);
            at += halves.len();
        }
    }
}
