//! The limits of every GPU of Apple's own. Past them its compiler or driver fails, where no message can name the cause.

use base::{Result, Span, bail};
use ir::{GlobalId, Module, Point, Space, Stage, StageVariable, Ty, Types};
use layout::{Layouts, Rule};

use super::{Feature, Versions};

const THREADGROUP_BYTES: u64 = 32 << 10;
/// A fragment function takes 124 components, and each varying has four.
const VARYINGS: usize = 31;
const VERTEX_ATTRIBUTES: u32 = 31;

/// `globals` are those that the entry point declares. The only outputs among them are a mesh's.
pub fn threadgroup_memory(module: &Module, globals: &[GlobalId], versions: &mut Versions) -> Result<()> {
    let (mut layouts, mut bytes) = (Layouts::default(), 0);
    for &ir::Global { space, ty, span, .. } in globals.iter().map(|&id| &module.globals[id]) {
        bytes += match space {
            Space::Workgroup => layouts.of(&module.types, ty, true, Rule::Scalar).size.into(),
            Space::Output => layout::metal_size(&module.types, ty),
            _ => continue,
        };
        if !module.entries.iter().map(|entry| entry.stage).any(Stage::has_thread_groups) {
            bail!(Metal, module.entries[0].span, "Metal has no threadgroup memory in this stage");
        } else if bytes > THREADGROUP_BYTES {
            let room = "a thread group has 32 KB, for shared variables and a mesh's outputs";
            bail!(Metal, span, "Metal has no room for this: {room}");
        } else if space == Space::Workgroup && holds_matrix(&module.types, ty) {
            versions.require(Feature::SharedMatrices, span)?;
        }
    }
    Ok(())
}

fn holds_matrix(types: &Types, ty: Ty) -> bool {
    let leaf = types.innermost(ty).0;
    layout::is_metal_matrix(leaf)
        || types.as_struct(leaf).is_some_and(|it| it.fields.iter().any(|field| holds_matrix(types, field.ty)))
}

/// One row of a stage variable, with so many `earlier` ones in its struct.
pub fn varying(io: &StageVariable, earlier: usize, span: Span) -> Result<()> {
    match io.point {
        Point::VertexIn if io.location >= Some(VERTEX_ATTRIBUTES) => {
            bail!(Metal, span, "Metal has no more than 31 vertex attributes")
        }
        Point::PixelIn if earlier >= VARYINGS => {
            bail!(Metal, span, "Metal has no more than 31 varyings; put several in one vector")
        }
        _ => Ok(()),
    }
}
