//! Reading DXC's command lines.

use std::fmt::Write;
use std::path::Path;
use std::sync::LazyLock;

use base::Code;

use crate::flags::{Action, Flag, Form, SECTIONS};
use crate::options::Goal;
use crate::response_file::Expanded;
use crate::{Diagnostic, DiagnosticFormat, Options, Read};
use dxil::container::Edit;

const SOURCE_EXTENSIONS: [&str; 6] = ["hlsl", "hlsli", "fx", "fxh", "usf", "ush"];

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
    /// `-Fc`, or what `-P` writes. Without one, any text that the options ask for belongs on standard output.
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
    /// glslang's `-q`, which prints the reflection in its words.
    pub prints_reflection: bool,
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
    /// `-ftime-trace`
    pub trace_file: Option<String>,
    /// `Some` when a flag decides whether diagnostics have colours.
    pub colour: Option<bool>,
    pub diagnostic_format: DiagnosticFormat,
    /// Those that were read for `@file` arguments.
    pub response_files: Vec<String>,
    /// About flags that have no effect.
    pub warnings: Vec<Diagnostic>,

    pub(crate) wants_dependency_file: bool,
    pub(crate) preprocessed_file: Option<String>,
    pub(crate) seen: Vec<&'static str>,
}

/// Flags that contradict each other.
const EXCLUSIVE: [&[&str]; 11] = [
    &["link", "recompile", "dumpbin"],
    &["import-binding-table", "binding-table-define"],
    &["Qpdb_in_private", "setprivate"],
    &["Zpr", "Zpc"],
    &["Gfa", "Gfp"],
    &["Zi", "Zs"],
    &["Zss", "Zsb"],
    &["Gec", "Ges"],
    &["spirv", "msl", "glsl", "wgsl", "dxbc"],
    &["fvk-use-dx-layout", "fvk-use-gl-layout"],
    &["pack-optimized", "pack-prefix-stable"],
];

impl CommandLine {
    /// Reads arguments, without the program's name. `@file` stands for the arguments in that file.
    #[expect(clippy::result_large_err, reason = "called once a compile")]
    pub fn parse<S: AsRef<str>>(arguments: impl IntoIterator<Item = S>) -> Result<CommandLine, Diagnostic> {
        CommandLine::default().extended(arguments).map_err(|problem| *problem)
    }

    /// Like [`CommandLine::parse`], with response files from `read`.
    pub fn parse_with<S: AsRef<str>>(
        arguments: impl IntoIterator<Item = S>,
        read: Read,
    ) -> Result<CommandLine, Box<Diagnostic>> {
        CommandLine::default().with_expanded(Expanded::new(arguments, read)?)
    }

    pub(crate) fn extended<S: AsRef<str>>(
        self,
        arguments: impl IntoIterator<Item = S>,
    ) -> Result<CommandLine, Box<Diagnostic>> {
        self.with_expanded(Expanded::new(arguments, &mut |path| std::fs::read(path))?)
    }

    pub(crate) fn with_expanded(mut self, expanded: Expanded) -> Result<CommandLine, Box<Diagnostic>> {
        let Expanded { words, files } = expanded;
        let (uses, mut inputs) = split(&words)?;
        for used in &uses {
            self.apply(used)?;
        }
        if self.options.wants_pdb() {
            let flags = words.iter().enumerate().filter(|(at, _)| !inputs.contains(at));
            self.options.direct3d.arguments = flags.map(|(_, word)| self.options.remap(word)).collect();
        }
        // FXC's form, in which the output follows the flag.
        let after_flag = uses.iter().rfind(|it| it.flag.names[0] == "P").map(|it| it.at + 1);
        if inputs.len() > 1 && self.preprocessed_file.is_none() {
            self.preprocessed_file =
                inputs.extract_if(.., |at| Some(*at) == after_flag).last().map(|at| words[at].clone());
        }
        self.response_files = files;
        let inputs: Vec<_> = inputs.iter().map(|&at| words[at].as_str()).collect();
        self.complete(&inputs).map_err(|message| Diagnostic::unplaced(Code::CommandLine, message))?;
        Ok(self)
    }

    /// The files that it names to be written. A PDB that is named after its hash is not among them.
    pub fn outputs(&self) -> impl Iterator<Item = &str> {
        let files = [
            &self.code_file,
            &self.text_file,
            &self.header_file,
            &self.root_signature_file,
            &self.reflection_part_file,
            &self.hash_file,
            &self.pdb_file,
            &self.reflection_file,
            &self.diagnostics_file,
            &self.dependency_file,
            &self.trace_file,
        ];
        files.into_iter().flatten().map(String::as_str).filter(|path| *path != "-" && !path.ends_with(['/', '\\']))
    }

