//! Reading a command's own options, which may stand among the compiler's flags.

use clap::error::ErrorKind;
use clap::{Arg, Args};

use crate::output::print;
use crate::{Command, Result, failure};

impl Command {
    /// Answers `--help`, or else runs with the values of the words.
    pub fn parse<T: Args>(&self, words: &[String], run: fn(T) -> Result<bool>) -> Result<bool> {
        let Command { name, arguments, help, .. } = self;
        let has_flags = arguments.ends_with("[flags]");
        let mut parser = T::augment_args(clap::Command::new(name).no_binary_name(true).args_override_self(true))
            .about(help)
            .term_width(0)
            .override_usage(format!("hlslc {name} {arguments}"))
            .after_help(if has_flags { "'hlslc --help' lists the flags." } else { "" });
        parser.build();
        let words = if has_flags { options_first(&parser, words) } else { words.iter().map(String::as_str).collect() };
        match parser.try_get_matches_from(words).and_then(|matches| T::from_arg_matches(&matches)) {
            Ok(values) => run(values),
            Err(help) if help.kind() == ErrorKind::DisplayHelp => print(help.to_string()).map(|()| true),
            Err(error) => {
                let text = error.to_string();
                let cause: Vec<_> = text.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
                Err(failure(format!("{}; see 'hlslc {name} --help'", cause.join(" ").trim_start_matches("error: "))))
            }
        }
    }
}

/// Moves all other words behind `--`, because clap cannot pass over a flag that it does not know.
fn options_first<'a>(parser: &clap::Command, words: &'a [String]) -> Vec<&'a str> {
    let (mut options, mut others, mut words) = (Vec::new(), vec!["--"], words.iter().map(String::as_str));
    while let Some(word) = words.next() {
        let name = word.split('=').next().and_then(|it| it.strip_prefix("--")).or((word == "-h").then_some("help"));
        match parser.get_arguments().find(|it| name.is_some() && it.get_long() == name).map(Arg::get_action) {
            Some(action) if action.takes_values() && !word.contains('=') => {
                options.extend([word].into_iter().chain(words.next()))
            }
            Some(_) => options.push(word),
            None => others.push(word),
        }
    }
    [options, others].concat()
}
