//! Rewrites the IR into what a target can say, so that its writer only has to spell it.

mod atomics;
mod barriers;
mod buffers;
mod chains;
mod discards;
mod dispatches;
mod exits;
mod expand;
mod formulas;
mod groups;
mod helper_lanes;
mod hit_objects;
mod hull_phases;
mod keepable;
mod member_arrays;
mod mesh_counts;
mod mirrors;
mod opaque_precise;
mod ranges;
mod ray_queries;
mod resource_arrays;
mod rules;
mod signatures;
mod square_quads;
pub mod stage_io;
mod switches;
mod tables;
mod texture_fences;
mod textures;
mod variables;
mod wave_loops;
mod zero_fills;

use base::{Result, Span};
use ir::{Builder, Function, FunctionId, Model, Module, Op, Region, Target, Ty, Value};

pub use crate::buffers::explicit;
pub use crate::dispatches::split_payloads;
pub use crate::exits::continue_scope;
pub use crate::keepable::keepable_functions;

bitflags::bitflags! {
    /// What some versions of a target lack.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Lacks: u16 {
        /// A discarded lane stops at once, so that a derivative after it would lack a neighbour.
        const HELPER_LANES = 1;
        /// And with them `switch`, rounding, `transpose` and much else.
        const UNSIGNED = 1 << 1;
        const BIT_CASTS = 1 << 2;
        const BIT_SCANS = 1 << 3;
        const UNIFORM_BLOCKS = 1 << 4;
        const DETERMINANT = 1 << 5;
        const TEXTURES_1D = 1 << 6;
        const DOUBLES = 1 << 7;
        const HELPER_QUERY = 1 << 8;
        const GATHER_OFFSETS = 1 << 9;
        /// Choosing each component of a vector that is not of floats.
        const INTEGER_MIX = 1 << 10;
        const GATHER = 1 << 11;
        /// Each element has a binding of its own.
        const RESOURCE_ARRAYS = 1 << 12;
        /// One thread dispatches the meshes, and fills a payload that is apart from group-shared memory.
        const GROUP_DISPATCH = 1 << 13;
        /// Nothing but a local variable can show a debugger a value.
        const DEBUG_VALUES = 1 << 14;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub model: Model,
    pub is_library: bool,
    pub checks_bounds: bool,
    pub lacks: Lacks,
    /// Only SPIR-V has a choice.
    pub layout: layout::Family,
}

macro_rules! passes {
    ($($pass:ident($module:ident, $options:pat) $run:expr;)*) => {
        /// `docs/optimiser.md` says what each does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Pass {
            $($pass,)*
        }

        impl Pass {
            pub const ALL: &[Pass] = &[$(Pass::$pass,)*];

            fn apply(self, module: &mut Module, options: &Options) -> Result<()> {
                match self {
                    $(Pass::$pass => {
                        let ($module, $options) = (module, options);
                        $run;
                    })*
                }
                Ok(())
            }
        }
    };
}

