//! `IDxcUtils`, the older `IDxcLibrary`, and the default include handler.

use std::ffi::c_void;
use std::fs::File;
use std::io::Read;

use base::Source;
use dxil::container::{self, Container};

use crate::arguments::{self, Arguments, Define};
use crate::blob::{self, Blob, Buffer, Owner};
use crate::com::{Class, Com, Guid, Lent, Out, Result, Several, Status, Table, This, guarded, guid};
use crate::reflection;
use crate::text::Wide;

pub struct Utils;

impl Class for Utils {
    #[rustfmt::skip]
    const FACES: &[(&[Guid], Table)] = &[
        (&[guid(0x4605c4cb_2019_492a_ada4_65f20bb7d67f)], table![
            slice, pinned, moved, copied, load_file, stream, include_handler, as_utf8, as_wide, container_part,
            create_reflection, build_arguments, pdb_contents,
        ]),
        (&[guid(0xe5204dc7_d18c_4c3c_bdfb_851673980fe7)], table![
            set_allocator, slice, load_file, pinned, copied, moved, include_handler, stream, as_utf8, as_wide,
        ]),
    ];
}

extern "system" fn slice(_: This<Utils>, blob: Lent, offset: u32, len: u32, out: Out<Option<Com>>) -> Status {
    out.give(blob::required(&blob).and_then(|blob| {
        let rest = blob::bytes_of(blob).get(offset as usize..);
        let part = if len == 0 { rest } else { rest.and_then(|rest| rest.get(..len as usize)) };
        Ok(blob::part_of(blob, part.ok_or(Status::INVALID_ARGUMENT)?, blob::code_page_of(blob)))
    }))
}

extern "system" fn pinned(
    _: This<Utils>,
    first: Several<u8>,
    len: u32,
    code_page: u32,
    out: Out<Option<Com>>,
) -> Status {
    // SAFETY: the caller promises to keep that many bytes.
    out.give(Ok(unsafe { Blob::view(first.take(len as usize), code_page, Owner::Caller) }))
}

extern "system" fn moved(
    _: This<Utils>,
    first: Several<u8>,
    allocator: Lent,
    len: u32,
    code_page: u32,
    out: Out<Option<Com>>,
) -> Status {
    // SAFETY: the caller gives up that many bytes.
    let (bytes, view) = unsafe { (first.take(len as usize), |bytes, owner| Blob::view(bytes, code_page, owner)) };
    out.give(
        blob::required(&allocator)
            .map(|it| view(bytes, if len == 0 { Owner::Caller } else { Owner::Allocator(it.clone()) })),
    )
}

extern "system" fn copied(
    _: This<Utils>,
    first: Several<u8>,
    len: u32,
    code_page: u32,
    out: Out<Option<Com>>,
) -> Status {
    // SAFETY: the length is the caller's.
    out.give(Ok(Blob::of(unsafe { first.take(len as usize) }.to_vec(), code_page)))
}

fn file(name: Wide, code_page: u32) -> Result<Com> {
    let read = |path: String| -> std::io::Result<Com> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        let len = file.metadata()?.len() as usize;
        bytes.try_reserve_exact(len + blob::PADDING.len())?;
        file.take(len as u64).read_to_end(&mut bytes)?;
        Ok(Blob::of(bytes, code_page))
    };
    read(name.text().ok_or(Status::POINTER)?).map_err(|why| match why.raw_os_error() {
        // As `HRESULT_FROM_WIN32` does.
        Some(code) if cfg!(windows) => Status(0x8007_0000 | code as u32),
        _ => Status::FILE_NOT_FOUND,
    })
}

extern "system" fn load_file(_: This<Utils>, name: Wide, code_page: Option<&u32>, out: Out<Option<Com>>) -> Status {
    out.give(file(name, code_page.copied().unwrap_or(0)))
}

extern "system" fn stream(_: This<Utils>, _: Lent, out: Out<Option<Com>>) -> Status {
    out.give(Err(Status::NOT_IMPLEMENTED))
}

extern "system" fn set_allocator(_: This<Utils>, _: Lent) -> Status {
    Status::NOT_IMPLEMENTED
}

extern "system" fn include_handler(_: This<Utils>, out: Out<Option<Com>>) -> Status {
    out.give(Ok(Com::new(Files)))
}

extern "system" fn as_utf8(_: This<Utils>, blob: Lent, out: Out<Option<Com>>) -> Status {
    out.give(blob::required(&blob).map(|blob| Blob::utf8(Source::decode(&blob::text_of(blob)).text())))
}

extern "system" fn as_wide(_: This<Utils>, blob: Lent, out: Out<Option<Com>>) -> Status {
    out.give(blob::required(&blob).map(|blob| Blob::wide(Source::decode(&blob::text_of(blob)).text())))
}

extern "system" fn container_part(
    _: This<Utils>,
    shader: Option<&Buffer>,
    tag: u32,
    first: Out<*const c_void>,
    len: Out<u32>,
) -> Status {
    let parts = shader.and_then(|shader| Container::read(shader.bytes()).ok()).ok_or(Status::BAD_CONTAINER);
    first.set_or(parts.and_then(|parts| {
        let part = parts.get(tag.to_le_bytes()).ok_or(Status::MISSING_PART)?;
        len.set(part.len() as u32);
        Ok(part.as_ptr().cast())
    }))
}

extern "system" fn create_reflection(
    _: This<Utils>,
    data: Option<&Buffer>,
    interface: &Guid,
    out: Out<Option<Com>>,
) -> Status {
    out.give(guarded(|| reflection::create(data.ok_or(Status::INVALID_ARGUMENT)?.bytes())?.query(interface)))
}

extern "system" fn build_arguments(
    _: This<Utils>,
    name: Wide,
    entry: Wide,
    profile: Wide,
    others: Several<Wide>,
    count: u32,
    defines: Several<Define>,
    define_count: u32,
    out: Out<Option<Com>>,
) -> Status {
    let all = Arguments::default();
    all.add(name.text().into_iter().chain(arguments::words(others, count)));
    all.add([arguments::entry_and_profile(entry, profile), arguments::defines(defines, define_count)].concat());
    out.give(Ok(Com::new(all)))
}

extern "system" fn pdb_contents(_: This<Utils>, pdb: Lent, hash: Out<Option<Com>>, out: Out<Option<Com>>) -> Status {
    let bytes = pdb.and_then(|pdb| container::pdb::read(blob::bytes_of(&pdb)));
    let parts = bytes.as_deref().and_then(|bytes| Container::read(bytes).ok());
    hash.set(parts.and_then(|parts| Some(Blob::of(parts.get(container::SHADER_HASH)?.get(4..)?.to_vec(), 0))));
    out.give(bytes.map(|bytes| Blob::of(bytes, 0)).ok_or(Status::INVALID_ARGUMENT))
}

struct Files;

impl Class for Files {
    const FACES: &[(&[Guid], Table)] = &[(&[guid(0x7f61fc7d_950d_467f_b3e3_3c02fb49187c)], table![load_source])];
}

extern "system" fn load_source(_: This<Files>, name: Wide, out: Out<Option<Com>>) -> Status {
    out.give(file(name, 0))
}
