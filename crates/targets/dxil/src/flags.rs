//! What a shader needs of the device. The validator works this out again, and demands the same answer.

use ir::{Entry, ObjectKind, Stage, SystemValue};
use rootsig::Class;

use crate::Options;
use crate::emit::Fact;
use crate::ops::Dx;
use crate::resources::Resources;
use crate::signature::{Side, Signatures};
use bitcode::{Body, Cast, Constant, Module, Op, Type, Value};

macro_rules! flags {
    ($($name:ident $bit:literal $($feature:literal)?,)*) => {
        bitflags::bitflags! {
            /// As the metadata has them.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct Flags: u64 {
                $(const $name = 1 << $bit;)*
            }
        }

        /// The bit of the `SFI0` part for each flag that has one.
        const FEATURES: &[(Flags, u32)] = &[$($((Flags::$name, $feature),)?)*];
    };
}

flags! {
    UNOPTIMISED 0, DOUBLES 2 0, EARLY_DEPTH 3, RAW_BUFFERS 4, LOW_PRECISION 5, DOUBLE_EXTENSIONS 6 5, MSAD 7 6,
    ALL_BOUND 8, LAYER_ANYWHERE 9 13, INNER_COVERAGE 10 10, STENCIL_REF 11 9, TILED 12 8, TYPED_LOADS 13 11,
    MANY_UAVS 15 3, UAVS_ANYWHERE 16 2, ORDERED 18 12, WAVES 19 14, INT64 20 15, VIEW_ID 21 16, BARYCENTRICS 22 17,
    NATIVE_16_BIT 23, SHADING_RATE 24 19, RAYS_1_1 25 20, FEEDBACK 26 21, WIDE_TYPED_ATOMICS 27 22,
    WIDE_SHARED_ATOMICS 28 23, MESH_DERIVATIVES 29 24, RESOURCE_HEAP 30 25, SAMPLER_HEAP 31 26,
    WIDE_HEAP_ATOMICS 32 28, NO_ALIASING 33, ADVANCED_TEXTURES 34 29, WRITABLE_MULTISAMPLE 35 30,
    COMPARE_WITH_GRADIENTS 37 31, COMMAND_INFO 38 32,
}

impl Flags {
    pub fn features(self) -> u64 {
        let precision = if self.contains(Flags::NATIVE_16_BIT) { 18 } else { 4 };
        let all = FEATURES.iter().copied().chain([(Flags::LOW_PRECISION, precision)]);
        all.filter(|feature| self.contains(feature.0)).map(|feature| 1 << feature.1).sum()
    }

    fn set_if(&mut self, flag: Flags, holds: bool) {
        self.set(flag, holds || self.contains(flag));
    }

    pub fn of_options(options: &Options) -> Self {
        let mut flags = Flags::empty();
        flags.set(Flags::UNOPTIMISED, options.unoptimised);
        flags.set(Flags::ALL_BOUND, options.all_resources_bound);
        flags.set(Flags::NATIVE_16_BIT, options.native_16_bit);
        flags
    }

    #[inline]
    fn of_type(ty: Type) -> Self {
        match ty {
            Type::F64 => Flags::DOUBLES,
            Type::I64 => Flags::INT64,
            Type::F16 | Type::I16 => Flags::LOW_PRECISION,
            _ => Flags::empty(),
        }
    }

