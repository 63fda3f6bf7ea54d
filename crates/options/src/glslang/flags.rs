//! glslangValidator's flags for HLSL.

use std::collections::VecDeque;

use base::Code;
use spirv_writer::Environment;
use syntax::Version;

use crate::flags::{choice, define, number};
use crate::options::Goal;
use crate::response_file::Expanded;
use crate::{CodeFormat, CommandLine, Diagnostic, Request, Target};
use bind::glslang::{Class, Mapping};

pub type Result<T = ()> = std::result::Result<T, String>;

/// glslang's names for the stages, then glslc's, and the profiles that they stand for.
pub const STAGES: &[(&str, &str, &str)] = &[
    ("vert", "vertex", "vs_6_8"),
    ("frag", "fragment", "ps_6_8"),
    ("comp", "compute", "cs_6_8"),
    ("geom", "geometry", "gs_6_8"),
    ("tesc", "tesscontrol", "hs_6_8"),
    ("tese", "tesseval", "ds_6_8"),
    ("mesh", "mesh", "ms_6_8"),
    ("task", "task", "as_6_8"),
];

const ENVIRONMENTS: &[(&str, Environment)] = &[
    ("vulkan", Environment::Vulkan1_0),
    ("vulkan100", Environment::Vulkan1_0),
    ("vulkan1.0", Environment::Vulkan1_0),
    ("vulkan1.1", Environment::Vulkan1_1),
    ("vulkan1.2", Environment::Vulkan1_2),
    ("vulkan1.3", Environment::Vulkan1_3),
    ("vulkan1.4", Environment::Vulkan1_3),
    ("spirv1.0", Environment::Vulkan1_0),
    ("spirv1.1", Environment::Vulkan1_0),
    ("spirv1.2", Environment::Vulkan1_0),
    ("spirv1.3", Environment::Vulkan1_1),
    ("spirv1.4", Environment::Vulkan1_1Spirv1_4),
    ("spirv1.5", Environment::Vulkan1_2),
    ("spirv1.6", Environment::Vulkan1_3),
];

