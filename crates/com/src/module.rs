//! The allocator of a library that stands in for Microsoft's, and what it needs of the loader.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(windows)]
mod windows {
    use std::ffi::c_void;
    use std::ptr;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const c_void, module: &mut *mut c_void) -> i32;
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
}
