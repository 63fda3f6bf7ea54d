//! The stages and operations that Metal lacks, and the features that the others need.

use base::{Diagnostics, HashSet, Result, Span, bail};
use ir::{Atomic, Dim, Effect, Fence, Flags, Module, Op, Scalar, Space, Stage, Topology, Value, view};

use super::{Feature, Versions};

/// Reports each kind of fault once, and returns whether there was none.
pub fn entry_point(module: &Module, versions: &mut Versions, diagnostics: &mut Diagnostics) -> bool {
    let first = module.entries.first();
    let (stage, span) = first.map_or((Stage::Library, Span::NONE), |entry| (entry.stage, entry.span));
    let mut it = Checker { module, stage, versions, span };
    if diagnostics.take(it.stage()).is_none() {
        return false;
    }
    let mut messages = HashSet::default();
    for function in module.functions.values() {
        module.walk(function.body, &mut |value| {
            it.span = if module[value].span.is_none() { function.span } else { module[value].span };
            if let Err(fault) = it.operation(value)
                && messages.insert(fault.message.clone())
            {
                diagnostics.push(fault);
            }
        });
    }
    messages.is_empty()
}

struct Checker<'a> {
    module: &'a Module,
    stage: Stage,
    versions: &'a mut Versions,
    span: Span,
}

impl Checker<'_> {
    fn require(&mut self, feature: Feature) -> Result<()> {
        self.versions.require(feature, self.span)
    }

    fn require_if(&mut self, is_used: bool, feature: Feature) -> Result<()> {
        if is_used { self.require(feature) } else { Ok(()) }
    }

    fn lacks(&self, what: &str) -> Result<()> {
        bail!(Metal, self.span, "Metal has no {what}")
    }

    fn not_implemented(&self, what: &str) -> Result<()> {
        bail!(NotImplemented, self.span, "{what} is not implemented for Metal")
    }

    fn stage(&mut self) -> Result<()> {
        let [entry] = &self.module.entries[..] else {
            return self.not_implemented("a library without exactly one entry point");
        };
        let has_area = matches!(entry.modes.domain, Some(ir::Domain::Triangle | ir::Domain::Quad));
        let gives_triangles = matches!(entry.modes.output_topology, Some(Topology::TriangleCw | Topology::TriangleCcw));
        match entry.stage {
            Stage::Geometry => self.lacks("geometry shaders"),
            Stage::Hull | Stage::Domain if !has_area => self.lacks("isoline tessellation"),
            Stage::Hull if !gives_triangles => self.lacks("tessellation into points or lines"),
            Stage::Mesh | Stage::Amplification => self.require(Feature::Meshes),
            Stage::Pixel => self.require_if(has_quads_after_discard(self.module), Feature::Helpers),
            Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Compute => Ok(()),
            stage => self.not_implemented(&format!("a {} shader", stage.name())),
        }
    }

    fn operation(&mut self, value: Value) -> Result<()> {
        use Op::*;
        let (module, inst, is_pixel) = (self.module, &self.module[value], self.stage == Stage::Pixel);
        let waits = || inst.imm & Fence::GROUP_SYNC.bits() != 0;
        match inst.op {
            _ if computes_with_doubles(module, value) => self.lacks("double"),
            Atomic => self.atomic(value),
            Barrier => self.require_if(!waits() && inst.imm != Fence::THREAD_SCOPE.bits(), Feature::Fences),
            IsHelperLane => self.require_if(is_pixel, Feature::Helpers),
            EmitVertex | CutStrip => self.lacks("geometry shaders"),
            LevelOfDetail if !is_pixel => self.not_implemented("CalculateLevelOfDetail outside a pixel shader"),
            LevelOfDetail => self.require(Feature::LevelQueries),
            // The legaliser has made it a difference between lanes if it could.
            op if op.effect() == Effect::Derivative && !is_pixel => self.lacks("derivatives in this stage"),
            TexelLoad | TexelStore | Sample | SampleAt | Gather => self.texel_access(value),
            WaveLaneCount | WaveLaneIndex | GroupWaveIndex | GroupWaveCount => match self.stage {
                Stage::Vertex | Stage::Domain => self.lacks("lane index or count in a vertex function"),
                _ => self.wave(&[Feature::Shuffles]),
            },
            QuadReadAt | QuadSwap => self.wave(&[]),
            WaveReadAt => self.wave(&[Feature::Shuffles]),
            // A mask of lanes is a `ulong`.
            WaveBallot => self.wave(&[Feature::Reductions, Feature::WideIntegers]),
            op if op.effect() == Effect::Convergent => self.wave(&[Feature::Reductions]),
            _ => Ok(()),
        }
    }

    fn wave(&mut self, features: &[Feature]) -> Result<()> {
        features.iter().try_for_each(|&feature| self.require(feature))?;
        self.require_if(self.stage == Stage::Pixel, Feature::PixelWaves)
    }

    fn texel_access(&mut self, value: Value) -> Result<()> {
        let (module, inst) = (self.module, &self.module[value]);
        let object = module.object(module.args(value)[0]);
        let is_wide = object.element.component().bits() == 64;
        match inst.op {
            Op::TexelStore if is_wide => return self.lacks("write to a texture of 64-bit components"),
            _ if is_wide => return self.lacks("read from a texture of 64-bit components"),
            Op::TexelStore if object.dim().is_some_and(Dim::is_multisampled) => {
                return self.lacks("writable multisampled texture");
            }
            Op::Gather if inst.imm == ir::RAW_GATHER => return self.lacks("GatherRaw"),
            Op::Sample | Op::SampleAt => {
                let it: view::Sample = module.view(value);
                let has_level = [it.bias, it.level, it.ddx, it.clamp].iter().flatten().any(|&it| !module.is_zero(it));
                self.require_if(it.compare.is_some() && has_level, Feature::ComparedLevels)?;
                self.require_if(it.clamp.is_some(), Feature::LevelClamps)?;
            }
            _ => {}
        }
        self.require_if(object.dim().is_some() && inst.flags.contains(Flags::SPARSE), Feature::Residency)
    }

    fn atomic(&mut self, value: Value) -> Result<()> {
        let (module, pointer) = (self.module, self.module.args(value)[0]);
        let (kind, scalar) = (Atomic::from_imm(module[value].imm), module.ty(value).component());
        let is_mesh_output = module[pointer].space == Space::Output && self.stage == Stage::Mesh;
        if !is_mesh_output
            && !matches!(module[pointer].space, Space::Workgroup | Space::WriteBuffer | Space::TaskPayload)
        {
            return self.lacks("atomic operation on a local or static variable");
        } else if scalar.is_float() && !matches!(kind, Atomic::Exchange | Atomic::CompareExchange) {
            return self.not_implemented("arithmetic on an atomic float");
        } else if module[pointer].op != Op::TexelAddress {
            return Ok(());
        }
        // A texture cannot be cast, as a pointer can.
        let object = module.object(module.args(pointer)[0]);
        let held = object.element.component();
        if held.is_float() || held.is_signed() != scalar.is_signed() && matches!(kind, Atomic::Min | Atomic::Max) {
            return self.lacks("atomic operation of this type on this texture");
        } else if object.dim().is_some_and(Dim::is_multisampled) {
            return self.lacks("writable multisampled texture");
        }
        self.require(Feature::TexelAtomics)
    }
}

