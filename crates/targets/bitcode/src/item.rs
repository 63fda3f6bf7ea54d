//! Looks into a module's metadata.

use crate::{Constant, Metadata, Module, Value};

/// An item of a module's metadata. One that is absent answers every question with nothing.
#[derive(Clone, Copy)]
pub struct Item<'a>(pub &'a Module, &'a Metadata);

impl<'a> Item<'a> {
    pub fn named(code: &'a Module, name: &str) -> impl Iterator<Item = Self> + use<'a> {
        code.named.iter().find(|it| it.0 == name).into_iter().flat_map(|it| &it.1).map(|node| Item(code, node))
    }

    pub fn first(code: &'a Module, name: &str) -> Self {
        Self::named(code, name).next().unwrap_or(Item(code, &Metadata::Null))
    }

    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        if let Metadata::Node(items) = self.1 { &items[..] } else { &[] }.iter().map(move |item| Item(self.0, item))
    }

    pub fn at(self, index: usize) -> Self {
        self.items().nth(index).unwrap_or(Item(self.0, &Metadata::Null))
    }

    /// In a list of tags, each followed by its value.
    pub fn tagged(self, tag: u32) -> Self {
        self.at(self.items().step_by(2).position(|it| it.given() == Some(tag)).map_or(usize::MAX, |at| 2 * at + 1))
    }

    pub fn exists(self) -> bool {
        *self.1 != Metadata::Null
    }

    pub fn text(self) -> &'a str {
        if let Metadata::Text(text) = self.1 { text } else { "" }
    }

    pub fn value(self) -> Option<Value> {
        if let Metadata::Value(value) = *self.1 { Some(value) } else { None }
    }

    pub fn wide(self) -> Option<u64> {
        self.0.bits_of(self.value()?)
    }

    pub fn given(self) -> Option<u32> {
        self.wide().map(|bits| bits as u32)
    }

    pub fn number(self) -> u32 {
        self.given().unwrap_or(0)
    }

    /// Its first items.
    pub fn numbers<const N: usize>(self) -> [u32; N] {
        std::array::from_fn(|at| self.at(at).number())
    }

    /// The numbers of an array.
    pub fn data(self) -> &'a [u64] {
        if let Some(Constant::Data(data)) = self.value().and_then(|it| self.0.constant_of(it)) { data } else { &[] }
    }
}
