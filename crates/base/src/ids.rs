//! 32-bit ids, and lists that share one allocation.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// Declares id types for use with [`Arena`](crate::Arena) and [`Table`](crate::Table).
#[macro_export]
macro_rules! ids {
    ($($(#[$doc:meta])* $vis:vis struct $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis struct $name(pub u32);

        impl $crate::EntityRef for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

/// A run of items in a [`Pool`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct List<T> {
    start: u32,
    len: u32,
    item: PhantomData<fn() -> T>,
}

impl<T> List<T> {
    pub const EMPTY: Self = Self { start: 0, len: 0, item: PhantomData };

    #[inline]
    pub fn len(self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The list without its first `count` items.
    pub fn skip(self, count: usize) -> Self {
        let count = self.len.min(count as u32);
        Self { start: self.start + count, len: self.len - count, item: PhantomData }
    }

    /// The first `count` items.
    pub fn take(self, count: usize) -> Self {
        Self { len: self.len.min(count as u32), ..self }
    }

    /// A cursor for each item, so that a caller can add to the pool while it walks the list.
    #[inline]
    pub fn indices(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Append-only storage for many short lists.
#[derive(Clone, Debug, Hash)]
pub struct Pool<T>(Vec<T>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Pool<T> {
    #[inline]
    pub fn add(&mut self, items: &[T]) -> List<T> {
        let list = List { start: self.0.len() as u32, len: items.len() as u32, item: PhantomData };
        // Most lists are too short to be worth a call of `memcpy`.
        match *items {
            [] => {}
            [a] => self.0.push(a),
            [a, b] => self.0.extend_from_slice(&[a, b]),
            _ => self.0.extend_from_slice(items),
        }
        list
    }

    /// The item at a cursor from [`List::indices`].
    #[inline]
    pub fn at(&self, cursor: usize) -> T {
        self.0[cursor]
    }

    pub fn items(&self) -> usize {
        self.0.len()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn reserve(&mut self, additional: usize) {
        self.0.reserve(additional);
    }
}

impl<T> Index<List<T>> for Pool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        &self.0[list.indices()]
    }
}

impl<T> IndexMut<List<T>> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        &mut self.0[list.indices()]
    }
}

impl<T> crate::Rewind for Pool<T> {
    fn mark(&mut self, marks: &mut Vec<u32>) {
        self.0.mark(marks);
    }

    fn rewind(&mut self, marks: &mut crate::Marks) {
        self.0.rewind(marks);
    }
}
