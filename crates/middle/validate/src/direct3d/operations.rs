//! The operands that an operation cannot have in a stage or shader model.

use base::{Result, Span, bail};
use ir::{Fence, Model, Module, ObjectKind, Op, RAW_GATHER, Space, Stage, Value};

/// Where a function runs.
#[derive(Clone, Copy)]
struct Host {
    stage: Stage,
    /// An export may be called by a shader that has one.
    has_group: bool,
    model: Model,
}

pub fn operations(module: &Module, model: Model) -> Result<()> {
    let entries = module.entries.iter().flat_map(|it| it.functions().map(|id| (id, it.stage, it.has_group())));
    let exports = module.functions.iter().filter(|it| it.1.is_exported).map(|it| (it.0, Stage::Library, true));
    let mut first = Ok(());
    for (id, stage, has_group) in entries.chain(exports) {
        module.walk(module.functions[id].body, &mut |value| {
            if first.is_ok() {
                first = operation(module, value, Host { stage, has_group, model });
            }
        });
    }
    first
}

#[inline]
fn operation(module: &Module, value: Value, host: Host) -> Result<()> {
    let (inst, args, model) = (&module[value], module.args(value), host.model);
    let scalar = inst.ty.component();
    match inst.op {
        Op::Barrier if model >= Model(6, 0) => barrier(Fence::from_bits_retain(inst.imm), host, inst.span),
        Op::Sample | Op::SampleAt if !scalar.is_float() && model < Model(6, 7) || scalar.bits() == 64 => {
            bail!(Direct3D, inst.span, "a texture of '{}' cannot be sampled in this shader model", scalar.name())
        }
        Op::Gather if inst.imm == RAW_GATHER && !scalar.is_integer() => {
            bail!(Direct3D, inst.span, "only a texture of integers can be gathered raw")
        }
        Op::LevelOfDetail
            if (Model(6, 0)..Model(6, 8)).contains(&model)
                && args[1].is_some()
                && module.object(args[1]).kind == ObjectKind::ComparisonSampler =>
        {
            bail!(Availability, inst.span, "a comparison sampler gives a level of detail only from shader model 6.8 on")
        }
        Op::Atomic if scalar.bits() == 64 && model < Model(6, 6) => {
            bail!(Availability, inst.span, "64-bit atomic operations need shader model 6.6")
        }
        Op::Atomic if !matches!(module[args[0]].space, Space::Workgroup | Space::WriteBuffer) => {
            bail!(Direct3D, inst.span, "an atomic operation needs group-shared memory or a writable resource")
        }
        Op::RawStore if is_constant_buffer(module, args[0]) => {
            bail!(Direct3D, inst.span, "a constant buffer cannot be written")
        }
        Op::AttributeAtVertex if !matches!(module.bits(args[1]), Some(0..3)) => {
            bail!(Immediate, inst.span, "the vertex must be the constant 0, 1 or 2")
        }
        _ => Ok(()),
    }
}

fn is_constant_buffer(module: &Module, buffer: Value) -> bool {
    module.types.as_object(module.ty(buffer)).is_some_and(ir::Object::is_block)
}

fn barrier(fence: Fence, Host { stage, has_group, model }: Host, span: Span) -> Result<()> {
    let is_only_shared = fence & Fence::ALL_MEMORY == Fence::GROUP_SHARED;
    let names_records = fence.intersects(Fence::NODE_MEMORY) && !fence.contains(Fence::ALL_MEMORY);
    let can_reorder = model >= Model(6, 9) && matches!(stage, Stage::RayGeneration | Stage::Library);
    if !has_group && (is_only_shared || fence.intersects(Fence::GROUP_SYNC | Fence::GROUP_SCOPE)) {
        bail!(Direct3D, span, "this {} shader has no thread group for this barrier", stage.name());
    } else if names_records && !matches!(stage, Stage::Node | Stage::Library) {
        bail!(Direct3D, span, "only a node shader has records for this barrier to order");
    } else if fence.contains(Fence::REORDER_SCOPE) && !can_reorder {
        bail!(Direct3D, span, "REORDER_SCOPE needs a ray generation shader and shader model 6.9");
    }
    Ok(())
}
