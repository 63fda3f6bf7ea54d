//! Reading DXC's command lines.

use std::fmt::Write;
use std::path::Path;
use std::sync::LazyLock;

use base::{Code, Source};

use crate::flags::{Action, Flag, Form, SECTIONS};
use crate::options::Goal;
use crate::{Diagnostic, DiagnosticFormat, Options};

/// Response files named inside one another.
const RESPONSE_DEPTH: u32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    #[default]
    Compile,
    Help,
    Version,
}

/// How the code is written to [`CommandLine::code_file`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CodeFormat {
    #[default]
    Binary,
    /// 32-bit hexadecimal numbers, with commas between.
    Words,
    /// The same in braces.
    BracedWords,
    /// The same as a C array, named by [`CommandLine::header_variable`].
    WordArray,
}

/// A command line: the options, and where the results should go.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CommandLine {
    pub request: Request,
    pub options: Options,
    pub input: Option<String>,
    /// `-Fo`
    pub code_file: Option<String>,
    pub code_format: CodeFormat,
    /// `-Fc` or `-Fi`. Without one, any text that the options ask for belongs on standard output.
    pub text_file: Option<String>,
    /// `-Fh`
    pub header_file: Option<String>,
    /// `-Frs`
    pub root_signature_file: Option<String>,
    /// `-Fre`
    pub reflection_part_file: Option<String>,
    /// `-Fsh`
    pub hash_file: Option<String>,
    /// `-Fd`: a file, or a folder if it ends with a separator.
    pub pdb_file: Option<String>,
    /// `--reflect`
    pub reflection_file: Option<String>,
    /// `-Vn`
    pub header_variable: Option<String>,
    /// `-Fe`
    pub diagnostics_file: Option<String>,
    /// `-MF`, or the name that `-MD` implies.
    pub dependency_file: Option<String>,
    /// What that file's rule makes, when it is not the output.
    pub dependency_target: Option<String>,
    /// `-M`
    pub print_dependencies: bool,
    /// `-H`
    pub print_includes: bool,
    /// `--timings`
    pub print_timings: bool,
    /// `Some` when a flag decides whether diagnostics have colours.
    pub colour: Option<bool>,
    pub diagnostic_format: DiagnosticFormat,

    pub(crate) wants_dependency_file: bool,
    pub(crate) wants_text_file: bool,
    pub(crate) seen: Vec<&'static str>,
}

/// Flags that contradict each other.
const EXCLUSIVE: [&[&str]; 8] = [
    &["Zpr", "Zpc"],
    &["Gfa", "Gfp"],
    &["Zi", "Zs"],
    &["Zss", "Zsb"],
    &["Gec", "Ges"],
    &["spirv", "msl"],
    &["fvk-use-dx-layout", "fvk-use-gl-layout"],
    &["pack-optimized", "pack-prefix-stable"],
];

impl CommandLine {
    /// Reads arguments, without the program's name. `@file` stands for the arguments in that file.
    #[expect(clippy::result_large_err, reason = "called once a compile")]
    pub fn parse<S: AsRef<str>>(arguments: impl IntoIterator<Item = S>) -> Result<CommandLine, Diagnostic> {
        CommandLine::default().extended(arguments).map_err(|problem| *problem)
    }

    pub(crate) fn extended<S: AsRef<str>>(
        self,
        arguments: impl IntoIterator<Item = S>,
    ) -> Result<CommandLine, Box<Diagnostic>> {
        let (mut line, words) = (self, expand_all(arguments)?);
        let mut inputs = Vec::new();
        let all = &words;
        let mut words = words.iter().map(String::as_str).filter(|word| !word.is_empty());
        while let Some(word) = words.next() {
            match find_flag(word) {
                Some((flag, joined)) => line.apply(flag, word, joined, &mut words)?,
                None if word.starts_with('-') => return Err(unknown(word).into()),
                None => inputs.push(word),
            }
        }
        if line.options.wants_pdb() {
            let is_input = |word: &&String| inputs.iter().any(|&input| std::ptr::eq(input, word.as_str()));
            line.options.direct3d.arguments =
                all.iter().filter(|word| !is_input(word)).map(|word| line.options.remap(word)).collect();
        }
        line.complete(&inputs).map_err(|message| Diagnostic::unplaced(Code::CommandLine, message))?;
        Ok(line)
    }

    /// Takes back what only DXC's program implies: a listing when no file is named, and debug information in the
    /// container without `-Qembed_debug`. As in DXC's library, any flag that asks for a Make rule asks for it alone.
    #[doc(hidden)]
    pub fn set_called_as_library(&mut self) {
        self.options.listing = false;
        self.options.direct3d.embed_debug = Some(self.seen.contains(&"Qembed_debug"));
        self.print_dependencies |= self.wants_dependency_file || self.dependency_file.is_some();
        if self.print_dependencies {
            self.options.goal = Goal::Dependencies;
        }
    }

    /// What `-Zi` means to DXC's older interface.
    #[doc(hidden)]
    pub fn embed_debug_unless_stripped(&mut self) {
        if self.seen.contains(&"Zi") && !self.seen.contains(&"Qstrip_debug") {
            self.options.direct3d.embed_debug = Some(true);
        }
    }

