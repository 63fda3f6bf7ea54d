//! Which system values are SPIR-V's built-in variables, and the types that Vulkan demands of those.

use ir::{Interpolation, Point, Scalar, Stage, StageVariable, SystemValue, Ty};
use spirv::{BuiltIn, Capability, Decoration, StorageClass};

use crate::{Id, Writer};

/// A built-in's type: a scalar or vector, or if the length is not 0 an array of scalars.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape(pub Ty, pub u32);

const FLOAT: Shape = Shape(Ty::FLOAT, 0);
const UINT: Shape = Shape(Ty::UINT, 0);
const BOOL: Shape = Shape(Ty::BOOL, 0);
const FLOAT3: Shape = Shape(Ty::vector(Scalar::F32, 3), 0);
const FLOAT4: Shape = Shape(Ty::vector(Scalar::F32, 4), 0);
const UINT3: Shape = Shape(Ty::vector(Scalar::U32, 3), 0);

/// What `vk::builtin` can name.
const NAMED: [(&str, BuiltIn, Shape); 7] = [
    ("PointSize", BuiltIn::PointSize, FLOAT),
    ("HelperInvocation", BuiltIn::HelperInvocation, BOOL),
    ("BaseVertex", BuiltIn::BaseVertex, UINT),
    ("BaseInstance", BuiltIn::BaseInstance, UINT),
    ("DrawIndex", BuiltIn::DrawIndex, UINT),
    ("DeviceIndex", BuiltIn::DeviceIndex, UINT),
    ("ViewportMaskNV", BuiltIn::ViewportMaskNV, Shape(Ty::INT, 1)),
];

/// `None` for a variable that takes a location. The arrays of distances still need their lengths.
pub fn built_in_of(io: &StageVariable) -> Option<(BuiltIn, Shape)> {
    use Point::*;
    use SystemValue as Sv;
    if let Some(name) = &io.builtin {
        return NAMED.iter().find(|(known, ..)| known == name).map(|&(_, built_in, shape)| (built_in, shape));
    }
    let is_per_vertex = !matches!(io.point, VertexIn | PatchOut | DomainIn);
    let reaches_raster = matches!(io.point, VertexOut | DomainOut | GeometryOut | PixelIn | MeshPrimitiveOut);
    Some(match io.system {
        Sv::Position if io.point == PixelIn => (BuiltIn::FragCoord, FLOAT4),
        Sv::Position if is_per_vertex => (BuiltIn::Position, FLOAT4),
        Sv::ClipDistance if is_per_vertex => (BuiltIn::ClipDistance, FLOAT),
        Sv::CullDistance if is_per_vertex => (BuiltIn::CullDistance, FLOAT),
        Sv::VertexId => (BuiltIn::VertexIndex, UINT),
        Sv::InstanceId if io.point == VertexIn => (BuiltIn::InstanceIndex, UINT),
        Sv::RenderTargetArrayIndex if reaches_raster => (BuiltIn::Layer, UINT),
        Sv::ViewportArrayIndex if reaches_raster => (BuiltIn::ViewportIndex, UINT),
        Sv::OutputControlPointId | Sv::GsInstanceId => (BuiltIn::InvocationId, UINT),
        Sv::DomainLocation => (BuiltIn::TessCoord, FLOAT3),
        Sv::PrimitiveId => (BuiltIn::PrimitiveId, UINT),
        Sv::SampleIndex => (BuiltIn::SampleId, UINT),
        Sv::IsFrontFace if io.point == PixelIn => (BuiltIn::FrontFacing, BOOL),
        Sv::Coverage => (BuiltIn::SampleMask, Shape(Ty::UINT, 1)),
        Sv::InnerCoverage => (BuiltIn::FullyCoveredEXT, BOOL),
        Sv::Depth | Sv::DepthLessEqual | Sv::DepthGreaterEqual => (BuiltIn::FragDepth, FLOAT),
        Sv::StencilRef => (BuiltIn::FragStencilRefEXT, UINT),
        Sv::DispatchThreadId => (BuiltIn::GlobalInvocationId, UINT3),
        Sv::GroupId => (BuiltIn::WorkgroupId, UINT3),
        Sv::GroupIndex => (BuiltIn::LocalInvocationIndex, UINT),
        Sv::GroupThreadId => (BuiltIn::LocalInvocationId, UINT3),
        Sv::TessFactor => (BuiltIn::TessLevelOuter, Shape(Ty::FLOAT, 4)),
        Sv::InsideTessFactor => (BuiltIn::TessLevelInner, Shape(Ty::FLOAT, 2)),
        Sv::ViewId => (BuiltIn::ViewIndex, UINT),
        Sv::Barycentrics if io.interpolation.contains(Interpolation::NO_PERSPECTIVE) => {
            (BuiltIn::BaryCoordNoPerspKHR, FLOAT3)
        }
        Sv::Barycentrics => (BuiltIn::BaryCoordKHR, FLOAT3),
        Sv::ShadingRate if io.point == PixelIn => (BuiltIn::ShadingRateKHR, UINT),
        Sv::ShadingRate if reaches_raster => (BuiltIn::PrimitiveShadingRateKHR, UINT),
        Sv::CullPrimitive => (BuiltIn::CullPrimitiveEXT, BOOL),
        Sv::StartVertexLocation => (BuiltIn::BaseVertex, UINT),
        Sv::StartInstanceLocation => (BuiltIn::BaseInstance, UINT),
        _ => return None,
    })
}

