//! DXC's compiler, validator and disassembler, through the COM interfaces of its library.

use std::ffi::c_void;
use std::ptr::{self, NonNull};

use crate::{Result, tools};

const UTILS: [Guid; 2] = [guid(0x6245d6af_66e0_48fd_80b4_4d271796748c), guid(0x4605c4cb_2019_492a_ada4_65f20bb7d67f)];
const VALIDATOR: [Guid; 2] =
    [guid(0x8ca3e215_f728_4cf3_8cdd_88af917587a1), guid(0xa6e82bd2_1fd7_4826_9811_2857e797f49a)];
const COMPILER: [Guid; 2] =
    [guid(0x73e22d93_e6ce_47f3_b5bf_f0664f39c1b0), guid(0x8c210bf3_011f_4422_8d70_6f9acb8db617)];
const COMPILER_3: [Guid; 2] =
    [guid(0x73e22d93_e6ce_47f3_b5bf_f0664f39c1b0), guid(0x228b4687_5a6a_4730_900c_9702b2203f54)];
const RESULT: Guid = guid(0x58346cda_dde7_4497_9461_6f87af5e0659);
const UTF_8: u32 = 65001;

#[cfg(windows)]
type Wide = u16;
#[cfg(not(windows))]
type Wide = u32;

/// `DxcBuffer`: bytes, their number and their code page.
#[repr(C)]
struct Buffer(*const u8, usize, u32);

#[repr(C)]
struct Guid(u32, u16, u16, [u8; 8]);

const fn guid(id: u128) -> Guid {
    Guid((id >> 96) as u32, (id >> 80) as u16, (id >> 64) as u16, (id as u64).to_be_bytes())
}

/// One reference to a COM object.
#[repr(transparent)]
struct Object(NonNull<*const *const c_void>);

/// Calls the method in a slot of an object's table. The caller vouches for the slot and the types.
macro_rules! call {
    ($object:expr, $slot:literal, ($($argument:expr => $type:ty),*) -> $returns:ty) => {{
        let this = $object.0;
        let method: unsafe extern "system" fn(NonNull<*const *const c_void> $(, $type)*) -> $returns =
            std::mem::transmute(*this.read().add($slot));
        method(this $(, $argument)*)
    }};
}

/// Calls a method whose last parameter receives a new object.
macro_rules! produce {
    ($object:expr, $slot:literal $(, $argument:expr => $type:ty)*) => {{
        let mut out = None;
        let status = call!($object, $slot, ($($argument => $type,)* &mut out => &mut Option<Object>) -> i32);
        out.ok_or_else(|| failed!("DXC's library refuses the container (status {status:#x})"))
    }};
}

pub struct Dxc {
    utils: Object,
    validator: Object,
    compiler: Object,
    compiler_3: Object,
}

impl Dxc {
    pub fn load() -> Result<Self> {
        type Create = unsafe extern "system" fn(&Guid, &Guid, &mut Option<Object>) -> i32;
        // SAFETY: this is the signature of DxcCreateInstance, and the library is never unloaded.
        unsafe {
            // By its whole path, since Cargo puts this project's library of the same name on the loader's.
            let library =
                libloading::Library::new(tools::home().join("lib").join(libloading::library_filename("dxcompiler")));
            let library = Box::leak(Box::new(library.map_err(tools::missing)?));
            let create = library.get::<Create>(b"DxcCreateInstance")?;
            let make = |[class, interface]: [Guid; 2]| {
                let mut out = None;
                let status = create(&class, &interface, &mut out);
                out.ok_or_else(|| failed!("DxcCreateInstance gives status {status:#x}"))
            };
            Ok(Self {
                utils: make(UTILS)?,
                validator: make(VALIDATOR)?,
                compiler: make(COMPILER)?,
                compiler_3: make(COMPILER_3)?,
            })
        }
    }

    /// `flags` are ASCII, and the source includes nothing.
    pub fn compile(&self, source: &str, flags: &[String]) -> Result<Vec<u8>> {
        let wide: Vec<Vec<Wide>> = flags.iter().map(|it| it.bytes().chain([0]).map(Wide::from).collect()).collect();
        let words: Vec<_> = wide.iter().map(|it| it.as_ptr()).collect();
        let (source, count, mut status) = (Buffer(source.as_ptr(), source.len(), UTF_8), words.len() as u32, -1);
        // SAFETY: IDxcCompiler3::Compile, then IDxcOperationResult's GetStatus, GetErrorBuffer and GetResult.
        unsafe {
            let result = produce!(
                self.compiler_3, 3, &source => &Buffer, words.as_ptr() => *const *const Wide, count => u32,
                ptr::null() => *const c_void, &RESULT => &Guid
            )?;
            call!(result, 3, (&mut status => &mut i32) -> i32);
            ensure!(status >= 0, "{}", text(&produce!(result, 5)?));
            Ok(bytes(&produce!(result, 4)?).to_vec())
        }
    }

    pub fn validate(&self, container: &[u8]) -> Result<()> {
        let (blob, mut status) = (self.blob(container)?, -1);
        // SAFETY: IDxcValidator::Validate, then IDxcOperationResult's GetStatus and GetErrorBuffer.
        unsafe {
            let result = produce!(self.validator, 3, blob.0 => NonNull<_>, 0 => u32)?;
            call!(result, 3, (&mut status => &mut i32) -> i32);
            ensure!(status >= 0, "DXC's validator: {}", text(&produce!(result, 5)?));
        }
        Ok(())
    }

    pub fn disassemble(&self, container: &[u8]) -> Result<String> {
        let blob = self.blob(container)?;
        // SAFETY: IDxcCompiler::Disassemble.
        unsafe { Ok(text(&produce!(self.compiler, 5, blob.0 => NonNull<_>)?)) }
    }

    fn blob(&self, bytes: &[u8]) -> Result<Object> {
        let length = u32::try_from(bytes.len())?;
        // SAFETY: IDxcUtils::CreateBlob, which copies the bytes.
        unsafe { produce!(self.utils, 6, bytes.as_ptr() => *const u8, length => u32, 0 => u32) }
    }
}

/// # Safety
/// The object is an IDxcBlob.
unsafe fn bytes(blob: &Object) -> &[u8] {
    // SAFETY: GetBufferPointer and GetBufferSize describe bytes that live as long as the blob.
    unsafe {
        ptr::slice_from_raw_parts(call!(blob, 3, () -> *const u8), call!(blob, 4, () -> usize)).as_ref().unwrap_or(&[])
    }
}

/// # Safety
/// The object is an IDxcBlob.
unsafe fn text(blob: &Object) -> String {
    // SAFETY: the caller vouches for it.
    String::from_utf8_lossy(unsafe { bytes(blob) }).trim_end_matches('\0').to_owned()
}

impl Drop for Object {
    fn drop(&mut self) {
        // SAFETY: IUnknown::Release.
        unsafe { call!(self, 2, () -> u32) };
    }
}