passes! {
    TrackDiscards(m, _) helper_lanes::track_discards(m);
    ExcludeHelpers(m, o) if !o.lacks.contains(Lacks::HELPER_QUERY) { helper_lanes::exclude_from_waves(m) };
    GuardDiscards(m, o) discards::guard(m, o.lacks.contains(Lacks::HELPER_LANES));
    DeferDiscards(m, _) discards::defer(m);
    SeparatePayloads(m, _) each_body(m, variables::payloads::separate);
    StoreVariables(m, o) variables::store(m, o)?;
    RollZeroFills(m, _) each_body(m, zero_fills::roll);
    GuardWaveExits(m, _) each_body(m, wave_loops::guard_exits);
    PinWaveIndices(m, _) each_body(m, wave_loops::pin_indices);
    StoreHitObjects(m, _) hit_objects::store(m)?;
    NumberRayQueries(m, _) each_body(m, ray_queries::number);
    FenceTextures(m, _) texture_fences::insert(m);
    WidenTextures(m, o) if o.lacks.contains(Lacks::TEXTURES_1D) { textures::widen_lines(m) };
    StructureTypedBuffers(m, _) textures::structure_typed_buffers(m);
    SwitchOverResources(m, _) resource_arrays::switch_over(m, 64);
    SwitchOverBindings(m, o) if o.lacks.contains(Lacks::RESOURCE_ARRAYS) { resource_arrays::switch_over(m, 1024) };
    OutlineAccesses(m, o) if o.checks_bounds { buffers::accessors::outline(m) };
    GuardForMetal(m, o) if o.checks_bounds { buffers::bounds::guard(m, Target::Metal) };
    GuardForGlsl(m, o) if o.checks_bounds { buffers::bounds::guard(m, Target::Glsl) };
    GuardForWgsl(m, o) if o.checks_bounds { buffers::bounds::guard(m, Target::Wgsl) };
    JoinHalfStores(m, _) each_body(m, buffers::half_stores::join);
    StoreForGlsl(m, o) buffers::store(m, buffers::Language::Glsl, o);
    StoreForWgsl(m, o) buffers::store(m, buffers::Language::Wgsl, o);
    StoreForMetal(m, o) buffers::store(m, buffers::Language::Metal, o);
    PrepareDispatches(m, o) dispatches::prepare(m, o.lacks.contains(Lacks::GROUP_DISPATCH));
    DeferMeshCounts(m, _) mesh_counts::defer(m);
    StoreForSpirv(m, _) buffers::raw::rewrite(m, buffers::Integers::AllWidths, false);
    AddressForDxbc(m, _) buffers::registers::address(m, Target::Dxbc);
    AddressForDxil(m, _) buffers::registers::address(m, Target::Dxil);
    SignaturesForDxbc(m, _) signatures::address(m, Target::Dxbc)?;
    SignaturesForDxil(m, _) signatures::address(m, Target::Dxil)?;
    SplitMemberArrays(m, _) member_arrays::split(m);
    SquareQuads(m, _) square_quads::renumber(m)?;
    HidePrecise(m, _) opaque_precise::hide(m);
    MatchAtomics(m, _) each_body(m, atomics::match_pointers);
    AgreeOnBarriers(m, _) barriers::agree_on_conditions(m)?;
    ExpandForDxil(m, o) expand::run(m, o, &|module, value| rules::dxil(module, value, o.model));
    ExpandForDxbc(m, o) expand::run(m, o, &|module, value| rules::dxbc(module, value, o.model));
    ExpandForSpirv(m, o) expand::run(m, o, &rules::spirv);
    ExpandForMetal(m, o) expand::run(m, o, &rules::metal);
    ExpandForGlsl(m, o) expand::run(m, o, &|module, value| rules::glsl(module, value, o.lacks));
    ExpandForWgsl(m, o) expand::run(m, o, &rules::wgsl);
    TablesWithoutMatrices(m, _) tables::without_matrices(m);
    SwitchesToBranches(m, o) if o.lacks.contains(Lacks::UNSIGNED) { each_body(m, switches::to_branches) };
    FlattenChains(m, _) each_body(m, chains::flatten);
    JoinHullPhases(m, _) hull_phases::join(m);
    MirrorVariables(m, o) if o.lacks.contains(Lacks::DEBUG_VALUES) { each_body(m, mirrors::store) };
    ShortenExits(m, _) each_body(m, |module, body| exits::shorten(module, body, false));
    ShortenBreaks(m, _) each_body(m, |module, body| exits::shorten(module, body, true));
}

impl Pass {
    /// Debug builds verify the result.
    pub fn run(self, module: &mut Module, options: &Options) -> Result<()> {
        self.apply(module, options)?;
        if cfg!(debug_assertions) {
            module.verify_all().map_err(|fault| fault.note(format!("after the pass {self:?}")))?;
        }
        Ok(())
    }
}

