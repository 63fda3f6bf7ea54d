//! The bindings of all the shaders of a pipeline, in the terms of their API.

use std::collections::BTreeMap;

use base::Span;
use dxil::rootsig::{self, Class, RootSignature};
use serde::{Deserialize, Serialize};

use super::{Reflection, Resource, ResourceKind, Slot, VERSION};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PipelineLayout {
    /// Of the format.
    pub version: u32,
    pub target: String,
    /// What any stage of any permutation uses, by space and index.
    pub bindings: Vec<LayoutBinding>,
    /// For Vulkan: the bytes of the push constants, and the stages that read them.
    pub push_constant_size: u32,
    pub push_constant_stages: Vec<String>,
    /// For DXIL, as a macro: the shaders' own, or else one that covers them all.
    pub root_signature: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LayoutBinding {
    /// The resource's. A counter's ends with `_counter`.
    pub name: String,
    /// Vulkan's descriptor type, such as `uniform_buffer`; Direct3D's `cbv`, `srv`, `uav` or `sampler`; Metal's
    /// `buffer`, `texture` or `sampler`; or the kind of a binding of GLSL or WGSL.
    pub kind: String,
    pub slot: Slot,
    /// 0 is an unbounded array.
    pub count: u32,
    /// As `[shader("…")]` spells them.
    pub stages: Vec<String>,
    /// For WebGPU, a `GPUBindGroupLayoutEntry`'s member for this kind, such as `buffer`, and that one's members.
    pub entry: Option<(String, BTreeMap<String, String>)>,
}

impl PipelineLayout {
    /// From the reflection of every stage of every permutation of a pipeline.
    pub fn new(shaders: &[&Reflection]) -> PipelineLayout {
        let target = shaders.first().map(|it| it.target.clone()).unwrap_or_default();
        let mut layout = PipelineLayout { version: VERSION, target, ..PipelineLayout::default() };
        let mut first_members = Vec::new();
        for shader in shaders {
            let stages: Vec<String> = shader.entry_points.iter().map(|it| it.stage.clone()).collect();
            for binding in bindings(shader) {
                let member = first_member(shader, &binding.name);
                layout.add(LayoutBinding { stages: stages.clone(), ..binding }, member, &first_members);
                first_members.resize(layout.bindings.len(), member);
            }
            let is_pushed = |it: &&Resource| it.is_used && it.kind == ResourceKind::PushConstants && it.slot.is_none();
            for block in shader.resources.iter().filter(is_pushed).filter_map(|it| it.contents.as_ref()) {
                layout.push_constant_size = layout.push_constant_size.max(block.size.next_multiple_of(4));
                join(&mut layout.push_constant_stages, &stages);
            }
        }
        layout.bindings.sort_by_key(|it| (it.slot.space, it.slot.index));
        if layout.target == "dxil" {
            let own = shaders.iter().find_map(|it| it.root_signature.clone());
            let needs: Vec<_> = shaders.iter().map(|it| needs(it, &layout.bindings)).collect();
            let proposed = || RootSignature::propose(&needs, Default::default()).to_define("ROOT_SIGNATURE");
            layout.root_signature = Some(own.unwrap_or_else(proposed));
        }
        layout
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("the keys are strings") + "\n"
    }

    /// `first_members` has that of each binding so far. They tell apart two stages' constant buffers of one name.
    fn add(&mut self, mut new: LayoutBinding, first_member: Option<&str>, first_members: &[Option<&str>]) {
        // A set of Vulkan has one binding of a number, under however many names.
        let is_vulkan = self.target == "spirv";
        // A texture and a sampler that `vk::binding` puts on one number need one descriptor of both.
        let parts = ["sampled_image", "sampler", "combined_image_sampler"];
        for known in self.bindings.iter_mut().filter(|it| is_vulkan && it.slot == new.slot) {
            if known.kind != new.kind && [&known.kind, &new.kind].iter().all(|kind| parts.contains(&kind.as_str())) {
                (known.kind, new.kind) = (parts[2].into(), parts[2].into());
            }
        }
        let is_same = |(it, member): &(&mut LayoutBinding, &Option<&str>)| {
            let is_alike = || **member == first_member || new.stages.iter().any(|stage| it.stages.contains(stage));
            (&it.slot, &it.kind) == (&new.slot, &new.kind) && (is_vulkan || it.name == new.name && is_alike())
        };
        let Some((known, _)) = self.bindings.iter_mut().zip(first_members).find(is_same) else {
            return self.bindings.push(new);
        };
        join(&mut known.stages, &new.stages);
        known.count = if known.count.min(new.count) == 0 { 0 } else { known.count.max(new.count) };
        let (Some((_, known)), Some((_, new))) = (&mut known.entry, new.entry) else { return };
        for (key, value) in new {
            let size = |text: &str| text.parse::<u32>().ok();
            // The entry must allow what any shader does.
            if size(&value) > known.get(&key).and_then(|it| size(it))
                || matches!(&*value, "float" | "filtering" | "read-write")
            {
                known.insert(key, value);
            }
        }
    }
}

/// Of the constant buffer of that name, on the targets whose stages have registers of their own.
fn first_member<'a>(shader: &'a Reflection, name: &str) -> Option<&'a str> {
    let is_direct3d = matches!(&*shader.target, "dxil" | "dxbc");
    let is_named = |it: &&Resource| is_direct3d && it.kind == ResourceKind::ConstantBuffer && it.name == name;
    let index = shader.resources.iter().find(is_named)?.contents.as_ref()?.struct_index?;
    Some(&shader.structs.get(index)?.members.first()?.name)
}

