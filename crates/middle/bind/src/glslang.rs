//! Bindings, locations and image formats as glslang chooses them. They are written into the module as if the source
//! had given them.

use base::{HashMap, HashSet, OrderBy, Table};
use ir::{Interpretation, Module, Object, ObjectKind, Op, Origin, Point, Resource, ResourceId, Space, SystemValue};
use layout::{Layouts, Rule};

/// What one `--shift-…-binding` flag applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Sampler,
    Texture,
    Combined,
    Image,
    Uniform,
    Storage,
    Uav,
    Acceleration,
}

#[derive(Clone, Debug, Default)]
pub struct Mapping {
    pub binds_automatically: bool,
    /// `--hlsl-iomap`: classes follow the registers' letters.
    pub by_registers: bool,
    /// Whether each class counts its bindings apart from the others.
    pub counts_classes_apart: bool,
    /// Whether each element of an array takes a binding.
    pub flattens_arrays: bool,
    /// Each with its amount, and the one set that it is for.
    pub shifts: Vec<(Class, u32, Option<u32>)>,
    /// The set of resources that name none.
    pub default_set: u32,
    /// A register such as `t3`, with its set and binding.
    pub placed: Vec<(String, u32, u32)>,
}

/// Far more bindings than a device has, which bounds the search for room.
const MOST_FLATTENED: u32 = 1 << 12;

fn object_of(module: &Module, resource: &Resource) -> Option<Object> {
    module.types.as_object(module.types.innermost(resource.ty).0)
}

impl Mapping {
    /// The resources that reachable code names. For glslang those are live, even if they change no result.
    pub fn live_resources(lowered: &Module) -> HashSet<ResourceId> {
        let naming = lowered.insts.values().filter(|inst| matches!(inst.op, Op::Handle | Op::Resources));
        // Naming a struct names all of its resources, so those are live only if they are used.
        naming
            .map(|inst| ResourceId(inst.imm as u32))
            .filter(|&id| lowered.resources[id].first_member.is_none() && lowered.resources[id].name != ir::MIXED_BLOCK)
            .collect()
    }

    pub fn apply(&self, module: &mut Module, live: &HashSet<ResourceId>, infers_formats: bool) {
        bound_arrays(module);
        self.bind(module, live);
        locate(module);
        place_members(module);
        for id in module.resources.keys().filter(|_| infers_formats) {
            let format = object_of(module, &module.resources[id]).and_then(format_of);
            module.resources[id].image_format = module.resources[id].image_format.take().or(format);
        }
    }

    fn class(&self, object: Object) -> Class {
        match object.kind {
            _ if object.is_sampler() => Class::Sampler,
            ObjectKind::ConstantBuffer => Class::Uniform,
            ObjectKind::AccelerationStructure => Class::Acceleration,
            _ if self.by_registers && object.is_writable() => Class::Uav,
            ObjectKind::SampledTexture(_) if self.shifts.iter().any(|it| it.0 == Class::Combined) => Class::Combined,
            _ if self.by_registers => Class::Texture,
            ObjectKind::Texture(_) | ObjectKind::TypedBuffer if object.is_writable() => Class::Image,
            ObjectKind::Texture(_) | ObjectKind::SampledTexture(_) | ObjectKind::TypedBuffer => Class::Texture,
            ObjectKind::SubpassInput | ObjectKind::SubpassInputMs => Class::Texture,
            _ => Class::Storage,
        }
    }

    fn shift(&self, class: Class, set: u32) -> u32 {
        let last = |set| self.shifts.iter().rfind(|it| (it.0, it.2) == (class, set));
        last(Some(set)).or(last(None)).map_or(0, |it| it.1)
    }

    fn bind(&self, module: &mut Module, live: &HashSet<ResourceId>) {
        // The set, the first binding of its class, and whether it is bound yet.
        let mut plans = Table::<ResourceId, Option<(u32, u32, bool)>>::new();
        let mut shapes = Table::<ResourceId, (u8, u32)>::new();
        let mut taken = HashSet::default();
        for id in module.resources.keys() {
            let Some(object) = object_of(module, &module.resources[id]) else { continue };
            let width = if self.flattens_arrays {
                module.types.innermost(module.resources[id].ty).1.clamp(1, MOST_FLATTENED)
            } else {
                1
            };
            let counter = if self.counts_classes_apart { self.class(object) as u8 } else { 0 };
            shapes[id] = (counter, width);
            let resource = &mut module.resources[id];
            if matches!(resource.origin, Origin::PushConstant | Origin::ShaderRecord | Origin::Heap) {
                continue;
            }
            let register = resource.register.map(|(letter, number)| format!("{}{number}", char::from(letter)));
            let placed = self.placed.iter().find(|it| Some(&it.0) == register.as_ref());
            let set = placed
                .map(|it| it.1)
                .or(resource.binding.and_then(|it| it.1))
                .or(resource.space)
                .unwrap_or(self.default_set);
            let written =
                placed.map(|it| it.2).or(resource.binding.map(|it| it.0)).or(resource.register.map(|it| it.1));
            let base = self.shift(self.class(object), set);
            let binding = written.map(|number| number.saturating_add(base));
            taken.extend(
                binding.into_iter().flat_map(|first| (first..first.saturating_add(width)).map(|it| (counter, set, it))),
            );
            (resource.binding, resource.first_member) = (Some((binding.unwrap_or(0), Some(set))), None);
            plans[id] = Some((set, base, binding.is_some()));
        }
        let mut next_free = |set, base, (counter, width): (u8, u32)| {
            let run = |first: u32| (first..first.saturating_add(width)).map(move |it| (counter, set, it));
            let first = (base..u32::MAX).find(|&first| run(first).all(|it| !taken.contains(&it))).unwrap_or(base);
            taken.extend(run(first));
            if self.binds_automatically { first } else { 0 }
        };
        // Those that name a set choose first.
        let mut order: Vec<_> =
            module.resources.keys().filter(|id| live.contains(id) || module.resources[*id].is_used).collect();
        order.order_by(|&id| module.resources[id].space.is_none());
        for id in order {
            let (Some((set, base, is_bound)), resource) = (plans[id], &mut module.resources[id]) else { continue };
            if !is_bound {
                resource.binding = Some((next_free(set, base, shapes[id]), Some(set)));
            }
            if resource.uses_counter && resource.counter_binding.is_none() {
                resource.counter_binding = Some(next_free(set, base, shapes[id]));
            }
        }
    }
}

