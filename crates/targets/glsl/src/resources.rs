//! The declarations of blocks, textures and images, and their binding points.

use std::collections::BTreeSet;

use base::HashMap;
use bind::{GlTable, Numbers};
use ir::{Access, Binding, Dim, Element, Fence, Module, Norm, Object, ObjectKind, Op, Origin, Scalar, Stage, Value};
use source::{Expr, Use, Values, compares};

use crate::versions::Feature;
use crate::{Writer, types};

/// A texture, the sampler that reads it, and whether that compares.
type Pair = (Element, Option<Element>, bool);

#[derive(Default)]
pub struct Declared {
    names: HashMap<Element, Expr>,
    counters: HashMap<Element, Expr>,
    pairs: HashMap<Pair, Expr>,
    /// By `GlTable`.
    pub counts: [u32; 4],
    pub is_ordered: bool,
}

/// The texture units that desktop drivers give one stage. OpenGL promises half as many.
const MOST_UNITS: usize = 32;

const ES_FORMATS: &str =
    "rgba32f rgba16f r32f rgba8 rgba8_snorm rgba32i rgba16i rgba8i r32i rgba32ui rgba16ui rgba8ui r32ui";

fn pair_of(module: &Module, value: Value) -> Option<Pair> {
    let &[texture, sampler, ..] = module.args(value) else { return None };
    matches!(module[value].op, Op::Sample | Op::SampleAt | Op::Gather | Op::LevelOfDetail).then_some(())?;
    let is_shadow =
        compares(module, value) || sampler.is_some() && module.object(sampler).kind == ObjectKind::ComparisonSampler;
    Some((module.element_of(texture)?, module.element_of(sampler), is_shadow))
}

