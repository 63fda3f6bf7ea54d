//! The operations that Vulkan lacks in a stage, or with some operands.

use base::{Diagnostics, HashSet, Result, bail, error};
use ir::{Atomic, Effect, Entry, Fence, Interpolation, Module, Op, RAW_GATHER, RayValue, Space, Stage, Value, view};

/// `reads_meshes` says that a mesh shader may read its outputs, as under NVIDIA's extension. `has_exports` says that
/// a library's exports are written.
pub fn operations(module: &Module, reads_meshes: bool, has_exports: bool, diagnostics: &mut Diagnostics) {
    let entries = module.entries.iter().map(|entry| (entry.function, Some(entry)));
    let exports = module.functions.iter().filter(|it| has_exports && it.1.is_exported).map(|it| (it.0, None));
    for (root, entry) in entries.chain(exports) {
        let (mut waiting, mut seen, mut reported) = (vec![root], HashSet::default(), None);
        while let Some(id) = waiting.pop() {
            module.walk(module.functions[id].body, &mut |value| {
                if module[value].op == Op::Call && seen.insert(module.callee(value)) {
                    waiting.push(module.callee(value));
                }
                if module[value].op == Op::ReportHit && entry.is_some() {
                    let attributes = module.ty(module.args(value)[2]);
                    if *reported.get_or_insert(attributes) != attributes {
                        let why = "in Vulkan all of a shader's hits have one type of attributes";
                        diagnostics.push(error!(Vulkan, module[value].span, "{why}"));
                    }
                }
                if let Err(fault) = operation(module, value, entry, reads_meshes) {
                    diagnostics.push(fault);
                }
            });
        }
    }
}

#[inline]
fn operation(module: &Module, value: Value, entry: Option<&Entry>, reads_meshes: bool) -> Result<()> {
    let (inst, args, stage) = (&module[value], module.args(value), entry.map_or(Stage::Library, |it| it.stage));
    let (span, may_be_pixel) = (inst.span, matches!(stage, Stage::Pixel | Stage::Library));
    if inst.op.effect() == Effect::Derivative && !may_be_pixel {
        if !stage.has_thread_groups() {
            bail!(Availability, span, "this needs derivatives, which a {} shader lacks", stage.name());
        } else if entry.and_then(Entry::quads).is_none() {
            bail!(Vulkan, span, "derivatives need a thread group made of whole quads");
        }
    }
    if stage != Stage::Library && !is_available(module, value, stage) {
        bail!(Availability, span, "a {} shader cannot use this operation", stage.name());
    }
    let lacked = match inst.op {
        Op::Load | Op::Store | Op::Atomic
            if module[args[0]].space == Space::Workgroup && !stage.has_thread_groups() && stage != Stage::Library =>
        {
            bail!(Availability, span, "a {} shader has no group-shared memory", stage.name())
        }
        Op::Discard if !may_be_pixel => bail!(Availability, span, "only a pixel shader can discard"),
        Op::Load if stage == Stage::Mesh && !reads_meshes && module[args[0]].space == Space::Output => {
            bail!(Vulkan, span, "a mesh shader cannot read its outputs")
        }
        Op::Sample | Op::SampleAt
            if module.view::<view::Sample>(value).offset.is_some_and(|it| !module.is_constant(it)) =>
        {
            bail!(Immediate, span, "Vulkan needs the offset of a sample to be constant")
        }
        op if op.is_evaluation() => return evaluation(module, value, stage),
        Op::Gather if inst.imm == RAW_GATHER => "GatherRaw",
        Op::Gather if inst.imm > 0 && module.view::<view::Gather>(value).compare.is_some() => {
            "comparing any channel but red"
        }
        Op::Atomic if matches!(module[args[0]].space, Space::Function | Space::Private | Space::Constant) => {
            "an atomic operation on a local or static variable"
        }
        Op::Atomic if is_in_record(module, args[0]) => "an atomic operation on a node's record",
        Op::Atomic if !has_atomic(module, value) => "this atomic operation on a float",
        _ => return Ok(()),
    };
    bail!(Vulkan, span, "Vulkan has no equivalent of {lacked}")
}

/// Whether a stage has an operation that only some have.
#[inline]
fn is_available(module: &Module, value: Value, stage: Stage) -> bool {
    use {RayValue as V, Stage::*};
    let inst = &module[value];
    let stages: &[Stage] = match inst.op {
        Op::TraceRay => &[RayGeneration, ClosestHit, Miss],
        Op::CallShader => &[RayGeneration, ClosestHit, Miss, Callable],
        Op::ReportHit => &[Intersection],
        Op::IgnoreHit | Op::AcceptHit => &[AnyHit],
        Op::SetMeshCounts => &[Mesh],
        Op::DispatchMesh => &[Amplification],
        Op::Barrier if inst.imm & Fence::GROUP_SYNC.bits() != 0 => &[Compute, Mesh, Amplification, Node, Hull],
        Op::RayValue => match V::from_imm(inst.imm) {
            V::LaunchIndex | V::LaunchSize => &[RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable],
            V::Flags | V::TMin | V::T | V::WorldOrigin | V::WorldDirection => &[Intersection, AnyHit, ClosestHit, Miss],
            V::HitKind => &[AnyHit, ClosestHit],
            _ => &[Intersection, AnyHit, ClosestHit],
        },
        _ => return true,
    };
    stages.contains(&stage)
}

fn is_in_record(module: &Module, pointer: Value) -> bool {
    let root = module.root(pointer);
    module[root].op == Op::Contents && matches!(module.object(module.args(root)[0]).kind, ir::ObjectKind::Node(_))
}

/// Floats can be added where the memory holds floats, and compared as bits where it holds integers.
fn has_atomic(module: &Module, value: Value) -> bool {
    let types = [module.ty(value), module.ty(module.args(value)[0]).pointee()];
    match (Atomic::from_imm(module[value].imm), types.map(|ty| ty.component().is_float())) {
        (Atomic::Exchange, _) | (Atomic::Add, [true, true]) | (Atomic::CompareExchange, [_, false]) => true,
        (_, floats) => floats == [false; 2],
    }
}

fn evaluation(module: &Module, value: Value, stage: Stage) -> Result<()> {
    let (inst, pointer) = (&module[value], module.args(value)[0]);
    let (span, scalar) = (inst.span, inst.ty.component());
    let Some(input) = module.global_at(module.root(pointer)).filter(|_| module[pointer].space == Space::Input) else {
        bail!(Argument, span, "only an input of the pixel shader can be evaluated");
    };
    let varies = |io: &ir::StageVariable| {
        io.interpretation == ir::Interpretation::Arbitrary && !io.interpolation.contains(Interpolation::FLAT)
    };
    match inst.op {
        _ if stage != Stage::Pixel => bail!(Availability, span, "only a pixel shader can evaluate its inputs"),
        _ if !scalar.is_float() => Ok(()),
        Op::AttributeAtVertex if module.globals[input].io.as_deref().is_some_and(varies) => {
            bail!(Interpolation, span, "'GetAttributeAtVertex' needs an input that is 'nointerpolation'")
        }
        Op::AttributeAtVertex => Ok(()),
        _ if scalar.bits() != 32 => {
            bail!(Vulkan, span, "Vulkan has no equivalent of evaluating an input that is not of 32 bits")
        }
        _ => Ok(()),
    }
}