    /// Whether the code is the input container, with parts added or stripped.
    pub fn edits_container(&self) -> bool {
        self.options.goal == Goal::Container
            && matches!(self.options.direct3d.edit, Edit::Strip | Edit::SetRootSignature(_))
    }

    pub fn only_preprocesses(&self) -> bool {
        self.options.goal == Goal::Preprocessed
    }

    /// Takes back what only DXC's program implies: a listing when no file is named, and debug information in the
    /// container without `-Qembed_debug`. As in DXC's library, any flag that asks for a Make rule asks for it alone.
    pub fn set_called_as_library(&mut self) {
        (self.options.listing, self.options.direct3d.recompiles) = (false, false);
        self.options.direct3d.embed_debug = Some(self.seen.contains(&"Qembed_debug"));
        self.print_dependencies |= self.wants_dependency_file || self.dependency_file.is_some();
        if self.print_dependencies {
            self.options.goal = Goal::Dependencies;
        }
    }

    /// What `-Zi` means to DXC's older interface.
    pub fn embed_debug_unless_stripped(&mut self) {
        if self.seen.contains(&"Zi") && !self.seen.contains(&"Qstrip_debug") {
            self.options.direct3d.embed_debug = Some(true);
        }
    }

    /// Each documented flag's name, the placeholders of its values, and a line about it.
    pub fn documented() -> impl Iterator<Item = [&'static str; 3]> {
        flags().filter(|flag| !flag.help.is_empty()).map(|flag| [flag.names[0], flag.form.placeholders(), flag.help])
    }

    /// Each flag's name and value, as DXC's debug information pairs them. Any other word is a value without a name.
    #[doc(hidden)]
    pub fn pairs(words: &[String]) -> Vec<(String, String)> {
        let (mut pairs, mut rest) = (Vec::new(), words.iter().map(String::as_str));
        while let Some(word) = rest.find(|word| !word.is_empty()) {
            let name = |joined: &str| word[..word.len() - joined.len()].trim_start_matches(['-', '/']).to_owned();
            pairs.push(match find_flag(word) {
                Some((Flag { form: Form::Value(_), .. }, "")) => (name(""), rest.next().unwrap_or("").into()),
                Some((Flag { form: Form::Value(_), .. }, joined)) => {
                    (name(joined), joined.trim_start_matches([' ', '=']).into())
                }
                None if !word.starts_with('-') => (String::new(), word.into()),
                _ => (name(""), String::new()),
            });
        }
        pairs
    }

    /// Every flag with a line about it.
    pub fn help() -> String {
        let mut text = String::new();
        for &(title, flags) in SECTIONS {
            _ = writeln!(text, "\n{title}:");
            for flag in flags.iter().filter(|flag| !flag.help.is_empty()) {
                let gap = if matches!(flag.form, Form::Joined(_)) { "" } else { " " };
                let usage = format!("-{}{gap}{}", flag.names[0], flag.form.placeholders());
                _ = writeln!(text, "  {usage:<38} {}", flag.help);
            }
        }
        text
    }

    fn apply(&mut self, Use { flag, values, .. }: &Use) -> Result<(), Box<Diagnostic>> {
        let name = flag.names[0];
        // As in DXC, an empty value asks for nothing. Scripts pass one for a variable that is not set.
        if matches!(flag.form, Form::Value(_)) && values[0].is_empty() {
            return Ok(());
        }
        self.seen.push(name);
        match flag.action {
            Action::Set(set) => set(self, values.first().unwrap_or(&"")),
            Action::Parse(parse) => {
                parse(self, values).map_err(|why| Diagnostic::unplaced(Code::CommandLine, format!("-{name}: {why}")))?
            }
            Action::Ignore | Action::Unbuilt => {}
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
        if self.options.direct3d.pdb_in_private && !self.options.wants_pdb() {
            return Err("-Qpdb_in_private needs -Zi or -Zs".to_owned());
        }
        self.options.direct3d.pdb_path.clone_from(&self.pdb_file);

        let beside_input = |extension| Some(Path::new(input?).with_extension(extension).to_string_lossy().into_owned());
        if self.only_preprocesses() {
            self.keep_only_preprocessed(beside_input("i"))?;
        }
        if self.wants_dependency_file && self.dependency_file.is_none() {
            // The whole name, since outputs for several targets often differ only in their extensions.
            let product = [&self.code_file, &self.header_file].into_iter().flatten().find(|path| *path != "-");
            self.dependency_file = product.map(|path| format!("{path}.d")).or_else(|| beside_input("d"));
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

    fn keep_only_preprocessed(&mut self, default: Option<String>) -> Result<(), String> {
        let is_preprocessed = |path: &str| path.ends_with(".i");
        if let (Some(input), Some(output)) = (&self.input, &self.preprocessed_file)
            && !self.seen.contains(&"Fi")
            && (is_source(output) || is_preprocessed(input) && !is_preprocessed(output))
        {
            return Err(format!("'{output}' follows -P, so it would be written over; name the output with -Fi"));
        }
        let others = [
            ("Fo", &mut self.code_file),
            ("Fc", &mut self.text_file),
            ("Fh", &mut self.header_file),
            ("Fd", &mut self.pdb_file),
            ("Fre", &mut self.reflection_part_file),
            ("Frs", &mut self.root_signature_file),
            ("Fsh", &mut self.hash_file),
            ("reflect", &mut self.reflection_file),
        ];
        for (name, file) in others {
            if file.take().is_some() {
                let message = format!("-{name} is ignored with -P, whose output -Fi names");
                let mut warning = Diagnostic::unplaced(Code::CommandLine, message);
                warning.severity = report::Severity::Warning;
                self.warnings.push(warning);
            }
        }
        self.text_file = self.preprocessed_file.take().or(default);
        Ok(())
    }
}

fn is_source(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |it| it.1);
    SOURCE_EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(extension))
}

fn flags() -> impl Iterator<Item = &'static Flag> {
    SECTIONS.iter().flat_map(|(_, flags)| *flags)
}

