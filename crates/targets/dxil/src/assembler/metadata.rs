//! Reads metadata, and looks into what was read.

use base::Result;

use super::module::Parser;
use super::tokens::{Kind, Token};
use crate::llvm::{Constant, Metadata, Module, Value};

const NAMES: [&str; 11] = [
    "llvm.ident",
    "llvm.module.flags",
    "dx.version",
    "dx.valver",
    "dx.shaderModel",
    "dx.resources",
    "dx.typeAnnotations",
    "dx.dxrPayloadAnnotations",
    "dx.viewIdState",
    "dx.entryPoints",
    "dx.targetTypes",
];

const ATTACHMENTS: [&str; 4] = ["dx.precise", "dx.nonuniform", "dx.controlflow.hints", "llvm.loop"];
/// These only help an optimiser, and are dropped.
const HINTS: [&str; 4] = ["tbaa", "alias.scope", "noalias", "range"];

/// A node is copied wherever it is named, so a short text can spell very many bytes.
const MOST_COPIED: usize = 4 * base::limits::FILE_BYTES;

impl<'a> Parser<'a> {
    pub fn named_metadata(&mut self, name: Token) -> Result<()> {
        let known = NAMES.into_iter().find(|&it| it == name.text);
        let known = known.ok_or_else(|| name.unbuilt(format_args!("the metadata '{}'", name.text)))?;
        ["=", "!", "{"].into_iter().try_for_each(|text| self.tokens.expect(text))?;
        let nodes = self.list("}", Self::node)?;
        self.code.named.push((known, nodes));
        Ok(())
    }

    /// After an instruction's comma.
    pub fn attachment(&mut self) -> Result<Option<(&'static str, Metadata)>> {
        let name = self.tokens.of_kind(Kind::Node, "metadata")?;
        match ATTACHMENTS.into_iter().find(|&it| it == name.text) {
            Some(kind) => Ok(Some((kind, self.node()?))),
            None if HINTS.contains(&name.text) => self.tokens.of_kind(Kind::Node, "a node").map(|_| None),
            None => Err(name.unbuilt(format_args!("the attachment '{}'", name.text))),
        }
    }

    fn node(&mut self) -> Result<Metadata> {
        if self.tokens.peek().kind != Kind::Node {
            return self.nested(|it| it.items(None));
        }
        let name = self.tokens.bump();
        if !self.nodes.contains_key(name.text) {
            let node = self.at_definition(name, |it| it.items(Some(name.text)))?;
            self.nodes.insert(name.text, node);
        }
        let node = &self.nodes[name.text];
        let (weight, depth) = extent(node);
        self.metadata_copied += weight;
        if self.metadata_copied > MOST_COPIED || depth > base::limits::NESTING {
            return Err(name.error("the metadata is too large, or nested too deeply"));
        }
        Ok(node.clone())
    }

    fn items(&mut self, own_name: Option<&str>) -> Result<Metadata> {
        self.tokens.eat("distinct");
        if self.tokens.peek().kind == Kind::Node {
            return Err(self.tokens.peek().unbuilt("debug information"));
        }
        ["!", "{"].into_iter().try_for_each(|text| self.tokens.expect(text))?;
        let first = self.tokens.peek();
        let is_distinct = first.kind == Kind::Node && Some(first.text) == own_name;
        if is_distinct {
            self.tokens.bump();
            self.tokens.eat(",");
        }
        let items = self.list("}", |it| {
            let next = it.tokens.peek();
            match next.kind {
                Kind::NodeText => Ok(Metadata::Text(it.tokens.bump().unescaped())),
                _ if next.kind == Kind::Node || next.is("!") => it.node(),
                _ if it.tokens.eat("null") => Ok(Metadata::Null),
                _ => it.typed_constant().map(Metadata::Value),
            }
        })?;
        Ok(if is_distinct { Metadata::Distinct(items) } else { Metadata::Node(items) })
    }
}

/// About how many bytes it takes, and its depth.
fn extent(item: &Metadata) -> (usize, u32) {
    let own = (size_of::<Metadata>(), 0);
    match item {
        Metadata::Node(items) | Metadata::Distinct(items) => {
            items.iter().map(extent).fold(own, |all, it| (all.0 + it.0, all.1.max(it.1 + 1)))
        }
        Metadata::Text(text) => (own.0 + text.len(), 0),
        _ => own,
    }
}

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
