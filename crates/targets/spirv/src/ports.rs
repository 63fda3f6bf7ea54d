//! Global variables, and among them the stage's inputs and outputs.

use base::{Code, HashMap};
use ir::{Entry, GlobalId, Interpolation, Op, Point, Scalar, Space, Stage, StageVariable, SystemValue, Ty};
use spirv::{BuiltIn, Capability, Decoration, Op as Spv, StorageClass};

use crate::built_ins::{Shape, built_in_of};
use crate::features::NEVER;
use crate::memory::{Index, Place};
use crate::{Id, Writer};

#[derive(Clone, Copy)]
pub struct Port {
    pub variable: Id,
    pub class: StorageClass,
}

/// Where an entry point's variables go, decided before any is declared.
#[derive(Default)]
pub struct Plan {
    /// Each with its first component.
    pub locations: HashMap<GlobalId, (u32, u32)>,
    /// Inputs that `GetAttributeAtVertex` reads, which are arrays of the three vertices' values.
    per_vertex: Vec<GlobalId>,
}

impl Writer<'_> {
    pub(crate) fn plan_ports(&mut self, entry: &Entry) -> Plan {
        let module = self.module;
        let mut plan = Plan::default();
        let is_located = |&id: &GlobalId| {
            let (global, placing) = (&module.globals[id], [Decoration::Location as u32, Decoration::BuiltIn as u32]);
            global.io.as_deref().is_some_and(|io| built_in_of(io).is_none() && !io.is_indices)
                && !global.decorations.iter().any(|it| placing.contains(&it.decoration))
        };
        let located: Vec<GlobalId> = entry.interface.iter().copied().filter(is_located).collect();
        let (sorts, packs) = (self.options.alphabetical_locations, self.options.pack_locations);
        for (id, place) in bind::vulkan_locations(module, entry.stage, &located, sorts, packs, self.diagnostics) {
            self.placements.locations[id] = Some(place.0);
            plan.locations.insert(self.stand_ins.get(&id).copied().unwrap_or(id), place);
        }
        if entry.stage == Stage::Pixel {
            module.walk(module.functions[entry.function].body, &mut |value| {
                if module[value].op == Op::AttributeAtVertex {
                    plan.per_vertex.extend(module.global_at(module.root(module.args(value)[0])));
                }
            });
        }
        plan
    }

    pub(crate) fn port(&mut self, id: GlobalId) -> Port {
        let port = self.globals[id].unwrap_or_else(|| {
            let global = &self.module.globals[id];
            let span = std::mem::replace(&mut self.span, global.span);
            let port = match &global.io {
                Some(io) => self.stage_variable(id, io),
                None => self.plain_global(id),
            };
            self.apply_decorations(port.variable, &global.decorations);
            if global.io.as_deref().is_none_or(|io| built_in_of(io).is_some() || io.is_indices) {
                self.describe_global(id, port.variable);
            }
            self.span = span;
            self.globals[id] = Some(port);
            port
        });
        self.touch(port.variable, port.class);
        port
    }

    pub(crate) fn global_place(&mut self, id: GlobalId) -> Place {
        let port = self.port(id);
        let mut place = Place::new(port.variable, port.class, self.module.globals[id].ty);
        place.scope =
            (port.class == StorageClass::Workgroup && self.has_memory_model()).then_some(spirv::Scope::Workgroup);
        if self.entry.plan.per_vertex.contains(&id) {
            place.path.push(Index::Constant(0));
        }
        place
    }

    fn plain_global(&mut self, id: GlobalId) -> Port {
        let global = &self.module.globals[id];
        let class = match global.space {
            _ if let Some(&number) = self.module.spirv.storage_classes.get(&id) => StorageClass::from_u32(number)
                .unwrap_or_else(|| {
                    self.fail(Code::Attribute, format_args!("{number} is not a storage class"));
                    StorageClass::Private
                }),
            Space::TaskPayload => StorageClass::TaskPayloadWorkgroupEXT,
            Space::Workgroup => StorageClass::Workgroup,
            Space::Input => StorageClass::Input,
            Space::Output => StorageClass::Output,
            Space::RayPayload => StorageClass::RayPayloadKHR,
            Space::IncomingRayPayload => StorageClass::IncomingRayPayloadKHR,
            Space::HitAttribute => StorageClass::HitAttributeKHR,
            Space::CallableData => StorageClass::CallableDataKHR,
            Space::IncomingCallableData => StorageClass::IncomingCallableDataKHR,
            _ => StorageClass::Private,
        };
        let ty = self.ty(global.ty);
        let initializer = (global.init.is_some() && class == StorageClass::Private).then(|| self.value(global.init));
        let variable = self.variable(class, ty, initializer, &global.name);
        if matches!(global.space, Space::RayPayload | Space::CallableData)
            && self.ray_tracing() == Capability::RayTracingNV
            && !self.module.spirv.storage_classes.contains_key(&id)
        {
            self.out.decorate(variable, Decoration::Location, &[id.0]);
        }
        Port { variable, class }
    }

    fn stage_variable(&mut self, id: GlobalId, io: &StageVariable) -> Port {
        let module = self.module;
        let global = &module.globals[id];
        let class = if global.space == Space::Input { StorageClass::Input } else { StorageClass::Output };
        if io.is_indices {
            return self.indices(global.ty);
        }
        let (port, is_new) = match built_in_of(io) {
            Some((built_in, shape)) => self.built_in_variable(id, io, class, built_in, shape),
            None => (self.located_variable(id, io, class), true),
        };
        if !is_new {
            return port;
        }
        let is_patch = matches!(io.point, Point::PatchOut | Point::DomainIn)
            && !matches!(io.system, SystemValue::DomainLocation | SystemValue::PrimitiveId | SystemValue::ViewId);
        if is_patch {
            self.out.decorate(port.variable, Decoration::Patch, &[]);
        }
        if io.point == Point::MeshPrimitiveOut {
            self.out.decorate(port.variable, Decoration::PerPrimitiveEXT, &[]);
        }
        if io.stream > 0 {
            self.require(Capability::GeometryStreams);
            self.out.decorate(port.variable, Decoration::Stream, &[io.stream]);
        }
        if io.is_precise && class == StorageClass::Output && io.system == SystemValue::Position {
            self.out.decorate(port.variable, Decoration::Invariant, &[]);
        }
        if self.options.reflect {
            self.require_extension("SPV_GOOGLE_hlsl_functionality1", NEVER);
            self.out.decorations.push_text(
                Spv::DecorateString,
                &[port.variable, Decoration::UserSemantic as u32],
                &io.spelling,
            );
        }
        port
    }

    fn located_variable(&mut self, id: GlobalId, io: &StageVariable, class: StorageClass) -> Port {
        let declared = self.module.globals[id].ty;
        let leaf = self.module.types.innermost(declared).0;
        let mut ty = self.ty(declared);
        let is_per_vertex = self.entry.plan.per_vertex.contains(&id);
        if is_per_vertex {
            ty = self.array_type(ty, 3, 0);
        }
        let prefix = if class == StorageClass::Input { "in.var." } else { "out.var." };
        let variable = self.variable(class, ty, None, &[prefix, &io.spelling].concat());
        if let Some(&(location, component)) = self.entry.plan.locations.get(&id) {
            self.out.decorate(variable, Decoration::Location, &[location]);
            if component > 0 || io.piece.is_some() && self.options.pack_locations {
                self.out.decorate(variable, Decoration::Component, &[component]);
            }
        }
        if let Some(index) = io.blend_index {
            self.out.decorate(variable, Decoration::Index, &[index]);
        }
        if is_per_vertex {
            self.require(Capability::FragmentBarycentricKHR);
            self.out.decorate(variable, Decoration::PerVertexKHR, &[]);
        }
        if self.holds_bits(leaf, 16) {
            self.require(Capability::StorageInputOutput16);
        }
        self.relax(variable, leaf);
        if matches!(io.point, Point::PixelIn | Point::VertexOut | Point::MeshOut) {
            // On an output it means nothing, but DXC marks the integers that are in no array and are no parameter.
            let must_be_flat = match io.point {
                Point::PixelIn => !leaf.component().is_float() || leaf.component() == Scalar::F64,
                _ if self.options.is_glslang => false,
                _ => {
                    !leaf.component().is_float()
                        && leaf == io.vertex_type(&self.module.types, declared)
                        && !(io.is_parameter && io.point == Point::VertexOut)
                }
            };
            self.interpolate(variable, if must_be_flat { Interpolation::FLAT } else { io.interpolation });
        }
        Port { variable, class }
    }

    fn interpolate(&mut self, variable: Id, modes: Interpolation) {
        for (mode, decoration) in [
            (Interpolation::FLAT, Decoration::Flat),
            (Interpolation::NO_PERSPECTIVE, Decoration::NoPerspective),
            (Interpolation::CENTROID, Decoration::Centroid),
            (Interpolation::SAMPLE, Decoration::Sample),
        ] {
            if modes.contains(mode) {
                self.out.decorate(variable, decoration, &[]);
            }
        }
        if modes.contains(Interpolation::SAMPLE) {
            self.require(Capability::SampleRateShading);
        }
    }

    fn built_in_variable(
        &mut self,
        id: GlobalId,
        io: &StageVariable,
        class: StorageClass,
        built_in: BuiltIn,
        shape: Shape,
    ) -> (Port, bool) {
        let ty = self.ty(self.module.globals[id].ty);
        let (variable, is_new) = self.built_in(built_in, class, ty, shape.0);
        if is_new && io.point == Point::PixelIn && shape.0.component().is_float() {
            self.interpolate(variable, io.interpolation & (Interpolation::CENTROID | Interpolation::SAMPLE));
        }
        (Port { variable, class }, is_new)
    }

    /// A mesh shader's indices.
    fn indices(&mut self, declared: Ty) -> Port {
        let (class, primitive) = (StorageClass::Output, self.module.types.innermost(declared).0);
        let built_in = match primitive.columns() {
            _ if self.options.uses_nvidia_meshes() => BuiltIn::PrimitiveIndicesNV,
            1 => BuiltIn::PrimitivePointIndicesEXT,
            2 => BuiltIn::PrimitiveLineIndicesEXT,
            _ => BuiltIn::PrimitiveTriangleIndicesEXT,
        };
        let ty = self.ty(declared);
        Port { variable: self.built_in(built_in, class, ty, primitive).0, class }
    }
}
