//! The entry point's arguments and their slots, and the variables that it declares for its callees.

use std::collections::BTreeMap;

use base::OrderBy;
use base::{Code, HashMap};
use bind::{MetalSlots, Table};
use ir::{Access, Claim, GlobalId, Origin, Owner, ResourceId, Space, Stage};

use crate::Writer;
use crate::needs::Need;
use crate::types::{is_native_matrix, size_of_value};
use crate::versions::Feature;
use source::{Speller, Values, list};

/// On every GPU of Apple's own.
const THREADGROUP_BYTES: u64 = 32 << 10;
const READ_WRITE_TEXTURES: u32 = 8;

/// Where the size of each buffer is among all the sizes.
type SizeIndices = HashMap<ResourceId, u32>;

/// What the entry point takes, declares first, and says of itself.
#[derive(Default)]
pub struct Arguments {
    pub parameters: Vec<String>,
    pub prologue: Vec<String>,
    /// Each with its table and first slot.
    pub listing: Vec<(Table, u32, String)>,
}

impl Arguments {
    pub fn list(&mut self, table: Table, first: u32, place: &str, count: u32, what: &str) {
        let times = if count > 1 { format!(" x {count}") } else { String::new() };
        self.listing.push((table, first, format!("// {}({first}){place}{times}: {what}\n", table.name())));
    }
}

fn holds_matrix(types: &ir::Types, ty: ir::Ty) -> bool {
    let leaf = types.innermost(ty).0;
    is_native_matrix(leaf)
        || types.as_struct(leaf).is_some_and(|it| it.fields.iter().any(|field| holds_matrix(types, field.ty)))
}

/// The table of an argument buffer's entries, after Metal's three.
const ARGUMENTS: u8 = 3;

impl Need {
    fn owner(self) -> Option<Owner> {
        match self {
            Need::Resource(id) => Some(Owner::Resource(id)),
            Need::Counter(id) => Some(Owner::Counter((id, None))),
            _ => None,
        }
    }
}

