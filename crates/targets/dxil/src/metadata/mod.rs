//! The named metadata that tells the driver what a module is.

mod annotations;
mod nodes;
pub mod tags;

use ir::{Entry, ObjectKind, Stage, Topology};
use rootsig::Class;

use self::tags::{element, entry as tag, view};
use crate::emit::Symbols;
use crate::flags::Flags;
use crate::reflection::Reflector;
use crate::resource_types::resource_type;
use crate::resources::{Binding, Resources, component_type, normalised_type};
use crate::signature::{Element, Side};
use crate::{Options, Program, Shader};
use bitcode::{Constant, Metadata, Module, Type, TypeKind, Value};

pub fn describe<'a>(
    ir: &'a ir::Module,
    program: &'a mut Program,
    options: &'a Options,
    reflector: Option<Reflector<'a>>,
) {
    let Program { code: module, resources, symbols, shaders, flags, declared, structs, .. } = program;
    Describer { module, ir, symbols, declared, structs, options, reflector }.describe(resources, shaders, *flags);
}

struct Describer<'a> {
    module: &'a mut Module,
    ir: &'a ir::Module,
    symbols: &'a Symbols,
    declared: &'a base::HashMap<ir::FunctionId, u32>,
    structs: &'a [(ir::Ty, Type)],
    reflector: Option<Reflector<'a>>,
    options: &'a Options,
}

fn list(items: Vec<Metadata>) -> Metadata {
    if items.is_empty() { Metadata::Null } else { Metadata::Node(items) }
}

