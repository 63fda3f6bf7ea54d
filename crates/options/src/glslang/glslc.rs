//! glslc's flags. Most are glslangValidator's under other names.

use std::path::Path;

use super::flags::{Reader, Result, stage_named};
use crate::flags::choice;
use crate::options::Goal;
use crate::{CodeFormat, CommandLine, Diagnostic};

const RENAMED: &[(&str, &str)] = &[
    ("-fauto-bind-uniforms", "--auto-map-bindings"),
    ("-fauto-map-locations", "--auto-map-locations"),
    ("-fauto-combined-image-sampler", "--auto-sampled-textures"),
    ("-fhlsl-iomap", "--hlsl-iomap"),
    ("-fhlsl-offsets", "--hlsl-offsets"),
    ("-fhlsl-16bit-types", "--hlsl-enable-16bit-types"),
    ("-finvert-y", "--invert-y"),
    ("-fnan-clamp", "--nan-clamp"),
    ("-fsampler-binding-base", "--shift-sampler-binding"),
    ("-ftexture-binding-base", "--shift-texture-binding"),
    ("-fimage-binding-base", "--shift-image-binding"),
    ("-fubo-binding-base", "--shift-ubo-binding"),
    ("-fcbuffer-binding-base", "--shift-ubo-binding"),
    ("-fssbo-binding-base", "--shift-ssbo-binding"),
    ("-fuav-binding-base", "--shift-uav-binding"),
    ("-fresource-set-binding", "--resource-set-binding"),
    ("-MF", "--depfile"),
    ("-O0", "-O"),
    ("-D", "--define-macro"),
];
const FORMATS: &[(&str, CodeFormat)] =
    &[("bin", CodeFormat::Binary), ("num", CodeFormat::Words), ("c", CodeFormat::BracedWords)];

const USAGE: &str = "\
Compiles HLSL to SPIR-V with glslc's flags, bindings and leniency.

Usage: hlslc glslc -x hlsl -fshader-stage=<stage> -fentry-point=<entry> [flags] <input> -o <output>
";
/// Those that are not in `RENAMED`.
const OTHERS: &str = "-x -fshader-stage= -fentry-point= --target-env= --target-spv= -mfmt= -std= -I -U -c -S -E -o -M -MM \
    -MD -MT -O -Os -g -w -Werror -fpreserve-bindings -fhlsl_functionality1 --help --version";

pub fn glslc_help() -> String {
    let names = OTHERS.split(' ').chain(RENAMED.iter().map(|it| it.0));
    USAGE.to_owned() + &super::list("Flags that mean what they do to glslc", names)
}

impl CommandLine {
    /// Reads glslc's arguments, without the program's name.
    pub fn parse_glslc<S: AsRef<str>>(
        arguments: impl IntoIterator<Item = S>,
    ) -> std::result::Result<CommandLine, Box<Diagnostic>> {
        Reader::read(arguments, flag, output)
    }
}

fn flag(reader: &mut Reader, word: &str) -> Result {
    match word.split_once('=').filter(|_| !word.starts_with("-D")).unwrap_or((word, "")) {
        ("-x", _) => reader.is_hlsl = choice(&reader.value()?, &[("glsl", false), ("hlsl", true)])?,
        ("-xhlsl", _) => reader.is_hlsl = true,
        ("-fshader-stage", name) => reader.stage = Some(stage_named(name).ok_or("this is not a stage of HLSL")?),
        ("-fentry-point", name) => reader.line.options.entry = Some(name.into()),
        ("--target-env", name) => reader.target(name)?,
        ("--target-spv", name) => reader.target(&name.replace("spv", "spirv"))?,
        ("-mfmt", name) => reader.line.code_format = choice(name, FORMATS)?,
        ("-I", _) => reader.value().map(|folder| reader.line.options.include_folders.push(folder))?,
        ("-c", _) => reader.line.seen.push("c"),
        ("-S", _) => reader.line.options.listing = true,
        ("-M" | "-MM", _) => (reader.line.print_dependencies, reader.line.options.goal) = (true, Goal::Dependencies),
        ("-MD", _) => reader.line.wants_dependency_file = true,
        ("-MT", _) => reader.line.dependency_target = Some(reader.value()?),
        ("-Werror", _) => reader.line.options.warnings.are_errors = true,
        ("-fpreserve-bindings", _) => reader.line.options.spirv.preserve_bindings = true,
        ("-std", version) => {
            let profile = version.trim_start_matches(|it: char| it.is_ascii_digit());
            if profile == version || !["", "core", "compatibility", "es"].contains(&profile) {
                return Err("this is not a version of GLSL, such as 450core".into());
            }
        }
        _ => reader.flag(RENAMED.iter().find(|it| it.0 == word).map_or(word, |it| it.1))?,
    }
    Ok(())
}

fn output(reader: &mut Reader) -> Option<String> {
    let (line, input) = (&mut reader.line, Path::new(&reader.inputs[0]));
    // A stage's suffix stays in the name, and `.hlsl` goes.
    let stem = input.file_name()?.to_str()?.trim_end_matches(".hlsl");
    let name = line.code_file.take().or(match line.options.goal {
        Goal::Code if line.options.listing => Some(format!("{stem}.spvasm")),
        Goal::Code if line.seen.contains(&"c") => Some(format!("{stem}.spv")),
        Goal::Code => Some("a.spv".into()),
        _ => None,
    });
    if line.wants_dependency_file && line.dependency_file.is_none() {
        line.dependency_file = name.as_ref().map(|name| format!("{name}.d"));
    }
    let is_text = line.options.listing || line.options.goal == Goal::Preprocessed;
    *(if is_text { &mut line.text_file } else { &mut line.code_file }) = name;
    None
}
