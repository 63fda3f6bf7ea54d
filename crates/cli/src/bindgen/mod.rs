//! `hlslc bindgen`: Rust and C structs with the bytes of a shader's buffers.

mod names;
mod print;
mod structs;

use hlslc::Compiler;
use hlslc::reflection::Reflection;

pub use self::names::Scope;
pub use self::structs::{Structs, scalar_name};
use crate::files::read;
use crate::output::{print, report};
use crate::{Result, failure};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    Rust,
    C,
}

#[derive(clap::Args)]
pub struct Arguments {
    language: Language,
    /// A file of reflection, or a shader with its flags
    #[arg(required = true)]
    input: Vec<String>,
}

pub fn run(Arguments { language, input }: Arguments) -> Result<bool> {
    let reflection = match &input[..] {
        [path] if path.to_ascii_lowercase().ends_with(".json") => Reflection::from_json(&read(path)?)?,
        _ => {
            let line = crate::files::command_line(&input)?.with_native_paths();
            let input = line.input.as_ref().ok_or_else(|| failure("no input file"))?;
            let output = Compiler::new().compile(input, &line.options.clone().with_reflection(true), &mut |path| {
                crate::host::host().read(path)
            });
            report(&output.diagnostics, &line);
            let Some(reflection) = output.reflection else { return Ok(false) };
            reflection
        }
    };
    let mut structs = Structs::new(language);
    structs.add(&reflection, None)?;
    print(structs.finish(&mut Scope::of_types(language))).map(|()| true)
}
