//! What must not differ between the lanes that run together.

use base::{Diagnostics, warning};
use ir::{Effect, Fence, Flags, Module, Op, ResourceId};
use opt::Uniformity;

pub fn check(module: &Module, diagnostics: &mut Diagnostics) {
    for (id, function) in module.functions.iter().filter(|(_, it)| !it.body.is_empty()) {
        let uniformity = Uniformity::of(module, id, function.body);
        module.walk(function.body, &mut |value| {
            let inst = &module[value];
            let message = match inst.op {
                Op::Handle if uniformity.varies(value) && !inst.flags.contains(Flags::NON_UNIFORM) => {
                    let name = &module.resources[ResourceId(inst.imm as u32)].name;
                    &format!("this index of '{name}' can differ between lanes; wrap it in NonUniformResourceIndex")
                }
                _ if !uniformity.is_partly_reached(value) => return,
                Op::Barrier if inst.imm & Fence::GROUP_SYNC.bits() != 0 => {
                    "some threads of the group may not reach this barrier"
                }
                op if op.effect() == Effect::Derivative => {
                    "this needs derivatives, but some pixels of the quad may not reach it"
                }
                _ => return,
            };
            diagnostics.push(warning!(Portability, inst.span, "{message}"));
        });
    }
}
