//! What Vulkan forbids of a module's declarations.

use base::{Diagnostics, HashSet, OrderBy, Result, Table, bail, error};
use bind::Binding;
use ir::{Field, Global, Module, Origin, ResourceId, Space, Ty, TypeKind, Types};
use layout::{Family, Layouts, Rule};

/// SPIR-V's number for the decoration.
const BUILT_IN: u32 = 11;

/// `any_layout` says that the application allows a vector to lie across 16 bytes.
pub fn declarations(
    module: &Module,
    bindings: &Table<ResourceId, Binding>,
    (family, any_layout): (Family, bool),
    diagnostics: &mut Diagnostics,
) {
    let mut layouts = Layouts::default();
    for (id, resource) in module.resources.iter() {
        let object = module.object_of(id);
        if matches!(resource.origin, Origin::Block | Origin::Globals) {
            let rule = if family == Family::Glslang { Rule::Registers } else { family.constants() };
            overlaps(&module.types, &mut layouts, object.element, rule, diagnostics);
        }
        let is_contained = resource.is_used && (object.is_block() || object.is_structured());
        if is_contained && !any_layout && family.of(resource.origin, object.kind) == Rule::Relaxed430 {
            let mut search = Straddlers { types: &module.types, layouts: &mut layouts, seen: HashSet::default() };
            diagnostics.take(search.refuse(object.element, resource.span));
        }
        if resource.is_combined && resource.is_used && object.is_sampler() {
            diagnostics.take(combined_sampler(module, bindings, id));
        }
    }
    diagnostics.take(built_ins(module));
}

fn combined_sampler(module: &Module, bindings: &Table<ResourceId, Binding>, sampler: ResourceId) -> Result<()> {
    let mut textures = module.resources.iter().filter(|(id, it)| it.is_combined && !module.object_of(*id).is_sampler());
    if !textures.any(|(id, _)| bindings[id].slot == bindings[sampler].slot) {
        let span = module.resources[sampler].span;
        bail!(Register, span, "no texture with 'vk::combinedImageSampler' shares this sampler's binding");
    }
    Ok(())
}

fn built_ins(module: &Module) -> Result<()> {
    let declared = |space: Space| {
        let all = module.globals.values().filter(move |it| it.space == space);
        all.filter_map(|it: &Global| Some((it.span, it.decorations.iter().find(|it| it.decoration == BUILT_IN)?)))
    };
    match declared(Space::Output).find(|output| declared(Space::Input).any(|input| input.1 == output.1)) {
        Some((span, _)) => bail!(Attribute, span, "this built-in is also declared as an input"),
        None => Ok(()),
    }
}

/// The members of a block cannot share bytes, as `packoffset` and `register` might have them.
fn overlaps(types: &Types, layouts: &mut Layouts, block: Ty, rule: Rule, diagnostics: &mut Diagnostics) {
    let fields = types.as_struct(block).map_or(&[][..], |it| &it.fields);
    let mut placed: Vec<_> =
        fields.iter().filter_map(|field| Some((field.vk_offset.or(field.pack_offset)?, field))).collect();
    placed.order_by(|it| it.0);
    for (&(start, first), &(next, second)) in placed.iter().zip(placed.iter().skip(1)) {
        if start.saturating_add(layouts.of(types, first.ty, first.row_major, rule).size) > next {
            let span = if start == next { first.span } else { second.span };
            diagnostics.push(error!(Register, span, "'{}' overlaps '{}'", second.name, first.name));
        }
    }
}

/// The default rules place a vector within its own struct, so where that struct starts can still push the vector across
/// 16 bytes.
struct Straddlers<'a> {
    types: &'a Types,
    layouts: &'a mut Layouts,
    seen: HashSet<(Ty, u32)>,
}

impl<'a> Straddlers<'a> {
    fn refuse(&mut self, block: Ty, resource: base::Span) -> Result<()> {
        let Some(field) = self.find(block, 0) else { return Ok(()) };
        let span = if field.span.is_none() { resource } else { field.span };
        let advice = "add padding, or use -fvk-use-scalar-layout or -fvk-use-gl-layout";
        bail!(Vulkan, span, "'{}' would lie across a multiple of 16 bytes; {advice}", field.name)
    }

    fn find(&mut self, ty: Ty, start: u32) -> Option<&'a Field> {
        let (types, start) = (self.types, start % 16);
        match types.kind(ty) {
            _ if ty.is_numeric() || !self.seen.insert((ty, start)) => None,
            TypeKind::Array(element, len) => {
                let stride = self.layouts.stride(types, element, false, Rule::Relaxed430) % 16;
                (0..len.min(8)).find_map(|at| self.find(element, start + at * stride))
            }
            TypeKind::Struct(definition) => definition.fields.iter().enumerate().find_map(|(at, field)| {
                let offset = (start + self.layouts.offsets(types, ty, Rule::Relaxed430)[at] % 16) % 16;
                let end = offset + field.ty.columns() * field.ty.component().bytes();
                if field.ty.is_vector() && offset > 0 && end > 16 { Some(field) } else { self.find(field.ty, offset) }
            }),
            _ => None,
        }
    }
}
