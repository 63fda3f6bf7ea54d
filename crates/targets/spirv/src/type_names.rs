//! Types as DXC spells them in names and in `UserTypeGOOGLE`, which engines parse.

use ir::{Module, Object, ObjectKind, Origin, Resource, Ty, TypeKind};
use spirv::{Decoration, Op as Spv};

use crate::features::NEVER;
use crate::{Id, Writer};

impl Writer<'_> {
    /// Records a resource's HLSL type, spelled as DXC spells it: `texture2d:<float4>`.
    pub(crate) fn reflect_type(&mut self, variable: Id, resource: &Resource, object: Object) {
        let name = match (resource.origin, object.kind) {
            (_, ObjectKind::Sampler | ObjectKind::ComparisonSampler) | (Origin::PushConstant, _) => return,
            (Origin::Block | Origin::Globals, ObjectKind::ConstantBuffer) => "cbuffer".to_owned(),
            (Origin::Block, _) => "tbuffer".to_owned(),
            _ if object.element == Ty::VOID => object.name().to_ascii_lowercase(),
            _ => {
                let samples = if object.count > 0 { format!(",{}", object.count) } else { String::new() };
                let (module, ty) = (self.module, object.element);
                let element = if ty.is_numeric() { module.type_name(ty) } else { type_name(module, ty) };
                format!("{}:<{element}{samples}>", object.name().to_ascii_lowercase())
            }
        };
        self.require_extension("SPV_GOOGLE_hlsl_functionality1", NEVER);
        self.require_extension("SPV_GOOGLE_user_type", NEVER);
        self.out.decorations.push_text(Spv::DecorateString, &[variable, Decoration::UserTypeGOOGLE as u32], &name);
    }
}

/// A type as DXC spells it inside the name of a block.
pub fn type_name(module: &Module, ty: Ty) -> String {
    match module.types.kind(ty) {
        TypeKind::Scalar(scalar) => scalar.name().to_owned(),
        TypeKind::Vector(scalar, len) => format!("v{len}{}", scalar.name()),
        TypeKind::Matrix(scalar, rows, columns) => format!("mat{rows}v{columns}{}", scalar.name()),
        TypeKind::Struct(definition) => definition.name.clone(),
        TypeKind::Array(element, _) => type_name(module, element),
        _ => String::new(),
    }
}
