//! What is learnt of the whole module before any of it is written.

use base::{HashMap, HashSet};
use ir::{Flags, GlobalId, Module, Op, ResourceId};
use source::compares;

#[derive(Default)]
pub struct Survey {
    pub textures: HashMap<ResourceId, TextureUse>,
    /// The inputs that are evaluated elsewhere than at the pixel.
    pub evaluated: HashSet<GlobalId>,
    /// The resources whose size the source asks for.
    pub measured: HashSet<ResourceId>,
    pub has_quads_after_discard: bool,
    pub has_precise: bool,
    pub reads_ray_flags: bool,
}

#[derive(Clone, Copy, Default)]
pub struct TextureUse {
    /// Texels, as they are or filtered.
    pub reads: bool,
    pub writes: bool,
    pub compares: bool,
}

impl Survey {
    pub fn of(module: &Module) -> Survey {
        let (mut it, mut discards) = (Survey::default(), false);
        module.walk_all(&mut |value| {
            let (inst, args) = (&module[value], module.args(value));
            discards |= inst.op == Op::Discard;
            it.has_precise |= inst.flags.contains(Flags::PRECISE);
            match inst.op {
                Op::RayCandidate | Op::RayCommitted => it.reads_ray_flags |= inst.imm == ir::RayValue::Flags as u64,
                Op::AttributeCentroid | Op::AttributeAtSample | Op::AttributeSnapped => {
                    let root = &module[module.root(args[0])];
                    it.evaluated.extend((root.op == Op::Global).then_some(GlobalId(root.imm as u32)));
                }
                Op::Size if inst.imm == 0 => it.measured.extend(module.resource_of(args[0])),
                _ => {}
            }
            if let Some(resource) = args.first().and_then(|&first| module.resource_of(first)) {
                let (usage, compares) = (it.textures.entry(resource).or_default(), compares(module, value));
                let is_read =
                    matches!(inst.op, Op::TexelLoad | Op::TexelAddress | Op::Sample | Op::SampleAt | Op::Gather);
                usage.reads |= is_read && !compares;
                usage.writes |= matches!(inst.op, Op::TexelStore | Op::TexelAddress);
                usage.compares |= compares;
            }
        });
        if discards {
            let late = module.after(&|value| module[value].op == Op::Discard);
            it.has_quads_after_discard = late.iter().any(|&value| module[value].op.needs_quad());
        }
        it
    }
}