/// Those after the optimiser. Exits are shortened late, since the other passes add some and need to see where each one leads.
#[rustfmt::skip]
pub fn passes(target: Target, model: Model) -> &'static [Pass] {
    use Pass::*;
    match target {
        Target::Dxil => &[
            SeparatePayloads, RollZeroFills, SplitMemberArrays, AddressForDxil, SignaturesForDxil, StoreVariables,
            ExpandForDxil, GuardWaveExits, ShortenExits,
        ],
        Target::Dxbc if model < Model(5, 1) => &[
            SwitchOverResources, RollZeroFills, AddressForDxbc, SignaturesForDxbc, ExpandForDxbc, FlattenChains,
            ShortenExits,
        ],
        Target::Dxbc => &[RollZeroFills, AddressForDxbc, SignaturesForDxbc, ExpandForDxbc, FlattenChains, ShortenExits],
        Target::Spirv => &[
            StoreHitObjects, NumberRayQueries, PinWaveIndices, RollZeroFills, JoinHalfStores, SwitchOverBindings,
            PrepareDispatches, StoreForSpirv, ExpandForSpirv, JoinHullPhases, MirrorVariables, ShortenBreaks,
        ],
        Target::Metal => &[
            NumberRayQueries, WidenTextures, FenceTextures, ExcludeHelpers, GuardDiscards, PrepareDispatches,
            DeferMeshCounts, GuardForMetal, StoreForMetal, SquareQuads, ExpandForMetal, TablesWithoutMatrices,
            FlattenChains, ShortenExits,
        ],
        // Bounds are guarded on the declared types, and what storing adds is expanded with the rest.
        Target::Glsl => &[
            WidenTextures, SwitchOverResources, ExcludeHelpers, DeferDiscards, OutlineAccesses, GuardForGlsl,
            JoinHalfStores, StoreForGlsl, MatchAtomics, RollZeroFills, SquareQuads, ExpandForGlsl, SwitchesToBranches,
            FlattenChains, ShortenExits,
        ],
        Target::Wgsl => &[
            WidenTextures, StructureTypedBuffers, SwitchOverResources, OutlineAccesses, GuardForWgsl, JoinHalfStores,
            StoreForWgsl, MatchAtomics, SquareQuads, ExpandForWgsl, HidePrecise, FlattenChains, ShortenExits,
            AgreeOnBarriers,
        ],
    }
}

/// The passes that leave work for the optimiser.
pub fn before_optimiser(module: &mut Module, target: Target, options: &Options) -> Result<()> {
    match target {
        Target::Dxil if options.model < Model(6, 6) => Pass::TrackDiscards.apply(module, options),
        _ => Ok(()),
    }
}

pub fn after_optimiser(module: &mut Module, target: Target, options: &Options) -> Result<()> {
    passes(target, options.model).iter().try_for_each(|pass| pass.run(module, options))
}

fn each_body(module: &mut Module, mut pass: impl FnMut(&mut Module, Region) -> Region) {
    for id in module.functions.keys() {
        let body = module.functions[id].body;
        if !body.is_empty() {
            module.functions[id].body = pass(module, body);
        }
    }
}

/// Adds a function whose body `fill` writes from its parameters. It gives the result, if there is one.
fn define(
    b: &mut Builder,
    name: String,
    parameters: &[(&str, Ty)],
    fill: impl FnOnce(&mut Builder, &[Value]) -> Option<Value>,
) -> FunctionId {
    let params: Vec<Value> = (0..).zip(parameters).map(|(index, it)| b.add(Op::Param, it.1, &[], index)).collect();
    let (mark, span) = (b.open(), std::mem::replace(&mut b.span, Span::NONE));
    let result = fill(b, &params);
    b.push(Op::Return, Ty::VOID, result.as_slice(), 0);
    let (body, returns) = (b.close(mark), result.map_or(Ty::VOID, |it| b.ty(it)));
    b.span = span;
    let param_names = parameters.iter().map(|it| it.0.into()).collect();
    b.functions.push(Function { params, param_names, body, no_inline: true, ..Function::new(name, returns, span) })
}

fn call(b: &mut Builder, function: FunctionId, args: &[Value]) -> Value {
    b.push(Op::Call, b.functions[function].returns, args, function.0.into())
}
