//! Which line of the source each line of a listing comes from.

use base::{Loc, SourceMap, Span};

use crate::files::Loader;
use crate::{Bytes, Compiler, Job, Options, Read, Target};

/// A file, and a line counted from 1.
pub type Origin = Option<(String, u32)>;

/// One for each line of the listing that the options give. Empty if the compile fails.
///
/// A second compile records where its code comes from. Its lines of code stand for the listing's, one by one.
pub fn origins(name: &str, options: &Options, read: Read) -> Vec<Origin> {
    let mut options = options.clone();
    options.listing = true;
    let listing = Compiler::new().compile(name, &options, read).text.unwrap_or_default();
    match options.target {
        Target::Dxil | Target::Metal => options.debug_info = true,
        Target::SpirV => (options.spirv.debug.file, options.spirv.debug.lines) = (true, true),
        _ => (options.glsl.marks_lines, options.wgsl.marks_lines) = (true, true),
    }
    let (compiler, read) = (Compiler::new(), &mut |path: &str| read(path).map(Bytes::new));
    let mut job = Job::new(&options).guarded(|job| job.run(name, &mut Loader::new(&compiler, read), &mut |_, _| false));
    job.map_stream();
    let (marked, sources) = (job.output.text.as_deref().unwrap_or(""), &job.context.sources);
    let origin = |span| sources.position(sources.outermost(span).start).map(|it| (it.name.into(), it.line));
    let found = match options.target {
        Target::Dxil | Target::Dxbc => job.placements.origins.iter().map(|&span| origin(span)).collect(),
        Target::SpirV => from_instructions(marked),
        _ => from_marks(marked, sources, origin),
    };
    let is_code = code_lines(&listing, options.target);
    if found.len() != is_code.iter().filter(|&&it| it).count() {
        return Vec::new();
    }
    let mut found = found.into_iter();
    is_code.into_iter().map(|is_code| is_code.then(|| found.next()?).flatten()).collect()
}

fn code_lines(listing: &str, target: Target) -> Vec<bool> {
    let mut has_begun = false;
    let is_code = |line: &str| match target {
        // The cases of a `switch` stand further in.
        Target::Dxil => line.strip_prefix("  ").is_some_and(|it| !it.starts_with([' ', ']'])),
        Target::Dxbc if line.starts_with("//") => false,
        // The first line is the profile.
        Target::Dxbc => {
            std::mem::replace(&mut has_begun, true)
                && !["dcl_", "hs_", "{"].iter().any(|it| line.trim_start().starts_with(it))
        }
        Target::SpirV => {
            has_begun |= is_function(line);
            has_begun && !line.starts_with("OpLine ") && line != "OpNoLine"
        }
        _ => !line.starts_with("#line "),
    };
    listing.lines().map(is_code).collect()
}

fn is_function(line: &str) -> bool {
    line.split_whitespace().nth(2) == Some("OpFunction")
}

/// SPIR-V's `OpLine` holds up to the next one, or to the end of its block.
fn from_instructions(listing: &str) -> Vec<Origin> {
    let files: base::HashMap<&str, String> = listing
        .lines()
        .filter_map(|line| line.split_once(" = OpString "))
        .filter_map(|(id, text)| Some((id, serde_json::from_str(text).ok()?)))
        .collect();
    let (mut all, mut current) = (Vec::new(), None);
    for line in listing.lines().skip_while(|line| !is_function(line)) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["OpLine", file, number, _] => current = files.get(file).cloned().zip(number.parse().ok()),
            ["OpNoLine"] => current = None,
            [_, _, "OpLabel"] | ["OpFunctionEnd"] => {
                current = None;
                all.push(None);
            }
            _ => all.push(current.clone()),
        }
    }
    all
}

/// A mark holds for the line after it: `#line` in Metal, and in the others a location.
fn from_marks(text: &str, sources: &SourceMap, origin: impl Fn(Span) -> Origin) -> Vec<Origin> {
    let (mut all, mut next) = (Vec::new(), None);
    for line in text.lines() {
        if let Some(number) = line.strip_prefix(source::LOCATION_MARK) {
            next = number.parse().ok().and_then(|loc| origin(Span::new(Loc(loc), 0)));
        } else if let Some((number, quoted)) = line.strip_prefix("#line ").and_then(|it| it.split_once(' ')) {
            let name = sources.files().map(|file| sources.name(file)).find(|name| source::quoted(name) == quoted);
            next = name.map(|it| it.to_string()).zip(number.parse().ok());
        } else {
            all.push(next.take());
        }
    }
    all
}
