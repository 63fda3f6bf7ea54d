//! `ID3DBlob`, and the functions that keep one in a file.

use std::fs::OpenOptions;
use std::io::{self, ErrorKind, Write};

use com::{Class, Com, Guid, Lent, Out, Result, Several, Status, Table, This, Wide};

pub type Given<'a> = Out<'a, Option<Com>>;

/// The caller may write to the bytes.
pub struct Blob(*mut [u8]);

impl Blob {
    pub fn of(bytes: impl Into<Box<[u8]>>) -> Com {
        Com::new(Blob(Box::into_raw(bytes.into())))
    }

    /// Its size counts the final zero.
    pub fn text(text: String) -> Com {
        Blob::of((text + "\0").into_bytes())
    }
}

impl Drop for Blob {
    fn drop(&mut self) {
        // SAFETY: it is the box from `Blob::of`.
        drop(unsafe { Box::from_raw(self.0) });
    }
}

impl Class for Blob {
    const FACES: &[(&[Guid], Table)] = &[(&[com::BLOB], table![pointer, size])];
}

extern "system" fn pointer(this: This<Blob>) -> *mut u8 {
    this.0.cast()
}

extern "system" fn size(this: This<Blob>) -> usize {
    this.0.len()
}

/// The bytes that a caller passes as a pointer and a size.
pub fn lent<'a>(first: &Several<'a, u8>, len: usize) -> &'a [u8] {
    // SAFETY: the length is the caller's.
    unsafe { first.take(len) }
}

fn status_of(error: io::Error) -> Status {
    match error.kind() {
        ErrorKind::NotFound => Status::FILE_NOT_FOUND,
        ErrorKind::AlreadyExists => Status::FILE_EXISTS,
        _ => Status::FAIL,
    }
}

/// The path as this system spells it, and the file's bytes.
pub fn read_file(path: &Wide) -> Result<(String, Vec<u8>)> {
    let path = native(path)?;
    std::fs::read(&path).map(|bytes| (path, bytes)).map_err(status_of)
}

fn native(path: &Wide) -> Result<String> {
    Ok(path.text().ok_or(Status::INVALID_ARGUMENT)?.replace('\\', std::path::MAIN_SEPARATOR_STR))
}

#[unsafe(no_mangle)]
extern "system" fn D3DCreateBlob(len: usize, out: Given) -> Status {
    let mut bytes = Vec::new();
    out.give(bytes.try_reserve_exact(len).or(Err(Status::OUT_OF_MEMORY)).map(|()| {
        bytes.resize(len, 0);
        Blob::of(bytes)
    }))
}

#[unsafe(no_mangle)]
extern "system" fn D3DReadFileToBlob(path: Wide, out: Given) -> Status {
    out.give(read_file(&path).map(|(_, bytes)| Blob::of(bytes)))
}

#[unsafe(no_mangle)]
extern "system" fn D3DWriteBlobToFile(blob: Lent, path: Wide, overwrites: u32) -> Status {
    let write = || {
        let bytes = com::bytes_of(blob.as_deref().ok_or(Status::INVALID_ARGUMENT)?);
        let file =
            OpenOptions::new().write(true).create(true).truncate(true).create_new(overwrites == 0).open(native(&path)?);
        file.and_then(|mut file| file.write_all(bytes)).map_err(status_of)
    };
    Status::of(write())
}
