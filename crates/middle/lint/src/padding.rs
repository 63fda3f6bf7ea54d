//! Buffers whose members lie at other offsets in Vulkan than in Direct3D. Metal keeps Direct3D's.

use base::{Diagnostics, Result, warning};
use ir::{Module, ObjectKind, Origin, Ty, Types};
use layout::{Family, Layouts, Rule};

pub fn check(module: &Module, family: Family, diagnostics: &mut Diagnostics) {
    let types = &module.types;
    for resource in module.resources.values().filter(|it| it.is_used) {
        let Some(object) = types.as_object(types.innermost(resource.ty).0) else { continue };
        let (rules, is_array) = match object.kind {
            ObjectKind::ConstantBuffer if resource.origin == Origin::PushConstant => {
                ([Rule::Dxil, family.storage()], false)
            }
            ObjectKind::ConstantBuffer => ([Rule::Dxil, family.constants()], false),
            ObjectKind::TextureBuffer => ([Rule::Dxil, family.texture_buffers()], false),
            ObjectKind::StructuredBuffer | ObjectKind::AppendBuffer | ObjectKind::ConsumeBuffer => {
                ([Rule::Scalar, family.storage()], true)
            }
            _ => continue,
        };
        let mut comparison = Comparison { types, layouts: Layouts::default(), rules };
        let compared = comparison.members(object.element).and_then(|()| match is_array {
            true => comparison.stride(object.element, object.row_major, &resource.name, resource.span),
            false => Ok(()),
        });
        diagnostics.take(compared.map_err(|it| {
            it.label(resource.span, "in this buffer").note("-fvk-use-dx-layout gives Vulkan Direct3D's layout")
        }));
    }
}

struct Comparison<'a> {
    types: &'a Types,
    layouts: Layouts,
    /// Direct3D's and Vulkan's.
    rules: [Rule; 2],
}

impl Comparison<'_> {
    fn stride(&mut self, element: Ty, row_major: bool, name: &str, span: base::Span) -> Result<()> {
        match self.rules.map(|rule| self.layouts.stride(self.types, element, row_major, rule)) {
            [a, b] if a != b => Err(warning!(
                Portability,
                span,
                "the elements of '{name}' are {a} bytes apart in Direct3D and {b} in Vulkan"
            )),
            _ => Ok(()),
        }
    }

    fn members(&mut self, ty: Ty) -> Result<()> {
        let Some(definition) = self.types.as_struct(ty) else { return Ok(()) };
        for (index, field) in definition.fields.iter().enumerate() {
            let [a, b] = self.rules.map(|rule| self.layouts.offsets(self.types, ty, rule)[index]);
            let (name, (inner, count)) = (&field.name, self.types.innermost(field.ty));
            if a != b {
                return Err(warning!(Portability, field.span, "'{name}' is at byte {a} in Direct3D and {b} in Vulkan"));
            }
            self.members(inner)?;
            if let [Some(a), Some(b)] = self.rules.map(|rule| rule.vectors(inner, field.row_major).map(|it| it.stride))
                && a != b
            {
                return Err(warning!(
                    Portability,
                    field.span,
                    "the vectors of '{name}' are {a} bytes apart in Direct3D and {b} in Vulkan"
                ));
            }
            if count > 1 {
                self.stride(inner, field.row_major, name, field.span)?;
            }
        }
        Ok(())
    }
}
