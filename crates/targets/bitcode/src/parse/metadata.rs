//! Reads metadata.

use base::Result;

use super::Parser;
use super::tokens::{Kind, Token};
use crate::Metadata;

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
