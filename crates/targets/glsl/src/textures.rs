//! Sampling, fetching and storing texels, and the sizes of textures.

use ir::{Dim, Module, Op, Scalar, Stage, Ty, Value, view};
use source::{Expr, Language, Values, letters};

use crate::Writer;
use crate::versions::Feature;

/// Whether an instruction spells an operand more than once.
pub fn repeats(module: &Module, value: Value, position: usize) -> bool {
    module[value].op == Op::Handle || module[value].op == Op::Atomic && position == 0
}

impl Writer<'_> {
    pub(crate) fn on_texture(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let (inst, object) = (&module[value], module.object(module.args(value)[0]));
        let texel = match inst.op {
            Op::Sample | Op::SampleAt if source::compares(module, value) => return self.sample(value),
            Op::Sample | Op::SampleAt => self.sample(value),
            Op::Gather => self.gather(value),
            Op::TexelLoad => self.fetch(module.view(value)),
            Op::TexelStore => {
                let it: view::TexelStore = module.view(value);
                let mut arguments = vec![self.resource(it.texture), self.operand_as(it.coordinates, Scalar::I32)];
                arguments.extend(self.sample_index(object, it.sample));
                arguments.push(self.to_texel(it.texel, object.texel_scalar()));
                return Expr::call("imageStore", arguments);
            }
            Op::LevelOfDetail => return self.level_of_detail(value),
            _ => return self.query(value),
        };
        let scalar = if source::compares(module, value) { Scalar::F32 } else { object.texel_scalar() };
        self.texel_as(texel, scalar, inst.ty)
    }

    fn sample_index(&mut self, object: ir::Object, sample: Option<Value>) -> Option<Expr> {
        object.dim().is_some_and(Dim::is_multisampled).then(|| self.integer_or_zero(sample))
    }

    fn integer_or_zero(&mut self, value: Option<Value>) -> Expr {
        value.map_or(Expr::atom("0"), |value| self.operand_as(value, Scalar::I32))
    }

    fn fetch(&mut self, it: view::TexelLoad) -> Expr {
        let (object, Some(coordinates)) = (self.unit.module.object(it.texture), it.coordinates) else {
            return self.unit.lacks("subpass inputs");
        };
        self.require(Feature::TexelAccess);
        let mut arguments = vec![self.resource(it.texture), self.operand_as(coordinates, Scalar::I32)];
        if object.is_writable() {
            arguments.extend(self.sample_index(object, it.level));
            return Expr::call("imageLoad", arguments);
        }
        arguments.extend(object.dim().map(|_| self.integer_or_zero(it.level)));
        Expr::call("texelFetch", arguments)
    }

    fn query(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let (inst, handle) = (&module[value], module.args(value)[0]);
        let (object, mut arguments) = (module.object(handle), vec![self.resource(handle)]);
        let has_levels = object.dim().is_some_and(|dim| !dim.is_multisampled()) && !object.is_writable();
        let (name, feature) = match (inst.op, object.is_writable()) {
            (Op::Size, true) => ("imageSize", Feature::ImageSizes),
            (Op::Size, false) => ("textureSize", Feature::TexelAccess),
            (Op::Levels, _) if !has_levels => return Expr::atom("1u"),
            (Op::Levels, _) => ("textureQueryLevels", Feature::LevelCounts),
            (_, true) => ("imageSamples", Feature::SampleCounts),
            (_, false) => ("textureSamples", Feature::SampleCounts),
        };
        // A bounds check asks for no extension. No texture has more of either.
        if inst.op != Op::Size && inst.imm == 1 && !self.has(feature) {
            return Expr::atom("32u");
        }
        self.require(feature);
        if inst.op == Op::Size && has_levels {
            arguments.push(self.integer_or_zero(module.view::<view::Size>(value).level));
        }
        self.convert(Expr::call(name, arguments), inst.ty.with_component(Scalar::I32), inst.ty.component())
    }

    fn level_of_detail(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let it: view::LevelOfDetail = module.view(value);
        if self.stage != Stage::Pixel {
            return self.unit.lacks("CalculateLevelOfDetail in this stage");
        }
        self.require(Feature::LevelQuery);
        let (axes, mut at) = (module.object(it.texture).dim().map_or(1, Dim::axes), self.operand(it.coordinates));
        if module.ty(it.coordinates).columns() > axes {
            at = at.dot(letters(0, axes));
        }
        let name = if self.has(Feature::LevelQuery) { "textureQueryLod" } else { "textureQueryLOD" };
        Expr::call(name, [self.sampled(value), at]).dot(if module[value].imm == 1 { "x" } else { "y" })
    }

    fn offset(&mut self, offset: Option<Value>, may_be_computed: bool) -> Option<Expr> {
        let module = self.unit.module;
        let offset = offset.filter(|&offset| !module.is_zero(offset))?;
        self.require(Feature::Offsets);
        if !may_be_computed && !module.is_near_offset(offset) {
            self.unit.fail(
                base::Code::Immediate,
                format_args!("GLSL needs the offset of a sample to be a constant from -8 to 7"),
            );
        }
        Some(self.operand_as(offset, Scalar::I32))
    }

    fn sample(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let it: view::Sample = module.view(value);
        let dim = module.object(it.texture).dim().unwrap_or(Dim::D2);
        if module[value].op == Op::Sample && self.stage != Stage::Pixel {
            return self.unit.lacks("derivatives in this stage");
        } else if it.clamp.is_some() {
            return self.unit.lacks("least level for a sample of a cube");
        }
        let mut arguments = vec![self.sampled(value), self.operand_as(it.coordinates, Scalar::F32)];
        let (offset, mut gradients) = (self.offset(it.offset, false), Vec::new());
        let mut level = it.level.map(|level| self.operand_as(level, Scalar::F32));
        gradients.extend([it.ddx, it.ddy].into_iter().flatten().map(|gradient| self.operand_as(gradient, Scalar::F32)));
        if let Some(compare) = it.compare {
            let reference = self.operand_as(compare, Scalar::F32);
            match dim.coordinates() {
                1 => arguments[1] = Expr::atom(format!("vec3({}, 0.0, {reference})", arguments[1])),
                4 => arguments.push(reference),
                len => arguments[1] = Expr::atom(format!("vec{}({}, {reference})", len + 1, arguments[1])),
            }
            // These have no form with a level, but gradients of zero give the first.
            if matches!(dim, Dim::D2Array | Dim::Cube) && it.level.is_some_and(|level| module.is_zero(level)) {
                (level, gradients) = (None, vec![self.zero_of(Ty::vector(Scalar::F32, dim.axes())); 2]);
            }
            let has_offset = offset.is_some()
                && gradients.is_empty()
                && (self.options.version.is_es || !self.has(Feature::NestedArrays));
            match dim {
                Dim::CubeArray if !gradients.is_empty() => {
                    return self.unit.lacks("comparison with gradients in an array of cubes");
                }
                Dim::D2Array | Dim::CubeArray if level.is_some() || it.bias.is_some() || has_offset => {
                    self.require(Feature::ShadowLevels)
                }
                Dim::Cube if level.is_some() => self.require(Feature::ShadowLevels),
                _ => {}
            }
        }
        let form = if level.is_some() {
            "Lod"
        } else if gradients.is_empty() {
            ""
        } else {
            "Grad"
        };
        let name = format!("texture{form}{}", if offset.is_some() { "Offset" } else { "" });
        arguments.extend(level.into_iter().chain(gradients).chain(offset));
        arguments.extend(it.bias.map(|bias| self.operand_as(bias, Scalar::F32)));
        if self.has(Feature::TexelAccess) {
            Expr::call(&name, arguments)
        } else {
            self.old_sample(dim, form, it.compare.is_some(), arguments)
        }
    }

    /// Before GLSL 1.30 the function names the kind of texture, and an extension's ends with its maker.
    fn old_sample(&mut self, dim: Dim, form: &str, compares: bool, arguments: Vec<Expr>) -> Expr {
        let shape = [(Dim::D1, "1D"), (Dim::D3, "3D"), (Dim::Cube, "Cube")]
            .into_iter()
            .find(|it| it.0 == dim)
            .map_or("2D", |it| it.1);
        let (is_es, is_extension) =
            (self.options.version.is_es, form == "Grad" || form == "Lod" && self.stage == Stage::Pixel);
        if is_extension {
            self.require(Feature::PixelLevels);
        }
        if compares && dim == Dim::Cube || is_es && (compares && !form.is_empty() || dim == Dim::D3 && is_extension) {
            self.require(Feature::TexelAccess);
        }
        let maker = match () {
            _ if is_es && (is_extension || compares) => "EXT",
            _ if form == "Grad" => "ARB",
            _ => "",
        };
        let call =
            Expr::call(&format!("{}{shape}{form}{maker}", if compares { "shadow" } else { "texture" }), arguments);
        if compares && !is_es { call.dot("x") } else { call }
    }

    fn gather(&mut self, value: Value) -> Expr {
        let module = self.unit.module;
        let (it, channel) = (module.view::<view::Gather>(value), module[value].imm);
        if channel > 3 || channel > 0 && it.compare.is_some() {
            return self.unit.lacks(if channel > 3 { "GatherRaw" } else { "comparison of any channel but red" });
        }
        self.require(Feature::Gather);
        let mut arguments = vec![self.sampled(value), self.operand_as(it.coordinates, Scalar::F32)];
        arguments.extend(it.compare.map(|compare| self.operand_as(compare, Scalar::F32)));
        let offset = self.offset(it.offset, true);
        let name = if offset.is_some() { "textureGatherOffset" } else { "textureGather" };
        arguments.extend(offset.into_iter().chain((channel > 0).then(|| Expr::atom(channel.to_string()))));
        Expr::call(name, arguments)
    }
}
