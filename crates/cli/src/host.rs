//! Where files and the terminal are. WebAssembly has no system, so there JavaScript stands in for it.

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::OnceLock;

use anstream::{AutoStream, ColorChoice};
use same_file::Handle;

/// As a path to read, `-` is standard input.
pub trait Host: Sync {
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
    /// `None` for what is not a plain file.
    fn length(&self, path: &str) -> Option<u64>;
    fn is_same(&self, input: &str, output: &str) -> bool;
    /// A reader sees the old contents or the new, and never a part.
    fn replace(&self, path: &str, bytes: &[u8]) -> io::Result<()>;
    fn print(&self, bytes: &[u8]) -> io::Result<()>;
    /// There is nowhere left to report a failure to.
    fn print_error(&self, text: &str);
    fn shows_colours(&self) -> bool;
}

static HOST: OnceLock<&dyn Host> = OnceLock::new();

/// Only the first call counts.
pub fn set_host(host: &'static dyn Host) {
    HOST.get_or_init(|| host);
}

pub fn host() -> &'static dyn Host {
    *HOST.get_or_init(|| &System)
}

struct System;

impl Host for System {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if path == "-" { io::stdin().lock().bytes().collect() } else { std::fs::read(path) }
    }

    fn length(&self, path: &str) -> Option<u64> {
        std::fs::metadata(path).ok().filter(|it| it.is_file()).map(|it| it.len())
    }

    fn is_same(&self, input: &str, output: &str) -> bool {
        let input = if input == "-" { Handle::stdin() } else { Handle::from_path(input) };
        input.is_ok_and(|input| Handle::from_path(output).is_ok_and(|output| output == input))
    }

    fn replace(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        crate::files::replace(Path::new(path), bytes)
    }

    fn print(&self, bytes: &[u8]) -> io::Result<()> {
        io::stdout().write_all(bytes)
    }

    fn print_error(&self, text: &str) {
        _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
    }

    fn shows_colours(&self) -> bool {
        AutoStream::choice(&io::stderr()) != ColorChoice::Never
    }
}
