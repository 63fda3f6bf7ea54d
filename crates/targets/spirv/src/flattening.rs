//! Variable indices into arrays of resources that `-fspv-flatten-resource-arrays` has split between bindings.

use ir::{Flags, Op, ResourceId, Ty, Value};
use spirv::Op as Spv;

use crate::instruction::NOTHING;
use crate::{Id, Ids, Writer};

/// Each element gets a copy of the instruction.
const MOST_CASES: u32 = 1024;

impl Writer<'_> {
    /// Writes an instruction, inside a switch for each array that it indexes.
    pub(crate) fn for_each_binding(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let open = args.iter().find_map(|&arg| self.open_choice(arg)).filter(|_| !inst.ty.is_pointer());
        let Some((handle, count)) = open else { return self.translate(value) };
        if count > MOST_CASES || inst.flags.contains(Flags::SPARSE) {
            return self.not_implemented("this variable index into a flattened array of resources");
        }
        let (selector, merge) = (self.value(module.args(handle)[0]), self.out.id());
        let labels: Ids = (0..count).map(|_| self.out.id()).collect();
        let cases = (1..).zip(&labels[1..]).flat_map(|(element, &label)| [element, label]);
        effect!(self, SelectionMerge, merge, 0);
        self.end_block(Spv::Switch, &[selector, labels[0]].into_iter().chain(cases).collect::<Ids>());
        let (mut sources, chains) = (Ids::new(), self.flow.chains.len());
        for (element, label) in (0..).zip(labels) {
            self.open_block(label);
            self.chosen.insert(handle, element);
            sources.extend([self.for_each_binding(value), self.flow.block.unwrap_or(label)]);
            self.forget_since(chains);
            self.end_block(Spv::Branch, &[merge]);
        }
        self.chosen.remove(&handle);
        self.open_block(merge);
        if inst.ty == Ty::VOID { NOTHING } else { self.op(Spv::Phi, inst.ty, &sources) }
    }

    /// The handle that an operand leads to and the length of its array, if the element is still to be chosen.
    fn open_choice(&self, operand: Value) -> Option<(Value, u32)> {
        let module = self.module;
        let mut handle = module.root(operand);
        if matches!(module[handle].op, Op::Contents | Op::RawAddress | Op::TexelAddress) {
            handle = module.args(handle)[0];
        }
        let index = *module.args(handle).first().filter(|_| module[handle].op == Op::Handle)?;
        let count = self.shape(&module.resources[ResourceId(module[handle].imm as u32)]).1?;
        let is_open = index.is_some() && !module.is_constant(index) && !self.chosen.contains_key(&handle);
        (is_open && count > 0).then_some((handle, count))
    }
}
