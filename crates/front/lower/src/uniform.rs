//! Resources, constant buffers and specialisation constants.

use ir::{Access, ObjectKind, Op, Origin, Resource, ResourceId, Ty, Value, Values};
use sema::{AttributeKind, Details, Qualifiers, Storage, Type, Uniform, VariableId};
use syntax::Leniency;

use crate::Lowerer;
use crate::place::{Home, Place};
use crate::types::decorations;

/// FXC's buffer for `uniform` parameters, where `register(cN)` has no effect.
const PARAMETERS: &str = "$Params";

/// The most resources that one array of structs is taken apart into.
const MOST_RESOURCES: usize = 4096;

/// Where a uniform lies.
#[derive(Clone, Copy, Default)]
pub struct UniformHome {
    /// The buffer that holds its data, and its field there unless it is the whole block.
    data: Option<(ResourceId, Option<u32>)>,
    /// The first of its resources, which are numbered in a row, and how many there are.
    resources: (u32, u32),
}

/// A constant buffer whose members are being gathered.
struct OpenBlock {
    resource: ResourceId,
    fields: Vec<ir::Field>,
}

impl Lowerer<'_> {
    pub fn declare_uniforms(&mut self) {
        let (program, mut globals) = (self.program, None);
        let (mut parameters, mut mixed) = (None, None);
        for &uniform in &program.uniforms {
            match uniform {
                Uniform::Variable(id) if program.variables[id].storage == Storage::SpecConstant => {
                    self.spec_constant(id)
                }
                Uniform::Parameter(id) if self.options.dialect.fxc => {
                    self.declare_uniform(id, &mut parameters, PARAMETERS)
                }
                Uniform::Variable(id)
                    if self.options.dialect.allows(Leniency::FlattenedUniforms)
                        && program.types.summary(program.variables[id].ty).objects =>
                {
                    self.declare_uniform(id, &mut mixed, ir::MIXED_BLOCK)
                }
                Uniform::Variable(id) | Uniform::Parameter(id) => self.declare_uniform(id, &mut globals, "$Globals"),
                Uniform::Resources(id) => self.homes[id] = Home::Uniform(self.uniform_resources(id, None)),
                Uniform::Block(id) => {
                    let block = &program.blocks[id];
                    let (kind, class) = if block.is_texture {
                        (ObjectKind::TextureBuffer, b't')
                    } else {
                        (ObjectKind::ConstantBuffer, b'b')
                    };
                    let resource =
                        Resource::new(&self.names[block.name.symbol], Ty::VOID, Origin::Block, block.name.span);
                    let resource = self.add_resource(resource, &block.details, class, (0, 0));
                    let mut open = Some(OpenBlock { resource, fields: Vec::new() });
                    block.members.iter().for_each(|&member| self.declare_uniform(member, &mut open, ""));
                    self.close_block(open, kind);
                }
            }
        }
        [globals, parameters, mixed].into_iter().for_each(|block| self.close_block(block, ObjectKind::ConstantBuffer));
    }

    fn close_block(&mut self, block: Option<OpenBlock>, kind: ObjectKind) {
        let Some(OpenBlock { resource, fields }) = block else { return };
        let name = self.b.resources[resource].name.clone();
        let contents = self.b.types.add_struct(ir::Struct { name, fields });
        self.b.resources[resource].ty = self.b.types.object(ir::Object::new(kind, Access::Read, contents));
    }

    fn spec_constant(&mut self, id: VariableId) {
        let variable = &self.program.variables[id];
        let default = variable.init.map_or(Value::NONE, |init| self.detached(|l| l.value(init)).0);
        let number = variable.details.attributes.number(AttributeKind::ConstantId).unwrap_or(0);
        self.b.spec_constants.push(ir::SpecConstant { name: self.names[variable.name].into(), id: number, default });
        let index = self.b.spec_constants.len() - 1;
        self.homes[id] = Home::Value(self.b.spec_constant(index));
    }

    /// A uniform's initialiser, if reflection reports it. FXC fills each matrix in one column by column.
    fn default_value(&mut self, id: VariableId, ty: Ty) -> Value {
        let init = self.program.variables[id].init.filter(|_| self.options.rules.contains(sema::Rules::DEFAULT_VALUES));
        let value = init.map(|init| self.detached(|l| l.value(init)).0);
        match value.filter(|&it| self.b.is_constant(it) && self.b.ty(it) == ty) {
            Some(value) if self.options.dialect.fxc => by_columns(&mut self.b, value),
            value => value.unwrap_or(Value::NONE),
        }
    }

    /// If the uniform is data and there is no block yet, one named `block_name` is opened.
    fn declare_uniform(&mut self, id: VariableId, block: &mut Option<OpenBlock>, block_name: &str) {
        let variable = &self.program.variables[id];
        let (name, details, mut data) = (&self.names[variable.name], &variable.details, None);
        if self.has_data(variable.ty) {
            let ty = self.data_ty(variable.ty);
            data = Some(if origin(details).is_some() {
                let ty = self.b.types.object(ir::Object::new(ObjectKind::ConstantBuffer, Access::Read, ty));
                (
                    self.add_resource(Resource::new(name, ty, Origin::Variable, variable.span), details, b'b', (0, 0)),
                    None,
                )
            } else {
                let is_loose = block.as_ref().is_none_or(|it| self.b.resources[it.resource].origin == Origin::Globals);
                let block = block.get_or_insert_with(|| {
                    let resource =
                        self.b.resources.push(Resource::new(block_name, Ty::VOID, Origin::Globals, variable.span));
                    OpenBlock { resource, fields: Vec::new() }
                });
                if let Some(place) = details.attributes.get(AttributeKind::GlobalsBinding) {
                    self.b.resources[block.resource].binding = Some((place.numbers[0], place.numbers.get(1).copied()));
                }
                let is_placed = is_loose && block_name != PARAMETERS;
                let register =
                    details.registers.iter().find_map(|it| it.slot.filter(|slot| slot.0 == b'c' && is_placed));
                let pack_offset = details.pack_offset.or(register.map(|slot| slot.1.saturating_mul(16)));
                block.fields.push(ir::Field {
                    pack_offset,
                    default: self.default_value(id, ty),
                    span: variable.span,
                    ..self.field(name, variable.ty, ty, details)
                });
                (block.resource, Some(block.fields.len() as u32 - 1))
            });
        }
        let owner = block.as_ref().map(|it| it.resource).filter(|&it| self.b.resources[it].origin == Origin::Block);
        if let Some(last) = block.as_mut().and_then(|it| it.fields.last_mut()) {
            // FXC starts a register for a struct even if it holds only resources.
            last.ends_register |= self.is_struct(id) && data.is_none() && self.options.dialect.fxc;
        }
        self.homes[id] = Home::Uniform(UniformHome { data, ..self.uniform_resources(id, owner) });
    }

    fn is_struct(&self, id: VariableId) -> bool {
        self.program.types.as_record(self.program.types.innermost(self.program.variables[id].ty)).is_some()
    }

    /// `owner` is the `cbuffer` or `tbuffer` that the uniform stands in.
    fn uniform_resources(&mut self, id: VariableId, owner: Option<ResourceId>) -> UniformHome {
        let (variable, first) = (&self.program.variables[id], self.b.resources.len() as u32);
        if self.program.types.summary(variable.ty).objects {
            self.declare_resources(id, self.names[variable.name].into(), variable.ty, first);
        }
        let first_member = self.is_struct(id).then_some(ResourceId(first));
        for resource in self.b.resources.values_mut().skip(first as usize) {
            (resource.block, resource.first_member) = (owner, first_member);
        }
        UniformHome { data: None, resources: (first, self.b.resources.len() as u32 - first) }
    }

    /// Declares each object and each array of objects, inside a uniform.
    fn declare_resources(&mut self, id: VariableId, name: String, ty: Type, first: u32) {
        let (types, variable) = (&self.program.types, &self.program.variables[id]);
        if !types.summary(ty).objects {
        } else if let Some((element, len)) =
            types.as_array(ty).filter(|_| types.as_record(types.innermost(ty)).is_some())
        {
            if len == 0 || self.resource_count(ty) > MOST_RESOURCES {
                self.b.span = variable.span;
                return self.not_implemented("a very large or unbounded array of structs that hold resources");
            }
            (0..len).for_each(|index| self.declare_resources(id, format!("{name}.{index}"), element, first));
        } else if let Some(record) = types.as_record(ty) {
            for field in &types.records[record].fields {
                let name = if field.is_base { name.clone() } else { format!("{name}.{}", &self.names[field.name]) };
                self.declare_resources(id, name, field.ty, first);
            }
        } else {
            let (array, object) = (self.ty(ty), self.ty(types.innermost(ty)));
            let class_of = |l: &Self, ty| l.b.types.as_object(ty).map_or(b't', ir::Object::class);
            let class = class_of(self, object);
            let earlier = self.b.resources.values().skip(first as usize).map(|it| self.b.types.innermost(it.ty));
            let registers =
                earlier.filter(|it| class_of(self, it.0) == class).fold(0u32, |sum, it| sum.saturating_add(it.1));
            let members = self.b.resources.len() as u32 - first;
            let skipped =
                (if self.options.dialect.allows(Leniency::FlattenedUniforms) { members } else { registers }, members);

            let is_coherent = ty.has(Qualifiers::COHERENT);
            let is_reorder_coherent = ty.has(Qualifiers::REORDER_COHERENT) && !is_coherent;
            let resource = Resource {
                is_coherent,
                is_reorder_coherent,
                ..Resource::new(name, array, Origin::Variable, variable.span)
            };
            let symbol = self.variable_symbol(id).filter(|_| !self.is_struct(id));
            let resource = self.add_resource(resource, &variable.details, class, skipped);
            self.b.symbols.resources.extend(symbol.map(|symbol| (resource, symbol)));
        }
    }

    /// `skipped` counts the registers and bindings that earlier members of the same struct took.
    fn add_resource(&mut self, resource: Resource, details: &Details, class: u8, skipped: (u32, u32)) -> ResourceId {
        let attributes = &details.attributes;
        self.note_requirements(attributes);
        let register = details.registers.iter().find(|it| it.slot.is_none_or(|slot| slot.0 == class));
        let register = register.or(details.registers.first().filter(|it| {
            let is_unplaced =
                resource.name.ends_with(".image") && self.options.dialect.allows(Leniency::UnplacedImages);
            self.options.dialect.allows(Leniency::AnyRegisterClass) && !is_unplaced
                || !resource.name.contains('.') && it.slot.is_some_and(|slot| b"st".contains(&slot.0))
        }));
        let binding = attributes.get(AttributeKind::Binding).map(|it| {
            (
                it.numbers[0].saturating_add(skipped.1),
                it.numbers.get(1).copied().or(attributes.number(AttributeKind::Set)),
            )
        });
        self.b.resources.push(Resource {
            origin: origin(details).unwrap_or(resource.origin),
            register: register.and_then(|it| it.slot).map(|(letter, number)| {
                (if resource.name.contains('.') { class } else { letter }, number.saturating_add(skipped.0))
            }),
            space: attributes.number(AttributeKind::Set).or(register.and_then(|it| it.space)),
            binding,
            counter_binding: attributes.number(AttributeKind::CounterBinding),
            image_format: attributes.text(AttributeKind::ImageFormat).map(str::to_owned),
            input_attachment: attributes.number(AttributeKind::InputAttachmentIndex),
            is_combined: attributes.has(AttributeKind::CombinedImageSampler),
            user_attributes: crate::types::user_attributes(attributes),
            decorations: decorations(attributes),
            ..resource
        })
    }

    pub fn uniform_place(&mut self, home: UniformHome, ty: Type) -> Place {
        let data = home.data.map(|(resource, field)| {
            let handle = self.b.emit(Op::Handle, self.b.resources[resource].ty, &[Value::NONE], resource.0.into());
            let block = self.contents(handle);
            field.map_or(block, |field| self.b.member_pointer(block, field))
        });
        let (first, count) = home.resources;
        let resources: Values =
            (first..first + count).map(|index| self.b.resource_pointer(ResourceId(index))).collect();
        self.split_place(ty, data, &resources)
    }

    /// A pointer to the block of a constant buffer, or to the elements of a structured one.
    pub fn contents(&mut self, handle: Value) -> Value {
        let object = self.b.types.as_object(self.b.ty(handle));
        let ty = match object.map(|it| (it.kind, it.element)) {
            Some((ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer, block)) => block,
            other => self.b.types.array(other.map_or(Ty::UINT, |it| it.1), 0),
        };
        self.b.emit(Op::Contents, ty.pointer(), &[handle], 0)
    }

    pub fn heap_handle(&mut self, ty: Type, index: Value) -> Value {
        let (object, is_coherent) = (self.ty(ty), ty.has(Qualifiers::COHERENT));
        let is_reorder_coherent = ty.has(Qualifiers::REORDER_COHERENT) && !is_coherent;
        let Some(is_sampler) = self.b.types.as_object(object).map(ir::Object::is_sampler) else { return index };
        let resource = *self.heaps.entry((object, is_coherent, is_reorder_coherent)).or_insert_with(|| {
            let name = if is_sampler { "SamplerDescriptorHeap" } else { "ResourceDescriptorHeap" };
            let (array, span) = (self.b.types.array(object, 0), self.b.span);
            self.b.resources.push(Resource {
                is_coherent,
                is_reorder_coherent,
                ..Resource::new(name, array, Origin::Heap, span)
            })
        });
        self.b.emit(Op::Handle, object, &[index], resource.0.into())
    }
}

fn by_columns(b: &mut ir::Builder, constant: Value) -> Value {
    let ty = b.ty(constant);
    if b[constant].op != Op::Composite {
        return constant;
    }
    b.build(ty, |b, row| match b.extract(constant, row) {
        member if !ty.is_matrix() => by_columns(b, member),
        member => b.build(b.ty(member), |b, column| {
            let at = column * ty.rows() + row;
            let source = b.extract(constant, at / ty.columns());
            b.extract(source, at % ty.columns())
        }),
    })
}

fn origin(details: &Details) -> Option<Origin> {
    details.attributes.0.iter().find_map(|attribute| match attribute.kind {
        AttributeKind::PushConstant => Some(Origin::PushConstant),
        AttributeKind::ShaderRecordExt | AttributeKind::ShaderRecordNv => Some(Origin::ShaderRecord),
        _ => None,
    })
}
