//! `#line` directives, which lead Xcode's debugger and Apple's compiler back to the HLSL.

use base::Span;

use crate::Writer;

impl Writer<'_> {
    /// Empty unless lines are asked for.
    pub(crate) fn directive(&self, span: Span) -> String {
        let Some(position) = self.sources.filter(|_| !span.is_none()).and_then(|it| it.position(span.start)) else {
            return String::new();
        };
        format!("#line {} {}\n", position.line, quoted(position.name))
    }
}

/// A file's name as a directive has it.
pub fn quoted(name: &str) -> String {
    let escaped = |byte: u8| match byte {
        // Two question marks could start a trigraph.
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", name.bytes().map(escaped).collect::<String>())
}
