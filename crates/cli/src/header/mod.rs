//! One file of C or Rust for a whole project: its structs, enums, slots and code.

mod c;
mod rust;

use std::path::Path;

use base::HashMap;
use hlslc::reflection::{LayoutBinding, PipelineLayout, Reflection};
use hlslc::{Compiler, Options, Target};

use crate::bindgen::{Language, Scope, Structs, scalar_name};
use crate::{Result, failure};

/// A shader or a pipeline, for one target.
pub struct Shader<'a> {
    pub name: &'a str,
    pub target: &'static str,
    /// Each define of its matrix, with its choices.
    pub axes: Vec<(String, Vec<String>)>,
    /// `Some` for a pipeline.
    pub layout: Option<PipelineLayout>,
    pub programs: Vec<Program<'a>>,
}

/// An entry point.
pub struct Program<'a> {
    pub label: &'a str,
    pub variants: Vec<Variant<'a>>,
}

pub struct Variant<'a> {
    /// In the matrix.
    pub number: u32,
    pub suffix: String,
    pub code: Vec<u8>,
    pub reflection: &'a Reflection,
}

/// What the file declares after its structs. Each name is one that the language can take.
enum Item<'a> {
    Comment(String),
    Constant(String, u32),
    /// A name for an integer type, with named values.
    Enum {
        name: String,
        scalar: &'static str,
        values: Vec<(String, i64)>,
    },
    /// The choices of a define, numbered from 0.
    Axis {
        name: String,
        choices: Vec<String>,
    },
    Code(String, Vec<u8>),
    /// A function from a choice for each define to a row of a table. A row has its code's name and length, and that of
    /// its entry point.
    Lookup {
        name: String,
        parameters: Vec<Parameter>,
        rows: Vec<Option<(String, usize, &'a str)>>,
    },
    Bindings(String, &'a PipelineLayout),
}

#[derive(Clone)]
struct Parameter {
    name: String,
    count: usize,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    /// A bool, whose first choice is this.
    Switch(bool),
    Axis(String),
}

pub fn write(path: &str, shaders: &[Shader]) -> Result<String> {
    let language = match Path::new(path).extension().and_then(|it| it.to_str()) {
        Some("rs") => Language::Rust,
        Some("h" | "hpp" | "hh" | "hxx" | "inl" | "inc") => Language::C,
        _ => return Err(failure(format!("the header '{path}' must end with .h, .hpp or .rs"))),
    };
    let (mut structs, mut names) = (Structs::new(language), Scope::of_types(language));
    ["hlslc_shader", "hlslc_binding", "hlslc_aligned", "Option", "Some", "None"]
        .iter()
        .for_each(|it| _ = names.take(it));
    let variants =
        || shaders.iter().flat_map(|it| it.programs.iter().flat_map(|it| &it.variants).map(move |own| (it, own)));
    let mut seen = base::HashSet::default();
    for (shader, variant) in variants().filter(|it| seen.insert(std::ptr::from_ref(it.1.reflection))) {
        structs.add(variant.reflection, Some((shader.target, format!("{}{}", shader.name, variant.suffix))))?;
    }
    let text = structs.finish(&mut names);
    let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut it =
        Lister { language, names, stem, items: Vec::new(), codes: HashMap::default(), axes: HashMap::default() };
    let mut enums = Vec::new();
    for (shader, variant) in variants() {
        for declared in &variant.reflection.enums {
            if !enums.contains(&declared) {
                let is_second = enums.iter().any(|it| it.name == declared.name);
                it.add_enum(
                    &if is_second { format!("{}_{}", declared.name, shader.name) } else { declared.name.clone() },
                    declared,
                );
                enums.push(declared);
            }
        }
    }
    shaders.iter().try_for_each(|shader| it.add_shader(shader))?;
    Ok(text + &if language == Language::Rust { rust::write(&it.items) } else { c::write(&it.items) })
}

struct Lister<'a> {
    language: Language,
    names: Scope,
    stem: String,
    items: Vec<Item<'a>>,
    /// The name of each distinct code.
    codes: HashMap<Vec<u8>, String>,
    /// The type for a define of a shader, which its targets share.
    axes: HashMap<(&'a str, &'a (String, Vec<String>)), String>,
}

