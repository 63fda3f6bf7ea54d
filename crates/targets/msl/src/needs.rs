//! What a function needs from outside. Metal has no global variables, so the entry point passes each one down.

use ir::{GlobalId, Object, ObjectKind, ResourceId, Space, Value};
use layout::Rule;

use crate::Writer;
use crate::memory::Place;
use crate::storage::Form;
use crate::versions::Feature;
use source::{Expr, Language};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Need {
    Resource(ResourceId),
    Counter(ResourceId),
    /// The size in bytes of the buffer in each slot, which Metal does not know.
    Sizes,
    /// A buffer's own size among those, or for an array of buffers, where theirs start.
    Size(ResourceId),
    Global(GlobalId),
    /// A uint or a uint3 with this attribute.
    BuiltIn(&'static str),
    /// What an object function passes on, and the size of the grid that it starts.
    Payload,
    Grid,
    /// How many vertices and primitives a mesh has.
    MeshCounts,
}

impl Writer<'_> {
    pub(crate) fn need(&mut self, need: Need) -> Expr {
        self.body.needs.insert(need);
        let name = self.name_of(need);
        self.needed.entry(need).or_insert_with(|| name.clone());
        Expr::atom(name)
    }

    /// Lets resources and globals keep their names, whatever the locals are called.
    pub(crate) fn name_needs(&mut self) {
        let module = self.module;
        let resources = module.resources.iter().filter(|(_, it)| it.is_used).map(|(id, _)| Need::Resource(id));
        let is_own = |it: &ir::Global| it.is_used && matches!(it.space, Space::Workgroup | Space::Private);
        let globals = module.globals.iter().filter(|(_, it)| is_own(it)).map(|(id, _)| Need::Global(id));
        resources.chain(globals).for_each(|need| _ = self.name_of(need));
    }

    fn name_of(&mut self, need: Need) -> String {
        let module = self.module;
        let name = self.need_names.entry(need).or_insert_with(|| {
            self.names.global(&match need {
                Need::Resource(id) => module.resources[id].name.clone(),
                Need::Counter(id) => format!("{}_counter", module.resources[id].name),
                Need::Size(id) => format!("{}_size", module.resources[id].name),
                Need::Sizes => "buffer_sizes".to_owned(),
                Need::Global(id) => module.globals[id].name.clone(),
                Need::BuiltIn(attribute) => attribute.to_owned(),
                Need::Payload => "payload".to_owned(),
                Need::Grid => "grid".to_owned(),
                Need::MeshCounts => "mesh_counts".to_owned(),
            })
        });
        name.clone()
    }

    /// The declaration of a need as a function's parameter.
    pub(crate) fn parameter(&mut self, need: Need) -> String {
        format!("{} {}", self.passed_type(need), self.name_of(need))
    }

    /// An array of resources is passed by reference, from wherever the entry point has it.
    pub(crate) fn passed_type(&mut self, need: Need) -> String {
        let ty = self.need_type(need);
        match need {
            Need::Resource(id) | Need::Counter(id) if self.shape(id).1.is_some_and(|count| count > 0) => {
                format!("{} {ty}&", if self.options.slots.argument_buffers { "constant" } else { "const thread" })
            }
            _ => ty,
        }
    }

    pub(crate) fn need_type(&mut self, need: Need) -> String {
        match need {
            Need::Resource(id) | Need::Counter(id) => match (self.one_of(need), self.shape(id).1) {
                (one, None) => one,
                (one, Some(0)) => {
                    self.require(Feature::ArgumentBuffers);
                    let wrapper = self.helper("Descriptor", "template <typename T> struct $ {\n    T value;\n};\n");
                    format!("const device {wrapper}<{one}>*")
                }
                (one, Some(count)) => format!("array<{one}, {count}>"),
            },
            Need::Size(id) if self.shape(id).1.is_none() => "uint".to_owned(),
            Need::Sizes | Need::Size(_) => "constant uint*".to_owned(),
            Need::BuiltIn(attribute) if attribute.contains("position") || attribute.ends_with("grid") => {
                "uint3".to_owned()
            }
            Need::BuiltIn(_) => "uint".to_owned(),
            Need::Global(id) => {
                let (global, form) = (&self.module.globals[id], self.global_form(id));
                format!("{} {}&", global_space(global.space), self.stored(global.ty, form))
            }
            Need::Payload => format!("object_data {}&", self.ports.payload),
            Need::Grid => "thread mesh_grid_properties&".to_owned(),
            Need::MeshCounts => "threadgroup uint2&".to_owned(),
        }
    }

    /// The type of a resource or counter, or of one in an array of them.
    pub(crate) fn one_of(&mut self, need: Need) -> String {
        let Need::Resource(id) = need else { return "device atomic_uint*".to_owned() };
        let (object, count) = self.shape(id);
        self.span = self.module.resources[id].span;
        match object.kind {
            ObjectKind::Sampler | ObjectKind::ComparisonSampler => "sampler".to_owned(),
            ObjectKind::Texture(_) | ObjectKind::TypedBuffer => self.texture_type(id, object),
            ObjectKind::AccelerationStructure => {
                self.require(Feature::RayQueries);
                "raytracing::instance_acceleration_structure".to_owned()
            }
            ObjectKind::SubpassInput if count.is_none() => {
                self.require(Feature::Subpasses);
                self.ty(object.element)
            }
            ObjectKind::RawBuffer => format!("{} char*", self.space_of(id)),
            kind if is_buffer(kind) => {
                let form = self.buffer_form(object);
                let is_single = count.is_none() && !is_structured(kind);
                format!(
                    "{} {}{}",
                    self.space_of(id),
                    self.stored(object.element, form),
                    if is_single { '&' } else { '*' }
                )
            }
            ObjectKind::Feedback(_) => self.lacks("feedback texture").to_string(),
            kind => self.not_implemented(&format!("the resource type {kind:?}")).to_string(),
        }
    }

    /// The object of a resource, and how many there are if it is an array (0 if unbounded).
    pub(crate) fn shape(&self, id: ResourceId) -> (Object, Option<u32>) {
        let ty = self.module.resources[id].ty;
        let (element, count) = self.module.types.innermost(ty);
        (
            self.module.types.as_object(element).expect("a resource is an object or an array of them"),
            (element != ty).then_some(count),
        )
    }

    pub(crate) fn is_buffer(&self, handle: Value) -> bool {
        is_buffer(self.module.object(handle).kind)
    }

    pub(crate) fn is_structured(&self, handle: Value) -> bool {
        is_structured(self.module.object(handle).kind)
    }

    pub(crate) fn handle(&mut self, handle: Value) -> Expr {
        self.pick(handle, Need::Resource)
    }

    /// The resource that a handle names, or its counter or size.
    pub(crate) fn pick(&mut self, handle: Value, need: fn(ResourceId) -> Need) -> Expr {
        let Some(id) = self.module.resource_of(handle) else {
            return self.not_implemented("a choice between resources");
        };
        let all = self.need(need(id));
        let Some(count) = self.shape(id).1 else { return all };
        let one = all.at(self.index(self.module.args(handle)[0]).expr());
        if count == 0 && need(id) != Need::Size(id) { one.dot("value") } else { one }
    }

    pub(crate) fn space(&mut self, handle: Value) -> &'static str {
        if self.module[handle].op == ir::Op::Handle {
            self.space_of(ResourceId(self.module[handle].imm as u32))
        } else {
            "device"
        }
    }

    fn space_of(&mut self, id: ResourceId) -> &'static str {
        match self.shape(id).0 {
            object if object.kind == ObjectKind::ConstantBuffer => "constant",
            object if !object.is_writable() => "const device",
            _ if self.is_coherent(id) => "coherent(device) device",
            _ => "device",
        }
    }

    pub(crate) fn is_coherent(&mut self, id: ResourceId) -> bool {
        self.module.resources[id].is_coherent.then(|| self.require(Feature::Coherence)).is_some()
    }

    fn buffer_form(&mut self, object: Object) -> Form {
        let rule = if is_structured(object.kind) { Rule::Scalar } else { Rule::Registers };
        self.root_form(object.element, rule, object.row_major)
    }

    /// The block of a constant buffer; for a structured buffer, the pointer, with the form of an element.
    pub(crate) fn contents(&mut self, handle: Value) -> Place {
        let (object, buffer) = (self.module.object(handle), self.handle(handle));
        let is_pointer = !is_structured(object.kind) && self.module.args(handle).first().is_some_and(|it| it.is_some());
        let expr = if is_pointer { Expr::prefix("*", &buffer) } else { buffer };
        Place::new(expr, object.element, self.buffer_form(object), self.space(handle))
    }

    pub(crate) fn function_constant(&mut self, index: usize) -> Expr {
        let constant = &self.module.spec_constants[index];
        let scalar = self.module.ty(constant.default).component();
        let held = if scalar == ir::Scalar::MinF16 { ir::Scalar::F32 } else { scalar };
        let name = Expr::atom(self.declare(format!("constant {index}"), &constant.name, |w, name| {
            let (ty, default) = (w.scalar_name(held), w.literal(held, w.module[constant.default].imm));
            let given = w.names.global(&format!("{name}_given"));
            format!(
                "constant {ty} {given} [[function_constant({})]];\n\
                 constant {ty} {name} = is_function_constant_defined({given}) ? {given} : {default};\n",
                constant.id
            )
        }));
        self.convert(name, ir::Ty::scalar(held), scalar)
    }
}

/// The only outputs that are passed to functions are a mesh shader's.
pub fn global_space(space: Space) -> &'static str {
    match space {
        Space::Workgroup | Space::Output => "threadgroup",
        Space::TaskPayload => "const object_data",
        _ => "thread",
    }
}

fn is_structured(kind: ObjectKind) -> bool {
    matches!(kind, ObjectKind::StructuredBuffer | ObjectKind::AppendBuffer | ObjectKind::ConsumeBuffer)
}

fn is_buffer(kind: ObjectKind) -> bool {
    is_structured(kind)
        || matches!(kind, ObjectKind::RawBuffer | ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer)
}
