//! Reading source files, and the cache of their tokens.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use base::{HashMap, Source, limits};
use syntax::{Inclusion, Lexed};

use crate::Compiler;
use crate::predefined::BuiltIn;

macro_rules! headers {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../headers/", $name)))),*] };
}

/// What `#include` finds without a file.
const HEADERS: &[(&str, &str)] = headers!(
    "dx/linalg.h",
    "enable_if",
    "type_traits",
    "vector_utils",
    "vk/spirv.h",
    "vk/opcode_selector.h",
    "vk/khr/cooperative_matrix.h"
);

pub type Bytes = Arc<Vec<u8>>;

/// A generation ends after so many compiles, or so many bytes of newly lexed text. Tokens take about four times that.
const GENERATION_COMPILES: usize = 256;
const GENERATION_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Cache {
    files: Mutex<Generations>,
    built_in: Mutex<Vec<(BuiltIn, Arc<Lexed>)>>,
}

/// The bytes last seen at each path, and their tokens. A file that a whole generation has not read is dropped.
#[derive(Default)]
struct Generations {
    current: HashMap<String, Arc<Seen>>,
    previous: HashMap<String, Arc<Seen>>,
    compiles: usize,
    lexed_bytes: usize,
}

impl Generations {
    fn get(&mut self, path: &str) -> Option<Arc<Seen>> {
        self.current.get(path).cloned().or_else(|| {
            let (path, seen) = self.previous.remove_entry(path)?;
            self.current.insert(path, seen.clone());
            Some(seen)
        })
    }
}

struct Seen {
    /// `None` where they are the text itself.
    bytes: Option<Bytes>,
    /// A reader that keeps its files gives this very list again.
    origin: Weak<Vec<u8>>,
    lexed: Arc<Lexed>,
}

impl Cache {
    fn files(&self) -> MutexGuard<'_, Generations> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Generations end between compiles, so that the files of one always last until the next, however many they are.
    fn start_compile(&self) {
        let mut files = self.files();
        files.compiles += 1;
        if files.compiles > GENERATION_COMPILES || files.lexed_bytes > GENERATION_BYTES {
            *files = Generations { previous: std::mem::take(&mut files.current), ..Generations::default() };
        }
    }

    pub(crate) fn built_in(&self, macros: BuiltIn) -> Arc<Lexed> {
        let mut known = self.built_in.lock().unwrap_or_else(PoisonError::into_inner);
        let at = known.iter().position(|it| it.0 == macros).unwrap_or_else(|| {
            known.push((macros, Arc::new(Lexed::new(Source::new(macros.directives())))));
            known.len() - 1
        });
        known[at].1.clone()
    }

    /// Comparing the bytes costs far less than lexing them, and unlike a time stamp is never wrong.
    pub fn lex(&self, path: &str, bytes: Bytes) -> Arc<Lexed> {
        let known = self.files().get(path);
        let is_same = |it: &Arc<Seen>| {
            it.origin.as_ptr() == Arc::as_ptr(&bytes)
                || it.bytes.as_deref().map_or(it.lexed.source().text().as_bytes(), Vec::as_slice) == *bytes
        };
        if let Some(known) = known.filter(is_same) {
            return known.lexed.clone();
        }
        let (origin, lexed) = (Arc::downgrade(&bytes), Arc::new(Lexed::new(Source::decode(&bytes))));
        let bytes = Some(bytes).filter(|bytes| **bytes != lexed.source().text().as_bytes());
        let mut files = self.files();
        files.lexed_bytes += lexed.source().text().len();
        files.current.insert(path.to_owned(), Arc::new(Seen { bytes, origin, lexed: lexed.clone() }));
        lexed
    }
}

/// Gives the path that an `#include` names, or leaves it to the search.
pub type Locate<'a> = &'a mut dyn FnMut(Inclusion) -> Option<String>;

pub struct Loader<'a> {
    pub compiler: &'a Compiler,
    pub read: &'a mut dyn FnMut(&str) -> io::Result<Bytes>,
    pub locate: Option<Locate<'a>>,
}

impl<'a> Loader<'a> {
    pub fn new(compiler: &'a Compiler, read: &'a mut dyn FnMut(&str) -> io::Result<Bytes>) -> Self {
        compiler.cache.start_compile();
        Loader { compiler, read, locate: None }
    }
}

