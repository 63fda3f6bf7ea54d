//! The operations on textures and typed buffers.

use base::{Result, bail};
use ir::{Dim, Model, ObjectKind, Op, RAW_GATHER, Ty, Value, view};

use super::Selector;
use super::memory::components;
use crate::code::{Operand, Place, PlaceId, Role, Word, Words};
use crate::opcode::{File, Opcode, controls};

impl Selector<'_> {
    pub fn texture(&mut self, value: Value) -> Result<Words> {
        let (inst, args) = (self.ir[value], self.ir.args(value));
        match inst.op {
            Op::Sample | Op::SampleAt => self.sample(self.ir.view(value), inst.ty),
            Op::Gather => self.gather(self.ir.view(value), inst.ty, inst.imm),
            Op::TexelLoad => self.load_texel(self.ir.view(value), inst.ty),
            Op::TexelStore => self.store_texel(self.ir.view(value)).map(|()| Words::new()),
            Op::LevelOfDetail => {
                let it: view::LevelOfDetail = self.ir.view(value);
                let level = Operand::scalar(Word::fixed(self.resource(it.texture)?, u32::from(inst.imm != 1)));
                let operands = [self.vector(it.coordinates), level, Operand::whole(self.sampler(it.sampler)?)];
                Ok(self.produce(Opcode::LevelOfDetail, 1, operands))
            }
            Op::Size | Op::Levels => self.size(args, inst.op, inst.ty),
            Op::Samples | Op::RenderTargetSamples | Op::SamplePosition => self.samples(inst.op, args),
            Op::Status => self.status(args[0]),
            _ => {
                let status = Operand::scalar(self.plain(args[0])[0]);
                Ok(self.produce(Opcode::IsMapped, 1, [status]))
            }
        }
    }

    fn vector(&mut self, value: Value) -> Operand {
        Operand { role: Role::Vector, words: self.floats(value) }
    }

    fn sampler(&mut self, sampler: Option<Value>) -> Result<PlaceId> {
        match sampler {
            Some(sampler) => self.resource(sampler),
            None => bail!(Direct3D, self.span, "only Vulkan has textures that come with their sampler"),
        }
    }

    /// `None` if they cannot be part of the instruction's token.
    fn immediate_offsets(&self, offset: Option<Value>) -> Option<[i8; 3]> {
        let mut offsets = [0; 3];
        for (offset, word) in offsets.iter_mut().zip(self.words(offset.unwrap_or(Value::NONE))) {
            *offset = i8::try_from(word.bits()? as i32).ok().filter(|it| (-8..8).contains(it))?;
        }
        Some(offsets)
    }

    fn set_offsets(&mut self, offset: Option<Value>) -> Result<()> {
        let Some(offsets) = self.immediate_offsets(offset) else {
            bail!(Immediate, self.span, "a texel offset must be a constant from -8 to 7");
        };
        self.last().offsets = offsets;
        Ok(())
    }

    fn sample(&mut self, it: view::Sample, ty: Ty) -> Result<Words> {
        let opcode = match (it.compare, it.level, it.bias, it.ddx) {
            (None, Some(_), ..) => Opcode::SampleLevel,
            (None, _, Some(_), _) => Opcode::SampleBias,
            (None, _, _, Some(_)) => Opcode::SampleGradient,
            (None, ..) => Opcode::Sample,
            (_, None, None, None) => Opcode::SampleCompare,
            (_, Some(level), ..) if self.ir.is_zero(level) => Opcode::SampleCompareZero,
            _ => return self.needs_dxil("a comparison with a level, a bias or gradients"),
        };
        let (count, texture, sampler) = (self.word_count(ty), self.resource(it.texture)?, self.sampler(it.sampler)?);
        let mut operands =
            vec![self.vector(it.coordinates), components(Role::Parallel, texture, count), Operand::whole(sampler)];
        operands.extend([it.ddx, it.ddy].into_iter().flatten().map(|gradient| self.vector(gradient)));
        for number in [it.compare.or(it.level).or(it.bias), it.clamp].into_iter().flatten() {
            operands.push(Operand::scalar(self.floats(number)[0]));
        }
        let clamped = opcode.with_status().filter(|_| it.clamp.is_some());
        let status = clamped.map(|_| Operand::new(Role::Status, &[]));
        let texel = self.produce(clamped.unwrap_or(opcode), count, status.into_iter().chain(operands));
        self.set_offsets(it.offset).map(|()| texel)
    }

    fn gather(&mut self, it: view::Gather, ty: Ty, channel: u64) -> Result<Words> {
        if channel == RAW_GATHER {
            return self.needs_dxil("'GatherRaw'");
        } else if channel > 0 && self.model < Model(5, 0) {
            bail!(Availability, self.span, "before shader model 5.0, only the red channel can be gathered");
        }
        let (immediate, mut operands) = (self.immediate_offsets(it.offset), vec![self.vector(it.coordinates)]);
        operands.extend(
            it.offset.filter(|_| immediate.is_none()).map(|it| Operand { role: Role::Vector, words: self.plain(it) }),
        );
        operands.push(components(Role::Parallel, self.resource(it.texture)?, 4));
        operands.push(Operand::scalar(Word::fixed(self.sampler(it.sampler)?, channel as u32)));
        operands.extend(it.compare.map(|compare| Operand::scalar(self.floats(compare)[0])));
        let opcodes = match immediate {
            Some(_) => [Opcode::Gather, Opcode::GatherCompare],
            None => [Opcode::GatherMoved, Opcode::GatherMovedCompare],
        };
        let texels = self.produce(opcodes[usize::from(it.compare.is_some())], 4, operands);
        self.last().offsets = immediate.unwrap_or_default();
        Ok(self.convert(&texels, ty.component().stored(), ty.component()))
    }

    fn load_texel(&mut self, it: view::TexelLoad, ty: Ty) -> Result<Words> {
        let (object, count) = (self.ir.object(it.texture), self.word_count(ty).min(4));
        let mut address = self.plain(it.coordinates.unwrap_or(Value::NONE));
        let level = it.level.map_or(Word::ZERO, |level| self.plain(level)[0]);
        let opcode = match object.dim() {
            _ if object.is_writable() => Opcode::LoadTyped,
            Some(dim) if dim.is_multisampled() => Opcode::LoadSample,
            Some(_) => {
                address.resize(3, Word::UNSET);
                address.push(level);
                Opcode::Load
            }
            None => Opcode::Load,
        };
        let operands =
            [Operand::new(Role::Vector, &address), components(Role::Parallel, self.resource(it.texture)?, count)];
        let sample = (opcode == Opcode::LoadSample).then(|| Operand::scalar(level));
        let mut texel = self.produce(opcode, count, operands.into_iter().chain(sample));
        self.set_offsets(it.offset)?;
        texel.resize(self.word_count(ty), Word::ZERO);
        Ok(self.convert(&texel, ty.component().stored(), ty.component()))
    }

    fn store_texel(&mut self, it: view::TexelStore) -> Result<()> {
        // All four components are written, whatever the format has.
        let texel = self.plain(it.texel).iter().copied().cycle().take(4).collect();
        let operands = vec![
            components(Role::Result, self.resource(it.texture)?, 4),
            Operand { role: Role::Vector, words: self.plain(it.coordinates) },
            Operand { role: Role::Parallel, words: texel },
        ];
        self.push(Opcode::StoreTyped, operands);
        Ok(())
    }

    fn size(&mut self, args: &[Value], op: Op, ty: Ty) -> Result<Words> {
        let (object, place) = (self.ir.object(args[0]), self.resource(args[0])?);
        if !matches!(object.kind, ObjectKind::Texture(_)) {
            return Ok(self.produce(Opcode::BufferSize, 1, [components(Role::Parallel, place, 1)]));
        }
        let has_levels = !object.is_writable() && !object.dim().is_some_and(Dim::is_multisampled);
        let level =
            args.get(1).filter(|it| has_levels && it.is_some()).map_or(Word::ZERO, |&level| self.plain(level)[0]);
        let sizes =
            self.produce(Opcode::TextureSize, 4, [Operand::scalar(level), components(Role::Parallel, place, 4)]);
        self.last().controls = controls::SIZE_AS_UINT;
        Ok(if op == Op::Levels { &sizes[3..] } else { &sizes[..ty.columns() as usize] }.into())
    }

    fn samples(&mut self, op: Op, args: &[Value]) -> Result<Words> {
        let place = match args.first().filter(|it| it.is_some()) {
            Some(&texture) => self.resource(texture)?,
            None => self.code.places.intern(Place::of(File::Rasterizer)),
        };
        if op == Op::SamplePosition {
            let index = Operand::scalar(self.plain(args[1])[0]);
            return Ok(self.produce(Opcode::SamplePosition, 2, [components(Role::Parallel, place, 2), index]));
        }
        let count = self.produce(Opcode::SampleCount, 1, [Operand::scalar(Word::fixed(place, 0))]);
        self.last().controls = controls::COUNT_AS_UINT;
        Ok(count)
    }

    /// Makes the instruction that read a value give its residency status too.
    fn status(&mut self, read: Value) -> Result<Words> {
        let texel = self.words(read).first().map(|&word| self.origin(word).map_or(word, |conversion| conversion.1[0]));
        let Some(at) = texel.and_then(|word| self.writers[word.temp()?]) else { return self.unexpected(Op::Status) };
        let status = self.temps(1);
        let reader = &mut self.code.instructions[at as usize];
        if let Some(opcode) = reader.opcode.with_status() {
            reader.opcode = opcode;
            reader.operands.insert(1, Operand::new(Role::Status, &[]));
            reader.operands.extend(opcode.has_clamp().then(|| Operand::scalar(Word::ZERO)));
        }
        let Some(operand) = reader.operands.iter_mut().find(|it| it.role == Role::Status) else {
            return self.unexpected(Op::Status);
        };
        if operand.words.is_empty() {
            operand.words = status;
        }
        Ok(operand.words.clone())
    }
}
