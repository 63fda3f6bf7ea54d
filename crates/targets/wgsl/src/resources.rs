//! The declarations of buffers, textures and samplers, and what their bind group layouts need.

use std::collections::BTreeMap;

use base::HashMap;
use ir::{Access, Binding, Dim, Element, Norm, Object, ObjectKind, Scalar, Stage, Value};
use layout::{Layouts, Rule};
use source::{Expr, Use};

use crate::Writer;

#[derive(Default)]
pub struct Declared {
    pub uses: BTreeMap<Element, Use>,
    names: HashMap<Element, Expr>,
    counters: HashMap<Element, Expr>,
}

/// What a declaration says after `var` and after the colon, its kind, and its layout entry.
struct Variable {
    space: &'static str,
    ty: String,
    kind: &'static str,
    layout: Vec<(&'static str, String)>,
}

/// `vk::image_format`'s names for the formats that every device can store to.
#[rustfmt::skip]
const FORMATS: [(&str, &str); 16] = [
    ("rgba8", "rgba8unorm"), ("rgba8snorm", "rgba8snorm"), ("rgba8ui", "rgba8uint"), ("rgba8i", "rgba8sint"),
    ("rgba16ui", "rgba16uint"), ("rgba16i", "rgba16sint"), ("rgba16f", "rgba16float"), ("r32ui", "r32uint"),
    ("r32i", "r32sint"), ("r32f", "r32float"), ("rg32ui", "rg32uint"), ("rg32i", "rg32sint"), ("rg32f", "rg32float"),
    ("rgba32ui", "rgba32uint"), ("rgba32i", "rgba32sint"), ("rgba32f", "rgba32float"),
];

/// The scalar of a texture's components, and WebGPU's word for it.
fn sample_type(object: Object) -> (Scalar, &'static str) {
    match object.texel_scalar() {
        Scalar::F32 => (Scalar::F32, "float"),
        Scalar::I32 => (Scalar::I32, "sint"),
        scalar => (scalar, "uint"),
    }
}

impl Writer<'_> {
    pub(crate) fn declare_resources(&mut self) {
        let module = self.unit.module;
        self.resources.uses = source::uses(module);
        let Some(mut numbers) = self.unit.diagnostics.take(bind::webgpu_bindings(module, &self.options.shifts)) else {
            return;
        };
        for (element @ (id, index), usage) in self.resources.uses.clone() {
            let (resource, object) = (&module.resources[id], module.object_of(id));
            self.unit.span = resource.span;
            if object.access == Access::RasterizerOrdered && self.stage == Stage::Pixel {
                self.unit.lacks("rasterizer-ordered views");
            } else if (usage.writes || usage.counts) && self.stage == Stage::Vertex {
                self.unit.lacks("writes to memory in a vertex shader");
            } else if resource.is_coherent {
                self.unit.drops("'globallycoherent'");
            }
            let (Some(variable), Some((group, first))) = (self.variable_for(element, usage), numbers.resources[id])
            else {
                continue;
            };
            let count = module.types.innermost(resource.ty).1.max(1);
            let first = self.placements.claim(module, ir::Claim::new(ir::Owner::Resource(id), (group, first), count));
            self.placements.resources[id] = Some((group, first));
            let name = self.bind(element, "", variable, (group, first.saturating_add(index.unwrap_or(0))));
            self.resources.names.insert(element, name);
            if usage.counts {
                let number = numbers.next(group, resource.counter_binding.unwrap_or(bind::WEBGPU_COUNTERS), 1);
                let claim = ir::Claim::new(ir::Owner::Counter(element), (group, number), 1);
                let slot = (group, self.placements.claim(module, claim));
                self.placements.counters[id].get_or_insert(slot);
                let counter = self.bind(
                    element,
                    "_counter",
                    buffer("<storage, read_write>", "atomic<u32>".into(), "storage", 4),
                    slot,
                );
                self.resources.counters.insert(element, counter);
            }
        }
    }

    fn bind(
        &mut self,
        element: Element,
        suffix: &str,
        Variable { space, ty, kind, layout }: Variable,
        (group, slot): (u32, u32),
    ) -> Expr {
        let name = self.unit.name_element(element, suffix);
        self.unit.declarations += &format!("@group({group}) @binding({slot}) var{space} {name}: {ty};\n");
        let plain = Binding::new(&name, kind, element, Some(slot));
        self.placements.bindings.push(Binding { group: Some(group), is_counter: !suffix.is_empty(), layout, ..plain });
        Expr::atom(name)
    }