/// An array without a length ends at its highest index, if all of them are constant.
fn bound_arrays(module: &mut Module) {
    let mut lengths = HashMap::<ResourceId, Option<u32>>::default();
    for function in module.functions.values() {
        module.walk(function.body, &mut |value| {
            if let Some(id) = module.resource_of(value).filter(|&id| module.resources[id].origin == Origin::Variable) {
                let own = module.bits(module.args(value)[0]).and_then(|index| (index as u32).checked_add(1));
                let length = lengths.entry(id).or_insert(Some(1));
                *length = length.zip(own).map(|(a, b)| a.max(b));
            }
        });
    }
    for id in module.resources.keys() {
        if let (Some((element, 0)), Some(&Some(length))) =
            (module.types.as_array(module.resources[id].ty), lengths.get(&id))
            && module.types.as_object(element).is_some()
        {
            module.resources[id].ty = module.types.array(element, length);
        }
    }
}

/// Whether Vulkan has no built-in for a system value at this point, though Direct3D has.
fn lacks_built_in(io: &ir::StageVariable) -> bool {
    match io.system {
        SystemValue::IsFrontFace => io.point != Point::PixelIn,
        SystemValue::RenderTargetArrayIndex | SystemValue::ViewportArrayIndex | SystemValue::ShadingRate => !matches!(
            io.point,
            Point::VertexOut | Point::DomainOut | Point::GeometryOut | Point::PixelIn | Point::MeshPrimitiveOut
        ),
        _ => false,
    }
}

/// In the order declared, whether used or not. A render target keeps its index, and other outputs follow them all.
fn locate(module: &mut Module) {
    let targets = module
        .globals
        .values()
        .filter_map(|it| it.io.as_deref())
        .filter(|io| io.interpretation == Interpretation::Target);
    let mut next = [0, targets.map(|io| io.index.saturating_add(1)).max().unwrap_or(0)];
    let mut order: Vec<_> = module.entries.iter().flat_map(|entry| entry.interface.clone()).collect();
    order.order_by(|&id| {
        module.globals[id].io.as_ref().is_some_and(|io| io.point == Point::DomainIn && !io.is_parameter)
    });
    for id in order {
        let global = &mut module.globals[id];
        let Some(io) = global.io.as_deref_mut().filter(|io| io.builtin.is_none()) else { continue };
        let is_target = io.interpretation == Interpretation::Target;
        let is_plain = matches!(io.interpretation, Interpretation::Arbitrary | Interpretation::Forbidden);
        if is_plain || io.semantic.is_empty() || lacks_built_in(io) {
            (io.system, io.interpretation) = (SystemValue::Arbitrary, Interpretation::Arbitrary);
        } else if !is_target {
            continue;
        }
        let ty = io.vertex_type(&module.types, global.ty);
        let ((leaf, count), next) = (module.types.innermost(ty), &mut next[usize::from(global.space == Space::Output)]);
        let size = count.saturating_mul(leaf.rows().max(1) * (leaf.columns() * leaf.component().bytes()).div_ceil(16));
        if io.location.is_none() {
            let first = if is_target { io.index } else { *next };
            (io.location, *next) = (Some(first), first.saturating_add(size).max(*next));
        } else if global.space == Space::Output && !io.is_parameter {
            *next = io.location.unwrap_or(0).saturating_add(size).max(*next);
        }
    }
}

/// Loose uniforms follow strict std140, though the members of their structs do not.
fn place_members(module: &mut Module) {
    let blocks = module.resources.values().filter(|it| it.origin == Origin::Globals);
    let mut layouts = Layouts::default();
    for block in blocks.filter_map(|it| object_of(module, it)).collect::<Vec<_>>() {
        let mut next = 0u32;
        for index in 0..module.types.member_count(block.element) as usize {
            let field = module.types.fields_mut(block.element)[index].clone();
            let layout = layouts.of(&module.types, field.ty, field.row_major, Rule::Std140);
            let offset = field.vk_offset.or(field.pack_offset).unwrap_or(next.next_multiple_of(layout.align));
            module.types.fields_mut(block.element)[index].vk_offset = Some(offset);
            next = offset.saturating_add(layout.size).min(u32::MAX / 2);
        }
    }
}

fn format_of(object: Object) -> Option<String> {
    let has_format = object.kind == ObjectKind::TypedBuffer || object.is_writable() && object.dim().is_some();
    let scalar = object.element.component();
    let kind = if scalar.is_float() {
        "f"
    } else if scalar.is_signed() {
        "i"
    } else {
        "ui"
    };
    let channels = ["r", "rg"].get((object.element.columns() as usize).wrapping_sub(1)).unwrap_or(&"rgba");
    (has_format && scalar.bits() <= 32).then(|| format!("{channels}32{kind}"))
}
