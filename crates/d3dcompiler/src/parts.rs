//! The functions that list a container, and that take its parts out or put them in.

use com::{Narrow, Result, Several, Status, guarded};
use container::{Container, Tag};
use dxbc::parts::signature::{Side, tags};
use dxbc::parts::{DEFINITIONS, STATISTICS};

use crate::blob::{self, Blob, Given};

const HEADER_BYTES: usize = 32;
const DEBUG_INFO: Tag = *b"SDBG";
const PDB: Tag = *b"SPDB";

/// What a `D3D_BLOB_PART` stands for.
enum Part {
    Signatures(&'static [Side]),
    Bytes(Tag),
    /// A container with this part alone.
    Wrapped(Tag),
}

fn part(number: u32) -> Result<Part> {
    Ok(match number {
        0 => Part::Signatures(&[Side::Input]),
        1 => Part::Signatures(&[Side::Output]),
        2 => Part::Signatures(&[Side::Input, Side::Output]),
        3 => Part::Signatures(&[Side::Patch]),
        4 => Part::Signatures(&[Side::Input, Side::Output, Side::Patch]),
        5 => Part::Bytes(DEBUG_INFO),
        6 => Part::Bytes(*b"Aon9"),
        7 => Part::Bytes(*b"XNAP"),
        8 => Part::Bytes(*b"XNAS"),
        9 => Part::Bytes(PDB),
        10 => Part::Bytes(container::PRIVATE),
        11 => Part::Wrapped(container::ROOT_SIGNATURE),
        12 => Part::Bytes(container::DEBUG_NAME),
        _ => return Err(Status::INVALID_CALL),
    })
}

/// The parts that each bit of `D3DCOMPILER_STRIP_FLAGS` removes.
const STRIPPED: [&[Tag]; 5] =
    [&[DEFINITIONS, STATISTICS], &[DEBUG_INFO, PDB], &[], &[container::PRIVATE], &[container::ROOT_SIGNATURE]];

/// The `D3D_DISASM_` flags that ask for nothing but what a listing has: default values, and no debug information.
const PLAIN_LISTING: u32 = 0x2 | 0x10;

pub fn read<'a>(code: &Several<'a, u8>, len: usize) -> Result<Container<'a>> {
    match blob::lent(code, len) {
        bytes if bytes.len() < HEADER_BYTES => Err(Status::INVALID_CALL),
        bytes => Container::read(bytes).or(Err(Status::FAIL)),
    }
}

#[unsafe(no_mangle)]
extern "system" fn D3DGetBlobPart(code: Several<u8>, len: usize, number: u32, _flags: u32, out: Given) -> Status {
    out.give(guarded(|| {
        let mut container = read(&code, len)?;
        let (wanted, count) = match part(number)? {
            Part::Bytes(tag) => return container.get(tag).map(Blob::of).ok_or(Status::FAIL),
            Part::Wrapped(tag) => (vec![tag], 1),
            Part::Signatures(sides) => (sides.iter().flat_map(|&side| tags(side)).collect(), sides.len()),
        };
        container.parts.retain(|part| wanted.contains(&part.0));
        (container.parts.len() == count).then(|| Blob::of(container.write())).ok_or(Status::FAIL)
    }))
}

macro_rules! shorthands {
    ($($name:ident $number:literal,)*) => {$(
        #[unsafe(no_mangle)]
        extern "system" fn $name(code: Several<u8>, len: usize, out: Given) -> Status {
            D3DGetBlobPart(code, len, $number, 0, out)
        }
    )*};
}

shorthands! {
    D3DGetInputSignatureBlob 0,
    D3DGetOutputSignatureBlob 1,
    D3DGetInputAndOutputSignatureBlob 2,
    D3DGetDebugInfo 5,
}

#[unsafe(no_mangle)]
extern "system" fn D3DSetBlobPart(
    code: Several<u8>,
    len: usize,
    number: u32,
    _flags: u32,
    new: Several<u8>,
    new_len: usize,
    out: Given,
) -> Status {
    out.give(guarded(|| {
        let mut container = read(&code, len)?;
        match part(number)? {
            Part::Wrapped(tag) => container.set(tag, read(&new, new_len)?.get(tag).ok_or(Status::FAIL)?.to_vec()),
            Part::Bytes(tag @ (container::PRIVATE | container::DEBUG_NAME)) => {
                container.set(tag, blob::lent(&new, new_len).to_vec())
            }
            _ => return Err(Status::INVALID_CALL),
        }
        // Private data may have any length, so nothing can follow it.
        container.parts.sort_by_key(|part| part.0 == container::PRIVATE);
        Ok(Blob::of(container.write()))
    }))
}

#[unsafe(no_mangle)]
extern "system" fn D3DStripShader(code: Several<u8>, len: usize, flags: u32, out: Given) -> Status {
    out.give(guarded(|| {
        let mut container = read(&code, len)?;
        let chosen = (0..).zip(STRIPPED).filter(|(bit, _)| flags >> bit & 1 == 1);
        chosen.flat_map(|it| it.1).for_each(|&tag| container.remove(tag));
        Ok(Blob::of(container.write()))
    }))
}

#[unsafe(no_mangle)]
extern "system" fn D3DDisassemble(code: Several<u8>, len: usize, flags: u32, comments: Narrow, out: Given) -> Status {
    out.give(guarded(|| {
        if flags & !PLAIN_LISTING != 0 {
            return Err(Status::NOT_IMPLEMENTED);
        }
        let mut listing = dxbc::listing(blob::lent(&code, len)).or(Err(Status::FAIL))?;
        let heading = listing.split_inclusive('\n').take(3).map(str::len).sum();
        listing.insert_str(heading, &comments.text().unwrap_or_default());
        Ok(Blob::text(listing))
    }))
}
