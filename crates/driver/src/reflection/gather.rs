//! Reflection from a module that has been written.

use ::layout::{Layouts, Rule};
use base::HashMap;
use ir::{Module, ObjectKind, Origin, Placements, ResourceId, Space, Ty};

use super::*;
use crate::{Job, Options, Target};

impl Job<'_> {
    pub(crate) fn reflect(&self, module: &Module) -> Reflection {
        let (options, placements) = (self.options, &self.placements);
        let mut gatherer = Gatherer {
            module,
            options,
            placements,
            used_fields: &self.used_fields,
            layouts: Layouts::default(),
            structs: Vec::new(),
            known: HashMap::default(),
        };
        let constant = |it: &ir::SpecConstant| SpecializationConstant {
            name: it.name.clone(),
            id: it.id,
            type_name: module.type_name(module.ty(it.default)),
            default_bits: module.bits(it.default).unwrap_or(0),
        };
        Reflection {
            version: VERSION,
            target: match options.target {
                Target::SpirV => "spirv".into(),
                Target::Metal => "msl".into(),
                other => ir::Target::from(other).name().to_lowercase(),
            },
            bindings: placements.bindings.iter().map(|it| binding(module, it)).collect(),
            entry_points: module.entries.iter().map(|entry| gatherer.entry_point(entry)).collect(),
            resources: module.resources.keys().filter_map(|id| gatherer.resource(id)).collect(),
            structs: gatherer.structs,
            specialization_constants: module.spec_constants.iter().map(constant).collect(),
            root_signature: self.output.root_signature.as_ref().and_then(|it| crate::root_signature_text(it).ok()),
            buffer_sizes_slot: placements.sizes,
            effects: self.effects.iter().map(effect).collect(),
            default_values: self.default_values.clone(),
            enums: self.enums.clone(),
            messages: self.messages.iter().map(Message::from).collect(),
        }
    }
}

fn binding(module: &Module, it: &ir::Binding) -> Binding {
    let name = |id: ResourceId| module.resources[id].name.clone();
    Binding {
        name: it.name.clone(),
        kind: it.kind.into(),
        slot: it.slot.map(|index| Slot { space: it.group.unwrap_or(0), index }),
        resource: name(it.resource.0),
        element: it.resource.1,
        is_counter: it.is_counter,
        sampler: it.sampler.map(|sampler| name(sampler.0)),
        sampler_element: it.sampler.and_then(|sampler| sampler.1),
        layout: it.layout.iter().map(|(key, value)| ((*key).into(), value.clone())).collect(),
    }
}

/// JSON has no infinity or NaN.
pub(crate) fn default_values(program: &sema::Program, names: &base::Interner) -> Vec<DefaultValue> {
    let finite = program.defaults.iter().filter(|it| it.1.iter().all(|number| number.is_finite()));
    finite
        .map(|(id, values)| DefaultValue { name: names[program.variables[*id].name].into(), values: values.clone() })
        .collect()
}

pub(crate) fn enums(program: &sema::Program, names: &base::Interner) -> Vec<Enum> {
    let describe = |it: &sema::Enum| {
        let scalar = it.underlying.scalar();
        let value =
            |(&name, &bits): (&base::Symbol, &u64)| (names[name].into(), ir::fold::to_integer(scalar, bits) as i64);
        let values = it.names.iter().zip(&it.values).map(value).collect();
        Enum { name: names[it.name].into(), scalar: scalar.name().into(), values }
    };
    program.types.enums.values().filter(|it| !names[it.name].is_empty()).map(describe).collect()
}

fn attributes(all: &[ir::UserAttribute]) -> Vec<Attribute> {
    let parts = all.iter().filter_map(|it| it.split_first());
    parts.map(|(name, arguments)| Attribute { name: name.clone(), arguments: arguments.to_vec() }).collect()
}

fn effect(source: &syntax::ast::Effect) -> Effect {
    let syntax::ast::Effect { name, is_technique, annotations, states, passes, .. } = source.clone();
    Effect { name, is_technique, annotations, states, passes: passes.iter().map(effect).collect() }
}

