//! Which compile a document belongs to, and the files as the editor has them.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use base::{HashMap, Source};
use driver::{Analysis, Depth};
use hlslc::{CommandLine, Compiler, Options};
use serde_json::Value;

use crate::{ReadManifest, text};

const SHADER_EXTENSIONS: [&str; 3] = ["hlsl", "fx", "usf"];
/// Files looked at in a workspace without a manifest.
const MOST_FILES: usize = 50_000;
/// Without a manifest, a file is checked as a library, which allows every stage's features.
const DEFAULT_FLAGS: [&str; 4] =
    ["-Tlib_6_8", "-enable-16bit-types", "-disable-payload-qualifiers", "-Wno-ignored-attributes"];

/// One compile.
pub struct Unit {
    /// What its paths are relative to.
    folder: PathBuf,
    pub source: String,
    pub options: Options,
    pub is_listed: bool,
}

impl Unit {
    pub fn path(&self, name: &str) -> PathBuf {
        text::identity(&self.folder.join(name).to_string_lossy())
    }
}

type Units = Rc<Result<Vec<Rc<Unit>>, String>>;

pub struct Project {
    root: Option<PathBuf>,
    read_manifest: ReadManifest,
    pub compiler: Compiler,
    /// Each open document's URI and text.
    pub open: HashMap<PathBuf, (Value, Source)>,
    /// By manifest, or by folder where there is none.
    units: RefCell<HashMap<PathBuf, Units>>,
    includers: RefCell<HashMap<PathBuf, Option<Rc<Unit>>>>,
}

impl Project {
    pub fn new(root: Option<PathBuf>, read_manifest: ReadManifest) -> Project {
        Project {
            root,
            read_manifest,
            compiler: Compiler::new(),
            open: HashMap::default(),
            units: RefCell::default(),
            includers: RefCell::default(),
        }
    }

    /// For when files on disk may have changed.
    pub fn forget(&mut self) {
        (self.units, self.includers) = Default::default();
    }

    /// The compiler goes too, with the tokens of the document and of its headers. Lexing the rest again is quick.
    pub fn close(&mut self, path: &Path) -> Option<()> {
        self.open.remove(path).map(|_| self.compiler = Compiler::new())
    }

    pub fn uri(&self, path: &Path) -> Value {
        self.open.get(path).map_or_else(|| text::uri_of(path), |open| open.0.clone())
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let from_disk =
            || fs::read(path).map_err(|why| if path.is_dir() { io::ErrorKind::IsADirectory.into() } else { why });
        self.open.get(path).map_or_else(from_disk, |open| Ok(open.1.text().into()))
    }

    pub fn analyse(&self, unit: &Unit, depth: &Depth) -> Analysis {
        Analysis::new(&self.compiler, &unit.source, &unit.options, depth, &mut |name| self.read(&unit.path(name)))
    }

    pub fn includes(&self, unit: &Unit, path: &Path) -> bool {
        let names =
            driver::dependencies(&self.compiler, &unit.source, &unit.options, &mut |name| self.read(&unit.path(name)));
        names.iter().any(|name| unit.path(name) == path)
    }

    /// The compiles of the nearest manifest above a file, or else of each shader in the workspace.
    pub fn units_around(&self, path: &Path) -> Units {
        let manifest = path.ancestors().skip(1).map(|it| it.join("shaders.toml")).find(|it| it.is_file());
        let folder = self.root.as_deref().filter(|root| path.starts_with(root)).or(path.parent()).unwrap_or(path);
        let find =
            || manifest.as_ref().map_or_else(|| Ok(self.shaders_in(folder)), |manifest| self.listed_in(manifest));
        self.units
            .borrow_mut()
            .entry(manifest.clone().unwrap_or(folder.into()))
            .or_insert_with(|| Rc::new(find()))
            .clone()
    }

    fn listed_in(&self, manifest: &Path) -> Result<Vec<Rc<Unit>>, String> {
        let unit = |words: Vec<String>| {
            let folder: PathBuf = manifest.parent().unwrap_or(manifest).into();
            let line = hlslc::CommandLine::parse_with(words, &mut |name| self.read(&folder.join(name)));
            let CommandLine { input, options, .. } = line.map_err(|problem| problem.message)?;
            Ok(Rc::new(Unit { folder, source: input.unwrap_or_default(), options, is_listed: true }))
        };
        let lines = self.read(manifest).map_err(|why| why.to_string()).and_then(|bytes| (self.read_manifest)(&bytes));
        let units = lines.and_then(|lines| lines.into_iter().map(unit).collect::<Result<_, String>>());
        units.map_err(|why| format!("cannot read '{}': {why}", manifest.display()))
    }

    fn shaders_in(&self, folder: &Path) -> Vec<Rc<Unit>> {
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries =
            walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown).take(MOST_FILES);
        entries.flatten().filter(|it| is_shader(it.path())).map(|it| self.alone(it.path())).collect()
    }

    fn alone(&self, path: &Path) -> Rc<Unit> {
        let is_vulkan = self.read(path).is_ok_and(|bytes| Source::decode(&bytes).text().contains("vk::"));
        let is_effect = path.extension().is_some_and(|it| it == "fx");
        let flags = DEFAULT_FLAGS.into_iter().chain(is_vulkan.then_some("-spirv")).chain(is_effect.then_some("-Gec"));
        let mut options = Options::default().with_flags(flags).expect("the default flags exist");
        options.include_folders.extend(self.root.iter().map(|root| root.to_string_lossy().into_owned()));
        Rc::new(Unit { folder: PathBuf::new(), source: path.to_string_lossy().into_owned(), options, is_listed: false })
    }

    /// A file's own compile, or for a header one that includes it. Also says why a manifest is not followed.
    pub fn unit_of(&self, path: &Path) -> (Rc<Unit>, Option<String>) {
        let around = self.units_around(path);
        let units = around.as_deref().unwrap_or_default();
        let own = units.iter().find(|unit| unit.is_listed && unit.path(&unit.source) == path).cloned();
        let find_includer = || {
            let (open, closed): (Vec<_>, Vec<_>) =
                units.iter().partition(|it| self.open.contains_key(&it.path(&it.source)));
            let mut candidates = open.into_iter().chain(closed).filter(|unit| unit.is_listed || !is_shader(path));
            candidates.find(|unit| self.includes(unit, path)).cloned()
        };
        let unit = own.or_else(|| self.includers.borrow_mut().entry(path.into()).or_insert_with(find_includer).clone());
        (unit.unwrap_or_else(|| self.alone(path)), around.as_ref().as_ref().err().cloned())
    }
}

fn is_shader(path: &Path) -> bool {
    path.extension().is_some_and(|extension| SHADER_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it)))
}
