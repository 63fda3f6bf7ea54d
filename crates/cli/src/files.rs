//! Reading and writing files, and keeping what is written off what was read.

use std::borrow::Cow;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use base::{HashMap, HashSet};
use hlslc::CommandLine;
use options::paths::native;

use crate::host::host;
use crate::output::print;
use crate::paths::{self, Resolver};
use crate::{Result, failure};

/// A path and the bytes that belong there. `-` is standard output.
pub type Product<'a> = (String, Cow<'a, [u8]>);

/// The files that a command has read, by their lengths. Few outputs are as long as one, so few need a closer look.
#[derive(Default)]
pub struct Inputs(HashMap<u64, Vec<String>>);

impl Inputs {
    pub fn new(line: &CommandLine) -> Inputs {
        let mut inputs = Inputs::default();
        // A compile may fail before it reads its source, and still write its diagnostics.
        line.response_files.iter().chain(&line.input).for_each(|path| inputs.add_file(path));
        inputs
    }

    pub fn add(&mut self, path: &str, length: u64) {
        self.0.entry(length).or_default().push(path.into());
    }

    pub fn add_file(&mut self, path: &str) {
        host().length(path).into_iter().for_each(|length| self.add(path, length));
    }

    /// `-` is standard input.
    pub fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let bytes = host().read(path)?;
        self.add(path, bytes.len() as u64);
        Ok(bytes)
    }

    /// Refuses an output that is one of these files under any name. A container may be edited in place, as with DXC.
    pub fn protect(&self, output: &str, line: &CommandLine) -> Result<()> {
        let length = host().length(output).filter(|_| output != "-");
        let is_same = |input: &&String| host().is_same(input, output);
        let Some(input) = length.and_then(|it| self.0.get(&it)?.iter().find(is_same)) else { return Ok(()) };
        if line.edits_container()
            && line.code_file.as_deref() == Some(output)
            && line.input.iter().any(|it| is_same(&it))
        {
            return Ok(());
        }
        Err(failure(format!("cannot write '{output}': that would replace the input '{input}'")))
    }

    /// Writes nothing if any of the files is refused.
    pub fn save_all(&self, products: &[Product], line: &CommandLine) -> Result<()> {
        let products: Vec<Product> = products.iter().map(|(path, bytes)| (native(path), bytes[..].into())).collect();
        require_distinct(&products)?;
        products.iter().try_for_each(|(path, _)| self.protect(path, line))?;
        products.iter().try_for_each(|(path, bytes)| save(path, bytes))
    }
}

pub fn require_distinct(products: &[Product]) -> Result<()> {
    let (mut resolver, mut seen) = (Resolver::default(), HashSet::default());
    let mut all = products.iter().map(|it| it.0.as_str()).filter(|_| products.len() > 1);
    match all.find(|path| !seen.insert(resolver.resolve(path)) && !paths::is_stream(path)) {
        Some(path) => Err(failure(format!("two outputs would be written to '{path}'"))),
        None => Ok(()),
    }
}

pub fn command_line<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> Result<CommandLine> {
    CommandLine::parse_with(words, &mut |path| host().read(path))
}

pub fn read(path: &str) -> Result<Vec<u8>> {
    host().read(&native(path)).map_err(|why| failure(format!("cannot read '{path}': {why}")))
}

pub fn save(path: &str, bytes: &[u8]) -> Result<()> {
    if path == "-" {
        return print(bytes);
    }
    host().replace(path, bytes).map_err(|why| failure(format!("cannot write '{path}': {why}")))
}

/// Writes beside the file and renames, so that a reader sees the old contents or the new and never a part.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if paths::is_windows_device(path) {
        // It can be neither created nor cut short.
        return File::options().write(true).open(path)?.write_all(bytes);
    }
    let old = path.symlink_metadata().ok();
    // A device, a pipe or a link must stay what it is, and the system decides who may write to a read-only file.
    let must_stay = |old: &Metadata| !old.is_file() || paths::has_hard_links(path, old) || old.permissions().readonly();
    if old.as_ref().is_some_and(must_stay) {
        return fs::write(path, bytes);
    }
    let mut scratch = path.as_os_str().to_owned();
    static NEXT: AtomicU32 = AtomicU32::new(0);
    scratch.push(format!(".{}-{}.tmp", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed)));
    let fill = |mut file: File| {
        old.inspect(|old| inherit(&file, old));
        file.write_all(bytes)
    };
    match File::create(&scratch) {
        // The file itself may be writable where its folder is not, or where no longer name fits.
        Err(why) if matches!(why.kind(), ErrorKind::PermissionDenied | ErrorKind::InvalidFilename) => {
            fs::write(path, bytes)
        }
        file => {
            let renamed = fill(file?).map(|()| fs::rename(&scratch, path));
            if !matches!(renamed, Ok(Ok(()))) {
                _ = fs::remove_file(&scratch);
            }
            // A mount point cannot be replaced, nor on Windows a file that a program has open.
            renamed?.or_else(|_| fs::write(path, bytes))
        }
    }
}

/// As far as the user and the file system allow.
fn inherit(file: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    }
    _ = file.set_permissions(old.permissions());
}
