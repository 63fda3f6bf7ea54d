//! What only the DLL needs.

use std::ffi::c_void;
use std::ptr;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn GetModuleHandleExW(flags: u32, address: *const c_void, module: &mut *mut c_void) -> i32;
    fn MultiByteToWideChar(page: u32, flags: u32, bytes: *const u8, len: i32, units: *mut u16, room: i32) -> i32;
}

unsafe extern "C" {
    fn hlslc_catch(work: extern "C-unwind" fn(*mut c_void), data: *mut c_void);
}

/// Keeps the library loaded. Unloading would lose the allocator's memory and thread-local slots each time.
#[unsafe(no_mangle)]
extern "system" fn DllMain(module: *const c_void, reason: u32, _: *const c_void) -> i32 {
    const PROCESS_ATTACH: u32 = 1;
    const PIN_BY_ADDRESS: u32 = 1 | 4;
    if reason == PROCESS_ATTACH {
        // SAFETY: a module's handle is an address in it.
        unsafe { GetModuleHandleExW(PIN_BY_ADDRESS, module, &mut ptr::null_mut()) };
    }
    1
}

/// mimalloc hooks the end of a thread by pragmas that only Microsoft's compiler reads. The section's name puts this
/// after Rust's thread-local destructors, and before those of MinGW's runtime.
#[cfg(target_env = "gnu")]
#[used]
#[unsafe(link_section = ".CRT$XLBZ")]
static FREE_THREAD_HEAP: extern "system" fn(*const c_void, u32, *const c_void) = {
    unsafe extern "C" {
        safe fn mi_thread_done();
    }
    extern "system" fn notice(_: *const c_void, reason: u32, _: *const c_void) {
        const THREAD_DETACH: u32 = 3;
        if reason == THREAD_DETACH {
            mi_thread_done();
        }
    }
    notice
};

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
