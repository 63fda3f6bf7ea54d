//! Sampling, loading and storing texels, and the sizes of textures.

use ir::{Dim, Op, Scalar, Stage, Ty, Value, view};
use source::{Expr, Language, Speller, Values, letters};

use crate::Writer;

impl Writer<'_> {
    pub(crate) fn on_texture(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let (inst, handle) = (&module[value], module.args(value)[0]);
        let (object, texture) = (module.object(handle), self.resource(handle));
        let Some(dim) = object.dim() else { return texture };
        let is_depth =
            module.element_of(handle).and_then(|it| self.resources.uses.get(&it)).is_some_and(|usage| usage.compares);
        let scalar = if is_depth { Scalar::F32 } else { object.texel_scalar() };
        let has_levels = !dim.is_multisampled() && !object.is_writable();
        let (name, rest) = match inst.op {
            Op::Levels if !has_levels => return Expr::atom("1u"),
            Op::Levels => return Expr::call("textureNumLevels", [texture]),
            Op::Samples => return Expr::call("textureNumSamples", [texture]),
            Op::Size => return self.size(texture, dim, module.view::<view::Size>(value).level.filter(|_| has_levels)),
            Op::LevelOfDetail => return self.unit.lacks("CalculateLevelOfDetail"),
            Op::TexelStore => {
                let it: view::TexelStore = module.view(value);
                let (position, texel) = (self.position(dim, it.coordinates), self.to_texel(it.texel, scalar));
                return self.call("textureStore", [vec![texture], position, vec![texel]].concat());
            }
            Op::TexelLoad => {
                let it: view::TexelLoad = module.view(value);
                let mut rest = it.coordinates.map(|at| self.position(dim, at)).unwrap_or_default();
                rest.extend(
                    (!object.is_writable()).then(|| it.level.map_or(Expr::atom("0"), |level| self.operand(level))),
                );
                ("textureLoad", rest)
            }
            Op::Gather => return self.gather(value, texture, dim, is_depth, scalar),
            _ if scalar != Scalar::F32 => return self.unit.lacks("sampling of a texture of integers"),
            _ => self.sample(value, dim, is_depth),
        };
        let texel = self.call(name, [vec![texture], rest].concat());
        match inst.ty.columns() {
            1 if is_depth => self.convert(texel, Ty::FLOAT, inst.ty.component()),
            _ if is_depth => self.texel_as(Expr::atom(format!("vec4f({texel}, 0.0, 0.0, 1.0)")), scalar, inst.ty),
            _ => self.texel_as(texel, scalar, inst.ty),
        }
    }

    fn size(&mut self, texture: Expr, dim: Dim, level: Option<Value>) -> Expr {
        let level = level.filter(|&level| !self.unit.module.is_zero(level)).map(|level| self.operand(level));
        let size = Expr::call("textureDimensions", [texture.clone()].into_iter().chain(level));
        if dim.is_array() { Expr::atom(format!("vec3u({size}, textureNumLayers({texture}))")) } else { size }
    }

    /// The coordinates, and the layer if there is one.
    fn position(&mut self, dim: Dim, coordinates: Value) -> Vec<Expr> {
        let is_float = self.unit.module.ty(coordinates).component().is_float();
        let all = if is_float { self.operand_as(coordinates, Scalar::F32) } else { self.operand(coordinates) };
        if !dim.is_array() {
            return vec![all];
        }
        let layer = all.dot(letters(dim.axes(), 1));
        vec![all.dot(letters(0, dim.axes())), if is_float { Expr::atom(format!("i32(round({layer}))")) } else { layer }]
    }

    fn lookup(&mut self, dim: Dim, sampler: Option<Value>, coordinates: Value, compare: Option<Value>) -> Vec<Expr> {
        let mut arguments: Vec<Expr> = sampler.map(|sampler| self.resource(sampler)).into_iter().collect();
        arguments.extend(self.position(dim, coordinates));
        arguments.extend(compare.map(|compare| self.operand_as(compare, Scalar::F32)));
        arguments
    }

    fn offset(&mut self, offset: Option<Value>) -> Option<Expr> {
        let module = self.unit.module;
        let offset = offset.filter(|&offset| !module.is_zero(offset))?;
        if !module.is_near_offset(offset) {
            self.unit.fail(
                base::Code::Immediate,
                format_args!("WGSL needs the offset of a sample to be a constant from -8 to 7"),
            );
        }
        Some(self.operand_as(offset, Scalar::I32))
    }

    fn sample(&mut self, value: Value, dim: Dim, is_depth: bool) -> (&'static str, Vec<Expr>) {
        let module = self.unit.module;
        let (it, is_implicit) = (module.view::<view::Sample>(value), module[value].op == Op::Sample);
        let mut arguments = self.lookup(dim, it.sampler, it.coordinates, it.compare);
        let is_level_zero = it.level.is_some_and(|level| module.is_zero(level));
        if is_implicit && self.stage != Stage::Pixel {
            self.unit.lacks("derivatives in this stage");
        } else if it.clamp.is_some() {
            self.unit.lacks("least level for a sample of a cube");
        } else if is_depth && (it.bias.is_some() || it.ddx.is_some())
            || it.compare.is_some() && !is_implicit && !is_level_zero
        {
            self.unit.lacks("bias, gradients or level for comparing, or for a texture that is compared");
        }
        self.directives.extend(is_implicit.then_some("diagnostic(off, derivative_uniformity)"));
        let name = match it.level {
            _ if it.compare.is_some() => {
                if is_implicit {
                    "textureSampleCompare"
                } else {
                    "textureSampleCompareLevel"
                }
            }
            Some(level) => {
                arguments.push(self.operand_as(level, if is_depth { Scalar::I32 } else { Scalar::F32 }));
                "textureSampleLevel"
            }
            None if it.ddx.is_some() => "textureSampleGrad",
            None if it.bias.is_some() => "textureSampleBias",
            None => "textureSample",
        };
        arguments.extend(
            [it.bias, it.ddx, it.ddy].into_iter().flatten().map(|operand| self.operand_as(operand, Scalar::F32)),
        );
        arguments.extend(self.offset(it.offset));
        (name, arguments)
    }

    fn gather(&mut self, value: Value, texture: Expr, dim: Dim, is_depth: bool, scalar: Scalar) -> Expr {
        let (inst, it) = (&self.unit.module[value], self.unit.module.view::<view::Gather>(value));
        if inst.imm > 3 || inst.imm > 0 && is_depth {
            return self.unit.lacks(if inst.imm > 3 { "GatherRaw" } else { "channel but red in a depth texture" });
        }
        let mut arguments: Vec<Expr> =
            (!is_depth).then(|| Expr::atom(inst.imm.to_string())).into_iter().chain([texture]).collect();
        arguments.extend(self.lookup(dim, it.sampler, it.coordinates, it.compare));
        arguments.extend(self.offset(it.offset));
        let texels = self.call(if it.compare.is_some() { "textureGatherCompare" } else { "textureGather" }, arguments);
        self.texel_as(texels, scalar, inst.ty)
    }
}
