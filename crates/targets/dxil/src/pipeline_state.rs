//! The `PSV0` part, from which Direct3D checks a pipeline without reading the bitcode.

use base::{Result, Span, error};
use container::{Container, PutWords};
use ir::{Stage, SystemValue};
use rootsig::{Class, Visibility};

use crate::dependence::Table;
use crate::flags::Flags;
use crate::metadata::{domain, input_primitive, topology};
use crate::resources::Resources;
use crate::signature::{Element, Side};
use crate::{Options, Shader};

/// The size of the header in each version of the part.
const HEADER_BYTES: [usize; 5] = [24, 36, 48, 52, 56];
const STAGE_OFFSET: usize = 24;

pub fn write(shader: &Shader, resources: &Resources, options: &Options) -> Vec<u8> {
    let version = [(1, 1), (1, 6), (1, 8), (1, 10)].iter().filter(|&&since| options.validator >= since).count();
    let (mut names, mut indices, mut records) = (vec![0], Vec::new(), Vec::new());
    for element in shader.signatures.sides.iter().flatten() {
        put_element(&mut records, element, &mut names, &mut indices, options);
    }
    let mut part = Vec::new();
    part.put_words(&[HEADER_BYTES[version] as u32]);
    part.extend(&header(shader, names.len() as u32)[..HEADER_BYTES[version]]);
    if version >= 3 {
        names.extend(shader.entry.name.bytes().chain([0]));
    }

    let (count, words) = (resources.bound().len() as u32, if version >= 2 { 6 } else { 4 });
    part.put_words(&[count, 4 * words as u32][..1 + usize::from(count > 0)]);
    for it in [Class::Cbv, Class::Sampler, Class::Srv, Class::Uav].into_iter().flat_map(|it| resources.of_class(it)) {
        let (first, last) = it.range();
        part.put_words(&[it.validation_type(), it.space, first, last, it.kind(), it.has_wide_atomics.into()][..words]);
    }
    if version == 0 {
        return part;
    }
    names.pad_to_word();
    part.put_words(&[names.len() as u32]);
    part.extend(names);
    part.put_words(&[indices.len() as u32]);
    part.put_words(&indices);
    if !records.is_empty() {
        part.put_words(&[16]);
        part.extend(records);
    }

    let tables = || shader.dependence.outputs.iter().chain(&shader.dependence.patch);
    let mut put = |table: &Table, set: u128| part.put_words(&table.words(set).collect::<Vec<_>>());
    if shader.uses_view() {
        let count = if shader.entry.stage == Stage::Domain { 1 } else { usize::MAX };
        tables().take(count).for_each(|table| put(table, table.by_view));
    }
    for table in tables() {
        let padded = table.by_input.iter().chain(std::iter::repeat(&0)).take(table.by_input.len().next_multiple_of(4));
        padded.for_each(|&set| put(table, set));
    }
    part
}

fn header(shader: &Shader, entry_name: u32) -> Vec<u8> {
    let (entry, modes, signatures) = (shader.entry, &shader.entry.modes, &shader.signatures);
    let has_position = u32::from(signatures.has(Side::Output, &[SystemValue::Position]));
    let stage = match entry.stage {
        Stage::Vertex => [has_position, 0, 0, 0],
        Stage::Hull => [modes.input_control_points.max(1), modes.output_control_points, domain(entry), topology(entry)],
        Stage::Domain => [modes.input_control_points, has_position, domain(entry), 0],
        Stage::Geometry => [input_primitive(entry), topology(entry), shader.streams(), has_position],
        Stage::Pixel => {
            [u32::from(shader.signatures.writes_depth()) | u32::from(shader.signatures.runs_per_sample()) << 8, 0, 0, 0]
        }
        Stage::Mesh => {
            [shader.shared_bytes as u32, 0, shader.payload_bytes, modes.max_vertices | modes.max_primitives << 16]
        }
        Stage::Amplification => [shader.payload_bytes, 0, 0, 0],
        _ => [0; 4],
    };
    let mut header = Vec::new();
    header.put_words(&stage);
    header.put_words(&match modes.wave_size {
        [0, ..] => [0, u32::MAX],
        [least, most, _] => [least, most.max(least)],
    });
    let rows = |side, stream| signatures.scalars(side, stream).div_ceil(4) as u8;
    header.extend([entry.stage as u8, shader.uses_view().into()]);
    header.extend(match entry.stage {
        Stage::Geometry => (modes.max_vertices as u16).to_le_bytes(),
        Stage::Mesh => [rows(Side::Patch, 0), topology(entry) as u8],
        _ => [rows(Side::Patch, 0), 0],
    });
    header.extend(signatures.sides.iter().map(|side| side.len() as u8));
    header.push(rows(Side::Input, 0));
    header.extend((0..4).map(|stream| rows(Side::Output, stream)));
    header.put_words(&if entry.stage.has_thread_groups() { modes.threads } else { [0; 3] });
    header.put_words(&[entry_name, shader.shared_bytes as u32]);
    header
}

