//! The assembler: a listing in, a container out.
//!
//! The text is read into `bitcode`'s model. What the metadata says of it is then read back into a [`Program`](crate::Program),
//! so that the writers of a compile make the other parts.

mod entries;
mod facts;
mod program;

use base::{Result, Span, bail, limits};
use ir::{Model, Profile, Stage};
use rootsig::{RootSignature, Version};

use crate::parts::{self, program_part};
use crate::{listing, runtime_data};

/// Takes LLVM's text, or its bitcode. The container is unsigned, since nothing has checked the code.
pub fn assemble(input: &[u8]) -> Result<Vec<u8>> {
    if input.len() > limits::FILE_BYTES {
        bail!(Limit, Span::NONE, "the listing is larger than {} MiB", limits::FILE_BYTES >> 20);
    }
    let text = match input.starts_with(b"BC\xC0\xDE") {
        true => listing::code(&program_part(input, Profile { stage: Stage::Library, model: Model(6, 0) }))?,
        false => base::Source::decode(input).text().to_owned(),
    };
    let code = bitcode::parse(&text)?;
    let (options, mut module) = (program::options(&code)?, ir::Module::default());
    let (program, module) = program::read(code, &mut module, &options)?;
    let is_library = options.profile.stage == Stage::Library;
    let runtime_data = is_library.then(|| runtime_data::write(module, &program, &options)).transpose()?;
    let modules =
        parts::Modules { bitcode: program.code.bitcode(), reflection: Vec::new(), debug_program: None, runtime_data };
    let mut container = parts::assemble(&program, &modules, &options, None).container;
    // DXC's assembler keeps none, so an engine that has moved the bindings does not expect it.
    let needs = crate::needs(&container).ok();
    let covers = |it: &RootSignature| needs.as_ref().is_some_and(|needs| it.check_covers(needs, Span::NONE).is_ok());
    if let Some(signature) = commented_root_signature(&text)?.filter(covers) {
        container = container::root_signature::replace(&container, &signature)?;
    }
    container::unsign(&mut container);
    Ok(container)
}

fn commented_root_signature(text: &str) -> Result<Option<RootSignature>> {
    let mut lines = text.lines();
    let version = match lines.find_map(|line| line.strip_prefix(listing::ROOT_SIGNATURE)) {
        Some("0:") => Version::V1_0,
        Some("2:") => Version::V1_2,
        Some(_) => Version::V1_1,
        None => return Ok(None),
    };
    let items: String = lines.skip(1).map_while(|line| line.strip_prefix(";   ")).collect();
    RootSignature::parse(&items, version, &|_| Span::NONE).map(Some)
}
