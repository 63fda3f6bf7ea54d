//! Which compiles a document belongs to, and the files as the editor has them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use base::{HashMap, HashSet, Source};
use driver::{Analysis, Depth};
use hlslc::{Compiler, Options, Target};
use lsp_types::{SymbolInformation, Uri};
use serde::Deserialize;

use crate::manifest::{self, Manifest, ReadManifest};
use crate::text;
use crate::unit::{Choice, LIBRARY, Unit, names_of, target_named};

const SHADER_EXTENSIONS: [&str; 3] = ["hlsl", "fx", "usf"];
const HEADER_EXTENSIONS: [&str; 3] = ["hlsli", "fxh", "ush"];
/// Files looked at in one folder of the workspace.
const MOST_FILES: usize = 500_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// These three are for files that no manifest lists.
    include_folders: Vec<String>,
    defines: Vec<String>,
    flags: Vec<String>,
    /// The one to prefer.
    target: String,
}

impl Settings {
    /// Then they are a whole command line, which leaves nothing to guess.
    pub fn names_profile(&self) -> bool {
        self.flags.iter().any(|it| it.starts_with("-T") || it.starts_with("/T"))
    }
}

/// Values that are worked out when first wanted.
pub struct Cache<K, V>(pub RefCell<HashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Cache(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    pub fn get(&self, key: K, find: impl FnOnce() -> V) -> V {
        let known = self.0.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let found = find();
            self.0.borrow_mut().insert(key, found.clone());
            found
        })
    }
}

pub struct Project {
    pub roots: Vec<PathBuf>,
    read_manifest: ReadManifest,
    pub settings: Settings,
    /// By source.
    pub chosen: HashMap<PathBuf, Choice>,
    pub compiler: Compiler,
    /// Each open document's URI and text.
    pub open: HashMap<PathBuf, (Uri, Source)>,
    /// To be shown with the next answer.
    pub warnings: RefCell<Vec<String>>,
    folders: Cache<PathBuf, Rc<[PathBuf]>>,
    manifests: Cache<PathBuf, Rc<Manifest>>,
    /// The files that each compile reads.
    reads: Cache<(PathBuf, Choice), Rc<HashSet<PathBuf>>>,
    /// The source that each header is checked in.
    pub hosts: Cache<PathBuf, PathBuf>,
    pub symbols: Cache<PathBuf, Rc<[SymbolInformation]>>,
}

impl Project {
    pub fn new(read_manifest: ReadManifest) -> Project {
        let (roots, settings, chosen, compiler, open, warnings) = Default::default();
        let (folders, manifests, reads, hosts, symbols) = Default::default();
        Project {
            roots,
            read_manifest,
            settings,
            chosen,
            compiler,
            open,
            warnings,
            folders,
            manifests,
            reads,
            hosts,
            symbols,
        }
    }

    /// For when files on disk may have changed. A header stays with its source unless the flags may have too, so that
    /// saving an error does not move it to one that skips that line.
    pub fn forget(&mut self, flags: bool) {
        (self.manifests, self.reads, self.symbols) = Default::default();
        if flags {
            (self.hosts, self.folders) = Default::default();
        }
    }

    pub fn forget_folders(&mut self) {
        self.folders = Cache::default();
    }

    pub fn edit(&mut self, path: &Path, uri: Uri, source: Source) {
        self.reads.0.get_mut().retain(|_, files| !files.contains(path));
        self.symbols.0.get_mut().remove(path);
        self.open.insert(path.into(), (uri, source));
    }

    /// The compiler goes too, with the tokens of the document and of its headers. Lexing the rest again is quick.
    pub fn close(&mut self, path: &Path) {
        self.open.remove(path);
        self.hosts.0.get_mut().remove(path);
        self.compiler = Compiler::new();
        self.forget(false);
    }

    pub fn uri(&self, path: &Path) -> Uri {
        self.open.get(path).map_or_else(|| text::uri_of(path), |open| open.0.clone())
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let explain = |why: io::Error| match why.kind() {
            // WebAssembly has no disk.
            io::ErrorKind::Unsupported => io::ErrorKind::NotFound.into(),
            _ if path.is_dir() => io::ErrorKind::IsADirectory.into(),
            _ => why,
        };
        self.open.get(path).map_or_else(|| fs::read(path).map_err(explain), |open| Ok(open.1.text().into()))
    }

