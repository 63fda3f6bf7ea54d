//! `ID3D12ShaderReflection`.

use dxil::declarations::{Declarations, Metadata};
use dxil::tags::{element, entry as tag};

use super::buffers::{Buffer, Variable};
use super::resources::{Binding, Resources};
use super::types::zero;
use super::{Part, Strings, Text};
use crate::com::{Class, Guid, Out, Status, Table, This, guid};
use crate::text::Narrow;

const FEATURE_LEVEL_12_0: u32 = 0xc000;
const ONE_POINT_PATCH: u32 = 8;

/// `D3D12_SHADER_DESC`
#[repr(C)]
#[derive(Clone, Copy)]
struct Description {
    version: u32,
    creator: Text,
    flags: u32,
    buffers: u32,
    bindings: u32,
    inputs: u32,
    outputs: u32,
    counts: [u32; COUNTERS.len()],
    output_topology: u32,
    max_vertices: u32,
    input_primitive: u32,
    patch_constants: u32,
    instances: u32,
    control_points: u32,
    output_primitive: u32,
    partitioning: u32,
    domain: u32,
    more_counts: [u32; MORE_COUNTERS.len()],
}

/// The name in `dx.counters` of each count; DXIL has none for some.
#[rustfmt::skip]
const COUNTERS: [&str; 19] = [
    "insts", "", "", "", "", "tex_norm", "tex_load", "tex_cmp", "tex_bias", "tex_grad", "floats", "ints", "uints", "",
    "branches", "", "", "gs_cut", "gs_emit",
];
const MORE_COUNTERS: [&str; 3] = ["barrier", "atomic", "tex_store"];

/// `D3D12_SIGNATURE_PARAMETER_DESC`
#[repr(C)]
#[derive(Clone, Copy)]
struct Parameter {
    name: Text,
    index: u32,
    row: u32,
    system: u32,
    component: u32,
    mask: u8,
    /// The columns that are read, or of an output those that are never written.
    usage: u8,
    stream: u32,
    precision: u32,
}

pub struct Shader {
    description: Description,
    resources: Resources,
    /// Inputs, outputs and patch constants.
    signatures: [Vec<Parameter>; 3],
    geometry_input: u32,
    threads: [u32; 3],
    requires: u64,
}

/// `D3D_SHADER_REQUIRES_…`, which has early depth where the container has something else.
pub fn requirements(features: u64, flags: Metadata) -> u64 {
    const EARLY_DEPTH: u64 = 2;
    features & !EARLY_DEPTH | flags.wide().unwrap_or(0) >> 2 & EARLY_DEPTH
}

impl Shader {
    pub fn read(module: &Declarations, version: u32) -> Option<Self> {
        let (mut resources, entry) = (Resources::read(module)?, module.first("dx.entryPoints"));
        let [flags, geometry, domain, hull, compute, mesh, amplification] =
            [tag::FLAGS, tag::GEOMETRY, tag::DOMAIN, tag::HULL, tag::THREADS, tag::MESH, tag::AMPLIFICATION]
                .map(|tag| entry.at(4).tagged(tag));
        let patch = domain.at(0).number().max(hull.at(3).number());
        // DXC counts patch constants as outputs even in a domain shader.
        let signatures =
            [0, 1, 2].map(|side| signature(entry.at(2).at(side), side == 0, patch, &mut resources.strings));
        let count =
            |name| module.first("dx.counters").pairs().find(|it| it.0.text() == name).map_or(0, |it| it.1.number());
        let description = Description {
            version,
            creator: resources.strings.add(module.first("llvm.ident").at(0).text()),
            flags: 0,
            buffers: resources.buffers.len() as u32,
            bindings: resources.bindings.len() as u32,
            inputs: signatures[0].len() as u32,
            outputs: signatures[1].len() as u32,
            counts: COUNTERS.map(count),
            output_topology: geometry.at(3).number(),
            max_vertices: geometry.at(1).number(),
            input_primitive: if hull.exists() {
                hull.at(1).number().wrapping_add(ONE_POINT_PATCH - 1)
            } else {
                geometry.at(0).number()
            },
            patch_constants: signatures[2].len() as u32,
            instances: geometry.at(4).number(),
            control_points: hull.at(2).number().max(domain.at(1).number()),
            output_primitive: hull.at(5).number(),
            partitioning: hull.at(4).number(),
            domain: patch,
            more_counts: MORE_COUNTERS.map(count),
        };
        let threads = [mesh.at(0), amplification.at(0)].into_iter().find(|it| it.exists()).unwrap_or(compute);
        Some(Self {
            description,
            resources,
            signatures,
            geometry_input: geometry.at(0).number(),
            threads: [0, 1, 2].map(|axis| threads.at(axis).number()),
            requires: requirements(dxil::features(flags.wide().unwrap_or(0)), flags),
        })
    }
}

