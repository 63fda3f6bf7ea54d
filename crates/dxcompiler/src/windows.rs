//! What only the DLL needs.

use std::ffi::c_void;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn MultiByteToWideChar(page: u32, flags: u32, bytes: *const u8, len: i32, units: *mut u16, room: i32) -> i32;
}

unsafe extern "C" {
    fn hlslc_catch(work: extern "C-unwind" fn(*mut c_void), data: *mut c_void);
}

/// `None` if the code page is not installed.
pub fn decode(bytes: &[u8], code_page: u32) -> Option<String> {
    let len = i32::try_from(bytes.len()).ok()?;
    // SAFETY: each length is that of its buffer. With no room, it only counts.
    let convert = |units: &mut [u16]| unsafe {
        MultiByteToWideChar(code_page, 0, bytes.as_ptr(), len, units.as_mut_ptr(), units.len() as i32) as usize
    };
    let mut units = vec![0; convert(&mut [])];
    (convert(&mut units) > 0).then(|| String::from_utf16_lossy(&units))
}

/// A C++ exception ends the work, and goes no further.
pub fn catch_exceptions(mut work: &mut dyn FnMut()) {
    extern "C-unwind" fn start(work: *mut c_void) {
        // SAFETY: it is the reference below.
        unsafe { (*work.cast::<&mut dyn FnMut()>())() }
    }
    // SAFETY: it only calls the function with the data.
    unsafe { hlslc_catch(start, (&raw mut work).cast()) }
}
