//! The types, templates and constants that need no declaration.

use base::{Result, Span, Symbol, bail};
use ir::{Access, Dim, Model, ObjectKind, Topology};
use syntax::Leniency;
use syntax::ast::Name;
use syntax::{NameKind, Version};

use crate::Rules;
use crate::direct3d9::Shape;
use crate::scope::{Entity, ScopeId};
use crate::{Arg, Checker, Elem, Object, ObjectClass, Qualifiers, Type, TypeKind, VulkanTemplate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Vector,
    Matrix,
    /// `std::is_same`
    IsSame,
    Object(ObjectClass),
    /// A descriptor heap, with the type of its items.
    Heap(Type),
    /// A function of `dx::`.
    Function,
    Vulkan(VulkanTemplate),
    /// Direct3D 9's `sampler2D` and its kin.
    Sampler(Shape),
    /// The type and functions behind DXC's own `dx/linalg.h`, and locals of that type.
    LinearAlgebra,
}

/// Each name, with its meaning without and with 16-bit types.
const SCALARS: &[(&str, Option<Elem>, Elem)] = &[
    ("float", Some(Elem::F32), Elem::F32),
    ("uint", Some(Elem::U32), Elem::U32),
    ("int", Some(Elem::I32), Elem::I32),
    ("bool", Some(Elem::Bool), Elem::Bool),
    ("half", Some(Elem::Half), Elem::F16),
    ("double", Some(Elem::F64), Elem::F64),
    ("dword", Some(Elem::U32), Elem::U32),
    ("min16float", Some(Elem::Min16Float), Elem::F16),
    ("min10float", Some(Elem::Min10Float), Elem::F16),
    ("min16int", Some(Elem::Min16Int), Elem::I16),
    ("min12int", Some(Elem::Min12Int), Elem::I16),
    ("min16uint", Some(Elem::Min16Uint), Elem::U16),
    ("int16_t", None, Elem::I16),
    ("uint16_t", None, Elem::U16),
    ("float16_t", None, Elem::F16),
    ("int32_t", Some(Elem::I32), Elem::I32),
    ("uint32_t", Some(Elem::U32), Elem::U32),
    ("float32_t", Some(Elem::F32), Elem::F32),
    ("int64_t", Some(Elem::I64), Elem::I64),
    ("uint64_t", Some(Elem::U64), Elem::U64),
    ("float64_t", Some(Elem::F64), Elem::F64),
    ("int8_t4_packed", Some(Elem::PackedI8), Elem::PackedI8),
    ("uint8_t4_packed", Some(Elem::PackedU8), Elem::PackedU8),
];

const DIMS: [(&str, Dim); 9] = [
    ("1D", Dim::D1),
    ("1DArray", Dim::D1Array),
    ("2D", Dim::D2),
    ("2DArray", Dim::D2Array),
    ("2DMS", Dim::D2Ms),
    ("2DMSArray", Dim::D2MsArray),
    ("3D", Dim::D3),
    ("Cube", Dim::Cube),
    ("CubeArray", Dim::CubeArray),
];

const ACCESSES: [(&str, Access); 3] =
    [("RW", Access::ReadWrite), ("RasterizerOrdered", Access::RasterizerOrdered), ("", Access::Read)];

/// The buffers that take a prefix for their access.
const BUFFERS: [(&str, ObjectKind); 3] = [
    ("Buffer", ObjectKind::TypedBuffer),
    ("ByteAddressBuffer", ObjectKind::RawBuffer),
    ("StructuredBuffer", ObjectKind::StructuredBuffer),
];

const fn read(kind: ObjectKind) -> ObjectClass {
    ObjectClass::Resource(kind, Access::Read)
}