fn bit_fields(word: &ir::Field) -> Vec<BitField> {
    let mut next = 0;
    let place = |(name, width): &(String, u8)| {
        let (first_bit, width) = (next, u32::from(*width));
        next += width;
        BitField { name: name.clone(), first_bit, width, is_signed: word.ty.component().is_signed() }
    };
    word.bit_fields.iter().map(place).filter(|it| !it.name.is_empty()).collect()
}

struct Gatherer<'a> {
    module: &'a Module,
    options: &'a Options,
    placements: &'a Placements,
    used_fields: &'a usage::UsedFields,
    layouts: Layouts,
    structs: Vec<Struct>,
    known: HashMap<(Ty, Rule), usize>,
}

impl Gatherer<'_> {
    fn entry_point(&self, entry: &ir::Entry) -> EntryPoint {
        let variable = |&id: &ir::GlobalId, space| {
            let global = Some(&self.module.globals[id]).filter(|it| it.space == space)?;
            let (io, types) = (global.io.as_ref()?, &self.module.types);
            let lengths = std::iter::successors(types.as_array(global.ty), |it| types.as_array(it.0));
            Some(StageVariable {
                name: global.name.clone(),
                semantic: io.semantic.clone(),
                semantic_index: io.index,
                type_name: lengths
                    .fold(self.module.type_name(types.innermost(global.ty).0), |name, it| format!("{name}[{}]", it.1)),
                location: self.placements.locations[id],
                is_used: global.is_used,
            })
        };
        let [inputs, outputs] = [Space::Input, Space::Output]
            .map(|space| entry.interface.iter().filter_map(|id| variable(id, space)).collect());
        EntryPoint {
            name: self.placements.entry_name.as_ref().unwrap_or(&entry.name).clone(),
            stage: entry.stage.name().into(),
            thread_group_size: entry.stage.has_thread_groups().then_some(entry.modes.threads),
            inputs,
            outputs,
        }
    }

    fn resource(&mut self, id: ResourceId) -> Option<Resource> {
        let (types, resource) = (&self.module.types, &self.module.resources[id]);
        let (element, count) = types.innermost(resource.ty);
        let object = types.as_object(element)?;
        let kind = match object.kind {
            _ if resource.origin == Origin::PushConstant => ResourceKind::PushConstants,
            _ if resource.origin == Origin::ShaderRecord => ResourceKind::ShaderRecord,
            ObjectKind::ConstantBuffer => ResourceKind::ConstantBuffer,
            ObjectKind::TextureBuffer => ResourceKind::TextureBuffer,
            ObjectKind::StructuredBuffer | ObjectKind::AppendBuffer | ObjectKind::ConsumeBuffer => {
                ResourceKind::StructuredBuffer
            }
            ObjectKind::RawBuffer => ResourceKind::RawBuffer,
            ObjectKind::TypedBuffer => ResourceKind::TypedBuffer,
            ObjectKind::Texture(_) if !resource.is_combined => ResourceKind::Texture,
            ObjectKind::Texture(_) | ObjectKind::SampledTexture(_) => ResourceKind::SampledTexture,
            ObjectKind::Feedback(_) => ResourceKind::FeedbackTexture,
            ObjectKind::SubpassInput | ObjectKind::SubpassInputMs => ResourceKind::SubpassInput,
            ObjectKind::Sampler => ResourceKind::Sampler,
            ObjectKind::ComparisonSampler => ResourceKind::ComparisonSampler,
            ObjectKind::AccelerationStructure => ResourceKind::AccelerationStructure,
            _ => return None,
        };
        let (rule, has_contents) = (self.rule(kind, resource.origin), object.element != Ty::VOID);
        let slot = |(space, index)| Slot { space, index };
        Some(Resource {
            name: resource.name.clone(),
            kind,
            is_writable: object.is_writable(),
            is_used: resource.is_used,
            shape: object.dim().map(|dim| dim.name().into()),
            count,
            register: resource.register.map(|(class, number)| format!("{}{number}", char::from(class))),
            slot: self.placements.resources[id].map(slot),
            counter_slot: self.placements.counters[id].map(slot),
            size_index: self.placements.size_indices[id],
            image_format: resource.image_format.clone().or_else(|| self.declared_format(id)),
            attributes: attributes(&resource.user_attributes),
            contents: has_contents.then(|| self.describe(object.element, object.row_major, rule)),
            stride: (kind == ResourceKind::StructuredBuffer)
                .then(|| self.layouts.stride(types, object.element, object.row_major, rule)),
        })
    }

    fn declared_format(&self, id: ResourceId) -> Option<String> {
        let mut own = self.placements.bindings.iter().filter(|it| it.resource.0 == id).flat_map(|it| &it.layout);
        self.placements.formats[id].map(String::from).or_else(|| Some(own.find(|it| it.0 == "format")?.1.clone()))
    }

    fn rule(&self, kind: ResourceKind, origin: Origin) -> Rule {
        use ResourceKind::*;
        let family = self.options.spirv.layout;
        match (self.options.target, kind) {
            (Target::SpirV, ConstantBuffer) => family.constants(),
            (Target::SpirV, TextureBuffer) => family.texture_buffers(),
            (Target::SpirV, PushConstants) => family.push_constants(),
            (Target::SpirV, ShaderRecord | StructuredBuffer) => family.storage(),
            (Target::Dxbc, ConstantBuffer | TextureBuffer | PushConstants) => Rule::Fxc,
            (Target::Dxil, _) if matches!(origin, Origin::Block | Origin::Globals) => Rule::DxilBlock,
            (Target::Dxil, ConstantBuffer | TextureBuffer) => Rule::Dxil,
            (_, ConstantBuffer | TextureBuffer | PushConstants) => Rule::Registers,
            _ => Rule::Scalar,
        }
    }

    fn describe(&mut self, mut ty: Ty, is_row_major: bool, rule: Rule) -> Type {
        let types = &self.module.types;
        let mut described = Type { size: self.layouts.of(types, ty, is_row_major, rule).size, ..Type::default() };
        while let Some((element, length)) = types.as_array(ty) {
            described
                .dimensions
                .push(Dimension { length, stride: self.layouts.stride(types, element, is_row_major, rule) });
            ty = element;
        }
        let Some(definition) = types.as_struct(ty) else {
            // What is left is a number, or the address in a `vk::BufferPointer`.
            let ty = if ty.is_numeric() { ty } else { Ty::scalar(ir::Scalar::U64) };
            let (scalar, matrix_stride) =
                (Some(ty.component().name().into()), rule.vectors(ty, is_row_major).map(|it| it.stride));
            return Type { scalar, rows: ty.rows(), columns: ty.columns(), is_row_major, matrix_stride, ..described };
        };
        if !self.known.contains_key(&(ty, rule)) {
            let (offsets, inner) = (
                self.layouts.offsets(types, ty, rule).to_vec(),
                if rule == Rule::DxilBlock { Rule::Dxil } else { rule },
            );
            let member = |((field, offset), index): ((&ir::Field, u32), u32)| Member {
                is_used: Some(self.used_fields.contains(&(ty, index))),
                enum_name: field.enum_name.clone(),
                attributes: attributes(&field.user_attributes),
                name: field.name.clone(),
                offset,
                ty: self.describe(field.ty, field.row_major, inner),
                bit_fields: bit_fields(field),
            };
            let members = definition.fields.iter().zip(offsets).zip(0..).map(member).collect();
            let whole =
                Struct { name: definition.name.clone(), size: self.layouts.of(types, ty, false, rule).size, members };
            let index = self.structs.iter().position(|it| *it == whole).unwrap_or(self.structs.len());
            self.structs.extend((index == self.structs.len()).then_some(whole));
            self.known.insert((ty, rule), index);
        }
        Type { struct_index: Some(self.known[&(ty, rule)]), ..described }
    }
}
