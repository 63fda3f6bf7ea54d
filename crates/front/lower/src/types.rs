//! HLSL's types as the IR's.

use ir::{Decoration, Norm, Scalar, Ty};
use sema::{AttributeKind, Attributes, Details, ObjectClass, Qualifiers, Type, TypeKind};

use crate::Lowerer;

#[inline]
pub fn numeric(ty: Type) -> Ty {
    let scalar = ty.elem().scalar();
    if ty.is_matrix() { Ty::matrix(scalar, ty.rows(), ty.columns()) } else { Ty::vector(scalar, ty.columns()) }
}

pub fn user_attributes(attributes: &Attributes) -> Vec<ir::UserAttribute> {
    let own = attributes.0.iter().filter(|it| it.kind == AttributeKind::User);
    own.map(|it| it.strings.iter().map(|string| string.text.clone()).collect()).collect()
}

pub fn decorations(attributes: &Attributes) -> Vec<Decoration> {
    let decoration = |attribute: &sema::Attribute| {
        let is_string = attribute.kind == AttributeKind::DecorateString;
        let (&decoration, literals) = attribute.numbers.split_first()?;
        let mut words = literals.to_vec();
        for string in &attribute.strings {
            let bytes = [string.text.as_bytes(), &[0; 4]].concat();
            words.extend(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
        }
        let are_ids = attribute.kind == AttributeKind::DecorateId;
        (is_string || are_ids || attribute.kind == AttributeKind::Decorate).then_some(Decoration {
            decoration,
            words,
            is_string,
            are_ids,
        })
    };
    attributes.0.iter().filter_map(decoration).collect()
}

impl Lowerer<'_> {
    #[inline]
    pub fn ty(&mut self, ty: Type) -> Ty {
        if ty.is_numeric() { numeric(ty) } else { self.aggregate(ty.bare(), false) }
    }

    /// The type without the objects in it, as it lies in a constant buffer.
    pub fn data_ty(&mut self, ty: Type) -> Ty {
        if self.program.types.summary(ty).objects { self.aggregate(ty.bare(), true) } else { self.ty(ty) }
    }

    /// Whether a uniform of this type takes room in a constant buffer.
    pub fn has_data(&self, ty: Type) -> bool {
        let summary = self.program.types.summary(ty);
        summary.data || !summary.objects
    }

    fn aggregate(&mut self, ty: Type, data_only: bool) -> Ty {
        if let Some(&known) = self.types.get(&(ty, data_only)) {
            return known;
        }
        let types = &self.program.types;
        let lowered = match types.kind(ty) {
            TypeKind::Array(element, len) => {
                let element = if data_only { self.data_ty(element) } else { self.ty(element) };
                self.b.types.array(element, len)
            }
            TypeKind::Record(record) if types.records[record].vulkan.is_some() => self.vulkan_type(record),
            TypeKind::Record(record) => {
                let mut fields = Vec::<ir::Field>::with_capacity(types.records[record].fields.len());
                for sharing in types.records[record].fields.chunk_by(|a, b| a.slot == b.slot) {
                    if !data_only || self.has_data(sharing[0].ty) {
                        if let Some(last) = fields.last_mut() {
                            last.ends_register |= self.starts_register(sharing[0].ty);
                        }
                        fields.push(self.field_of_record(sharing, data_only));
                    } else if let (Some(last), None) = (fields.last_mut(), types.as_object(sharing[0].ty)) {
                        last.ends_register = true;
                    }
                }
                let name = self.names[types.records[record].name].to_owned();
                let name = if name.is_empty() { "anon".into() } else { name };
                let made = self.b.types.add_struct(ir::Struct { name, fields });
                let symbol = self.struct_symbol(&types.records[record]);
                self.b.symbols.structs.extend(symbol.map(|symbol| (made, symbol)));
                made
            }
            TypeKind::Enum(_) => numeric(types.underlying(ty)),
            TypeKind::Object(object) => self.object(object),
            // A string is never a value, and a heap's descriptor is only its index until it has a type.
            TypeKind::Heap | TypeKind::String => Ty::UINT,
            _ => Ty::VOID,
        };
        self.types.insert((ty, data_only), lowered);
        lowered
    }

    /// Whether a struct's member starts a constant register, even if it lies as one vector.
    fn starts_register(&self, ty: Type) -> bool {
        let by_default = self.options.rules.contains(sema::Rules::DEFAULT_ORIENTATION_ALIGNS) && ty.is_matrix();
        by_default && (if self.options.row_major { ty.rows() } else { ty.columns() }) > 1
    }

    /// Only bit-fields share a slot.
    fn field_of_record(&mut self, sharing: &[sema::Field], data_only: bool) -> ir::Field {
        let field = &sharing[0];
        let described = |it: &sema::Field| it.bits.map(|bits| (self.names[it.name].to_owned(), bits.1));
        let bit_fields = if field.bits.is_some() { sharing.iter().filter_map(described).collect() } else { Vec::new() };
        let ty = match () {
            _ if field.bits.is_some() && field.ty.bare() == Type::BOOL => Ty::UINT,
            _ if data_only => self.data_ty(field.ty),
            _ => self.ty(field.ty),
        };
        ir::Field {
            is_base: field.is_base,
            bit_fields,
            span: field.span,
            ..self.field(&self.names[field.name], field.ty, ty, &field.details)
        }
    }

    pub fn field(&mut self, name: &str, declared: Type, ty: Ty, details: &Details) -> ir::Field {
        self.note_requirements(&details.attributes);
        let inner = self.program.types.innermost(declared);
        ir::Field {
            enum_name: match self.program.types.kind(inner.bare()) {
                sema::TypeKind::Enum(id) => Some(self.names[self.program.types.enums[id].name].into()),
                _ => None,
            },
            user_attributes: user_attributes(&details.attributes),
            is_short_vector: inner.is_vector() && inner.columns() == 1,
            is_coarse: inner.is_numeric() && matches!(inner.elem(), sema::Elem::Min10Float | sema::Elem::Min12Int),
            row_major: self.is_row_major(declared),
            payload_access: details.payload_access.filter(|_| self.options.payload_qualifiers),
            vk_offset: details.attributes.number(AttributeKind::Offset),
            decorations: decorations(&details.attributes),
            ..ir::Field::new(name, ty)
        }
    }

    pub fn is_row_major(&self, ty: Type) -> bool {
        let is_default = self.options.row_major && !ty.has(Qualifiers::COLUMN_MAJOR);
        (ty.has(Qualifiers::ROW_MAJOR) || is_default) && self.program.types.innermost(ty).is_matrix()
    }

    fn object(&mut self, object: sema::Object) -> Ty {
        use ir::ObjectKind::*;
        let element = object.element;
        let (kind, access) = match object.class {
            ObjectClass::Resource(kind, access) => (kind, access),
            // An index into `Lowerer::streams`.
            ObjectClass::Stream(_) => return Ty::UINT,
            ObjectClass::InputPatch | ObjectClass::OutputPatch => {
                let element = self.ty(element);
                return self.b.types.array(element, object.count);
            }
        };
        let has_texels = matches!(kind, Texture(_) | SampledTexture(_) | TypedBuffer | SubpassInput | SubpassInputMs);
        let lowered = if has_texels { numeric(self.texel_type(element)) } else { self.ty(element) };
        let norms = [(Qualifiers::SNORM, Norm::Signed), (Qualifiers::UNORM, Norm::Unsigned)];
        let norm = norms.iter().find(|it| element.has(it.0)).map_or(Norm::None, |it| it.1);
        let row_major = self.is_row_major(element);
        let is_sampled = matches!(kind, Texture(_)) && access == ir::Access::Read && self.options.combines_samplers;
        let kind = if let (Texture(dim), true) = (kind, is_sampled) { SampledTexture(dim) } else { kind };
        let is_half = has_texels
            && self.options.rules.contains(sema::Rules::VULKAN_INTERFACE)
            && self.texel_type(element).elem() == sema::Elem::Half
            && (kind == TypedBuffer || access != ir::Access::Read);
        self.b.types.object(ir::Object {
            kind,
            access,
            element: lowered,
            norm,
            row_major,
            count: object.count,
            is_half,
        })
    }

    /// The vector that holds an element of a texture or typed buffer.
    pub fn texel_type(&self, mut element: Type) -> Type {
        let types = &self.program.types;
        let count = types.summary(element).leaves as u32;
        while let Some(record) = types.as_record(types.innermost(element)) {
            element = types.records[record].fields.first().map_or(Type::FLOAT, |field| field.ty);
        }
        Type::vector(types.underlying(types.innermost(element)).elem(), count.max(1))
    }

    /// The integer that holds a bit-field.
    pub fn bit_field_scalar(&self, ty: Type) -> Scalar {
        Some(self.program.types.underlying(ty).elem().scalar()).filter(|&it| it != Scalar::Bool).unwrap_or(Scalar::U32)
    }

    /// Adds the capabilities, extensions and execution modes that a declaration in use asks for.
    pub fn note_requirements(&mut self, attributes: &Attributes) {
        for attribute in &attributes.0 {
            let spirv = &mut self.b.spirv;
            match attribute.kind {
                AttributeKind::Capability => spirv.capabilities.push(attribute.numbers[0]),
                AttributeKind::Extension => spirv.extensions.push(attribute.text().into()),
                AttributeKind::ExecutionMode => spirv.execution_modes.push((attribute.numbers.clone(), false)),
                _ => {}
            }
        }
    }
}
