//! The compiles of a `shaders.toml`, and the flags that it would give a shader which it does not list.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base::Source;
use hlslc::CommandLine;

use crate::unit::{Choice, LIBRARY, Unit, names_of};

pub const NAME: &str = "shaders.toml";
/// The source of a shader that is added to a manifest, so that its reader says what any other would get.
const UNLISTED: &str = "hlslc-unlisted";

/// Gives the command lines of a `shaders.toml` in a folder.
pub type ReadManifest = fn(&[u8], &Path) -> Result<Vec<Vec<String>>, String>;

#[derive(Default)]
pub struct Manifest {
    /// By source, in the manifest's order.
    pub listed: BTreeMap<PathBuf, Vec<Rc<Unit>>>,
    /// One for each target, with no source.
    pub unlisted: Vec<Unit>,
    /// Why it is not followed.
    pub problem: Option<String>,
}

type Read<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

impl Manifest {
    pub fn load(path: &Path, read_manifest: ReadManifest, read: Read) -> Manifest {
        let mut manifest = Manifest::default();
        let units = units(path, read_manifest, read).unwrap_or_else(|why| {
            manifest.problem = Some(format!("cannot read '{}': {why}", path.display()));
            Vec::new()
        });
        let mut sources: BTreeMap<PathBuf, Vec<Unit>> = BTreeMap::new();
        for unit in units {
            match unit.source == UNLISTED {
                true => manifest.unlisted.push(unit),
                false => sources.entry(unit.source_path()).or_default().push(unit),
            }
        }
        manifest.listed = sources.into_iter().map(|(source, units)| (source, with_permutations(units))).collect();
        manifest
    }

    /// Whether a file outside its folder is in one that it names.
    pub fn reaches(&self, path: &Path) -> bool {
        let includes = self.unlisted.iter().flat_map(|it| it.options.include_folders.iter().map(|name| it.path(name)));
        includes.chain(self.listed.keys().filter_map(|it| Some(it.parent()?.into()))).any(|it| path.starts_with(it))
    }
}

fn units(path: &Path, read_manifest: ReadManifest, read: Read) -> Result<Vec<Unit>, String> {
    let (folder, bytes) = (path.parent().unwrap_or(path), read(path).map_err(|why| why.to_string())?);
    let extended =
        format!("{}\n[[shader]]\nsource = '{UNLISTED}'\nprofile = '{LIBRARY}'", Source::decode(&bytes).text());
    let unit = |words: Vec<String>| {
        let line = CommandLine::parse_with(words, &mut |name| read(&folder.join(name)));
        let CommandLine { input, options, .. } = line.map_err(|problem| problem.message)?;
        let choice = Choice {
            target: names_of(options.target)[0].into(),
            entry: options.entry_name().into(),
            profile: options.profile.clone(),
            permutation: Vec::new(),
        };
        Ok(Unit { folder: folder.into(), source: input.unwrap_or_default(), options, choice, is_listed: true })
    };
    read_manifest(extended.as_bytes(), folder)
        .or_else(|_| read_manifest(&bytes, folder))?
        .into_iter()
        .map(unit)
        .collect()
}

/// A define that all of a target's compiles have, such as one from `target-flags`, is no part of a permutation.
fn with_permutations(units: Vec<Unit>) -> Vec<Rc<Unit>> {
    let mut common = base::HashMap::default();
    for unit in &units {
        let defines = &unit.options.defines;
        common.entry(unit.options.target).or_insert_with(|| defines.clone()).retain(|it| defines.contains(it));
    }
    let name = |mut unit: Unit| {
        let own = unit.options.defines.iter().filter(|it| !common[&unit.options.target].contains(it));
        unit.choice.permutation = own.map(|(name, value)| format!("{name}={value}")).collect();
        Rc::new(unit)
    };
    units.into_iter().map(name).collect()
}
