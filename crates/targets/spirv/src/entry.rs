//! Entry points: their functions and interfaces, and the operations that belong to a stage.

use base::{HashMap, HashSet};
use ir::{Entry, FunctionId, Op, Space, Stage, SystemValue, Ty, Value};
use spirv::{BuiltIn, Capability, Decoration, ExecutionModel, FunctionControl, Op as Spv, StorageClass};

use crate::assembler::packed;
use crate::instruction::NOTHING;
use crate::{Id, Ids, Writer, ports};

/// What is known of the entry point being written.
#[derive(Default)]
pub struct State<'a> {
    /// `None` in a function that a library exports.
    entry: Option<&'a Entry>,
    pub function: Id,
    pub plan: ports::Plan,
    interface: Vec<Id>,
    in_interface: HashSet<Id>,
    pub has_derivatives: bool,
    pub has_quads: bool,
    /// Built-ins whose every load is volatile, under the memory model.
    pub volatile: Vec<Id>,
    /// For each port of a node.
    pub payloads: Vec<crate::nodes::Payloads>,
    pub is_interlocked: bool,
    pub is_in_interlock: bool,
    /// The functions that it calls. Each entry point has its own copies, which use its own variables.
    callees: HashMap<FunctionId, Id>,
    unwritten: Vec<FunctionId>,
    /// Whether the instruction being written is `precise`.
    pub is_precise: bool,
    pub last_result: Id,
    /// A decoration cannot be repeated.
    pub last_relaxed: Id,
    pub spec_constants: HashMap<usize, Id>,
}

impl State<'_> {
    pub fn stage(&self) -> Stage {
        self.entry.map_or(Stage::Library, |entry| entry.stage)
    }
}

impl<'a> Writer<'a> {
    pub(crate) fn write_module(&mut self) {
        let module = self.module;
        self.require(Capability::Shader);
        module.spirv.extensions.iter().for_each(|name| _ = self.out.extension(name));
        for &number in &module.spirv.capabilities {
            match Capability::from_u32(number) {
                Some(capability) => self.require(capability),
                None => _ = self.out.capability(number),
            }
        }
        if self.has_memory_model() {
            // Its own flag is permission enough.
            if self.version() < 5 {
                self.out.extension("SPV_KHR_vulkan_memory_model");
            }
            self.require(Capability::VulkanMemoryModel);
        }
        for index in 0..module.spec_constants.len() {
            self.spec_constant(index);
        }
        for entry in &module.entries {
            self.write_entry(entry);
        }
        let is_linked = self.options.keeps_exports(module);
        for (id, function) in
            module.functions.iter().filter(|(_, it)| is_linked && it.is_exported && !it.body.is_empty())
        {
            self.begin(None);
            let exported = self.function(id, &function.name);
            self.out.decorate(exported, Decoration::LinkageAttributes, &[&packed(&function.name)[..], &[0]].concat());
            self.require(Capability::Linkage);
        }
        if module.entries.is_empty() {
            self.require(Capability::Linkage);
        }
        self.finish_pointers();
    }

    fn begin(&mut self, entry: Option<&'a Entry>) {
        let spec_constants = std::mem::take(&mut self.entry.spec_constants);
        self.entry = State { entry, spec_constants, ..State::default() };
        self.built_ins.clear();
    }

