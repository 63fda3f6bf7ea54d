//! Writing to the terminal.

use std::io;

use hlslc::{CommandLine, Diagnostic, DiagnosticFormat};

use crate::host::host;
use crate::{Result, failure};

pub fn report(diagnostics: &[Diagnostic], line: &CommandLine) {
    if diagnostics.is_empty() {
        return;
    }
    let has_colours = line.colour.unwrap_or_else(|| host().shows_colours());
    let show = |diagnostic: &Diagnostic| match line.diagnostic_format {
        DiagnosticFormat::Human if has_colours => format!("{diagnostic:#}"),
        format => diagnostic.render(format),
    };
    host().print_error(&diagnostics.iter().map(show).collect::<String>());
}

pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    match host().print(bytes.as_ref()) {
        Err(why) if why.kind() != io::ErrorKind::BrokenPipe => {
            Err(failure(format!("cannot write to standard output: {why}")))
        }
        _ => Ok(()),
    }
}
