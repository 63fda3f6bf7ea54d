//! Reads an entry point's record: its modes, its signatures, and a node's inputs and outputs.

use base::{Diagnostic, Result, Span, error};
use ir::{
    Domain, Entry, Interpretation, Launch, Modes, Node, NodeId, NodeKind, NodePort, Norm, Scalar, Stage, SystemValue,
    Topology, Ty,
};

use crate::dependence::Dependence;
use crate::emit::Port;
use crate::flags::Flags;
use crate::metadata::tags::{element, entry as tag, port, record};
use crate::metadata::{input_primitive, topology};
use crate::resources::normalised_type;
use crate::signature::{Element, Signatures};
use crate::{Options, Shader};
use bitcode::Item;
use bitcode::Value;

/// A signature's registers.
const ROWS: u32 = 32;

fn wrong(record: Item, what: &str) -> Box<Diagnostic> {
    error!(Container, Span::NONE, "the entry point '{}' has a wrong {what}", record.at(1).text())
}

pub fn entry(record: Item, options: &Options) -> Result<Entry> {
    let (properties, mut stage) = (record.at(4), options.profile.stage);
    if stage == Stage::Library {
        let number = properties.tagged(tag::STAGE).given();
        stage = *number.and_then(|it| Stage::ALL.get(it as usize)).ok_or_else(|| wrong(record, "stage"))?;
    }
    let (mut modes, mut primitive, mut output, mut domain) = (Modes::default(), 0, 0, 0);
    let [mesh, hull] = [tag::MESH, tag::HULL].map(|it| properties.tagged(it));
    let threads = match stage {
        Stage::Mesh => mesh.at(0),
        Stage::Amplification => properties.tagged(tag::AMPLIFICATION).at(0),
        _ => properties.tagged(tag::THREADS),
    };
    let wave_size = [tag::WAVE_SIZE_RANGE, tag::WAVE_SIZE].map(|it| properties.tagged(it));
    modes.threads = threads.numbers();
    modes.wave_size = wave_size.into_iter().find(|it| it.exists()).map_or([0; 3], Item::numbers);

    modes.shared_limit = properties.tagged(tag::SHARED_LIMIT).given();
    match stage {
        Stage::Geometry => [primitive, modes.max_vertices, _, output] = properties.tagged(tag::GEOMETRY).numbers(),
        Stage::Domain => [domain, modes.input_control_points] = properties.tagged(tag::DOMAIN).numbers(),
        Stage::Hull => [_, modes.input_control_points, modes.output_control_points, domain, _, output] = hull.numbers(),
        Stage::Mesh => [_, modes.max_vertices, modes.max_primitives, output] = mesh.numbers(),
        Stage::Node => modes.node = Some(Box::new(node(properties).ok_or_else(|| wrong(record, "launch type"))?)),
        _ => {}
    }
    modes.domain = [None, Some(Domain::Isoline), Some(Domain::Triangle), Some(Domain::Quad)]
        .get(domain as usize)
        .copied()
        .flatten();
    let (name, function, (mangled, patch_function, interface)) =
        (record.at(1).text().into(), ir::FunctionId(0), Default::default());
    let mut entry = Entry { name, mangled, stage, function, patch_function, interface, modes, span: Span::NONE };

    // Each stage numbers its topologies in its own way, so each is tried until the writer gives that number.
    use Topology::*;
    for candidate in [Point, Line, Triangle, TriangleCcw, LineAdjacency, TriangleAdjacency].map(Some) {
        if topology(&entry) != output {
            entry.modes.output_topology = candidate;
        }
        if (1..8).contains(&primitive) && input_primitive(&entry) != primitive {
            entry.modes.input_primitive = candidate;
        }
    }
    if primitive >= 8 {
        entry.modes.input_control_points = primitive - 7;
    }
    Ok(entry)
}

pub fn shader<'a>(record: Item, entry: &'a Entry, flags: Flags, options: &Options) -> Result<Shader<'a>> {
    let (code, properties) = (record.0, record.at(4));
    let defined = |item: Item| match item.value()? {
        Value::Function(id) => Some((id, code.functions[id as usize].body.as_ref()?)),
        _ => None,
    };
    let (own, body) = defined(record.at(0)).ok_or_else(|| wrong(record, "function"))?;
    let mut signatures = Signatures::default();
    for (side, elements) in signatures.sides.iter_mut().zip(record.at(2).items()) {
        let elements = elements.items().map(|it| self::element(it, options)).collect::<Option<Vec<_>>>();
        *side = elements.filter(|it| it.len() <= u8::MAX.into()).ok_or_else(|| wrong(record, "signature"))?;
    }
    let mut dependence = Dependence::of(code, &[], &signatures, entry.stage);
    let state = Item::first(code, "dx.viewIdState").at(0).data();
    if !state.is_empty() && options.profile.stage != Stage::Library {
        let filled = dependence.fill(state, entry.stage, flags.contains(Flags::VIEW_ID));
        filled.ok_or_else(|| wrong(record, "'dx.viewIdState'"))?;
    }
    let payload = [properties.tagged(tag::MESH).at(4), properties.tagged(tag::AMPLIFICATION).at(1)];
    Ok(Shader {
        entry,
        functions: [own].into_iter().chain(defined(properties.tagged(tag::HULL).at(0)).map(|it| it.0)).collect(),
        signatures,
        dependence,
        flags,
        payload_bytes: payload[0].number() | payload[1].number(),
        parameter_bytes: [tag::RAY_PAYLOAD_BYTES, tag::RAY_ATTRIBUTE_BYTES]
            .map(|it| properties.tagged(it).number())
            .into(),
        shared_bytes: code.shared_bytes(body),
        ports: ports(properties).map(|(_, it)| port_facts(it)).collect(),
        root_signature: None,
    })
}

