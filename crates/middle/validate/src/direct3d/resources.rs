//! The limits on resources and on group-shared memory.

use base::{Result, Span, bail};
use bind::direct3d::Slot;
use bind::registers::UNBOUNDED;
use ir::{Entry, Model, Module, ObjectKind, Profile, Stage};
use rootsig::Class;

const CONSTANT_BYTES: u32 = 65536;
const STRIDE: u32 = 2048;

/// Without a profile, only what no container can hold is refused.
pub fn slot(module: &Module, slot: &Slot, profile: Option<Profile>) -> Result<()> {
    use ObjectKind::*;
    let (resource, kind, bytes) = (&module.resources[slot.resource], slot.object.kind, slot.bytes);
    let (name, span, is_view) = (&resource.name, resource.span, slot.class == Class::Uav);
    if matches!(kind, SampledTexture(_) | SubpassInput | SubpassInputMs) {
        bail!(Direct3D, span, "'{name}' has a type that only Vulkan has");
    } else if slot.is_placed && slot.count != UNBOUNDED && slot.first.checked_add(slot.count - 1).is_none() {
        bail!(Register, span, "the registers of '{name}' go past the last one");
    }
    let Some(Profile { stage, model }) = profile else { return Ok(()) };
    let is_dxil_view = is_view && model >= Model(6, 0);
    if slot.is_ordered() && !slot.is_from_heap && !matches!(stage, Stage::Pixel | Stage::Library) {
        bail!(Direct3D, span, "only a pixel shader can use the rasterizer-ordered view '{name}'");
    } else if is_dxil_view && resource.is_reorder_coherent && model < Model(6, 9) {
        bail!(Availability, span, "'reordercoherent' needs shader model 6.9");
    } else if is_dxil_view && resource.is_coherent && matches!(kind, AppendBuffer | ConsumeBuffer) {
        bail!(Direct3D, span, "an append or consume buffer cannot be 'globallycoherent'");
    } else if is_view && slot.is_multisampled() && model < Model(6, 7) {
        bail!(Availability, span, "a writable multisampled texture needs shader model 6.7");
    } else if slot.class == Class::Cbv && bytes > CONSTANT_BYTES {
        bail!(Direct3D, span, "constant buffer '{name}' has {bytes} bytes; the limit is {CONSTANT_BYTES}");
    } else if slot.object.is_structured() && bytes > STRIDE {
        bail!(Direct3D, span, "an element of '{name}' has {bytes} bytes; the limit is {STRIDE}");
    }
    Ok(())
}

/// Of an entry point, or without one, of a function that a library exports.
pub fn shared_memory(bytes: u64, entry: Option<&Entry>, model: Model, span: Span) -> Result<()> {
    let usual = match entry.map(|entry| entry.stage) {
        _ if model < Model(5, 0) => 16 << 10,
        Some(Stage::Mesh) => 28 << 10,
        _ => 32 << 10,
    };
    let limit = entry.and_then(|entry| entry.modes.shared_limit).unwrap_or(usual);
    if bytes > limit.into() {
        bail!(Direct3D, span, "this uses {bytes} bytes of group-shared memory; the limit is {limit}");
    } else if let Some(entry) = entry.filter(|entry| bytes > 0 && !entry.has_group()) {
        bail!(Direct3D, entry.span, "this {} shader has no group-shared memory", entry.stage.name());
    }
    Ok(())
}
