//! Makes resources for two modules, from what they declare, and fills them from a seed.
//!
//! Floats are between 0 and 1 and integers below 4, so that indices stay in range and loops end soon.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use ash::vk::DescriptorType as Type;
use spirv::{Decoration, ImageFormat, Op, StorageClass};

use super::module::Module;
use crate::vulkan::reflect::{self, Variable};
use crate::{
    Address, Class, Compare, Element, Extent, Format, Job, Kind, Register, Resource, Result, Sampler, Scalar, Shape,
    Stage, Work,
};

const SIDE: u32 = 16;
const VERTICES: u32 = 48;
const BUFFER_BYTES: usize = 1 << 15;
const PUSH_BYTES: usize = 256;
/// The elements of an unbounded array, and the most of any other.
const DESCRIPTORS: [u32; 2] = [8, 256];

/// Where the scalars of some memory are.
type Scalars = Vec<(usize, Scalar)>;

pub struct Setup {
    pub entry: String,
    stage: Stage,
    /// Each without its contents, and with the name of its variable.
    pub resources: Vec<(Resource, Scalars, String)>,
    push_constants: Scalars,
    varyings: BTreeMap<u32, Scalar>,
    /// How many components the shader gives each render target.
    pub targets: BTreeMap<u32, Format>,
    /// The spaces of the images without a format. Those of three channels are among them, so a fourth means nothing.
    pub unformatted: Vec<u32>,
}

impl Setup {
    /// Renumbers the modules' bindings, so that each kind of thing on a binding has a register. With `Stage::Vertex`,
    /// the modules are vertex and pixel shaders in turn, whose resources go by their names.
    pub fn fitting(stage: Stage, codes: &mut [Vec<u8>]) -> Result<Self> {
        let mut it = Self {
            entry: String::new(),
            stage,
            resources: Vec::new(),
            push_constants: Vec::new(),
            varyings: BTreeMap::new(),
            targets: BTreeMap::new(),
            unformatted: Vec::new(),
        };
        let mut registers = HashMap::new();
        for (at, code) in codes.iter_mut().enumerate() {
            let mut words: Vec<u32> = code.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
            let original = words.clone();
            let module = Module::read(&original);
            it.entry = reflect::entry_points(&words).pop().ok_or_else(|| failed!("there is no entry point"))?.1;
            let is_pair = stage == Stage::Vertex;
            it.read_interface(&module, is_pair.then_some([StorageClass::Output, StorageClass::Input][at % 2]))?;
            for variable in reflect::variables(&original)? {
                let ty = module.variables.iter().find(|it| it.0 == variable.id).map_or(0, |it| module.innermost(it.2));
                let (resource, scalars) = describe(&module, &variable, ty, it.resources.len() as u32)?;
                let key = format!(
                    "{:?}",
                    (
                        is_pair.then_some(&variable.name).ok_or((words[variable.set_at], words[variable.binding_at])),
                        variable.descriptor.kind,
                        resource.kind,
                        resource.format
                    )
                );
                let register = *registers.entry(key).or_insert_with(|| {
                    if module.definition(ty).0 == Op::TypeImage && module.operand(ty, 6) == ImageFormat::Unknown as u32
                    {
                        it.unformatted.push(resource.register.space);
                    }
                    it.resources.push((resource, scalars, variable.name.clone()));
                    it.resources[it.resources.len() - 1].0.register
                });
                (words[variable.set_at], words[variable.binding_at]) = (register.space, register.class.binding(0));
            }
            // A counter is a buffer like any other here, so its name must not tie it to another.
            *code = reflect::without(&words, Op::Name).flat_map(u32::to_le_bytes).collect();
        }
        Ok(it)
    }

    /// `inner` is the side that faces the other stage of a pair.
    fn read_interface(&mut self, module: &Module, inner: Option<StorageClass>) -> Result<()> {
        for &(id, class, ty) in module.variables.iter().filter(|it| inner.is_none_or(|inner| it.1 != inner as u32)) {
            if class == StorageClass::PushConstant as u32 && self.push_constants.is_empty() {
                module.scalars(ty, 0, PUSH_BYTES, &mut self.push_constants);
            }
            let Some(first) = module.decoration(id, Decoration::Location) else { continue };
            for (location, (scalar, channels)) in (first..).zip(module.rows(ty)) {
                let scalar = scalar
                    .filter(|it| it.size() == 4 && location < 30)
                    .ok_or_else(|| failed!("a stage variable is too wide, too narrow or too far"))?;
                if class == StorageClass::Input as u32 {
                    self.varyings.entry(location).or_insert(scalar);
                } else {
                    ensure!(
                        location < 8 && module.decoration(id, Decoration::Index).unwrap_or(0) == 0,
                        "an output has no target"
                    );
                    self.targets.entry(location).or_insert(Format { scalar, channels });
                }
            }
        }
        Ok(())
    }

