//! Direct3D's reflection of a container, whichever compiler wrote it.
//!
//! Everything is read when the object is made, into the structs of `d3d12shader.h`. Their strings point into the
//! object.

mod buffers;
mod library;
mod resources;
mod shader;
mod types;

use dxil::container::{self, Container, Tag};
use dxil::declarations::Declarations;

use crate::com::{Com, Part, Result, Status, Strings, Text};

/// The parts that hold a module, the most telling first.
pub const PROGRAMS: [Tag; 3] = [container::REFLECTION, container::DEBUG_PROGRAM, container::PROGRAM];

const LIBRARY: u32 = 6;

/// From a container, a PDB, or the loose parts that a compile gives for this.
pub fn create(bytes: &[u8]) -> Result<Com> {
    let unpacked = container::pdb::read(bytes);
    let parts = Container::read(unpacked.as_deref().unwrap_or(bytes)).unwrap_or_else(|_| loose_parts(bytes));
    let program = PROGRAMS.into_iter().find_map(|tag| parts.get(tag)).ok_or(Status::MISSING_PART)?;
    let module = Declarations::read(program).ok_or(Status::INVALID_ARGUMENT)?;
    let version = word(program, 0).ok_or(Status::INVALID_ARGUMENT)?;
    let object = match version >> 16 {
        LIBRARY => {
            library::Library::read(&module, parts.get(container::RUNTIME_DATA).unwrap_or(&[]), version).map(Com::new)
        }
        _ => shader::Shader::read(&module, version).map(Com::new),
    };
    object.ok_or(Status::BAD_CONTAINER)
}

fn loose_parts(mut bytes: &[u8]) -> Container<'_> {
    let mut parts = Container::default();
    while let Some((&tag, len)) = bytes.first_chunk().zip(word(bytes, 1))
        && let Some((part, rest)) = bytes[8..].split_at_checked(len as usize)
    {
        parts.set(tag, part);
        bytes = rest;
    }
    parts
}

fn word(bytes: &[u8], index: usize) -> Option<u32> {
    bytes.as_chunks().0.get(index).map(|&word| u32::from_le_bytes(word))
}
