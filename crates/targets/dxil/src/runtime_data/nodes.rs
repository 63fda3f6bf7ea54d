//! A node shader's records in the `RDAT` part.

use ir::{Node, NodeId, NodePort};

use super::tables::{Part, Tables};
use crate::Shader;
use crate::emit::Port;

/// Returns the index of the node.
pub fn add(tables: &mut Tables, shader: &Shader, node: &Node) -> u32 {
    let (mut attributes, threads) = (Vec::new(), shader.entry.modes.threads.map(|count| count.max(1)));
    let mut attribute = |tables: &mut Tables, kind: u32, value: &dyn Fn(&mut Tables) -> Option<u32>| {
        attributes.extend(value(tables).map(|value| tables.record(Part::NodeAttributes, &[kind, value])));
    };
    attribute(tables, 1, &|tables| Some(add_id(tables, &node.id)));
    attribute(tables, 2, &|tables| Some(tables.list(&threads)));
    attribute(tables, 6, &|_| node.table_index);
    attribute(tables, 3, &|tables| Some(add_id(tables, node.shares_input_of.as_ref()?)));
    attribute(tables, 4, &|tables| Some(tables.list(&node.grid?)));
    attribute(tables, 5, &|_| (node.max_recursion > 0).then_some(node.max_recursion));
    attribute(tables, 7, &|tables| Some(tables.list(&node.max_grid?)));
    let attributes = tables.list(&attributes);
    let [inputs, outputs] = [true, false].map(|is_input| {
        let ports = node.ports.iter().zip(&shader.ports).filter(|(port, _)| port.kind.is_input() == is_input);
        let ports: Vec<u32> = ports.map(|(port, facts)| add_port(tables, port, facts)).collect();
        tables.list(&ports)
    });
    tables.record(Part::Nodes, &[node.launch as u32, shader.shared_bytes as u32, attributes, outputs, inputs])
}

fn add_id(tables: &mut Tables, id: &NodeId) -> u32 {
    let name = tables.string(&id.name);
    tables.record(Part::NodeIds, &[name, id.index])
}

fn add_port(tables: &mut Tables, port: &NodePort, facts: &Port) -> u32 {
    let (is_output, given) = (port.kind.is_output(), |number: u32| (number > 0).then_some(number));
    let attributes = [
        (1, is_output.then(|| add_id(tables, &port.id))),
        (6, is_output.then_some(port.array_size)),
        (2, given(port.max_records)),
        (3, port.shares_with),
        (7, port.is_sparse.then_some(1)),
        (4, given(facts.bytes)),
        (5, facts.grid.map(|[offset, ty, count]| offset | count << 16 | ty << 18)),
        (8, given(facts.alignment)),
    ];
    let add = |(kind, value): (u32, Option<u32>)| Some(tables.record(Part::PortAttributes, &[kind, value?]));
    let attributes: Vec<u32> = attributes.into_iter().filter_map(add).collect();
    let attributes = tables.list(&attributes);
    tables.record(Part::Ports, &[facts.flags, attributes])
}
