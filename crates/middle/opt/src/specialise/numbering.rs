//! Finds an equal value among those in scope.

use std::hash::{Hash, Hasher};

use base::ScopedSet;
use ir::{Flags, Module, Op, Space, Ty, Value};

#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub op: Op,
    pub ty: Ty,
    pub imm: u64,
    pub flags: Flags,
    /// For a read of memory that can change, the count of writes before it.
    pub epoch: u32,
    pub args: &'a [Value],
}

/// Keys that differ in nothing but type or flags are rare.
impl Hash for Key<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.op as u64 ^ u64::from(self.epoch) << 8 ^ self.imm << 32);
        self.args.iter().for_each(|arg| hasher.write_u32(arg.0));
    }
}

impl Key<'_> {
    /// Whether an instruction is this one, in some epoch.
    #[inline]
    pub fn describes(&self, module: &Module, value: Value) -> bool {
        let inst = &module[value];
        (inst.op, inst.ty, inst.imm, inst.flags) == (self.op, self.ty, self.imm, self.flags)
            && module.lists[inst.args] == *self.args
    }

    #[inline]
    pub fn digest(&self) -> u32 {
        ScopedSet::<Value>::digest(self)
    }
}

pub struct Numbering {
    /// Each value with its epoch.
    values: ScopedSet<(Value, u32)>,
    /// For buffers and textures, and for all other memory.
    epochs: [u32; 2],
}

impl Numbering {
    pub fn new() -> Self {
        Self { values: ScopedSet::default(), epochs: [1; 2] }
    }

    #[inline]
    pub fn find(&self, module: &Module, key: &Key, digest: u32) -> Option<Value> {
        let is_it = |(value, epoch): (Value, u32)| epoch == key.epoch && key.describes(module, value);
        self.values.find(digest, is_it).map(|found| found.0)
    }

    /// As `find`, among the values that were made before another.
    pub fn find_before(&self, module: &Module, key: &Key, digest: u32, end: Value) -> Option<Value> {
        let is_it = |(value, epoch): (Value, u32)| value < end && epoch == key.epoch && key.describes(module, value);
        self.values.find(digest, is_it).map(|found| found.0)
    }

    #[inline]
    pub fn insert(&mut self, digest: u32, epoch: u32, value: Value) {
        self.values.insert(digest, (value, epoch));
    }

    pub fn mark(&self) -> usize {
        self.values.mark()
    }

    pub fn forget_since(&mut self, mark: usize) {
        self.values.forget_since(mark);
    }

    /// 0 for memory that never changes.
    #[inline]
    pub fn epoch(&self, space: Space) -> u32 {
        if is_read_only(space) { 0 } else { self.epochs[usize::from(space != Space::WriteBuffer)] }
    }

    pub fn clobber(&mut self, space: Space) {
        self.epochs[usize::from(space != Space::WriteBuffer)] += 1;
    }

    pub fn clobber_all(&mut self) {
        self.epochs = self.epochs.map(|epoch| epoch + 1);
    }
}

#[inline]
pub fn is_read_only(space: Space) -> bool {
    matches!(space, Space::Constant | Space::Input | Space::ReadBuffer | Space::Resources)
}
