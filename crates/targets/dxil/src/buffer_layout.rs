//! Direct3D's two layouts: by rows of 16 bytes in constant buffers, and tight in all others.

use ir::{Module, Origin, Ty, Types};
use layout::Rule;

pub struct Layouts<'a> {
    types: &'a Types,
    known: layout::Layouts,
    /// The structs that stand for a `cbuffer` or for the loose globals.
    blocks: Vec<Ty>,
}

impl<'a> Layouts<'a> {
    pub fn new(module: &'a Module) -> Self {
        let blocks = module.resources.values().filter(|it| matches!(it.origin, Origin::Block | Origin::Globals));
        let blocks = blocks.filter_map(|it| Some(module.types.as_object(it.ty)?.element)).collect();
        Self { types: &module.types, known: layout::Layouts::default(), blocks }
    }

    fn rule(&self, by_rows: bool, ty: Ty) -> Rule {
        match by_rows {
            true if self.blocks.contains(&ty) => Rule::DxilBlock,
            true => Rule::Dxil,
            false => Rule::Scalar,
        }
    }

    pub fn size(&mut self, by_rows: bool, ty: Ty, row_major: bool) -> u32 {
        self.known.of(self.types, ty, row_major, self.rule(by_rows, ty)).size
    }

    pub fn alignment(&mut self, ty: Ty) -> u32 {
        self.known.of(self.types, ty, false, Rule::Scalar).align
    }

    pub fn stride(&mut self, by_rows: bool, element: Ty, row_major: bool) -> u32 {
        self.known.stride(self.types, element, row_major, self.rule(by_rows, element))
    }

    pub fn offset(&mut self, by_rows: bool, ty: Ty, field: u32) -> u32 {
        self.known.offsets(self.types, ty, self.rule(by_rows, ty))[field as usize]
    }
}
