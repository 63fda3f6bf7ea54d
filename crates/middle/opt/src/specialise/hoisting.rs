//! Makes instructions before a construct that is still being copied.

use base::HashMap;
use ir::Value;

use super::Specialiser;
use super::numbering::Key;

/// What goes before one construct.
#[derive(Default)]
pub(super) struct Hoisted {
    values: Vec<(u32, Value)>,
    by_digest: HashMap<u32, Value>,
}

impl Specialiser<'_> {
    /// The frame of the outermost construct that began after a value was made.
    pub(super) fn construct_since(&self, value: Value) -> Option<usize> {
        let outside = self.frames.partition_point(|frame| frame.start <= value);
        (outside..self.frames.len()).find(|&at| self.frames[at].stays())
    }

    /// As `append`, before the construct of a frame. The instruction is pure, or reads what nothing writes.
    #[inline(never)]
    pub(super) fn hoist(&mut self, frame: usize, key: &Key) -> Value {
        let digest = key.digest();
        let earlier = self.numbering.find_before(&self.b, key, digest, self.frames[frame].start);
        let mut hoisted = self.frames[..=frame].iter().filter_map(|it| it.hoisted.as_ref()?.by_digest.get(&digest));
        if let Some(found) = earlier.or_else(|| hoisted.find(|&&it| key.describes(&self.b, it)).copied()) {
            return found;
        }
        let mark = self.b.open();
        let value = self.b.push(key.op, key.ty, key.args, key.imm);
        self.b.close(mark);
        self.b[value].flags = key.flags;
        let hoisted = self.frames[frame].hoisted.get_or_insert_default();
        hoisted.values.push((digest, value));
        hoisted.by_digest.insert(digest, value);
        value
    }

    /// Appends what goes before a construct, whose frame has ended.
    pub(super) fn land(&mut self, hoisted: Hoisted) {
        for (digest, value) in hoisted.values {
            self.b.adopt(value);
            self.numbering.insert(digest, 0, value);
            self.placed += 1;
        }
    }
}