    /// Covers the target with one triangle, and gives each input values made from the vertex's one attribute.
    pub fn vertex_shader(&self) -> String {
        let (mut outputs, mut body) = (String::new(), String::new());
        for (&at, &scalar) in &self.varyings {
            let (ty, scale) = if scalar.is_float() {
                ("float", 1)
            } else if scalar.is_signed() {
                ("int", 4)
            } else {
                ("uint", 4)
            };
            _ = write!(outputs, ", [[vk::location({at})]] out {ty}4 v{at} : V{at}");
            _ = writeln!(body, "v{at} = {ty}4(frac(seed * {}) * {scale});", at * 2 + 1);
        }
        format!(
            "float4 main(float4 seed : SEED, uint id : SV_VertexID{outputs}) : SV_Position {{\n{body}return float4(float2(id == 2, id == 1) * 4 - 1, seed.x, 1);\n}}\n"
        )
    }

    pub fn job(&self, seed: u64) -> Job {
        let mut random = Random(seed);
        let mut job = Job { push_constants: random.fill(PUSH_BYTES, &self.push_constants), ..Job::default() };
        for (resource, scalars, _) in &self.resources {
            let mut resource = resource.clone();
            // Nothing says what a raw buffer holds, so it has integers for one seed and floats for the next.
            let is_raw = resource.kind == Kind::Raw && scalars.iter().all(|it| it.1 == Scalar::U32);
            let floats: Scalars = if is_raw && seed.is_multiple_of(2) {
                scalars.iter().map(|it| (it.0, Scalar::F32)).collect()
            } else {
                Vec::new()
            };
            for element in &mut resource.elements {
                element.bytes = random.fill(element.bytes.len(), if floats.is_empty() { scalars } else { &floats });
            }
            job.resources.push(resource);
        }
        if self.stage == Stage::Pixel {
            job.work = Work::Draw { vertices: 3, instances: 1 };
            let corners = random.fill(48, &(0..12).map(|at| (at * 4, Scalar::F32)).collect::<Scalars>());
            let (register, format) =
                (Register { class: Class::Vertex, index: 0, space: 0 }, Format { scalar: Scalar::F32, channels: 4 });
            job.resources.push(Resource { kind: Kind::Typed, format, ..Resource::buffer(register, corners) });
        }
        if self.stage == Stage::Vertex {
            job.work = Work::Draw { vertices: VERTICES, instances: 1 };
            for (&index, &scalar) in &self.varyings {
                let all = (0..4 * VERTICES as usize).map(|at| (at * 4, scalar)).collect::<Scalars>();
                let mut bytes = random.fill(4 * all.len(), &all);
                // On all sides of the eye, so that some triangles are seen under any matrix.
                for word in bytes.as_chunks_mut().0.iter_mut().filter(|_| scalar.is_float()) {
                    *word = (f32::from_le_bytes(*word) * 4.0 - 2.0).to_le_bytes();
                }
                let (register, format) =
                    (Register { class: Class::Vertex, index, space: 0 }, Format { scalar, channels: 4 });
                job.resources.push(Resource { kind: Kind::Typed, format, ..Resource::buffer(register, bytes) });
            }
        }
        let side = if self.stage == Stage::Vertex { 4 * SIDE } else { SIDE };
        for (&index, declared) in &self.targets {
            job.resources
                .push(Resource { format: Format { channels: 4, ..*declared }, ..Resource::target(index, side, side) });
        }
        job
    }
}

/// The locations that a module writes, and the components in them.
pub fn outputs(code: &[u8]) -> (u64, u64) {
    let words: Vec<u32> = code.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let module = Module::read(&words);
    let is_located = |id| module.decoration(id, Decoration::Location).is_some();
    let own = module.variables.iter().filter(|it| it.1 == StorageClass::Output as u32 && is_located(it.0));
    own.flat_map(|it| module.rows(it.2))
        .fold((0, 0), |(rows, components), row| (rows + 1, components + u64::from(row.1)))
}

