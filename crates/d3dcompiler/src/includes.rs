//! A caller's `ID3DInclude`.

use std::collections::HashMap;
use std::ffi::{CString, c_char, c_void};
use std::ptr;

use com::Status;
use driver::{Bytes, Inclusion};

/// A handler, none, or `D3D_COMPILE_STANDARD_FILE_INCLUDE`.
#[repr(transparent)]
pub struct Includes(*const *const *const c_void);

impl Includes {
    pub fn is_standard(&self) -> bool {
        self.0.addr() == 1
    }

    fn pointer(&self) -> *const *const *const c_void {
        self.0
    }
}

/// The files of one compile. Handlers keep stacks of folders, so each file is closed before its successor is opened.
pub struct Handled<'a> {
    handler: &'a Includes,
    /// What the handler gave for each file that is open.
    open: Vec<*const u8>,
    texts: HashMap<String, Bytes>,
}

/// Callers often count a string's final zero. Those of UTF-16 belong to the text.
fn text_of(bytes: &[u8]) -> Bytes {
    let is_wide = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let zeros = bytes.iter().rev().take_while(|&&byte| byte == 0).count();
    bytes[..bytes.len() - if is_wide { zeros & !1 } else { zeros }].to_vec().into()
}

fn file_name(path: &str) -> Option<&str> {
    path.rsplit(['/', '\\']).next()
}

impl<'a> Handled<'a> {
    pub fn new(handler: &'a Includes, name: &str, source: &[u8]) -> Self {
        Self { handler, open: Vec::new(), texts: [(name.to_owned(), text_of(source))].into() }
    }

    pub fn text(&self, path: &str) -> Option<Bytes> {
        self.texts.get(path).cloned()
    }

    /// The path that the compiler is to read, which has no text if the handler fails.
    pub fn open(&mut self, Inclusion { spelling, is_angled, depth }: Inclusion) -> Option<String> {
        if self.handler.is_standard() {
            return None;
        }
        self.close_to(depth.saturating_sub(1));
        let text = self.ask(spelling, is_angled);
        // One file under two spellings gets one path, for `#pragma once`, and two files under one spelling get two.
        let same = self.texts.iter().filter(|it| file_name(it.0) == file_name(spelling) && Some(it.1) == text.as_ref());
        let mut path = same.map(|it| it.0.as_str()).min().unwrap_or(spelling).to_owned();
        while self.texts.get(&path).is_some_and(|known| Some(known) != text.as_ref()) {
            path.insert_str(0, "./");
        }
        self.texts.extend(text.map(|text| (path.clone(), text)));
        Some(path)
    }

    fn ask(&mut self, spelling: &str, is_angled: bool) -> Option<Bytes> {
        let name = CString::new(spelling).ok().filter(|_| !self.handler.0.is_null())?;
        let (parent, mut data, mut len) = (self.open.last().copied().unwrap_or_default(), ptr::null(), 0);
        // SAFETY: ID3DInclude::Open, whose bytes stay until Close.
        unsafe {
            let status = call!(self.handler, 0, (
                is_angled.into() => u32, name.as_ptr() => *const c_char, parent => *const u8,
                &mut data => &mut *const u8, &mut len => &mut u32
            ) -> Status);
            (!status.failed()).then(|| {
                self.open.push(data);
                text_of(if data.is_null() { &[] } else { std::slice::from_raw_parts(data, len as usize) })
            })
        }
    }

    fn close_to(&mut self, count: usize) {
        for data in self.open.drain(count.min(self.open.len())..).rev() {
            // SAFETY: ID3DInclude::Close, on what Open gave.
            unsafe { call!(self.handler, 1, (data => *const u8) -> Status) };
        }
    }
}

impl Drop for Handled<'_> {
    fn drop(&mut self) {
        self.close_to(0);
    }
}
