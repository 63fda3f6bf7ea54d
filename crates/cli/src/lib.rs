//! The `hlslc` program: DXC's command line over the `hlslc` crate, and the commands beside it.

// What only `build` uses is left over there.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod arguments;
mod bindgen;
#[cfg(not(target_family = "wasm"))]
mod build;
mod compile;
mod files;
mod formats;
mod glslang_reflection;
#[cfg(not(target_family = "wasm"))]
mod header;
mod host;
mod manual;
mod output;
mod paths;
mod printf;
mod rootsig;
mod run;

use std::ffi::OsString;
use std::path::Path;

use hlslc::{CommandLine, Diagnostic};

pub use crate::host::{Host, set_host};

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

struct Command {
    name: &'static str,
    arguments: &'static str,
    help: &'static str,
    /// Says whether it succeeded.
    run: fn(&Command, &[String]) -> Result<bool>,
}

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    #[cfg(not(target_family = "wasm"))]
    Command { name: "build", arguments: "[shaders.toml] [options]", help: "Build many shaders, with a cache, on every core", run: |it, words| it.parse(words, build::run) },
    Command { name: "run", arguments: "<input> [options] [flags]", help: "Run a compute shader, or draw with a pixel shader, on the CPU", run: |it, words| it.parse(words, run::run) },
    Command { name: "test", arguments: "<input> [options] [flags]", help: "Run the functions marked [test]", run: |it, words| it.parse(words, run::test) },
    Command { name: "printf", arguments: "<buffer> <reflection>...", help: "Print what shaders built with -printf have written", run: |it, words| it.parse(words, printf::run) },
    Command { name: "bindgen", arguments: "rust|c <input> [flags]", help: "Print structs that match a shader's buffers", run: |it, words| it.parse(words, bindgen::run) },
    #[cfg(not(target_family = "wasm"))]
    Command { name: "lsp", arguments: "", help: "Serve an editor over standard input and output", run: |it, words| it.parse(words, |_: Ignored| lsp::serve(build::command_lines).map_err(failure)) },
    Command { name: "explain", arguments: "<code>", help: "Explain a diagnostic, such as H0400", run: |it, words| it.parse(words, manual::explain) },
    Command { name: "rootsig", arguments: "[--propose] <container>...", help: "Print a container's root signature, or one that covers several", run: |it, words| it.parse(words, rootsig::run) },
    Command { name: "fxc", arguments: "<flags>", help: "Take FXC's flags and language, and write DXBC", run: |_, words| compile::run(CommandLine::parse_fxc(words)?, options::fxc_help) },
    Command { name: "glslang", arguments: "<flags>", help: "Take glslangValidator's flags", run: |_, words| compile::run(CommandLine::parse_glslang(words)?, options::glslang_help) },
    Command { name: "glslc", arguments: "<flags>", help: "Take glslc's flags", run: |_, words| compile::run(CommandLine::parse_glslc(words)?, options::glslc_help) },
    Command { name: "completions", arguments: "bash|zsh|fish", help: "Print a shell's completions", run: |it, words| it.parse(words, manual::completions) },
    Command { name: "man", arguments: "", help: "Print the manual page", run: |it, words| it.parse(words, manual::page) },
];

/// Editors add words of their own, such as `--stdio`.
#[derive(clap::Args)]
struct Ignored {
    #[arg(hide = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

fn failure(message: impl Into<String>) -> Box<Diagnostic> {
    Diagnostic::file_error(message.into()).into()
}

/// The first word is the program's name. Says whether it succeeded.
pub fn main(words: impl Iterator<Item = OsString>) -> bool {
    start(words).unwrap_or_else(|error| {
        output::report(&[*error], &CommandLine::default());
        false
    })
}

fn start(mut words: impl Iterator<Item = OsString>) -> Result<bool> {
    // Under another compiler's name, the program is that compiler.
    let mut arguments = match words.next().as_ref().and_then(|it| Path::new(it).file_stem()?.to_str()) {
        Some("glslang" | "glslangValidator") => vec!["glslang".to_owned()],
        Some(name @ ("glslc" | "fxc")) => vec![name.to_owned()],
        _ => Vec::new(),
    };
    for word in words {
        arguments.push(word.into_string().map_err(|word| failure(format!("the argument {word:?} is not Unicode")))?);
    }
    match COMMANDS.iter().find(|it| arguments.first().is_some_and(|first| first == it.name)) {
        Some(command) => (command.run)(command, &arguments[1..]),
        None if arguments.first().is_some_and(|it| it == "build" || it == "lsp") => {
            Err(failure(format!("'{}' is not implemented in WebAssembly; install the native program", arguments[0])))
        }
        None => compile::run(files::command_line(arguments)?, manual::help),
    }
}
