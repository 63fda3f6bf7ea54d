//! The program's own documentation.

use clap::{Args, ValueEnum};
use hlslc::CommandLine;

use crate::output::print;
use crate::{COMMANDS, Result, failure};

const USAGE: &str = "\
Compiles HLSL to DXIL, DXBC, SPIR-V, Metal Shading Language, GLSL or WGSL.

Usage: hlslc -T <profile> [flags] <input>
       hlslc -spirv -T ps_6_0 -E main shader.hlsl -Fo shader.spv
       hlslc <command> [arguments]

Flags are DXC's. They start with - or /, and @<file> stands for the arguments in a file.

Commands:
";

pub fn help() -> String {
    let commands = COMMANDS.iter().map(|it| format!("  {:<38} {}\n", format!("{} {}", it.name, it.arguments), it.help));
    [USAGE, &commands.collect::<String>(), &CommandLine::help()].concat()
}

#[derive(Args)]
pub struct Explain {
    /// As a diagnostic shows it in brackets
    code: String,
}

pub fn explain(Explain { code }: Explain) -> Result<bool> {
    print(hlslc::explain(&code).ok_or_else(|| failure(format!("'{code}' is not a diagnostic's code")))?).map(|()| true)
}

#[derive(Args)]
pub struct Completions {
    shell: Shell,
}

#[derive(Clone, ValueEnum)]
enum Shell {
    Bash,
    Zsh,
    Fish,
}

pub fn completions(Completions { shell }: Completions) -> Result<bool> {
    let flags = hlslc::CommandLine::documented().map(|[name, _, help]| (format!("-{name}"), help));
    let words: Vec<_> = COMMANDS.iter().map(|it| (it.name.to_owned(), it.help)).chain(flags).collect();
    let names = words.iter().map(|it| it.0.as_str()).collect::<Vec<_>>().join(" ");
    let fish = |(word, help): &(String, &str)| {
        let place =
            word.strip_prefix('-').map_or(format!("-n __fish_use_subcommand -a {word}"), |name| format!("-o '{name}'"));
        format!("complete -c hlslc {place} -d '{}'\n", help.replace('\'', "\\'"))
    };
    let script = match shell {
        Shell::Bash => format!("complete -o default -W '{names}' hlslc\n"),
        Shell::Zsh => format!("#compdef hlslc\ncompadd -- {names}\n_files\n"),
        Shell::Fish => words.iter().map(fish).collect(),
    };
    print(script).map(|()| true)
}

pub fn page((): ()) -> Result<bool> {
    let item = |term: String, help: &str| format!(".TP\n.B \"{}\"\n\\&{help}\n", term.trim_end()).replace('-', "\\-");
    let commands: String = COMMANDS.iter().map(|it| item(format!("{} {}", it.name, it.arguments), it.help)).collect();
    let flags: String =
        hlslc::CommandLine::documented().map(|[name, values, help]| item(format!("-{name} {values}"), help)).collect();
    let head = concat!(
        ".TH HLSLC 1 \"\" ",
        env!("CARGO_PKG_VERSION"),
        "\n.SH NAME\nhlslc \\- compile HLSL to DXIL, SPIR-V, Metal, GLSL or WGSL\n"
    );
    let synopsis = ".SH SYNOPSIS\n.B hlslc \\-T\n.I profile [flags] input\n.br\n.B hlslc\n.I command [arguments]\n";
    print(format!(
        "{head}{synopsis}.SH COMMANDS\n{commands}.SH FLAGS\n{flags}.SH EXIT STATUS\n0 on success, 1 on any error.\n"
    ))
    .map(|()| true)
}