    pub fn of_code(module: &Module, body: &Body, stage: Stage, options: &Options) -> Self {
        let mut flags = Flags::empty();
        let mut types = body.insts.iter().map(|inst| inst.ty).chain(module.number_types());
        let has_other_widths = types.any(|ty| !Flags::of_type(ty).is_empty());
        for inst in body.insts.iter().filter(|inst| has_other_widths || inst.op == Op::Call) {
            let call = Dx::called_by(module, body, inst);
            // The validator looks at neither these nor calls into other libraries.
            if matches!(inst.op, Op::Parameter | Op::ExtractElement | Op::InsertElement)
                || inst.op == Op::Call && call.is_none()
            {
                continue;
            }
            let mut used = Flags::of_type(inst.ty);
            if has_other_widths {
                body.operands[inst.args].iter().for_each(|&arg| used |= Flags::of_type(module.type_of(body, arg)));
            }
            if used.is_empty() && call.is_none() {
                continue;
            }
            flags |= used;
            let is_extended = matches!(
                inst.op,
                Op::Binary(bitcode::Binary::SDiv) | Op::Cast(Cast::FpToSi | Cast::FpToUi | Cast::SiToFp | Cast::UiToFp)
            ) || matches!(call, Some((Dx::Fma, _)));
            flags.set_if(Flags::DOUBLE_EXTENSIONS, is_extended && used.contains(Flags::DOUBLES));
            let is_atomic = matches!(inst.op, Op::Atomic(_) | Op::CompareExchange);
            flags.set_if(Flags::WIDE_SHARED_ATOMICS, is_atomic && used.contains(Flags::INT64));
            if let Some((op, args)) = call {
                flags.add_call(module, op, args, options);
                flags.set_if(
                    Flags::MESH_DERIVATIVES,
                    op.takes_derivatives() && matches!(stage, Stage::Mesh | Stage::Amplification),
                );
            }
        }
        flags
    }

    fn add_call(&mut self, module: &Module, op: Dx, args: &[Value], options: &Options) {
        use Dx::*;
        let is_computed = |value: &Value| matches!(value, Value::Inst(_));
        let takes_clamp = matches!(op, Sample | SampleBias | SampleGrad | SampleCmp | SampleCmpBias | SampleCmpGrad);
        if takes_clamp {
            let is_none = matches!(
                module.constant_of(args[args.len() - 1]),
                Some(Constant::Undef | Constant::Bits(0 | 0x8000_0000))
            );
            self.set_if(Flags::TILED, !is_none && options.validator >= (1, 8));
            // The validator lets the last such call decide.
            self.set(Flags::COMPARE_WITH_GRADIENTS, matches!(op, SampleCmpBias | SampleCmpGrad));
        }
        *self |= match op {
            _ if op.is_wave() => Flags::WAVES,
            _ if takes_clamp && args[6..9].iter().any(is_computed) => Flags::ADVANCED_TEXTURES,
            SampleLevel | SampleCmpLevelZero if args[6..9].iter().any(is_computed) => Flags::ADVANCED_TEXTURES,
            TextureLoad if args[5..].iter().any(is_computed) => Flags::ADVANCED_TEXTURES,
            SampleCmpLevel | TextureGatherRaw => Flags::ADVANCED_TEXTURES,
            TextureStoreSample => Flags::ADVANCED_TEXTURES | Flags::WRITABLE_MULTISAMPLE,
            CheckAccessFullyMapped => Flags::TILED,
            Msad => Flags::MSAD,
            InnerCoverage => Flags::INNER_COVERAGE,
            ViewId => Flags::VIEW_ID,
            AttributeAtVertex if options.validator >= (1, 6) => Flags::BARYCENTRICS,
            AllocateRayQuery | AllocateRayQuery2 | GeometryIndex => Flags::RAYS_1_1,
            CreateHandleFromHeap if module.bits_of(args[1]) == Some(1) => Flags::SAMPLER_HEAP,
            CreateHandleFromHeap => Flags::RESOURCE_HEAP,
            StartVertexLocation | StartInstanceLocation => Flags::COMMAND_INFO,
            _ => Flags::empty(),
        };
    }