/// A flag on a command line.
struct Use<'a> {
    flag: &'static Flag,
    /// The index of its word.
    at: usize,
    values: Vec<&'a str>,
}

/// The flags with their values, and the indices of the other words.
fn split(words: &[String]) -> Result<(Vec<Use<'_>>, Vec<usize>), Box<Diagnostic>> {
    let (mut uses, mut inputs) = (Vec::with_capacity(words.len()), Vec::new());
    let mut rest = words.iter().map(String::as_str).enumerate();
    while let Some((at, word)) = rest.find(|(_, word)| !word.is_empty()) {
        let (flag, joined) = match find_flag(word) {
            Some(found) => found,
            None if word.starts_with('-') => return Err(unknown(word).into()),
            None => {
                inputs.push(at);
                continue;
            }
        };
        let value = joined.strip_prefix('=').unwrap_or(joined).trim();
        let mut values: Vec<&str> = match flag.form {
            Form::Several(_) => value.split_whitespace().collect(),
            Form::Value(_) if joined.trim().is_empty() => Vec::new(),
            _ => vec![value],
        };
        let count = flag.form.placeholders().split_whitespace().count();
        values.extend(rest.by_ref().take(count.saturating_sub(values.len())).map(|(_, word)| word));
        if count > 0 && values.len() != count {
            let message = format!("-{} needs {}", flag.names[0], flag.form.placeholders());
            return Err(Diagnostic::unplaced(Code::CommandLine, message).into());
        }
        uses.push(Use { flag, at, values });
    }
    // `/Fonts/a.hlsl` could be `-Fo`, but not if it is the only source. A library's source may be on no disk.
    let could_be_input = |it: &Use| {
        let word = words[it.at].as_str();
        word.starts_with('/') && matches!(it.flag.form, Form::Value("<file>" | "<folder>")) && is_source(word)
    };
    if let Some(found) = uses.iter().position(could_be_input).filter(|_| inputs.is_empty()) {
        inputs.push(uses.remove(found).at);
    }
    match uses.iter().find(|it| matches!(it.flag.action, Action::Unbuilt)) {
        Some(it) => {
            Err(Diagnostic::unplaced(Code::NotImplemented, format!("{} is not implemented", words[it.at])).into())
        }
        None => Ok((uses, inputs)),
    }
}

/// The flag with the longest name that fits, and what is joined to it.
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
    let is_path = word.starts_with('/') && (!could_be_value(flag, rest) || Path::new(word).is_file());
    (!is_path).then_some((flag, rest))
}

/// A macro, an entry point or a profile has no folders and no extension, so `/Users/me/a.hlsl` is not `-U`.
fn could_be_value(flag: &Flag, joined: &str) -> bool {
    let name = joined.split(['=', ' ']).next().unwrap_or("");
    let has_extension = name.rsplit_once('.').is_some_and(|it| it.1.starts_with(char::is_alphabetic));
    matches!(flag.form, Form::Value("<file>" | "<folder>"))
        || flag.names[0].ends_with('=')
        || !(name.contains(['/', '\\']) || has_extension)
}

