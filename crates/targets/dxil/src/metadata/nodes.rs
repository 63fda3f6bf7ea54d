//! The properties of a node shader.

use ir::{NodeId, NodePort};

use super::Describer;
use super::tags::{entry, port, record};
use crate::Shader;
use crate::emit::Port;
use bitcode::{Metadata, Type};

impl Describer<'_> {
    pub(super) fn node_properties(&mut self, shader: &Shader) -> Vec<(u32, Metadata)> {
        let Some(node) = &shader.entry.modes.node else { return Vec::new() };
        let mut tagged = vec![(entry::LAUNCH, self.int(node.launch as u32))];
        tagged.extend(node.is_program_entry.then(|| (entry::IS_PROGRAM_ENTRY, self.number(Type::I1, 1))));
        tagged.extend([
            (entry::NODE_ID, self.node_id(&node.id)),
            (entry::ROOT_TABLE_INDEX, self.int(node.table_index.unwrap_or(u32::MAX))),
        ]);
        tagged.extend(node.shares_input_of.as_ref().map(|id| (entry::SHARES_INPUT_OF, self.node_id(id))));
        tagged.extend(node.grid.map(|grid| (entry::GRID, Metadata::Node(self.ints(&grid)))));
        tagged.extend(node.max_grid.map(|grid| (entry::MAX_GRID, Metadata::Node(self.ints(&grid)))));
        tagged.extend((node.max_recursion > 0).then(|| (entry::MAX_RECURSION, self.int(node.max_recursion))));
        for (tag, is_input) in [(entry::NODE_INPUTS, true), (entry::NODE_OUTPUTS, false)] {
            let ports = node.ports.iter().zip(&shader.ports).filter(|(port, _)| port.kind.is_input() == is_input);
            let ports: Vec<_> = ports.map(|(port, facts)| self.port(port, facts)).collect();
            tagged.extend((!ports.is_empty()).then_some((tag, Metadata::Node(ports))));
        }
        tagged
    }

    fn node_id(&mut self, id: &NodeId) -> Metadata {
        Metadata::Node(vec![Metadata::Text(id.name.clone()), self.int(id.index)])
    }

    fn port(&mut self, port: &NodePort, facts: &Port) -> Metadata {
        let mut items = self.ints(&[port::FLAGS, facts.flags]);
        if facts.bytes > 0 {
            let mut record = self.ints(&[record::BYTES, facts.bytes]);
            record.extend(
                facts.grid.into_iter().flat_map(|grid| [self.int(record::GRID), Metadata::Node(self.ints(&grid))]),
            );
            record.extend(self.ints(&[record::ALIGNMENT, facts.alignment]));
            items.extend([self.int(port::RECORD), Metadata::Node(record)]);
        }
        let is_output = port.kind.is_output();
        let numbers = [
            (port::MAX_RECORDS, (is_output || port.max_records > 0).then_some(port.max_records)),
            (port::ARRAY_SIZE, (port.array_size > 0).then_some(port.array_size)),
            (port::SHARES_MAX_RECORDS, port.shares_with),
        ];
        items.extend(numbers.into_iter().filter_map(|(tag, number)| Some(self.ints(&[tag, number?]))).flatten());
        if port.is_sparse {
            items.extend([self.int(port::IS_SPARSE), self.number(Type::I1, 1)]);
        }
        if is_output {
            items.extend([self.int(port::OUTPUT_ID), self.node_id(&port.id)]);
        }
        Metadata::Node(items)
    }
}