    fn write_entry(&mut self, entry: &'a Entry) {
        let module = self.module;
        self.begin(Some(entry));
        self.span = entry.span;
        let model = self.execution_model(entry.stage);
        entry.modes.node.iter().for_each(|node| self.declare_node(node));
        self.entry.plan = self.plan_ports(entry);
        let is_ordered =
            |id| module.resources[id].is_used && module.object_of(id).access == ir::Access::RasterizerOrdered;
        self.entry.is_interlocked = entry.stage == Stage::Pixel && module.resources.keys().any(is_ordered);
        for &id in &entry.interface {
            let global = &module.globals[id];
            // Merely declaring these makes a pixel shader run for each sample.
            let is_per_sample = global.io.as_ref().is_some_and(|io| {
                io.system == SystemValue::SampleIndex || io.interpolation.contains(ir::Interpolation::SAMPLE)
            });
            if global.space == Space::TaskPayload && self.options.uses_nvidia_meshes() {
                continue;
            }
            // DXC also keeps every input of a node.
            let is_kept = is_per_sample || self.options.preserve_interface || entry.stage == Stage::Node;
            if global.is_used || global.space != Space::Input || is_kept {
                self.port(self.stand_ins.get(&id).copied().unwrap_or(id));
            }
        }
        if self.options.preserve_bindings {
            module.resources.keys().for_each(|id| self.keep_resource(id));
        }
        self.entry.function = self.function(entry.function, &entry.name);
        self.span = entry.span;
        self.describe_entry(entry.function);
        self.stage_modes(entry);
        entry.modes.node.iter().for_each(|node| self.node_modes(node));
        self.common_modes(entry);
        let name = self.options.entry_name.as_ref().filter(|_| module.entries.len() == 1).unwrap_or(&entry.name);
        let tail = [&packed(name)[..], &self.entry.interface].concat();
        self.check_length(tail.len());
        self.out.entry_points.push_parts(Spv::EntryPoint as u32, &[model as u32, self.entry.function], &tail);
    }

    /// Notes that the entry point uses a global variable.
    pub(crate) fn touch(&mut self, variable: Id, class: StorageClass) {
        let is_listed = self.version() >= 4 || matches!(class, StorageClass::Input | StorageClass::Output);
        if is_listed && self.entry.in_interface.insert(variable) {
            self.entry.interface.push(variable);
        }
    }

    fn execution_model(&mut self, stage: Stage) -> ExecutionModel {
        use Capability::{Geometry, MeshShadingEXT, MeshShadingNV, Shader, Tessellation};
        let rays = self.ray_tracing();
        let (model, capability) = match stage {
            Stage::Vertex => (ExecutionModel::Vertex, Shader),
            Stage::Pixel => (ExecutionModel::Fragment, Shader),
            Stage::Compute | Stage::Library => (ExecutionModel::GLCompute, Shader),
            Stage::Geometry => (ExecutionModel::Geometry, Geometry),
            Stage::Hull => (ExecutionModel::TessellationControl, Tessellation),
            Stage::Domain => (ExecutionModel::TessellationEvaluation, Tessellation),
            Stage::Mesh if self.options.uses_nvidia_meshes() => (ExecutionModel::MeshNV, MeshShadingNV),
            Stage::Amplification if self.options.uses_nvidia_meshes() => (ExecutionModel::TaskNV, MeshShadingNV),
            Stage::Mesh => (ExecutionModel::MeshEXT, MeshShadingEXT),
            Stage::Amplification => (ExecutionModel::TaskEXT, MeshShadingEXT),
            Stage::RayGeneration => (ExecutionModel::RayGenerationKHR, rays),
            Stage::Intersection => (ExecutionModel::IntersectionKHR, rays),
            Stage::AnyHit => (ExecutionModel::AnyHitKHR, rays),
            Stage::ClosestHit => (ExecutionModel::ClosestHitKHR, rays),
            Stage::Miss => (ExecutionModel::MissKHR, rays),
            Stage::Callable => (ExecutionModel::CallableKHR, rays),
            Stage::Node => (ExecutionModel::GLCompute, Capability::ShaderEnqueueAMDX),
        };
        self.require(capability);
        model
    }

    /// Writes a function, and then those that it calls.
    fn function(&mut self, id: FunctionId, name: &str) -> Id {
        let (module, defined) = (self.module, self.out.id());
        self.define_function(id, defined, name, self.entry.is_interlocked);
        while let Some(callee) = self.entry.unwritten.pop() {
            self.define_function(callee, self.entry.callees[&callee], &module.functions[callee].name, false);
        }
        defined
    }

