//! What reflection objects are made of.

use std::ffi::{CString, c_char, c_void};

use crate::{Result, Status, Table};

pub type Text = *const c_char;

/// Keeps the strings that descriptions point to.
#[derive(Default)]
pub struct Strings(Vec<CString>);

impl Strings {
    pub fn add(&mut self, text: &str) -> Text {
        self.0.push(CString::new(text).unwrap_or_default());
        self.0[self.0.len() - 1].as_ptr()
    }
}

/// An object with no count of references, which lives as long as the reflection that it came from. A failed
/// look-up gives one without a value.
#[repr(C)]
pub struct Part<T> {
    table: *const *const c_void,
    pub value: Option<T>,
}

// SAFETY: it never changes once made.
unsafe impl<T> Sync for Part<T> {}

impl<T> Part<T> {
    pub const fn new(table: Table, value: Option<T>) -> Self {
        Self { table: table.as_ptr(), value }
    }

    pub fn get(&self) -> Result<&T> {
        self.value.as_ref().ok_or(Status::FAIL)
    }
}
