//! The phases of a compile, in order. The crate `hlslc` shows users the stable part of this one.

mod analysis;
mod back;
mod binding_table;
mod direct3d;
mod direct3d11;
mod direct3d9;
mod files;
mod fingerprint;
mod front;
mod libraries;
mod origins;
pub mod pipeline;
mod predefined;
mod recompile;
pub mod reflection;
mod sharing;
mod stack;
mod targets;
mod tools;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io};

use base::{Context, Result, Span, error};

pub use analysis::{Analysis, Depth};
pub use direct3d::{propose_root_signature, root_signature_text};
pub use direct3d11::dxbc_listing;
pub use files::{Bytes, tidy};
use files::{Cache, Loader};
pub use fingerprint::{Digest, Hash, Query};
use options::{Goal, Options, Read, Target, profile};
pub use origins::origins;
use report::{Diagnostic, Severity};
pub use stack::reserve as reserve_stacks;
pub use syntax::Inclusion;
pub use tools::{IsKnown, Lowered, compile_unless, compile_with_handler, dependencies, hashing_compiler, make_rule};

/// Calls named under one diagnostic.
const MOST_CALLS: usize = 8;

/// Compiles shaders. Share one between compiles and threads: it lexes each header once, and checks once the declarations
/// that several shaders start with.
#[derive(Default)]
pub struct Compiler {
    cache: Cache,
    pool: sharing::SharedPool,
    hash: Option<fingerprint::Hash>,
}

/// What one compile gave.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    /// The compiled shader. `None` after an error, or when the options ask only for text.
    pub code: Option<Vec<u8>>,
    /// The listing, the preprocessed source or the IR, if the options ask for one.
    pub text: Option<String>,
    /// A DXIL shader's root signature, in a container of its own.
    pub root_signature: Option<Vec<u8>>,
    /// What Direct3D's reflection reads of a DXIL shader, even if the container leaves it out.
    pub reflection_part: Option<Vec<u8>>,
    /// A DXIL shader's hash as its container has it: four bytes of flags, and an MD5 digest.
    pub shader_hash: Option<Vec<u8>>,
    /// The name and bytes of a DXIL shader's PDB, if the options ask for debug information.
    pub pdb: Option<(String, Vec<u8>)>,
    /// The shader's interface, if [`Options::reflection`] asks for it.
    pub reflection: Option<reflection::Reflection>,
    pub diagnostics: Vec<Diagnostic>,
    /// The main file, then each included one.
    pub dependencies: Vec<String>,
    /// How long each phase took. The names may change between versions.
    pub timings: Vec<(&'static str, Duration)>,
    findings: pipeline::Findings,
}

impl Output {
    pub fn succeeded(&self) -> bool {
        self.diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error)
    }
}

impl Compiler {
    pub fn new() -> Self {
        Self::default()
    }

    /// Compiles a file on disk.
    pub fn compile_file(&self, path: impl AsRef<Path>, options: &Options) -> Output {
        self.compile(&path.as_ref().to_string_lossy(), options, &mut |path| fs::read(path))
    }

    /// Compiles the file called `name`. It and its includes come from `read`, which answers
    /// [`io::ErrorKind::NotFound`] to send the search on to the next folder.
    pub fn compile(&self, name: &str, options: &Options, read: &mut dyn FnMut(&str) -> io::Result<Vec<u8>>) -> Output {
        compile_unless(self, name, options, &mut |path| read(path).map(Into::into), &mut |_, _| false)
    }

    /// Compiles text in memory. Its includes come from disk, as if it were a file called `name`.
    pub fn compile_source(&self, name: &str, source: &str, options: &Options) -> Output {
        self.compile(name, options, &mut |path| if path == name { Ok(source.into()) } else { fs::read(path) })
    }