/// A resource of zeros in a space of its own.
fn describe(module: &Module, variable: &Variable, ty: u32, space: u32) -> Result<(Resource, Scalars)> {
    let descriptor = variable.descriptor;
    let (class, kind) = match (descriptor.kind, descriptor.shape) {
        (Type::UNIFORM_BUFFER, _) => (Class::Cbv, Kind::Constant),
        (Type::STORAGE_BUFFER, _) => (Class::Uav, Kind::Raw),
        (Type::UNIFORM_TEXEL_BUFFER, _) => (Class::Srv, Kind::Typed),
        (Type::STORAGE_TEXEL_BUFFER, _) => (Class::Uav, Kind::Typed),
        (Type::SAMPLED_IMAGE, Some(shape)) => (Class::Srv, Kind::Texture(shape)),
        (Type::STORAGE_IMAGE, Some(shape)) => (Class::Uav, Kind::Texture(shape)),
        (Type::SAMPLER, _) => (Class::Sampler, Kind::Sampler),
        (Type::ACCELERATION_STRUCTURE_KHR, _) => (Class::Srv, Kind::Scene { boxes: 0 }),
        (other, _) => return Err(failed!("no input is made for {other:?}")),
    };
    let channels = match ImageFormat::from_u32(module.operand(ty, 6))
        .filter(|_| module.definition(ty).0 == Op::TypeImage)
    {
        Some(ImageFormat::R32f | ImageFormat::R32i | ImageFormat::R32ui | ImageFormat::R64i | ImageFormat::R64ui) => 1,
        Some(ImageFormat::Rg32f | ImageFormat::Rg32i | ImageFormat::Rg32ui) => 2,
        _ => 4,
    };
    let format = Format { scalar: module.scalar(ty).unwrap_or(Scalar::F32), channels };
    let mips = if class == Class::Srv { 3 } else { 1 };
    let extent = match kind {
        Kind::Texture(Shape::D1) => Extent { size: [SIDE, 1, 1], layers: 1, mips },
        Kind::Texture(Shape::D1Array) => Extent { size: [SIDE, 1, 1], layers: 4, mips },
        Kind::Texture(Shape::D2) => Extent { size: [SIDE, SIDE, 1], layers: 1, mips },
        Kind::Texture(Shape::D3) => Extent { size: [SIDE / 2; 3], layers: 1, mips },
        _ => Extent { size: [SIDE / 2, SIDE / 2, 1], layers: 6, mips },
    };
    let mut scalars = Vec::new();
    let size = match kind {
        Kind::Texture(_) => extent.texels_before(mips) * format.size(),
        Kind::Sampler => 0,
        Kind::Scene { .. } => 36 * 8,
        _ => BUFFER_BYTES,
    };
    match kind {
        Kind::Constant | Kind::Raw => module.scalars(ty, 0, size, &mut scalars),
        _ => scalars.extend((0..size).step_by(format.scalar.size()).map(|at| (at, format.scalar))),
    }
    let compare = module.comparing.contains(&variable.id).then_some(Compare::Less);
    let element = Element {
        bytes: vec![0; size],
        counter: None,
        sampler: Sampler { linear: true, address: Address::Repeat, compare },
    };
    let count = descriptor.count.unwrap_or(DESCRIPTORS[0]);
    ensure!(count <= DESCRIPTORS[1], "an array has {count} resources");
    Ok((
        Resource {
            register: Register { class, index: 0, space },
            kind,
            format,
            extent,
            elements: vec![element; count as usize],
        },
        scalars,
    ))
}

struct Random(u64);

impl Random {
    fn fill(&mut self, size: usize, scalars: &Scalars) -> Vec<u8> {
        let mut bytes = vec![0; size];
        for &(at, scalar) in scalars {
            self.0 = self.0.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
            let fraction = ((self.0 >> 44) + 1) as f32 / (1 << 20) as f32;
            let bits = match scalar {
                Scalar::F16 => half::f16::from_f32(fraction).to_bits().into(),
                Scalar::F32 => fraction.to_bits().into(),
                Scalar::F64 => f64::from(fraction).to_bits(),
                _ => self.0 >> 62,
            };
            bytes[at..at + scalar.size()].copy_from_slice(&bits.to_le_bytes()[..scalar.size()]);
        }
        bytes
    }
}
