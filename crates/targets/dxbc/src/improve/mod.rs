//! Passes over code whose temporaries are still unlimited.

mod dead;
mod destinations;
mod fuse;
mod transfers;

use crate::code::Code;

pub fn run(code: &mut Code, has_bit_fields: bool) {
    dead::remove(code);
    transfers::join(code);
    fuse::run(code, has_bit_fields);
    dead::remove(code);
    destinations::forward(code);
}
