//! Textures and typed buffers.
//!
//! Only a depth texture can be compared with, and it has one channel. So a texture is one if it is compared with, and
//! an array is of depth textures if all its uses compare. Otherwise each comparison casts its element.

use ir::{Dim, Flags, Object, Op, ResourceId, Scalar, Ty, Value, view};
use source::{Demands, Expr, Language, Speller, Values, compares, has_layer, letters};

use crate::Writer;

pub const DEMANDS: Demands = Demands {
    repeats: |module, value, at| matches!(module[value].op, Op::Handle | Op::Size) || has_layer(module, value, at),
    needs_statement: |module, value| module[value].flags.contains(Flags::SPARSE),
    has_lazy_choice: true,
};

/// Metal converts no texture to another type, but it does a reference to one.
const AS_DEPTH: &str = "\
template <typename Depth, typename Texture>
static Depth $(Texture texture) {
    return reinterpret_cast<const thread Depth&>(texture);
}
";

/// The method cannot be called on a constant, which an element of an array is.
const FENCE: &str = "\
template <typename Texture>
static void $(Texture texture) {
    texture.fence();
}
";

/// What Metal reads for a texel's component. Its textures have no bools.
fn texel_scalar(object: Object) -> Scalar {
    if object.element.component() == Scalar::Bool { Scalar::U32 } else { object.element.component() }
}

/// The legaliser gives one row to a texture of one dimension, since Metal's has no levels, gradients or comparisons.
fn shape(object: Object) -> &'static str {
    let shapes = ["2d", "2d_array", "2d", "2d_array", "2d_ms", "2d_ms_array", "3d", "cube", "cube_array"];
    object.dim().map_or("_buffer", |dim| shapes[dim as usize])
}

/// A position and a layer are separate arguments.
fn split(object: Object, coordinates: Expr, ty: Ty) -> (Expr, Option<Expr>) {
    let axes = object.dim().map_or(1, Dim::axes);
    if ty.columns() <= axes {
        return (coordinates, None);
    }
    (coordinates.dot(letters(0, axes)), Some(coordinates.dot(letters(axes, 1))))
}

