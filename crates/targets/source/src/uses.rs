//! How a module uses its resources.

use std::collections::BTreeMap;

use ir::{Element, Module, Op, Value, view};

#[derive(Clone, Copy, Default)]
pub struct Use {
    /// Its contents, but not by comparing.
    pub reads: bool,
    pub writes: bool,
    pub is_atomic: bool,
    pub compares: bool,
    /// Through a sampler that may filter.
    pub filters: bool,
    pub counts: bool,
    /// Of a sampler: whether it reads a texture that is also compared with.
    pub reads_depth: bool,
}

impl Use {
    /// Adds what an instruction does with the resource behind its first operand.
    pub fn note(&mut self, module: &Module, value: Value) {
        let (op, compares) = (module[value].op, compares(module, value));
        self.reads |=
            matches!(op, Op::Load | Op::Atomic | Op::TexelLoad | Op::Sample | Op::SampleAt | Op::Gather) && !compares;
        self.writes |= matches!(op, Op::Store | Op::Atomic | Op::TexelStore);
        self.is_atomic |= op == Op::Atomic;
        self.compares |= compares;
        self.filters |= matches!(op, Op::Sample | Op::SampleAt | Op::Gather);
        self.counts |= matches!(op, Op::Increment | Op::Decrement);
    }
}

/// Every resource that an instruction names, in the order of their declarations.
pub fn uses(module: &Module) -> BTreeMap<Element, Use> {
    let mut all = BTreeMap::<Element, Use>::new();
    module.walk_all(&mut |value| {
        let args = module.args(value);
        args.iter().filter_map(|&arg| module.element_of(arg)).for_each(|element| _ = all.entry(element).or_default());
        let Some(element) = args.first().and_then(|&first| module.element_of(handle_behind(module, first))) else {
            return;
        };
        all.entry(element).or_default().note(module, value);
    });
    module.walk_all(&mut |value| {
        if let (Op::Sample | Op::SampleAt | Op::Gather, &[texture, sampler, ..]) =
            (module[value].op, module.args(value))
            && let Some((texture, sampler)) = module.element_of(texture).zip(module.element_of(sampler))
        {
            let is_depth = all.get(&texture).is_some_and(|it| it.compares);
            all.entry(sampler).or_default().reads_depth |= is_depth;
        }
    });
    all
}

/// The object that a pointer leads into; any other value itself.
pub fn handle_behind(module: &Module, pointer: Value) -> Value {
    let root = module.root(pointer);
    if matches!(module[root].op, Op::Contents | Op::TexelAddress) { module.args(root)[0] } else { pointer }
}

pub fn compares(module: &Module, value: Value) -> bool {
    match module[value].op {
        Op::Sample | Op::SampleAt => module.view::<view::Sample>(value).compare.is_some(),
        Op::Gather => module.view::<view::Gather>(value).compare.is_some(),
        _ => false,
    }
}
