//! A module as bytes that are equal only where every target's code would be. They leave out its places in the source.

use std::hash::{Hash, Hasher};

use base::{HashMap, OrderBy, Span};

use crate::{InlineSpirv, Inst, Module};

struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Only a [`Span`] is hashed as this type.
    #[inline]
    fn write_i128(&mut self, _: i128) {}

    fn finish(&self) -> u64 {
        unreachable!("the bytes are the result")
    }
}

impl Module {
    /// `None` with debug information, which is all places. `names_by_place` is for the targets whose variables are named
    /// by the instructions that share a place.
    pub fn describe(&self, names_by_place: bool) -> Option<Vec<u8>> {
        // Every field is named, so that a new one cannot be forgotten.
        let Module {
            types,
            insts,
            lists,
            constructs,
            functions,
            globals,
            resources,
            spec_constants,
            entries,
            constructor,
            subobjects,
            symbols,
            names,
            spirv:
                InlineSpirv {
                    instructions,
                    types: opaque,
                    pointers,
                    storage_classes,
                    capabilities,
                    extensions,
                    execution_modes,
                },
            has_precise,
            has_non_uniform,
            quirks,
            pins: _,
            debug: None,
            constants: _,
        } = self
        else {
            return None;
        };
        let mut bytes = Bytes(Vec::with_capacity(32 * insts.len() + 4096));
        let mut places = HashMap::from_iter([(Span::NONE, 0u32)]);
        (symbols, insts.len()).hash(&mut bytes);
        for &Inst { op, flags, space, ty, args, imm, span } in insts.values() {
            (op as u16, flags, space as u8, ty, args, imm).hash(&mut bytes);
            if names_by_place {
                let next = places.len() as u32;
                places.entry(span).or_insert(next).hash(&mut bytes);
            }
        }
        (types, lists, constructs, functions, globals, resources, spec_constants, entries).hash(&mut bytes);
        (constructor, subobjects, names, has_precise, has_non_uniform, quirks).hash(&mut bytes);
        let (mut pointers, mut classes) = (Vec::from_iter(pointers), Vec::from_iter(storage_classes));
        pointers.order_by(|it| format!("{it:?}"));
        classes.order_by(|&it| it);
        (instructions, opaque, pointers, classes, capabilities, extensions, execution_modes).hash(&mut bytes);
        Some(bytes.0)
    }
}