const OBJECTS: &[(&str, ObjectClass)] = &[
    ("SamplerState", read(ObjectKind::Sampler)),
    ("sampler", read(ObjectKind::Sampler)),
    ("SamplerComparisonState", read(ObjectKind::ComparisonSampler)),
    ("ConstantBuffer", read(ObjectKind::ConstantBuffer)),
    ("TextureBuffer", read(ObjectKind::TextureBuffer)),
    ("AppendStructuredBuffer", ObjectClass::Resource(ObjectKind::AppendBuffer, Access::ReadWrite)),
    ("ConsumeStructuredBuffer", ObjectClass::Resource(ObjectKind::ConsumeBuffer, Access::ReadWrite)),
    ("FeedbackTexture2D", ObjectClass::Resource(ObjectKind::Feedback(Dim::D2), Access::ReadWrite)),
    ("FeedbackTexture2DArray", ObjectClass::Resource(ObjectKind::Feedback(Dim::D2Array), Access::ReadWrite)),
    ("RaytracingAccelerationStructure", read(ObjectKind::AccelerationStructure)),
    ("RayQuery", read(ObjectKind::RayQuery)),
    ("__hlslc_matrix", read(ObjectKind::LinearMatrix)),
    ("SubpassInput", read(ObjectKind::SubpassInput)),
    ("SubpassInputMS", read(ObjectKind::SubpassInputMs)),
    ("InputPatch", ObjectClass::InputPatch),
    ("OutputPatch", ObjectClass::OutputPatch),
    ("PointStream", ObjectClass::Stream(Topology::Point)),
    ("LineStream", ObjectClass::Stream(Topology::Line)),
    ("TriangleStream", ObjectClass::Stream(Topology::Triangle)),
];

const FLOAT3: Type = Type::vector(Elem::F32, 3);

const STRUCTS: &[(&str, &[(&str, Type)])] = &[
    ("RayDesc", &[("Origin", FLOAT3), ("TMin", Type::FLOAT), ("Direction", FLOAT3), ("TMax", Type::FLOAT)]),
    ("BuiltInTriangleIntersectionAttributes", &[("barycentrics", Type::vector(Elem::F32, 2))]),
    ("BuiltInTrianglePositions", &[("p0", FLOAT3), ("p1", FLOAT3), ("p2", FLOAT3)]),
];

/// The types of the effects framework. Their variables mean nothing to a shader.
const EFFECT_STATES: &[&str] = &[
    "BlendState",
    "DepthStencilState",
    "RasterizerState",
    "DepthStencilView",
    "RenderTargetView",
    "VertexShader",
    "PixelShader",
    "GeometryShader",
    "HullShader",
    "DomainShader",
    "ComputeShader",
    "vertexshader",
    "pixelshader",
    "vertexfragment",
    "pixelfragment",
    "stateblock",
    "stateblock_state",
    "texture",
    "Texture",
];

/// The types whose names FXC reads in any case.
const CASELESS: &[&str] = &["float", "dword", "vector", "matrix", "string", "texture", "pixelshader", "vertexshader"];

/// Other names of `uint`.
const FLAG_TYPES: &[&str] = &[
    "RAY_FLAG",
    "RAYQUERY_FLAG",
    "COMMITTED_STATUS",
    "CANDIDATE_TYPE",
    "MEMORY_TYPE_FLAG",
    "BARRIER_SEMANTIC_FLAG",
    "RAYTRACING_PIPELINE_FLAG",
];