fn has_quads_after_discard(module: &Module) -> bool {
    module.functions.values().any(|function| module.holds(function.body, Op::Discard))
        && module.after(&|value| module[value].op == Op::Discard).iter().any(|&value| module[value].op.needs_quad())
}

/// A double can be moved about as its bits, but not computed with.
#[rustfmt::skip]
fn computes_with_doubles(module: &Module, value: Value) -> bool {
    use Op::*;
    let is_double = |&it: &Value| module.ty(it).is_numeric() && module.ty(it).component() == Scalar::F64;
    let is_move = matches!(
        module[value].op,
        Const | Composite | Zero | Undef | Select | Bitcast | MakeDouble | DoubleLow | DoubleHigh | Construct
        | Extract | Insert | Shuffle | Index | Load | Store | RawLoad | RawStore | Call | Precise | Recast
        | DebugValue | Yield | Exit | Return | Loop
    );
    !is_move && (is_double(&value) || module.args(value).iter().any(is_double))
}

/// An atomic operation of 64 bits. Only the writer knows whether the old value `is_read`.
pub fn wide_atomic(module: &Module, value: Value, is_read: bool, versions: &mut Versions) -> Result<()> {
    let (inst, is_shared) = (&module[value], module[module.args(value)[0]].space == Space::Workgroup);
    let is_extreme = matches!(Atomic::from_imm(inst.imm), Atomic::Min | Atomic::Max);
    if inst.ty.component() != Scalar::U64 || !is_extreme || is_read || is_shared {
        let exception = "the unsigned minimum or maximum of a resource, without the old value";
        bail!(Metal, inst.span, "Metal has no 64-bit atomic but {exception}");
    }
    versions.require(Feature::WideAtomics, inst.span)
}