fn put_element(
    records: &mut Vec<u8>,
    element: &Element,
    names: &mut Vec<u8>,
    indices: &mut Vec<u32>,
    options: &Options,
) {
    let mut name = 0;
    if element.system == SystemValue::Arbitrary {
        name = names.len() as u32;
        names.extend(element.name.bytes().chain([0]));
    }
    let rows = element.indices.len();
    let first_index = indices.windows(rows).position(|run| run == element.indices).unwrap_or_else(|| {
        indices.extend(&element.indices);
        indices.len() - rows
    });
    records.put_words(&[name, first_index as u32]);
    let (row, start) = element.place.map_or((0, 0), |(row, column)| (row, 0x40 | column << 4));
    let (system, mode, indexed) = (element.system as u32, element.interpolation.into(), u32::from(element.indexed));
    let fields = [
        rows as u32,
        row,
        element.columns | start,
        system,
        crate::signature::stored_type(element, options),
        mode,
        indexed | element.stream << 4,
        0,
    ];
    records.extend(fields.map(|field| field as u8));
}

/// What a root signature must offer the shader in a container.
pub fn needs(container: &[u8]) -> Result<rootsig::Shader> {
    let container = Container::read(container)?;
    let state = container.get(container::PIPELINE_STATE).and_then(read);
    let (visibility, bindings) =
        state.ok_or_else(|| error!(Container, Span::NONE, "the container holds no single shader"))?;
    let features =
        container.get(container::FEATURES).and_then(|part| part.first_chunk()).map_or(0, |it| u64::from_le_bytes(*it));
    let has = |flag: Flags| features & flag.features() != 0;
    Ok(rootsig::Shader {
        visibility,
        bindings,
        uses_resource_heap: has(Flags::RESOURCE_HEAP),
        uses_sampler_heap: has(Flags::SAMPLER_HEAP),
    })
}

/// What a root signature has to cover, from the part alone. `None` if it is damaged.
fn read(part: &[u8]) -> Option<(Visibility, Vec<rootsig::Binding>)> {
    let word = |at: usize| container::word(part, at);
    let start = 4 + word(0)? as usize;
    let stage = part[..start.min(part.len())].get(4 + STAGE_OFFSET).and_then(|&stage| Stage::ALL.get(stage as usize));
    let binding = |index: u32| {
        let at = start + 8 + index as usize * word(start + 4).filter(|&size| size >= 16)? as usize;
        let (class, needs_table) = match word(at)? {
            1 => (Class::Sampler, false),
            2 => (Class::Cbv, false),
            kind @ 3..=5 => (Class::Srv, kind == 3),
            kind => (Class::Uav, kind == 6 || kind == 9),
        };
        let (space, first, last) = (word(at + 4)?, word(at + 8)?, word(at + 12)?);
        Some(rootsig::Binding { name: String::new(), span: Span::NONE, class, space, first, last, needs_table })
    };
    Some((
        Visibility::of(stage.copied().unwrap_or(Stage::Compute)),
        (0..word(start)?).map(binding).collect::<Option<_>>()?,
    ))
}
