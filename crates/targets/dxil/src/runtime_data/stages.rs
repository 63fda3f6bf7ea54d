//! The records that graphics and compute shaders have in the `RDAT` part, from validator 1.9 on.

use ir::{Stage, SystemValue};

use super::tables::{NONE, Part, Tables};
use crate::Shader;
use crate::metadata::{domain, input_primitive, topology};
use crate::resources::normalised_type;
use crate::signature::{Element, Side};

/// Returns the index of the shader's record.
pub fn add(tables: &mut Tables, shader: &Shader) -> u32 {
    use Side::*;
    let (entry, modes) = (shader.entry, &shader.entry.modes);
    let bytes = |fields: [u32; 4]| u32::from_le_bytes(fields.map(|field| field as u8));
    let (shared, points) = (shader.shared_bytes as u32, modes.input_control_points);
    // The zeros are places for tables of dependence, which DXC leaves empty.
    let (part, sides, zeros, rest): (_, &[Side], _, &[u32]) = match entry.stage {
        Stage::Vertex => (Part::Vertex, &[Input, Output], 2, &[]),
        Stage::Pixel => (Part::Pixel, &[Input, Output], 0, &[]),
        Stage::Hull => {
            let last = bytes([points, modes.output_control_points, domain(entry), topology(entry)]);
            (Part::Hull, &[Input, Output, Patch], 8, &[last])
        }
        Stage::Domain => (Part::Domain, &[Input, Output, Patch], 6, &[bytes([points, domain(entry), 0, 0])]),
        Stage::Geometry => {
            let outputs = &shader.signatures.sides[Output as usize];
            let streams = outputs.iter().fold(0, |set, element| set | 1 << element.stream);
            let first = if shader.streams() & 1 != 0 { topology(entry) } else { 0 };
            (
                Part::Geometry,
                &[Input, Output],
                4,
                &[bytes([input_primitive(entry), first, modes.max_vertices, streams])],
            )
        }
        Stage::Compute => (Part::Compute, &[], 0, &[shared]),
        Stage::Mesh => {
            let counts = modes.max_vertices | modes.max_primitives << 16;
            (Part::Mesh, &[Output, Patch], 4, &[shared, 0, shader.payload_bytes, counts, topology(entry)])
        }
        Stage::Amplification => (Part::Amplification, &[], 0, &[shared, shader.payload_bytes]),
        _ => return NONE,
    };
    let mut record = Vec::new();
    for &side in sides {
        let elements: Vec<u32> =
            shader.signatures.sides[side as usize].iter().map(|it| add_element(tables, it)).collect();
        record.push(tables.list(&elements));
    }
    record.resize(record.len() + zeros, 0);
    record.extend(entry.stage.has_thread_groups().then(|| tables.list(&modes.threads)));
    record.extend(rest);
    tables.record(part, &record)
}

fn add_element(tables: &mut Tables, element: &Element) -> u32 {
    let (name, indices) = (tables.string(&element.name), tables.list(&element.indices));
    let (row, column) = element.place.unwrap_or((255, 3));
    let ty = normalised_type(element.scalar, element.norm);
    let kinds = element.system as u32 | ty << 8 | u32::from(element.interpolation) << 16 | row << 24;
    let columns = (element.columns - 1) | column << 2 | element.stream << 4;
    let masks = u32::from(element.used | element.indexed << 4);
    tables.record(Part::Elements, &[name, indices, kinds, columns | masks << 8])
}

/// What the function's own record says of the stage.
pub fn flags(shader: &Shader) -> u32 {
    let stage = shader.entry.stage;
    let ends_geometry = matches!(stage, Stage::Vertex | Stage::Geometry | Stage::Domain | Stage::Mesh);
    let flags = [
        ends_geometry && shader.signatures.has(Side::Output, &[SystemValue::Position]),
        stage == Stage::Pixel && shader.signatures.writes_depth(),
        stage == Stage::Pixel && shader.signatures.runs_per_sample(),
        shader.uses_view(),
    ];
    flags.iter().zip(1..).map(|(&flag, bit)| u32::from(flag) << bit).sum()
}
