//! `shaders.toml`

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base::Source;
use serde::Deserialize;

use super::job::{Command, Group, Job, NAME, Origin, Target, out_folder, stem};
use super::matrix::{Exclusion, Matrix, OneOrMore, Permutation};
use super::sources::hash;

const VERSION: u32 = 1;
const MOST_JOBS: usize = 1_000_000;
/// Bytes in a file's name, on all the usual file systems.
const LONGEST_NAME: usize = 255;
const BACKSLASH_ADVICE: &str =
    "between double quotes a backslash starts an escape, so write a path with / or in single quotes";

#[derive(Default)]
pub struct Project {
    pub jobs: Vec<Job>,
    /// The files that describe all of the jobs to C or Rust.
    pub headers: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Manifest {
    version: Option<u32>,
    out: Option<String>,
    header: Option<OneOrMore<String>>,
    targets: Option<Vec<Target>>,
    include: Vec<String>,
    defines: Vec<String>,
    flags: Vec<String>,
    target_flags: BTreeMap<Target, Vec<String>>,
    reflect: bool,
    c_array: bool,
    shader: Vec<Shader>,
    pipeline: Vec<Shader>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Shader {
    source: String,
    /// Of its outputs. By default, the source's.
    name: Option<String>,
    /// For an entry point called `main`.
    profile: Option<String>,
    /// The profile of each entry point.
    entries: BTreeMap<String, String>,
    /// In place of those three, where each has its own file.
    stages: Vec<Stage>,
    pipeline: bool,
    targets: Option<Vec<Target>>,
    defines: Vec<String>,
    flags: Vec<String>,
    target_flags: BTreeMap<Target, Vec<String>>,
    reflect: Option<bool>,
    c_array: Option<bool>,
    matrix: Matrix,
    exclude: Vec<Exclusion>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stage {
    source: String,
    profile: String,
    entry: Option<String>,
    #[serde(default)]
    flags: Vec<String>,
}

/// A name for outputs, and the stages under it, each with its own part of that name.
type Listed = (String, Vec<(String, Stage)>);

/// `folder` is the manifest's, in which a pattern looks for sources.
pub fn read(bytes: &[u8], folder: &Path, out: Option<&str>) -> Result<Project, String> {
    let mut manifest: Manifest = toml::from_str(Source::decode(bytes).text()).map_err(|why| {
        let is_escape = ["escape", "unicode"].iter().any(|it| why.message().contains(it));
        if is_escape { format!("{}; {BACKSLASH_ADVICE}", why.to_string().trim_end()) } else { why.to_string() }
    })?;
    // "bin\release" is good TOML, with a carriage return in it.
    if let Some(path) = manifest.paths().find(|it| it.contains(['\x08', '\t', '\n', '\x0c', '\r', '\x1b'])) {
        return Err(format!("the path {path:?} holds a control character; {BACKSLASH_ADVICE}"));
    }
    if let Some(version) = manifest.version.filter(|&version| version != VERSION) {
        return Err(format!("its version is {version}, and this release reads {VERSION}"));
    }
    manifest.pipeline.iter_mut().for_each(|it| it.pipeline = true);
    let out = out_folder(out.or(manifest.out.as_deref()));
    let headers = manifest.header.iter().flat_map(OneOrMore::as_slice);
    let headers = headers.map(|path| path.replace('\\', "/").replace("{out}", &out)).collect();
    let mut project = Project { jobs: Vec::new(), headers };
    for shader in manifest.shader.iter().chain(&manifest.pipeline) {
        let (all, matrix) = (shader.list(folder)?, Arc::new(shader.matrix.clone()));
        let targets = shader.targets.as_deref().or(manifest.targets.as_deref()).unwrap_or(&[Target::Dxil]);
        let title = shader.name.as_ref().unwrap_or(&shader.source);
        let stages = all.iter().map(|it| it.1.len()).sum();
        match [matrix.len(), stages, targets.len()].into_iter().fold(1, usize::saturating_mul) {
            _ if matrix.0.contains_key("") => return Err("a matrix has a define without a name".into()),
            0 => {
                return Err(format!("'{title}' needs a 'profile' or 'entries', a target, and a value for each define"));
            }
            count if count > MOST_JOBS - project.jobs.len() => {
                return Err(format!("it lists more than {MOST_JOBS} shaders"));
            }
            _ => {}
        }
        let permutations = matrix.permutations(&shader.exclude).map_err(|why| format!("in '{title}', {why}"))?;
        let lister = Lister { manifest: &manifest, shader, out: &out, matrix, permutations };
        for listed in &all {
            targets.iter().for_each(|&target| lister.add_jobs(listed, target, &mut project));
        }
    }
    Ok(project)
}

impl Manifest {
    fn paths(&self) -> impl Iterator<Item = &String> {
        let shaders = self.shader.iter().chain(&self.pipeline);
        let own = shaders.flat_map(|it| it.stages.iter().map(|it| &it.source).chain([&it.source]).chain(&it.name));
        own.chain(&self.out).chain(&self.include).chain(self.header.iter().flat_map(OneOrMore::as_slice))
    }
}

impl Shader {
    fn list(&self, folder: &Path) -> Result<Vec<Listed>, String> {
        if !self.stages.is_empty() {
            let is_alone = self.source.is_empty() && self.profile.is_none() && self.entries.is_empty();
            let name = self
                .name
                .as_ref()
                .filter(|_| is_alone)
                .ok_or("'stages' needs a 'name', and no 'source', 'profile' or 'entries'")?;
            let labelled = |it: &Stage| (it.profile.split('_').next().unwrap_or("").to_owned(), it.clone());
            return Ok(vec![(own_name(name), self.stages.iter().map(labelled).collect())]);
        }
        let sources = match &*self.source {
            "" => return Err("a [[shader]] has no 'source'".into()),
            source => matches(&source.replace('\\', "/"), folder)?,
        };
        if sources.len() > 1 && self.name.is_some() {
            return Err(format!("'{}' matches several files, which cannot share a 'name'", self.source));
        }
        let main = self.profile.iter().map(|profile| ("main", profile));
        let entries: Vec<_> = main.chain(self.entries.iter().map(|(name, profile)| (&**name, profile))).collect();
        let list = |source: String| {
            let stage = |&(entry, profile): &(&str, &String)| {
                let stage = Stage {
                    source: source.clone(),
                    profile: profile.clone(),
                    entry: Some(entry.into()),
                    flags: Vec::new(),
                };
                (entry.to_owned(), stage)
            };
            (self.name.as_deref().map_or_else(|| stem(&source), own_name), entries.iter().map(stage).collect())
        };
        Ok(sources.into_iter().map(list).collect())
    }
}

/// Unlike a source's, it keeps what follows a dot.
fn own_name(name: &str) -> String {
    stem(&format!("{name}.hlsl"))
}

/// In order. A file that has the pattern's very name stands for itself.
fn matches(pattern: &str, folder: &Path) -> Result<Vec<String>, String> {
    if !pattern.contains(['*', '?']) || folder.join(pattern).exists() {
        return Ok(vec![pattern.into()]);
    }
    let within = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let found =
        glob::glob_with(&within.to_string_lossy(), options).map_err(|why| format!("in '{pattern}', {}", why.msg))?;
    let relative = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/");
    let found = found.collect::<Result<Vec<_>, _>>().map_err(|why| why.to_string())?;
    let files: Vec<_> = found.iter().filter(|path| path.is_file()).map(|path| relative(path)).collect();
    if files.is_empty() { Err(format!("'{pattern}' matches no file")) } else { Ok(files) }
}

struct Lister<'a> {
    manifest: &'a Manifest,
    shader: &'a Shader,
    out: &'a str,
    matrix: Arc<Matrix>,
    permutations: Vec<Permutation>,
}

impl Lister<'_> {
    fn add_jobs(&self, (name, stages): &Listed, target: Target, project: &mut Project) {
        let lines: Vec<_> = stages.iter().map(|it| self.words(&it.1, target)).collect();
        let defines = self.permutations.iter().map(|it| &it.defines);
        let extension = target.flag_and_extension().1;
        let group = Arc::new(Group {
            name: name.clone(),
            target,
            matrix: self.matrix.clone(),
            pipeline: self.shader.pipeline.then(|| hash(format!("{lines:?}{:?}", Vec::from_iter(defines)).as_bytes())),
            layout_file: format!("{}/{name}.{extension}.layout.json", self.out),
            wants_reflection: self.shader.pipeline || !project.headers.is_empty(),
        });
        let added = |word: &String| Some(word.rsplit_once(NAME)?.1.len()).filter(|_| word.starts_with(self.out));
        let room = LONGEST_NAME.saturating_sub(lines.iter().flatten().filter_map(added).max().unwrap_or(0));
        let command = |(words, (label, _)): (Vec<String>, &(String, Stage))| {
            let (source, origin) = (words[0].clone(), Origin { group: group.clone(), label: label.clone() });
            Command::new(words, source, Some(self.out), Some(origin))
        };
        let commands: Vec<_> = lines.into_iter().zip(stages).map(command).collect();
        // The entry points of one permutation go together, so that they can share its front end.
        for Permutation { number, defines, suffix } in &self.permutations {
            project.jobs.extend(stages.iter().zip(&commands).map(|((label, _), command)| Job {
                command: command.clone(),
                defines: defines.as_str().into(),
                permutation: *number,
                name: shortened(format!("{name}.{label}{suffix}"), extension, room).into(),
            }));
        }
    }

    /// The source comes first.
    fn words(&self, stage: &Stage, target: Target) -> Vec<String> {
        let Lister { manifest, shader, out, .. } = *self;
        // A name is never a flag or a response file.
        let prefix = if stage.source.starts_with(['-', '@']) { "./" } else { "" };
        let (source, entry) = (prefix.to_owned() + &stage.source.replace('\\', "/"), stage.entry.as_deref());
        let mut first = vec![&source, "-T", &stage.profile, "-E", entry.unwrap_or("main")];
        first.extend(Some(target.flag_and_extension().0).filter(|flag| !flag.is_empty()));
        // Without its value, a flag would take the next word.
        let joined = |flag: &str, value: &str| (!value.trim().is_empty()).then(|| [flag, value].concat());
        let includes = manifest.include.iter().filter_map(|folder| joined("-I", &folder.replace('\\', "/")));
        let defines = manifest.defines.iter().chain(&shader.defines).filter_map(|define| joined("-D", define));
        let mut flags: Vec<&str> = Vec::new();
        if shader.reflect.unwrap_or(manifest.reflect) {
            flags.extend(["--reflect", "{out}/{name}.json"]);
        }
        if shader.c_array.unwrap_or(manifest.c_array) {
            flags.extend(["-Fh", "{out}/{name}.h", "-Vn", "g_{name}"]);
        }
        let lists = [
            Some(&manifest.flags),
            manifest.target_flags.get(&target),
            Some(&shader.flags),
            shader.target_flags.get(&target),
        ];
        flags.extend(lists.into_iter().flatten().flatten().chain(&stage.flags).map(String::as_str));
        let flags = flags.into_iter().map(|word| word.replace("{name}", NAME).replace("{out}", out));
        first.into_iter().map(String::from).chain(includes).chain(defines).chain(flags).collect()
    }
}

/// A file's name that would pass so many bytes ends with a hash of itself instead.
fn shortened(path: String, extension: &str, most: usize) -> String {
    let start = path.rfind('/').map_or(0, |slash| slash + 1);
    if path.len() - start + 1 + extension.len() <= most {
        return format!("{path}.{extension}");
    }
    // Short enough to leave room for folders within Windows's usual limit on a whole path.
    const KEPT: usize = 80;
    let digest = blake3::Hash::from(hash(path.as_bytes())).to_hex();
    format!("{}~{}.{extension}", &path[..path.floor_char_boundary(start + KEPT)], &digest[..16])
}