    /// Links DXIL libraries that hlslc compiled, each given with a name for messages. The options' profile and entry
    /// point say what to make: one shader, or with a `lib_` profile another library.
    pub fn link(&self, libraries: &[(&str, &[u8])], options: &Options) -> Output {
        let read = &mut |path: &str| fs::read(path).map(Bytes::new);
        Job::new(options).guarded(|job| job.link(libraries, &mut Loader::new(self, read))).finish(self)
    }
}

/// The state of one compile.
struct Job<'a> {
    options: &'a Options,
    context: Context,
    output: Output,
    warning_pragmas: Vec<syntax::WarningPragma>,
    /// From the macro that the options name.
    root_signature: Option<ir::RootSignatureText>,
    binding_table: binding_table::BindingTable,
    placements: ir::Placements,
    effects: Vec<syntax::ast::Effect>,
    default_values: Vec<reflection::DefaultValue>,
    enums: Vec<reflection::Enum>,
    used_fields: reflection::usage::UsedFields,
    messages: Vec<printf::Message>,
    /// What [`Goal::Module`] asks for.
    module: Option<ir::Module>,
    /// The preprocessed source.
    tokens: Vec<syntax::Token>,
    shared: Option<sharing::Shared>,
    clock: Clock,
}

struct Clock {
    timings: Vec<(&'static str, Duration)>,
    /// `None` in WebAssembly, which has no clock.
    phase_start: Option<Instant>,
}

impl Clock {
    /// Records the time since the last phase ended. `tools/bench phases` looks for this function by its name.
    #[inline(never)]
    fn end_phase(&mut self, name: &'static str) {
        let Some(start) = &mut self.phase_start else { return };
        let now = Instant::now();
        self.timings.push((name, now - *start));
        *start = now;
    }
}

impl<'a> Job<'a> {
    fn new(options: &'a Options) -> Self {
        Job {
            options,
            context: Context::default(),
            output: Output::default(),
            warning_pragmas: Vec::new(),
            root_signature: None,
            binding_table: Default::default(),
            placements: ir::Placements::default(),
            effects: Vec::new(),
            default_values: Vec::new(),
            enums: Vec::new(),
            used_fields: Default::default(),
            messages: Vec::new(),
            module: None,
            tokens: Vec::new(),
            shared: None,
            clock: Clock { timings: Vec::new(), phase_start: cfg!(not(target_family = "wasm")).then(Instant::now) },
        }
    }

