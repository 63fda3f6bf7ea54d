//! Root signatures in containers.

use base::{Result, Span, bail};
use rootsig::RootSignature;

use crate::Container;

/// A container that holds nothing else.
pub fn package(bytes: &[u8]) -> Vec<u8> {
    Container { parts: vec![(crate::ROOT_SIGNATURE, bytes.into())] }.write()
}

/// The root signature in a container.
pub fn extract(container: &[u8]) -> Result<RootSignature> {
    match Container::read(container)?.get(crate::ROOT_SIGNATURE) {
        Some(part) => RootSignature::from_bytes(part),
        None => bail!(Container, Span::NONE, "the container has no root signature"),
    }
}

/// The container with another root signature.
pub fn replace(container: &[u8], signature: &RootSignature) -> Result<Vec<u8>> {
    let mut changed = Container::read(container)?;
    changed.set(crate::ROOT_SIGNATURE, signature.to_bytes());
    Ok(changed.write())
}