    pub fn source(&self, path: &Path) -> Source {
        Source::decode(&self.read(path).unwrap_or_default())
    }

    pub fn analyse(&self, unit: &Unit, depth: &Depth) -> Analysis {
        Analysis::new(&self.compiler, &unit.source, &unit.options, depth, &mut |name| self.read(&unit.path(name)))
    }

    pub fn files_of(&self, unit: &Unit) -> Rc<HashSet<PathBuf>> {
        self.reads.get((unit.source_path(), unit.choice.clone()), || {
            let read = &mut |name: &str| self.read(&unit.path(name));
            let names = driver::dependencies(&self.compiler, &unit.source, &unit.options, read);
            Rc::new(names.iter().chain([&unit.source]).map(|name| unit.path(name)).collect())
        })
    }

    /// The shaders, headers and manifests of the workspace, and of the folder of a file that is outside it.
    fn scan(&self, around: Option<&Path>) -> BTreeSet<PathBuf> {
        let outside = around.filter(|path| !self.roots.iter().any(|root| path.starts_with(root)));
        let outside = outside.and_then(|path| Some(manifest_above(path).as_deref().unwrap_or(path).parent()?.into()));
        let found = self.roots.iter().chain(&outside).map(|it| self.folders.get(it.clone(), || self.walk(it)));
        found.flat_map(|files| files.to_vec()).chain(self.open.keys().cloned()).collect()
    }

    fn walk(&self, folder: &Path) -> Rc<[PathBuf]> {
        let is_shown = |it: &walkdir::DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
        let mut entries = walkdir::WalkDir::new(folder).into_iter().filter_entry(is_shown).flatten();
        let is_wanted =
            |it: &PathBuf| is_shader(it) || has_extension(it, HEADER_EXTENSIONS) || it.ends_with(manifest::NAME);
        let files = entries.by_ref().take(MOST_FILES).map(|it| it.into_path()).filter(is_wanted).collect();
        if entries.next().is_some() {
            self.warnings.borrow_mut().push(format!("only {MOST_FILES} files of '{}' are searched", folder.display()));
        }
        files
    }

    fn manifest(&self, path: &Path) -> Rc<Manifest> {
        self.manifests.get(path.into(), || Rc::new(Manifest::load(path, self.read_manifest, &|it| self.read(it))))
    }

    /// The shaders and headers, and the manifests.
    pub fn workspace(&self, around: Option<&Path>) -> Workspace<'_> {
        let (manifests, mut files): (BTreeSet<_>, _) =
            self.scan(around).into_iter().partition(|it| it.ends_with(manifest::NAME));
        let above = around.and_then(manifest_above);
        let manifests: Vec<_> = above.iter().chain(&manifests).map(|it| self.manifest(it)).collect();
        files.extend(manifests.iter().flat_map(|it| it.listed.keys().cloned()));
        Workspace { project: self, files, manifests }
    }

    /// The options of a file that no manifest lists, from a manifest's for one target.
    fn unlisted(&self, path: &Path, given: Option<&Unit>) -> Unit {
        let Settings { include_folders, defines, flags, target } = &self.settings;
        let mut options = given.map_or_else(
            || {
                let is_vulkan = self.source(path).text().contains("vk::");
                let usual = if is_vulkan { Target::SpirV } else { Target::Dxil };
                Options::new(target_named(target).unwrap_or(usual), LIBRARY)
            },
            |unit| unit.options.clone(),
        );
        options.entry = None;
        let root = self.roots.first().cloned().unwrap_or_default();
        let folders = include_folders.iter().map(|it| root.join(it.replace('\\', "/"))).chain(self.roots.clone());
        options.include_folders.extend(folders.map(|it| it.to_string_lossy().into_owned()));
        let is_effect = given.is_none() && flags.is_empty() && path.extension().is_some_and(|it| it == "fx");
        let words = defines.iter().filter(|it| !it.is_empty()).map(|it| format!("-D{it}")).chain(flags.clone());
        options = options.clone().with_flags(words.chain(is_effect.then(|| "-Gec".into()))).unwrap_or_else(|why| {
            let mut warnings = self.warnings.borrow_mut();
            warnings.push(format!("the settings' flags are not followed: {}", why.message));
            warnings.dedup();
            options
        });
        let mut choice = Choice { target: names_of(options.target)[0].into(), ..Choice::default() };
        if options.profile != LIBRARY {
            (choice.entry, choice.profile) = (options.entry_name().into(), options.profile.clone());
        } else if let Ok(lenient) =
            options.clone().with_flags(["-disable-payload-qualifiers", "-Wno-ignored-attributes"])
        {
            options = lenient;
        }
        let folder = given.map(|unit| unit.folder.clone()).unwrap_or_default();
        Unit { folder, source: path.to_string_lossy().into_owned(), options, choice, is_listed: false }
    }
}