    /// Runs on a stack that is deep enough, and turns a panic into an error.
    fn guarded(mut self, run: impl FnOnce(&mut Self) -> Result<()>) -> Self {
        let finished = stack::run(|| catch_unwind(AssertUnwindSafe(|| run(&mut self))));
        let no_room = || Err(error!(Limit, Span::NONE, "there is no memory for a stack of {} MiB", stack::BYTES >> 20));
        let result = finished.unwrap_or_else(|| Ok(no_room())).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(error!(Internal, Span::NONE, "internal error: {}", text.unwrap_or("a panic without a message")))
        });
        self.context.diagnostics.take(result);
        self
    }

    /// Stops early if `is_known` already has the output.
    fn run(&mut self, name: &str, loader: &mut Loader, is_known: IsKnown) -> Result<()> {
        if self.options.goal == Goal::Container {
            return self.edit_container(name, loader);
        }
        if self.options.direct3d.links_libraries {
            return self.link_files(name, loader);
        }
        if let Some(version) = self.options.root_signature_profile() {
            self.preprocess(name, None, loader)?;
            return self.write_root_signature(version);
        }
        let only_preprocesses = matches!(self.options.goal, Goal::Preprocessed | Goal::Dependencies);
        let profile = (!only_preprocesses || !self.options.profile.is_empty()).then(|| profile::parse(self.options));
        let profile = profile.transpose()?;
        self.take_shared(loader);
        self.preprocess(name, profile, loader)?;
        if self.options.goal == Goal::Preprocessed {
            self.output.text = Some(syntax::print_tokens(&self.tokens, &self.context));
        }
        let Some(profile) = profile.filter(|_| !only_preprocesses && !self.failed()) else { return Ok(()) };
        self.translate(profile, loader, is_known)
    }

    /// Lowers and writes a program, unless there have been errors.
    fn generate(
        &mut self,
        ast: &syntax::ast::Ast,
        program: &sema::Program,
        language: &sema::Options,
        loader: &mut Loader,
        is_known: IsKnown,
    ) -> Result<()> {
        self.clock.end_phase("check");
        if self.options.reflection {
            self.effects.clone_from(&ast.effects);
            self.default_values = reflection::gather::default_values(program, &self.context.names);
            self.enums = reflection::gather::enums(program, &self.context.names);
        }
        if self.failed() {
            return Ok(());
        }
        if self.options.records_sources() {
            self.map_stream();
        }
        let storage = self.shared.as_mut().and_then(|it| it.storage.take());
        let mut module = lower::lower(program, language, &mut self.context, storage);
        module.types.has_native_16_bit = language.native_16_bit;
        self.clock.end_phase("lower");
        if self.failed() {
            return Ok(());
        }
        if self.options.goal == Goal::Module {
            self.module = Some(module);
            return Ok(());
        }
        let first = self.context.diagnostics.as_slice().len();
        let real_names = (!self.options.path_map.is_empty()).then(|| self.context.sources.clone());
        if real_names.is_some() {
            self.context.sources.rename_files(|name| self.options.remap(name));
        }
        let is_written = self.is_code_known(&module, loader, is_known);
        let written = if is_written { Ok(()) } else { self.back_end(&mut module, language.profile) };
        if let Some(shared) = self.shared.as_mut().filter(|_| module.insts.len() <= sharing::MOST_INSTRUCTIONS) {
            shared.storage = Some(module.into_storage());
        }
        if let Some(sources) = real_names {
            self.context.sources = sources;
        }
        self.context.diagnostics.take(written);
        self.add_parts(loader)?;
        if self.context.diagnostics.as_slice().len() == first {
            is_known(Query::IsSilent, "");
            return Ok(());
        }
        // The back end sees inlined code, so only the checker knows how a place was reached.
        self.map_stream();
        let outermost = |span| self.context.sources.outermost(span);
        for problem in &mut self.context.diagnostics.as_mut_slice()[first..] {
            let calls = program.call_chain(problem.span, outermost).into_iter().take(MOST_CALLS);
            problem.labels.extend(calls.map(|span| base::Label { span, message: "reached through this call".into() }));
        }
        Ok(())
    }

    /// For a diagnostic that is not the compile's own.
    fn resolve(&mut self, diagnostic: base::Diagnostic) -> Diagnostic {
        self.map_stream();
        Diagnostic::resolve(&diagnostic, &self.context.sources, &self.context.names)
    }

    /// It takes a pass over the tokens, so it waits until a place is asked for.
    fn map_stream(&mut self) {
        if self.shared.is_some() {
            sharing::map_stream(&self.tokens, &mut self.context.sources);
        }
    }

    fn failed(&self) -> bool {
        self.context.diagnostics.has_errors()
    }

    fn finish(mut self, compiler: &Compiler) -> Output {
        if !self.context.diagnostics.as_slice().is_empty() {
            self.map_stream();
        }
        let (options, Context { names, sources, diagnostics }) = (self.options, &mut self.context);
        let mut found = std::mem::take(diagnostics).into_vec();
        if self.shared.is_some() {
            sharing::restore(&mut found, sources);
        }
        let shown = options.warnings.apply(found, &self.warning_pragmas, sources);
        self.output.diagnostics = shown.iter().map(|it| Diagnostic::resolve(it, sources, names)).collect();
        self.swap_with_shared();
        if let Some(shared) = self.shared {
            compiler.pool.give_back(shared);
        }
        let mut output = Output { timings: self.clock.timings, ..self.output };
        if !output.succeeded() {
            output.code = None;
            output.text.take_if(|_| options.goal != Goal::Ir);
        }
        output
    }
}