impl Writer<'_> {
    pub(crate) fn arguments(&mut self) -> Arguments {
        let (module, mut it) = (self.module, Arguments::default());
        let Some(mut slots) = self.unit.diagnostics.take(MetalSlots::new(module, &self.options.slots)) else {
            return it;
        };
        let sized = self.needs.all.keys().filter_map(|need| if let Need::Size(id) = *need { Some(id) } else { None });
        let sized: Vec<ResourceId> = sized.collect();
        sized.iter().for_each(|&id| _ = self.need(Need::Resource(id)));
        self.check_limits();

        let mut needed = self.needs.all.clone();
        let mut sizes = if self.options.slots.argument_buffers {
            self.number_sizes(&slots, &sized)
        } else {
            SizeIndices::default()
        };
        if self.options.slots.argument_buffers {
            self.argument_buffers(&mut it, &mut slots, &mut needed, &sizes);
        }
        self.heaps(&mut it, &mut slots, &mut needed, &mut sizes);
        for (need, name) in needed {
            match need {
                Need::Resource(id) if let Some(attachment) = module.resources[id].input_attachment => {
                    it.parameters.push(format!("{} [[color({attachment})]]", self.parameter(need)));
                }
                Need::Resource(id) => {
                    sizes.extend(self.slotted(&mut it, &mut slots, need, &name).map(|first| (id, first)))
                }
                Need::Counter(_) => _ = self.slotted(&mut it, &mut slots, need, &name),
                Need::Sizes | Need::Size(_) => {}
                Need::BuiltIn(attribute) => it.parameters.push(format!("{} [[{attribute}]]", self.parameter(need))),
                Need::Grid => it.parameters.push(format!("mesh_grid_properties {name}")),
                Need::MeshCounts => it.prologue.push(format!("threadgroup uint2 {name};")),
                Need::Global(id) => self.provide_global(&mut it, id, &name),
            }
        }
        // Bounds checks move no other slot.
        let is_measured = sized.iter().any(|id| self.survey.measured.contains(id));
        self.provide_sizes(&mut it, &mut slots, if is_measured { &sized } else { &[] }, &sizes);
        for (parameter, what) in std::mem::take(&mut self.ports.buffers) {
            if let Some(slot) = self.unit.diagnostics.take(slots.next(Table::Buffer, 1, self.unit.span)) {
                let slot = self.added_buffer(&what, slot);
                it.parameters.push(format!("{parameter} [[buffer({slot})]]"));
                it.list(Table::Buffer, slot, "", 1, &what);
            }
        }
        self.provide_sizes(&mut it, &mut slots, if is_measured { &[] } else { &sized }, &sizes);
        it
    }

    fn provide_sizes(
        &mut self,
        it: &mut Arguments,
        slots: &mut MetalSlots,
        sized: &[ResourceId],
        indices: &SizeIndices,
    ) {
        if sized.is_empty() {
            return;
        }
        let all = self.need(Need::Sizes);
        let Ok(slot) = slots.next(Table::Buffer, 1, self.unit.span) else {
            let why = "no buffer slot is left for the sizes of buffers; free one, or pass -msl-no-bounds-checks";
            return drop(self.unit.fail(Code::Metal, format_args!("{why}")));
        };
        let slot = self.added_buffer("buffer sizes", slot);
        self.placements.sizes = Some(slot);
        it.list(Table::Buffer, slot, "", 1, "buffer sizes");
        it.parameters.push(format!("{} [[buffer({slot})]]", self.parameter(Need::Sizes)));
        for &id in sized {
            let index = indices.get(&id).copied().unwrap_or(0);
            self.placements.size_indices[id] = Some(index);
            let own = match self.module.array_length(id) {
                None => format!("{all}[{index}]"),
                Some(0) => format!("{all} + {all}[{index}]"),
                Some(_) => format!("{all} + {index}"),
            };
            it.prologue.push(format!("{} = {own};", self.parameter(Need::Size(id))));
        }
    }

    /// With argument buffers the sizes are numbered in the order of the entries, those that the source asks for first.
    fn number_sizes(&self, slots: &MetalSlots, sized: &[ResourceId]) -> SizeIndices {
        let mut order: Vec<ResourceId> =
            slots.spaces().into_values().flatten().filter(|id| sized.binary_search(id).is_ok()).collect();
        order.sort_by_key(|id| !self.survey.measured.contains(id));
        let (mut indices, mut next) = (SizeIndices::default(), 0u32);
        for id in order {
            indices.insert(id, next);
            next = next.saturating_add(slots.needs(id).1);
        }
        indices
            .extend(sized.iter().filter(|&&id| self.module.resources[id].origin == Origin::Heap).map(|&id| (id, next)));
        indices
    }

    /// Refuses what Apple's compiler or driver would, where a message can still name the cause.
    fn check_limits(&mut self) {
        let (module, mut bytes, mut textures) = (self.module, 0, 0);
        for need in self.needs.all.keys().copied().collect::<Vec<_>>() {
            match need {
                Need::Global(id) => {
                    let (global, before) = (&module.globals[id], bytes);
                    bytes += match global.space {
                        Space::Workgroup => layout::Layouts::default()
                            .of(&module.types, global.ty, true, layout::Rule::Scalar)
                            .size
                            .into(),
                        Space::Output => size_of_value(&module.types, global.ty),
                        _ => 0,
                    };
                    self.unit.span = global.span;
                    if before <= THREADGROUP_BYTES && bytes > THREADGROUP_BYTES {
                        self.unit.lacks(
                            "room for this: a thread group has 32 KB, for shared variables and a mesh's outputs",
                        );
                    }
                    if global.space == Space::Workgroup && holds_matrix(&module.types, global.ty) {
                        self.require(Feature::SharedMatrices);
                    }
                }
                Need::Resource(id) if self.is_read_and_written(id) && !self.options.slots.argument_buffers => {
                    let before = textures;
                    textures = self.module.array_length(id).unwrap_or(1).saturating_add(textures);
                    self.unit.span = module.resources[id].span;
                    if before <= READ_WRITE_TEXTURES && textures > READ_WRITE_TEXTURES {
                        self.unit.lacks(
                            "slots for more than 8 textures that are both read and written; try -msl-argument-buffers",
                        );
                    }
                }
                _ => {}
            }
        }
        self.unit.span = module.entries[0].span;
    }

    fn provide_global(&mut self, it: &mut Arguments, id: GlobalId, name: &str) {
        let global = &self.module.globals[id];
        let ty = self.ty(global.ty);
        if global.space == Space::Workgroup && !self.ports.stage.is_some_and(Stage::has_thread_groups) {
            self.unit.lacks("threadgroup memory in this stage");
        }
        match global.space {
            Space::TaskPayload => it.parameters.push(format!("{} [[payload]]", self.parameter(Need::Global(id)))),
            Space::Workgroup | Space::Output => it.prologue.push(format!("threadgroup {ty} {name};")),
            _ if global.init.is_some() => it.prologue.push(format!("{ty} {name} = {};", self.constant(global.init))),
            _ => it.prologue.push(format!("{ty} {name};")),
        }
    }

    /// Adds something that has slots of its own, and returns the first.
    fn slotted(&mut self, it: &mut Arguments, slots: &mut MetalSlots, need: Need, name: &str) -> Option<u32> {
        let ((table, count), first) = match need {
            Need::Resource(id) => (slots.needs(id), slots.place(id)),
            Need::Counter(id) => {
                let count = slots.needs(id).1;
                ((Table::Buffer, count), slots.next(Table::Buffer, count, self.module.resources[id].span))
            }
            _ => return None,
        };
        let first = self.unit.diagnostics.take(first)?;
        let first = self.placements.claim(self.module, table.claim(need.owner()?, first, count));
        self.record_place(need, (0, first));
        it.list(table, first, "", count, &self.describe(need));
        let is_array = matches!(need, Need::Resource(id) | Need::Counter(id) if self.module.array_length(id).is_some_and(|count| count > 0));
        let ordering = self.ordering(need).map_or(String::new(), |it| format!(", {it}"));
        if table != Table::Buffer || !is_array {
            it.parameters.push(format!("{} {name} [[{}({first}){ordering}]]", self.need_type(need), table.name()));
            return Some(first);
        }
        // Metal takes no array of buffers, so each is an argument of its own.
        let one = self.one_of(need);
        let names: Vec<_> = (0..count).map(|at| self.unit.names.global(&format!("{name}_{at}"))).collect();
        it.parameters
            .extend((first..).zip(&names).map(|(slot, name)| format!("{one} {name} [[buffer({slot}){ordering}]]")));
        it.prologue.push(format!("{} {name} = {{{}}};", self.need_type(need), list(names)));
        Some(first)
    }

    /// Each heap is one buffer of descriptors, whatever types are read from it.
    fn heaps(
        &mut self,
        it: &mut Arguments,
        slots: &mut MetalSlots,
        needed: &mut BTreeMap<Need, String>,
        sizes: &mut SizeIndices,
    ) {
        let module = self.module;
        for (is_sampler, heap) in [(false, "ResourceDescriptorHeap"), (true, "SamplerDescriptorHeap")] {
            let is_view = |need: &Need, _: &mut String| matches!(*need, Need::Resource(id) if module.resources[id].origin == Origin::Heap && self.module.object_of(id).is_sampler() == is_sampler);
            let views: Vec<_> = needed.extract_if(.., is_view).collect();
            let Some(slot) =
                views.first().and_then(|_| self.unit.diagnostics.take(slots.next(Table::Buffer, 1, self.unit.span)))
            else {
                continue;
            };
            let slot = self.added_buffer(heap, slot);
            let name = self.unit.names.global(if is_sampler { "sampler_heap" } else { "resource_heap" });
            it.parameters.push(format!("const device void* {name} [[buffer({slot})]]"));
            let ids = views.iter().filter_map(|(need, _)| if let Need::Resource(id) = *need { Some(id) } else { None });
            let size =
                ids.clone().find_map(|id| sizes.get(&id)).map_or(String::new(), |index| format!(", size {index}"));
            ids.for_each(|id| _ = sizes.entry(id).or_insert(slot));
            it.list(Table::Buffer, slot, "", 1, &format!("{heap}, an argument buffer of descriptors{size}"));
            for (need, view) in views {
                self.record_place(need, (0, slot));
                let ty = self.need_type(need);
                it.prologue.push(format!("{ty} {view} = ({ty}){name};"));
            }
        }
    }

    /// Moves the resources of each space into a struct. Every declared one has its entries, so that an edit to the
    /// code moves none of them.
    fn argument_buffers(
        &mut self,
        it: &mut Arguments,
        slots: &mut MetalSlots,
        needed: &mut BTreeMap<Need, String>,
        sizes: &SizeIndices,
    ) {
        for (space, members) in slots.spaces() {
            let counters = members.iter().map(|&id| Need::Counter(id)).filter(|it| needed.contains_key(it));
            let members: Vec<Need> = members.iter().map(|&id| Need::Resource(id)).chain(counters).collect();
            if !members.iter().any(|member| needed.contains_key(member)) {
                continue;
            }
            self.require(Feature::ArgumentBuffers);
            let Some(slot) = self.unit.diagnostics.take(slots.of_space(space, self.unit.span)) else { continue };
            let slot = self.added_buffer(&format!("space {space}"), slot);
            let (buffer, mut fields, mut end) = (self.unit.names.global(&format!("space{space}")), Vec::new(), 0u32);
            for (entry, count, need) in self.entries(slots, space, &members) {
                let (Need::Resource(id) | Need::Counter(id)) = need else { continue };
                if entry > end {
                    fields.push(format!("ulong {}[{}];", self.unit.names.global("unused"), entry - end));
                }
                if let Some(name) = needed.remove(&need) {
                    let (ty, ordering) = (self.need_type(need), self.ordering(need).map(|it| format!(" [[{it}]]")));
                    let (held, read) =
                        ty.strip_suffix('&').map_or((ty.clone(), ""), |block| (format!("{block}*"), "*"));
                    fields.push(format!("{held} {name}{};", ordering.unwrap_or_default()));
                    it.prologue.push(format!("{} = {read}{buffer}.{name};", self.parameter(need)));
                    let mut what = self.describe(need);
                    what.extend(
                        sizes.get(&id).filter(|_| need == Need::Resource(id)).map(|index| format!(", size {index}")),
                    );
                    it.list(Table::Buffer, slot, &format!("[{entry}]"), count, &what);
                    self.record_place(need, (slot, entry));
                } else {
                    let name = self.unit.names.global(&format!("unused_{}", self.module.resources[id].name));
                    fields.push(if count > 1 { format!("ulong {name}[{count}];") } else { format!("ulong {name};") });
                }
                end = entry.saturating_add(count);
            }
            let record = self.declare_struct(&buffer, &fields);
            it.parameters.push(format!("constant {record}& {buffer} [[buffer({slot})]]"));
        }
    }

    /// The first entry of each member of an argument buffer, and how many it takes, in order.
    fn entries(&mut self, slots: &MetalSlots, space: u32, members: &[Need]) -> Vec<(u32, u32, Need)> {
        let (mut entries, mut next) = (Vec::new(), 0u32);
        for &need in members {
            let (Need::Resource(id) | Need::Counter(id), Some(owner)) = (need, need.owner()) else { continue };
            let count = slots.needs(id).1;
            let claim = Claim { table: ARGUMENTS, ..Claim::new(owner, (space, next), count) };
            entries.push((self.placements.claim(self.module, claim), count, need));
            next = next.saturating_add(count);
        }
        entries.order_by(|it| it.0);
        entries
    }

    fn added_buffer(&mut self, name: &str, slot: u32) -> u32 {
        self.placements.claim(self.module, Table::Buffer.claim(Owner::named(name), slot, 1))
    }

    fn record_place(&mut self, need: Need, place: (u32, u32)) {
        match need {
            Need::Resource(id) => self.placements.resources[id] = Some(place),
            Need::Counter(id) => self.placements.counters[id] = Some(place),
            _ => {}
        }
    }

    /// The attribute of a rasterizer-ordered view.
    fn ordering(&mut self, need: Need) -> Option<&'static str> {
        let Need::Resource(id) = need else { return None };
        let (object, count) = (self.module.object_of(id), self.module.array_length(id));
        let is_ordered = object.access == Access::RasterizerOrdered && self.ports.stage == Some(Stage::Pixel);
        if is_ordered && count == Some(0) {
            self.unit.not_implemented("an unbounded array of rasterizer-ordered views");
        }
        is_ordered.then_some("raster_order_group(0)")
    }

    /// As the comment at the top names it.
    fn describe(&self, need: Need) -> String {
        match need {
            Need::Resource(id) => self.describe_resource(id),
            Need::Counter(id) => format!("counter of {}", self.describe_resource(id)),
            _ => String::new(),
        }
    }

    fn describe_resource(&self, id: ResourceId) -> String {
        let resource = &self.module.resources[id];
        let mut text = resource.name.replace(|letter: char| !letter.is_ascii_graphic() || letter == '\\', "_");
        if let Some((class, index)) = resource.register {
            text += &format!(", register({}{index}, space{})", class as char, resource.space.unwrap_or(0));
        }
        if resource.origin == Origin::PushConstant {
            text += ", push constants";
        }
        if self.module.array_length(id) == Some(0) {
            text += ", an argument buffer of descriptors";
        }
        text
    }
}
