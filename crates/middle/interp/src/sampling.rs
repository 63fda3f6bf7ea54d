//! Filtering. A cube's faces are filtered each by itself.

use base::Result;
use ir::{Dim, Op, Scalar, Value, fold, view};
use view::View;

use crate::value::Val;
use crate::{Address, Image, Machine, Sampler};

/// One use of a sampler.
struct Lookup<'a> {
    image: &'a Image,
    dim: Dim,
    scalar: Scalar,
    sampler: Sampler,
    /// From 0 to 1 along each axis, and then the layer.
    at: [f64; 4],
    offset: [f64; 4],
    reference: Option<f64>,
}

impl Lookup<'_> {
    fn axes(&self) -> usize {
        if self.dim.is_cube() { 2 } else { self.dim.axes() as usize }
    }

    /// The texel at a corner, whose bits say for each axis whether it is the far one, and the corner's weight.
    fn corner(&self, level: u32, corner: usize, is_linear: bool) -> ([f64; 4], f64) {
        let (size, mut weight) = (self.image.size_at(Some(self.dim), level), 1.0);
        let at = std::array::from_fn(|axis| {
            let size = i64::from(size[axis].max(1));
            if axis >= self.axes() {
                return (self.at[axis].round_ties_even() as i64).clamp(0, size - 1);
            }
            let (place, far) = (
                self.at[axis] * size as f64 + self.offset[axis] - if is_linear { 0.5 } else { 0.0 },
                corner >> axis & 1,
            );
            weight *= if is_linear { [1.0 - (place - place.floor()), place - place.floor()][far] } else { 1.0 };
            let index = i64::from(place.floor() as i32) + far as i64;
            match if self.dim.is_cube() { Address::Clamp } else { self.sampler.address } {
                Address::Clamp => index.clamp(0, size - 1),
                Address::Repeat => index.rem_euclid(size),
                Address::Mirror => index.rem_euclid(2 * size).min((!index).rem_euclid(2 * size)),
                Address::MirrorOnce => index.max(!index).min(size - 1),
                Address::Border => index,
            }
        });
        let texel = self.image.position(Some(self.dim), at, level).map_or([0; 4], |at| self.image.texels[at]);
        let texel = texel.map(|bits| f64::from_bits(fold::convert(self.scalar, Scalar::F64, bits)));
        let passes = |reference: f64| {
            reference.partial_cmp(&texel[0]).is_some_and(|order| self.sampler.compare[(order as i8 + 1) as usize])
        };
        (self.reference.map_or(texel, |reference| [f64::from(u8::from(passes(reference))); 4]), weight)
    }

    fn filter(&self, level: f64) -> [f64; 4] {
        let (is_linear, mut sum) = (self.sampler.is_linear, [0.0; 4]);
        let levels = if is_linear {
            [(level.floor(), 1.0 - level.fract()), (level.ceil(), level.fract())]
        } else {
            [((level - 0.5).ceil(), 1.0), (0.0, 0.0)]
        };
        for (level, share) in levels.into_iter().filter(|it| it.1 > 0.0) {
            for corner in 0..if is_linear { 1 << self.axes() } else { 1 } {
                let (texel, weight) = self.corner(level as u32, corner, is_linear);
                sum.iter_mut().zip(texel).for_each(|(sum, channel)| *sum += channel * weight * share);
            }
        }
        sum
    }
}

/// The face that a direction points at, from 0 to 5.
fn face_of([x, y, z, _]: [f64; 4]) -> usize {
    let axis = if z.abs() >= x.abs().max(y.abs()) { 2 } else { usize::from(y.abs() >= x.abs()) };
    axis * 2 + usize::from([x, y, z][axis] < 0.0)
}

