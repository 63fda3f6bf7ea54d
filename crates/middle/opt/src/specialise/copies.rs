//! The latest copy of each value. One table serves every function, so starting anew costs only what the last one changed.

use std::ops::{Index, IndexMut};

use ir::Value;

#[derive(Default)]
pub struct Copies {
    values: Vec<Value>,
    changed: Vec<u32>,
}

impl Copies {
    /// Makes each of so many values its own copy.
    pub(super) fn reset(&mut self, count: usize) {
        self.changed.drain(..).for_each(|index| self.values[index as usize] = Value(index));
        self.changed.reserve(count / 2);
        self.values.extend((self.values.len() as u32..count as u32).map(Value));
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }
}

impl Index<usize> for Copies {
    type Output = Value;

    #[inline]
    fn index(&self, index: usize) -> &Value {
        &self.values[index]
    }
}

impl IndexMut<usize> for Copies {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Value {
        if self.values[index].0 as usize == index {
            self.changed.push(index as u32);
        }
        &mut self.values[index]
    }
}
