//! What is learnt of the whole module before any of it is written.

use base::{HashSet, Table};
use ir::{Flags, GlobalId, Module, Op, ResourceId};
use source::{Use, handle_behind};

#[derive(Default)]
pub struct Survey {
    pub uses: Table<ResourceId, Use>,
    /// The inputs that are evaluated elsewhere than at the pixel.
    pub evaluated: HashSet<GlobalId>,
    /// The resources whose size the source asks for.
    pub measured: HashSet<ResourceId>,
    pub has_precise: bool,
    pub reads_ray_flags: bool,
}

impl Survey {
    pub fn of(module: &Module) -> Survey {
        let mut it = Survey::default();
        module.walk_all(&mut |value| {
            let (inst, args) = (&module[value], module.args(value));
            it.has_precise |= inst.flags.contains(Flags::PRECISE);
            match inst.op {
                Op::RayCandidate | Op::RayCommitted => it.reads_ray_flags |= inst.imm == ir::RayValue::Flags as u64,
                Op::Size if inst.imm == 0 => it.measured.extend(module.resource_of(args[0])),
                op if op.is_evaluation() => it.evaluated.extend(module.global_at(module.root(args[0]))),
                _ => {}
            }
            if let Some(resource) = args.first().and_then(|&first| module.resource_of(handle_behind(module, first))) {
                it.uses[resource].note(module, value);
            }
        });
        it
    }
}