impl Describer<'_> {
    fn number(&mut self, ty: Type, value: u64) -> Metadata {
        Metadata::Value(self.module.bits(ty, value))
    }

    fn int(&mut self, value: u32) -> Metadata {
        Metadata::Value(self.module.int(value))
    }

    fn ints(&mut self, values: &[u32]) -> Vec<Metadata> {
        values.iter().map(|&value| self.int(value)).collect()
    }

    fn name(&mut self, name: &'static str, items: Vec<Metadata>) {
        self.module.named.push((name, vec![Metadata::Node(items)]));
    }

    fn describe(&mut self, all: &Resources, shaders: &[Shader], flags: Flags) {
        let (profile, validator) = (self.options.profile, self.options.validator);
        self.name("llvm.ident", vec![Metadata::Text(crate::PRODUCER.into())]);
        for (name, version) in [("dx.version", [1, profile.model.1.into()]), ("dx.valver", [validator.0, validator.1])]
        {
            let version = self.ints(&version);
            self.name(name, version);
        }
        let mut model = self.ints(&[profile.model.0.into(), profile.model.1.into()]);
        model.insert(0, Metadata::Text(profile.stage.prefix().into()));
        self.name("dx.shaderModel", model);

        let classes = [Class::Srv, Class::Uav, Class::Cbv, Class::Sampler];
        let classes = classes.map(|class| list(all.of_class(class).map(|it| self.resource(it)).collect()));
        let resources = if all.bound().is_empty() { vec![] } else { classes.into() };
        if !resources.is_empty() {
            self.name("dx.resources", resources.clone());
        }
        self.annotate();
        let mut common = Vec::new();
        if !flags.is_empty() {
            common.extend([self.int(tag::FLAGS), self.number(Type::I64, flags.bits())]);
        }
        if let Some(space) = self.options.auto_binding_space {
            common.extend([self.int(tag::AUTO_BINDING_SPACE), Metadata::Node(self.ints(&[space]))]);
        }
        let entries = match shaders {
            [shader] if profile.stage != Stage::Library => {
                let state = shader.dependence.words(profile.stage, shader.uses_view());
                if state.iter().any(|&word| word != 0) && validator >= (1, 1) {
                    let state = self.array(Type::I32, state.into_iter().map(u64::from).collect());
                    self.name("dx.viewIdState", vec![state]);
                }
                vec![self.entry(shader, list(resources), common)]
            }
            _ => {
                let whole =
                    vec![Metadata::Null, Metadata::Text(String::new()), Metadata::Null, list(resources), list(common)];
                let mut entries = vec![Metadata::Node(whole)];
                for shader in shaders {
                    let properties = self.library_properties(shader);
                    entries.push(self.entry(shader, Metadata::Null, properties));
                }
                entries
            }
        };
        self.module.named.push(("dx.entryPoints", entries));
        let target_types: Vec<Metadata> = self.module.target_types.iter().map(|it| it.1.clone()).collect();
        self.module.named.extend((!target_types.is_empty()).then_some(("dx.targetTypes", target_types)));
    }

    fn array(&mut self, element: Type, items: Vec<u64>) -> Metadata {
        let ty = self.module.ty(TypeKind::Array(element, items.len() as u32));
        Metadata::Value(self.module.constant(ty, Constant::Data(items.into())))
    }

    fn entry(&mut self, shader: &Shader, resources: Metadata, mut properties: Vec<Metadata>) -> Metadata {
        let side = |side: &Vec<Element>| list((0..).zip(side).map(|(id, it)| self.element(id, it)).collect());
        let sides = shader.signatures.sides.each_ref().map(side);
        let signatures = if sides.iter().all(|side| *side == Metadata::Null) { vec![] } else { sides.into() };
        let function = shader.functions[0];
        let name = Metadata::Text(self.module.functions[function as usize].name.clone());
        properties.extend(self.properties(shader));
        Metadata::Node(vec![
            Metadata::Value(Value::Function(function)),
            name,
            list(signatures),
            resources,
            list(properties),
        ])
    }

    fn library_properties(&mut self, shader: &Shader) -> Vec<Metadata> {
        let mut tagged = vec![tag::STAGE, shader.entry.stage as u32];
        let sizes = [tag::RAY_PAYLOAD_BYTES, tag::RAY_ATTRIBUTE_BYTES];
        tagged.extend(sizes.into_iter().zip(&shader.parameter_bytes).flat_map(|(tag, &bytes)| [tag, bytes]));
        let mut properties = self.ints(&tagged);
        properties.extend([self.int(tag::AUTO_BINDING_SPACE), Metadata::Node(self.ints(&[0]))]);
        if shader.entry.stage == Stage::Pixel && shader.entry.modes.early_depth_stencil {
            properties.extend([self.int(tag::FLAGS), self.number(Type::I64, Flags::EARLY_DEPTH.bits())]);
        }
        if let Some(bytes) = shader.root_signature.as_ref().filter(|_| self.options.validator >= (1, 7)) {
            let bytes = self.array(Type::I8, bytes.iter().map(|&byte| byte.into()).collect());
            properties.extend([self.int(tag::ROOT_SIGNATURE), Metadata::Node(vec![bytes])]);
        }
        properties
    }

    fn resource(&mut self, binding: &Binding) -> Metadata {
        let object = binding.object;
        let ty = match &mut self.reflector {
            Some(reflector) => reflector.resource_type(self.module, binding),
            None => resource_type(self.module, self.ir, binding),
        };
        let pointer = self.module.pointer(ty, 0);
        let symbol = match self.symbols.get(&binding.resource) {
            Some(&global) if self.module.type_of_constant(global) != pointer => {
                self.module.constant(pointer, Constant::Cast(global))
            }
            Some(&global) => global,
            None => self.module.undef(pointer),
        };
        let name = Metadata::Text(self.ir.resources[binding.resource].name.clone());
        let mut items = Vec::with_capacity(11);
        items.extend([self.int(binding.id), Metadata::Value(symbol), name]);
        items.extend([binding.space, binding.range().0, binding.count].map(|it| self.int(it)));
        let is_multisampled = object.dim().is_some_and(ir::Dim::is_multisampled);
        items.extend(match binding.class {
            Class::Srv => self.ints(&[binding.kind(), if is_multisampled { object.count } else { 0 }]),
            Class::Uav => {
                let flags = [binding.is_coherent, binding.has_counter, binding.is_ordered()];
                [self.int(binding.kind())]
                    .into_iter()
                    .chain(flags.map(|flag| self.number(Type::I1, flag.into())))
                    .collect()
            }
            Class::Cbv => self.ints(&[binding.bytes]),
            Class::Sampler => self.ints(&[(object.kind == ObjectKind::ComparisonSampler).into()]),
        });
        let mut tags = match object.kind {
            _ if binding.is_typed() => vec![view::COMPONENT, binding.texel().0],
            _ if object.is_structured() => vec![view::STRIDE, binding.bytes],
            ObjectKind::TextureBuffer => vec![view::COMPONENT, component_type(ir::Scalar::U32)],
            ObjectKind::AccelerationStructure => vec![view::COMPONENT, component_type(ir::Scalar::I32)],
            ObjectKind::Feedback(_) => vec![view::FEEDBACK, object.count],
            _ => vec![],
        };
        if binding.has_wide_atomics {
            tags.extend([view::WIDE_ATOMICS, 1]);
        }
        let mut tags = self.ints(&tags);
        if binding.is_reorder_coherent {
            tags.extend([self.int(view::REORDER_COHERENT), self.number(Type::I1, 1)]);
        }
        items.push(list(tags));
        Metadata::Node(items)
    }

    fn element(&mut self, id: u32, element: &Element) -> Metadata {
        let (row, column) = element.place.unwrap_or((u32::MAX, u32::MAX));
        let used = if self.options.validator >= (1, 5) { element.used } else { 0 };
        let tags = [
            [element::STREAM, element.stream],
            [element::INDEXED_COLUMNS, element.indexed.into()],
            [element::USED_COLUMNS, used.into()],
        ];
        let tags: Vec<u32> = tags.into_iter().filter(|tag| tag[1] != 0).flatten().collect();
        Metadata::Node(vec![
            self.int(id),
            Metadata::Text(element.name.clone()),
            self.number(Type::I8, normalised_type(element.scalar, element.norm).into()),
            self.number(Type::I8, element.system as u64),
            Metadata::Node(self.ints(&element.indices)),
            self.number(Type::I8, element.interpolation.into()),
            self.int(element.indices.len() as u32),
            self.number(Type::I8, element.columns.into()),
            self.int(row),
            self.number(Type::I8, column.into()),
            list(self.ints(&tags)),
        ])
    }

    /// Pairs of a tag and a value.
    fn properties(&mut self, shader: &Shader) -> Vec<Metadata> {
        let (entry, modes) = (shader.entry, &shader.entry.modes);
        let mut tagged = Vec::new();
        let threads = vec![Metadata::Node(self.ints(&modes.threads))];
        let state = match entry.stage {
            Stage::Geometry => {
                let values = [
                    input_primitive(entry),
                    modes.max_vertices,
                    shader.streams(),
                    topology(entry),
                    modes.instances.max(1),
                ];
                Some((tag::GEOMETRY, self.ints(&values)))
            }
            Stage::Domain => Some((tag::DOMAIN, self.ints(&[domain(entry), modes.input_control_points]))),
            Stage::Hull => {
                let partitioning = modes.partitioning.map_or(0, |it| it as u32 + 1);
                let points = [modes.input_control_points.max(1), modes.output_control_points];
                let mut items = vec![Metadata::Value(Value::Function(shader.functions[shader.functions.len() - 1]))];
                items.extend(self.ints(&[points[0], points[1], domain(entry), partitioning, topology(entry)]));
                items.push(self.number(Type::F32, modes.max_tess_factor.unwrap_or(64f32.to_bits()).into()));
                Some((tag::HULL, items))
            }
            Stage::Compute => Some((tag::THREADS, self.ints(&modes.threads))),
            Stage::Node => {
                tagged.extend(self.node_properties(shader));
                Some((tag::THREADS, self.ints(&modes.threads.map(|count| count.max(1)))))
            }
            Stage::Mesh => {
                let rest =
                    self.ints(&[modes.max_vertices, modes.max_primitives, topology(entry), shader.payload_bytes]);
                Some((tag::MESH, [threads, rest].concat()))
            }
            Stage::Amplification => Some((tag::AMPLIFICATION, [threads, self.ints(&[shader.payload_bytes])].concat())),
            _ => None,
        };
        tagged.extend(state.map(|(tag, items)| (tag, Metadata::Node(items))));
        if modes.wave_size[0] != 0 {
            let (tag, count) =
                if self.options.profile.model.1 >= 8 { (tag::WAVE_SIZE_RANGE, 3) } else { (tag::WAVE_SIZE, 1) };
            tagged.push((tag, Metadata::Node(self.ints(&modes.wave_size[..count]))));
        }
        tagged.extend(modes.shared_limit.map(|bytes| (tag::SHARED_LIMIT, self.int(bytes))));
        tagged.into_iter().flat_map(|(tag, value)| [self.int(tag), value]).collect()
    }
}

