//! The `DXBC` container: a signed list of named parts.

mod edit;
mod hash;
pub mod pdb;
pub mod root_signature;

use std::borrow::Cow;

use base::{Result, Span, bail};

pub use edit::{Edit, Edited};
pub use hash::shader_hash;

/// The four letters that name a part.
pub type Tag = [u8; 4];

pub const FEATURES: Tag = *b"SFI0";
pub const INPUTS: Tag = *b"ISG1";
pub const OUTPUTS: Tag = *b"OSG1";
pub const PATCH_CONSTANTS: Tag = *b"PSG1";
pub const PIPELINE_STATE: Tag = *b"PSV0";
pub const ROOT_SIGNATURE: Tag = *b"RTS0";
pub const RUNTIME_DATA: Tag = *b"RDAT";
pub const SHADER_HASH: Tag = *b"HASH";
pub const REFLECTION: Tag = *b"STAT";
pub const DEBUG_PROGRAM: Tag = *b"ILDB";
pub const DEBUG_NAME: Tag = *b"ILDN";
pub const PRIVATE: Tag = *b"PRIV";
pub const PROGRAM: Tag = *b"DXIL";
pub const COMPILER_VERSION: Tag = *b"VERS";
pub const SOURCES: Tag = *b"SRCI";
/// DXBC's reflection. DXIL has no use for it, and its validator ignores it.
const SPARE: Tag = *b"RDEF";

/// How the IR that a library carries for linking starts. It lies in the private part.
pub const IR_MAGIC: &[u8; 8] = b"hlslc-ir";

const MAGIC: &[u8] = b"DXBC";
const HEADER_BYTES: usize = 32;
/// The signature covers everything after itself.
const SIGNED_FROM: usize = 20;

/// The word at an offset, unless the bytes end before it does.
pub fn word(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Container<'a> {
    pub parts: Vec<(Tag, Cow<'a, [u8]>)>,
}

impl<'a> Container<'a> {
    pub fn is_container(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        if !Self::is_container(bytes) {
            bail!(Container, Span::NONE, "the file is not a DXIL container: it does not begin with 'DXBC'");
        }
        let word = |at: usize| Some(word(bytes, at)? as usize);
        let part = |index: usize| {
            let start = word(HEADER_BYTES + 4 * index)?;
            let (tag, rest) = bytes.get(start..)?.split_first_chunk()?;
            Some((*tag, Cow::Borrowed(rest.get(4..)?.get(..word(start + 4)?)?)))
        };
        match word(HEADER_BYTES - 4).and_then(|count| (0..count).map(part).collect()) {
            Some(parts) => Ok(Self { parts }),
            None => bail!(Container, Span::NONE, "the DXIL container is cut short or damaged"),
        }
    }

    pub fn get(&self, tag: Tag) -> Option<&[u8]> {
        self.parts.iter().find(|part| part.0 == tag).map(|part| &*part.1)
    }

    /// Replaces the part of that name, or adds it last.
    pub fn set(&mut self, tag: Tag, data: impl Into<Cow<'a, [u8]>>) {
        match self.parts.iter_mut().find(|part| part.0 == tag) {
            Some(part) => part.1 = data.into(),
            None => self.parts.push((tag, data.into())),
        }
    }

    pub fn ir(&self) -> Option<&[u8]> {
        [PRIVATE, SPARE].into_iter().filter_map(|tag| self.get(tag)).find(|part| part.starts_with(IR_MAGIC))
    }

    /// Frees the private part for a user's data, if it holds a library's IR.
    pub fn move_ir_aside(&mut self) {
        let part = self.parts.iter_mut().find(|part| part.0 == PRIVATE && part.1.starts_with(IR_MAGIC));
        part.into_iter().for_each(|part| part.0 = SPARE);
    }

    pub fn set_private(&mut self, data: impl Into<Cow<'a, [u8]>>) {
        self.move_ir_aside();
        self.set(PRIVATE, data);
    }

    pub fn remove(&mut self, tag: Tag) {
        self.parts.retain(|part| part.0 != tag);
    }

    /// The bytes, with the hash that Direct3D checks before it loads a shader.
    pub fn write(&self) -> Vec<u8> {
        let first = HEADER_BYTES + 4 * self.parts.len();
        let size = first + self.parts.iter().map(|part| 8 + part.1.len()).sum::<usize>();
        let mut out = Vec::with_capacity(size);
        out.extend(MAGIC);
        out.resize(SIGNED_FROM, 0);
        out.put_words(&[1, size as u32, self.parts.len() as u32]);
        let mut offset = first;
        for (_, data) in &self.parts {
            out.put_words(&[offset as u32]);
            offset += 8 + data.len();
        }
        for (tag, data) in &self.parts {
            out.extend(tag);
            out.put_words(&[data.len() as u32]);
            out.extend_from_slice(data);
        }
        sign(&mut out);
        out
    }
}

/// Sets the hash in the header of a container that can be read.
pub fn sign(bytes: &mut [u8]) {
    let signature = hash::signature(&bytes[SIGNED_FROM..]);
    bytes[MAGIC.len()..SIGNED_FROM].copy_from_slice(&signature);
}

/// Zeroes that hash, which says that nothing has validated the container.
pub fn unsign(bytes: &mut [u8]) {
    bytes[MAGIC.len()..SIGNED_FROM].fill(0);
}

/// Appends the little-endian words that every part is made of.
pub trait PutWords {
    fn put_words(&mut self, words: &[u32]);
    fn pad_to_word(&mut self);
}

impl PutWords for Vec<u8> {
    #[inline]
    fn put_words(&mut self, words: &[u32]) {
        self.reserve(4 * words.len());
        words.iter().for_each(|word| self.extend_from_slice(&word.to_le_bytes()));
    }

    fn pad_to_word(&mut self) {
        self.resize(self.len().next_multiple_of(4), 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Container<'static> {
        let mut container = Container::default();
        container.set(FEATURES, vec![0; 8]);
        container.set(PRIVATE, b"data".as_slice());
        container
    }

    #[test]
    fn parts_survive_a_round_trip() {
        assert_eq!(Container::read(&sample().write()).unwrap(), sample());
    }

    #[test]
    fn every_truncation_is_refused() {
        let bytes = sample().write();
        assert!((0..bytes.len()).all(|len| Container::read(&bytes[..len]).is_err()));
    }
}
