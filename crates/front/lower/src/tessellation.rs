//! `Process…TessFactors`, which clamp and round factors as the tessellator will.

use ir::{Op, Partitioning, Scalar, Ty, Value};

use crate::Lowerer;
use crate::intrinsic::Call;

/// With odd partitioning, an inside factor below this leaves no room for a ring of triangles.
const SMALL: f64 = 3.0;

impl Lowerer<'_> {
    /// `inside` combines the edges' factors.
    pub fn tess_factors(&mut self, inside: Op, call: &Call) {
        let mut all = self.program.entries.iter().filter_map(|entry| entry.modes.partitioning);
        let mode = all.next().unwrap_or(Partitioning::Integer);
        if all.any(|other| other != mode) {
            return self.not_implemented("processing tessellation factors in a library of several partitionings");
        }
        let raw = if inside == Op::None { &call.inputs[..] } else { &call.inputs[..1] };
        for (index, &factors) in raw.iter().enumerate() {
            let clamped = self.clamp_factors(factors, mode);
            let rounded = self.round_factors(clamped, mode);
            self.output(call, index, rounded);
        }
        if inside == Op::None {
            return;
        }
        let (edges, scale) = (self.with_number(Op::Max, raw[0], 1.0), self.b.same(Op::Saturate, &[call.inputs[1]]));
        let axes = self.b.ty(scale).columns();
        let combined = self.combine_edges(edges, inside, axes);
        let scaled = self.b.same(Op::Mul, &[combined, scale]);
        let mut factors = self.clamp_factors(scaled, mode);
        if mode == Partitioning::FractionalOdd {
            let unscaled = self.combine_edges(edges, if inside == Op::Max { inside } else { Op::Add }, axes);
            factors = self.raise_small(factors, unscaled);
            if axes == 2 {
                let other = self.b.swizzle(factors, &[1, 0]);
                let larger = self.b.same(Op::Max, &[factors, other]);
                factors = self.raise_small(factors, larger);
            }
        }
        for (index, value) in [(1, self.round_factors(factors, mode)), (2, factors)] {
            let count = self.program.ty(call.outputs[index].0).count();
            let value = if axes == 1 { self.b.splat(value, count) } else { value };
            self.output(call, index, value);
        }
    }

    fn clamp_factors(&mut self, factors: Value, mode: Partitioning) -> Value {
        let raised = self.with_number(Op::Max, factors, if mode == Partitioning::FractionalEven { 2.0 } else { 1.0 });
        self.with_number(Op::Min, raised, if mode == Partitioning::FractionalOdd { 63.0 } else { 64.0 })
    }

    fn round_factors(&mut self, factors: Value, mode: Partitioning) -> Value {
        const MANTISSA: u32 = (1 << 23) - 1;
        match mode {
            Partitioning::Integer => self.b.same(Op::Ceil, &[factors]),
            Partitioning::Pow2 => {
                let bits = self.b.bitcast(factors, Scalar::U32);
                let carried = self.with_number(Op::Add, bits, MANTISSA.into());
                let exponent = self.with_number(Op::And, carried, (!MANTISSA).into());
                self.b.bitcast(exponent, Scalar::F32)
            }
            _ => factors,
        }
    }

    /// One factor for each axis, from its share of the edges.
    fn combine_edges(&mut self, edges: Value, op: Op, axes: u32) -> Value {
        let share = self.b.ty(edges).columns() / axes;
        let combined = self.b.build(Ty::vector(Scalar::F32, axes), |b, axis| {
            let first = b.extract(edges, axis * share);
            (1..share).fold(first, |total, edge| {
                let edge = b.extract(edges, axis * share + edge);
                b.same(op, &[total, edge])
            })
        });
        if op == Op::Add { self.with_number(Op::Mul, combined, 1.0 / f64::from(share)) } else { combined }
    }

    /// Replaces each small factor by `instead`, or by the least that is not small.
    fn raise_small(&mut self, factors: Value, instead: Value) -> Value {
        let ty = self.b.ty(factors);
        let small = self.b.number(ty, SMALL);
        let (is_small, instead) = (self.b.compare(Op::Lt, factors, small), self.b.same(Op::Min, &[instead, small]));
        self.b.select(is_small, instead, factors)
    }
}
