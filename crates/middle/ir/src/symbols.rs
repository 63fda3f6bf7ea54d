//! The names by which DXIL libraries know each other's parts.

use std::collections::BTreeMap;

use crate::{GlobalId, ResourceId, Ty};

/// As DXC spells them. Empty outside a library.
#[derive(Clone, Default, Hash)]
pub struct Symbols {
    /// Of those that are whole variables.
    pub resources: BTreeMap<ResourceId, String>,
    /// Of group-shared variables that are not static.
    pub globals: BTreeMap<GlobalId, String>,
    /// Such as `class.space::Name`.
    pub structs: BTreeMap<Ty, String>,
}

/// The name in a symbol.
pub fn plain_name(symbol: &str) -> &str {
    symbol.strip_prefix("\u{1}?").and_then(|name| name.split('@').next()).unwrap_or(symbol)
}
