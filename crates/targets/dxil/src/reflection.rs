//! The types of buffers, as Direct3D's reflection reads them from the `STAT` part.
//!
//! That part is the module again, without its code, and with each resource's real type and an annotation for each
//! struct. Annotations give the offsets of a constant buffer even for a structured one.

use base::HashMap;
use ir::{Field, Origin, ResourceId, Ty};
use layout::{Layouts, Rule};

use crate::emit::scalar_type;
use crate::metadata::tags::field as tag;
use crate::resource_types::{as_many, laid_out, resource_type};
use crate::resources::{Binding, component_type};
use bitcode::{Metadata, Module, Type};

pub struct Reflector<'a> {
    ir: &'a ir::Module,
    layouts: Layouts,
    /// The offsets at which each constant buffer is read.
    reads: HashMap<ResourceId, Vec<u32>>,
    structs: HashMap<Ty, Type>,
    /// Pairs of a struct and its annotation.
    pub annotations: Vec<Metadata>,
}

impl<'a> Reflector<'a> {
    pub fn new(ir: &'a ir::Module, program: &crate::Program) -> Self {
        let mut reads = HashMap::<_, Vec<u32>>::default();
        for fact in program.functions.iter().flat_map(|function| &function.facts) {
            if let crate::emit::Fact::ReadsConstant(id, offset) = *fact {
                reads.entry(id).or_default().push(offset);
            }
        }
        let (structs, annotations) = Default::default();
        Self { ir, layouts: Layouts::default(), reads, structs, annotations }
    }

    pub fn resource_type(&mut self, module: &mut Module, binding: &Binding) -> Type {
        let (resource, object) = (&self.ir.resources[binding.resource], binding.object);
        let reads = self.reads.remove(&binding.resource).unwrap_or_default();
        let whole = (object.element, Rule::dxil(resource.origin));
        let only = |name: &str| [Field { row_major: object.row_major, ..Field::new(name, object.element) }];
        let ty = match self.ir.types.as_struct(object.element) {
            _ if binding.bytes == 0 => return resource_type(module, self.ir, binding),
            _ if object.is_structured() => self.structure(module, "class.StructuredBuffer", &only("h"), whole, &[]),
            Some(block) if resource.origin != Origin::Variable && resource.origin != Origin::PushConstant => {
                self.structure(module, &resource.name, &block.fields, whole, &reads)
            }
            _ => self.structure(module, &resource.name, &only(&resource.name), whole, &reads),
        };
        as_many(module, ty, binding)
    }

    fn ty(&mut self, module: &mut Module, field: &Field) -> Type {
        let leaf = self.ir.types.innermost(field.ty).0;
        let inner = match self.ir.types.as_struct(leaf) {
            Some(it) if !self.structs.contains_key(&leaf) => {
                let made = self.structure(module, &format!("struct.{}", it.name), &it.fields, (leaf, Rule::Dxil), &[]);
                Some(*self.structs.entry(leaf).or_insert(made))
            }
            _ if !leaf.is_numeric() => Some(self.structs.get(&leaf).copied().unwrap_or(Type::I32)),
            _ if field.is_short_vector || (leaf.rows(), leaf.columns()) == (1, 1) => {
                Some(module.ty(bitcode::TypeKind::Vector(scalar_type(leaf.component().stored()), 1)))
            }
            _ => None,
        };
        laid_out(module, &self.ir.types, field.ty, field.row_major, inner)
    }

    /// `whole` is the struct that has these fields, or the type of the only one.
    fn structure(
        &mut self,
        module: &mut Module,
        name: &str,
        fields: &[Field],
        (whole, rule): (Ty, Rule),
        reads: &[u32],
    ) -> Type {
        let known = &self.ir.types;
        let types: Vec<Type> = fields.iter().map(|field| self.ty(module, field)).collect();
        let int = |module: &mut Module, value: u32| Metadata::Value(module.int(value));
        let is_wrapper = fields.first().is_some_and(|field| field.ty == whole);
        let mut items = Vec::with_capacity(1 + fields.len());
        items.push(int(module, self.layouts.of(known, whole, is_wrapper && fields[0].row_major, rule).size));
        for (at, field) in fields.iter().enumerate() {
            let offset = if is_wrapper { 0 } else { self.layouts.offsets(known, whole, rule)[at] };
            let leaf = self.ir.types.innermost(field.ty).0;
            let size =
                if reads.is_empty() { 0 } else { self.layouts.of(known, field.ty, field.row_major, Rule::Dxil).size };
            let name = match self.ir.types.as_struct(field.ty) {
                Some(base) if field.is_base => &base.name,
                _ if field.bit_fields.is_empty() => &field.name,
                _ => "",
            };
            let mut tags = Vec::with_capacity(10);
            tags.extend([int(module, tag::NAME), Metadata::Text(name.into())]);
            if !field.bit_fields.is_empty() {
                let describe = |(name, width): &(String, u8)| {
                    let numbers =
                        [tag::COMPONENT, component_type(leaf.component()), tag::BIT_WIDTH, (*width).into(), tag::NAME];
                    Metadata::Node(
                        numbers.map(|it| int(module, it)).into_iter().chain([Metadata::Text(name.clone())]).collect(),
                    )
                };
                let all = Metadata::Node(field.bit_fields.iter().map(describe).collect());
                tags.extend([int(module, tag::BIT_FIELDS), all]);
            }
            if leaf.is_matrix() {
                let shape = [leaf.rows(), leaf.columns(), 2 - u32::from(field.row_major)].map(|it| int(module, it));
                tags.extend([int(module, tag::MATRIX), Metadata::Node(shape.into())]);
            }
            tags.extend([tag::OFFSET, offset].map(|it| int(module, it)));
            if leaf.is_numeric() {
                tags.extend([tag::COMPONENT, component_type(leaf.component())].map(|it| int(module, it)));
            }
            if reads.iter().any(|&read| read.wrapping_sub(offset) < size) {
                tags.extend([int(module, tag::USED), Metadata::Value(module.bits(Type::I1, 1))]);
            }
            items.push(Metadata::Node(tags));
        }
        let ty = module.distinct_structure(&format!("hostlayout.{name}"), &types);
        self.annotations.extend([Metadata::Value(module.undef(ty)), Metadata::Node(items)]);
        ty
    }
}
