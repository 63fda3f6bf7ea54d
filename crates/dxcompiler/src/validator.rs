//! `IDxcValidator`, which checks a container's structure and signs it, and `IDxcVersionInfo`.

use std::ffi::c_void;

use dxil::container::root_signature;
use dxil::container::{self, Container};
use dxil::declarations::Declarations;

use crate::blob::{self, Blob};
use crate::com::{Class, Com, Guid, Lent, Out, Status, Table, This, guarded, guid, task_memory};
use crate::result::{Outcome, kind};

pub const VERSION_INFO: [Guid; 2] =
    [guid(0xb04f5b50_2059_4f12_a8ff_a1e0cde1cc7e), guid(0xfb6904c4_42f0_4b62_9c46_983af7da7c83)];
pub const VERSION_INFO_3: Guid = guid(0x5e13e843_9d25_473c_9ad2_03b2d0b44b1e);
pub const VERSION_TEXT: &str = concat!("hlslc ", env!("CARGO_PKG_VERSION"));

const IN_PLACE: u32 = 1;
const ROOT_SIGNATURE_ONLY: u32 = 2;
const MODULE_ONLY: u32 = 4;

pub struct Validator;

impl Class for Validator {
    // ValidateWithDebug's extra parameter only improves DXC's messages.
    const FACES: &[(&[Guid], Table)] = &[
        (
            &[guid(0xa6e82bd2_1fd7_4826_9811_2857e797f49a), guid(0x458e1fd1_b1b2_4750_a6e1_9c10f03bed92)],
            table![validate, validate_with_debug],
        ),
        (&VERSION_INFO, table![version, flags, commit]),
    ];
}

extern "system" fn validate(_: This<Validator>, shader: Lent, flags: u32, out: Out<Option<Com>>) -> Status {
    out.give(guarded(|| {
        let shader = blob::required(&shader)?;
        // That flag goes with no other, and none is higher.
        if flags >= MODULE_ONLY {
            return Err(if flags == MODULE_ONLY { Status::NOT_IMPLEMENTED } else { Status::INVALID_ARGUMENT });
        }
        let mut bytes = blob::bytes_of(shader).to_vec();
        if let Err(refusal) = check(&bytes, flags & ROOT_SIGNATURE_ONLY != 0) {
            return Ok(Com::new(refusal));
        }
        container::sign(&mut bytes);
        let signed = if flags & IN_PLACE == 0 {
            Blob::of(bytes, 0)
        } else {
            // SAFETY: the flag lets the blob be written, and nothing here borrows it.
            unsafe { (*blob::memory_of(shader)).copy_from_slice(&bytes) };
            shader.clone()
        };
        Ok(Com::new(Outcome::new(Status::OK, kind::OBJECT, "").with(signed)))
    }))
}

extern "system" fn validate_with_debug(
    this: This<Validator>,
    shader: Lent,
    flags: u32,
    _: *const c_void,
    out: Out<Option<Com>>,
) -> Status {
    validate(this, shader, flags, out)
}

/// A refusal has the status that DXC gives for that fault.
pub fn check(bytes: &[u8], is_root_signature_only: bool) -> Result<(), Outcome> {
    let refusal = |status, why: &str| Outcome::new(status, kind::OBJECT, &format!("error: {why}\n"));
    let unreadable = if is_root_signature_only { Status::UNVERIFIED } else { Status::BAD_CONTAINER };
    let parts = Container::read(bytes).map_err(|why| refusal(unreadable, &why.message))?;
    let has = |tag| parts.get(tag).is_some();
    if bytes[24..28] != (bytes.len() as u32).to_le_bytes() {
        return Err(refusal(unreadable, "the container is not as long as its header says"));
    }
    if is_root_signature_only && !has(container::ROOT_SIGNATURE) {
        return Err(refusal(Status::MISSING_PART, "the container has no root signature"));
    }
    if !is_root_signature_only {
        let code =
            parts.get(container::PROGRAM).ok_or_else(|| refusal(Status::NO_PROGRAM, "the container has no code"))?;
        Declarations::read(code).ok_or_else(|| refusal(Status::UNVERIFIED, "the container's code cannot be read"))?;
    }
    if has(container::ROOT_SIGNATURE) {
        let status = if is_root_signature_only { Status::WRONG_ROOT_SIGNATURE } else { Status::MALFORMED_CONTAINER };
        let covers = |signature: dxil::rootsig::RootSignature| match has(container::PIPELINE_STATE) {
            true => signature.check_covers(&dxil::needs(bytes)?, base::Span::NONE),
            false => Ok(()),
        };
        root_signature::extract(bytes).and_then(covers).map_err(|why| refusal(status, &why.message))?;
    }
    Ok(())
}

/// That of the DXC whose language and shader models these are.
pub extern "system" fn version(_: *const c_void, major: Out<u32>, minor: Out<u32>) -> Status {
    major.set(1);
    minor.set(9)
}

/// It is neither a debug build nor one that cannot sign.
pub extern "system" fn flags(_: *const c_void, out: Out<u32>) -> Status {
    out.set(0)
}

pub extern "system" fn commit(this: *const c_void, count: Out<u32>, hash: Out<*mut c_void>) -> Status {
    count.set(0);
    version_text(this, hash)
}

pub extern "system" fn version_text(_: *const c_void, out: Out<*mut c_void>) -> Status {
    out.set(task_memory(&[VERSION_TEXT.as_bytes(), &[0]].concat()))
}