const CONSTANTS: &[(&str, u32)] = &[
    ("RAY_FLAG_NONE", 0),
    ("RAY_FLAG_FORCE_OPAQUE", 1),
    ("RAY_FLAG_FORCE_NON_OPAQUE", 2),
    ("RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 4),
    ("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 8),
    ("RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10),
    ("RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20),
    ("RAY_FLAG_CULL_OPAQUE", 0x40),
    ("RAY_FLAG_CULL_NON_OPAQUE", 0x80),
    ("RAY_FLAG_SKIP_TRIANGLES", 0x100),
    ("RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
    ("RAY_FLAG_FORCE_OMM_2_STATE", 0x400),
    ("RAYQUERY_FLAG_NONE", 0),
    ("RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 1),
    ("COMMITTED_NOTHING", 0),
    ("COMMITTED_TRIANGLE_HIT", 1),
    ("COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2),
    ("CANDIDATE_NON_OPAQUE_TRIANGLE", 0),
    ("CANDIDATE_PROCEDURAL_PRIMITIVE", 1),
    ("CLUSTER_ID_INVALID", u32::MAX),
    ("HIT_KIND_NONE", 0),
    ("HIT_KIND_TRIANGLE_FRONT_FACE", 254),
    ("HIT_KIND_TRIANGLE_BACK_FACE", 255),
    ("STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 1),
    ("STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 2),
    ("STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 1),
    ("STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 2),
    ("STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS", 4),
    ("RAYTRACING_PIPELINE_FLAG_NONE", 0),
    ("RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES", 0x100),
    ("RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
    ("RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS", 0x400),
    ("SAMPLER_FEEDBACK_MIN_MIP", 0),
    ("SAMPLER_FEEDBACK_MIP_REGION_USED", 1),
    ("UAV_MEMORY", 1),
    ("GROUP_SHARED_MEMORY", 2),
    ("NODE_INPUT_MEMORY", 4),
    ("NODE_OUTPUT_MEMORY", 8),
    ("ALL_MEMORY", 15),
    ("GROUP_SYNC", 1),
    ("GROUP_SCOPE", 2),
    ("DEVICE_SCOPE", 4),
    ("REORDER_SCOPE", 8),
];

/// In the order of their values.
const VULKAN_SCOPES: [&str; 6] =
    ["CrossDeviceScope", "DeviceScope", "WorkgroupScope", "SubgroupScope", "InvocationScope", "QueueFamilyScope"];

/// The names of the built-in types, and of the built-in constants with their values.
pub(crate) fn names() -> impl Iterator<Item = (String, Option<u32>)> {
    let shapes = ["", "2", "3", "4", "2x2", "3x3", "3x4", "4x3", "4x4"];
    let numbers = SCALARS.iter().flat_map(move |scalar| shapes.map(|shape| [scalar.0, shape].concat()));
    let resources = DIMS.iter().map(|dim| format!("Texture{}", dim.0)).chain(BUFFERS.iter().map(|it| it.0.into()));
    let resources = resources.flat_map(|name| ACCESSES.map(|access| [access.0, &name].concat()));
    let others = OBJECTS.iter().chain(crate::node::OBJECTS).map(|it| it.0).chain(STRUCTS.iter().map(|it| it.0));
    let others = others.filter(|name| !name.starts_with("__")).chain(["void", "vector", "matrix"]).map(String::from);
    let types = numbers.chain(resources.filter(|name| object_class(name).is_some())).chain(others);
    types.map(|name| (name, None)).chain(CONSTANTS.iter().map(|it| (it.0.into(), Some(it.1))))
}

/// Which undeclared names the parser takes for types and templates.
pub fn name_kind(name: &str) -> NameKind {
    let is_plain_type = matches!(name, "void" | "string" | "HitObject")
        || crate::subobject::is_named(name)
        || numeric(name, true).is_some()
        || FLAG_TYPES.contains(&name)
        || EFFECT_STATES.contains(&name)
        || STRUCTS.iter().any(|it| it.0 == name);
    let is_template = matches!(name, "vector" | "matrix" | "is_same")
        || object_class(name).or_else(|| sampled_texture(name)).is_some()
        || Shape::after("sampler", name).or(Shape::after("texture", name)).is_some()
        || VulkanTemplate::named(name).is_some();
    match name {
        _ if is_plain_type => NameKind::Type,
        _ if is_template => NameKind::TypeTemplate,
        "__hlslc_linalg"
        | "Load"
        | "Store"
        | "RawBufferLoad"
        | "RawBufferStore"
        | "static_pointer_cast"
        | "reinterpret_pointer_cast" => NameKind::ValueTemplate,
        _ => NameKind::Value,
    }
}

/// `float`, `float3` or `float3x4`.
fn numeric(name: &str, native_16_bit: bool) -> Option<Type> {
    SCALARS.iter().find_map(|&(prefix, plain, native)| {
        let shape = name.strip_prefix(prefix)?;
        let elem = if native_16_bit { native } else { plain? };
        match *shape.as_bytes() {
            [] => Some(Type::scalar(elem)),
            [len @ b'1'..=b'4'] => Some(Type::vector(elem, (len - b'0').into())),
            [rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
                Some(Type::matrix(elem, (rows - b'0').into(), (columns - b'0').into()))
            }
            _ => None,
        }
    })
}

fn object_class(name: &str) -> Option<ObjectClass> {
    let (rest, access) = ACCESSES.iter().find_map(|&(prefix, access)| Some((name.strip_prefix(prefix)?, access)))?;
    let kind = match rest.strip_prefix("Texture").and_then(|dim| DIMS.iter().find(|it| it.0 == dim)) {
        Some(&(_, dim)) if dim.is_cube() && access != Access::Read => return None,
        Some(&(_, dim)) => Some(ObjectKind::Texture(dim)),
        None => BUFFERS.iter().find(|it| it.0 == rest).map(|it| it.1),
    };
    kind.map(|kind| ObjectClass::Resource(kind, access))
        .or_else(|| OBJECTS.iter().chain(crate::node::OBJECTS).find(|it| it.0 == name).map(|it| it.1))
}

fn sampled_texture(name: &str) -> Option<ObjectClass> {
    let dim = name.strip_prefix("SampledTexture")?;
    DIMS.iter().find(|it| it.0.eq_ignore_ascii_case(dim)).map(|it| read(ObjectKind::SampledTexture(it.1)))
}

impl ObjectClass {
    pub fn name(self) -> String {
        let dim_name = |dim| DIMS[dim as usize].0;
        match (self, OBJECTS.iter().chain(crate::node::OBJECTS).find(|it| it.1 == self)) {
            (ObjectClass::Resource(kind, access), None) => {
                let prefix = ACCESSES.iter().find(|it| it.1 == access).map_or("", |it| it.0);
                match kind {
                    ObjectKind::Texture(dim) => format!("{prefix}Texture{}", dim_name(dim)),
                    ObjectKind::HitObject => "dx::HitObject".into(),
                    ObjectKind::SampledTexture(dim) => format!("vk::SampledTexture{}", dim_name(dim)),
                    _ => format!("{prefix}{}", BUFFERS.iter().find(|it| it.1 == kind).map_or("", |it| it.0)),
                }
            }
            (_, named) => named.map_or("", |it| it.0).into(),
        }
    }
}

impl Checker<'_> {
    pub fn builtin(&mut self, name: Symbol) -> Option<Entity> {
        let text = self.text(name);
        let is_sized = text.contains("32_t") || text.starts_with("float64_t");
        if let Some(ty) = numeric(text, self.options.native_16_bit) {
            let ty = if ty.elem() == Elem::Half { ty.with_elem(self.half()) } else { ty };
            let origin = match text.get(..5).filter(|_| self.options.native_16_bit) {
                Some("min16") => Qualifiers::WAS_MIN_16,
                Some("min10" | "min12") => Qualifiers::WAS_MIN_10,
                _ => Qualifiers::empty(),
            };
            return (!is_sized || self.since(Version::V2018)).then_some(Entity::Type(ty.with(origin)));
        }
        let dialect = self.options.dialect;
        let is_known = |shape: &Shape| dialect.direct3d9 && (dialect.hlslparser || !shape.is_hlslparsers());
        let older = |prefix| Shape::after(prefix, text).filter(is_known);
        let has_older_names = self.allows(Leniency::OlderTypeNames);
        let texture =
            Shape::after("texture", text).filter(|it| is_known(it) || has_older_names && !it.is_hlslparsers());
        Some(match text {
            "void" => Entity::Type(Type::VOID),
            "string" => Entity::Type(Type::STRING),
            "vector" => Entity::Builtin(Builtin::Vector),
            "matrix" => Entity::Builtin(Builtin::Matrix),
            "hlsl" => Entity::Namespace(ScopeId::HLSL),
            "std" => {
                let (scope, symbol) =
                    (self.scopes.add(ScopeId::GLOBAL, Some(name)), self.context.names.intern("is_same"));
                self.scopes.set(scope, Name { symbol, span: Span::NONE }, Entity::Builtin(Builtin::IsSame));
                Entity::Namespace(scope)
            }
            "vk" if self.follows(Rules::VULKAN_ATTRIBUTES) => Entity::Namespace(ScopeId::VK),
            "dx" => self.dx_namespace(),
            _ if text.starts_with("__builtin_LinAlg") => Entity::Builtin(Builtin::LinearAlgebra),
            "ResourceDescriptorHeap" => Entity::Builtin(Builtin::Heap(Type::HEAP_RESOURCE)),
            "SamplerDescriptorHeap" => Entity::Builtin(Builtin::Heap(Type::HEAP_SAMPLER)),
            "SubpassInput" | "SubpassInputMS" if !self.follows(Rules::VULKAN_ATTRIBUTES) => return None,
            _ if let Some(shape) = older("sampler") => Entity::Builtin(Builtin::Sampler(shape)),
            _ if let Some(shape) = texture => Entity::Builtin(Builtin::Object(read(ObjectKind::Texture(shape.dim())))),
            "sampler1D" | "sampler2D" | "sampler3D" | "samplerCUBE" if self.allows(Leniency::ShapedSamplerStates) => {
                Entity::Builtin(Builtin::Object(read(ObjectKind::Sampler)))
            }
            _ if let Some(class) = object_class(text) => Entity::Builtin(Builtin::Object(class)),
            _ if let Some(it) = CONSTANTS.iter().find(|it| it.0 == text) => Entity::Constant(Type::UINT, it.1.into()),
            _ if let Some(it) = STRUCTS.iter().find(|it| it.0 == text) => Entity::Type(self.plain_struct(name, it.1)),
            _ if FLAG_TYPES.contains(&text) => Entity::Type(Type::UINT),
            _ if EFFECT_STATES.contains(&text) || crate::subobject::is_named(text) => {
                Entity::Type(self.plain_struct(name, &[]))
            }
            _ if has_older_names && let Some(usual) = CASELESS.iter().find(|it| it.eq_ignore_ascii_case(text)) => {
                let usual = self.context.names.intern(usual);
                return self.builtin(usual);
            }
            _ => return None,
        })
    }

    pub fn linear_algebra(&self, span: Span) -> Box<base::Diagnostic> {
        if self.options.profile.model < Model(6, 10) {
            return base::error!(Availability, span, "linear algebra needs shader model 6.10");
        }
        base::error!(
            NotImplemented,
            span,
            "DXC's own built-ins of linear algebra are not implemented; use <dx/linalg.h>"
        )
    }

    pub fn vulkan_builtin(&mut self, name: Symbol) -> Option<Entity> {
        let text = self.text(name);
        let scope = VULKAN_SCOPES.iter().position(|&it| it == text).map(|it| Entity::Constant(Type::UINT, it as u64));
        let texture = sampled_texture(text).map(|class| Entity::Builtin(Builtin::Object(class)));
        scope.or(texture).or(VulkanTemplate::named(text).map(|it| Entity::Builtin(Builtin::Vulkan(it))))
    }

    pub fn is_effect_state(&self, ty: Type) -> bool {
        let record = self.types.as_record(self.types.innermost(ty)).map(|id| &self.types.records[id]);
        record.is_some_and(|it| it.span.is_none() && it.fields.is_empty())
            || self.types.as_array(ty).is_some() && self.types.innermost(ty).bare() == Type::STRING
    }

    /// A built-in struct by its name.
    pub fn builtin_struct(&mut self, name: &str) -> Type {
        let name = self.context.names.intern(name);
        match self.find_in(ScopeId::HLSL, name, crate::scope::Want::Type) {
            Some(Entity::Type(ty)) => ty,
            _ => Type::ERROR,
        }
    }

    pub fn builtin_type(&mut self, builtin: Builtin, name: Symbol, args: &[Arg], span: Span) -> Result<Type> {
        let longest = if self.options.profile.model >= Model(6, 9) { 1024 } else { 4 };
        let (defaults, longest): (&[_], _) = match builtin {
            Builtin::Vector => (&[Arg::Type(Type::FLOAT), Arg::Value(4)], longest),
            Builtin::Matrix => (&[Arg::Type(Type::FLOAT), Arg::Value(4), Arg::Value(4)], 4),
            Builtin::Object(class) => return self.object_type(class, args, span),
            Builtin::IsSame => {
                let [Arg::Type(a), Arg::Type(b)] = *args else { bail!(Template, span, "'is_same' takes two types") };
                let ((id, ty), symbol) =
                    (self.new_record(Name { symbol: name, span }, ScopeId::GLOBAL), self.context.names.intern("value"));
                let key = |ty: Type| (ty.bare(), ty.has(Qualifiers::REFERENCE));
                let value = Entity::Constant(Type::BOOL, (key(a) == key(b)).into());
                self.scopes.set(self.program.types.records[id].scope, Name { symbol, span }, value);
                return Ok(ty);
            }
            Builtin::Heap(_) | Builtin::Function => bail!(NameKind, span, "'{}' is not a type", self.text(name)),
            Builtin::Vulkan(template) => return self.vulkan_type(template, name, args, span),
            Builtin::LinearAlgebra => return Err(self.linear_algebra(span)),
            Builtin::Sampler(shape) => return self.shaped_sampler(shape, args, span),
        };
        let arg = |index: usize| args.get(index).unwrap_or(&defaults[index]);
        let size = |index| match *arg(index) {
            Arg::Value(size) if (1..=longest).contains(&size) => Ok(size as u32),
            _ => bail!(InvalidType, span, "the size of a {} must be between 1 and {longest}", self.text(name)),
        };
        let element = match *arg(0) {
            _ if args.len() > defaults.len() => bail!(Template, span, "too many arguments for '{}'", self.text(name)),
            Arg::Type(element) if element.is_scalar() => element,
            _ => bail!(InvalidType, span, "the element of a {} must be a scalar type", self.text(name)),
        };
        let ty = match builtin {
            Builtin::Vector => Type::vector(element.elem(), size(1)?),
            _ => Type::matrix(element.elem(), size(1)?, size(2)?),
        };
        Ok(ty.with(element.qualifiers() - Qualifiers::CONST - Qualifiers::REFERENCE))
    }

    fn object_type(&mut self, class: ObjectClass, args: &[Arg], span: Span) -> Result<Type> {
        use ObjectKind::*;
        let object = Object { class, element: Type::VOID, count: 0 };
        let has_texels =
            matches!(object.kind(), Some(Texture(_) | SampledTexture(_) | TypedBuffer | SubpassInput | SubpassInputMs));
        let is_plain = object.is_sampler()
            || object.node().is_some_and(ir::NodeKind::is_empty)
            || matches!(object.kind(), Some(RawBuffer | AccelerationStructure));
        let has_samples = object.dim().is_some_and(Dim::is_multisampled);
        let (element, count) = match (object.kind(), args) {
            (_, []) if is_plain => (Type::VOID, 0),
            (_, []) if has_texels => (Type::vector(Elem::F32, 4), 0),
            (Some(Feedback(_)), &[Arg::Value(kind @ 0..=1)]) => (Type::VOID, kind as u32),
            (Some(RayQuery), &[Arg::Value(flags)]) => (Type::VOID, flags as u32 & 0xffff),
            (Some(RayQuery), &[Arg::Value(flags), Arg::Value(more)]) => {
                (Type::VOID, (flags & 0xffff | more << 16) as u32)
            }
            (Some(LinearMatrix), &[Arg::Value(a), Arg::Value(b), Arg::Value(c), Arg::Value(d), Arg::Value(e)]) => {
                match ir::LinearMatrix::new([a, b, c, d, e]) {
                    Some(shape) => (Type::VOID, shape.0),
                    None => bail!(Limit, span, "a matrix can have at most 2047 rows and 4095 columns"),
                }
            }
            (Some(Feedback(_) | RayQuery | LinearMatrix), _) => {
                bail!(Template, span, "'{}' takes constant flags", class.name())
            }
            (_, &[Arg::Type(element)]) if !is_plain && !object.is_patch() => (self.as_template_argument(element), 0),
            (_, &[Arg::Type(element), Arg::Value(count)]) if has_samples || object.is_patch() => {
                (element, count.clamp(0, 128) as u32)
            }
            _ => bail!(Template, span, "wrong template arguments for '{}'", class.name()),
        };
        if !args.is_empty() && matches!(args[0], Arg::Type(_)) {
            self.check_element(object, element, has_texels, span)?;
        }
        if object.kind() == Some(RayQuery) {
            self.check_query_flags(count & 0xffff, count >> 16, span)?;
        }
        let most_points = if self.allows(Leniency::PatchesAsArrays) { 127 } else { 32 };
        if object.is_patch() && !(1..=most_points).contains(&count) {
            bail!(InvalidType, span, "a patch must have between 1 and 32 control points");
        }
        Ok(self.types.intern(TypeKind::Object(Object {
            class,
            element: element.without(Qualifiers::CONST | Qualifiers::REFERENCE),
            count,
        })))
    }

    fn check_element(&mut self, object: Object, element: Type, has_texels: bool, span: Span) -> Result<()> {
        self.require_complete(element, span)?;
        let summary = self.types.summary(element);
        let name = || object.class.name();
        if summary.objects {
            bail!(Intangible, span, "'{}' holds an object, so it cannot be in a '{}'", self.show(element), name());
        }
        if object.node().is_some() {
            return self.check_node_record(element, span);
        }
        if object.is_block() && self.types.as_record(element).is_none() {
            bail!(InvalidType, span, "a '{}' must hold a struct, not '{}'", name(), self.show(element));
        }
        if has_texels {
            let is_allowed = element.is_numeric() && !element.is_matrix() || self.allows(Leniency::StructTexels);
            if !is_allowed
                || summary.leaves > 4
                || self.types.size_and_alignment(element).0 > 16 && self.follows(Rules::DIRECT3D_LIMITS)
            {
                bail!(InvalidType, span, "a texel must be a scalar or vector that fits in four 32-bit values");
            }
            self.check_texel_for_fxc(element, span);
        }
        if object.kind().is_none() || object.is_block() {
            self.refuse_long_vectors(element, span)?;
        }
        Ok(())
    }

    pub fn refuse_long_vectors(&self, ty: Type, span: Span) -> Result<()> {
        if self.options.profile.model < Model(6, 9) {
            return Ok(());
        }
        let inner = self.types.innermost(ty);
        if let Some(record) = self.types.as_record(inner) {
            return self.types.records[record].fields.iter().try_for_each(|it| self.refuse_long_vectors(it.ty, span));
        }
        if inner.is_vector() && inner.columns() > 4 {
            bail!(InvalidType, span, "vectors of more than 4 elements are not allowed here");
        }
        Ok(())
    }

    pub fn check_query_flags(&self, ray_flags: u32, query_flags: u32, span: Span) -> Result<()> {
        const FORCE_MICROMAP_2_STATE: u32 = 0x400;
        if ray_flags & FORCE_MICROMAP_2_STATE != 0 && query_flags & 1 == 0 {
            bail!(
                Argument,
                span,
                "RAY_FLAG_FORCE_OMM_2_STATE needs a query with RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS"
            );
        }
        if query_flags != 0 && self.follows(Rules::SHADER_MODELS) && self.options.profile.model < Model(6, 9) {
            bail!(Availability, span, "a query's own flags need shader model 6.9");
        }
        Ok(())
    }
}