/// A command line that is being read.
#[derive(Default)]
pub struct Reader {
    pub line: CommandLine,
    pub words: VecDeque<String>,
    pub inputs: Vec<String>,
    pub stage: Option<&'static str>,
    pub is_hlsl: bool,
    pub writes_code: bool,
    mapping: Mapping,
    source_entry: Option<String>,
    /// Flags for one stage, which wait until the stage is known.
    for_stages: Vec<(&'static str, Staged)>,
}

enum Staged {
    Shift(Class, u32, Option<u32>),
    Set(u32),
    Place(String, u32, u32),
}

enum Action {
    Set(fn(&mut Reader)),
    /// It takes the next word.
    With(fn(&mut Reader, String) -> Result),
    /// It takes as many words as fit.
    Read(fn(&mut Reader) -> Result),
    Shift(Class),
    Ignore,
}
use Action::{Ignore, Read, Set, Shift, With};

#[rustfmt::skip]
const FLAGS: &[(&[&str], Action)] = &[
    (&["-D"], Set(|r| r.is_hlsl = true)),
    (&["-V", "-V100"], Set(|r| r.writes_code = true)),
    (&["-H", "--spirv-dis"], Set(|r| (r.writes_code, r.line.options.listing) = (true, true))),
    (&["-i"], Set(|r| r.line.options.listing = true)),
    (&["-q"], Set(|r| (r.line.prints_reflection, r.line.options.reflection) = (true, true))),
    (&["-E"], Set(|r| r.line.options.goal = Goal::Preprocessed)),
    (&["-S"], With(|r, v| stage_named(&v).map(|stage| r.stage = Some(stage)).ok_or(format!("'{v}' is not a stage of HLSL")))),
    (&["-e", "--entry-point"], With(|r, v| { r.line.options.entry = Some(v); Ok(()) })),
    (&["--source-entrypoint", "--sep"], With(|r, v| { r.source_entry = Some(v); Ok(()) })),
    (&["--define-macro", "--D"], With(|r, v| { define(&mut r.line, &v); Ok(()) })),
    (&["--undef-macro", "--U"], With(|r, v| { r.line.options.undefines.push(v); Ok(()) })),
    (&["--preamble-text", "--P"], With(|r, v| { r.line.options.preamble += &(v + "\n"); Ok(()) })),
    (&["--target-env", "--client"], With(|r, v| r.target(&v))),
    (&["-o"], With(|r, v| { r.line.code_file = Some(v); Ok(()) })),
    (&["-x"], Set(|r| r.line.code_format = CodeFormat::Words)),
    (&["--variable-name", "--vn"], With(|r, v| { (r.line.code_format, r.line.header_variable) = (CodeFormat::WordArray, Some(v)); Ok(()) })),
    (&["--depfile"], With(|r, v| { r.line.dependency_file = Some(v); Ok(()) })),
    (&["--stdin"], Set(|r| r.inputs.push("-".into()))),
    (&["-Od"], Set(|r| r.line.options.unoptimised = true)),
    (&["-g"], Set(|r| r.line.options.debug_info = true)),
    (&["-gV"], Read(|r| crate::flags::spirv_debug(&mut r.line, &["vulkan"]))),
    (&["-gVS"], Read(|r| crate::flags::spirv_debug(&mut r.line, &["vulkan-with-source"]))),
    (&["-w", "--suppress-warnings"], Set(|r| r.line.options.warnings.silent = true)),
    (&["-fhlsl_functionality1", "-fhlsl-functionality1"], Set(|r| r.line.options.spirv.reflect = true)),
    (&["--auto-map-bindings", "--auto-map-binding", "--amb"], Set(|r| r.mapping.binds_automatically = true)),
    (&["--hlsl-iomap", "--hlsl-iomapper", "--hlsl-iomapping"], Set(|r| r.mapping.by_registers = true)),
    (&["--resource-set-binding", "--resource-set-bindings", "--rsb"], Read(Reader::resource_sets)),
    (&["--shift-sampler-binding", "--shift-sampler-bindings", "--ssb"], Shift(Class::Sampler)),
    (&["--shift-texture-binding", "--shift-texture-bindings", "--stb"], Shift(Class::Texture)),
    (&["--shift-combined-sampler-binding", "--shift-combined-sampler-bindings", "--scsb"], Shift(Class::Combined)),
    (&["--shift-image-binding", "--shift-image-bindings", "--sib"], Shift(Class::Image)),
    (&["--shift-ubo-binding", "--shift-ubo-bindings", "--sub", "--shift-cbuffer-binding", "--shift-cbuffer-bindings", "--scb"], Shift(Class::Uniform)),
    (&["--shift-ssbo-binding", "--shift-ssbo-bindings", "--sbb"], Shift(Class::Storage)),
    (&["--shift-uav-binding", "--shift-uav-bindings", "--suavb"], Shift(Class::Uav)),
    (&["--shift-as-binding", "--shift-as-bindings", "--sab"], Shift(Class::Acceleration)),
    (&["--auto-sampled-textures"], Set(|r| r.line.options.combines_samplers = true)),
    (&["--flatten-uniform-arrays", "--flatten-uniform-array", "--fua"], Set(|r| (r.line.options.spirv.bindings.flatten_arrays, r.mapping.flattens_arrays) = (true, true))),
    (&["--bindings-per-resource-type"], Set(|r| r.mapping.counts_classes_apart = true)),
    (&["--no-storage-format", "--nsf"], Set(|r| r.line.options.spirv.unknown_image_format = true)),
    (&["--invert-y", "--iy"], Set(|r| r.line.options.spirv.invert_y = true)),
    (&["--hlsl-dx-position-w"], Set(|r| r.line.options.spirv.direct3d_position_w = true)),
    (&["--hlsl-dx9-compatible"], Set(|r| r.line.options.dialect.direct3d9 = true)),
    (&["--hlsl-enable-16bit-types"], Set(|r| r.line.options.native_16_bit = true)),
    (&["-h", "--help"], Set(|r| r.line.request = Request::Help)),
    (&["-v", "--version"], Set(|r| r.line.request = Request::Version)),
    // These are about GLSL's uniforms outside blocks.
    (&["-R"], Ignore),
    (&["--uniform-base"], With(|_, v| number(&v).map(drop))),
    // For HLSL, glslang always numbers locations and uses these offsets.
    (&["--auto-map-locations", "--aml", "--hlsl-offsets"], Ignore),
    (&["-O", "-Os", "-g0", "-l", "-C", "-t", "-r", "--relaxed-errors", "--quiet", "-s", "--spirv-val", "--keep-uncalled", "--ku", "--nan-clamp", "--error-column", "--absolute-path", "--enhanced-msgs", "--lto", "--relax-set-binding-limits"], Ignore),
];

const USAGE: &str = "\
Compiles HLSL to SPIR-V with glslangValidator's flags, bindings and leniency.

Usage: hlslc glslang -D -V -S <stage> -e <entry> [flags] <input> -o <output>
";

pub fn glslang_help() -> String {
    let names =
        |is_ignored| FLAGS.iter().filter(move |it| matches!(it.1, Ignore) == is_ignored).flat_map(|it| it.0).copied();
    let joined = ["-D<name[=text]>", "-U<name>", "-I<folder>", "-P<text>"];
    let working =
        super::list("Flags that mean what they do to glslangValidator", joined.into_iter().chain(names(false)));
    [USAGE, &working, &super::list("Flags that have no effect", names(true))].concat()
}

pub fn stage_named(name: &str) -> Option<&'static str> {
    STAGES.iter().find(|it| it.0 == name || it.1 == name).map(|it| it.0)
}