    fn variable_for(&mut self, (id, _): Element, usage: Use) -> Option<Variable> {
        let (module, object) = (self.unit.module, self.unit.module.object_of(id));
        let sampler = |ty: &str, kind, layout: &str| Variable {
            space: "",
            ty: ty.into(),
            kind,
            layout: vec![("type", layout.into())],
        };
        let size = |rule| {
            Layouts::default().stride(&module.types, object.element, object.row_major, rule).next_multiple_of(4).max(4)
        };
        Some(match (object.kind, module.resources[id].stored) {
            // WebGPU filters no depth texture.
            (ObjectKind::Sampler, _) if usage.reads_depth => sampler("sampler", "sampler", "non-filtering"),
            (ObjectKind::Sampler, _) => sampler("sampler", "sampler", "filtering"),
            (ObjectKind::ComparisonSampler, _) => sampler("sampler_comparison", "comparison_sampler", "comparison"),
            (ObjectKind::Texture(dim), _) => self.texture(id, dim, usage),
            (_, Some(stored)) if object.is_block() => {
                buffer("<uniform>", self.type_name(stored), "uniform", size(Rule::Registers))
            }
            (_, Some(stored)) => {
                let ty = if usage.is_atomic { self.atomic_type(stored) } else { self.type_name(stored) };
                if object.norm != Norm::None {
                    self.unit.lacks("typed buffers, and so none of normalised integers");
                }
                match object.is_writable() && self.stage != Stage::Vertex {
                    true => buffer("<storage, read_write>", ty, "storage", size(Rule::Scalar)),
                    false => buffer("<storage>", ty, "read_only_storage", size(Rule::Scalar)),
                }
            }
            _ => return None,
        })
    }

    fn texture(&mut self, id: ir::ResourceId, dim: Dim, usage: Use) -> Variable {
        let object = self.unit.module.object_of(id);
        let (shape, view) = match dim {
            Dim::D1 | Dim::D2 => ("2d", "2d"),
            Dim::D1Array | Dim::D2Array => ("2d_array", "2d-array"),
            Dim::D3 => ("3d", "3d"),
            Dim::Cube => ("cube", "cube"),
            Dim::CubeArray => ("cube_array", "cube-array"),
            Dim::D2Ms | Dim::D2MsArray => ("multisampled_2d", "2d"),
        };
        if dim == Dim::D2MsArray || dim.is_multisampled() && object.is_writable() {
            self.unit.lacks("multisampled textures that are arrays or are written");
        } else if object.element.component().bits() == 64 {
            self.unit.lacks("textures of 64-bit components");
        }
        let ((scalar, word), mut layout) = (sample_type(object), vec![("viewDimension", view.to_owned())]);
        let (ty, kind) = if object.is_writable() {
            let (access, spelled) = match (usage.reads, usage.writes) {
                (true, true) => ("read_write", "read-write"),
                (false, _) if self.stage != Stage::Vertex => ("write", "write-only"),
                _ => ("read", "read-only"),
            };
            let format = self.format(id, word);
            layout.extend([("access", spelled.into()), ("format", format.clone())]);
            (format!("texture_storage_{shape}<{format}, {access}>"), "storage_texture")
        } else if usage.compares {
            layout.push(("sampleType", "depth".into()));
            (format!("texture_depth_{shape}"), "depth_texture")
        } else {
            layout.push((
                "sampleType",
                if word == "float" && !usage.filters { "unfilterable-float" } else { word }.into(),
            ));
            layout.extend(dim.is_multisampled().then(|| ("multisampled", "true".into())));
            (format!("texture_{shape}<{}>", self.scalar_type(scalar)), "texture")
        };
        Variable { space: "", ty, kind, layout }
    }

    fn format(&mut self, id: ir::ResourceId, word: &str) -> String {
        let (object, given) = (self.unit.module.object_of(id), self.unit.module.resources[id].image_format.as_deref());
        if let Some(given) = given.filter(|&format| format != "unknown") {
            let known = FORMATS.iter().find(|row| row.0 == given).map(|row| row.1.to_owned());
            return known.unwrap_or_else(|| {
                self.unit.lacks(format_args!("storage textures of the format {given}")).to_string()
            });
        }
        match (object.norm, object.element.columns()) {
            (Norm::Unsigned, _) => "rgba8unorm".into(),
            (Norm::Signed, _) => "rgba8snorm".into(),
            (_, 1) => format!("r32{word}"),
            (_, 2) => format!("rg32{word}"),
            _ => format!("rgba{}{word}", if object.element.component().bits() == 16 { 16 } else { 32 }),
        }
    }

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
}

fn buffer(space: &'static str, ty: String, kind: &'static str, size: u32) -> Variable {
    let layout = vec![("type", kind.replace('_', "-")), ("minBindingSize", size.to_string())];
    Variable { space, ty, kind, layout }
}
