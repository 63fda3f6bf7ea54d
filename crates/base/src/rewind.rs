//! Tables that can go back to an earlier state, at a cost in proportion to what has changed since.

use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::ops::{Deref, Index, IndexMut};

use crate::{Arena, EntityRef, HashMap};

/// What [`Rewind::mark`] wrote, to be read in the same order.
pub struct Marks<'a>(pub &'a [u32]);

impl Marks<'_> {
    pub fn take(&mut self) -> usize {
        *self.0.split_off_first().expect("a table reads as many marks as it wrote") as usize
    }
}

pub trait Rewind {
    /// Adds the numbers that name the present state.
    fn mark(&mut self, marks: &mut Vec<u32>);
    /// Goes back to a state that was marked. Marks made since then are void.
    fn rewind(&mut self, marks: &mut Marks);
}

/// Implements [`Rewind`] field by field. Every field must be listed: those after `except` are left as they are.
#[macro_export]
macro_rules! rewind_fields {
    ($name:ident: $($field:ident)* $(; except $($kept:ident)*)?) => {
        impl $crate::Rewind for $name {
            fn mark(&mut self, marks: &mut Vec<u32>) {
                let $name { $($field,)* $($($kept: _,)*)? } = self;
                $($crate::Rewind::mark($field, marks);)*
            }

            fn rewind(&mut self, marks: &mut $crate::Marks) {
                $($crate::Rewind::rewind(&mut self.$field, marks);)*
            }
        }
    };
}

/// For a list whose items do not change once a mark has been made after them.
impl<T> Rewind for Vec<T> {
    fn mark(&mut self, marks: &mut Vec<u32>) {
        marks.push(self.len() as u32);
    }

    fn rewind(&mut self, marks: &mut Marks) {
        self.truncate(marks.take());
    }
}

/// As for a list. A table whose items do change is a [`Journal`].
impl<K: EntityRef, T> Rewind for Arena<K, T> {
    fn mark(&mut self, marks: &mut Vec<u32>) {
        marks.push(self.len() as u32);
    }

    fn rewind(&mut self, marks: &mut Marks) {
        let mut items = Vec::from(std::mem::take(self));
        items.rewind(marks);
        *self = items.into();
    }
}

impl Rewind for bool {
    fn mark(&mut self, marks: &mut Vec<u32>) {
        marks.push((*self).into());
    }

    fn rewind(&mut self, marks: &mut Marks) {
        *self = marks.take() != 0;
    }
}

/// An arena that keeps a copy of any item from before the last mark when it is lent for writing.
pub struct Journal<K: EntityRef, T> {
    items: Arena<K, T>,
    /// How many items there were at the last mark.
    marked: usize,
    former: Vec<(K, T)>,
    /// How many copies there were at the last mark.
    marked_former: usize,
}

impl<K: EntityRef, T> Default for Journal<K, T> {
    fn default() -> Self {
        Self { items: Arena::new(), marked: 0, former: Vec::new(), marked_former: 0 }
    }
}

impl<K: EntityRef, T> FromIterator<T> for Journal<K, T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self { items: items.into_iter().collect(), ..Self::default() }
    }
}

impl<K: EntityRef, T: Clone> Journal<K, T> {
    #[inline]
    pub fn push(&mut self, item: T) -> K {
        self.items.push(item)
    }

    pub fn reserve(&mut self, additional: usize) {
        self.items.reserve(additional);
    }

    #[cold]
    fn keep_copy(&mut self, key: K) {
        // One copy between two marks is enough, and changes to one item tend to come together.
        if !self.former[self.marked_former..].iter().rev().take(8).any(|it| it.0 == key) {
            self.former.push((key, self.items[key].clone()));
        }
    }
}

impl<K: EntityRef, T> Deref for Journal<K, T> {
    type Target = Arena<K, T>;

    #[inline]
    fn deref(&self) -> &Arena<K, T> {
        &self.items
    }
}

impl<K: EntityRef, T> Index<K> for Journal<K, T> {
    type Output = T;

    #[inline]
    fn index(&self, key: K) -> &T {
        &self.items[key]
    }
}

impl<K: EntityRef, T: Clone> IndexMut<K> for Journal<K, T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        if key.index() < self.marked {
            self.keep_copy(key);
        }
        &mut self.items[key]
    }
}

impl<K: EntityRef, T> Rewind for Journal<K, T> {
    fn mark(&mut self, marks: &mut Vec<u32>) {
        (self.marked, self.marked_former) = (self.items.len(), self.former.len());
        self.former.mark(marks);
        self.items.mark(marks);
    }

    fn rewind(&mut self, marks: &mut Marks) {
        for (key, item) in self.former.drain(marks.take()..).rev() {
            self.items[key] = item;
        }
        self.items.rewind(marks);
        (self.marked, self.marked_former) = (self.items.len(), self.former.len());
    }
}

/// A map that, once it has been marked, keeps what each insertion replaced.
pub struct JournalMap<K, V> {
    entries: HashMap<K, V>,
    former: Option<Vec<(K, Option<V>)>>,
}

impl<K, V> Default for JournalMap<K, V> {
    fn default() -> Self {
        Self { entries: HashMap::default(), former: None }
    }
}

impl<K: Clone + Eq + Hash, V: Copy> JournalMap<K, V> {
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let Some(former) = &mut self.former else { return self.entries.insert(key, value) };
        let replaced = self.entries.insert(key.clone(), value);
        former.push((key, replaced));
        replaced
    }

    #[inline]
    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> V {
        match self.entries.entry(key) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                self.former.iter_mut().for_each(|former| former.push((entry.key().clone(), None)));
                *entry.insert(make())
            }
        }
    }

    pub fn reserve(&mut self, additional: usize) {
        self.entries.reserve(additional);
    }
}

impl<K, V> Deref for JournalMap<K, V> {
    type Target = HashMap<K, V>;

    #[inline]
    fn deref(&self) -> &HashMap<K, V> {
        &self.entries
    }
}

impl<K: Eq + Hash, V> Rewind for JournalMap<K, V> {
    fn mark(&mut self, marks: &mut Vec<u32>) {
        self.former.get_or_insert_default().mark(marks);
    }

    fn rewind(&mut self, marks: &mut Marks) {
        for (key, value) in self.former.get_or_insert_default().drain(marks.take()..).rev() {
            match value {
                Some(value) => self.entries.insert(key, value),
                None => self.entries.remove(&key),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Symbol;

    #[derive(Default)]
    struct Tables {
        items: Journal<Symbol, u32>,
        map: JournalMap<u32, u32>,
    }

    rewind_fields!(Tables: items map);

    #[test]
    fn each_mark_can_be_returned_to() {
        let (mut tables, mut states) = (Tables::default(), Vec::new());
        let contents = |it: &Tables| (it.items.as_values_slice().to_vec(), (*it.map).clone());
        for round in 0..20 {
            let mut marks = Vec::new();
            tables.mark(&mut marks);
            states.push((marks, contents(&tables)));
            tables.items.push(round);
            (0..30).for_each(|step| tables.items[Symbol(step % (round + 1))] += step);
            tables.map.insert(round % 3, round);
            tables.map.get_or_insert_with(round / 2, || round);
        }
        for (marks, expected) in states.iter().rev().step_by(3) {
            for _ in 0..2 {
                tables.rewind(&mut Marks(marks));
                assert_eq!(contents(&tables), *expected);
                tables.items[Symbol(0)] += 1;
            }
        }
    }
}
