//! Where one program means different things, because the compilers that hlslc replaces disagree.

use crate::Target;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Quirks: u8 {
        const ARGUMENTS_BACKWARDS = 1;
        const UNROLL_COUNT_BOUNDS = 2;
        const COPIES_ALIASED_SHARED = 4;
        /// `pow` with a small whole exponent is a product. It belongs to FXC's language, not to a target.
        const WHOLE_POWERS = 8;
        const IMPOSSIBLE_QUOTIENTS_ARE_ZERO = 16;
        /// `!(a < b)` is `a >= b` for floats too. This and the next are FXC's, and yield to `precise`.
        const INVERTED_COMPARISONS = 32;
        const RECIPROCAL_DIVISORS = 64;
        const TRUE_IS_ALL_ONES = 128;
    }
}

pub struct Difference {
    pub quirk: Quirks,
    pub targets: &'static [Target],
    pub subject: &'static str,
    /// What it means on those targets, and on the others.
    pub there: &'static str,
    pub elsewhere: &'static str,
}

/// `docs/targets.md` shows these rows, and `-Wportability` quotes them.
pub const DIFFERENCES: &[Difference] = &[
    Difference {
        quirk: Quirks::ARGUMENTS_BACKWARDS,
        targets: &[Target::Dxil],
        subject: "arguments with side effects",
        there: "run from right to left",
        elsewhere: "run from left to right",
    },
    Difference {
        quirk: Quirks::UNROLL_COUNT_BOUNDS,
        targets: &[Target::Dxil, Target::Dxbc],
        subject: "loops with `[unroll(n)]`",
        there: "stop after n trips",
        elsewhere: "run every trip",
    },
    Difference {
        quirk: Quirks::COPIES_ALIASED_SHARED,
        targets: &[Target::Dxil, Target::Dxbc],
        subject: "`out` and `inout` arguments in group-shared memory or a buffer that the callee also reaches another way",
        there: "are copies, whose changed parts are stored after the call",
        elsewhere: "are references",
    },
    Difference {
        quirk: Quirks::IMPOSSIBLE_QUOTIENTS_ARE_ZERO,
        targets: &[Target::Dxil],
        subject: "`/` and `%` of integer constants, when the divisor is zero or the quotient overflows",
        there: "give zero",
        elsewhere: "give what the device does, or wrap",
    },
    Difference {
        quirk: Quirks::TRUE_IS_ALL_ONES,
        targets: &[Target::Dxbc],
        subject: "true bools that are stored in a buffer, a texture or a stage output",
        there: "have all 32 bits set",
        elsewhere: "are 1",
    },
];

impl Quirks {
    pub fn of(target: Target) -> Quirks {
        DIFFERENCES.iter().filter(|row| row.targets.contains(&target)).map(|row| row.quirk).collect()
    }

    /// A sentence for a warning.
    pub fn explain(self) -> String {
        let rows = DIFFERENCES.iter().filter(|row| row.quirk == self);
        rows.map(|row| format!("{} {} in Direct3D, and {} elsewhere", row.subject, row.there, row.elsewhere)).collect()
    }
}
