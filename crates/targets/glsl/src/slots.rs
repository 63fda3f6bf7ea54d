//! In Direct3D each stage has its own slots for what it reads. In OpenGL a program's stages share one set, and link
//! their uniforms by name. So each stage gets a range of the slots, and an ending for its names.

use bind::GlTable;
use ir::{Claim, Owner, Stage};

use crate::Writer;

/// In the order of their ranges. Each range is what OpenGL promises a stage.
const STAGES: [(Stage, &str); 5] = [
    (Stage::Pixel, ""),
    (Stage::Vertex, "_vs"),
    (Stage::Geometry, "_gs"),
    (Stage::Hull, "_hs"),
    (Stage::Domain, "_ds"),
];

/// What NVIDIA's driver gives a stage. OpenGL 4.6 promises the same but for 8 storage blocks. Other drivers give
/// more, most of all on phones, so going over is no error.
const USUAL_LIMITS: [(GlTable, u32, &str); 3] = [
    (GlTable::UniformBlock, 14, "uniform blocks"),
    (GlTable::StorageBlock, 16, "storage blocks"),
    (GlTable::Image, 8, "images"),
];

impl Writer<'_> {
    /// Counts a declaration, and warns of the first that is one too many.
    pub(crate) fn count(&mut self, table: GlTable) {
        let earlier = &mut self.resources.counts[table as usize];
        if let Some((_, most, what)) = USUAL_LIMITS.iter().find(|it| (it.0, it.1) == (table, *earlier)) {
            let why = format_args!("many OpenGL drivers do not link a stage with more than {most} {what}");
            self.unit.diagnostics.push(base::warning!(OpenGlLimit, self.unit.span, "{why}"));
        }
        *earlier += 1;
    }

    fn range(&self) -> Option<usize> {
        STAGES.iter().position(|it| it.0 == self.stage).filter(|_| !self.options.shares_slots)
    }

    /// The slot of a number that is the stage's own. One too high for its range goes after all the ranges.
    fn own_slot(&self, table: GlTable, number: u32) -> u32 {
        let len = table.per_stage();
        match self.range() {
            Some(range) if number < len => range as u32 * len + number,
            Some(range) => (STAGES.len() + range) as u32 * len + number - len,
            None => number,
        }
    }

    /// The slot for a number. A pipeline gives its stages one set of slots.
    pub(crate) fn claim(&mut self, owner: Owner, table: GlTable, number: u32) -> u32 {
        let module = self.unit.module;
        self.placements.claims.push(Claim { table: table as u8, ..Claim::new(owner, (0, number), 1) });
        // Stages share what they write, in Direct3D too.
        let is_shared = matches!(owner, Owner::Element((id, _)) if module.object_of(id).is_writable());
        module.pinned(owner).unwrap_or(if is_shared { number } else { self.own_slot(table, number) })
    }

    pub(crate) fn own_suffix(&self, suffix: &str) -> String {
        format!("{suffix}{}", self.range().map_or("", |range| STAGES[range].1))
    }

    /// Whether a name is free here, and no other stage's ending could make it.
    pub(crate) fn is_own_name(&self, name: &str) -> bool {
        let is_foreign = self.stage == Stage::Pixel && STAGES[1..].iter().any(|it| name.ends_with(it.1));
        self.unit.names.is_free(name) && !is_foreign
    }
}
