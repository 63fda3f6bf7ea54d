//! The compiles of a build, and the file that lists them as one command line a row.

use std::borrow::Cow;
use std::path::{Component, Path};
use std::sync::Arc;

use hlslc::CommandLine;
use serde::Deserialize;

use super::matrix::Matrix;

/// Stands in a command for the name of each job's output. No argument can hold it.
pub const NAME: &str = "\0";

/// What the permutations of one entry point have in common.
pub struct Command {
    pub words: Vec<String>,
    pub source: String,
    /// `None` if its own flags name one.
    output: Option<String>,
    /// `None` for a row.
    pub origin: Option<Origin>,
}

/// Where a manifest lists a command.
pub struct Origin {
    pub group: Arc<Group>,
    /// What tells it from the group's other entry points.
    pub label: String,
}

/// One shader or pipeline of a manifest, for one target. Its jobs stand together, by permutation.
pub struct Group {
    pub name: String,
    pub target: Target,
    pub matrix: Arc<Matrix>,
    /// For a pipeline, all of its command lines, since each output depends on every one.
    pub pipeline: Option<driver::Digest>,
    pub layout_file: String,
    pub wants_reflection: bool,
}

impl Command {
    pub fn new(mut words: Vec<String>, source: String, out: Option<&str>, origin: Option<Origin>) -> Arc<Command> {
        let output = out.map(|out| format!("{out}/{NAME}"));
        words.extend(output.iter().flat_map(|path| ["-Fo".into(), path.clone()]));
        Arc::new(Command { words, source, output, origin })
    }
}

/// One compile.
pub struct Job {
    pub command: Arc<Command>,
    /// Each closed by a zero.
    pub defines: Box<str>,
    /// Its number in the matrix.
    pub permutation: u32,
    /// Of its output, within the output folder.
    pub name: Box<str>,
}

impl Job {
    pub fn group(&self) -> Option<&Arc<Group>> {
        self.command.origin.as_ref().map(|origin| &origin.group)
    }

    pub fn is_in_pipeline(&self) -> bool {
        self.group().is_some_and(|group| group.pipeline.is_some())
    }

    /// The hash of its command line, and of whatever else decides what it gives.
    pub fn key(&self) -> driver::Digest {
        let context = self.group().map(|group| (group.pipeline, group.wants_reflection));
        super::sources::hash(self.words().fold(format!("{context:?}"), |all, word| all + &word + "\0").as_bytes())
    }

    pub fn command_line(
        &self,
        read: &mut dyn FnMut(&str) -> std::io::Result<driver::Bytes>,
    ) -> crate::Result<CommandLine> {
        Ok(CommandLine::parse_with(self.words(), &mut |path| read(path).map(Arc::unwrap_or_clone))?.with_native_paths())
    }

    pub fn is_in_group_of(&self, other: &Job) -> bool {
        self.group().zip(other.group()).is_some_and(|(own, other)| Arc::ptr_eq(own, other))
    }

    /// Whether it differs from another only in its entry point, profile and target.
    pub fn is_sibling(&self, other: &Job) -> bool {
        let (own, others) = (&self.command.words, &other.command.words);
        let is_alike = |at: usize| own[at] == others[at] || at > 0 && matches!(&*own[at - 1], "-T" | "-E");
        let [shader, other_shader] = [self, other].map(|it| it.command.origin.as_ref().map(|it| &it.group.name));
        let is_one_shader = shader.is_some() && shader == other_shader;
        self.defines == other.defines && (is_one_shader || own.len() == others.len() && (0..own.len()).all(is_alike))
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
pub enum Target {
    Dxil,
    Spirv,
    Msl,
    Glsl,
    Wgsl,
    Dxbc,
}

impl Target {
    pub fn name(self) -> &'static str {
        ["dxil", "spirv", "msl", "glsl", "wgsl", "dxbc"][self as usize]
    }

    pub fn flag_and_extension(self) -> (&'static str, &'static str) {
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

/// A source's path without its extension, and without what would lead out of the output folder.
pub fn stem(source: &str) -> String {
    let path = Path::new(&source.replace('\\', "/")).with_extension("");
    let parts = path.components().filter(|part| matches!(part, Component::Normal(_)));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// With forward slashes, as the names within it have. Windows takes those even after `//?/`, but not after `\\?\`.
pub fn out_folder(named: Option<&str>) -> String {
    named.map_or("build", |name| if name.is_empty() { "." } else { name }).replace('\\', "/")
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
            command: Command::new(words, source, line.map(|_| &*out), None),
            permutation: 0,
            defines: "".into(),
            name: format!("{}.{number}.{extension}", stem.rsplit('/').next().unwrap_or("")).into(),
        }
    };
    Ok(options::split_rows(bytes)?.into_iter().map(job).collect())
}