    /// Each documented flag's name, the placeholders of its values, and a line about it.
    pub(crate) fn documented() -> impl Iterator<Item = [&'static str; 3]> {
        flags().filter(|flag| !flag.help.is_empty()).map(|flag| [flag.names[0], flag.form.placeholders(), flag.help])
    }

    /// Every flag with a line about it.
    pub fn help() -> String {
        let mut text = String::new();
        for (title, flags) in SECTIONS {
            _ = writeln!(text, "\n{title}:");
            for flag in flags.iter().filter(|flag| !flag.help.is_empty()) {
                let gap = if matches!(flag.form, Form::Joined(_)) { "" } else { " " };
                let usage = format!("-{}{gap}{}", flag.names[0], flag.form.placeholders());
                _ = writeln!(text, "  {usage:<38} {}", flag.help);
            }
        }
        text
    }

    #[expect(clippy::result_large_err, reason = "called once a flag")]
    fn apply<'a>(
        &mut self,
        flag: &Flag,
        word: &str,
        joined: &'a str,
        words: &mut impl Iterator<Item = &'a str>,
    ) -> Result<(), Diagnostic> {
        let name = flag.names[0];
        let mut values: Vec<&str> = match flag.form {
            Form::Several(_) => joined.split_whitespace().collect(),
            Form::Value(_) if joined.is_empty() => Vec::new(),
            _ => vec![joined],
        };
        let count = flag.form.placeholders().split_whitespace().count();
        values.extend(words.take(count.saturating_sub(values.len())));
        if count > 0 && values.len() != count {
            return Err(Diagnostic::unplaced(Code::CommandLine, format!("-{name} needs {}", flag.form.placeholders())));
        }
        self.seen.push(name);
        match flag.action {
            Action::Set(set) => set(self, values.first().unwrap_or(&"")),
            Action::Parse(parse) => {
                parse(self, &values)
                    .map_err(|why| Diagnostic::unplaced(Code::CommandLine, format!("-{name}: {why}")))?;
            }
            Action::Ignore => {}
            Action::Unbuilt => {
                return Err(Diagnostic::unplaced(Code::NotImplemented, format!("{word} is not implemented")));
            }
        }
        Ok(())
    }

    /// Checks the flags against each other, and fills in what they imply.
    fn complete(&mut self, inputs: &[&str]) -> Result<(), String> {
        if self.request != Request::Compile {
            return Ok(());
        }
        let input = match *inputs {
            [] => None,
            [input] => Some(input),
            // The older form, `-P output input`.
            [output, input] if self.options.goal == Goal::Preprocessed && self.text_file.is_none() => {
                self.text_file = Some(output.to_owned());
                Some(input)
            }
            [first, second, ..] => return Err(format!("there is more than one input file: '{first}' and '{second}'")),
        };
        self.input = input.map(str::to_owned);
        for group in EXCLUSIVE {
            if let [first, second, ..] = group.iter().filter(|name| self.seen.contains(name)).collect::<Vec<_>>()[..] {
                return Err(format!("-{first} cannot be used together with -{second}"));
            }
        }

        if self.seen.contains(&"Gec") && !self.seen.contains(&"HV") {
            self.options.dialect.version = syntax::Version::V2016;
        }
        self.options.dialect.direct3d9 |= self.options.dialect.version == syntax::Version::V2015;
        let bindings = &self.options.spirv.bindings;
        if !bindings.registers.is_empty() && !bindings.shifts.is_empty() {
            return Err("-fvk-bind-register cannot be used together with -fvk-{b,t,s,u}-shift".to_owned());
        }

        if self.pdb_file.is_some() && !self.options.wants_pdb() {
            return Err("-Fd needs -Zi or -Zs".to_owned());
        }
        self.options.direct3d.pdb_path.clone_from(&self.pdb_file);

        let beside = |path: Option<&str>, extension| {
            path.map(|path| Path::new(path).with_extension(extension).to_string_lossy().into_owned())
        };
        if self.wants_dependency_file && self.dependency_file.is_none() {
            self.dependency_file = beside(self.code_file.as_deref().or(input), "d");
        }
        if self.wants_text_file && self.text_file.is_none() {
            self.text_file = beside(input, "i");
        }
        let writes_code = self.code_file.is_some() || self.reflection_file.is_some() || self.header_file.is_some();
        if matches!(self.options.goal, Goal::Code | Goal::Container) && !writes_code && self.text_file.is_none() {
            self.options.listing = true;
            if self.print_dependencies || self.dependency_file.is_some() {
                self.options.goal = Goal::Dependencies;
            }
        }
        Ok(())
    }
}

fn flags() -> impl Iterator<Item = &'static Flag> {
    SECTIONS.iter().flat_map(|(_, flags)| *flags)
}