impl<'a> Lister<'a> {
    fn constant(&mut self, name: &str, value: u32) {
        self.items.push(Item::Constant(self.names.take(name), value));
    }

    fn add_enum(&mut self, wish: &str, declared: &hlslc::reflection::Enum) {
        let Some(scalar) = scalar_name(&declared.scalar, self.language) else { return };
        let name = self.names.take(wish);
        let values =
            declared.values.iter().map(|(own, value)| (self.names.take(&format!("{name}_{own}")), *value)).collect();
        self.items.push(Item::Enum { name, scalar, values });
    }

    fn code(&mut self, bytes: &[u8]) -> String {
        if !self.codes.contains_key(bytes) {
            let name = self.names.take(&format!("{}_code_{}", self.stem, self.codes.len()));
            self.items.push(Item::Code(name.clone(), bytes.into()));
            self.codes.insert(bytes.into(), name);
        }
        self.codes[bytes].clone()
    }

    fn parameters(&mut self, shader: &'a Shader) -> Vec<Parameter> {
        let (mut scope, mut all) = (Scope::of_members(self.language), Vec::new());
        for axis @ (define, choices) in &shader.axes {
            let kind = if choices == &["false", "true"] || choices == &["true", "false"] {
                Kind::Switch(choices[0] == "true")
            } else if let Some(known) = self.axes.get(&(shader.name, axis)) {
                Kind::Axis(known.clone())
            } else {
                let name = self.names.take(&format!("{}_{define}", shader.name));
                let choices = choices.iter().map(|it| self.names.take(&format!("{name}_{it}"))).collect();
                self.items.push(Item::Axis { name: name.clone(), choices });
                self.axes.insert((shader.name, axis), name.clone());
                Kind::Axis(name)
            };
            // The define's own name is likely to be a macro of the application's too.
            all.push(Parameter { name: scope.take(&define.to_lowercase()), count: choices.len(), kind });
        }
        all
    }

    fn add_shader(&mut self, shader: &'a Shader) -> Result<()> {
        let Shader { name, target, .. } = shader;
        let parameters = self.parameters(shader);
        for program in &shader.programs {
            let prefix = format!("{name}_{}_{target}", program.label);
            let mut rows = vec![None; parameters.iter().map(|it| it.count).product()];
            for Variant { number, code, reflection, .. } in &program.variants {
                let entry = reflection.entry_points.first().map_or("", |it| &it.name);
                rows[*number as usize] = Some((self.code(code), code.len(), entry));
            }
            self.items.push(Item::Lookup { name: self.names.take(&prefix), parameters: parameters.clone(), rows });
            let reflections: Vec<_> = program.variants.iter().map(|it| it.reflection).collect();
            self.add_agreed(&prefix, reflections.iter().flat_map(|it| entry_constants(it)));
            if shader.layout.is_none() {
                self.add_agreed(&prefix, PipelineLayout::new(&reflections).bindings.iter().flat_map(slot_constants));
            }
        }
        shader.layout.iter().try_for_each(|layout| self.add_layout(&format!("{name}_{target}"), layout))
    }

    /// A constant that differs between permutations would be wrong for some, so it is left out.
    fn add_agreed(&mut self, prefix: &str, constants: impl Iterator<Item = (String, u32)>) {
        let mut all: Vec<(String, Option<u32>)> = Vec::new();
        for (name, value) in constants {
            match all.iter_mut().find(|it| it.0 == name) {
                Some(known) => _ = known.1.take_if(|known| *known != value),
                None => all.push((name, Some(value))),
            }
        }
        for (name, value) in all {
            let name = format!("{prefix}_{name}");
            match value {
                Some(value) => self.constant(&name, value),
                None => self.items.push(Item::Comment(format!("{} has no one value.", self.names.take(&name)))),
            }
        }
    }

