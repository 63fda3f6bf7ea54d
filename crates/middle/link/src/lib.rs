//! Joins the stages of a pipeline: checks, removes and packs their varyings, and gives them one set of slots.
//!
//! Each stage is compiled twice. The first compile, from the last stage to the first, finds what it reads and which
//! slots it takes. The second gets a [`Link`] with all of that.

mod matching;
mod packing;
mod rewire;
mod slots;
mod varyings;

use ir::{Module, Owner, Space, Stage};
pub use matching::Mismatch;
pub use slots::{Identity, Request, assign};
pub use varyings::{Varying, inputs};

/// What one stage knows of the rest of its pipeline.
#[derive(Clone, Debug, Default)]
pub struct Link {
    /// The stage before it, and its own inputs as the first compile found them.
    pub previous: Option<(Stage, Vec<Varying>)>,
    /// The stage after it, and that one's inputs.
    pub next: Option<(Stage, Vec<Varying>)>,
    pub pins: Vec<(Owner, u32)>,
}

impl Link {
    /// Changes a module as lowered. `heeds_locations` says that the target joins stages by `vk::location`.
    pub fn apply(&self, module: &mut Module, heeds_locations: bool) -> Result<(), Vec<Mismatch>> {
        module.pins.clone_from(&self.pins);
        let Some(stage) = module.entries.first().map(|entry| entry.stage) else { return Ok(()) };
        if let Some((next, wanted)) = &self.next {
            let sources = matching::find_sources(module, wanted, *next, heeds_locations)?;
            // A hull shader's other half reads its outputs too, and the tessellator needs both signatures alike.
            if stage != Stage::Hull {
                let plan = packing::plan(wanted, is_packed(stage, *next));
                rewire::apply(module, Space::Output, wanted, &sources, &plan);
            }
        }
        if let Some((previous, own)) = self.previous.as_ref().filter(|it| it.0 != Stage::Hull) {
            let globals: Vec<_> = own.iter().map(|it| Some(it.id)).collect();
            rewire::apply(module, Space::Input, own, &globals, &packing::plan(own, is_packed(*previous, stage)));
        }
        Ok(())
    }
}

/// Elsewhere one side holds an array for all vertices.
fn is_packed(from: Stage, to: Stage) -> bool {
    to == Stage::Pixel && from != Stage::Mesh
}
