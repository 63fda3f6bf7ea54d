//! The module's one export and two imports. JavaScript never holds a pointer past the call that lends it.

#![expect(unsafe_code)]

use std::io::{self, ErrorKind};

/// In the order of `SERVICES` in `web/src/module.ts`.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Service {
    Request,
    Reply,
    Part,
    Panic,
    Read,
    Length,
    IsSame,
    Write,
    Print,
    PrintError,
    ShowsColours,
}

#[link(wasm_import_module = "hlslc")]
unsafe extern "C" {
    /// Reads both slices, and gives the length of the answer.
    fn put(service: Service, text: *const u8, text_length: usize, bytes: *const u8, length: usize) -> usize;
    /// Writes that answer, and gives its status.
    fn take(answer: *mut u8) -> u32;
}

#[unsafe(no_mangle)]
extern "C" fn serve() {
    crate::serve();
}

/// After a failure, the answer is its message.
pub fn ask(service: Service, text: &str, bytes: &[u8]) -> io::Result<Vec<u8>> {
    // SAFETY: the slices outlive the call, and `take` writes as many bytes as `put` announced.
    let (status, answer) = unsafe {
        let mut answer = vec![0; put(service, text.as_ptr(), text.len(), bytes.as_ptr(), bytes.len())];
        (take(answer.as_mut_ptr()), answer)
    };
    let kind = match status {
        0 => return Ok(answer),
        1 => ErrorKind::NotFound,
        2 => ErrorKind::BrokenPipe,
        _ => ErrorKind::Other,
    };
    Err(io::Error::new(kind, String::from_utf8_lossy(&answer)))
}
