//! `IDxcAssembler`

use crate::blob::{self, Blob};
use crate::com::{Class, Com, Guid, Lent, Out, Status, Table, This, guarded, guid};
use crate::result::{Outcome, kind};

pub struct Assembler;

impl Class for Assembler {
    const FACES: &[(&[Guid], Table)] = &[(&[guid(0x091f7a26_1c1f_4948_904b_e6e3a8a771d5)], table![assemble])];
}

extern "system" fn assemble(_: This<Assembler>, listing: Lent, out: Out<Option<Com>>) -> Status {
    out.give(guarded(|| {
        let listing = listing.as_deref().ok_or(Status::POINTER)?;
        let bytes = blob::bytes_of(listing);
        let input = if bytes.starts_with(b"BC") { bytes.to_vec() } else { blob::text_of(listing) };
        Ok(Com::new(match dxil::assemble(&input) {
            Ok(container) => Outcome::new(Status::OK, kind::OBJECT, "").with(Blob::of(container, 0)),
            Err(why) => Outcome::new(Status::FAIL, kind::OBJECT, &format!("error: {}\n", why.message)),
        }))
    }))
}
