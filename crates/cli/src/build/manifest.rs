//! The two ways to list shaders: `shaders.toml`, and a file with one command line a row.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Component, MAIN_SEPARATOR, Path};
use std::sync::Arc;

use base::Source;
use hlslc::CommandLine;
use serde::Deserialize;

const VERSION: u32 = 1;
const MOST_JOBS: usize = 1_000_000;
/// Stands in a command for the name of each job's output. No argument can hold it.
const NAME: &str = "\0";

/// What the permutations of one entry point have in common.
pub struct Command {
    pub words: Vec<String>,
    pub source: String,
    /// `None` if its own flags name one.
    output: Option<String>,
}

impl Command {
    fn new(mut words: Vec<String>, source: String, out: Option<&str>) -> Arc<Command> {
        let output = out.map(|out| format!("{out}/{NAME}"));
        words.extend(output.iter().flat_map(|path| ["-Fo".into(), path.clone()]));
        Arc::new(Command { words, source, output })
    }
}

/// One compile.
pub struct Job {
    pub command: Arc<Command>,
    defines: Box<str>,
    /// Of its output, within the output folder.
    name: Box<str>,
}

impl Job {
    /// Whether it differs from another only in its entry point and profile.
    pub fn is_sibling(&self, other: &Job) -> bool {
        let (own, others) = (&self.command.words, &other.command.words);
        let is_alike = |at: usize| own[at] == others[at] || at > 0 && matches!(&*own[at - 1], "-T" | "-E");
        (&self.defines, own.len()) == (&other.defines, others.len()) && (0..own.len()).all(is_alike)
    }

    pub fn words(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.command
            .words
            .iter()
            .map(|word| self.expand(word))
            .chain(self.defines.split_terminator('\0').map(Cow::from))
    }

    /// A word of its command, with its own name put in.
    pub fn expand<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if word.contains('\0') { word.replace(NAME, &self.name).into() } else { word.into() }
    }

    /// What messages call it.
    pub fn title(&self) -> Cow<'_, str> {
        self.expand(self.command.output.as_ref().unwrap_or(&self.command.source))
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
enum Target {
    Dxil,
    Spirv,
    Msl,
    Glsl,
    Wgsl,
    Dxbc,
}