/// The files around a document.
pub struct Workspace<'a> {
    project: &'a Project,
    /// Shaders and headers.
    pub files: BTreeSet<PathBuf>,
    manifests: Vec<Rc<Manifest>>,
}

impl Workspace<'_> {
    fn listed(&self, path: &Path) -> Option<&Vec<Rc<Unit>>> {
        self.manifests.iter().find_map(|it| it.listed.get(path))
    }

    /// The nearest above a file, or else one that names its folder.
    pub fn manifest_of(&self, path: &Path) -> Option<Rc<Manifest>> {
        let above = manifest_above(path).map(|it| self.project.manifest(&it));
        above.or_else(|| self.manifests.iter().find(|it| it.reaches(path)).cloned())
    }

    /// Every compile that has a file as its source.
    pub fn units_of(&self, path: &Path) -> Vec<Rc<Unit>> {
        if let Some(listed) = self.listed(path) {
            return listed.clone();
        }
        match self.manifest_of(path).filter(|it| !it.unlisted.is_empty()) {
            Some(manifest) => {
                manifest.unlisted.iter().map(|it| Rc::new(self.project.unlisted(path, Some(it)))).collect()
            }
            None => vec![Rc::new(self.project.unlisted(path, None))],
        }
    }

    /// The nearest to a choice. A source that no manifest lists can have any.
    pub fn unit_like(&self, path: &Path, choice: &Choice) -> Rc<Unit> {
        let distance = |unit: &Rc<Unit>| {
            let [entry, permutation, target] = unit.choice.differences(choice);
            [target, entry && !choice.entry.is_empty(), permutation && !choice.entry.is_empty()]
        };
        let mut unit = self.units_of(path).into_iter().min_by_key(distance).expect("every source has a compile");
        if let Some(target) = target_named(&choice.target).filter(|_| !unit.is_listed) {
            unit = Rc::new(unit.with_target(target));
        }
        if unit.is_listed || choice.entry.is_empty() {
            unit
        } else {
            Rc::new(unit.with_entry(&choice.entry, &choice.profile))
        }
    }

    /// The one that the user chose, or else the first for the preferred target.
    pub fn unit_of(&self, path: &Path) -> Rc<Unit> {
        let usual = Choice { target: self.project.settings.target.clone(), ..Choice::default() };
        self.unit_like(path, self.project.chosen.get(path).unwrap_or(&usual))
    }

    /// Those that are listed come first, and among them those that are open.
    pub fn sources(&self) -> Vec<&Path> {
        let mut all: Vec<_> =
            self.files.iter().map(|it| &**it).filter(|it| is_shader(it) || self.listed(it).is_some()).collect();
        all.sort_by_key(|it| (self.listed(it).is_none(), !self.project.open.contains_key(*it)));
        all
    }

    /// The chosen compile of a source if it reads a file, or else any of its compiles that does.
    pub fn reader(&self, source: &Path, file: &Path) -> Option<Rc<Unit>> {
        let others = std::iter::once_with(|| self.units_of(source)).flatten();
        [self.unit_of(source)].into_iter().chain(others).find(|it| self.project.files_of(it).contains(file))
    }
}

fn manifest_above(path: &Path) -> Option<PathBuf> {
    path.ancestors().skip(1).map(|it| it.join(manifest::NAME)).find(|it| it.is_file())
}

fn has_extension(path: &Path, extensions: [&str; 3]) -> bool {
    path.extension().is_some_and(|extension| extensions.iter().any(|it| extension.eq_ignore_ascii_case(it)))
}

pub fn is_shader(path: &Path) -> bool {
    has_extension(path, SHADER_EXTENSIONS)
}
