//! Upper bounds of indices, as far as a few operations and the tests of loops show.

use base::HashMap;
use ir::{Module, Op, Region, Value, fold};

/// Operations looked through.
const DEPTH: u32 = 6;

/// The largest value of each loop's counter, in the part of the loop after its test.
pub struct Ranges(HashMap<Value, u64>);

impl Ranges {
    pub fn of(module: &Module, body: Region) -> Self {
        let mut it = Ranges(HashMap::default());
        module.walk(body, &mut |value| {
            if module[value].op == Op::Loop {
                let counter = it.counter(module, value);
                it.0.extend(counter);
            }
        });
        it
    }

    /// Recognises `for (i = a; i < b; i += c)`, where none of the three is negative or near to overflowing.
    fn counter(&self, module: &Module, value: Value) -> Option<(Value, u64)> {
        let (construct, body) = (&module.constructs[module[value].construct()], module.regions(value)[0]);
        let branch_at = module.lists[body].iter().position(|&it| !module.regions(it).is_empty())?;
        let &[ref before @ .., test, branch] = &module.lists[body][..=branch_at] else { return None };
        let &[counter, end] = module.args(test) else { return None };
        if before.iter().any(|&it| module.args(it).contains(&counter)) {
            return None;
        }
        let leaves = module[branch].op == Op::If
            && module.args(branch)[0] == test
            && module.regions(branch)[1].len() == 1
            && module.final_yield(module.regions(branch)[1]).is_none();
        let at = module.lists[construct.params].iter().position(|&param| param == counter)?;
        let next = module.args(module.final_yield(body)?)[at];
        if !leaves || module[test].op != Op::Lt || module[next].op != Op::Add || module.args(next)[0] != counter {
            return None;
        }
        let [first, step, end] = [module.args(value)[at], module.args(next)[1], end].map(|it| self.largest(module, it));
        first?;
        fits(module, counter, end? + step?)?;
        Some((counter, end?.saturating_sub(1)))
    }

    /// `None` if it may be negative, or nothing is known.
    pub fn largest(&self, module: &Module, value: Value) -> Option<u64> {
        self.bound(module, value, DEPTH)
    }

    fn bound(&self, module: &Module, value: Value, depth: u32) -> Option<u64> {
        let (inst, args) = (&module[value], module.args(value));
        let scalar = inst.ty.component();
        if !inst.ty.is_scalar() || scalar.is_float() {
            return None;
        }
        let of = |at: usize| self.bound(module, args[at], depth.checked_sub(1)?);
        let either = || of(0).into_iter().chain(of(1)).min();
        let largest = match inst.op {
            _ if scalar == ir::Scalar::Bool => 1,
            Op::Const => u64::try_from(fold::to_integer(scalar, inst.imm)).ok()?,
            Op::Param => *self.0.get(&value)?,
            Op::And => either()?,
            Op::Min if !scalar.is_signed() => either()?,
            Op::Min => of(0)?.min(of(1)?),
            Op::Clamp => of(1).and(of(2))?,
            Op::Rem if !scalar.is_signed() => module.bits(args[1])?.checked_sub(1)?,
            Op::Shr => of(0)? >> module.bits(args[1])?.min(63),
            Op::Div => of(0)?.checked_div(of(1).and(module.bits(args[1]))?)?,
            Op::Add => of(0)? + of(1)?,
            Op::Mul => of(0)? * of(1)?,
            Op::Select => of(1)?.max(of(2)?),
            Op::Convert => of(0)?,
            _ => return None,
        };
        fits(module, value, largest)
    }
}

/// A bound, unless the value's type may have wrapped on the way to it.
fn fits(module: &Module, value: Value, largest: u64) -> Option<u64> {
    Some(largest).filter(|&it| it < 1 << (module.ty(value).component().bits().min(32) - 1))
}
