//! The entry point's arguments, and the variables that it declares for its callees.

use bind::metal::{Argument, Entry, HEAPS, Holds, Part, SIZES, Table, Wanted};
use ir::{Access, Origin, ResourceId, Space, Stage};
use source::{Speller, Values, as_comment, list};
use validate::metal::Feature;

use crate::Writer;
use crate::needs::Need;

/// What the entry point takes, declares first, and says of itself.
#[derive(Default)]
pub struct Arguments {
    pub parameters: Vec<String>,
    pub prologue: Vec<String>,
    /// Each with its table and first slot.
    pub listing: Vec<(Table, u32, String)>,
}

impl Arguments {
    fn list(&mut self, table: Table, first: u32, place: &str, count: u32, what: &str) {
        let times = if count > 1 { format!(" x {count}") } else { String::new() };
        self.listing.push((table, first, format!("// {}({first}){place}{times}: {what}\n", table.name())));
    }

    fn add_buffer(&mut self, parameter: &str, slot: u32, what: &str) {
        self.parameters.push(format!("{parameter} [[buffer({slot})]]"));
        self.list(Table::Buffer, slot, "", 1, what);
    }
}

impl Writer<'_> {
    pub(crate) fn arguments(&mut self) -> Arguments {
        let (mut it, needs) = (Arguments::default(), std::mem::take(&mut self.needs.own));
        let (mut parts, mut globals) = (Vec::new(), Vec::new());
        for &need in &needs {
            match need {
                Need::Of(part, id) => parts.push((part, id)),
                Need::Global(id) => globals.push(id),
                _ => {}
            }
        }
        self.unit.check(validate::metal::threadgroup_memory(self.module, &globals, &mut self.versions));
        let planned = self.plan(&parts);
        // What the source does not declare comes last.
        let declared = planned.partition_point(|it| !matches!(it.holds, Holds::Sizes(_) | Holds::Added(_)));
        planned[..declared].iter().for_each(|argument| self.add_argument(&mut it, argument));
        needs.into_iter().for_each(|need| self.provide(&mut it, need));
        planned[declared..].iter().for_each(|argument| self.add_argument(&mut it, argument));
        it
    }

    fn plan(&mut self, parts: &[(Part, ResourceId)]) -> Vec<Argument> {
        let (uses, slots) = (&self.survey.uses, &self.options.slots);
        let is_read_write = |id| uses[id].reads && uses[id].writes && !slots.argument_buffers;
        self.unit.check(validate::metal::resources(self.module, parts, &is_read_write, &mut self.versions));
        let added: Vec<&str> = self.ports.buffers.iter().map(|(_, what)| what.as_str()).collect();
        let wanted = Wanted { parts, measured: &self.survey.measured, added: &added };
        let planned = bind::metal::arguments(self.module, slots, wanted, self.placements);
        self.unit.diagnostics.take(planned).unwrap_or_default()
    }

    /// What takes no slot.
    fn provide(&mut self, it: &mut Arguments, need: Need) {
        let name = self.name_of(need);
        match need {
            Need::Of(..) => {}
            Need::BuiltIn(attribute) => it.parameters.push(format!("{} [[{attribute}]]", self.parameter(need))),
            Need::Grid => it.parameters.push(format!("mesh_grid_properties {name}")),
            Need::Global(id) => {
                let &ir::Global { ty, space, init, .. } = &self.module.globals[id];
                let ty = self.ty(ty);
                match space {
                    Space::TaskPayload => it.parameters.push(format!("{} [[payload]]", self.parameter(need))),
                    Space::Workgroup | Space::Output => it.prologue.push(format!("threadgroup {ty} {name};")),
                    _ if init.is_some() => it.prologue.push(format!("{ty} {name} = {};", self.constant(init))),
                    _ => it.prologue.push(format!("{ty} {name};")),
                }
            }
        }
    }

    fn add_argument(&mut self, it: &mut Arguments, &Argument { table, slot, ref holds }: &Argument) {
        match *holds {
            Holds::Own(part, id, count) => {
                it.list(table, slot, "", count, &self.describe(part, id));
                self.own_slots(it, (part, id), table, slot);
            }
            Holds::Attachment(id) => {
                it.parameters.push(format!("{} [[color({slot})]]", self.parameter(Need::Of(Part::Resource, id))))
            }
            Holds::Space(space, ref entries) => self.argument_buffer(it, space, slot, entries),
            Holds::Heap { is_sampler, ref views } => {
                let name = self.unit.names.global(if is_sampler { "sampler_heap" } else { "resource_heap" });
                let size = views.iter().find_map(|&id| self.size_note(id)).unwrap_or_default();
                let what = format!("{}, an argument buffer of descriptors{size}", HEAPS[usize::from(is_sampler)]);
                it.add_buffer(&format!("const device void* {name}"), slot, &what);
                for view in views.iter().map(|&id| Need::Of(Part::Resource, id)) {
                    let ty = self.need_type(view);
                    it.prologue.push(format!("{ty} {} = ({ty}){name};", self.name_of(view)));
                }
            }
            Holds::Sizes(ref indices) => {
                let all = self.unit.names.global("buffer_sizes");
                it.add_buffer(&format!("constant uint* {all}"), slot, SIZES);
                for &(id, index) in indices {
                    let own = match self.module.array_length(id) {
                        None => format!("{all}[{index}]"),
                        Some(0) => format!("{all} + {all}[{index}]"),
                        Some(_) => format!("{all} + {index}"),
                    };
                    it.prologue.push(format!("{} = {own};", self.parameter(Need::Of(Part::Size, id))));
                }
            }
            Holds::Added(index) => it.add_buffer(&self.ports.buffers[index].0, slot, &self.ports.buffers[index].1),
        }
    }

    fn own_slots(&mut self, it: &mut Arguments, (part, id): (Part, ResourceId), table: Table, first: u32) {
        let (ty, name) = (self.need_type(Need::Of(part, id)), self.name_of(Need::Of(part, id)));
        let ordering = self.ordering(part, id).map_or(String::new(), |it| format!(", {it}"));
        let Some(count @ 1..) = self.module.array_length(id).filter(|_| table == Table::Buffer) else {
            return it.parameters.push(format!("{ty} {name} [[{}({first}){ordering}]]", table.name()));
        };
        // Metal takes no array of buffers, so each is an argument of its own.
        let one = self.one_of(part, id);
        let names: Vec<_> = (0..count).map(|at| self.unit.names.global(&format!("{name}_{at}"))).collect();
        it.parameters
            .extend((first..).zip(&names).map(|(slot, name)| format!("{one} {name} [[buffer({slot}){ordering}]]")));
        it.prologue.push(format!("{ty} {name} = {{{}}};", list(names)));
    }

    /// The resources of a space are the fields of a struct, in which `ulong`s stand for what is not used.
    fn argument_buffer(&mut self, it: &mut Arguments, space: u32, slot: u32, entries: &[Entry]) {
        self.require(Feature::ArgumentBuffers);
        let (buffer, mut fields, mut end) = (self.unit.names.global(&format!("space{space}")), Vec::new(), 0u32);
        for &Entry { part, id, first, count, is_used } in entries {
            if first > end {
                fields.push(format!("ulong {}[{}];", self.unit.names.global("unused"), first - end));
            }
            end = first.saturating_add(count);
            if !is_used {
                let name = self.unit.names.global(&format!("unused_{}", self.module.resources[id].name));
                fields.push(if count > 1 { format!("ulong {name}[{count}];") } else { format!("ulong {name};") });
                continue;
            }
            let need = Need::Of(part, id);
            let (ty, name) = (self.need_type(need), self.name_of(need));
            let ordering = self.ordering(part, id).map(|it| format!(" [[{it}]]")).unwrap_or_default();
            // A field cannot be a reference, which a lone block is elsewhere.
            let is_reference = self.module.object_of(id).is_block() && self.module.array_length(id).is_none();
            let (held, read) = if is_reference { (self.pointer_to(id), "*") } else { (ty, "") };
            fields.push(format!("{held} {name}{ordering};"));
            it.prologue.push(format!("{} = {read}{buffer}.{name};", self.parameter(need)));
            let size = self.size_note(id).filter(|_| part == Part::Resource).unwrap_or_default();
            it.list(Table::Buffer, slot, &format!("[{first}]"), count, &(self.describe(part, id) + &size));
        }
        let record = self.declare_struct(&buffer, &fields);
        it.parameters.push(format!("constant {record}& {buffer} [[buffer({slot})]]"));
    }

    /// Without argument buffers, the index of a size is the buffer's slot.
    fn size_note(&self, id: ResourceId) -> Option<String> {
        let index = self.placements.size_indices[id].filter(|_| self.options.slots.argument_buffers)?;
        Some(format!(", size {index}"))
    }

    /// The attribute of a rasterizer-ordered view.
    fn ordering(&self, part: Part, id: ResourceId) -> Option<&'static str> {
        let is_ordered = self.module.object_of(id).access == Access::RasterizerOrdered && self.stage == Stage::Pixel;
        (is_ordered && part == Part::Resource).then_some("raster_order_group(0)")
    }

    /// As the comment at the top names it.
    fn describe(&self, part: Part, id: ResourceId) -> String {
        let resource = &self.module.resources[id];
        let mut text =
            format!("{}{}", if part == Part::Counter { "counter of " } else { "" }, as_comment(&resource.name));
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
