//! A caller's strings.

use std::ffi::{CStr, c_char};

/// A `wchar_t`.
#[cfg(windows)]
pub type Unit = u16;
#[cfg(not(windows))]
pub type Unit = u32;

/// A caller's `LPCWSTR`.
#[repr(transparent)]
pub struct Wide(*const Unit);

impl Wide {
    pub fn text(&self) -> Option<String> {
        // SAFETY: only a caller makes one, and it ends with a zero.
        let units = (!self.0.is_null()).then(|| unsafe {
            std::slice::from_raw_parts(self.0, (0..).take_while(|&at| *self.0.add(at) != 0).count())
        });
        #[cfg(windows)]
        let decode = String::from_utf16_lossy;
        #[cfg(not(windows))]
        let decode = |units: &[Unit]| {
            units.iter().map(|&it| char::from_u32(it).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        };
        units.map(decode)
    }
}

/// A caller's `LPCSTR`.
#[repr(transparent)]
pub struct Narrow(*const c_char);

impl Narrow {
    pub fn get(&self) -> Option<&CStr> {
        // SAFETY: only a caller makes one, and it ends with a zero.
        (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) })
    }

    pub fn text(&self) -> Option<String> {
        self.get().map(|it| it.to_string_lossy().into_owned())
    }
}
