//! Wide strings and code pages.

use std::borrow::Cow;

pub use com::{Narrow, Unit, Wide};

pub const UTF8: u32 = 65001;
const UTF16: u32 = 1200;
const UTF32: u32 = 12000;

pub const WIDE: u32 = if cfg!(windows) { UTF16 } else { UTF32 };

/// With a final zero.
pub fn wide(text: &str) -> Vec<Unit> {
    #[cfg(windows)]
    let units = text.encode_utf16();
    #[cfg(not(windows))]
    let units = text.chars().map(Unit::from);
    units.chain([0]).collect()
}

pub fn wide_bytes(text: &str) -> Vec<u8> {
    wide(text).into_iter().flat_map(Unit::to_ne_bytes).collect()
}

/// Without final zeros. Bytes in a code page that is not known are left for the compiler, which reads byte-order marks.
pub fn to_utf8(bytes: &[u8], code_page: u32) -> Cow<'_, [u8]> {
    let decoded: String = match code_page {
        _ if code_page == UTF32 || bytes.starts_with(b"\xff\xfe\0\0") => {
            let letter = |&unit| char::from_u32(u32::from_le_bytes(unit)).unwrap_or(char::REPLACEMENT_CHARACTER);
            bytes.as_chunks().0.iter().map(letter).collect()
        }
        _ if code_page == UTF16 || bytes.starts_with(b"\xff\xfe") => String::from_utf16_lossy(
            &bytes.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit)).collect::<Vec<_>>(),
        ),
        #[cfg(windows)]
        _ if !matches!(code_page, 0 | UTF8)
            && let Some(text) = crate::windows::decode(bytes, code_page) =>
        {
            text
        }
        _ => return bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)].into(),
    };
    decoded.trim_start_matches('\u{feff}').trim_end_matches('\0').as_bytes().to_vec().into()
}