    pub fn of_facts(facts: &[Fact], resources: &Resources, options: &Options) -> Self {
        let mut flags = Flags::empty();
        for fact in facts {
            let (Fact::Uses(id) | Fact::LoadsTexels(id) | Fact::WideAtomic(id)) = *fact else { continue };
            let Some(binding) = resources.find(id) else { continue };
            let is_bound = !binding.is_from_heap;
            match fact {
                _ if binding.class != Class::Uav => {}
                Fact::Uses(_) => {
                    let promises = options.profile.model.1 >= 7 && !options.resources_may_alias;
                    flags.set_if(Flags::NO_ALIASING, promises && (is_bound || options.validator >= (1, 8)));
                    flags.set_if(
                        Flags::WRITABLE_MULTISAMPLE,
                        binding.object.dim().is_some_and(ir::Dim::is_multisampled),
                    );
                }
                // In an older library the validator does not follow a handle into an array.
                Fact::LoadsTexels(_)
                    if binding.is_array && options.profile.stage == Stage::Library && options.profile.model.1 < 6 => {}
                Fact::LoadsTexels(_) => {
                    flags.set_if(Flags::TYPED_LOADS, binding.texel().1 > 1 || options.validator == (1, 0))
                }
                _ => {
                    flags.set_if(Flags::WIDE_TYPED_ATOMICS, binding.is_typed());
                    flags.set_if(Flags::WIDE_HEAP_ATOMICS, !is_bound);
                }
            }
        }
        flags
    }

    pub fn of_resources(resources: &Resources, options: &Options) -> Self {
        let (mut flags, stage) = (Flags::empty(), options.profile.stage);
        let size = |count: u32| if options.validator >= (1, 6) { count.min(9) } else { 1 };
        let uavs: u32 = resources.of_class(Class::Uav).map(|it| size(it.count)).sum();
        let is_unusual = match options.validator >= (1, 8) {
            true => matches!(stage, Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry),
            false => !matches!(stage, Stage::Compute | Stage::Pixel),
        };
        flags.set(Flags::MANY_UAVS, uavs > 8);
        flags.set(Flags::UAVS_ANYWHERE, uavs > 0 && is_unusual);
        for binding in resources.bound() {
            flags.set_if(Flags::ORDERED, binding.is_ordered());
            flags.set_if(
                Flags::RAW_BUFFERS,
                binding.object.kind == ObjectKind::RawBuffer || binding.object.is_structured(),
            );
        }
        flags
    }

    /// Validators before 1.8 give every function those of all the module's resources.
    pub fn of_any_function(resources: &Resources, options: &Options) -> Self {
        let uavs = resources.of_class(Class::Uav).filter(|_| options.validator < (1, 8));
        Self::of_facts(&uavs.map(|it| Fact::Uses(it.resource)).collect::<Vec<_>>(), resources, options)
    }

    pub fn of_entry(entry: &Entry, signatures: &Signatures, options: &Options) -> Self {
        use SystemValue::*;
        let mut flags = Flags::empty();
        let has_layer = |side| signatures.has(side, &[RenderTargetArrayIndex, ViewportArrayIndex]);
        let is_tessellation = matches!(entry.stage, Stage::Hull | Stage::Domain);
        let reads = entry.stage == Stage::Geometry || is_tessellation && options.validator >= (1, 4);
        let writes = entry.stage == Stage::Vertex || is_tessellation;
        flags.set(Flags::LAYER_ANYWHERE, reads && has_layer(Side::Input) || writes && has_layer(Side::Output));
        flags.set(
            Flags::SHADING_RATE,
            [Side::Input, Side::Output].iter().any(|&side| signatures.has(side, &[ShadingRate])),
        );
        flags.set(Flags::BARYCENTRICS, options.validator >= (1, 6) && signatures.has(Side::Input, &[Barycentrics]));
        flags.set(Flags::STENCIL_REF, signatures.has(Side::Output, &[StencilRef]));
        flags.set(Flags::EARLY_DEPTH, options.profile.stage == Stage::Pixel && entry.modes.early_depth_stencil);
        flags
    }
}

/// The `SFI0` part's bits for a shader's flags.
pub fn features(flags: u64) -> u64 {
    Flags::from_bits_retain(flags).features()
}
