//! COM's objects, references and conventions.

mod module;
mod part;
mod text;

use std::ffi::c_void;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use part::{Part, Strings, Text};
pub use text::{Narrow, Unit, Wide};

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Guid(u32, u16, u16, [u8; 8]);

pub const fn guid(id: u128) -> Guid {
    Guid((id >> 96) as u32, (id >> 80) as u16, (id >> 64) as u16, (id as u64).to_be_bytes())
}

pub const UNKNOWN: Guid = guid(0x00000000_0000_0000_c000_000000000046);

/// `ID3DBlob`, which is also `IDxcBlob`.
pub const BLOB: Guid = guid(0x8ba5fb08_5195_40e2_ac58_0d989c3a0102);

/// A `BOOL` in the caller's memory. Outside Windows, DXC's headers make it one byte.
#[cfg(windows)]
pub type Bool = u32;
#[cfg(not(windows))]
pub type Bool = u8;

/// An `HRESULT`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Status(pub u32);

impl Status {
    pub const OK: Status = Status(0);
    pub const FALSE: Status = Status(1);
    pub const BOUNDS: Status = Status(0x8000_000b);
    pub const NOT_IMPLEMENTED: Status = Status(0x8000_4001);
    pub const NO_INTERFACE: Status = Status(0x8000_4002);
    pub const POINTER: Status = Status(0x8000_4003);
    pub const FAIL: Status = Status(0x8000_4005);
    pub const FILE_NOT_FOUND: Status = Status(0x8007_0002);
    pub const OUT_OF_MEMORY: Status = Status(0x8007_000e);
    pub const FILE_EXISTS: Status = Status(0x8007_0050);
    pub const INVALID_ARGUMENT: Status = Status(0x8007_0057);
    pub const NOT_FOUND: Status = Status(0x8007_0490);
    pub const NOT_LOADED: Status = Status(0x8007_139f);
    pub const UNVERIFIED: Status = Status(0x80aa_0009);
    pub const BAD_CONTAINER: Status = Status(0x80aa_000d);
    pub const NO_PROGRAM: Status = Status(0x80aa_000e);
    pub const DUPLICATE_PART: Status = Status(0x80aa_0011);
    pub const MISSING_PART: Status = Status(0x80aa_0012);
    pub const MALFORMED_CONTAINER: Status = Status(0x80aa_0013);
    pub const WRONG_ROOT_SIGNATURE: Status = Status(0x80aa_0014);
    pub const INVALID_CALL: Status = Status(0x8876_086c);

    pub fn failed(self) -> bool {
        self.0 >> 31 != 0
    }

    pub fn of(result: Result<()>) -> Status {
        result.err().unwrap_or(Status::OK)
    }
}

pub type Result<T> = std::result::Result<T, Status>;

/// A panic must not cross into the caller.
pub fn guarded<T>(run: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or(Err(Status::FAIL))
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where a caller wants a result, which may be nowhere.
#[repr(transparent)]
pub struct Out<'a, T>(Option<&'a mut MaybeUninit<T>>);

impl<T> Out<'_, T> {
    pub const NOWHERE: Self = Out(None);

    pub fn is_nowhere(&self) -> bool {
        self.0.is_none()
    }

    pub fn set(self, value: T) -> Status {
        self.0.map_or(Status::POINTER, |place| (place.write(value), Status::OK).1)
    }

    /// Leaves it alone on failure.
    pub fn set_or(self, value: Result<T>) -> Status {
        value.map_or_else(|status| status, |value| self.set(value))
    }
}

impl Out<'_, Option<Com>> {
    /// Clears it on failure.
    pub fn give(self, object: Result<Com>) -> Status {
        let status = object.as_ref().err().copied();
        let written = self.set(object.ok());
        status.unwrap_or(written)
    }
}

/// The first of several things that a caller lends, whose count comes beside it.
#[repr(transparent)]
pub struct Several<'a, T>(Option<NonNull<T>>, std::marker::PhantomData<&'a T>);