    fn define_function(&mut self, id: FunctionId, defined: Id, name: &str, is_interlocked: bool) {
        let (module, function) = (self.module, &self.module.functions[id]);
        let control = if function.no_inline { FunctionControl::DONT_INLINE } else { FunctionControl::NONE };
        let types = [function.returns].into_iter().chain(function.params.iter().map(|&it| module.ty(it)));
        let types: Ids = types.map(|ty| self.ty(ty)).collect();
        let signature = self.out.type_of(Spv::TypeFunction, &types);
        self.out.name(defined, name);
        self.out.functions.push(Spv::Function, &[types[0], defined, control.bits(), signature]);
        for (param, &ty) in function.params.iter().zip(&types[1..]) {
            self.ids[param.0 as usize] = self.out.id();
            self.out.functions.push(Spv::FunctionParameter, &[ty, self.ids[param.0 as usize]]);
        }
        let label = self.out.id();
        self.out.functions.push(Spv::Label, &[label]);
        self.flow.block = Some(label);
        self.lines.forget();
        self.describe_function(id, defined);
        if if is_interlocked { self.interlocked_body(function.body) } else { self.region(function.body).is_some() } {
            self.leave(None);
        }
        self.forget_since(0);
        self.out.functions.0.append(&mut self.out.locals.0);
        self.out.functions.0.append(&mut self.out.code.0);
        self.out.functions.push(Spv::FunctionEnd, &[]);
    }

    pub(crate) fn call(&mut self, value: Value) -> Id {
        let (inst, callee) = (&self.module[value], FunctionId(self.module[value].imm as u32));
        if self.module.functions[callee].body.is_empty() {
            return self.not_implemented("a call to a function of another library");
        }
        let id = *self.entry.callees.entry(callee).or_insert_with(|| {
            self.entry.unwritten.push(callee);
            self.out.id()
        });
        let mut operands = self.values(self.module.args(value));
        operands.insert(0, id);
        self.op(Spv::FunctionCall, inst.ty, &operands)
    }

    pub(crate) fn leave(&mut self, result: Option<Id>) {
        self.end_interlock();
        self.end_block(if result.is_some() { Spv::ReturnValue } else { Spv::Return }, result.as_slice());
    }

    pub(crate) fn stage_operation(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let can_demote = self.version() >= 6 || self.options.asks_for("SPV_EXT_demote_to_helper_invocation");
        match inst.op {
            Op::Return => {
                let result = args.first().filter(|result| result.is_some()).map(|&result| self.value(result));
                self.leave(result);
            }
            Op::Unreachable => self.end_block(Spv::Unreachable, &[]),
            Op::Discard if can_demote => {
                self.require(Capability::DemoteToHelperInvocation);
                effect!(self, DemoteToHelperInvocation);
            }
            Op::Discard => {
                self.end_interlock();
                self.end_block(Spv::Kill, &[]);
            }
            Op::IsHelperLane if self.entry.stage() != Stage::Pixel => return self.zero(Ty::BOOL),
            Op::IsHelperLane if self.version() >= 6 || !can_demote => {
                return self.read_built_in(BuiltIn::HelperInvocation, Ty::BOOL);
            }
            Op::IsHelperLane => {
                self.require(Capability::DemoteToHelperInvocation);
                return op!(self, IsHelperInvocationEXT, Ty::BOOL);
            }
            Op::EmitVertex if inst.imm == 0 => _ = effect!(self, EmitVertex),
            Op::CutStrip if inst.imm == 0 => _ = effect!(self, EndPrimitive),
            Op::EmitVertex | Op::CutStrip => {
                self.require(Capability::GeometryStreams);
                let stream = self.uint(inst.imm as u32);
                self.effect(
                    if inst.op == Op::EmitVertex { Spv::EmitStreamVertex } else { Spv::EndStreamPrimitive },
                    &[stream],
                );
            }
            Op::SetMeshCounts => self.set_mesh_counts(args),
            _ => self.dispatch_mesh(args),
        }
        NOTHING
    }
}
