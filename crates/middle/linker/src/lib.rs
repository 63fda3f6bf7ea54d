//! Links DXIL libraries from the IR that they carry, so that the optimiser sees the program whole.
//!
//! A library's IR is its module as lowered, cut down to what its entry points and exports reach:
//!
//! | bytes | hold |
//! |---|---|
//! | 8 | the container's mark for it |
//! | 8 | a digest of the compiler's version and operations; no other version reads the rest |
//! | 8 | a digest of the rest |
//! | | the count of items, and each item after its length: a type, constant, global, resource, function or entry point |
//! | | the [`Contents`] |
//!
//! Numbers are LEB128. Items name each other by position, and are decoded straight into the linked module when they are
//! first needed, so a link costs what its entry point reaches.

mod body;
mod calls;
pub mod exports;
mod items;
mod merge;
mod records;
mod wire;
mod write;

use std::sync::LazyLock;

use base::{Result, Span, bail, error};

pub use merge::{Linked, link};
use wire::{Input, Plain};
pub use write::Writer;

/// Raise it when a record changes.
const FORMAT: u32 = 1;

/// Lowering makes the function that initialises static variables first.
const INITIALIZER: ir::FunctionId = ir::FunctionId(0);

static STAMP: LazyLock<[u8; 8]> =
    LazyLock::new(|| digest(format!("{} {FORMAT} {:?}", env!("CARGO_PKG_VERSION"), ir::Op::ALL).as_bytes()));

/// Catches damage, not forgery.
fn digest(bytes: &[u8]) -> [u8; 8] {
    let mix = |sum: u64, word: u64| (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    words.chain(rest.iter().map(|&byte| byte.into())).fold(bytes.len() as u64, mix).to_le_bytes()
}

/// The options of a library's compile that still hold when it is linked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub native_16_bit: bool,
    pub strict_ieee: bool,
    pub denormals: Option<ir::Denormals>,
    pub all_resources_bound: bool,
    pub resources_may_alias: bool,
    pub packs_tightly: bool,
    /// Its number, unless it is the default.
    pub root_signature_version: Option<u32>,
}

/// The position of an item.
type Item = u32;

/// Where a link starts.
#[derive(Default)]
struct Contents {
    settings: Settings,
    quirks: ir::Quirks,
    has_precise: bool,
    has_non_uniform: bool,
    /// Whether its exports need its initializer.
    has_constructor: bool,
    initializer: Item,
    /// The struct of `$Globals`.
    loose_uniforms: Option<Item>,
    /// In order of declaration, each with the space and register that the library's compile gave it.
    resources: Vec<(Item, Option<(u32, u32)>)>,
    exports: Vec<(String, Item)>,
    entries: Vec<(String, Item)>,
    subobjects: Vec<ir::Subobject>,
}

/// A library's IR, not yet decoded.
pub struct Library<'a> {
    name: &'a str,
    items: Vec<&'a [u8]>,
    contents: Contents,
}

impl<'a> Library<'a> {
    /// `bytes` are those after the mark.
    pub fn read(name: &'a str, bytes: &'a [u8]) -> Result<Self> {
        let Some(&[stamp, sum]) = bytes.as_chunks::<8>().0.first_chunk() else { return Err(damaged(name)) };
        let rest = &bytes[stamp.len() + sum.len()..];
        if stamp != *STAMP {
            bail!(Link, Span::NONE, "another version of hlslc compiled '{name}'; compile it again");
        }
        let mut input = Input(rest);
        let mut read = || {
            let items = (0..input.count()?).map(|_| input.slice()).collect::<Option<_>>()?;
            Some(Library { name, items, contents: Contents::read(&mut input)? })
        };
        (sum == digest(rest)).then(&mut read).flatten().ok_or_else(|| damaged(name))
    }
}

fn damaged(name: &str) -> Box<base::Diagnostic> {
    error!(Container, Span::NONE, "the library '{name}' is damaged")
}
