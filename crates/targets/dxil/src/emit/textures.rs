//! The operations on textures and typed buffers.

use base::{Result, bail};
use ir::{Dim, ObjectKind, Op, RAW_GATHER, Scalar, view};
use smallvec::smallvec;

use super::code::{Record, Scalars};
use super::{Emitter, Fact, scalar_type};
use crate::ops::Dx;
use bitcode::{Type, Value};

impl Emitter<'_> {
    pub(super) fn texture(&mut self, value: ir::Value) -> Result<Scalars> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        Ok(match inst.op {
            Op::Handle => smallvec![self.handle(value)],
            Op::Sample | Op::SampleAt => self.sample(value)?,
            Op::WriteFeedback => self.write_feedback(self.ir.view(value)),
            Op::Gather => self.gather(value),
            Op::TexelLoad => self.load_texel(value)?,
            Op::TexelStore => self.store_texel(args),
            Op::LevelOfDetail => {
                let mut operands: Scalars = smallvec![self.scalar(args[0]), self.scalar(args[1])];
                let axes = self.ir.object(args[0]).dim().map_or(3, Dim::axes) as usize;
                let coordinates = self.scalars_as(args[2], Scalar::F32);
                self.pad(&mut operands, &coordinates[..axes.min(coordinates.len())], 3, Type::F32);
                operands.push(self.c.truth(inst.imm == 1));
                smallvec![self.call(Dx::CalculateLod, Type::F32, Type::F32, &operands)]
            }
            Op::Size | Op::Levels | Op::Samples => {
                let object = self.ir.object(args[0]);
                let has_levels = !object.is_writable() && object.dim().is_some_and(|dim| !dim.is_multisampled());
                let level = match args.get(1).filter(|level| level.is_some()) {
                    _ if !has_levels || matches!(object.kind, ObjectKind::Feedback(_)) => self.c.undef(Type::I32),
                    Some(&level) => self.index(level),
                    None => self.c.int(0),
                };
                let (handle, record) = (self.scalar(args[0]), self.c.record(Record::Dimensions));
                let sizes = self.c.call(Dx::GetDimensions, Type::VOID, record, &[handle, level]);
                let wanted = if inst.op == Op::Size { 0..inst.ty.columns() } else { 3..4 };
                wanted.map(|at| self.c.field(sizes, at)).collect()
            }
            Op::SamplePosition => {
                let mut operands = self.scalars(args[0]);
                operands.push(self.index(args[1]));
                let op = if args[0].is_some() { Dx::TextureSamplePosition } else { Dx::RenderTargetSamplePosition };
                let record = self.c.record(Record::SamplePosition);
                let position = self.call(op, Type::VOID, record, &operands);
                (0..2).map(|at| self.c.field(position, at)).collect()
            }
            Op::RenderTargetSamples => smallvec![self.call(Dx::RenderTargetSampleCount, Type::VOID, Type::I32, &[])],
            // The validator lets a status go nowhere but into this test, so the test's answer stands for it.
            Op::Status => {
                let Some(&read) = self.reads.get(&args[0]) else { return Ok(smallvec![self.c.int(1)]) };
                let status = self.c.field(read, self.c.module.parts(self.c.ty(read)).len() as u32 - 1);
                let is_mapped = self.c.call(Dx::CheckAccessFullyMapped, Type::I32, Type::I1, &[status]);
                smallvec![self.convert(is_mapped, Scalar::Bool, Scalar::U32)]
            }
            Op::IsMapped => self.scalars_as(args[0], Scalar::Bool),
            _ => return self.not_implemented(value),
        })
    }

    /// Appends values, and then undefined ones up to `count`.
    pub(super) fn pad(&mut self, operands: &mut Scalars, values: &[Value], count: usize, ty: Type) {
        operands.extend_from_slice(&values[..values.len().min(count)]);
        operands.extend(std::iter::repeat_n(self.c.undef(ty), count.saturating_sub(values.len())));
    }

    fn floats(&mut self, operands: &mut Scalars, value: ir::Value, count: usize) {
        let values = self.scalars_as(value, Scalar::F32);
        self.pad(operands, &values, count, Type::F32);
    }

    /// A texture's offsets, which are zero when not given. Cubes have none.
    fn offsets(&mut self, texture: ir::Value, offset: ir::Value) -> Scalars {
        let axes = self.ir.object(texture).dim().filter(|dim| !dim.is_cube()).map_or(0, Dim::axes) as usize;
        let mut offsets = self.scalars_as(offset, Scalar::I32);
        offsets.resize(axes, self.c.int(0));
        offsets
    }

    fn immediate_offsets(&mut self, operands: &mut Scalars, offsets: &[Value]) -> Result<()> {
        for &offset in offsets {
            match self.c.bits(offset).map(|bits| bitcode::signed(Type::I32, bits)) {
                Some(-8..=7) => {}
                Some(offset) => bail!(Immediate, self.span, "a texel offset must be from -8 to 7, not {offset}"),
                None if self.minor() >= 7 => {}
                None => bail!(Immediate, self.span, "before shader model 6.7, a texel offset must be a constant"),
            }
        }
        self.pad(operands, offsets, 3, Type::I32);
        Ok(())
    }

    /// Calls an operation that gives a texel and a status, and takes the first components.
    pub(super) fn read(&mut self, op: Dx, component: Type, count: u32, operands: &[Value]) -> Scalars {
        let record = self.c.record(Record::Texel(component));
        let texel = self.call(op, component, record, operands);
        self.last_read = Some(texel);
        (0..count).map(|at| self.c.field(texel, at.min(3))).collect()
    }

    fn read_texel(&mut self, op: Dx, value: ir::Value, operands: &[Value]) -> Scalars {
        self.read(op, scalar_type(self.ir.ty(value).component()), self.ir.ty(value).columns(), operands)
    }

    fn sample(&mut self, value: ir::Value) -> Result<Scalars> {
        let it: view::Sample = self.ir.view(value);
        let forms = match it.level {
            _ if it.ddx.is_some() => [Dx::SampleGrad, Dx::SampleCmpGrad],
            Some(level) if self.ir.is_zero(level) => [Dx::SampleLevel, Dx::SampleCmpLevelZero],
            Some(_) => [Dx::SampleLevel, Dx::SampleCmpLevel],
            None if it.bias.is_some() => [Dx::SampleBias, Dx::SampleCmpBias],
            None => [Dx::Sample, Dx::SampleCmp],
        };
        let op = forms[usize::from(it.compare.is_some())];
        let mut operands: Scalars = [it.texture].into_iter().chain(it.sampler).map(|it| self.scalar(it)).collect();
        self.floats(&mut operands, it.coordinates, 4);
        let offsets = self.offsets(it.texture, it.offset.unwrap_or(ir::Value::NONE));
        self.immediate_offsets(&mut operands, &offsets)?;
        operands.extend(it.compare.into_iter().flat_map(|compare| self.scalars_as(compare, Scalar::F32)));
        if op != Dx::SampleCmpLevelZero {
            self.level_operands(&mut operands, it);
        }
        Ok(self.read_texel(op, value, &operands))
    }

    fn level_operands(&mut self, operands: &mut Scalars, it: view::Sample) {
        if let Some(level) = it.level {
            return self.floats(operands, level, 1);
        }
        [it.ddx, it.ddy].into_iter().flatten().for_each(|gradient| self.floats(operands, gradient, 3));
        for bias in self.scalars_as(it.bias.unwrap_or(ir::Value::NONE), Scalar::F32) {
            // The validator refuses a literal outside the range that hardware clamps to.
            let known = self.c.bits(bias).map(|bits| f32::from_bits(bits as u32).clamp(-16.0, 15.99));
            operands.push(known.map_or(bias, |bias| self.number(Scalar::F32, bias.into())));
        }
        self.floats(operands, it.clamp.unwrap_or(ir::Value::NONE), 1);
    }

    fn write_feedback(&mut self, it: view::Sample) -> Scalars {
        let forms =
            [(it.ddx, Dx::WriteFeedbackGrad), (it.level, Dx::WriteFeedbackLevel), (it.bias, Dx::WriteFeedbackBias)];
        let op = forms.into_iter().find(|form| form.0.is_some()).map_or(Dx::WriteFeedback, |form| form.1);
        let objects = [it.feedback, Some(it.texture), it.sampler].into_iter().flatten();
        let mut operands: Scalars = objects.map(|object| self.scalar(object)).collect();
        self.floats(&mut operands, it.coordinates, 4);
        self.level_operands(&mut operands, it);
        self.call(op, Type::VOID, Type::VOID, &operands);
        Scalars::new()
    }

    fn gather(&mut self, value: ir::Value) -> Scalars {
        let (it, channel) = (self.ir.view::<view::Gather>(value), self.ir[value].imm);
        let op = match (channel, it.compare) {
            (RAW_GATHER, _) => Dx::TextureGatherRaw,
            (_, Some(_)) => Dx::TextureGatherCmp,
            _ => Dx::TextureGather,
        };
        let mut operands: Scalars = [it.texture].into_iter().chain(it.sampler).map(|it| self.scalar(it)).collect();
        self.floats(&mut operands, it.coordinates, 4);
        let offsets = self.offsets(it.texture, it.offset.unwrap_or(ir::Value::NONE));
        self.pad(&mut operands, &offsets, 2, Type::I32);
        operands.extend((channel != RAW_GATHER).then(|| self.c.int(channel as u32)));
        operands.extend(it.compare.into_iter().flat_map(|compare| self.scalars_as(compare, Scalar::F32)));
        self.read_texel(op, value, &operands)
    }

    fn load_texel(&mut self, value: ir::Value) -> Result<Scalars> {
        let arg = |at: usize| self.ir.args(value).get(at).copied().unwrap_or(ir::Value::NONE);
        let [texture, coordinates, level, offset] = [0, 1, 2, 3].map(arg);
        let (object, coordinates) = (self.ir.object(texture), self.scalars_as(coordinates, Scalar::I32));
        let mut operands: Scalars = smallvec![self.scalar(texture)];
        let op = if let Some(dim) = object.dim() {
            operands.push(match level.is_some() {
                _ if object.is_writable() && !dim.is_multisampled() => self.c.undef(Type::I32),
                true => self.index(level),
                false => self.c.int(0),
            });
            self.pad(&mut operands, &coordinates, 3, Type::I32);
            let offsets = if offset.is_some() { self.offsets(texture, offset) } else { Scalars::new() };
            self.immediate_offsets(&mut operands, &offsets)?;
            Dx::TextureLoad
        } else {
            self.pad(&mut operands, &coordinates, 2, Type::I32);
            Dx::BufferLoad
        };
        let texel = self.read_texel(op, value, &operands);
        self.facts.extend(self.last_read.map(|read| (read, Fact::LoadsTexels(self.resource_of(texture)))));
        Ok(texel)
    }

    fn store_texel(&mut self, args: &[ir::Value]) -> Scalars {
        let dim = self.ir.object(args[0]).dim();
        let mut operands: Scalars = smallvec![self.scalar(args[0])];
        let coordinates = self.scalars_as(args[1], Scalar::I32);
        self.pad(&mut operands, &coordinates, if dim.is_some() { 3 } else { 2 }, Type::I32);
        // All four components are written, whatever the format has. A 64-bit number fills two.
        let (values, filler) = (self.scalars(args[2]), self.ir.object(args[0]).element.component().bits().div_ceil(32));
        operands.extend(values.iter().chain(values[..filler as usize].iter().cycle()).take(4).copied());
        operands.push(self.c.byte(15));
        let op = match dim {
            Some(dim) if dim.is_multisampled() => {
                let sample = args.get(3).filter(|sample| sample.is_some()).map(|&sample| self.index(sample));
                operands.push(self.c.offset(sample, 0));
                Dx::TextureStoreSample
            }
            Some(_) => Dx::TextureStore,
            None => Dx::BufferStore,
        };
        self.call(op, self.c.ty(values[0]), Type::VOID, &operands);
        Scalars::new()
    }
}
