//! Metadata. Equal items are written once, and a node is known by the numbers of its items.

use base::{HashMap, List, Pool, ScopedSet};

use super::bitstream::{Abbreviation, Field};
use super::{Writer, characters};
use crate::codes::{block, code};
use crate::debug::Record;
use crate::{Metadata, Type, Value};

/// Past the kinds of attachment that LLVM itself defines.
const FIRST_KIND: u64 = 16;

/// What has been written, each with its number plus one.
struct Written<'a> {
    text: Abbreviation<3>,
    node: Abbreviation<3>,
    texts: HashMap<&'a str, u64>,
    /// By the number of the value; 0 if it has not.
    values: Vec<u64>,
    nodes: ScopedSet<(List<u64>, u64)>,
    lists: Pool<u64>,
    /// The items of the nodes that are being written.
    open: Vec<u64>,
}

impl<'a> Writer<'a> {
    /// Returns the kind and node of each attachment, in order.
    pub(super) fn metadata(&mut self) -> Vec<[u64; 2]> {
        let module = self.module;
        self.out.enter(block::METADATA);
        let mut written = Written {
            text: self.define_text(code::TEXT),
            node: self.out.define([Field::Literal(code::NODE.into()), Field::Array, Field::Vbr(8)]),
            texts: HashMap::with_capacity_and_hasher(100, Default::default()),
            values: vec![0; self.numbering.count() as usize],
            nodes: ScopedSet::default(),
            lists: Pool::default(),
            open: Vec::with_capacity(64),
        };
        let name_record = self.define_text(code::NAME);
        for record in module.debug.iter().flat_map(|debug| &debug.records) {
            match record {
                Record::Text(text) => self.text_record(written.text, text),
                Record::Value(value) => self.global_value(*value),
                Record::Fields(code, fields) => self.out.record(*code, fields),
            }
            self.metadata_count += 1;
        }
        let (mut attached, mut kinds) = (Vec::new(), Vec::new());
        for (_, kind, node) in module.functions.iter().flat_map(|it| &it.body).flat_map(|body| &body.attachments) {
            if !kinds.contains(kind) {
                kinds.push(*kind);
            }
            let kind = kinds.iter().take_while(|other| *other != kind).count();
            attached.push([kind as u64 + FIRST_KIND, self.item(&mut written, node) - 1]);
        }
        let lists: Vec<Vec<u64>> = (module.named.iter())
            .map(|(_, items)| items.iter().map(|item| self.item(&mut written, item) - 1).collect())
            .collect();
        let unit = module.debug.iter().map(|debug| ("llvm.dbg.cu", vec![debug.unit - 1]));
        for (name, ids) in unit.chain(module.named.iter().map(|named| named.0).zip(lists)) {
            self.text_record(name_record, name);
            self.out.record(code::NAMED_NODE, &ids);
        }
        self.out.leave();
        if !kinds.is_empty() {
            self.out.enter(block::METADATA);
            for (kind, id) in kinds.iter().zip(FIRST_KIND..) {
                self.out.record(code::KIND, &[id].into_iter().chain(characters(kind)).collect::<Vec<_>>());
            }
            self.out.leave();
        }
        attached
    }

    /// Returns its number plus one, since 0 stands for none.
    #[inline]
    fn item(&mut self, written: &mut Written<'a>, item: &'a Metadata) -> u64 {
        match item {
            Metadata::Null => 0,
            Metadata::Value(value) => {
                let id = &mut written.values[self.numbering.value(*value) as usize];
                if *id == 0 {
                    self.global_value(*value);
                    *id = self.count_item();
                }
                *id
            }
            Metadata::Text(text) => *written.texts.entry(text).or_insert_with(|| {
                self.text_record(written.text, text);
                self.count_item()
            }),
            Metadata::Node(items) => self.node(written, items, false),
            Metadata::Distinct(items) => self.node(written, items, true),
        }
    }

    fn node(&mut self, written: &mut Written<'a>, items: &'a [Metadata], is_distinct: bool) -> u64 {
        let start = written.open.len();
        for item in items {
            let id = self.item(written, item);
            written.open.push(id);
        }
        let (ids, next) = (&written.open[start..], self.metadata_count + 1);
        let digest = ScopedSet::<u64>::digest(ids);
        let id = if is_distinct {
            self.out.record(code::DISTINCT_NODE, &[&[next], ids].concat());
            self.count_item()
        } else if let Some((_, id)) = written.nodes.find(digest, |(list, _)| written.lists[list] == *ids) {
            id
        } else {
            self.out.short(written.node, []);
            self.out.array(written.node, ids.iter().copied());
            written.nodes.insert(digest, (written.lists.add(ids), next));
            self.count_item()
        };
        written.open.truncate(start);
        id
    }

    fn count_item(&mut self) -> u64 {
        self.metadata_count += 1;
        self.metadata_count
    }

    fn text_record(&mut self, shape: Abbreviation<3>, text: &str) {
        self.out.short(shape, []);
        self.out.text(text);
    }

    fn global_value(&mut self, value: Value) {
        self.value_record(self.module.type_of_constant(value), self.numbering.value(value));
    }

    pub(super) fn value_record(&mut self, ty: Type, number: u32) {
        self.out.record(code::VALUE, &[self.numbering.ty(ty), number.into()]);
    }
}