fn unknown(word: &str) -> Diagnostic {
    let name = word.trim_start_matches('-').split_inclusive('=').next().unwrap_or("");
    let hint = match base::closest(name, flags().flat_map(|flag| flag.names.iter().copied())) {
        Some(near) => format!("did you mean '-{near}'?"),
        None => "--help lists the flags".to_owned(),
    };
    Diagnostic::unplaced(Code::CommandLine, format!("unknown flag '{word}'; {hint}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_value_is_read() {
        let spellings: [&[&str]; 4] = [&["-T", "vs_6_0"], &["-Tvs_6_0"], &["", "/T", "vs_6_0"], &["-T vs_6_0"]];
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
        assert_eq!(message(&["-Odump"]), "-Odump is not implemented");
        assert_eq!(message(&["-Zpr", "-Zpc"]), "-Zpr cannot be used together with -Zpc");
    }

    #[test]
    fn an_empty_value_takes_no_other_word() {
        for flag in flags().filter(|it| matches!(it.form, Form::Value(_)) && !matches!(it.action, Action::Unbuilt)) {
            let name = format!("-{}", flag.names[0]);
            for empty in [vec![name.clone(), String::new()], vec![format!("{name}=")]] {
                let line = CommandLine::parse(empty.iter().map(String::as_str).chain(["-spirv", "a.hlsl"])).unwrap();
                assert_eq!(format!("{line:?}"), format!("{:?}", CommandLine::parse(["-spirv", "a.hlsl"]).unwrap()));
            }
        }
    }

    #[test]
    fn an_absolute_source_need_not_be_on_disk() {
        let named = ["/Users/me/a.hlsl", "/Engine/a.usf", "/Data/a", "/Work/a.vert", "/Test.hlsl", "/Fonts/a.hlsl"];
        let any = flags().flat_map(|flag| flag.names).filter(|name| !name.ends_with('='));
        for path in named.map(String::from).into_iter().chain(any.map(|name| format!("/{name}/a.hlsl"))) {
            let line = CommandLine::parse([&path, "/Tps_6_0", "/DA=b/c.hlsl", "/Iinc/sub"]);
            let line = line.unwrap_or_else(|why| panic!("{path}: {why}"));
            assert_eq!((line.input, line.code_file, line.options.entry), (Some(path), None, None));
            assert_eq!(line.options.defines, [("A".into(), "b/c.hlsl".into())]);
            assert_eq!(line.options.include_folders, ["inc/sub"]);
        }
        assert_eq!(CommandLine::parse(["/P", "/Fiout/b.hlsl", "a.hlsl"]).unwrap().text_file.unwrap(), "out/b.hlsl");
    }

    #[test]
    fn preprocessing_names_its_output_as_dxc_does() {
        for flag in ["-P", "/Po"] {
            let parse = |words: &str| CommandLine::parse(words.replace('$', flag).split(' ')).map_err(Box::new);
            for (words, output) in [
                ("a.hlsl $ out.i", "out.i"),
                ("$ out.i a.hlsl", "out.i"),
                ("-Fi out.i $ a.hlsl -Fc listing", "out.i"),
                ("$ a.hlsl", "a.i"),
                ("a.hlsl $ -Fo code", "a.i"),
            ] {
                let line = parse(words).unwrap();
                assert_eq!((line.input.as_deref(), line.outputs().collect()), (Some("a.hlsl"), vec![output]));
                assert_eq!(line.warnings.len(), usize::from(words.contains("-Fc") || words.contains("-Fo")));
            }
            for wrong in
                ["a.hlsl b.hlsl $", "$ -DA a.hlsl b.hlsl", "$ b.i a.hlsl -Fi c.i", "$ a.hlsl out.i", "$ b.FX a.hlsl"]
            {
                assert!(parse(wrong).is_err(), "{wrong}");
            }
        }
    }

    #[test]
    fn a_wrong_value_is_refused_on_every_target() {
        for (flag, wrong, right) in [
            ("-denorm ", "bogus", "FTZ"),
            ("-force-rootsig-ver ", "bogus", "rootsig_1_0"),
            ("-validator-version ", "2.0", "1.9"),
            ("-validator-version ", "0.1", "0.0"),
            ("-select-validator ", "bogus", "internal"),
            ("-memdep-block-scan-limit ", "bogus", "500"),
            ("-ferror-limit=", "bogus", "0"),
            ("-fspv-max-id ", "bogus", "3FFFFF"),
            ("-fspv-extension=", "SPV_KHR_ray_queries", "SPV_KHR_ray_query"),
        ] {
            for target in ["", "-spirv", "-msl"] {
                let message = CommandLine::parse([target, &format!("{flag}{wrong}")]).unwrap_err().message;
                assert!(message.starts_with(flag.trim()) && message.contains(wrong), "{message}");
                assert!(CommandLine::parse([target, &format!("{flag}{right}")]).is_ok(), "{flag}");
            }
        }
    }
}