fn signature(elements: Metadata, is_read: bool, domain: u32, strings: &mut Strings) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    for element in elements.items() {
        let [_, _, ty, system, _, _, _, columns, row, column] = std::array::from_fn(|at| element.at(at).number());
        let (name, tags, column) = (element.at(1).text(), element.at(10), if row == u32::MAX { 0 } else { column & 3 });
        let used = (tags.tagged(element::USED_COLUMNS).number() << column) as u8;
        let (component, precision) = [(0, 0), (1, 0), (2, 4), (1, 5), (2, 0), (1, 0), (0, 0), (0, 0), (3, 1), (3, 0)]
            .get(ty as usize)
            .map_or((0, 0), |&it| it);
        let first = Parameter {
            name: strings.add(&if system == 0 { name.to_owned() } else { name.to_ascii_uppercase() }),
            index: 0,
            row,
            system: system_name(system, domain),
            component,
            mask: ((1 << columns.min(4)) - 1) << column,
            usage: if is_read { used } else { !used & 15 },
            stream: tags.tagged(element::STREAM).number(),
            precision,
        };
        let rows = (0..).zip(element.at(4).items());
        parameters.extend(rows.map(|(at, index)| Parameter {
            index: index.number(),
            row: row.wrapping_add(at),
            ..first
        }));
    }
    parameters
}

/// The `D3D_NAME` of one of DXIL's system values.
fn system_name(system: u32, domain: u32) -> u32 {
    const NAMES: [u32; 31] =
        [0, 6, 8, 1, 4, 5, 2, 3, 0, 0, 7, 0, 10, 9, 66, 70, 64, 65, 68, 67, 69, 0, 0, 0, 0, 0, 0, 0, 23, 24, 25];
    let names: &[u32] = match system {
        25 => &[0, 15, 13, 11],
        26 => &[0, 0, 14, 12],
        _ => return NAMES.get(system as usize).copied().unwrap_or(0),
    };
    names.get(domain as usize).copied().unwrap_or(0)
}

impl Class for Shader {
    // As in DXC, the four counts of Direct3D 11's instructions are zero, as are the two answers after the primitive.
    #[rustfmt::skip]
    const FACES: &[(&[Guid], Table)] = &[(&[guid(0x5a58797d_a72c_478d_8ba2_efc6b0efe88e)], table![
        describe, buffer, buffer_named, binding, parameter::<0>, parameter::<1>, parameter::<2>, variable_named,
        binding_named, zero, zero, zero, zero, geometry_input, zero, zero, feature_level, threads, requires,
    ])];
}

extern "system" fn describe(this: This<Shader>, out: Out<Description>) -> Status {
    out.set(this.description)
}

extern "system" fn buffer(this: This<'_, Shader>, index: u32) -> &Part<Buffer> {
    this.resources.buffer(Some(index as usize))
}

extern "system" fn buffer_named(this: This<'_, Shader>, name: Narrow) -> &Part<Buffer> {
    this.resources.buffer_named(name)
}

extern "system" fn binding(this: This<Shader>, index: u32, out: Out<Binding>) -> Status {
    out.set_or(this.resources.binding(index as usize))
}

extern "system" fn parameter<const SIDE: usize>(this: This<Shader>, index: u32, out: Out<Parameter>) -> Status {
    out.set_or(this.signatures[SIDE].get(index as usize).copied().ok_or(Status::INVALID_ARGUMENT))
}

extern "system" fn variable_named(this: This<'_, Shader>, name: Narrow) -> &Part<Variable> {
    this.resources.variable_named(name)
}

extern "system" fn binding_named(this: This<Shader>, name: Narrow, out: Out<Binding>) -> Status {
    out.set_or(this.resources.binding_named(name))
}

extern "system" fn geometry_input(this: This<Shader>) -> u32 {
    this.geometry_input
}

extern "system" fn feature_level(_: This<Shader>, out: Out<u32>) -> Status {
    out.set(FEATURE_LEVEL_12_0)
}

extern "system" fn threads(this: This<Shader>, x: Out<u32>, y: Out<u32>, z: Out<u32>) -> u32 {
    [x, y, z].into_iter().zip(this.threads).for_each(|(out, count)| _ = out.set(count));
    this.threads.into_iter().fold(1, u32::wrapping_mul)
}

extern "system" fn requires(this: This<Shader>) -> u64 {
    this.requires
}