fn element(record: Item, options: &Options) -> Option<Element> {
    let ([_, _, ty, system, _, interpolation, rows, columns, row, column], tags) = (record.numbers(), record.at(10));
    let indices: Vec<u32> = record.at(4).items().map(Item::number).collect();
    let (place, stream) = ((row != u32::MAX).then_some((row, column)), tags.tagged(element::STREAM).number());
    let fits = |(row, column): (u32, u32)| row.saturating_add(rows) <= ROWS && column.saturating_add(columns) <= 4;
    if rows == 0 || rows as usize != indices.len() || columns == 0 || stream >= 4 || !fits(place.unwrap_or_default()) {
        return None;
    }
    let exists = |it: &&Scalar| if options.native_16_bit { !it.is_min_precision() } else { it.bits() != 16 };
    let norms = [Norm::None, Norm::Signed, Norm::Unsigned];
    let mut types = Scalar::ALL.iter().filter(exists).flat_map(|&scalar| norms.map(|norm| (scalar, norm)));
    let (scalar, norm) = types.find(|&(scalar, norm)| normalised_type(scalar, norm) == ty)?;
    Some(Element {
        name: record.at(1).text().into(),
        indices,
        system: *SystemValue::ALL.get(system as usize)?,
        role: Interpretation::Arbitrary,
        scalar,
        is_coarse: false,
        norm,
        columns,
        interpolation: interpolation as u8,
        stream,
        starts_row: false,
        inherits: false,
        place,
        used: tags.tagged(element::USED_COLUMNS).number() as u8,
        indexed: tags.tagged(element::INDEXED_COLUMNS).number() as u8,
        span: Span::NONE,
    })
}

fn node(properties: Item) -> Option<Node> {
    let launches = [Launch::Broadcasting, Launch::Coalescing, Launch::Thread];
    let given = |tag| Some(properties.tagged(tag)).filter(|it| it.exists());
    Some(Node {
        launch: launches.into_iter().find(|&it| it as u32 == properties.tagged(tag::LAUNCH).number())?,
        id: node_id(properties.tagged(tag::NODE_ID)),
        is_program_entry: properties.tagged(tag::IS_PROGRAM_ENTRY).number() != 0,
        table_index: properties.tagged(tag::ROOT_TABLE_INDEX).given().filter(|&it| it != u32::MAX),
        shares_input_of: given(tag::SHARES_INPUT_OF).map(node_id),
        grid: given(tag::GRID).map(Item::numbers),
        max_grid: given(tag::MAX_GRID).map(Item::numbers),
        max_recursion: properties.tagged(tag::MAX_RECURSION).number(),
        ports: ports(properties).map(|(kind, it)| node_port(kind, it)).collect(),
    })
}

fn node_id(item: Item) -> NodeId {
    NodeId { name: item.at(0).text().into(), index: item.at(1).number() }
}

/// The kind says only whether it is an input. The rest is in its flags.
fn ports(properties: Item<'_>) -> impl Iterator<Item = (NodeKind, Item<'_>)> {
    let lists = [(NodeKind::EmptyInput, tag::NODE_INPUTS), (NodeKind::EmptyOutput, tag::NODE_OUTPUTS)];
    lists.into_iter().flat_map(move |(kind, tag)| properties.tagged(tag).items().map(move |it| (kind, it)))
}

fn node_port(kind: NodeKind, tags: Item) -> NodePort {
    NodePort {
        name: String::new(),
        kind,
        ty: Ty::VOID,
        id: node_id(tags.tagged(port::OUTPUT_ID)),
        max_records: tags.tagged(port::MAX_RECORDS).number(),
        shares_with: tags.tagged(port::SHARES_MAX_RECORDS).given(),
        array_size: tags.tagged(port::ARRAY_SIZE).number(),
        is_sparse: tags.tagged(port::IS_SPARSE).number() != 0,
        is_coherent: false,
        tracks_sharing: false,
        grid_field: Vec::new(),
    }
}

fn port_facts(tags: Item) -> Port {
    let [bytes, alignment, grid] =
        [record::BYTES, record::ALIGNMENT, record::GRID].map(|it| tags.tagged(port::RECORD).tagged(it));
    let (flags, grid) = (tags.tagged(port::FLAGS).number(), grid.exists().then(|| grid.numbers()));
    Port { flags, bytes: bytes.number(), alignment: alignment.number(), grid }
}
