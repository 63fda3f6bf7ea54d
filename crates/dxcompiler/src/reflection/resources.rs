//! The bindings and buffers of a module, which a shader and a library's functions are asked for alike.

use std::ffi::CStr;

use dxil::declarations::{Declarations, Metadata, Type as Llvm};
use dxil::tags::view;

use super::buffers::{self, Buffer, Kind, Variable};
use super::types::Types;
use super::{Part, Strings, Text};
use crate::com::{Result, Status};
use crate::text::Narrow;

/// As the metadata and the `RDAT` part number them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Srv,
    Uav,
    Cbv,
    Sampler,
}

/// DXIL's `ResourceKind`.
mod shape {
    pub const MULTISAMPLED: u32 = 3;
    pub const MULTISAMPLED_ARRAY: u32 = 8;
    pub const TYPED_BUFFER: u32 = 10;
    pub const RAW: u32 = 11;
    pub const STRUCTURED: u32 = 12;
    pub const TEXTURE_BUFFER: u32 = 15;
    pub const SCENE: u32 = 16;
}

/// The `D3D_SRV_DIMENSION` of each shape.
const DIMENSIONS: [u32; 19] = [0, 2, 4, 6, 8, 9, 3, 5, 7, 10, 1, 1, 1, 0, 0, 0, 0, 4, 5];
/// The `D3D_RESOURCE_RETURN_TYPE` of each component type.
const RETURN_TYPES: [u32; 17] = [6, 6, 3, 4, 3, 4, 3, 4, 5, 5, 7, 2, 1, 2, 1, 2, 1];

const USER_PACKED: u32 = 1;
const COMPARISON_SAMPLER: u32 = 2;

/// `D3D12_SHADER_INPUT_BIND_DESC`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Binding {
    name: Text,
    kind: u32,
    first: u32,
    count: u32,
    flags: u32,
    return_type: u32,
    dimension: u32,
    samples: u32,
    space: u32,
    id: u32,
}

pub struct Resources {
    /// Constant buffers, samplers, and views that are read and written, each with its place in `buffers`.
    pub bindings: Vec<(Binding, Option<usize>)>,
    #[expect(clippy::vec_box, reason = "variables point to them")]
    pub buffers: Vec<Box<Part<Buffer>>>,
    pub strings: Strings,
}

impl Resources {
    pub fn read(module: &Declarations) -> Option<Self> {
        let mut types = Types::new(module);
        let (mut bindings, mut buffers) = ([const { Vec::new() }; 4], Vec::new());
        for class in [Class::Cbv, Class::Uav, Class::Srv, Class::Sampler] {
            for resource in module.first("dx.resources").at(class as usize).items() {
                let kind = match (class, resource.at(6).number()) {
                    (Class::Cbv, _) => Some(Kind::Constant),
                    (Class::Srv, shape::TEXTURE_BUFFER) => Some(Kind::Texture),
                    (Class::Srv | Class::Uav, shape::STRUCTURED) => Some(Kind::Structured),
                    _ => None,
                };
                bindings[class as usize].push((binding(&mut types, class, resource)?, kind.map(|_| buffers.len())));
                if let Some(kind) = kind {
                    buffers.push(buffers::read(&mut types, resource, kind)?);
                }
            }
        }
        let [srvs, uavs, cbvs, samplers] = bindings;
        Some(Self { bindings: [cbvs, samplers, srvs, uavs].concat(), buffers, strings: types.strings })
    }

    pub fn binding(&self, index: usize) -> Result<Binding> {
        self.bindings.get(index).map(|it| it.0).ok_or(Status::INVALID_ARGUMENT)
    }

    pub fn binding_named(&self, name: Narrow) -> Result<Binding> {
        // SAFETY: the name is one of `strings`.
        let is_it = |it: &Binding| Some(unsafe { CStr::from_ptr(it.name) }) == name.get();
        self.bindings.iter().map(|it| it.0).find(is_it).ok_or(Status::NOT_FOUND)
    }

    pub fn buffer(&self, index: Option<usize>) -> &Part<Buffer> {
        index.and_then(|index| self.buffers.get(index)).map_or(&buffers::INVALID_BUFFER, |buffer| buffer)
    }

    pub fn buffer_named(&self, name: Narrow) -> &Part<Buffer> {
        self.buffer(self.buffers.iter().position(|it| it.get().is_ok_and(|it| Some(&*it.name) == name.get())))
    }

    pub fn variable_named(&self, name: Narrow) -> &Part<Variable> {
        self.buffers.iter().find_map(|it| buffers::find_variable(it, &name)).unwrap_or(&buffers::INVALID_VARIABLE)
    }
}

fn binding(types: &mut Types, class: Class, resource: Metadata) -> Option<Binding> {
    let [id, _, _, space, first, count, shape, eighth, has_counter] =
        std::array::from_fn(|at| resource.at(at).number());
    let (name, count) =
        (types.strings.add(resource.at(2).text()), if count == u32::MAX && class != Class::Cbv { 0 } else { count });
    let plain = Binding {
        name,
        kind: 0,
        first,
        count,
        flags: USER_PACKED,
        return_type: 0,
        dimension: 0,
        samples: 0,
        space,
        id,
    };
    let (is_written, whole) = (class == Class::Uav, types.module.innermost(resource.at(1).ty()?).0);
    let tags = resource.at(if is_written { 10 } else { 8 });
    let view = Binding {
        flags: 0,
        return_type: *RETURN_TYPES.get(tags.tagged(view::COMPONENT).number() as usize)?,
        dimension: DIMENSIONS.get(shape as usize).copied().unwrap_or(0),
        samples: u32::MAX,
        ..plain
    };
    // The numbers are those of `D3D_SHADER_INPUT_TYPE`.
    Some(match (class, shape) {
        (Class::Cbv, _) => plain,
        (Class::Sampler, _) => Binding { kind: 3, flags: if shape == 1 { COMPARISON_SAMPLER } else { 0 }, ..plain },
        (_, shape::TEXTURE_BUFFER) => Binding { kind: 1, ..plain },
        (_, shape::RAW) => Binding { kind: if is_written { 8 } else { 7 }, samples: 0, ..view },
        (Class::Srv, shape::STRUCTURED) => Binding { kind: 5, samples: tags.tagged(view::STRIDE).number(), ..view },
        (_, shape::STRUCTURED) => {
            Binding { kind: if has_counter == 0 { 6 } else { 11 }, samples: tags.tagged(view::STRIDE).number(), ..view }
        }
        (_, shape::SCENE) => Binding { kind: 12, ..view },
        (_, ..=shape::TYPED_BUFFER) => {
            let is_multisampled = matches!(shape, shape::MULTISAMPLED | shape::MULTISAMPLED_ARRAY);
            let samples = if is_multisampled { eighth * u32::from(!is_written) } else { u32::MAX };
            Binding {
                kind: if is_written { 4 } else { 2 },
                flags: (components(types, whole).clamp(1, 4) - 1) << 2,
                samples,
                ..view
            }
        }
        _ => Binding { kind: 13, ..view },
    })
}

/// Of a texture's texel, which is its first field.
fn components(types: &Types, texture: usize) -> u32 {
    let Llvm::Struct(_, fields) = &types.module.types[texture] else { return 1 };
    if let Some(&Llvm::Vector(_, len)) = fields.first().map(|&texel| &types.module.types[texel]) { len } else { 1 }
}
