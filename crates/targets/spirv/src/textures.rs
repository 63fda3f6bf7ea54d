//! Sampling, reading, writing and measuring images.

use ir::{Dim, Flags, ObjectKind, Op, Scalar, Ty, Value, view};
use spirv::{Capability, ImageFormat, ImageOperands, Op as Spv, StorageClass};

use crate::images::sampled_scalar;
use crate::resources::View;
use crate::{Id, Ids, Writer};

const FLOAT2: Ty = Ty::vector(Scalar::F32, 2);
const INT2: Ty = Ty::vector(Scalar::I32, 2);

/// An image instruction's operands. The optional ones must be added in the order of their bits.
struct Operands {
    fixed: Ids,
    mask: ImageOperands,
    optional: Ids,
}

impl Operands {
    fn new(fixed: &[Id]) -> Operands {
        Operands { fixed: Ids::from_slice(fixed), mask: ImageOperands::NONE, optional: Ids::new() }
    }

    fn add(&mut self, bit: ImageOperands, id: Option<Id>) {
        self.mask |= id.map_or(ImageOperands::NONE, |_| bit);
        self.optional.extend(id);
    }

    fn into_words(self) -> Ids {
        let mask = (!self.mask.is_empty()).then_some(self.mask.bits());
        self.fixed.into_iter().chain(mask).chain(self.optional).collect()
    }
}

