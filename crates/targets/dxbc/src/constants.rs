//! Constants as they lie in registers.

use ir::{Module, Op, Scalar, TypeKind, Value};
use layout::{Layouts, Rule};

/// The words of a constant, with zeros in its gaps. True is all ones.
pub fn in_registers(module: &Module, layouts: &mut Layouts, constant: Value, row_major: bool, rule: Rule) -> Vec<u32> {
    let mut words = vec![0; layouts.of(&module.types, module.ty(constant), row_major, rule).size as usize / 4];
    spread(module, layouts, constant, (row_major, rule), &mut words, 0);
    words
}

/// `gap` is the words from one component of a vector to the next, if they do not lie side by side.
fn spread(
    module: &Module,
    layouts: &mut Layouts,
    constant: Value,
    (row_major, rule): (bool, Rule),
    words: &mut [u32],
    gap: usize,
) {
    let (inst, types) = (&module[constant], &module.types);
    let width = inst.ty.component().bits().div_ceil(32) as usize;
    if inst.op == Op::Const {
        let bits = if inst.ty.component() == Scalar::Bool { inst.imm.wrapping_neg() } else { inst.imm };
        words.iter_mut().zip([bits, bits >> 32]).take(width).for_each(|(word, bits)| *word = bits as u32);
    }
    for (index, &member) in module.args(constant).iter().enumerate() {
        let (start, row_major, gap) = match types.kind(inst.ty) {
            TypeKind::Struct(it) => {
                (layouts.offsets(types, inst.ty, rule)[index] as usize / 4, it.fields[index].row_major, 0)
            }
            TypeKind::Array(element, _) => {
                (index * layouts.stride(types, element, row_major, rule) as usize / 4, row_major, 0)
            }
            TypeKind::Matrix(..) => {
                let line = rule.vectors(inst.ty, row_major).map_or(width, |it| it.stride as usize / 4);
                if row_major { (index * line, true, 0) } else { (index * width, false, line) }
            }
            _ => (index * gap.max(width), row_major, 0),
        };
        spread(module, layouts, member, (row_major, rule), words.get_mut(start..).unwrap_or_default(), gap);
    }
}
