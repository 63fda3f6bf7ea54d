//! The program's own documentation.

use hlslc::CommandLine;

use crate::arguments::OptionRow;
use crate::output::print;
use crate::{COMMANDS, Command, Result, failure};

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

pub fn command_help(command: &Command, options: &[OptionRow]) -> String {
    let Command { name, arguments, help, .. } = command;
    let row = |[name, value, help]: &OptionRow| format!("  {:<36} {help}\n", name.replace('=', " ") + value);
    let rows: String = options.iter().map(row).collect();
    let flags = if arguments.contains("[flags]") { "'hlslc --help' lists the flags." } else { "" };
    let parts = [&format!("{help}."), &format!("Usage: hlslc {name} {arguments}"), &rows, flags];
    parts
        .map(str::trim_end)
        .iter()
        .filter(|it| !it.is_empty())
        .map(|it| format!("{it}\n"))
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn explain(arguments: &[String]) -> Result<bool> {
    let [code] = arguments else { return Err(failure("explain takes one code, such as H0400")) };
    print(hlslc::explain(code).ok_or_else(|| failure(format!("'{code}' is not a diagnostic's code")))?).map(|()| true)
}

pub fn completions(arguments: &[String]) -> Result<bool> {
    let flags = hlslc::CommandLine::documented().map(|[name, _, help]| (format!("-{name}"), help));
    let words: Vec<_> = COMMANDS.iter().map(|it| (it.name.to_owned(), it.help)).chain(flags).collect();
    let names = words.iter().map(|it| it.0.as_str()).collect::<Vec<_>>().join(" ");
    let fish = |(word, help): &(String, &str)| {
        let place =
            word.strip_prefix('-').map_or(format!("-n __fish_use_subcommand -a {word}"), |name| format!("-o '{name}'"));
        format!("complete -c hlslc {place} -d '{}'\n", help.replace('\'', "\\'"))
    };
    let script = match arguments.first().map(String::as_str) {
        Some("bash") => format!("complete -o default -W '{names}' hlslc\n"),
        Some("zsh") => format!("#compdef hlslc\ncompadd -- {names}\n_files\n"),
        Some("fish") => words.iter().map(fish).collect(),
        _ => return Err(failure("completions takes bash, zsh or fish")),
    };
    print(script).map(|()| true)
}

pub fn page(_: &[String]) -> Result<bool> {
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
