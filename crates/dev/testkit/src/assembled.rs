//! Lists a DXIL container and assembles the listing again.

use container::Container;

use crate::Result;

const DERIVED: [container::Tag; 6] = [
    container::FEATURES,
    container::INPUTS,
    container::OUTPUTS,
    container::PATCH_CONSTANTS,
    container::PIPELINE_STATE,
    container::ROOT_SIGNATURE,
];

/// The code, and the parts that follow from it, must come back as they were.
pub fn again(original: &[u8]) -> Result<Vec<u8>> {
    let mut assembled = dxil::assemble(dxil::listing(original).map_err(problem)?.as_bytes()).map_err(problem)?;
    let (before, after) = (Container::read(original).map_err(problem)?, Container::read(&assembled).map_err(problem)?);
    for tag in DERIVED {
        ensure!(before.get(tag) == after.get(tag), "assembling changes the part {}", tag.escape_ascii());
    }
    ensure!(code(original)? == code(&assembled)?, "assembling changes the code to\n{}", code(&assembled)?);
    container::sign(&mut assembled);
    Ok(assembled)
}

/// A listing from its first line of LLVM on.
fn code(container: &[u8]) -> Result<String> {
    let listing = dxil::listing(container).map_err(problem)?;
    Ok(listing.split_once("target datalayout").unwrap_or_default().1.to_owned())
}

/// For a test whose listing stands in for its code.
pub fn relisted(listing: &[u8]) -> Result<Vec<u8>> {
    dxil::assemble(listing).and_then(|container| dxil::listing(&container)).map(String::into_bytes).map_err(problem)
}

fn problem(why: impl std::fmt::Debug) -> crate::Error {
    failed!("the listing does not assemble: {why:?}")
}
