//! What Direct3D asks of a shader's signatures once they are packed.

use base::{Result, bail};
use bind::signature::{Element, Side, Signatures};
use ir::{Entry, Interpretation, Scalar, Stage, SystemValue, Target};

const GEOMETRY_SCALARS: u64 = 1024;
const HULL_SCALARS: u64 = 3968;
const MESH_ROWS: u32 = 32;
const MESH_OUTPUT_BYTES: u32 = 32 << 10;
const MESH_BYTES_WITH_PAYLOAD: u32 = 47 << 10;

/// The limits that DXIL and DXBC share.
pub fn outputs(entry: &Entry, signatures: &Signatures, target: Target) -> Result<()> {
    let outputs = &signatures.sides[Side::Output as usize];
    if let Some(it) = outputs.iter().find(|it| it.system == SystemValue::Position && it.columns != 4) {
        bail!(Semantic, it.span, "an output SV_Position must have four components");
    }
    let streams =
        (0..4).map(|stream| outputs.iter().filter(|it| it.stream == stream).map(Element::scalars).sum::<u32>());
    // FXC counts each stream alone.
    let scalars = u64::from(if target == Target::Dxbc { streams.max().unwrap_or(0) } else { streams.sum() });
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
        _ => Ok(()),
    }
}

/// For DXIL, once the columns that the code uses are marked.
pub fn signatures(entry: &Entry, signatures: &Signatures, payload_bytes: u32) -> Result<()> {
    self::outputs(entry, signatures, Target::Dxil)?;
    signatures.sides.iter().flatten().try_for_each(check_type)?;
    match entry.stage {
        Stage::Mesh => check_mesh(entry, signatures, payload_bytes)?,
        Stage::Pixel => check_depth(signatures)?,
        _ => {}
    }
    let [_, outputs, patch] = &signatures.sides;
    let must_be_whole = |it: &&Element| !matches!(it.system, SystemValue::Arbitrary | SystemValue::Target);
    for it in outputs.iter().chain(patch.iter().filter(|_| entry.stage == Stage::Hull)).filter(must_be_whole) {
        if u32::from(it.used) != (1 << it.columns) - 1 {
            let error = base::error!(Direct3D, entry.span, "the shader does not write all of the output '{}'", it.name);
            return Err(error.label(it.span, "it is declared here"));
        }
    }
    Ok(())
}

/// The validator is stricter with some system values than the language is.
fn check_type(it: &Element) -> Result<()> {
    use SystemValue::*;
    let (fits, wanted) = match it.system {
        _ if it.role == Interpretation::Arbitrary => return Ok(()),
        PrimitiveId | RenderTargetArrayIndex | ViewportArrayIndex | SampleIndex | ShadingRate | StencilRef => {
            (matches!(it.scalar, Scalar::U32 | Scalar::U16 | Scalar::MinU16), "a uint")
        }
        Coverage => (it.scalar == Scalar::U32, "a uint"),
        IsFrontFace => (matches!(it.scalar, Scalar::Bool | Scalar::U32 | Scalar::I32), "a bool"),
        CullPrimitive => (it.scalar == Scalar::Bool, "a bool"),
        _ => return Ok(()),
    };
    if !fits {
        bail!(Semantic, it.span, "'{}' must be {wanted} in DXIL", it.system.name());
    }
    Ok(())
}

fn check_mesh(entry: &Entry, signatures: &Signatures, payload_bytes: u32) -> Result<()> {
    let (modes, span) = (&entry.modes, entry.span);
    let [vertex, primitive] = [Side::Output, Side::Patch].map(|side| signatures.scalars(side, 0).div_ceil(4));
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
        let elements = signatures.sides[side as usize].iter();
        let scalars: u32 = elements.map(Element::scalars).sum();
        4 * scalars * count.next_multiple_of(32)
    };
    let bytes = bytes(Side::Output, modes.max_vertices) + bytes(Side::Patch, modes.max_primitives);
    if bytes > MESH_OUTPUT_BYTES {
        bail!(Direct3D, span, "the vertices and primitives take {bytes} bytes; the limit is {MESH_OUTPUT_BYTES}");
    }
    if bytes + payload_bytes > MESH_BYTES_WITH_PAYLOAD {
        bail!(Direct3D, span, "the outputs and the payload take more than {MESH_BYTES_WITH_PAYLOAD} bytes");
    }
    Ok(())
}

fn check_depth(signatures: &Signatures) -> Result<()> {
    const AFFINE_AT_CENTRE: u8 = 4;
    let bounds = [SystemValue::DepthLessEqual, SystemValue::DepthGreaterEqual];
    let inputs = &signatures.sides[Side::Input as usize];
    let position = inputs.iter().find(|it| it.system == SystemValue::Position && it.interpolation == AFFINE_AT_CENTRE);
    match position {
        Some(position) if signatures.has(Side::Output, &bounds) && !signatures.runs_per_sample() => {
            bail!(
                Interpolation,
                position.span,
                "with a conservative depth output, SV_Position must be 'centroid' or 'sample'"
            )
        }
        _ => Ok(()),
    }
}