    fn add_layout(&mut self, prefix: &str, layout: &'a PipelineLayout) -> Result<()> {
        self.add_agreed(prefix, layout.bindings.iter().flat_map(slot_constants));
        self.constant(&format!("{prefix}_BINDING_COUNT"), layout.bindings.len() as u32);
        self.items.push(Item::Bindings(self.names.take(&format!("{prefix}_bindings")), layout));
        if layout.target == "spirv" {
            self.constant(&format!("{prefix}_PUSH_CONSTANT_SIZE"), layout.push_constant_size);
            self.constant(&format!("{prefix}_PUSH_CONSTANT_STAGES"), stage_bits(&layout.push_constant_stages));
        }
        if let Some(text) = &layout.root_signature {
            let options = Options::new(Target::Dxil, "rootsig_1_1").with_entry("ROOT_SIGNATURE");
            let mut output = Compiler::new().compile_source("<root signature>", text, &options);
            let code = output.code.ok_or_else(|| output.diagnostics.remove(0))?;
            let rows = vec![Some((self.code(&code), code.len(), ""))];
            let name = self.names.take(&format!("{prefix}_root_signature"));
            self.items.push(Item::Lookup { name, parameters: Vec::new(), rows });
        }
        Ok(())
    }
}

fn slot_constants(it: &LayoutBinding) -> [(String, u32); 2] {
    [
        (format!("{}_SPACE", it.name.trim_start_matches('$')), it.slot.space),
        (format!("{}_INDEX", it.name.trim_start_matches('$')), it.slot.index),
    ]
}

/// The size of its thread groups, and where a vertex shader's inputs are.
fn entry_constants(reflection: &Reflection) -> Vec<(String, u32)> {
    let [entry] = &reflection.entry_points[..] else { return Vec::new() };
    let threads = entry
        .thread_group_size
        .into_iter()
        .flatten()
        .zip(["X", "Y", "Z"])
        .map(|it| (format!("THREADS_{}", it.1), it.0));
    let inputs =
        entry.inputs.iter().filter(|it| entry.stage == "vertex" && !it.semantic.to_uppercase().starts_with("SV_"));
    let locations = inputs
        .filter_map(|it| Some((format!("{}{}_LOCATION", it.semantic.to_uppercase(), it.semantic_index), it.location?)));
    threads.chain(locations).collect()
}

/// As `VkShaderStageFlags`.
fn stage_bits(stages: &[String]) -> u32 {
    const STAGES: &str = "vertex hull domain geometry pixel compute amplification mesh raygeneration anyhit closesthit miss intersection callable";
    stages.iter().filter_map(|stage| STAGES.split(' ').position(|it| it == stage)).map(|bit| 1 << bit).sum()
}

/// `VkDescriptorType` or `D3D12_DESCRIPTOR_RANGE_TYPE`, and 0 for the other targets.
fn descriptor_type(binding: &LayoutBinding, target: &str) -> u32 {
    const VULKAN: &str = "sampler combined_image_sampler sampled_image storage_image uniform_texel_buffer \
        storage_texel_buffer uniform_buffer storage_buffer - - input_attachment";
    let kinds = match target {
        "spirv" if binding.kind == "acceleration_structure" => return 1_000_150_000,
        "spirv" => VULKAN,
        "dxil" | "dxbc" => "srv uav cbv sampler",
        _ => "",
    };
    kinds.split(' ').position(|it| it == binding.kind).unwrap_or(0) as u32
}

/// The numbers of a row of bindings, in the order of its struct.
fn binding_numbers(it: &LayoutBinding, target: &str) -> [(&'static str, u32); 5] {
    [
        ("descriptor_type", descriptor_type(it, target)),
        ("space", it.slot.space),
        ("index", it.slot.index),
        ("count", it.count),
        ("stages", stage_bits(&it.stages)),
    ]
}

/// A row's number as an expression, given each parameter's position as one.
fn row_number(parameters: &[Parameter], position: impl Fn(&Parameter) -> String) -> String {
    let strides = (0..parameters.len()).map(|at| parameters[at + 1..].iter().map(|it| it.count).product::<usize>());
    let terms = parameters.iter().zip(strides).map(|(it, stride)| match stride {
        1 => position(it),
        _ => format!("{} * {stride}", position(it)),
    });
    terms.reduce(|sum, term| format!("{sum} + {term}")).unwrap_or("0".into())
}