impl Target {
    fn flag_and_extension(self) -> (&'static str, &'static str) {
        match self {
            Target::Dxil => ("", "dxil"),
            Target::Spirv => ("-spirv", "spv"),
            Target::Msl => ("-msl", "metal"),
            Target::Glsl => ("-glsl", "glsl"),
            Target::Wgsl => ("-wgsl", "wgsl"),
            Target::Dxbc => ("-dxbc", "dxbc"),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Manifest {
    version: Option<u32>,
    out: Option<String>,
    targets: Option<Vec<Target>>,
    include: Vec<String>,
    defines: Vec<String>,
    flags: Vec<String>,
    target_flags: BTreeMap<Target, Vec<String>>,
    shader: Vec<Shader>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Shader {
    source: String,
    /// For an entry point called `main`.
    profile: Option<String>,
    /// The profile of each entry point.
    entries: BTreeMap<String, String>,
    targets: Option<Vec<Target>>,
    defines: Vec<String>,
    flags: Vec<String>,
    matrix: BTreeMap<String, Vec<Choice>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a matrix holds booleans, whole numbers and strings")]
enum Choice {
    /// Whether the macro is defined.
    Defined(bool),
    Number(i64),
    Text(String),
}

/// The defines of each combination, each closed by a zero, and what they add to a file's name.
fn permutations(matrix: &BTreeMap<String, Vec<Choice>>) -> Vec<(String, String)> {
    matrix.iter().fold(vec![Default::default()], |all, (name, choices)| {
        let extend = |(defines, suffix): &(String, String), choice: &Choice| {
            let define = match choice {
                Choice::Defined(false) => return (defines.clone(), suffix.clone()),
                Choice::Defined(true) => name.clone(),
                Choice::Number(number) => format!("{name}={number}"),
                Choice::Text(text) => format!("{name}={text}"),
            };
            let spelled = define.replace(|it: char| !it.is_alphanumeric() && !"=_-+".contains(it), "_");
            (format!("{defines}-D{define}\0"), format!("{suffix}.{spelled}"))
        };
        all.iter().flat_map(|start| choices.iter().map(|choice| extend(start, choice))).collect()
    })
}

/// A source's path without its extension, and without what would lead out of the output folder.
fn stem(source: &str) -> String {
    let path = Path::new(&source.replace('\\', "/")).with_extension("");
    let parts = path.components().filter(|part| matches!(part, Component::Normal(_)));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// With forward slashes, as the names within it have. Windows takes those even after `//?/`, but not after `\\?\`.
fn out_folder(named: Option<&str>) -> String {
    named.map_or("build", |name| if name.is_empty() { "." } else { name }).replace(MAIN_SEPARATOR, "/")
}

pub fn from_toml(bytes: &[u8], out: Option<&str>) -> Result<Vec<Job>, String> {
    let manifest: Manifest = toml::from_str(Source::decode(bytes).text()).map_err(|why| why.to_string())?;
    if let Some(version) = manifest.version.filter(|&version| version != VERSION) {
        return Err(format!("its version is {version}, and this release reads {VERSION}"));
    }
    let (out, mut jobs) = (&*out_folder(out.or(manifest.out.as_deref())), Vec::new());
    for shader in &manifest.shader {
        let main = shader.profile.iter().map(|profile| ("main", profile));
        let entries: Vec<_> = main.chain(shader.entries.iter().map(|(name, profile)| (&**name, profile))).collect();
        let targets = shader.targets.as_deref().or(manifest.targets.as_deref()).unwrap_or(&[Target::Dxil]);
        let sizes = shader.matrix.values().map(Vec::len).chain([entries.len(), targets.len()]);
        match sizes.fold(1, usize::saturating_mul) {
            _ if shader.source.is_empty() => return Err("a [[shader]] has no 'source'".into()),
            _ if shader.matrix.contains_key("") => return Err("a matrix has a define without a name".into()),
            0 => {
                return Err(format!(
                    "'{}' needs a 'profile' or 'entries', a target, and a value for each define",
                    shader.source
                ));
            }
            count if count > MOST_JOBS - jobs.len() => return Err(format!("it lists more than {MOST_JOBS} shaders")),
            _ => {}
        }
        // A name is never a flag or a response file.
        let prefix = if shader.source.starts_with(['-', '@']) { "./" } else { "" };
        let (source, stem) = (prefix.to_owned() + &shader.source.replace('\\', "/"), stem(&shader.source));
        for &target in targets {
            let (flag, extension) = target.flag_and_extension();
            // Without its value, a flag would take the next word.
            let joined = |flag: &str, value: &str| (!value.trim().is_empty()).then(|| [flag, value].concat());
            let includes = manifest.include.iter().filter_map(|folder| joined("-I", &folder.replace('\\', "/")));
            let defines = manifest.defines.iter().chain(&shader.defines).filter_map(|define| joined("-D", define));
            let flags = manifest.flags.iter().chain(manifest.target_flags.get(&target).into_iter().flatten());
            let flags = flags.chain(&shader.flags).map(|word| word.replace("{name}", NAME).replace("{out}", out));
            let common = includes.chain(defines).chain(flags);
            let command = |&(name, profile): &(&str, &String)| {
                let words = [&source, flag, "-T", profile, "-E", name].map(String::from);
                Command::new(words.into_iter().chain(common.clone()).collect(), source.clone(), Some(out))
            };
            let commands: Vec<_> = entries.iter().map(command).collect();
            // The entry points of one permutation go together, so that they can share its front end.
            for (defines, suffix) in permutations(&shader.matrix) {
                jobs.extend(entries.iter().zip(&commands).map(|((name, _), command)| Job {
                    command: command.clone(),
                    defines: defines.as_str().into(),
                    name: format!("{stem}.{name}{suffix}.{extension}").into(),
                }));
            }
        }
    }
    Ok(jobs)
}

/// A row that names no output gets one in `out`, after its source and its line.
pub fn from_rows(bytes: &[u8], out: Option<&str>) -> Result<Vec<Job>, String> {
    let out = out_folder(out);
    let job = |(number, words): (u32, Vec<String>)| {
        // A wrong row is reported when its job runs.
        let line = CommandLine::parse(&words).ok();
        let source = line.as_ref().and_then(|it| it.input.as_ref()).or(words.last()).cloned().unwrap_or_default();
        let line = line.filter(|it| it.code_file.is_none() && it.header_file.is_none() && !it.only_preprocesses());
        let target = match line.as_ref().map(|it| it.options.target) {
            Some(hlslc::Target::SpirV) => Target::Spirv,
            Some(hlslc::Target::Metal) => Target::Msl,
            Some(hlslc::Target::Glsl) => Target::Glsl,
            Some(hlslc::Target::Wgsl) => Target::Wgsl,
            Some(hlslc::Target::Dxbc) => Target::Dxbc,
            _ => Target::Dxil,
        };
        let (stem, extension) = (stem(&source), target.flag_and_extension().1);
        Job {
            command: Command::new(words, source, line.map(|_| &*out)),
            defines: "".into(),
            name: format!("{}.{number}.{extension}", stem.rsplit('/').next().unwrap_or("")).into(),
        }
    };
    Ok(options::split_rows(bytes)?.into_iter().map(job).collect())
}
