//! Makes the code of every entry point and export, and gathers what the container has to say about it.

use base::{HashMap, Result};
use ir::{Entry, Module, Stage};
use rootsig::RootSignature;

use crate::dependence::{self, Dependence};
use crate::emit::{Defined, Emitter, Fact, Port, Symbols};
use crate::flags::Flags;
use crate::resources::Resources;
use crate::signature::{Packing, Signatures};
use crate::{Options, rules};

pub struct Program<'a> {
    pub code: bitcode::Module,
    pub resources: Resources,
    pub symbols: Symbols,
    pub functions: Vec<Defined>,
    /// The functions that are exported or imported.
    pub declared: HashMap<ir::FunctionId, u32>,
    /// The structs that lie in memory.
    pub structs: Vec<(ir::Ty, bitcode::Type)>,
    pub shaders: Vec<Shader<'a>>,
    pub flags: Flags,
}

pub struct Shader<'a> {
    pub entry: &'a Entry,
    /// Its own, and then a hull shader's patch function.
    pub functions: Vec<u32>,
    pub signatures: Signatures,
    pub dependence: Dependence,
    pub flags: Flags,
    /// What an amplification shader sends, or a mesh shader receives.
    pub payload_bytes: u32,
    /// A ray tracing shader's payload and attributes.
    pub parameter_bytes: Vec<u32>,
    pub shared_bytes: u64,
    /// A node's inputs and outputs.
    pub ports: Vec<Port>,
    pub root_signature: Option<Vec<u8>>,
}

impl Shader<'_> {
    pub fn uses_view(&self) -> bool {
        self.flags.contains(Flags::VIEW_ID)
    }
}

impl<'a> Program<'a> {
    pub fn compile(module: &'a Module, options: &Options) -> Result<Self> {
        let declared: Vec<bool> = module.resources.values().map(|resource| resource.is_used).collect();
        let mut program = Self::emit(module, &declared, options)?;

        // Some code dies only as scalars. A resource that dies with it must not hold a register.
        let mut is_used = vec![false; declared.len()];
        for fact in program.functions.iter().flat_map(|function| &function.facts) {
            if let Fact::Uses(id) = fact {
                is_used[id.0 as usize] = true;
            }
        }
        if is_used != declared {
            program = Self::emit(module, &is_used, options)?;
        }
        for function in &program.functions {
            if !options.skips_validation {
                let span = module.functions[function.source].span;
                rules::check_facts(module, &function.facts, function.stage, options)?;
                let entry = module.entries.iter().find(|entry| entry.functions().any(|id| id == function.source));
                validate::direct3d::shared_memory(function.shared_bytes, entry, options.profile.model, span)?;
            }
            for fact in &function.facts {
                if let Fact::WideAtomic(id) = *fact {
                    program.resources.set_wide_atomics(id);
                }
            }
        }
        let own = program.functions.iter().map(|function| program.flags_of(function, options));
        program.flags = own.fold(Flags::of_resources(&program.resources, options), Flags::union);
        for at in 0..program.shaders.len() {
            program.complete(at, module, options)?;
        }
        Ok(program)
    }

    fn emit(module: &'a Module, is_used: &[bool], options: &Options) -> Result<Self> {
        let resources = Resources::new(module, is_used, options)?;
        let mut emitter = Emitter::new(module, options, &resources);
        let (mut functions, mut shaders) = (Vec::new(), Vec::new());
        let packing = if options.packs_tightly { Packing::Tight } else { Packing::Stable };
        for entry in &module.entries {
            emitter.signatures = Signatures::new(module, entry, packing)?;
            let name =
                if entry.stage.is_ray_tracing() && !entry.mangled.is_empty() { &entry.mangled } else { &entry.name };
            let patch = entry.patch_function.map(|id| {
                let own = &module.functions[id].mangled;
                let is_free = !own.is_empty() && emitter.c.module.functions.iter().all(|it| it.name != *own);
                (id, if is_free { own.clone() } else { format!("{name}.patch") })
            });
            let (mut own, mut parameter_bytes) = (Vec::new(), Vec::new());
            for (id, name) in [(entry.function, name.clone())].into_iter().chain(patch) {
                let defined;
                (defined, parameter_bytes) = emitter.entry(entry, id, &name)?;
                own.push(defined.function);
                functions.push(defined);
            }
            shaders.push(Shader {
                entry,
                functions: own,
                signatures: std::mem::take(&mut emitter.signatures),
                dependence: Dependence::default(),
                flags: Flags::empty(),
                payload_bytes: std::mem::take(&mut emitter.payload_bytes),
                parameter_bytes,
                shared_bytes: 0,
                ports: std::mem::take(&mut emitter.ports),
                root_signature: None,
            });
        }
        for (id, _) in module.functions.iter().filter(|(_, it)| it.is_exported && !it.body.is_empty()) {
            functions.push(emitter.export(id)?);
        }
        let (code, symbols, declared, structs) =
            (emitter.c.module, emitter.symbols, emitter.declared, emitter.structs.made);
        Ok(Self { code, resources, symbols, functions, declared, structs, shaders, flags: Flags::empty() })
    }

    /// The flags that one function asks for.
    pub fn flags_of(&self, function: &Defined, options: &Options) -> Flags {
        let shader = self.shaders.iter().find(|shader| shader.functions[0] == function.function);
        let bodies = self.code.functions[function.function as usize].body.iter();
        (bodies.map(|body| Flags::of_code(&self.code, body, function.stage, options)))
            .chain(shader.map(|shader| Flags::of_entry(shader.entry, &shader.signatures, options)))
            .chain([Flags::of_any_function(&self.resources, options)])
            .fold(Flags::of_options(options) | Flags::of_facts(&function.facts, &self.resources, options), Flags::union)
    }

    fn complete(&mut self, at: usize, module: &Module, options: &Options) -> Result<()> {
        let (code, shader) = (&self.code, &mut self.shaders[at]);
        let (entry, is_alone) = (shader.entry, options.profile.stage != Stage::Library);
        let bodies: Vec<_> =
            shader.functions.iter().filter_map(|&id| code.functions[id as usize].body.as_ref()).collect();
        bodies.iter().for_each(|body| dependence::mark_usage(code, body, &mut shader.signatures));
        if is_alone {
            shader.flags = self.flags;
            shader.dependence = Dependence::of(code, &bodies, &shader.signatures, entry.stage);
        }
        let own = self.functions.iter().filter(|it| shader.functions.contains(&it.function));
        shader.shared_bytes = own.clone().map(|it| it.shared_bytes).sum();
        if !options.skips_validation {
            rules::check_quads(entry, own.flat_map(|it| &it.facts))?;
            validate::direct3d::signatures(entry, &shader.signatures, shader.payload_bytes)?;
            validate::direct3d::flow(module, entry)?;
        }
        if let Some(text) = &entry.modes.root_signature {
            let needs = (is_alone && !options.skips_validation).then(|| rootsig::Shader {
                visibility: rootsig::Visibility::of(entry.stage),
                bindings: self.resources.bound().iter().map(|it| it.need(module)).collect(),
                uses_resource_heap: shader.flags.contains(Flags::RESOURCE_HEAP),
                uses_sampler_heap: shader.flags.contains(Flags::SAMPLER_HEAP),
            });
            let signature = RootSignature::of_entry(text, options.root_signature_version, needs.as_ref(), entry.span)?;
            shader.root_signature = Some(signature.to_bytes());
        }
        Ok(())
    }
}
