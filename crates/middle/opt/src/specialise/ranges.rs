//! Bounds of integers. They decide comparisons, and so end the unrolling of a loop whose count is one of a few.

use ir::{Op, Value, fold};

use super::Specialiser;

/// Least and greatest.
pub(super) type Range = (i128, i128);

/// Operations looked through. Past them a value only counts as unbounded.
const DEPTH: u32 = 4;

impl Specialiser<'_> {
    fn range(&self, value: Value, depth: u32) -> Option<Range> {
        let (inst, args) = (&self.b[value], self.b.args(value));
        if !inst.ty.is_scalar() || inst.ty.component().is_float() {
            return None;
        }
        let scalar = inst.ty.component();
        let top = 1i128 << (scalar.bits() - 1);
        let all = || if scalar.is_signed() { (-top, top - 1) } else { (0, 2 * top - 1) };
        let of = |at: usize| self.range(args[at], depth.checked_sub(1)?);
        let or_all = |at: usize| of(at).unwrap_or_else(all);
        let range = match inst.op {
            Op::Const => return Some([fold::to_integer(scalar, inst.imm); 2].into()),
            Op::Result => return self.ranges.get(&value).copied(),
            // A driver may compute these in 16 bits.
            _ if scalar.is_min_precision() => return None,
            Op::Select => union(of(1)?, of(2)?),
            Op::Convert if self.b.ty(args[0]) == ir::Ty::BOOL => (0, 1),
            Op::Convert => of(0)?,
            Op::Add => of(1).and_then(|b| of(0).map(|a| (a.0 + b.0, a.1 + b.1)))?,
            Op::And => (0, of(1).filter(|mask| mask.0 >= 0)?.1),
            Op::Rem if !scalar.is_signed() => (0, of(1).filter(|divisor| divisor.0 > 0)?.1 - 1),
            Op::Min => least(or_all(0), or_all(1)),
            Op::Max => greatest(or_all(0), or_all(1)),
            Op::Clamp => of(1).zip(of(2)).filter(|(low, high)| low.1 <= high.0).map(|(low, high)| (low.0, high.1))?,
            _ => return None,
        };
        (all().0 <= range.0 && range.1 <= all().1).then_some(range)
    }

    /// Remembers the bounds of a result from those of its values.
    pub(super) fn note_range(&mut self, result: Value, values: &[Value]) {
        let first = self.range(values[0], DEPTH);
        let range = values[1..].iter().fold(first, |all, &value| Some(union(all?, self.range(value, DEPTH)?)));
        self.ranges.extend(range.map(|range| (result, range)));
    }

    /// The outcome of an ordering of two integers, one of them a constant, if their bounds settle it.
    pub(super) fn decide(&self, op: Op, a: Value, b: Value) -> Option<bool> {
        let (low, high, is_strict) = match op {
            Op::Lt | Op::Le => (a, b, op == Op::Lt),
            Op::Gt | Op::Ge => (b, a, op == Op::Gt),
            _ => return None,
        };
        if self.b[a].op != Op::Const && self.b[b].op != Op::Const {
            return None;
        }
        let (low, high, gap) = (self.range(low, DEPTH)?, self.range(high, DEPTH)?, i128::from(is_strict));
        let is_true = low.1 + gap <= high.0;
        (is_true || low.0 + gap > high.1).then_some(is_true)
    }
}

fn union(a: Range, b: Range) -> Range {
    (a.0.min(b.0), a.1.max(b.1))
}

fn least(a: Range, b: Range) -> Range {
    (a.0.min(b.0), a.1.min(b.1))
}

fn greatest(a: Range, b: Range) -> Range {
    (a.0.max(b.0), a.1.max(b.1))
}