impl Shader<'_> {
    /// A bit for each stream that a geometry shader declares.
    pub fn streams(&self) -> u32 {
        self.signatures.sides[Side::Output as usize].iter().fold(0, |mask, it| mask | 1 << it.stream).max(1)
    }
}

pub fn domain(entry: &Entry) -> u32 {
    entry.modes.domain.map_or(0, |domain| domain as u32 + 1)
}

pub fn input_primitive(entry: &Entry) -> u32 {
    // Patches follow the primitives, from 8 for one control point.
    let patch = if entry.modes.input_control_points > 0 { entry.modes.input_control_points + 7 } else { 0 };
    entry.modes.input_primitive.map_or(patch, |primitive| [1, 2, 3, 6, 7, 3, 3][primitive as usize])
}

/// Each stage numbers its output topologies in its own way.
pub fn topology(entry: &Entry) -> u32 {
    let numbers = match entry.stage {
        Stage::Geometry => [1, 3, 5, 5],
        Stage::Mesh => [0, 1, 2, 2],
        _ => [1, 2, 3, 4],
    };
    match entry.modes.output_topology {
        None => 0,
        Some(Topology::Point) => numbers[0],
        Some(Topology::Line) => numbers[1],
        Some(Topology::TriangleCcw) => numbers[3],
        Some(_) => numbers[2],
    }
}