fn capability(built_in: BuiltIn, stage: Stage, version: u32) -> Option<Capability> {
    use BuiltIn::*;
    let is_early = matches!(stage, Stage::Vertex | Stage::Domain);
    Some(match built_in {
        ClipDistance => Capability::ClipDistance,
        CullDistance => Capability::CullDistance,
        Layer if is_early && version >= 5 => Capability::ShaderLayer,
        ViewportIndex if is_early && version >= 5 => Capability::ShaderViewportIndex,
        Layer | ViewportIndex if is_early => Capability::ShaderViewportIndexLayerEXT,
        Layer | PrimitiveId if stage == Stage::Pixel => Capability::Geometry,
        ViewportIndex if stage != Stage::Mesh => Capability::MultiViewport,
        SampleId => Capability::SampleRateShading,
        BaseVertex | BaseInstance | DrawIndex => Capability::DrawParameters,
        DeviceIndex => Capability::DeviceGroup,
        ViewIndex => Capability::MultiView,
        ViewportMaskNV if stage != Stage::Mesh => Capability::ShaderViewportMaskNV,
        FullyCoveredEXT => Capability::FragmentFullyCoveredEXT,
        FragStencilRefEXT => Capability::StencilExportEXT,
        BaryCoordKHR | BaryCoordNoPerspKHR => Capability::FragmentBarycentricKHR,
        ShadingRateKHR | PrimitiveShadingRateKHR => Capability::FragmentShadingRateKHR,
        _ => return None,
    })
}

impl Writer<'_> {
    /// The entry point's variable for a built-in, and whether it is new. `leaf` is the type without its arrays.
    pub(crate) fn built_in(&mut self, built_in: BuiltIn, class: StorageClass, ty: Id, leaf: Ty) -> (Id, bool) {
        if let Some(&id) = self.built_ins.get(&(built_in, class, ty)) {
            return (id, false);
        }
        let stage = self.entry.stage();
        capability(built_in, stage, self.version()).into_iter().for_each(|capability| self.require(capability));
        let id = self.variable(class, ty, None, "");
        self.out.decorate(id, Decoration::BuiltIn, &[built_in as u32]);
        if stage == Stage::Pixel && class == StorageClass::Input && leaf.component().is_integer() {
            self.out.decorate(id, Decoration::Flat, &[]);
        }
        let changes = match built_in {
            BuiltIn::HelperInvocation => self.version() >= 6,
            BuiltIn::RayTmaxKHR => stage == Stage::Intersection,
            BuiltIn::SubgroupSize | BuiltIn::SubgroupLocalInvocationId => stage.is_ray_tracing(),
            _ => false,
        };
        if changes && self.has_memory_model() {
            self.entry.volatile.push(id);
        } else if changes {
            self.out.decorate(id, Decoration::Volatile, &[]);
        }
        self.built_ins.insert((built_in, class, ty), id);
        self.touch(id, class);
        (id, true)
    }

    pub(crate) fn read_built_in(&mut self, built_in: BuiltIn, ty: Ty) -> Id {
        let type_id = self.ty(ty);
        let variable = self.built_in(built_in, StorageClass::Input, type_id, ty).0;
        self.load(&crate::memory::Place::new(variable, StorageClass::Input, ty), None)
    }
}