impl Writer<'_> {
    fn is_depth(&self, id: ResourceId) -> bool {
        self.survey.uses[id].compares && (self.module.array_length(id).is_none() || !self.survey.uses[id].reads)
    }

    pub(crate) fn texture_type(&mut self, id: ResourceId, object: Object) -> String {
        let usage = self.survey.uses[id];
        let access = match (object.is_writable(), usage.reads, usage.writes) {
            (false, ..) => "",
            (true, true, true) => ", access::read_write",
            (true, false, true) => ", access::write",
            (true, _, false) => ", access::read",
        };
        let scalar = if texel_scalar(object).bits() == 64 { Scalar::U64 } else { texel_scalar(object) };
        let is_coherent = object.is_writable() && self.module.resources[id].is_coherent;
        let coherence = if is_coherent { ", memory_coherence_device" } else { "" };
        if self.is_depth(id) {
            return format!("depth{}<float>", shape(object));
        }
        format!("texture{}<{}{access}{coherence}>", shape(object), self.scalar_name(scalar))
    }

    pub(crate) fn texture_fence(&mut self, handle: Value) -> Expr {
        let texture = self.handle(handle);
        let is_element = self.module.args(handle).iter().any(|index| index.is_some());
        if is_element { Expr::call(&self.helper("fence_texture", FENCE), [texture]) } else { texture.get("fence") }
    }

    pub(crate) fn on_texture(&mut self, value: Value) -> Expr {
        match self.module[value].op {
            Op::TexelStore => self.texture_write(value),
            op if op.has_status() => self.texture_read(value),
            _ => self.texture_query(value),
        }
    }

    fn texture_query(&mut self, value: Value) -> Expr {
        let module = self.module;
        let (inst, handle) = (&module[value], module.args(value)[0]);
        let (object, texture) = (module.object(handle), self.handle(handle));
        match inst.op {
            Op::Levels => texture.get("get_num_mip_levels"),
            Op::Samples => texture.get("get_num_samples"),
            Op::Size => {
                let level = self.level(object, module.view::<view::Size>(value).level);
                let layers = u32::from(object.dim().is_some_and(Dim::is_array));
                let axes =
                    ["get_width", "get_height", "get_depth"].into_iter().take((inst.ty.columns() - layers) as usize);
                let mut sizes: Vec<_> = axes.map(|axis| texture.method(axis, &level)).collect();
                sizes.extend((layers > 0).then(|| texture.get("get_array_size")));
                self.construct(inst.ty, sizes)
            }
            _ => {
                let it: view::LevelOfDetail = module.view(value);
                let name = if inst.imm == 1 { "calculate_clamped_lod" } else { "calculate_unclamped_lod" };
                texture.method(name, &self.lookup(object, it.sampler, it.coordinates)[..2])
            }
        }
    }

    /// The argument for a mip level, unless it is the first.
    fn level(&mut self, object: Object, level: Option<Value>) -> Option<Expr> {
        let has_levels = object.dim().is_some_and(|dim| !dim.is_multisampled()) && !object.is_writable();
        level
            .filter(|&level| has_levels && !self.module.is_zero(level))
            .map(|level| self.operand_as(level, Scalar::U32))
    }

    fn texture_write(&mut self, value: Value) -> Expr {
        let it: view::TexelStore = self.module.view(value);
        let scalar = texel_scalar(self.module.object(it.texture));
        let arguments =
            [vec![self.to_texel(it.texel, scalar)], self.texel_coordinates(it.texture, it.coordinates)].concat();
        self.handle(it.texture).method("write", arguments)
    }

    fn texture_read(&mut self, value: Value) -> Expr {
        let module = self.module;
        let (inst, handle) = (&module[value], module.args(value)[0]);
        let (object, mut texture) = (module.object(handle), self.handle(handle));
        let mut is_depth = module.resource_of(handle).is_some_and(|id| self.is_depth(id));
        if compares(module, value) && !is_depth {
            let cast = format!("{}<depth{}<float>>", self.helper("as_depth", AS_DEPTH), shape(object));
            (texture, is_depth) = (Expr::call(&cast, [texture]), true);
        }
        let scalar = if is_depth { Scalar::F32 } else { texel_scalar(object) };
        let read = match inst.op {
            Op::TexelLoad => {
                let it: view::TexelLoad = module.view(value);
                let Some(coordinates) = it.coordinates else { return texture };
                let mut arguments = self.texel_coordinates(handle, coordinates);
                if object.dim().is_some_and(Dim::is_multisampled) {
                    arguments.push(it.level.map_or(Expr::atom("0u"), |sample| self.operand_as(sample, Scalar::U32)));
                }
                arguments.extend(self.level(object, it.level));
                self.read(value, &texture, "read", arguments)
            }
            Op::Gather if inst.imm > 0 && is_depth => return self.unit.lacks("channel but red in a depth texture"),
            Op::Gather => self.gather(value, &texture),
            _ => self.sample(value, &texture),
        };
        match (is_depth && inst.op != Op::Gather, inst.ty.is_scalar()) {
            (true, true) => self.convert(read, Ty::FLOAT, inst.ty.component()),
            (true, _) => self.texel_as(Expr::call("float4", [read, Expr::atom("0.0, 0.0, 1.0")]), scalar, inst.ty),
            (false, _) => self.texel_as(read, scalar, inst.ty),
        }
    }

    /// Calls a method that reads texels, or its sparse twin if the status is asked for.
    fn read(&mut self, value: Value, texture: &Expr, method: &str, arguments: Vec<Expr>) -> Expr {
        let is_image = self.module.object(self.module.args(value)[0]).dim().is_some();
        if !is_image || !self.module[value].flags.contains(Flags::SPARSE) {
            return texture.method(method, arguments);
        }
        let sparse = Expr::atom(self.unit.names.global("sparse"));
        self.line(format_args!("auto {sparse} = {};", texture.method(&format!("sparse_{method}"), arguments)));
        self.statuses.insert(value, Expr::call("uint", [sparse.get("resident")]));
        sparse.get("value")
    }

    pub(crate) fn texel_coordinates(&mut self, texture: Value, coordinates: Value) -> Vec<Expr> {
        let unsigned = self.operand_as(coordinates, Scalar::U32);
        let (position, layer) = split(self.module.object(texture), unsigned, self.module.ty(coordinates));
        [position].into_iter().chain(layer).collect()
    }

    /// The arguments that every filtered read starts with.
    fn lookup(&mut self, object: Object, sampler: Option<Value>, coordinates: Value) -> Vec<Expr> {
        let sampler = sampler.map(|sampler| self.handle(sampler));
        let sampler = sampler.unwrap_or_else(|| self.unit.not_implemented("a texture that comes with its sampler"));
        let (position, layer) = split(object, self.operand(coordinates), self.module.ty(coordinates));
        let layer = layer.map(|layer| Expr::atom(format!("uint(clamp(rint({layer}), 0.0, 65535.0))")));
        [sampler, position].into_iter().chain(layer).collect()
    }

    fn sample(&mut self, value: Value, texture: &Expr) -> Expr {
        let module = self.module;
        let it: view::Sample = module.view(value);
        let object = module.object(it.texture);
        let mut arguments = self.lookup(object, it.sampler, it.coordinates);
        arguments.extend(it.compare.map(|compare| self.operand(compare)));
        arguments.extend(it.bias.map(|bias| Expr::call("bias", [self.operand(bias)])));
        arguments.extend(it.level.map(|level| Expr::call("level", [self.operand(level)])));
        if let Some((across, down)) = it.ddx.zip(it.ddy) {
            let name = match object.dim() {
                Some(Dim::D3) => "gradient3d",
                Some(Dim::Cube | Dim::CubeArray) => "gradientcube",
                _ => "gradient2d",
            };
            arguments.push(Expr::call(name, self.operands(&[across, down])));
        }
        arguments.extend(it.clamp.map(|low| Expr::call("min_lod_clamp", [self.operand(low)])));
        arguments.extend(it.offset.filter(|&offset| !module.is_zero(offset)).map(|offset| self.operand(offset)));
        self.read(value, texture, if it.compare.is_some() { "sample_compare" } else { "sample" }, arguments)
    }

    fn gather(&mut self, value: Value, texture: &Expr) -> Expr {
        let (it, channel) = (self.module.view::<view::Gather>(value), self.module[value].imm as u32);
        let object = self.module.object(it.texture);
        let mut arguments = self.lookup(object, it.sampler, it.coordinates);
        arguments.extend(it.compare.map(|compare| self.operand(compare)));
        let channel = (channel > 0).then(|| Expr::atom(format!("component::{}", letters(channel, 1))));
        let name = if it.compare.is_some() { "gather_compare" } else { "gather" };
        let no_offset = (channel.is_some() && !object.dim().is_some_and(Dim::is_cube)).then(|| Expr::atom("int2(0)"));
        arguments.extend(it.offset.map(|offset| self.operand(offset)).or(no_offset).into_iter().chain(channel));
        self.read(value, texture, name, arguments)
    }
}