fn on_face(face: usize, [x, y, z, cube]: [f64; 4]) -> [f64; 4] {
    let [s, t, major] = [[-z, -y, x], [z, -y, -x], [x, z, y], [x, -z, -y], [x, -y, z], [-x, -y, -z]][face];
    [0.5 + 0.5 * s / major, 0.5 + 0.5 * t / major, cube.round_ties_even() * 6.0 + face as f64, 0.0]
}

impl Machine<'_> {
    pub fn sample_operation(&mut self, value: Value, lane: u32) -> Result<Val> {
        let (inst, args) = (&self.module[value], self.module.args(value));
        // A gather starts with the same operands, and its offsets stand where a sample has its levels.
        let (it, gather) = (view::Sample::read(args), view::Gather::read(args));
        let (texture, object) = (self.descriptor(it.texture, lane)?, self.object(it.texture));
        let owner = it.sampler.map_or(Ok(texture), |sampler| self.descriptor(sampler, lane))?;
        let (sampler, dim, point) = (self.contents(owner).sampler, object.dim().unwrap_or(Dim::D1), it.coordinates);
        let given: Vec<_> =
            args.iter().skip(2).filter(|arg| arg.is_some()).map(|&arg| (arg, self.numbers(arg, lane))).collect();
        let operand = |value: Option<Value>| given.iter().find(|known| Some(known.0) == value).map(|known| known.1);
        let direction = operand(Some(point)).unwrap_or_default();
        let project = |at| if dim.is_cube() { on_face(face_of(direction), at) } else { at };
        let gradients = match inst.op {
            Op::Sample | Op::LevelOfDetail => [1, 2].map(|axis| Some(self.difference(point, lane, axis, false))),
            _ => [it.ddx, it.ddy].map(operand),
        };
        if self.contents(texture).image.texels.is_empty() {
            let name = &self.module.resources[texture.0].name;
            self.out_of_bounds(
                lane,
                format_args!("'{name}' is sampled, but has no texels; --set or --size gives it some"),
            );
        }
        let (image, at, reference) =
            (&self.resources[&texture].image, project(direction), operand(it.compare).map(|it| it[0]));
        let mut lookup =
            Lookup { image, dim, scalar: object.element.component(), sampler, at, offset: [0.0; 4], reference };
        if inst.op == Op::Gather {
            let texels = [0, 1, 2, 3].map(|index| {
                let own =
                    operand(gather.offset2.and([gather.offset, gather.offset2, gather.offset3, gather.offset4][index]));
                lookup.offset = own.or(operand(gather.offset)).unwrap_or_default();
                lookup.corner(0, if own.is_some() { 0 } else { [2, 3, 1, 0][index] }, true).0[inst.imm as usize % 4]
            });
            return Ok(Val::build(inst.ty, |index| {
                Val::Bits(fold::convert(Scalar::F64, inst.ty.component(), texels[index as usize].to_bits()))
            }));
        }
        let reach = |gradient: [f64; 4]| {
            let moved = project(std::array::from_fn(|axis| direction[axis] + gradient[axis]));
            (0..lookup.axes())
                .map(|axis| ((moved[axis] - at[axis]) * f64::from(image.size[axis])).powi(2))
                .sum::<f64>()
                .sqrt()
        };
        let first = |value| operand(value).map(|it| it[0]);
        let wanted =
            first(it.level).unwrap_or_else(|| gradients.into_iter().flatten().map(reach).fold(0.0, f64::max).log2());
        let level = (wanted + first(it.bias).unwrap_or(0.0))
            .max(first(it.clamp).unwrap_or(0.0))
            .min(f64::from(image.levels) - 1.0)
            .max(0.0);
        lookup.offset = operand(it.offset).unwrap_or_default();
        let result = if inst.op == Op::LevelOfDetail {
            [if inst.imm == 1 { level } else { wanted }; 4]
        } else {
            lookup.filter(level)
        };
        Ok(Val::build(inst.ty, |index| {
            Val::Bits(fold::convert(Scalar::F64, inst.ty.component(), result[index as usize].to_bits()))
        }))
    }
}
