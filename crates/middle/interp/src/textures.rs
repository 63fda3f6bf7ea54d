//! Texels by their integer coordinates.

use base::Result;
use ir::{Dim, ObjectKind, Op, Value};

use crate::memory::Pointer;
use crate::value::{UNDEFINED, Val};
use crate::{Descriptor, Image, Machine};

impl Image {
    /// Layers and samples do not shrink. A typed buffer has no `dim`.
    pub fn size_at(&self, dim: Option<Dim>, level: u32) -> [u32; 3] {
        let axes = dim.map_or(1, |dim| if dim.is_cube() { 2 } else { dim.axes() }) as usize;
        let shrinks = level > 0 && !dim.is_some_and(Dim::is_multisampled);
        std::array::from_fn(|axis| {
            if axis < axes && shrinks { self.size[axis].unbounded_shr(level).max(1) } else { self.size[axis] }
        })
    }

    /// How many texels the levels before this one hold.
    pub fn texels_before(&self, dim: Option<Dim>, level: u32) -> usize {
        (0..level)
            .map(|level| self.size_at(dim, level).iter().fold(1, |all: usize, &it| all.saturating_mul(it as usize)))
            .fold(0, usize::saturating_add)
    }

    pub(crate) fn position(&self, dim: Option<Dim>, at: [i64; 3], level: u32) -> Option<usize> {
        let size = self.size_at(dim, level).map(i64::from);
        let is_inside = level < self.levels && (0..3).all(|axis| (0..size[axis]).contains(&at[axis]));
        is_inside.then(|| self.texels_before(dim, level) + ((at[2] * size[1] + at[1]) * size[0] + at[0]) as usize)
    }
}

impl Machine<'_> {
    pub fn texel_operation(&mut self, value: Value, lane: u32) -> Result<Val> {
        let (module, inst) = (self.module, &self.module[value]);
        let args = module.args(value);
        let (descriptor, object) = (self.descriptor(args[0], lane)?, self.object(args[0]));
        let dim = object.dim();
        Ok(match (inst.op, object.kind) {
            (Op::Levels | Op::Samples, _) => self.contents(descriptor).image.levels.into(),
            (Op::Size, ObjectKind::RawBuffer | ObjectKind::ConstantBuffer | ObjectKind::TextureBuffer) => {
                (self.contents(descriptor).bytes.len() as u32).into()
            }
            (Op::Size, kind) if dim.is_none() && kind != ObjectKind::TypedBuffer => {
                (self.contents(descriptor).bytes.len() as u32 / self.stride(object).max(1)).into()
            }
            (Op::Size, _) => {
                let level = self.scalar(args[1], lane) as u32;
                let mut size = self.contents(descriptor).image.size_at(dim, level);
                size[2] /= if dim.is_some_and(Dim::is_cube) { 6 } else { 1 };
                Val::build(inst.ty, |axis| size[axis as usize].into())
            }
            (Op::TexelLoad, _) => {
                let at =
                    self.locate(descriptor, dim, [args[1], args[2], args[3]], lane, self.dispatch.checks_texture_reads);
                let texel = at.map_or([0; 4], |at| self.contents(descriptor).image.texels[at]);
                Val::build(inst.ty, |channel| Val::Bits(texel[channel as usize]))
            }
            (op, _) => match self.locate(
                descriptor,
                dim,
                [args[1], args.get(3).copied().unwrap_or(Value::NONE), Value::NONE],
                lane,
                true,
            ) {
                None => Pointer::Nowhere.into(),
                Some(at) if op == Op::TexelAddress => Pointer::Texel(descriptor, at).into(),
                Some(at) => {
                    let channels = self.scalars(args[2], lane);
                    self.contents(descriptor).image.texels[at][..channels.len()].copy_from_slice(&channels);
                    UNDEFINED
                }
            },
        })
    }

    fn locate(
        &mut self,
        descriptor: Descriptor,
        dim: Option<Dim>,
        operands: [Value; 3],
        lane: u32,
        is_checked: bool,
    ) -> Option<usize> {
        let [at, level, offset] = operands.map(|operand| self.numbers(operand, lane));
        let (at, level) = ([0, 1, 2].map(|axis| (at[axis] + offset[axis]) as i64), level[0] as i64 as u32);
        let (name, image) = (&self.module.resources[descriptor.0].name, &self.contents(descriptor).image);
        let (position, size, axes) =
            (image.position(dim, at, level), image.size_at(dim, level), dim.map_or(1, Dim::coordinates) as usize);
        // A texture that nobody has filled is an oversight, whatever Direct3D makes of it.
        if position.is_none() && (is_checked || image.texels.is_empty()) {
            let part = if dim.is_some_and(Dim::is_multisampled) { "sample" } else { "level" };
            self.out_of_bounds(
                lane,
                format_args!(
                    "{:?} is outside {part} {level} of '{name}', whose size is {:?}",
                    &at[..axes],
                    &size[..axes]
                ),
            );
        }
        position
    }
}