impl Writer<'_> {
    pub(crate) fn texture_operation(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        match inst.op {
            Op::Sample | Op::SampleAt => self.sample(value),
            Op::Gather => self.gather(value),
            Op::TexelLoad => self.texel_load(value),
            Op::TexelStore => self.texel_store(args),
            Op::Status => match self.statuses.get(&args[0]) {
                Some(&status) => status,
                None => self.lacks("a residency status for this read"),
            },
            Op::IsMapped => {
                self.require(Capability::SparseResidency);
                op!(self, ImageSparseTexelsResident, inst.ty, self.value(args[0]))
            }
            Op::SamplePosition => self.lacks("GetRenderTargetSamplePosition"),
            _ => self.query(value),
        }
    }

    fn optional(&mut self, args: &[Value], position: usize) -> Option<Id> {
        args.get(position).filter(|arg| arg.is_some()).map(|&arg| self.value(arg))
    }

    fn image(&mut self, texture: Value) -> (Id, ImageFormat) {
        let (descriptor, loaded) = self.load_handle(texture);
        if descriptor.ty == descriptor.image {
            return (loaded, descriptor.format);
        }
        let image = self.op_as(Spv::Image, descriptor.image, &[loaded]);
        (self.mark_non_uniform(image, self.is_non_uniform(texture)), descriptor.format)
    }

    fn sampled_image(&mut self, texture: Value, sampler: Value) -> Id {
        let (descriptor, loaded) = self.load_handle(texture);
        if descriptor.ty != descriptor.image {
            return loaded;
        }
        let (ty, state) = (self.out.type_of(Spv::TypeSampledImage, &[descriptor.image]), self.object(sampler));
        let combined = self.op_as(Spv::SampledImage, ty, &[loaded, state]);
        self.mark_non_uniform(combined, self.is_non_uniform(texture) || self.is_non_uniform(sampler))
    }

    /// Emits a read, the second of `ops` if it is sparse, and narrows its `len` components to the IR's result.
    fn read(&mut self, value: Value, ops: [Spv; 2], len: u32, operands: Operands) -> Id {
        let module = self.module;
        let inst = &module[value];
        let full = Ty::vector(sampled_scalar(module.object(module.args(value)[0])), len);
        let texel = if inst.flags.contains(Flags::SPARSE) {
            self.require(Capability::SparseResidency);
            let members = [self.ty(Ty::UINT), self.ty(full)];
            let pair = self.out.type_of(Spv::TypeStruct, &members);
            let result = self.op_as(ops[1], pair, &operands.into_words());
            let status = op!(self, CompositeExtract, Ty::UINT, result, 0);
            self.statuses.insert(value, status);
            op!(self, CompositeExtract, full, result, 1)
        } else {
            self.op(ops[0], full, &operands.into_words())
        };
        let wanted = self.truncate(texel, full, inst.ty.columns());
        self.convert(wanted, inst.ty.with_component(full.component()), inst.ty.component())
    }

    fn sample(&mut self, value: Value) -> Id {
        let module = self.module;
        let it: view::Sample = module.view(value);
        let is_implicit = module[value].op == Op::Sample;
        let image = self.sampled_image(it.texture, it.sampler.unwrap_or(Value::NONE));
        let mut operands = Operands::new(&[image, self.value(it.coordinates)]);
        let compare = it.compare.map(|compare| self.value(compare));
        operands.fixed.extend(compare);
        for (operand, bit) in [
            (it.bias, ImageOperands::BIAS),
            (it.level, ImageOperands::LOD),
            (it.ddx, ImageOperands::GRAD),
            (it.ddy, ImageOperands::GRAD),
        ] {
            operands.add(bit, operand.map(|operand| self.value(operand)));
        }
        if let Some(offset) = it.offset.filter(|&offset| !module.is_zero(offset)) {
            operands.add(ImageOperands::CONST_OFFSET, Some(self.value(offset)));
        }
        if let Some(clamp) = it.clamp.map(|clamp| self.value(clamp)) {
            self.require(Capability::MinLod);
            operands.add(ImageOperands::MIN_LOD, Some(clamp));
        }
        let ops = match (is_implicit, compare.is_some()) {
            (true, false) => [Spv::ImageSampleImplicitLod, Spv::ImageSparseSampleImplicitLod],
            (true, true) => [Spv::ImageSampleDrefImplicitLod, Spv::ImageSparseSampleDrefImplicitLod],
            (false, false) => [Spv::ImageSampleExplicitLod, Spv::ImageSparseSampleExplicitLod],
            (false, true) => [Spv::ImageSampleDrefExplicitLod, Spv::ImageSparseSampleDrefExplicitLod],
        };
        self.read(value, ops, if compare.is_some() { 1 } else { 4 }, operands)
    }

    fn gather(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        let compare = self.optional(args, 3);
        let ops = match compare {
            Some(_) => [Spv::ImageDrefGather, Spv::ImageSparseDrefGather],
            None => [Spv::ImageGather, Spv::ImageSparseGather],
        };
        let third = compare.unwrap_or_else(|| self.uint(inst.imm as u32));
        let mut operands = Operands::new(&[self.sampled_image(args[0], args[1]), self.value(args[2]), third]);
        let offsets: Vec<Value> = args.iter().skip(4).copied().filter(|offset| offset.is_some()).collect();
        let (bit, offset) = match self.values(&offsets)[..] {
            [] => (ImageOperands::CONST_OFFSET, None),
            [offset] if module.is_constant(offsets[0]) => (ImageOperands::CONST_OFFSET, Some(offset)),
            [offset] => (ImageOperands::OFFSET, Some(offset)),
            ref four => {
                let pair = self.ty(module.ty(offsets[0]));
                let array = self.array_type(pair, 4, 0);
                (ImageOperands::CONST_OFFSETS, Some(self.out.constant(Spv::ConstantComposite, array, four)))
            }
        };
        if bit != ImageOperands::CONST_OFFSET {
            self.require(Capability::ImageGatherExtended);
        }
        operands.add(bit, offset);
        self.read(value, ops, 4, operands)
    }

    fn texel_load(&mut self, value: Value) -> Id {
        let module = self.module;
        let args = module.args(value);
        let (object, (image, format)) = (self.module.object(args[0]), self.image(args[0]));
        let is_subpass = matches!(object.kind, ObjectKind::SubpassInput | ObjectKind::SubpassInputMs);
        let coordinates = self.optional(args, 1).unwrap_or_else(|| self.zero(INT2));
        let offset = args.get(3).copied().filter(|&offset| offset.is_some() && !module.is_zero(offset));
        let mut operands = Operands::new(&[image, coordinates]);
        let is_multisampled =
            object.dim().is_some_and(Dim::is_multisampled) || object.kind == ObjectKind::SubpassInputMs;
        let level_or_sample = self.optional(args, 2).unwrap_or_else(|| self.uint(0));
        let has_levels = object.dim().is_some() && !is_multisampled && !object.is_writable();
        operands.add(ImageOperands::LOD, has_levels.then_some(level_or_sample));
        operands.add(ImageOperands::CONST_OFFSET, offset.map(|offset| self.value(offset)));
        operands.add(ImageOperands::SAMPLE, is_multisampled.then_some(level_or_sample));
        self.share_texel(&mut operands, args[0], ImageOperands::MAKE_TEXEL_VISIBLE);
        if object.is_writable() && format == ImageFormat::Unknown {
            self.require(Capability::StorageImageReadWithoutFormat);
        }
        let ops = match object.is_writable() || is_subpass {
            true => [Spv::ImageRead, Spv::ImageSparseRead],
            false => [Spv::ImageFetch, Spv::ImageSparseFetch],
        };
        self.read(value, ops, 4, operands)
    }

    fn share_texel(&mut self, operands: &mut Operands, texture: Value, sharing: ImageOperands) {
        let scope = self
            .has_memory_model()
            .then(|| self.descriptor_place(texture, crate::resources::View::Main).scope)
            .flatten();
        operands.add(sharing | ImageOperands::NON_PRIVATE_TEXEL, scope.map(|scope| self.uint(scope as u32)));
    }

    fn texel_store(&mut self, args: &[Value]) -> Id {
        let (image, format) = self.image(args[0]);
        if format == ImageFormat::Unknown {
            self.require(Capability::StorageImageWriteWithoutFormat);
        }
        let (texel, ty) = (self.value(args[2]), self.module.ty(args[2]));
        let texel = self.convert(texel, ty, sampled_scalar(self.module.object(args[0])));
        let mut operands = Operands::new(&[image, self.value(args[1]), texel]);
        if self.module.object(args[0]).dim().is_some_and(Dim::is_multisampled) {
            operands.add(ImageOperands::SAMPLE, Some(self.optional(args, 3).unwrap_or_else(|| self.uint(0))));
        }
        self.share_texel(&mut operands, args[0], ImageOperands::MAKE_TEXEL_AVAILABLE);
        self.effect(Spv::ImageWrite, &operands.into_words())
    }

    /// A pointer for atomics, and the type that it points to.
    pub(crate) fn texel_pointer(&mut self, texture: Value, coordinates: Value) -> (Id, Ty) {
        let (descriptor, place) = self.locate_handle(texture, View::Main);
        let ty = Ty::scalar(sampled_scalar(self.module.object(texture)));
        let (image, pointee) = (self.chain_as(&place, descriptor.ty), self.ty(ty));
        if self.module.resource_of(texture).is_some_and(|id| self.is_in_heap(&self.module.resources[id])) {
            let (untyped, operands) = (
                self.untyped_pointer(StorageClass::Image),
                [descriptor.ty, image, self.value(coordinates), self.uint(0)],
            );
            return (self.op_as(Spv::UntypedImageTexelPointerEXT, untyped, &operands), ty);
        }
        let (pointer_type, operands) =
            (self.pointer_type(StorageClass::Image, pointee), [image, self.value(coordinates), self.uint(0)]);
        let pointer = self.op_as(Spv::ImageTexelPointer, pointer_type, &operands);
        (self.mark_non_uniform(pointer, place.is_non_uniform), ty)
    }

    fn query(&mut self, value: Value) -> Id {
        let module = self.module;
        let (inst, args) = (&module[value], module.args(value));
        self.require(Capability::ImageQuery);
        if inst.op == Op::LevelOfDetail {
            let levels = op!(self, ImageQueryLod, FLOAT2, self.sampled_image(args[0], args[1]), self.value(args[2]));
            return self.component(levels, FLOAT2, (inst.imm == 0).into());
        }
        let (object, image) = (self.module.object(args[0]), self.image(args[0]).0);
        let has_levels = object.dim().is_some_and(|dim| !dim.is_multisampled()) && !object.is_writable();
        match inst.op {
            Op::Size if has_levels => {
                op!(self, ImageQuerySizeLod, inst.ty, image, self.optional(args, 1).unwrap_or_else(|| self.uint(0)))
            }
            Op::Size => op!(self, ImageQuerySize, inst.ty, image),
            Op::Levels => op!(self, ImageQueryLevels, inst.ty, image),
            _ => op!(self, ImageQuerySamples, inst.ty, image),
        }
    }
}