fn join(list: &mut Vec<String>, more: &[String]) {
    for name in more {
        list.extend((!list.contains(name)).then(|| name.clone()));
    }
}

fn bindings(shader: &Reflection) -> Vec<LayoutBinding> {
    let new = |name: &str, kind: &str, slot: &Slot, count| LayoutBinding {
        name: name.into(),
        kind: kind.into(),
        slot: slot.clone(),
        count,
        ..LayoutBinding::default()
    };
    if matches!(&*shader.target, "glsl" | "wgsl") {
        let listed = |it: &super::Binding| {
            let mut name = it.resource.clone();
            name.extend(it.element.map(|index| format!("_{index}")));
            name.extend(it.sampler.as_ref().map(|sampler| format!("_{sampler}")));
            name.extend(it.sampler_element.map(|index| format!("_{index}")));
            name.extend(it.is_counter.then_some("_counter"));
            let member = match &*it.kind {
                kind if kind.contains("sampler") => "sampler",
                "storage_texture" => "storageTexture",
                kind if kind.contains("texture") => "texture",
                _ => "buffer",
            };
            let entry = (shader.target == "wgsl").then(|| (member.into(), it.layout.clone()));
            Some(LayoutBinding { entry, ..new(&name, &it.kind, it.slot.as_ref()?, 1) })
        };
        return shader.bindings.iter().filter_map(listed).collect();
    }
    let mut all: Vec<_> = shader
        .buffer_sizes_slot
        .iter()
        .map(|&index| new("buffer_sizes", "buffer", &Slot { space: 0, index }, 1))
        .collect();
    let is_vulkan = shader.target == "spirv";
    let is_combined = |slot| {
        shader
            .resources
            .iter()
            .any(|it| is_vulkan && it.kind == ResourceKind::SampledTexture && it.slot.as_ref() == Some(slot))
    };
    for resource in shader.resources.iter().filter(|it| it.is_used) {
        let Some(slot) = &resource.slot else { continue };
        let is_sampler = matches!(resource.kind, ResourceKind::Sampler | ResourceKind::ComparisonSampler);
        if !(is_sampler && is_combined(slot)) {
            all.push(new(&resource.name, kind(&shader.target, resource), slot, resource.count));
        }
        let counter = if is_vulkan { "storage_buffer" } else { "buffer" };
        let name = format!("{}_counter", resource.name);
        all.extend(resource.counter_slot.as_ref().map(|slot| new(&name, counter, slot, resource.count)));
    }
    all
}

fn kind(target: &str, resource: &Resource) -> &'static str {
    use ResourceKind::*;
    let [vulkan, direct3d, metal] = match (resource.kind, resource.is_writable) {
        (ConstantBuffer | PushConstants | ShaderRecord, _) => ["uniform_buffer", "cbv", "buffer"],
        (TextureBuffer | StructuredBuffer | RawBuffer, false) => ["storage_buffer", "srv", "buffer"],
        (TextureBuffer | StructuredBuffer | RawBuffer, true) => ["storage_buffer", "uav", "buffer"],
        (TypedBuffer, false) => ["uniform_texel_buffer", "srv", "texture"],
        (TypedBuffer, true) => ["storage_texel_buffer", "uav", "texture"],
        (Texture, false) => ["sampled_image", "srv", "texture"],
        (Texture, true) | (FeedbackTexture, _) => ["storage_image", "uav", "texture"],
        (SampledTexture, _) => ["combined_image_sampler", "srv", "texture"],
        (SubpassInput, _) => ["input_attachment", "srv", "texture"],
        (Sampler | ComparisonSampler, _) => ["sampler"; 3],
        (AccelerationStructure, _) => ["acceleration_structure", "srv", "buffer"],
    };
    match target {
        "spirv" => vulkan,
        "msl" if resource.count == 0 => "buffer",
        "msl" => metal,
        _ => direct3d,
    }
}

/// What a root signature must offer. Each binding is named by its row, since two may have one name.
fn needs(shader: &Reflection, rows: &[LayoutBinding]) -> rootsig::Shader {
    let row = |own: &LayoutBinding| {
        let is_seen = |row: &LayoutBinding| shader.entry_points.iter().any(|it| row.stages.contains(&it.stage));
        rows.iter().position(|it| (&it.slot, &it.kind, &it.name) == (&own.slot, &own.kind, &own.name) && is_seen(it))
    };
    let binding = |it: LayoutBinding| rootsig::Binding {
        class: match &*it.kind {
            "cbv" => Class::Cbv,
            "srv" => Class::Srv,
            "uav" => Class::Uav,
            _ => Class::Sampler,
        },
        name: row(&it).map(|at| at.to_string()).unwrap_or_default(),
        span: Span::NONE,
        space: it.slot.space,
        first: it.slot.index,
        last: it.count.checked_sub(1).map_or(u32::MAX, |more| it.slot.index.saturating_add(more)),
        needs_table: true,
    };
    let is_named = |stage: &&ir::Stage| matches!(&shader.entry_points[..], [only] if only.stage == stage.name());
    let stage = ir::Stage::ALL.iter().find(is_named).copied().unwrap_or(ir::Stage::Library);
    let uses = |heap: &str| shader.resources.iter().any(|it| it.is_used && it.name == heap);
    rootsig::Shader {
        visibility: dxil::rootsig::Visibility::of(stage),
        bindings: bindings(shader).into_iter().map(binding).collect(),
        uses_resource_heap: uses("ResourceDescriptorHeap"),
        uses_sampler_heap: uses("SamplerDescriptorHeap"),
    }
}