impl CommandLine {
    /// Reads glslangValidator's arguments, without the program's name.
    pub fn parse_glslang<S: AsRef<str>>(
        arguments: impl IntoIterator<Item = S>,
    ) -> std::result::Result<CommandLine, Box<Diagnostic>> {
        Reader::read(arguments, Reader::flag, |reader| reader.stage.map(|stage| format!("{stage}.spv")))
    }
}

impl Reader {
    /// `output` names the file to write when no flag does.
    pub fn read<S: AsRef<str>>(
        arguments: impl IntoIterator<Item = S>,
        flag: fn(&mut Reader, &str) -> Result,
        output: fn(&mut Reader) -> Option<String>,
    ) -> std::result::Result<CommandLine, Box<Diagnostic>> {
        let Expanded { words, files } = Expanded::new(arguments, &mut |path| std::fs::read(path))?;
        let mut reader = Reader { words: words.into(), ..Reader::default() };
        reader.line.response_files = files;
        let refuse = |message| Diagnostic::unplaced(Code::CommandLine, message);
        while let Some(word) = reader.words.pop_front() {
            match word.as_str() {
                "" => {}
                _ if word == "-" || !word.starts_with('-') => reader.inputs.push(word),
                _ => flag(&mut reader, &word).map_err(|why| refuse(format!("{word}: {why}")))?,
            }
        }
        if reader.line.request == Request::Compile {
            reader.complete().map_err(refuse)?;
            let default = output(&mut reader).filter(|_| reader.writes_code);
            reader.line.code_file = reader.line.code_file.take().or(default);
        }
        Ok(reader.line)
    }

    pub fn flag(&mut self, word: &str) -> Result {
        let is_it = |name: &&str| *name == word || word.starts_with("--") && name.eq_ignore_ascii_case(word);
        match (FLAGS.iter().find(|row| row.0.iter().any(is_it)).map(|row| &row.1), word.split_at_checked(2)) {
            (Some(Set(set)), _) => set(self),
            (Some(With(with)), _) => self.value().and_then(|value| with(self, value))?,
            (Some(Read(read)), _) => read(self)?,
            (Some(&Shift(class)), _) => self.shift(class)?,
            (Some(Ignore), _) => {}
            (_, Some(("-D", definition))) => define(&mut self.line, definition),
            (_, Some(("-U", name))) => self.line.options.undefines.push(name.into()),
            (_, Some(("-I", folder))) => self.line.options.include_folders.push(folder.into()),
            (_, Some(("-P", text))) => self.line.options.preamble += &format!("{text}\n"),
            // A location, which only GLSL's uniforms outside blocks have.
            (_, Some(("-u", place))) if place.split_once(':').is_some_and(|it| number(it.1).is_ok()) => {}
            (_, Some(("-G", _))) => return Err("OpenGL's SPIR-V is not supported".into()),
            _ => {
                let near = base::closest(word, FLAGS.iter().flat_map(|row| row.0.iter().copied()));
                return Err(near.map_or("this flag is not supported".into(), |near| {
                    format!("unknown flag; did you mean '{near}'?")
                }));
            }
        }
        Ok(())
    }

