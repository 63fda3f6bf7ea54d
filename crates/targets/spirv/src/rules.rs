//! What Vulkan forbids of a module's declarations.

use base::{Code, HashSet, OrderBy};
use ir::{GlobalId, Origin, Space, Ty, TypeKind};
use spirv::Decoration;

use crate::Writer;

impl<'a> Writer<'a> {
    pub(crate) fn check_rules(&mut self) {
        let module = self.module;
        for (id, resource) in module.resources.iter() {
            let object = self.shape(resource).0;
            self.span = resource.span;
            if matches!(resource.origin, Origin::Block | Origin::Globals) {
                self.check_overlaps(object.element);
            }
            let is_its_texture = |(other, it): (_, &ir::Resource)| {
                it.is_combined && !self.shape(it).0.is_sampler() && self.bindings[other].slot == self.bindings[id].slot
            };
            if resource.is_combined
                && resource.is_used
                && object.is_sampler()
                && !module.resources.iter().any(is_its_texture)
            {
                self.fail(
                    Code::Register,
                    format_args!("no texture with 'vk::combinedImageSampler' shares this sampler's binding"),
                );
            }
        }
        let built_in =
            |id: GlobalId| module.globals[id].decorations.iter().find(|it| it.decoration == Decoration::BuiltIn as u32);
        let declared: Vec<_> = module.globals.keys().filter(|&id| built_in(id).is_some()).collect();
        for &id in declared.iter().filter(|&&id| module.globals[id].space == Space::Output) {
            if declared
                .iter()
                .any(|&other| module.globals[other].space == Space::Input && built_in(other) == built_in(id))
            {
                self.span = module.globals[id].span;
                self.fail(Code::Attribute, format_args!("this built-in is also declared as an input"));
            }
        }
    }

    /// The default rules place a vector within its own struct, so where that struct starts can still push the vector
    /// across 16 bytes.
    pub(crate) fn check_straddling(&mut self, block: Ty, rule: layout::Rule) {
        let is_checked = rule == layout::Rule::Relaxed430 && !self.options.any_layout;
        if is_checked && let Some(field) = self.straddler(block, 0, rule, &mut HashSet::default()) {
            self.span = if field.span.is_none() { self.span } else { field.span };
            let advice = "add padding, or use -fvk-use-scalar-layout or -fvk-use-gl-layout";
            self.fail(Code::Vulkan, format_args!("'{}' would lie across a multiple of 16 bytes; {advice}", field.name));
        }
    }

    fn straddler(
        &mut self,
        ty: Ty,
        start: u32,
        rule: layout::Rule,
        seen: &mut HashSet<(Ty, u32)>,
    ) -> Option<&'a ir::Field> {
        let (types, start) = (&self.module.types, start % 16);
        match types.kind(ty) {
            _ if ty.is_numeric() || !seen.insert((ty, start)) => None,
            TypeKind::Array(element, len) => {
                let stride = self.layouts.stride(types, element, false, rule) % 16;
                (0..len.min(8)).find_map(|at| self.straddler(element, start + at * stride, rule, seen))
            }
            TypeKind::Struct(definition) => (0..).zip(&definition.fields).find_map(|(at, field): (usize, _)| {
                let offset = (start + self.layouts.offsets(types, ty, rule)[at] % 16) % 16;
                let crosses = field.ty.is_vector()
                    && offset > 0
                    && offset + field.ty.columns() * field.ty.component().bytes() > 16;
                if crosses { Some(field) } else { self.straddler(field.ty, offset, rule, seen) }
            }),
            _ => None,
        }
    }

    /// The members of a block cannot share bytes, as `packoffset` and `register` might have them.
    fn check_overlaps(&mut self, block: Ty) {
        let (types, rule) = (
            &self.module.types,
            if self.options.is_glslang { layout::Rule::Registers } else { self.options.layout.constants() },
        );
        let fields = types.as_struct(block).map_or(&[][..], |it| &it.fields);
        let mut placed: Vec<_> =
            fields.iter().filter_map(|field| Some((field.vk_offset.or(field.pack_offset)?, field))).collect();
        placed.order_by(|it| it.0);
        for (&(start, first), &(next, second)) in placed.iter().zip(placed.iter().skip(1)) {
            if start.saturating_add(self.layouts.of(types, first.ty, first.row_major, rule).size) > next {
                self.span = if start == next { first.span } else { second.span };
                self.fail(Code::Register, format_args!("'{}' overlaps '{}'", second.name, first.name));
            }
        }
    }
}