impl<'a, T> Several<'a, T> {
    /// # Safety
    /// `count` is the one that the caller gave.
    pub unsafe fn take(&self, count: usize) -> &'a [T] {
        // SAFETY: the caller of the method vouches for that many.
        self.0.map_or(&[], |first| unsafe { std::slice::from_raw_parts(first.as_ptr(), count) })
    }
}

pub type Table = &'static [*const c_void];

/// The table of an interface that does not derive from `IUnknown`.
#[macro_export]
macro_rules! bare_table {
    ($($method:expr),* $(,)?) => { &[$($method as *const std::ffi::c_void),*] };
}

#[macro_export]
macro_rules! table {
    ($($method:expr),* $(,)?) => {
        $crate::bare_table![$crate::query::<Self>, $crate::add_ref::<Self>, $crate::release::<Self>, $($method),*]
    };
}

/// Calls the method in a slot of an object's table. Whoever writes this vouches for the slot and the types.
#[macro_export]
macro_rules! call {
    ($object:expr, $slot:literal, ($($argument:expr => $type:ty),*) -> $returns:ty) => {{
        let this = $object.pointer();
        let method: unsafe extern "system-unwind" fn(*const *const *const std::ffi::c_void $(, $type)*) -> $returns =
            std::mem::transmute(*this.read().add($slot));
        method(this $(, $argument)*)
    }};
}

const MOST_FACES: usize = 4;

pub trait Class: Sized + 'static {
    /// Each table, with the interfaces that it starts with.
    const FACES: &[(&[Guid], Table)];

    fn offers(&self, _interface: &Guid) -> bool {
        true
    }
}

/// What an interface pointer points to.
#[repr(C)]
pub struct Face<T> {
    table: *const *const c_void,
    object: *const Object<T>,
}

struct Object<T> {
    faces: [Face<T>; MOST_FACES],
    count: AtomicU32,
    value: T,
}

/// The first parameter of a method.
pub type This<'a, T> = &'a Face<T>;

impl<T> Face<T> {
    fn object(&self) -> &Object<T> {
        // SAFETY: a face lives inside its object.
        unsafe { &*self.object }
    }

    /// A reference that keeps the object alive.
    pub fn share(&self) -> Com {
        self.object().count.fetch_add(1, Ordering::Relaxed);
        Com(NonNull::from(self).cast())
    }
}

impl<T> std::ops::Deref for Face<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.object().value
    }
}

pub extern "system" fn query<T: Class>(this: This<T>, interface: &Guid, out: Out<Option<Com>>) -> Status {
    let at = T::FACES.iter().position(|face| *interface == UNKNOWN || face.0.contains(interface));
    out.give(
        at.filter(|_| this.offers(interface)).map(|at| this.object().faces[at].share()).ok_or(Status::NO_INTERFACE),
    )
}

pub extern "system" fn add_ref<T: Class>(this: This<T>) -> u32 {
    this.object().count.fetch_add(1, Ordering::Relaxed) + 1
}

/// It takes a pointer, since a reference could not outlive the object.
pub extern "system" fn release<T: Class>(this: NonNull<Face<T>>) -> u32 {
    // SAFETY: the caller holds a reference. When it was the last, nothing else can reach the box from `Com::new`.
    unsafe {
        let object = this.as_ref().object;
        let count = (*object).count.fetch_sub(1, Ordering::AcqRel) - 1;
        if count == 0 {
            drop(Box::from_raw(object.cast_mut()));
        }
        count
    }
}

/// One reference to an object, ours or the caller's.
#[repr(transparent)]
pub struct Com(NonNull<*const *const c_void>);

/// A reference that the caller keeps. Its count is never touched, since include handlers often fake theirs.
pub type Lent = Option<ManuallyDrop<Com>>;