    pub fn value(&mut self) -> Result<String> {
        self.words.pop_front().ok_or_else(|| "a value must follow".into())
    }

    fn next_number(&mut self) -> Option<u32> {
        self.words.front()?.parse().ok().inspect(|_| drop(self.words.pop_front()))
    }

    /// The stage that the next word names, or else "" for every stage.
    fn next_stage(&mut self) -> &'static str {
        self.words.front().and_then(|word| stage_named(word)).inspect(|_| drop(self.words.pop_front())).unwrap_or("")
    }

    pub fn target(&mut self, name: &str) -> Result {
        let environment = &mut self.line.options.spirv.environment;
        (*environment, self.writes_code) = (choice(name, ENVIRONMENTS)?.max(*environment), true);
        Ok(())
    }

    /// `[stage] amount`, or `[stage] amount set [amount set]…`
    fn shift(&mut self, class: Class) -> Result {
        let (stage, mut amount) = (self.next_stage(), Some(number(&self.value()?)?));
        while let Some(by) = amount {
            let set = self.next_number();
            self.for_stages.push((stage, Staged::Shift(class, by, set)));
            amount = self.next_number();
        }
        Ok(())
    }

    /// `[stage] set`, or `[stage] register set binding [register set binding]…`
    fn resource_sets(&mut self) -> Result {
        let stage = self.next_stage();
        if let Some(set) = self.next_number() {
            self.for_stages.push((stage, Staged::Set(set)));
        }
        while self.words.get(1).is_some_and(|it| number(it).is_ok()) && !self.words[0].starts_with('-') {
            let place = Staged::Place(self.value()?, number(&self.value()?)?, number(&self.value()?)?);
            self.for_stages.push((stage, place));
        }
        Ok(())
    }

    fn complete(&mut self) -> Result {
        let input = match &self.inputs[..] {
            [input] => input.clone(),
            [] => return Err("no input file".into()),
            [first, second, ..] => return Err(format!("there is more than one input file: '{first}' and '{second}'")),
        };
        if !self.is_hlsl && !input.ends_with(".hlsl") {
            return Err(format!(
                "'{input}' would be read as GLSL, which is not supported; if it is HLSL, say so with -D or -x hlsl"
            ));
        }
        let named = input.trim_end_matches(".hlsl").rsplit_once('.').and_then(|(_, suffix)| stage_named(suffix));
        self.stage = self.stage.or(named);
        let profile = STAGES.iter().find(|it| Some(it.0) == self.stage).map(|it| it.2);
        let options = &mut self.line.options;
        if profile.is_none() && options.goal != Goal::Preprocessed {
            return Err(format!("the name of '{input}' does not tell its stage; give one with -S or -fshader-stage"));
        }
        for (_, staged) in self.for_stages.drain(..).filter(|it| it.0.is_empty() || Some(it.0) == self.stage) {
            match staged {
                Staged::Shift(class, by, set) => self.mapping.shifts.push((class, by, set)),
                Staged::Set(set) => self.mapping.default_set = set,
                Staged::Place(register, set, binding) => self.mapping.placed.push((register, set, binding)),
            }
        }
        if let Some(source) = self.source_entry.take() {
            options.spirv.entry_name = Some(options.entry.replace(source).unwrap_or_else(|| "main".into()));
        }
        (options.target, options.profile) = (Target::SpirV, profile.unwrap_or_default().into());
        (options.dialect.glslang, options.dialect.version) = (true, Version::V2018);
        (options.legacy_pasting, options.spirv.is_glslang) = (true, true);
        if options.spirv.layout == layout::Family::default() {
            options.spirv.layout = layout::Family::Glslang;
        }
        options.glslang = Some(std::mem::take(&mut self.mapping));
        self.line.input = Some(input);
        Ok(())
    }
}
