//! What a function needs from outside. Metal has no global variables, so the entry point passes each one down.

use std::collections::{BTreeMap, BTreeSet};

use base::HashMap;
use ir::{FunctionId, GlobalId, ObjectKind, ResourceId, Space, Stage, Ty, Value};
use source::{Expr, Speller, Values};

use crate::Writer;
use crate::versions::Feature;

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
    /// The size of the grid that an object function starts.
    Grid,
    /// How many vertices and primitives a mesh has.
    MeshCounts,
}

#[derive(Default)]
pub struct Needs {
    /// Of the function being written.
    pub own: BTreeSet<Need>,
    pub of_function: HashMap<FunctionId, Vec<Need>>,
    pub names: HashMap<Need, String>,
    /// Everything that the entry point must provide, with its name.
    pub all: BTreeMap<Need, String>,
}

impl Writer<'_> {
    pub(crate) fn pass_needs(&mut self, callee: FunctionId) -> Vec<Expr> {
        self.needs.of_function[&callee].clone().into_iter().map(|need| self.need(need)).collect()
    }

    pub(crate) fn need(&mut self, need: Need) -> Expr {
        self.needs.own.insert(need);
        let name = self.name_of(need);
        self.needs.all.entry(need).or_insert_with(|| name.clone());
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
        let name = self.needs.names.entry(need).or_insert_with(|| {
            self.unit.names.global(&match need {
                Need::Resource(id) => module.resources[id].name.clone(),
                Need::Counter(id) => format!("{}_counter", module.resources[id].name),
                Need::Size(id) => format!("{}_size", module.resources[id].name),
                Need::Sizes => "buffer_sizes".to_owned(),
                Need::Global(id) => module.globals[id].name.clone(),
                Need::BuiltIn(attribute) => attribute.to_owned(),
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
            Need::Resource(id) | Need::Counter(id) if self.module.array_length(id).is_some_and(|count| count > 0) => {
                format!("{} {ty}&", if self.options.slots.argument_buffers { "constant" } else { "const thread" })
            }
            _ => ty,
        }
    }

    pub(crate) fn need_type(&mut self, need: Need) -> String {
        match need {
            Need::Resource(id) | Need::Counter(id) => match (self.one_of(need), self.module.array_length(id)) {
                (one, None) => one,
                (one, Some(0)) => {
                    self.require(Feature::ArgumentBuffers);
                    let wrapper = self.helper("Descriptor", "template <typename T> struct $ {\n    T value;\n};\n");
                    format!("const device {wrapper}<{one}>*")
                }
                (one, Some(count)) => format!("array<{one}, {count}>"),
            },
            Need::Size(id) if self.module.array_length(id).is_none() => "uint".to_owned(),
            Need::Sizes | Need::Size(_) => "constant uint*".to_owned(),
            Need::BuiltIn(attribute) if attribute.contains("position") || attribute.ends_with("grid") => {
                "uint3".to_owned()
            }
            Need::BuiltIn(_) => "uint".to_owned(),
            Need::Global(id) => format!("{} {}&", self.global_space(id), self.ty(self.module.globals[id].ty)),
            Need::Grid => "thread mesh_grid_properties&".to_owned(),
            Need::MeshCounts => "threadgroup uint2&".to_owned(),
        }
    }

    /// The type of a resource or counter, or of one in an array of them.
    pub(crate) fn one_of(&mut self, need: Need) -> String {
        let Need::Resource(id) = need else { return "device atomic_uint*".to_owned() };
        let (object, count) = (self.module.object_of(id), self.module.array_length(id));
        self.unit.span = self.module.resources[id].span;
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
            _ if object.is_block() && count.is_none() => {
                format!("{} {}&", self.space_of(id), self.ty(self.stored_element(id)))
            }
            _ if object.is_block() || object.is_structured() => {
                format!("{} {}*", self.space_of(id), self.ty(self.stored_element(id)))
            }
            ObjectKind::Feedback(_) => self.unit.lacks("feedback texture").to_string(),
            kind => self.unit.not_implemented(format_args!("the resource type {kind:?}")).to_string(),
        }
    }

    /// The stored type of a buffer's block, or of each element.
    pub(crate) fn stored_element(&self, id: ResourceId) -> Ty {
        let stored = self.module.resources[id].stored.unwrap_or(Ty::UINT);
        self.module.types.as_array(stored).map_or(stored, |array| array.0)
    }

    pub(crate) fn handle(&mut self, handle: Value) -> Expr {
        self.pick(handle, Need::Resource)
    }

    /// The resource that a handle names, or its counter or size.
    pub(crate) fn pick(&mut self, handle: Value, need: fn(ResourceId) -> Need) -> Expr {
        let Some(id) = self.module.resource_of(handle) else {
            return self.unit.not_implemented("a choice between resources");
        };
        let all = self.need(need(id));
        let Some(count) = self.module.array_length(id) else { return all };
        let one = all.at(self.index(self.module.args(handle)[0], Ty::VOID));
        if count == 0 && need(id) != Need::Size(id) { one.dot("value") } else { one }
    }

    pub(crate) fn space_of(&mut self, id: ResourceId) -> &'static str {
        match self.module.object_of(id) {
            object if object.kind == ObjectKind::ConstantBuffer => "constant",
            object if !object.is_writable() => "const device",
            _ if self.is_coherent(id) => "coherent(device) device",
            _ => "device",
        }
    }

    pub(crate) fn is_coherent(&mut self, id: ResourceId) -> bool {
        self.module.resources[id].is_coherent.then(|| self.require(Feature::Coherence)).is_some()
    }

    pub(crate) fn function_constant(&mut self, index: usize) -> Expr {
        let constant = &self.module.spec_constants[index];
        let scalar = self.module.ty(constant.default).component();
        let held = if scalar == ir::Scalar::MinF16 { ir::Scalar::F32 } else { scalar };
        let name = Expr::atom(self.declare(format!("constant {index}"), &constant.name, |w, name| {
            let (ty, default) = (w.scalar_name(held), w.number(held, w.module[constant.default].imm));
            let given = w.unit.names.global(&format!("{name}_given"));
            format!(
                "constant {ty} {given} [[function_constant({})]];\n\
                 constant {ty} {name} = is_function_constant_defined({given}) ? {given} : {default};\n\n",
                constant.id
            )
        }));
        self.convert(name, ir::Ty::scalar(held), scalar)
    }

    /// The only outputs that are passed to functions are a mesh shader's.
    pub(crate) fn global_space(&self, id: GlobalId) -> &'static str {
        let (global, is_mesh) = (&self.module.globals[id], self.ports.stage == Some(Stage::Mesh));
        match global.space {
            Space::Workgroup => "threadgroup",
            Space::Output if is_mesh => "threadgroup",
            Space::Constant => "constant",
            Space::TaskPayload if is_mesh => "const object_data",
            Space::TaskPayload => "object_data",
            _ if global.io.as_deref().is_some_and(|io| crate::tessellation::is_in_record(io, self.options)) => "device",
            _ => "thread",
        }
    }
}
