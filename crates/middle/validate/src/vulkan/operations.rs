//! The operations that Vulkan lacks in a stage, or with some operands.

use base::{Diagnostics, HashSet, Result, bail};
use ir::{Atomic, Effect, Entry, Interpolation, Module, Op, RAW_GATHER, Space, Stage, Value, view};

/// `reads_meshes` says that a mesh shader may read its outputs, as under NVIDIA's extension. `has_exports` says that
/// a library's exports are written.
pub fn operations(module: &Module, reads_meshes: bool, has_exports: bool, diagnostics: &mut Diagnostics) {
    let entries = module.entries.iter().map(|entry| (entry.function, Some(entry)));
    let exports = module.functions.iter().filter(|it| has_exports && it.1.is_exported).map(|it| (it.0, None));
    for (root, entry) in entries.chain(exports) {
        let (mut waiting, mut seen) = (vec![root], HashSet::default());
        while let Some(id) = waiting.pop() {
            module.walk(module.functions[id].body, &mut |value| {
                if module[value].op == Op::Call && seen.insert(module.callee(value)) {
                    waiting.push(module.callee(value));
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
    let lacked = match inst.op {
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
        Op::Atomic if !has_atomic(module, value) => "this atomic operation on a float",
        _ => return Ok(()),
    };
    bail!(Vulkan, span, "Vulkan has no equivalent of {lacked}")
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
