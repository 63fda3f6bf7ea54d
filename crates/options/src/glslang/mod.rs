//! glslang's and glslc's command lines.

mod flags;
mod glslc;

pub use flags::glslang_help;
pub use glslc::glslc_help;

/// Flags under a heading, in lines that fit a terminal.
fn list<'a>(heading: &str, flags: impl Iterator<Item = &'a str>) -> String {
    let mut lines = vec![String::from(" ")];
    for flag in flags {
        match lines.last_mut().filter(|line| line.len() + flag.len() < 80) {
            Some(line) => *line += &format!(" {flag}"),
            None => lines.push(format!("  {flag}")),
        }
    }
    format!("\n{heading}:\n{}\n", lines.join("\n"))
}