impl Com {
    /// Its first face.
    pub fn new<T: Class>(value: T) -> Com {
        const { assert!(T::FACES.len() <= MOST_FACES) };
        let table = |at: usize| T::FACES.get(at).map_or(ptr::null(), |face| face.1.as_ptr());
        let faces = std::array::from_fn(|at| Face { table: table(at), object: ptr::null() });
        let object = Box::into_raw(Box::new(Object { faces, count: AtomicU32::new(1), value }));
        // SAFETY: the box is new, and nothing else points into it.
        unsafe {
            (*object).faces.iter_mut().for_each(|face| face.object = object);
            Com(NonNull::new_unchecked(&raw mut (*object).faces).cast())
        }
    }

    pub fn pointer(&self) -> *const *const *const c_void {
        self.0.as_ptr()
    }

    pub fn query(&self, interface: &Guid) -> Result<Com> {
        let mut out = None;
        // SAFETY: IUnknown::QueryInterface.
        let status = unsafe { call!(self, 0, (interface => &Guid, &mut out => &mut Option<Com>) -> Status) };
        if status.failed() {
            std::mem::forget(out);
            return Err(status);
        }
        out.ok_or(Status::NO_INTERFACE)
    }
}

impl Clone for Com {
    fn clone(&self) -> Com {
        // SAFETY: IUnknown::AddRef.
        unsafe { call!(self, 1, () -> u32) };
        Com(self.0)
    }
}

impl Drop for Com {
    fn drop(&mut self) {
        // SAFETY: IUnknown::Release.
        unsafe { call!(self, 2, () -> u32) };
    }
}

pub fn memory_of(blob: &Com) -> *mut [u8] {
    // SAFETY: IDxcBlob::GetBufferPointer and GetBufferSize.
    let (first, len) = unsafe { (call!(blob, 3, () -> *mut u8), call!(blob, 4, () -> usize)) };
    if first.is_null() { &raw mut *<&mut [u8]>::default() } else { std::ptr::slice_from_raw_parts_mut(first, len) }
}

pub fn bytes_of(blob: &Com) -> &[u8] {
    // SAFETY: a blob's bytes live as long as it does.
    unsafe { &*memory_of(blob) }
}

/// A copy that the caller frees with `CoTaskMemFree`, which outside Windows is `free`.
pub fn task_memory(bytes: &[u8]) -> *mut c_void {
    #[cfg(windows)]
    #[link(name = "ole32", kind = "raw-dylib")]
    unsafe extern "system" {
        #[link_name = "CoTaskMemAlloc"]
        fn malloc(size: usize) -> *mut c_void;
    }
    #[cfg(not(windows))]
    use libc::malloc;
    // SAFETY: the copy fills exactly what was allocated.
    unsafe {
        let memory = malloc(bytes.len());
        if !memory.is_null() {
            memory.copy_from_nonoverlapping(bytes.as_ptr().cast(), bytes.len());
        }
        memory
    }
}

/// A `BSTR` that the caller frees with `SysFreeString`. `units` end with a zero.
pub fn basic_string(units: &[Unit]) -> *mut Unit {
    #[cfg(windows)]
    {
        #[link(name = "oleaut32", kind = "raw-dylib")]
        unsafe extern "system" {
            fn SysAllocStringLen(units: *const Unit, count: u32) -> *mut Unit;
        }
        // SAFETY: it copies that many units.
        unsafe { SysAllocStringLen(units.as_ptr(), units.len().saturating_sub(1) as u32) }
    }
    // DXC's adapter keeps the count of bytes before the text, in one block from `malloc`.
    #[cfg(not(windows))]
    {
        let count = size_of_val(units).saturating_sub(size_of::<Unit>()) as Unit;
        let block = task_memory(&Vec::from_iter([count].iter().chain(units).flat_map(|unit| unit.to_ne_bytes())));
        NonNull::new(block).map_or(ptr::null_mut(), |block| block.as_ptr().cast::<Unit>().wrapping_add(1))
    }
}
