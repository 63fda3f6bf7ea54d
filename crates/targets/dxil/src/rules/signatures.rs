//! What Direct3D asks of a shader's signatures once they are packed.

use base::{Result, bail};
use ir::{Stage, SystemValue};

use crate::Shader;
use crate::signature::{Element, Side};

const GEOMETRY_SCALARS: u64 = 1024;
const HULL_SCALARS: u64 = 3968;
const MESH_ROWS: u32 = 32;
const MESH_OUTPUT_BYTES: u32 = 32 << 10;
const MESH_BYTES_WITH_PAYLOAD: u32 = 47 << 10;

pub fn check(shader: &Shader) -> Result<()> {
    let (entry, [inputs, outputs, patch]) = (shader.entry, &shader.signatures.sides);
    let scalars = outputs.iter().map(|it| u64::from(it.columns) * it.indices.len() as u64).sum::<u64>();
    match entry.stage {
        Stage::Geometry if scalars * u64::from(entry.modes.max_vertices) > GEOMETRY_SCALARS => {
            bail!(
                Direct3D,
                entry.span,
                "the shader could write more than {GEOMETRY_SCALARS} scalars: {scalars} for each vertex"
            )
        }
        Stage::Hull if scalars * u64::from(entry.modes.output_control_points) > HULL_SCALARS => {
            bail!(Direct3D, entry.span, "the control points hold more than {HULL_SCALARS} scalars: {scalars} each")
        }
        Stage::Mesh => check_mesh(shader)?,
        Stage::Pixel => check_depth(shader, inputs)?,
        _ => {}
    }
    let must_be_whole = |it: &&Element| !matches!(it.system, SystemValue::Arbitrary | SystemValue::Target);
    for it in outputs.iter().chain(patch.iter().filter(|_| entry.stage == Stage::Hull)).filter(must_be_whole) {
        if it.system == SystemValue::Position && it.columns != 4 {
            bail!(Semantic, it.span, "an output SV_Position must have four components");
        }
        if u32::from(it.used) != (1 << it.columns) - 1 {
            let error = base::error!(Direct3D, entry.span, "the shader does not write all of the output '{}'", it.name);
            return Err(error.label(it.span, "it is declared here"));
        }
    }
    Ok(())
}

fn check_mesh(shader: &Shader) -> Result<()> {
    let (modes, span) = (&shader.entry.modes, shader.entry.span);
    let [vertex, primitive] = [Side::Output, Side::Patch].map(|side| shader.signatures.scalars(side, 0).div_ceil(4));
    if vertex + primitive > MESH_ROWS {
        bail!(
            Direct3D,
            span,
            "a vertex and a primitive take {} rows together; the limit is {MESH_ROWS}",
            vertex + primitive
        );
    }
    // Hardware makes room for 32 at a time.
    let bytes = |side: Side, count: u32| {
        let elements = shader.signatures.sides[side as usize].iter();
        let scalars: u32 = elements.map(|it| it.columns * it.indices.len() as u32).sum();
        4 * scalars * count.next_multiple_of(32)
    };
    let bytes = bytes(Side::Output, modes.max_vertices) + bytes(Side::Patch, modes.max_primitives);
    if bytes > MESH_OUTPUT_BYTES {
        bail!(Direct3D, span, "the vertices and primitives take {bytes} bytes; the limit is {MESH_OUTPUT_BYTES}");
    }
    if bytes + shader.payload_bytes > MESH_BYTES_WITH_PAYLOAD {
        bail!(Direct3D, span, "the outputs and the payload take more than {MESH_BYTES_WITH_PAYLOAD} bytes");
    }
    Ok(())
}

fn check_depth(shader: &Shader, inputs: &[Element]) -> Result<()> {
    const AFFINE_AT_CENTRE: u8 = 4;
    let bounds = [SystemValue::DepthLessEqual, SystemValue::DepthGreaterEqual];
    let is_per_sample = |it: &Element| it.interpolation >= 6 || it.system == SystemValue::SampleIndex;
    let position = inputs.iter().find(|it| it.system == SystemValue::Position && it.interpolation == AFFINE_AT_CENTRE);
    match position {
        Some(position) if shader.signatures.has(Side::Output, &bounds) && !inputs.iter().any(is_per_sample) => {
            bail!(
                Interpolation,
                position.span,
                "with a conservative depth output, SV_Position must be 'centroid' or 'sample'"
            )
        }
        _ => Ok(()),
    }
}
