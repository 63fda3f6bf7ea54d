//! `IDxcBlob` and its kinds.

use std::ffi::c_void;

pub use com::{bytes_of, memory_of};

use crate::com::{BLOB, Bool, Class, Com, Guid, Lent, Out, Result, Several, Status, Table, This, guid};
use crate::text::{self, UTF8, Unit, WIDE};

const ENCODING: Guid = guid(0x7241d424_2646_4191_97c0_98e96e42fc68);
const UTF8_BLOB: Guid = guid(0x3da636c9_ba71_4024_a301_30cbf125305b);
pub const WIDE_BLOB: Guid = guid(0xa3f84eab_0faa_497e_a39c_ee6ed60b2d84);

/// Follows the bytes of a blob, since callers print any as a C string, and read SPIR-V as words.
pub const PADDING: [u8; 4] = [0; 4];

/// What keeps a blob's bytes alive.
pub enum Owner {
    /// Held only to be dropped.
    Own(#[expect(dead_code)] Vec<u8>),
    Caller,
    Object(#[expect(dead_code)] Com),
    /// An `IMalloc` that is to free them.
    Allocator(Com),
}

pub struct Blob {
    bytes: *mut [u8],
    /// 0 if it is not known.
    code_page: u32,
    owner: Owner,
}

/// A `DxcBuffer`.
#[repr(C)]
pub struct Buffer<'a> {
    first: Several<'a, u8>,
    len: usize,
    pub code_page: u32,
}

impl<'a> Buffer<'a> {
    pub fn bytes(&self) -> &'a [u8] {
        // SAFETY: the length is the caller's.
        unsafe { self.first.take(self.len) }
    }
}

impl Blob {
    pub fn of(mut bytes: Vec<u8>, code_page: u32) -> Com {
        let len = bytes.len();
        bytes.extend(PADDING);
        Com::new(Blob { bytes: &raw mut bytes[..len], code_page, owner: Owner::Own(bytes) })
    }

    /// As in DXC, its size counts the final zero unless the text is empty.
    pub fn utf8(text: impl Into<Vec<u8>>) -> Com {
        let mut bytes = text.into();
        bytes.extend((!bytes.is_empty()).then_some(0));
        Blob::of(bytes, UTF8)
    }

    pub fn wide(text: &str) -> Com {
        Blob::of(if text.is_empty() { Vec::new() } else { text::wide_bytes(text) }, WIDE)
    }

    /// # Safety
    /// The bytes stay as long as the owner does.
    pub unsafe fn view(bytes: &[u8], code_page: u32, owner: Owner) -> Com {
        Com::new(Blob { bytes: std::ptr::from_ref(bytes).cast_mut(), code_page, owner })
    }

    fn unit(&self) -> usize {
        if self.code_page == WIDE { size_of::<Unit>() } else { 1 }
    }

    fn is_terminated(&self) -> bool {
        // SAFETY: the owner keeps the bytes.
        let bytes = unsafe { &*self.bytes };
        bytes.ends_with(&[0; 4][..self.unit()]) || bytes.is_empty() && matches!(self.owner, Owner::Own(_))
    }
}

impl Drop for Blob {
    fn drop(&mut self) {
        if let Owner::Allocator(allocator) = &self.owner {
            // SAFETY: IMalloc::Free, on memory that the caller gave up.
            unsafe { call!(allocator, 5, (self.bytes.cast() => *mut c_void) -> ()) }
        }
    }
}

impl Class for Blob {
    const FACES: &[(&[Guid], Table)] =
        &[(&[BLOB, ENCODING, UTF8_BLOB, WIDE_BLOB], table![pointer, size, encoding, pointer, string_length])];

    fn offers(&self, interface: &Guid) -> bool {
        match *interface {
            UTF8_BLOB => self.code_page == UTF8 && self.is_terminated(),
            WIDE_BLOB => self.code_page == WIDE && self.is_terminated(),
            _ => true,
        }
    }
}

extern "system" fn pointer(this: This<Blob>) -> *mut u8 {
    this.bytes.cast()
}

extern "system" fn size(this: This<Blob>) -> usize {
    this.bytes.len()
}

extern "system" fn encoding(this: This<Blob>, is_known: Out<Bool>, code_page: Out<u32>) -> Status {
    is_known.set((this.code_page != 0).into());
    code_page.set(this.code_page)
}

extern "system" fn string_length(this: This<Blob>) -> usize {
    (this.bytes.len() / this.unit()).saturating_sub(1)
}

/// The caller's blob, which may be of its own making.
pub fn required(blob: &Lent) -> Result<&Com> {
    blob.as_deref().ok_or(Status::INVALID_ARGUMENT)
}

pub fn code_page_of(blob: &Com) -> u32 {
    let (mut is_known, mut code_page) = (0, 0);
    if let Ok(blob) = blob.query(&ENCODING) {
        // SAFETY: IDxcBlobEncoding::GetEncoding.
        unsafe { call!(blob, 5, (&mut is_known => &mut u32, &mut code_page => &mut u32) -> Status) };
    }
    if is_known == 0 { 0 } else { code_page }
}

pub fn text_of(blob: &Com) -> Vec<u8> {
    text::to_utf8(bytes_of(blob), code_page_of(blob)).into_owned()
}

/// Some of a blob's bytes, which keep the whole alive.
pub fn part_of(blob: &Com, part: &[u8], code_page: u32) -> Com {
    assert!(part.is_empty() || bytes_of(blob).as_ptr_range().contains(&part.as_ptr()));
    // SAFETY: the part is inside the blob.
    unsafe { Blob::view(part, code_page, Owner::Object(blob.clone())) }
}