impl syntax::Files for Loader<'_> {
    fn load(&mut self, path: &str) -> Result<Option<Arc<Lexed>>, String> {
        use ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound, PermissionDenied};

        if let Some(name) = path.strip_prefix("<built-in>/") {
            let header = HEADERS.iter().find(|header| header.0 == name);
            return Ok(header.map(|header| self.compiler.cache.lex(path, Arc::new(header.1.into()))));
        }
        match (self.read)(path) {
            Ok(bytes) if bytes.len() > limits::FILE_BYTES => {
                Err(format!("it is larger than {} MiB", limits::FILE_BYTES >> 20))
            }
            Ok(bytes) => match bytes[..] {
                [0xff, 0xfe, 0, 0, _, ..]
                | [0, 0, 0xfe, 0xff, ..]
                | [1..0x80, 0, 0, 0, _, ..]
                | [0, 0, 0, 1..0x80, ..] => Err("it is UTF-32; save it as UTF-8".into()),
                [1..0x80, 0, 1..0x80, 0, ..] | [0, 1..0x80, 0, 1..0x80, ..] => {
                    Err("it is UTF-16 without a byte-order mark; save it with one, or as UTF-8".into())
                }
                _ => Ok(Some(self.compiler.cache.lex(path, bytes))),
            },
            Err(error) if matches!(error.kind(), NotFound | NotADirectory | IsADirectory | InvalidFilename) => Ok(None),
            // How Windows refuses to read a folder.
            Err(error) if error.kind() == PermissionDenied && Path::new(path).is_dir() => Ok(None),
            Err(error) => Err(error.to_string()),
        }
    }

    fn locate(&mut self, inclusion: Inclusion) -> Option<String> {
        self.locate.as_mut()?(inclusion)
    }

    fn is_same(&mut self, first: &str, second: &str) -> bool {
        let on_disk = |path: &str| std::fs::canonicalize(path).ok();
        tidy(first) == tidy(second) || on_disk(first).is_some_and(|first| Some(first) == on_disk(second))
    }

    fn in_other_case(&mut self, path: &str) -> Option<String> {
        let mut found = PathBuf::new();
        for part in Path::new(path) {
            let is_alike =
                |name: &OsString| name.to_string_lossy().to_lowercase() == part.to_string_lossy().to_lowercase();
            let names = || Some(Path::new(".").join(&found).read_dir().ok()?.flatten().map(|it| it.file_name()));
            let name = if found.join(part).exists() { part.into() } else { names()?.filter(is_alike).min()? };
            found.push(name);
        }
        // The caller's files need not be those on disk.
        found.to_str().filter(|_| found != Path::new(path)).filter(|it| (self.read)(it).is_ok()).map(String::from)
    }
}

/// The path without `.` and `..`, which also works for files that are on no disk.
pub fn tidy(path: &str) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in Path::new(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => drop(tidied.pop()),
            _ => tidied.push(part),
        }
    }
    tidied
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, Target};

    #[test]
    fn generated_sources_are_dropped_and_their_header_is_kept() {
        for (count, padding) in [(2 * GENERATION_COMPILES + 10, 0), (20, GENERATION_BYTES / 8)] {
            let compiler = Compiler::new();
            let source = format!("#include \"header\"\nvoid main() {{}}{}", " ".repeat(padding));
            let tokens_of = |path: &str| Arc::downgrade(&compiler.cache.files().get(path).unwrap().lexed);
            let compile = |name: &str| {
                let mut read = |path: &str| Ok(if path == "header" { "static int x;" } else { &source }.into());
                assert!(compiler.compile(name, &Options::new(Target::SpirV, "ps_6_0"), &mut read).succeeded());
            };
            // Only from its second compile on does a compiler share more than tokens.
            ["first", "second"].into_iter().for_each(compile);
            let (early, header) = (tokens_of("second"), tokens_of("header"));
            (0..count).for_each(|number| compile(&number.to_string()));
            assert_eq!(early.strong_count(), 0);
            assert!(header.ptr_eq(&tokens_of("header")));
        }
    }
}
