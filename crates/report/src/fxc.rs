//! The numbers that FXC gives its messages, which build tools look for.

use base::Code::{self, *};

use crate::{Diagnostic, Severity};

#[rustfmt::skip]
const NUMBERS: &[(u16, &[Code])] = &[
    (1503, &[ErrorDirective]),
    (1504, &[Directive, MacroCall]),
    (1507, &[Include, File]),
    (1519, &[MacroRedefined]),
    (3000, &[BadToken, Syntax, NotHlsl, LanguageVersion]),
    (3003, &[Redefinition]),
    (3004, &[Undeclared]),
    (3013, &[NoOverload]),
    (3014, &[Initializer]),
    (3017, &[Conversion]),
    (3018, &[NoMember, Swizzle]),
    (3019, &[Condition]),
    (3022, &[Operands]),
    (3025, &[NotAssignable]),
    (3067, &[Ambiguous]),
    (3078, &[ForRedefinition]),
    (3206, &[Truncation]),
    (3500, &[Recursion]),
    (3501, &[EntryPoint]),
    (3502, &[MissingSemantic]),
    (3504, &[Subscript, ArrayBounds]),
    (3506, &[Profile]),
    (3507, &[MissingReturn]),
    (3511, &[Unroll]),
    (3512, &[Immediate]),
    (3530, &[Register]),
    (3554, &[IgnoredAttribute, UnknownAttribute]),
    (4000, &[UnsetVariable, UnsetOutput, SelfInitializer]),
    (4500, &[Overlap]),
    (4502, &[Semantic]),
    (4532, &[Availability]),
];

/// For an error, and a warning, that FXC has no number for.
const OTHERS: [u16; 2] = [3999, 3998];

pub fn number(diagnostic: &Diagnostic) -> u16 {
    let row = NUMBERS.iter().find(|row| row.1.iter().any(|code| code.to_string() == diagnostic.code));
    row.map_or(OTHERS[usize::from(diagnostic.severity == Severity::Warning)], |row| row.0)
}
