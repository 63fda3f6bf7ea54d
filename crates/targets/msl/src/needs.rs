//! What a function needs from outside. Metal has no global variables, so the entry point passes each one down.

use std::collections::BTreeSet;

use base::HashMap;
use bind::metal::Part;
use ir::{FunctionId, GlobalId, ObjectKind, ResourceId, Space, Stage, Ty, Value};
use source::{Expr, Speller, Values};

use crate::Writer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Need {
    Of(Part, ResourceId),
    Global(GlobalId),
    /// A uint or a uint3 with this attribute.
    BuiltIn(&'static str),
    /// The size of the grid that an object function starts.
    Grid,
}

pub const THREAD: Need = Need::BuiltIn("thread_index_in_threadgroup");

#[derive(Default)]
pub struct Needs {
    /// Of the function being written, with those of its callees.
    pub own: BTreeSet<Need>,
    pub of_function: HashMap<FunctionId, Vec<Need>>,
    pub names: HashMap<Need, String>,
}

impl Writer<'_> {
    pub(crate) fn pass_needs(&mut self, callee: FunctionId) -> Vec<Expr> {
        self.needs.of_function[&callee].clone().into_iter().map(|need| self.need(need)).collect()
    }

    pub(crate) fn need(&mut self, need: Need) -> Expr {
        self.needs.own.insert(need);
        Expr::atom(self.name_of(need))
    }

    /// Lets resources and globals keep their names, whatever the locals are called.
    pub(crate) fn name_needs(&mut self) {
        let module = self.module;
        let resources =
            module.resources.iter().filter(|(_, it)| it.is_used).map(|(id, _)| Need::Of(Part::Resource, id));
        let is_own = |it: &ir::Global| it.is_used && matches!(it.space, Space::Workgroup | Space::Private);
        let globals = module.globals.iter().filter(|(_, it)| is_own(it)).map(|(id, _)| Need::Global(id));
        resources.chain(globals).for_each(|need| _ = self.name_of(need));
    }

    pub(crate) fn name_of(&mut self, need: Need) -> String {
        let module = self.module;
        let name = self.needs.names.entry(need).or_insert_with(|| {
            self.unit.names.global(&match need {
                Need::Of(part, id) => {
                    format!("{}{}", module.resources[id].name, ["", "_counter", "_size"][part as usize])
                }
                Need::Global(id) => module.globals[id].name.clone(),
                Need::BuiltIn(attribute) => attribute.to_owned(),
                Need::Grid => "grid".to_owned(),
            })
        });
        name.clone()
    }

    /// The declaration of a need as a function's parameter.
    pub(crate) fn parameter(&mut self, need: Need) -> String {
        let (ty, name) = (self.need_type(need), self.name_of(need));
        match need {
            // An array of resources is passed by reference, from wherever the entry point has it.
            Need::Of(Part::Resource | Part::Counter, id) if self.module.array_length(id) > Some(0) => {
                format!(
                    "{} {ty}& {name}",
                    if self.options.slots.argument_buffers { "constant" } else { "const thread" }
                )
            }
            _ => format!("{ty} {name}"),
        }
    }

    pub(crate) fn need_type(&mut self, need: Need) -> String {
        match need {
            Need::Of(Part::Size, id) if self.module.array_length(id).is_none() => "uint".to_owned(),
            Need::Of(Part::Size, _) => "constant uint*".to_owned(),
            Need::Of(part, id) => match (self.one_of(part, id), self.module.array_length(id)) {
                (one, None) => one,
                (one, Some(0)) => {
                    let wrapper = self.helper("Descriptor", "template <typename T> struct $ {\n    T value;\n};\n");
                    format!("const device {wrapper}<{one}>*")
                }
                (one, Some(count)) => format!("array<{one}, {count}>"),
            },
            Need::BuiltIn(attribute) if attribute.contains("position") || attribute.ends_with("grid") => {
                "uint3".to_owned()
            }
            Need::BuiltIn(_) => "uint".to_owned(),
            Need::Global(id) => format!("{} {}&", self.global_space(id), self.ty(self.module.globals[id].ty)),
            Need::Grid => "thread mesh_grid_properties&".to_owned(),
        }
    }

    /// The type of a resource or counter, or of one in an array of them.
    pub(crate) fn one_of(&mut self, part: Part, id: ResourceId) -> String {
        let (object, count) = (self.module.object_of(id), self.module.array_length(id));
        self.unit.span = self.module.resources[id].span;
        match object.kind {
            _ if part == Part::Counter => "device atomic_uint*".to_owned(),
            ObjectKind::Sampler | ObjectKind::ComparisonSampler => "sampler".to_owned(),
            ObjectKind::Texture(_) | ObjectKind::TypedBuffer => self.texture_type(id, object),
            ObjectKind::AccelerationStructure => "raytracing::instance_acceleration_structure".to_owned(),
            ObjectKind::SubpassInput if count.is_none() => self.ty(object.element),
            ObjectKind::RawBuffer => format!("{} char*", self.space_of(id)),
            _ if object.is_block() && count.is_none() => {
                format!("{} {}&", self.space_of(id), self.ty(self.stored_element(id)))
            }
            _ if object.is_block() || object.is_structured() => self.pointer_to(id),
            ObjectKind::Feedback(_) => self.unit.lacks("feedback texture").to_string(),
            kind => self.unit.not_implemented(format_args!("the resource type {kind:?}")).to_string(),
        }
    }

    pub(crate) fn pointer_to(&mut self, buffer: ResourceId) -> String {
        format!("{} {}*", self.space_of(buffer), self.ty(self.stored_element(buffer)))
    }

    /// The stored type of a buffer's block, or of each element.
    pub(crate) fn stored_element(&self, id: ResourceId) -> Ty {
        let stored = self.module.resources[id].stored.unwrap_or(Ty::UINT);
        self.module.types.as_array(stored).map_or(stored, |array| array.0)
    }

    pub(crate) fn handle(&mut self, handle: Value) -> Expr {
        self.pick(handle, Part::Resource)
    }

    /// The resource that a handle names, or its counter or size.
    pub(crate) fn pick(&mut self, handle: Value, part: Part) -> Expr {
        let Some(id) = self.module.resource_of(handle) else {
            return self.unit.not_implemented("a choice between resources");
        };
        let all = self.need(Need::Of(part, id));
        let Some(count) = self.module.array_length(id) else { return all };
        let one = all.at(self.index(self.module.args(handle)[0], Ty::VOID));
        if count == 0 && part != Part::Size { one.dot("value") } else { one }
    }

    pub(crate) fn space_of(&self, id: ResourceId) -> &'static str {
        match self.module.object_of(id) {
            object if object.kind == ObjectKind::ConstantBuffer => "constant",
            object if !object.is_writable() => "const device",
            _ if self.module.resources[id].is_coherent => "coherent(device) device",
            _ => "device",
        }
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
        let (global, is_mesh) = (&self.module.globals[id], self.stage == Stage::Mesh);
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
