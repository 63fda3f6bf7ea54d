//! The types and formats of images.

use crate::{Id, Writer};
use base::Code;
use ir::{Dim, Object, ObjectKind, Resource, Scalar, Ty};
use spirv::{Capability, ImageFormat, Op as Spv};

#[rustfmt::skip]
pub const FORMATS: [&str; 42] = [
    "unknown", "rgba32f", "rgba16f", "r32f", "rgba8", "rgba8snorm", "rg32f", "rg16f", "r11g11b10f", "r16f", "rgba16",
    "rgb10a2", "rg16", "rg8", "r16", "r8", "rgba16snorm", "rg16snorm", "rg8snorm", "r16snorm", "r8snorm", "rgba32i",
    "rgba16i", "rgba8i", "r32i", "rg32i", "rg16i", "rg8i", "r16i", "r8i", "rgba32ui", "rgba16ui", "rgba8ui", "r32ui",
    "rgb10a2ui", "rg32ui", "rg16ui", "rg8ui", "r16ui", "r8ui", "r64ui", "r64i",
];

/// The format that DXC takes a texel type to mean.
fn inferred_format(Object { element: texel, is_half, .. }: Object) -> ImageFormat {
    use ImageFormat::*;
    let by_len = match if is_half { Scalar::MinF16 } else { texel.component() } {
        Scalar::I32 => [R32i, Rg32i, Unknown, Rgba32i],
        Scalar::U32 => [R32ui, Rg32ui, Unknown, Rgba32ui],
        Scalar::F32 => [R32f, Rg32f, Unknown, Rgba32f],
        Scalar::MinI16 => [R16i, Rg16i, Unknown, Rgba16i],
        Scalar::MinU16 => [R16ui, Rg16ui, Unknown, Rgba16ui],
        Scalar::MinF16 => [R16f, Rg16f, Unknown, Rgba16f],
        Scalar::I64 => [R64i, Rgba32ui, Unknown, Unknown],
        Scalar::U64 => [R64ui, Rgba32ui, Unknown, Unknown],
        Scalar::F64 => [Rg32ui, Rgba32ui, Unknown, Unknown],
        _ => [Unknown; 4],
    };
    by_len[(texel.columns() as usize).clamp(1, 4) - 1]
}

/// What an image holds for a texel's component. Vulkan's have no bools and nothing of 16 bits.
pub fn sampled_scalar(image: Object) -> Scalar {
    match image.element.component() {
        _ if image.has_words_in_vulkan() => Scalar::U32,
        Scalar::Bool | Scalar::U16 => Scalar::U32,
        Scalar::I16 => Scalar::I32,
        Scalar::F16 => Scalar::F32,
        scalar => scalar,
    }
}

impl Writer<'_> {
    pub(crate) fn image_format(&mut self, resource: &Resource, object: Object) -> ImageFormat {
        use ImageFormat::*;
        let has_format = object.is_writable() || object.kind == ObjectKind::TypedBuffer;
        let format = match &resource.image_format {
            Some(name) => {
                let number = FORMATS.iter().position(|format| format.eq_ignore_ascii_case(name));
                number.and_then(|number| ImageFormat::from_u32(number as u32)).unwrap_or_else(|| {
                    self.fail(Code::Attribute, format_args!("'{name}' is not an image format"));
                    Unknown
                })
            }
            None if has_format && !self.options.unknown_image_format => inferred_format(object),
            None => Unknown,
        };
        match format {
            Unknown | Rgba32f | Rgba16f | R32f | Rgba8 | Rgba8Snorm => {}
            Rgba32i | Rgba16i | Rgba8i | R32i | Rgba32ui | Rgba16ui | Rgba8ui | R32ui => {}
            R64i | R64ui => self.require(Capability::Int64ImageEXT),
            _ => self.require(Capability::StorageImageExtendedFormats),
        }
        format
    }

    pub(crate) fn image_type(&mut self, object: Object, format: ImageFormat) -> Id {
        use Capability::*;
        let (writable, shape) = (object.is_writable(), object.dim());
        let is_subpass = matches!(object.kind, ObjectKind::SubpassInput | ObjectKind::SubpassInputMs);
        let (dim, capability) = match shape {
            Some(Dim::D1 | Dim::D1Array) => (spirv::Dim::Dim1D, Some(if writable { Image1D } else { Sampled1D })),
            Some(Dim::D3) => (spirv::Dim::Dim3D, None),
            Some(Dim::Cube) => (spirv::Dim::DimCube, None),
            Some(Dim::CubeArray) => (spirv::Dim::DimCube, Some(SampledCubeArray)),
            Some(Dim::D2MsArray) if writable => (spirv::Dim::Dim2D, Some(ImageMSArray)),
            Some(_) => (spirv::Dim::Dim2D, None),
            None if is_subpass => (spirv::Dim::DimSubpassData, Some(InputAttachment)),
            None => (spirv::Dim::DimBuffer, Some(if writable { ImageBuffer } else { SampledBuffer })),
        };
        let is_multisampled = shape.is_some_and(Dim::is_multisampled) || object.kind == ObjectKind::SubpassInputMs;
        let scalar = sampled_scalar(object);
        let needs = [capability, (writable && is_multisampled).then_some(StorageImageMultisample)];
        needs.into_iter().flatten().for_each(|capability| self.require(capability));
        match scalar {
            Scalar::F64 => _ = self.lacks("a texel of more than two doubles"),
            Scalar::I64 | Scalar::U64 => self.require(Int64ImageEXT),
            _ => {}
        }
        let (sampled, arrayed) = (self.ty(Ty::scalar(scalar)), shape.is_some_and(Dim::is_array).into());
        let (depth_unknown, usage) = (2, if writable || is_subpass { 2 } else { 1 });
        let operands = [sampled, dim as u32, depth_unknown, arrayed, is_multisampled.into(), usage, format as u32];
        self.out.type_of(Spv::TypeImage, &operands)
    }
}