/// The flag with the longest name that fits, and the value joined to it.
fn find_flag(word: &str) -> Option<(&'static Flag, &str)> {
    let text = word.strip_prefix("--").or(word.strip_prefix(['-', '/']))?;
    const GROUPS: usize = 32;
    static BY_INITIAL: LazyLock<[Vec<(&Flag, &str)>; GROUPS]> = LazyLock::new(|| {
        let mut groups = [const { Vec::new() }; GROUPS];
        for (flag, name) in flags().flat_map(|flag| flag.names.iter().map(move |name| (flag, *name))) {
            groups[usize::from(name.as_bytes()[0]) % GROUPS].push((flag, name));
        }
        groups
    });
    let fits = BY_INITIAL[usize::from(text.bytes().next()?) % GROUPS].iter().filter_map(|&(flag, name)| {
        let rest = text.strip_prefix(name)?;
        let fits = match flag.form {
            Form::Switch => rest.trim().is_empty(),
            Form::Several(_) => rest.is_empty() || rest.starts_with(' '),
            Form::Value(_) | Form::Joined(_) => true,
        };
        fits.then_some((flag, rest))
    });
    let (flag, rest) = fits.min_by_key(|(_, rest)| rest.len())?;
    // `/Data/a.hlsl` is a file if there is one, and otherwise defines a macro.
    let is_file = word.starts_with('/') && Path::new(word).is_file();
    (!is_file).then_some((flag, rest.strip_prefix('=').unwrap_or(rest).trim()))
}

fn unknown(word: &str) -> Diagnostic {
    let name = word.trim_start_matches('-').split_inclusive('=').next().unwrap_or("");
    let hint = match base::closest(name, flags().flat_map(|flag| flag.names.iter().copied())) {
        Some(near) => format!("did you mean '-{near}'?"),
        None => "--help lists the flags".to_owned(),
    };
    Diagnostic::unplaced(Code::CommandLine, format!("unknown flag '{word}'; {hint}"))
}

/// The arguments, with those of each `@file` in its place.
pub(crate) fn expand_all<S: AsRef<str>>(
    arguments: impl IntoIterator<Item = S>,
) -> Result<Vec<String>, Box<Diagnostic>> {
    let mut words = Vec::new();
    arguments.into_iter().try_for_each(|argument| expand(argument.as_ref(), 0, &mut words))?;
    Ok(words)
}

fn expand(argument: &str, depth: u32, words: &mut Vec<String>) -> Result<(), Box<Diagnostic>> {
    let Some(path) = argument.strip_prefix('@') else {
        words.push(argument.to_owned());
        return Ok(());
    };
    if depth == RESPONSE_DEPTH {
        return Err(
            Diagnostic::unplaced(Code::Limit, format!("response files are nested more than {depth} deep")).into()
        );
    }
    let bytes = std::fs::read(path).map_err(|why| Diagnostic::file_error(format!("cannot read '{path}': {why}")))?;
    let source = Source::decode(&bytes);
    let lines = source.text().lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.flat_map(split_words).try_for_each(|word| expand(&word, depth + 1, words))
}

/// Splits at blanks outside double quotes, and outside single ones that start a word. A backslash only escapes a
/// double quote, so Windows paths need no care.
pub fn split_words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quoted) = (Vec::new(), String::new(), false);
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' if letters.next_if_eq(&'"').is_some() => word.push('"'),
            '"' => quoted = !quoted,
            '\'' if !quoted && word.is_empty() => word.extend(letters.by_ref().take_while(|&it| it != '\'')),
            ' ' | '\t' if !quoted => words.push(std::mem::take(&mut word)),
            _ => word.push(letter),
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_value_is_read() {
        let spellings: [&[&str]; 4] = [&["-T", "vs_6_0"], &["-Tvs_6_0"], &["/T", "", "vs_6_0"], &["-T vs_6_0"]];
        for spelling in spellings {
            assert_eq!(CommandLine::parse(spelling).unwrap().options.profile, "vs_6_0");
        }
    }

    #[test]
    fn the_longest_name_wins() {
        let line = CommandLine::parse(["-WX", "-Wno-conversion", "-DA=1=2", "-D", "B"]).unwrap();
        assert!(line.options.warnings.are_errors);
        assert_eq!(line.options.warnings.flags, ["no-conversion"]);
        assert_eq!(line.options.defines, [("A".into(), "1=2".into()), ("B".into(), "1".into())]);
    }

    #[test]
    fn mistakes_are_named() {
        let message = |arguments: &[&str]| CommandLine::parse(arguments).unwrap_err().message;
        assert_eq!(message(&["-sprv"]), "unknown flag '-sprv'; did you mean '-spirv'?");
        assert_eq!(message(&["-fvk-t-shift", "1"]), "-fvk-t-shift needs <shift> <space>");
        assert_eq!(message(&["-link"]), "-link is not implemented");
        assert_eq!(message(&["-Zpr", "-Zpc"]), "-Zpr cannot be used together with -Zpc");
    }

    #[test]
    fn response_files_keep_backslashes() {
        assert_eq!(split_words(r#"-I "C:\a b\c" -DS=\"x\""#), ["-I", r"C:\a b\c", "-DS=\"x\""]);
    }
}
