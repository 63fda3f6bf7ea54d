//! Writing to the terminal.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use hlslc::{CommandLine, Diagnostic, DiagnosticFormat};

use crate::{Result, failure};

pub fn report(diagnostics: &[Diagnostic], line: &CommandLine) {
    if diagnostics.is_empty() {
        return;
    }
    let choice = match line.colour {
        Some(true) => ColorChoice::Always,
        Some(false) => ColorChoice::Never,
        None => AutoStream::choice(&io::stderr()),
    };
    let show = |diagnostic: &Diagnostic| match line.diagnostic_format {
        DiagnosticFormat::Human if choice != ColorChoice::Never => format!("{diagnostic:#}"),
        format => diagnostic.render(format),
    };
    // There is nowhere left to report a failure to.
    _ = AutoStream::always(io::stderr()).write_all(diagnostics.iter().map(show).collect::<String>().as_bytes());
}

pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    match io::stdout().write_all(bytes.as_ref()) {
        Err(why) if why.kind() != io::ErrorKind::BrokenPipe => {
            Err(failure(format!("cannot write to standard output: {why}")))
        }
        _ => Ok(()),
    }
}