impl Writer<'_> {
    pub(crate) fn declare_resources(&mut self) {
        let (module, mut pairs, mut has_fence) = (self.unit.module, BTreeSet::new(), false);
        let mut fetched = BTreeSet::new();
        module.walk_all(&mut |value| {
            pairs.extend(pair_of(module, value));
            has_fence |= module[value].op == Op::Barrier && module[value].imm & Fence::UAV.bits() != 0;
            fetched.extend(
                (module[value].op == Op::TexelLoad).then(|| module.element_of(module.args(value)[0])).flatten(),
            );
        });
        let mut numbers = bind::opengl_bindings(module);
        for (element @ (id, index), usage) in source::uses(module) {
            let (resource, object) = (&module.resources[id], module.object_of(id));
            self.unit.span = resource.span;
            let Some((table, (_, first))) = GlTable::of(object).zip(numbers.resources[id]) else { continue };
            let is_ordered = object.access == Access::RasterizerOrdered && self.stage == Stage::Pixel;
            self.resources.is_ordered |= is_ordered;
            // Only a coherent variable shows another thread's writes after a barrier.
            let is_coherent = object.is_writable() && (resource.is_coherent || is_ordered || has_fence);
            let (number, memory) = (first + index.unwrap_or(0), if is_coherent { "coherent " } else { "" });
            let owner = ir::Owner::Element(element);
            let mut slot = if table == GlTable::Texture { 0 } else { self.claim(owner, table, number) };
            match table {
                GlTable::UniformBlock => self.uniform_block(element, slot),
                GlTable::StorageBlock => self.storage_block(element, slot, memory, usage, &mut numbers),
                GlTable::Image => self.image(element, slot, memory, usage),
                GlTable::Texture => {
                    let mut own: Vec<Pair> =
                        pairs.range((element, None, false)..).take_while(|it| it.0 == element).copied().collect();
                    // Nothing is fetched from a shadow sampler.
                    if own.is_empty() || fetched.contains(&element) && own.iter().all(|it| it.2) {
                        own.push((element, None, false));
                    }
                    for (at, &pair) in own.iter().enumerate() {
                        let number = if at == 0 { number } else { numbers.next(table as u32, 0, 1) };
                        let unit = self.claim(ir::Owner::Pair(element, pair.1), table, number);
                        slot = if at == 0 { unit } else { slot };
                        self.texture(pair, unit);
                    }
                }
            }
            self.placements.resources[id].get_or_insert((0, slot.saturating_sub(index.unwrap_or(0))));
        }
    }

    /// `layout(…) ` with the binding, where the version can say it.
    fn layout(&mut self, first: Option<&str>, slot: u32) -> String {
        let parts: Vec<String> = first
            .map(String::from)
            .into_iter()
            .chain(self.has(Feature::Bindings).then(|| format!("binding = {slot}")))
            .collect();
        if parts.is_empty() { String::new() } else { format!("layout({}) ", parts.join(", ")) }
    }

    fn list(&mut self, name: &str, table: GlTable, element: Element, slot: u32) -> &mut Binding {
        self.count(table);
        self.placements.bindings.push_mut(Binding::new(name, table.name(), element, Some(slot)))
    }

    fn uniform_block(&mut self, element: Element, slot: u32) {
        let module = self.unit.module;
        let Some(ty) = module.resources[element.0].stored.filter(|_| self.has(Feature::UniformBlocks)) else { return };
        let mut names = self.unit.field_names(ty).to_vec();
        if names.is_empty() {
            return;
        }
        let ending = self.own_suffix("");
        let block = self.unit.name_element(element, &ending);
        let instance = if self.name_members(element, &mut names, &ending) {
            String::new()
        } else {
            let stem = block.strip_suffix(&ending).unwrap_or(&block);
            let lower = stem[..1].to_lowercase() + &stem[1..] + &ending;
            let wish = if self.is_own_name(&lower) { lower } else { format!("{stem}_data{ending}") };
            let instance = self.unit.names.global(&wish);
            self.resources.names.insert(element, Expr::atom(&instance));
            format!(" {instance}")
        };
        let fields: Vec<_> = (0..).zip(&names).map(|(at, name)| (module.types.member(ty, at), name.as_str())).collect();
        let (members, layout) = (self.members(&fields), self.layout(Some("std140"), slot));
        self.unit.declarations += &format!("{layout}uniform {block} {{\n{members}}}{instance};\n\n");
        self.list(&block, GlTable::UniformBlock, element, slot);
    }

    /// Makes a `cbuffer`'s members globals, as in the source, if it can. No two stages of a program may share such a name.
    fn name_members(&mut self, element: Element, fields: &mut [String], ending: &str) -> bool {
        let module = self.unit.module;
        let is_cbuffer = matches!(module.resources[element.0].origin, Origin::Block | Origin::Globals)
            && module.object_of(element.0).kind == ObjectKind::ConstantBuffer;
        let are_apart = self.stage == Stage::Compute || !self.options.shares_slots;
        let can = is_cbuffer && are_apart && fields.iter().all(|field| self.is_own_name(&format!("{field}{ending}")));
        for field in fields.iter_mut().filter(|_| can) {
            *field = self.unit.names.global(&format!("{field}{ending}"));
        }
        can
    }

    /// A field of a constant buffer that has no instance to go through.
    pub(crate) fn bare_uniform(&mut self, contents: Value, field: u32) -> Option<Expr> {
        let module = self.unit.module;
        if !self.has(Feature::UniformBlocks) {
            return Some(self.plain_uniform(contents, field));
        }
        let handle = module.args(contents)[0];
        let is_bare = module.element_of(handle).is_some_and(|element| !self.resources.names.contains_key(&element));
        (is_bare && module.object(handle).kind == ObjectKind::ConstantBuffer)
            .then(|| self.unit.field_names(module.ty(contents).pointee())[field as usize].clone())
            .map(|name| Expr::atom(name + &self.own_suffix("")))
    }

    /// Declares a field of a constant buffer the first time that it is read.
    fn plain_uniform(&mut self, contents: Value, field: u32) -> Expr {
        let module = self.unit.module;
        let (Some(element), Some(block)) =
            (self.unit.element(module.args(contents)[0]), module.types.as_struct(module.ty(contents).pointee()))
        else {
            return Expr::atom("error");
        };
        let field = &block.fields[field as usize];
        Expr::atom(self.declare(format!("{element:?} {}", field.name), &field.name, |w, name| {
            w.placements.bindings.push(Binding::new(name, "uniform", element, None));
            format!("uniform {};\n", w.declaration(field.ty, name))
        }))
    }

    /// Gives the uniforms their names before any local can take one.
    pub(crate) fn declare_plain_uniforms(&mut self) {
        let module = self.unit.module;
        module.walk_all(&mut |value| {
            if module[value].op == Op::Field && module[module.args(value)[0]].op == Op::Contents {
                self.unit.span = module[value].span;
                self.plain_uniform(module.args(value)[0], module[value].imm as u32);
            }
        });
    }

    fn storage_block(&mut self, element: Element, slot: u32, memory: &str, usage: Use, numbers: &mut Numbers) {
        let module = self.unit.module;
        self.require(Feature::StorageBlocks);
        let memory = if module.object_of(element.0).is_writable() { memory } else { "readonly " };
        let block = |w: &mut Self, ty, is_counter: bool, slot| {
            let suffix = match (is_counter, module.object_of(element.0).is_writable()) {
                (true, _) => &w.own_suffix("_counter"),
                (false, true) => "",
                (false, false) => &w.own_suffix(""),
            };
            let (name, block) =
                (w.unit.name_element(element, suffix), w.unit.name_element(element, &format!("{suffix}_block")));
            let (member, layout) = (w.members(&[(ty, &name)]), w.layout(Some("std430"), slot));
            w.unit.declarations += &format!("{layout}{memory}buffer {block} {{ {} }};\n", member.trim());
            w.list(&block, GlTable::StorageBlock, element, slot).is_counter = is_counter;
            Expr::atom(name)
        };
        let name = block(self, module.resources[element.0].stored.unwrap_or(ir::Ty::UINT), false, slot);
        self.resources.names.insert(element, name);
        if usage.counts {
            let slot = self.claim(
                ir::Owner::Counter(element),
                GlTable::StorageBlock,
                numbers.next(GlTable::StorageBlock as u32, 0, 1),
            );
            self.placements.counters[element.0].get_or_insert((0, slot));
            let counter = block(self, ir::Ty::UINT, true, slot);
            self.resources.counters.insert(element, counter);
        }
    }

    /// The type of a sampler or image, with its precision.
    fn opaque_type(&mut self, object: Object, noun: &str) -> String {
        let (shape, feature) = match object.dim() {
            None => ("Buffer", Some(Feature::TypedBuffers)),
            Some(Dim::D1) => ("1D", None),
            Some(Dim::D2) => ("2D", None),
            Some(Dim::Cube) => ("Cube", None),
            Some(Dim::D1Array) => ("1DArray", Some(Feature::Layers)),
            Some(Dim::D2Array) => ("2DArray", Some(Feature::Layers)),
            Some(Dim::D2Ms) => ("2DMS", Some(Feature::Multisampling)),
            Some(Dim::D2MsArray) => ("2DMSArray", Some(Feature::MultisampledLayers)),
            Some(Dim::D3) => ("3D", Some(Feature::Volumes)),
            Some(Dim::CubeArray) => ("CubeArray", Some(Feature::CubeArrays)),
        };
        feature.into_iter().for_each(|feature| self.require(feature));
        if object.element.component().bits() == 64 {
            self.unit.lacks("textures of 64-bit components");
        }
        let precision = match types::is_medium(object.element.component()) {
            _ if !self.options.version.is_es => "",
            true => "mediump ",
            false => "highp ",
        };
        format!("{precision}{}{noun}{shape}", self.scalar_names(object.texel_scalar()).1)
    }

    fn texture(&mut self, pair @ (element, sampler, is_shadow): Pair, slot: u32) {
        let module = self.unit.module;
        let suffix = sampler.map(|(id, index)| {
            format!("_{}{}", module.resources[id].name, index.map(|it| format!("_{it}")).unwrap_or_default())
        });
        let suffix = self.own_suffix(&suffix.unwrap_or_default());
        let (name, mut object) = (self.unit.name_element(element, &suffix), module.object_of(element.0));
        if self.resources.pairs.len() == MOST_UNITS {
            self.unit.lacks(format_args!(
                "more than {MOST_UNITS} texture units in a stage, and each pair of a texture and a sampler takes one"
            ));
        }
        if is_shadow {
            self.require(Feature::Shadows);
            object.element = ir::Ty::FLOAT;
        }
        let (ty, layout) = (self.opaque_type(object, "sampler"), self.layout(None, slot));
        self.unit.declarations += &format!("{layout}uniform {ty}{} {name};\n", if is_shadow { "Shadow" } else { "" });
        self.list(&name, GlTable::Texture, element, slot).sampler = sampler;
        if !is_shadow || !self.resources.names.contains_key(&element) {
            self.resources.names.insert(element, Expr::atom(&name));
        }
        self.resources.pairs.insert(pair, Expr::atom(name));
    }

    fn image(&mut self, element: Element, slot: u32, memory: &str, usage: Use) {
        let (module, is_es) = (self.unit.module, self.options.version.is_es);
        let (object, given) = (module.object_of(element.0), module.resources[element.0].image_format.as_deref());
        self.require(if object.dim().is_some_and(Dim::is_multisampled) {
            Feature::MultisampledImages
        } else {
            Feature::Images
        });
        let given = given.filter(|&format| format != "unknown").map(spelled_format);
        // Without a format, the image may have any, as in Direct3D.
        let format = given.or_else(|| (usage.reads || is_es).then(|| implied_format(object, is_es)));
        if let Some(format) = format.as_deref().filter(|_| is_es) {
            if !ES_FORMATS.split(' ').any(|known| known == format) {
                self.unit.lacks(format_args!("images of the format {format} in ES"));
            } else if usage.reads && usage.writes && !format.starts_with("r32") {
                self.unit.lacks("way in ES to read and write one image of several channels; read from a second one");
            }
        }
        let access = match (usage.reads, usage.writes) {
            (true, true) => "",
            (true, false) => "readonly ",
            (false, _) => "writeonly ",
        };
        let (name, ty) = (self.unit.name_element(element, ""), self.opaque_type(object, "image"));
        let layout = self.layout(format.as_deref(), slot);
        self.unit.declarations += &format!("{layout}uniform {memory}{access}{ty} {name};\n");
        self.list(&name, GlTable::Image, element, slot).layout.extend(format.map(|format| ("format", format)));
        self.resources.names.insert(element, Expr::atom(name));
    }

    /// A block, an image, or a texture with any sampler.
    pub(crate) fn resource(&mut self, handle: Value) -> Expr {
        match self.unit.element(handle).map(|element| self.resources.names.get(&element)) {
            Some(Some(name)) => name.clone(),
            Some(None) => {
                self.unit.lacks(format_args!("resources of the kind {:?}", self.unit.module.object(handle).kind))
            }
            None => Expr::atom("error"),
        }
    }

    pub(crate) fn counter(&mut self, handle: Value) -> Expr {
        self.unit
            .element(handle)
            .and_then(|element| self.resources.counters.get(&element).cloned())
            .unwrap_or(Expr::atom("error"))
    }

    /// The texture and sampler of an instruction that takes both.
    pub(crate) fn sampled(&mut self, value: Value) -> Expr {
        let args = self.unit.module.args(value);
        args[..2].iter().filter(|it| it.is_some()).for_each(|&handle| _ = self.unit.element(handle));
        pair_of(self.unit.module, value)
            .and_then(|pair| self.resources.pairs.get(&pair).cloned())
            .unwrap_or(Expr::atom("error"))
    }
}

/// GLSL's name for a format of `vk::image_format`.
fn spelled_format(name: &str) -> String {
    match name {
        "r11g11b10f" => "r11f_g11f_b10f".into(),
        _ => name.replace("snorm", "_snorm").replace("rgb10a2", "rgb10_a2"),
    }
}

fn implied_format(object: Object, is_es: bool) -> String {
    let (scalar, len) = (object.element.component(), object.element.columns());
    let is_narrow = object.norm != Norm::None || scalar.bits() == 16;
    let channels = match len {
        1 if !is_es || !is_narrow => "r",
        2 if !is_es => "rg",
        _ => "rgba",
    };
    let bits = if scalar.bits() == 16 { "16" } else { "32" };
    match (object.norm, object.texel_scalar()) {
        (Norm::Unsigned, _) => format!("{channels}8"),
        (Norm::Signed, _) => format!("{channels}8_snorm"),
        (_, Scalar::F32) => format!("{channels}{bits}f"),
        (_, Scalar::I32) => format!("{channels}{bits}i"),
        _ => format!("{channels}{bits}ui"),
    }
}
